//! Where the providers' time went.

use super::events::elapsed;
use super::page::{Page, Style, Tone};
use crate::provider::Timings;

/// A table for each provider, the costliest kind of call first. Calls overlap, so the totals can
/// exceed the length of the run.
pub fn timings_text(timings: &[Timings], style: Style) -> String {
    let mut page = Page::new(style);
    let row = |call: &str, count: &str, total: &str, mean: &str| {
        format!("{call:<28}{count:>8}{total:>10}{mean:>10}")
    };
    for Timings { provider, calls } in timings {
        page.gap();
        page.line(0, &[(Tone::Strong, &provider.to_string())]);
        page.line(2, &[(Tone::Faint, &row("call", "count", "total", "mean"))]);
        let mut calls: Vec<_> = calls.iter().collect();
        calls.sort_by_key(|(_, timing)| std::cmp::Reverse(timing.total));
        for (call, timing) in calls {
            let mean = timing.total.as_secs_f64() * 1000.0 / timing.count.max(1) as f64;
            let (count, total) = (timing.count.to_string(), elapsed(timing.total));
            page.line(
                2,
                &[(
                    Tone::Plain,
                    &row(call, &count, &total, &format!("{mean:.1}ms")),
                )],
            );
        }
    }
    page.finish()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::address::ProviderAddr;
    use crate::provider::CallTiming;

    #[test]
    fn the_costliest_call_comes_first() {
        let timing = |count, millis| CallTiming {
            count,
            total: Duration::from_millis(millis),
        };
        let timings = Timings {
            provider: ProviderAddr::new("example.com", "acme", "cloud"),
            calls: [("plan", timing(200, 500)), ("read", timing(100, 75_000))].into(),
        };
        insta::assert_snapshot!(timings_text(&[timings], Style::PLAIN), @r"
        example.com/acme/cloud
          call                           count     total      mean
          read                             100     1m15s   750.0ms
          plan                             200     500ms     2.5ms
        ");
    }
}
