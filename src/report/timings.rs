//! Where a run's time went.

use std::time::Duration;

use super::events::elapsed;
use super::page::{Page, Style, Tone};
use crate::address::Instance;
use crate::provider::Timings;

pub struct OwnTimings {
    /// Used by this process, apart from providers.
    pub cpu: Duration,
    /// In order. Together they are the whole run.
    pub phases: Vec<(&'static str, Duration)>,
    /// With the time that each waited for its turn.
    pub slowest: Vec<(Instance, Duration)>,
}

/// Our own phases, a table for each provider, the costliest kind of call first. Calls overlap, so the totals can
/// exceed the length of the run.
pub fn timings_text(own: &OwnTimings, timings: &[Timings], style: Style) -> String {
    let mut page = Page::new(style);
    let wall = elapsed(own.phases.iter().map(|(_, length)| *length).sum());
    let heading = format!(
        "reconcile: {wall} in all, {} of its own CPU",
        elapsed(own.cpu)
    );
    page.line(0, &[(Tone::Strong, &heading)]);
    for (phase, length) in &own.phases {
        page.line(
            2,
            &[(Tone::Plain, &format!("{phase:<36}{:>10}", elapsed(*length)))],
        );
    }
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
    if !own.slowest.is_empty() {
        page.gap();
        page.line(0, &[(Tone::Strong, "slowest, with their wait for a turn")]);
    }
    for (address, time) in &own.slowest {
        page.line(
            2,
            &[(
                Tone::Plain,
                &format!("{:<36}{:>10}", address.to_string(), elapsed(*time)),
            )],
        );
    }
    page.finish()
}

#[cfg(test)]
mod tests {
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
        let own = OwnTimings {
            cpu: Duration::from_millis(40),
            phases: vec![
                ("load", Duration::from_millis(20)),
                ("plan", Duration::from_millis(880)),
            ],
            slowest: vec![("a_b.c".parse().unwrap(), Duration::from_millis(700))],
        };
        insta::assert_snapshot!(timings_text(&own, &[timings], Style::PLAIN), @r"
        reconcile: 900ms in all, 40ms of its own CPU
          load                                      20ms
          plan                                     880ms

        example.com/acme/cloud
          call                           count     total      mean
          read                             100     1m15s   750.0ms
          plan                             200     500ms     2.5ms

        slowest, with their wait for a turn
          a_b.c                                    700ms
        ");
    }
}
