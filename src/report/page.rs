//! Lines of text for a terminal. All text passes through here, so none can carry a control code.

use std::borrow::Cow;
use std::fmt::Write;

use anstyle::AnsiColor;
use unicode_width::UnicodeWidthStr;

/// However narrow the terminal or deep the indent, prose gets this many columns.
const MIN_PROSE_WIDTH: usize = 30;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub colour: bool,
    /// Where prose wraps. Values, addresses and commands are never cut, so that they can be copied.
    pub width: usize,
}

impl Style {
    pub const PLAIN: Self = Self {
        colour: false,
        width: 80,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Plain,
    Strong,
    Faint,
    Added,
    Removed,
    Changed,
    Alarm,
    Info,
}

impl Tone {
    fn ansi(self) -> anstyle::Style {
        match self {
            Self::Plain => anstyle::Style::new(),
            Self::Strong => anstyle::Style::new().bold(),
            Self::Faint => anstyle::Style::new().dimmed(),
            Self::Added => AnsiColor::Green.on_default(),
            Self::Removed => AnsiColor::Red.on_default(),
            Self::Changed => AnsiColor::Yellow.on_default(),
            Self::Alarm => AnsiColor::Red.on_default().bold(),
            Self::Info => AnsiColor::Cyan.on_default(),
        }
    }
}

/// Whether a line comes or goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    None,
    Plus,
    Minus,
}

impl Sign {
    pub fn tone(self) -> Tone {
        match self {
            Self::None => Tone::Plain,
            Self::Plus => Tone::Added,
            Self::Minus => Tone::Removed,
        }
    }
}

pub(super) struct Page {
    style: Style,
    signs_in_margin: bool,
    text: String,
}

impl Page {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            signs_in_margin: false,
            text: String::new(),
        }
    }

    /// Puts signs in the first column, where the highlighters of diffs look for them.
    pub fn with_signs_in_margin(mut self) -> Self {
        self.signs_in_margin = true;
        self
    }

    pub fn width(&self) -> usize {
        self.style.width
    }

    pub fn lines(&self) -> usize {
        self.text.lines().count()
    }

    pub fn fits(&self, indent: usize, pieces: &[(Tone, &str)]) -> bool {
        let used: usize = pieces.iter().map(|(_, text)| text.width()).sum();
        indent + used <= self.style.width
    }

    pub fn line(&mut self, indent: usize, pieces: &[(Tone, &str)]) {
        let mut pieces = pieces.iter().filter(|piece| !piece.1.is_empty()).peekable();
        if pieces.peek().is_some() {
            self.text.extend(std::iter::repeat_n(' ', indent));
        }
        for (tone, text) in pieces {
            let tone = if self.style.colour {
                *tone
            } else {
                Tone::Plain
            };
            let ansi = tone.ansi();
            // Writing to a string cannot fail.
            let _ = write!(self.text, "{ansi}{}{ansi:#}", printable(text));
        }
        self.text.push('\n');
    }

    /// A line whose sign stands to the left of `indent`.
    pub fn signed(&mut self, indent: usize, sign: Sign, pieces: &[(Tone, &str)]) {
        let symbol = match sign {
            Sign::None => return self.line(indent, pieces),
            Sign::Plus => "+",
            Sign::Minus => "-",
        };
        let before = if self.signs_in_margin {
            0
        } else {
            indent.saturating_sub(2)
        };
        let has_text = pieces.iter().any(|(_, text)| !text.is_empty());
        let gap = padding(symbol, if has_text { indent - before } else { 0 });
        let lead = [(sign.tone(), symbol), (Tone::Plain, &gap)];
        self.line(before, &[&lead, pieces].concat());
    }

    /// Wraps `text`; lines after the first are indented by `hang` more.
    pub fn prose(&mut self, indent: usize, hang: usize, tone: Tone, text: &str) {
        let width = self.style.width.saturating_sub(indent + hang);
        for (position, line) in wrap(text, width).iter().enumerate() {
            let hang = if position == 0 { 0 } else { hang };
            self.line(indent + hang, &[(tone, line)]);
        }
    }

    /// One empty line, unless the page is empty or already ends with one.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn finish(mut self) -> String {
        if self.text.ends_with("\n\n") {
            self.text.pop();
        }
        self.text
    }
}

/// Characters that move the cursor, reorder text or hide in it.
pub(super) fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}')
}

/// The text as one line, with an escape in place of each unprintable character.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        match (character, u32::from(character)) {
            ('\n' | '\r' | '\t', _) => escaped.extend(character.escape_default()),
            _ if !is_unprintable(character) => escaped.push(character),
            (_, code @ ..0x10000) => escaped.push_str(&format!("\\u{code:04x}")),
            (_, code) => escaped.push_str(&format!("\\U{code:08x}")),
        }
    }
    escaped.into()
}

/// Breaks at spaces, but not inside `backquotes`, and leaves indented lines whole: both hold
/// commands to be copied.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let width = width.max(MIN_PROSE_WIDTH);
    let mut lines = Vec::new();
    for paragraph in text.trim_end().lines() {
        if paragraph.starts_with([' ', '\t']) {
            lines.push(paragraph.replace('\t', "    "));
            continue;
        }
        let mut quoted = false;
        let words = paragraph.split(|character| {
            quoted ^= character == '`';
            character == ' ' && !quoted
        });
        let mut line = String::new();
        for word in words {
            if !line.is_empty() && line.width() + 1 + word.width() > width {
                lines.push(std::mem::take(&mut line));
            } else if !line.is_empty() {
                line.push(' ');
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines
}

/// Sentences of the command's own, wrapped.
pub fn prose(text: &str, style: Style) -> String {
    let mut page = Page::new(style);
    page.prose(0, 0, Tone::Plain, text);
    page.finish()
}

pub(super) fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

/// `1 value`, `2 values`
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The text as one argument to a POSIX shell.
pub fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-/:=@,+".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_and_overrides_are_spelled_out() {
        let hostile = "a\u{1b}[2J\r\u{9b}b\u{202e}c\u{e0041}é";
        assert_eq!(printable(hostile), r"a\u001b[2J\r\u009bb\u202ec\U000e0041é");
    }

    #[test]
    fn commands_are_not_wrapped() {
        let text = "Run the command `reconcile import a.b c` and then plan again.\n  one two";
        let lines = ["Run the command", "`reconcile import a.b c` and"];
        assert_eq!(wrap(text, 30)[..2], lines);
        assert_eq!(wrap(text, 30)[2..], ["then plan again.", "  one two"]);
    }

    #[test]
    fn shell_words_split_back_to_themselves() {
        for text in ["a.b", r#"a.b["it's $HOME"].c"#, "a[0]", "", "`x` !y"] {
            assert_eq!(shlex::split(&shell_word(text)).unwrap(), [text]);
        }
    }
}
