//! Keeps JSON from driving a terminal.
//!
//! JSON must escape ESC, but not DEL or the C1 controls, some of which terminals also obey. They
//! can occur only inside strings, where an escape means the same.

use std::borrow::Cow;
use std::io::{self, Write};

fn escape(text: &str) -> Cow<'_, str> {
    let is_high_control = |c: char| matches!(c, '\u{7f}'..='\u{9f}');
    if !text.contains(is_high_control) {
        return text.into();
    }
    let escaped = text.chars().map(|c| {
        if is_high_control(c) {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.to_string()
        }
    });
    escaped.collect()
}

/// Each write must hold whole characters, as those of `write!` and `serde_json` do.
pub struct Inert<W>(pub W);

impl<W: Write> Write for Inert<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let text = String::from_utf8_lossy(bytes);
        self.0.write_all(escape(&text).as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
