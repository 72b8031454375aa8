//! Version constraints, such as `>= 1.2, != 1.4.0, ~> 1.3`.

use std::collections::BTreeSet;
use std::fmt;

use semver::Version;

use crate::diagnostic::{Diagnostic, Result};

/// All of them must hold. They print in the one form that the peers accept in a lock file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Constraints(BTreeSet<(Version, Operator)>);

/// In the order in which the peers list constraints on the same version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Operator {
    Above,
    AtLeast,
    Exactly,
    SameMinor,
    SameMajor,
    AtMost,
    Below,
    Not,
}

/// A symbol comes before those that start it.
const SYMBOLS: [(&str, Operator); 7] = [
    (">=", Operator::AtLeast),
    ("<=", Operator::AtMost),
    ("!=", Operator::Not),
    ("~>", Operator::SameMinor),
    (">", Operator::Above),
    ("<", Operator::Below),
    ("=", Operator::Exactly),
];

impl Constraints {
    /// For a provider, where `~> 3` means `~> 3.0`.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with(text, Operator::SameMajor)
    }

    /// For a module, where `~> 3` has no upper bound.
    pub(super) fn parse_for_module(text: &str) -> Result<Self> {
        Self::parse_with(text, Operator::AtLeast)
    }

    fn parse_with(text: &str, tilde_major: Operator) -> Result<Self> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let terms = text.split(',').map(|term| parse_term(term, tilde_major));
        terms.collect::<Option<_>>().map(Self).ok_or_else(|| {
            Diagnostic::error(format!("Invalid version constraint {text:?}"))
                .help("Write constraints such as \"~> 1.2\" or \">= 1.2.0, < 2.0.0\".")
                .into()
        })
    }

    pub(super) fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A pre-release is allowed only where a constraint names exactly that one.
    pub fn allows(&self, version: &Version) -> bool {
        let named = || self.0.contains(&(version.clone(), Operator::Exactly));
        let holds = |(bound, operator): &(Version, Operator)| {
            let order = version.cmp_precedence(bound);
            let same_major = order.is_ge() && version.major == bound.major;
            match operator {
                Operator::Above => order.is_gt(),
                Operator::AtLeast => order.is_ge(),
                Operator::Exactly => order.is_eq(),
                Operator::SameMinor => same_major && version.minor == bound.minor,
                Operator::SameMajor => same_major,
                Operator::AtMost => order.is_le(),
                Operator::Below => order.is_lt(),
                Operator::Not => order.is_ne(),
            }
        };
        (version.pre.is_empty() || named()) && self.0.iter().all(holds)
    }
}

fn parse_term(term: &str, tilde_major: Operator) -> Option<(Version, Operator)> {
    let term = term.trim();
    let (text, operator) = SYMBOLS
        .iter()
        .find_map(|(symbol, operator)| Some((term.strip_prefix(symbol)?.trim(), *operator)))
        .unwrap_or((term, Operator::Exactly));
    let (version, numbers) = parse_partial(text)?;
    let operator = match (operator, numbers) {
        (Operator::SameMinor, 1) => tilde_major,
        (Operator::SameMinor, 2) => Operator::SameMajor,
        _ => operator,
    };
    Some((version, operator))
}

/// Also reads `v1.2.3` and `1.2`, as registries and mirrors may list them.
pub(super) fn parse_version(text: &str) -> Option<Version> {
    parse_partial(text).map(|(version, _)| version)
}

/// The version, filled up with zeros, and how many numbers were written.
fn parse_partial(text: &str) -> Option<(Version, usize)> {
    let text = text.strip_prefix('v').unwrap_or(text);
    let (numbers, suffix) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
    let numbers = numbers.split('.').map(|number| number.parse().ok());
    let numbers: Vec<u64> = numbers.collect::<Option<_>>()?;
    let (major, minor, patch) = match numbers[..] {
        [major] => (major, 0, 0),
        [major, minor] => (major, minor, 0),
        [major, minor, patch] => (major, minor, patch),
        _ => return None,
    };
    let version = Version::parse(&format!("{major}.{minor}.{patch}{suffix}")).ok()?;
    Some((version, numbers.len()))
}

/// The newest few, for a message that says what there is to choose from.
pub(super) fn list_versions<'a>(versions: impl IntoIterator<Item = &'a Version>) -> String {
    const SHOWN: usize = 5;
    let versions: BTreeSet<_> = versions.into_iter().collect();
    let newest = versions.iter().rev().take(SHOWN);
    let list = newest.map(|v| v.to_string()).collect::<Vec<_>>().join(", ");
    match versions.len().saturating_sub(SHOWN) {
        0 => list,
        more => format!("{list} and {more} more"),
    }
}

impl fmt::Display for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, (version, operator)) in self.0.iter().enumerate() {
            if position > 0 {
                f.write_str(", ")?;
            }
            let symbol = SYMBOLS.iter().find(|(_, known)| known == operator);
            match (operator, symbol) {
                (Operator::Exactly, _) => write!(f, "{version}")?,
                (_, Some((symbol, _))) => write!(f, "{symbol} {version}")?,
                (_, None) if version.pre.is_empty() => {
                    write!(f, "~> {}.{}", version.major, version.minor)?;
                }
                (_, None) => write!(f, "~> {}.{}-{}", version.major, version.minor, version.pre)?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn allows_what_the_peers_allow() {
        for (text, allowed, refused) in [
            ("", "0.0.1 9.0.0", "1.0.0-rc1"),
            ("1.2", "1.2.0 1.2.0+build", "1.2.1"),
            ("~> 1", "1.0.0 1.9.0", "0.9.0 2.0.0"),
            ("~> 1.2", "1.2.0 1.10.3", "1.1.9 2.0.0"),
            ("~>1.2.3", "1.2.3 1.2.10", "1.2.2 1.3.0"),
            ("> 1, <= 2, != 1.5", "1.0.1 2.0.0", "1.0.0 1.5.0 2.0.1"),
            (">= 1.0.0-rc1", "1.0.0", "1.0.0-rc1 1.1.0-rc1"),
            ("= 2.0.0-rc1, >= 1", "2.0.0-rc1", "2.0.0-rc2 2.0.0"),
        ] {
            let constraints = Constraints::parse(text).unwrap();
            let allows = |version: &str| constraints.allows(&version.parse().unwrap());
            assert!(allowed.split(' ').all(allows), "{text}");
            assert!(!refused.split(' ').any(allows), "{text}");
        }
        let module = Constraints::parse_for_module("~> 1").unwrap();
        assert!(module.allows(&Version::new(2, 0, 0)));
    }

    #[test]
    fn prints_as_the_peers_do() {
        let text = "<4.0, >= 3, ~> 3.1, != 3.2, 3.9, ~> 3, >3.0.0, >= 3.0";
        assert_eq!(
            Constraints::parse(text).unwrap().to_string(),
            "> 3.0.0, >= 3.0.0, ~> 3.0, ~> 3.1, != 3.2.0, 3.9.0, < 4.0.0"
        );
    }

    #[test]
    fn refuses_other_notations() {
        for text in ["^1.2", "1.x", "1.2.3.4", ">= 1 < 2", "1,", "=> 1", "latest"] {
            assert!(Constraints::parse(text).is_err(), "{text}");
        }
    }
}
