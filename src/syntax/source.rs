//! Reads text files in the encodings that editors and shells save them in.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::platform::file;

const MAX_FILE_BYTES: u64 = 64 << 20;

pub fn read_source(path: impl AsRef<Path>) -> Result<Arc<Source>> {
    read(path.as_ref()).map(|(name, text)| Source::new(name, text))
}

/// For a file that may hold secrets: messages give its line numbers but never its lines.
pub fn read_secret_source(path: impl AsRef<Path>) -> Result<Arc<Source>> {
    read(path.as_ref()).map(|(name, text)| Source::secret(name, text))
}

/// The name that messages show, and the text.
fn read(path: &Path) -> Result<(String, String)> {
    let name = shown_name(path);
    decode_text(&name, read_bytes(path)?).map(|text| (name, text))
}

pub fn shown_name(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).display().to_string()
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    file::read(path, MAX_FILE_BYTES).map_err(|error| {
        let help = match error.kind() {
            ErrorKind::FileTooLarge => "Split it into several files.",
            _ => "Check that the file exists and that you may read it.",
        };
        Diagnostic::error(format!("Cannot read {}", shown_name(path)))
            .detail(error)
            .help(help)
            .into()
    })
}

/// Decodes UTF-8, or UTF-16 if a byte order mark says so. `name` is for the error.
pub fn decode_text(name: &str, bytes: Vec<u8>) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if !is_malformed {
        return Ok(text.into_owned());
    }
    let before = text.split(char::REPLACEMENT_CHARACTER).next();
    let line = before.unwrap_or_default().matches('\n').count() + 1;
    let error = Diagnostic::error(format!("{name} is not valid text"))
        .detail(format!("Line {line} is neither UTF-8 nor UTF-16."))
        .help("Save the file as UTF-8.");
    Err(error.into())
}
