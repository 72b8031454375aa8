//! A change to a file as a unified diff, which `patch -p1` and `git apply` take.

use std::fmt::Write;

use similar::{Algorithm, DiffOp, DiffTag};

use super::redact::MASK;
use crate::redact::{Secrets, scrubbed_lines};

const CONTEXT_LINES: usize = 3;

pub struct Patch {
    pub text: String,
    /// Whether a secret in a changed line was masked, so that the patch does not apply.
    pub is_masked: bool,
}

/// It shows fewer unchanged lines than usual where one of them has a secret.
pub fn patch(name: &str, (before, after): (&str, &str), secrets: &Secrets) -> Patch {
    let [old, new] = [before, after].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let [old_shown, new_shown] = [before, after].map(|text| scrubbed_lines(text, secrets, MASK));
    let operations = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
    let hunks = |context| similar::group_diff_ops(operations.clone(), context);
    let shows_secret = |hunks: &Vec<Vec<DiffOp>>| {
        let unchanged = hunks
            .iter()
            .flatten()
            .filter(|it| it.tag() == DiffTag::Equal);
        unchanged
            .flat_map(DiffOp::old_range)
            .any(|line| old_shown[line] != old[line])
    };
    let hunks = (0..=CONTEXT_LINES)
        .rev()
        .map(hunks)
        .find(|it| !shows_secret(it));
    let name = super::printable(name);
    let mut patch = Patch {
        text: format!("--- a/{name}\n+++ b/{name}\n"),
        is_masked: false,
    };
    for hunk in hunks.unwrap_or_default() {
        let (from, to) = (
            extent(&hunk, DiffOp::old_range),
            extent(&hunk, DiffOp::new_range),
        );
        // Writing to a string cannot fail.
        let _ = writeln!(patch.text, "@@ -{from} +{to} @@");
        for operation in hunk {
            let is_equal = operation.tag() == DiffTag::Equal;
            let from = operation
                .old_range()
                .map(|at| (if is_equal { ' ' } else { '-' }, old[at], &old_shown[at]));
            let to = operation
                .new_range()
                .filter(|_| !is_equal)
                .map(|at| ('+', new[at], &new_shown[at]));
            for (sign, line, shown) in from.chain(to) {
                patch.is_masked |= shown != line;
                let end = if shown.ends_with('\n') {
                    ""
                } else {
                    "\n\\ No newline at end of file\n"
                };
                let _ = write!(patch.text, "{sign}{shown}{end}");
            }
        }
    }
    patch
}

/// The first line and the number of lines on one side. An empty range is named by the line before it.
fn extent(hunk: &[DiffOp], side: fn(&DiffOp) -> std::ops::Range<usize>) -> String {
    let start = hunk.first().map_or(0, |first| side(first).start);
    let length: usize = hunk.iter().map(|it| side(it).len()).sum();
    format!("{},{length}", start + usize::from(length > 0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::redact::Matching;

    #[test]
    fn a_secret_of_several_lines_is_no_context() {
        let before =
            "k = <<X\n-----BEGIN PRIVATE KEY-----\nMIIEow\n-----END PRIVATE KEY-----\nX\na = 1\n";
        let patch = patch(
            "x.tf",
            (before, &before.replace('1', "2")),
            &Secrets::new(Matching::Eager),
        );
        assert!(
            patch.text.ends_with("@@\n X\n-a = 1\n+a = 2\n"),
            "{}",
            patch.text
        );
    }

    #[test]
    fn the_context_stops_short_of_a_secret() {
        let before = "password = \"oak-and-ash\"\na = 1\nb = 2\nc = 3";
        let patch = patch(
            "x.tf",
            (before, &before.replace('2', "5")),
            &Secrets::new(Matching::Eager),
        );
        let expected = "--- a/x.tf\n+++ b/x.tf\n@@ -2,3 +2,3 @@\n a = 1\n-b = 2\n+b = 5\n c = 3\n\\ No newline at end of file\n";
        assert_eq!((&*patch.text, patch.is_masked), (expected, false));
    }
}
