//! Reads the values of flags.

use std::str::FromStr;
use std::time::Duration;

use crate::address::Instance;
use crate::diagnostic::{Diagnostic, Source};
use crate::syntax::{self, Accessor, ExprKind};
use crate::value::{Path, Step};

pub fn address<T: FromStr<Err = Diagnostic>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Diagnostic| match &error.help {
        Some(help) => format!("{error}\n{help}"),
        None => error.to_string(),
    })
}

pub fn duration(text: &str) -> Result<Duration, String> {
    let span = if text == "0" { "0s" } else { text }
        .parse::<jiff::SignedDuration>()
        .ok();
    let duration = span.and_then(|span| Duration::try_from(span).ok());
    duration.ok_or_else(|| "write a duration such as 30s, 5m or 1h30m".to_owned())
}

/// `ADDRESS.ATTRIBUTE`, where the attribute may lead into blocks: `a.b.rule[0].name`.
pub fn assumption(text: &str) -> Result<(Instance, Path), String> {
    let split = |(dot, _)| Some((text.get(..dot)?.parse().ok()?, path(text.get(dot + 1..)?)?));
    let found = text.match_indices('.').find_map(split);
    found.ok_or_else(|| {
        "write the address, a dot and the attribute, as the plan shows them".to_owned()
    })
}

/// A set's elements have no names, so `[*]` ends the path and takes in the whole set.
fn path(text: &str) -> Option<Path> {
    let expr = syntax::parse_expression(&Source::new("--assume", text)).ok()?;
    let (root, accessors) = match &*expr.kind {
        ExprKind::Traverse(root, accessors) => (root, accessors.as_slice()),
        _ => (&expr, [].as_slice()),
    };
    let ExprKind::Variable(name) = &*root.kind else {
        return None;
    };
    let mut path = Path::attr(name.clone());
    for accessor in accessors {
        path = path.join(match accessor {
            Accessor::Attr(name, _) => Step::Attr(name.clone()),
            Accessor::Splat(..) => break,
            Accessor::Index(index) => match &*index.kind {
                ExprKind::Literal(key) => match key.as_str() {
                    Some(key) => Step::Key(key.into()),
                    None => Step::Index(key.as_i64()?.try_into().ok()?),
                },
                _ => return None,
            },
        });
    }
    Some(path)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_assumption_splits_after_the_address() {
        for (text, address, path) in [
            ("a_b.c.d", "a_b.c", "d"),
            (
                r#"module.m["x.y"].a_b.c[1].rule[0].tags["k.l"]"#,
                r#"module.m["x.y"].a_b.c[1]"#,
                r#"rule[0].tags["k.l"]"#,
            ),
        ] {
            let parsed = super::assumption(text).unwrap();
            assert_eq!(
                (parsed.0.to_string().as_str(), parsed.1.to_string().as_str()),
                (address, path)
            );
        }
        assert!(super::assumption("a_b.c").is_err());
    }
}
