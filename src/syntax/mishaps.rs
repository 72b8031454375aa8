//! What version control, word processors and old editors do to a file of any syntax.

use std::sync::Arc;

use super::structure::MAX_ERRORS;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source, Span};

pub const CONFLICT_MARKER: &str = "<<<<<<< ";

pub fn is_curly_quote(character: char) -> bool {
    matches!(character, '“' | '”' | '„' | '‘' | '’')
}

pub fn curly_quote() -> Diagnostic {
    Diagnostic::error("Curly quotes cannot delimit a string")
        .help("Type straight quotes (\") instead. Word processors and chat programs replace them.")
}

pub(super) fn lone_carriage_return() -> Diagnostic {
    Diagnostic::error("A carriage return alone does not end a line")
        .help("Save the file with LF or CRLF line endings.")
}

/// A file whose lines all end in CR is one line. If that starts with a comment, the file would pass
/// for an empty one, and a plan would delete all that it declares.
pub fn check_line_endings(source: &Arc<Source>) -> Result<()> {
    let text = source.text.trim_end();
    match text.find('\r').filter(|_| !text.contains('\n')) {
        Some(at) => Err(lone_carriage_return().at(&Span::new(source, at..at)).into()),
        None => Ok(()),
    }
}

/// The errors that a conflict causes say nothing useful, so these stand in for them.
pub fn merge_conflicts(source: &Arc<Source>) -> Option<Diagnostics> {
    let starts_line = |start: usize| start == 0 || source.text[..start].ends_with('\n');
    let markers = source.text.match_indices(CONFLICT_MARKER);
    let conflicts: Diagnostics = markers
        .filter(|(start, _)| starts_line(*start))
        .take(MAX_ERRORS)
        .map(|(start, _)| {
            Diagnostic::error("Unresolved merge conflict")
                .at(&Span::new(source, start..start + 7))
                .help("Keep one side, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines.")
        })
        .collect();
    (!conflicts.is_empty()).then_some(conflicts)
}
