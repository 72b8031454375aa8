//! Reads text files in the encodings that editors and shells save them in.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::platform::file;

const MAX_FILE_BYTES: u64 = 64 << 20;

pub fn read_source(path: impl AsRef<Path>) -> Result<Arc<Source>> {
    read(path.as_ref(), true)
}

/// For a file that may hold secrets: messages give its line numbers but never its lines.
pub fn read_secret_source(path: impl AsRef<Path>) -> Result<Arc<Source>> {
    read(path.as_ref(), false)
}

fn read(path: &Path, quotable: bool) -> Result<Arc<Source>> {
    let name = path.strip_prefix(".").unwrap_or(path).display().to_string();
    let bytes = file::read(path, MAX_FILE_BYTES).map_err(|error| {
        let help = match error.kind() {
            ErrorKind::FileTooLarge => "Split it into several files.",
            _ => "Check that the file exists and that you may read it.",
        };
        Diagnostic::error(format!("Cannot read {name}"))
            .detail(error)
            .help(help)
    })?;
    let text = decode_text(&name, bytes)?;
    Ok(Arc::new(Source {
        name,
        text,
        quotable,
    }))
}

/// Decodes UTF-8 or UTF-16 and drops a byte order mark. `name` is for the error.
pub fn decode_text(name: &str, bytes: Vec<u8>) -> Result<String> {
    let decoded = match bytes.as_slice() {
        [0xFF, 0xFE, ..] | [1..0x80, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..0x80, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            let valid = error
                .as_bytes()
                .iter()
                .take(error.utf8_error().valid_up_to());
            valid.filter(|&&byte| byte == b'\n').count() + 1
        }),
    };
    let mut text = decoded.map_err(|line| {
        Diagnostic::error(format!("{name} is not valid text"))
            .detail(format!("Line {line} is neither UTF-8 nor UTF-16."))
            .help("Save the file as UTF-8.")
    })?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

/// The error is the number of the first bad line.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> std::result::Result<String, usize> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let line = |text: &str| text.matches('\n').count() + 1;
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| line(&text))?);
    }
    match odd {
        [] => Ok(text),
        _ => Err(line(&text)),
    }
}
