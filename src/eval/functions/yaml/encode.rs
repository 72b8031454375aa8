//! Writes YAML byte for byte as Terraform does, since the text often becomes an argument.

use crate::eval::functions::signature::Outcome;
use crate::eval::limits::STRING_BYTES;
use crate::value::{Data, Value};

const STEP: usize = 2;
/// A quoted string is folded at the first space beyond this column.
const WIDTH: usize = 80;
const MAX_SIMPLE_KEY_BYTES: usize = 128;

pub(super) fn document(value: &Value) -> Outcome<String> {
    let mut writer = Writer::default();
    writer.node(value, if is_block(value) { 0 } else { STEP })?;
    writer.start_line(0);
    if matches!(
        value.data(),
        Data::Null(_) | Data::Bool(_) | Data::Number(_)
    ) {
        writer.push("...\n");
    }
    Ok(writer.out)
}

fn is_block(value: &Value) -> bool {
    value.children().next().is_some()
}

fn is_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_printable(character: char) -> bool {
    matches!(character, '\n' | ' '..='~' | '\u{a0}'..='\u{fffd}') && character != '\u{feff}'
}

#[derive(Default)]
struct Writer {
    out: String,
    column: usize,
}

impl Writer {
    fn push(&mut self, text: &str) {
        self.out.push_str(text);
        self.column = if text.ends_with(is_break) {
            0
        } else {
            self.column + text.chars().count()
        };
    }

    fn start_line(&mut self, indent: usize) {
        if self.column > 0 {
            self.push("\n");
        }
        self.push(&" ".repeat(indent));
    }

    /// Starts where the last write ended. Further lines are indented by `indent`.
    fn node(&mut self, value: &Value, indent: usize) -> Outcome<()> {
        STRING_BYTES.check(self.out.len())?;
        match value.data() {
            Data::String(text) => self.string(text, indent),
            Data::Number(number) => self.push(&number.to_string()),
            Data::Bool(flag) => self.push(&flag.to_string()),
            Data::Null(_) | Data::Unknown(..) => self.push("null"),
            Data::Map(_) | Data::Object(_) if !is_block(value) => self.push("{}"),
            _ if !is_block(value) => self.push("[]"),
            _ => {}
        }
        for (position, (step, child)) in value.steps().enumerate() {
            if position > 0 {
                self.start_line(indent);
            }
            match step.name() {
                Some(key) => self.entry(key, child, indent)?,
                None => {
                    self.push("- ");
                    self.node(child, indent + STEP)?;
                }
            }
        }
        Ok(())
    }

    fn entry(&mut self, key: &str, value: &Value, indent: usize) -> Outcome<()> {
        if key.len() > MAX_SIMPLE_KEY_BYTES || key.contains(is_break) {
            self.push("? ");
            self.string(key, indent + STEP);
            self.start_line(indent);
            self.push(": ");
            return self.node(value, indent + STEP);
        }
        self.quoted(key, None);
        self.push(":");
        let list = is_block(value) && value.as_items().is_some();
        let indent = if list { indent } else { indent + STEP };
        if is_block(value) {
            self.start_line(indent);
        } else {
            self.push(" ");
        }
        self.node(value, indent)
    }

    fn string(&mut self, text: &str, indent: usize) {
        let literal = text.contains('\n')
            && text.chars().all(is_printable)
            && !text.split(is_break).any(|line| line.ends_with(' '));
        if !literal {
            return self.quoted(text, Some(indent));
        }
        let ambiguous = text.starts_with(|c| c == ' ' || is_break(c));
        self.push(if ambiguous { "|2" } else { "|" });
        self.push(match text.strip_suffix(is_break) {
            None => "-\n",
            Some(rest) if rest.is_empty() || rest.ends_with(is_break) => "+\n",
            Some(_) => "\n",
        });
        for line in text.split_inclusive(is_break) {
            if !line.starts_with(is_break) {
                self.start_line(indent);
            }
            self.push(line);
        }
    }

    /// With `fold`, long text continues on lines of that indent.
    fn quoted(&mut self, text: &str, fold: Option<usize>) {
        self.push("\"");
        for (offset, character) in text.char_indices() {
            let (before, after) = (&text[..offset], &text[offset + character.len_utf8()..]);
            let inside = !before.is_empty() && !after.is_empty() && !before.ends_with(' ');
            match fold.filter(|_| character == ' ' && inside && self.column > WIDTH) {
                Some(indent) => {
                    self.start_line(indent);
                    self.push(if after.starts_with(' ') { "\\" } else { "" });
                }
                None => self.character(character),
            }
        }
        self.push("\"");
    }

    fn character(&mut self, character: char) {
        let letter = match character {
            '"' | '\\' => character,
            '\0' => '0',
            '\u{7}' => 'a',
            '\u{8}' => 'b',
            '\t' => 't',
            '\n' => 'n',
            '\u{b}' => 'v',
            '\u{c}' => 'f',
            '\r' => 'r',
            '\u{1b}' => 'e',
            '\u{85}' => 'N',
            '\u{2028}' => 'L',
            '\u{2029}' => 'P',
            _ if is_printable(character) => return self.push(character.encode_utf8(&mut [0; 4])),
            _ => {
                return self.push(&match u32::from(character) {
                    code @ ..=0xff => format!("\\x{code:02X}"),
                    code @ ..=0xffff => format!("\\u{code:04X}"),
                    code => format!("\\U{code:08X}"),
                });
            }
        };
        self.push(&format!("\\{letter}"));
    }
}
