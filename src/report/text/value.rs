//! One value, on a line if it fits and as a block if not.

use crate::address::Quoted;
use crate::report::page::{Page, Sign, Tone};
use crate::report::redact::{MASK, is_masked};
use crate::value::{Data, Step, Type, Value};

pub(super) const UNKNOWN: &str = "(known after apply)";

/// Whether an object's unset attributes are shown. A resource has dozens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::report) enum Blanks {
    Shown,
    Hidden,
    /// For a new object, whose empty strings were written by the user: only nulls and absent blocks
    /// are hidden. In a set's elements the legacy SDK plans empty strings for what is not set.
    Configured,
}

/// Where a value stands: `- label = value   remark`.
#[derive(Clone, Copy)]
pub(in crate::report) struct Slot<'a> {
    /// The column of the label. The sign stands to its left.
    pub indent: usize,
    pub sign: Sign,
    /// Further indentation, which leaves the signs of a block in one column.
    pub depth: usize,
    /// Empty for an element of a list or set.
    pub label: &'a str,
    pub remark: &'a str,
}

impl<'a> Slot<'a> {
    pub fn new(indent: usize, label: &'a str) -> Self {
        Self {
            indent,
            sign: Sign::None,
            depth: 0,
            label,
            remark: "",
        }
    }

    pub fn signed(self, sign: Sign) -> Self {
        Self { sign, ..self }
    }

    /// Where the children or lines of this value stand.
    fn inside(self) -> Self {
        Self {
            depth: self.depth + 2,
            label: "",
            remark: "",
            ..self
        }
    }

    fn line(&self, page: &mut Page, pieces: &[(Tone, &str)]) {
        let has_text = pieces.iter().any(|(_, text)| !text.is_empty());
        let depth = " ".repeat(if has_text { self.depth } else { 0 });
        page.signed(
            self.indent,
            self.sign,
            &[&[(Tone::Plain, &*depth)], pieces].concat(),
        );
    }

    fn pieces<'b>(&'b self, rest: &[(Tone, &'b str)]) -> Vec<(Tone, &'b str)> {
        let equals = if self.label.is_empty() { "" } else { " = " };
        [&[(Tone::Plain, self.label), (Tone::Plain, equals)], rest].concat()
    }

    pub fn fits(&self, page: &Page, rest: &[(Tone, &str)]) -> bool {
        page.fits(self.indent + self.depth, &self.pieces(rest))
    }

    /// The remark moves to a line of its own if it does not fit.
    pub fn write(&self, page: &mut Page, rest: &[(Tone, &str)]) {
        let pieces = self.pieces(rest);
        let remark = [(Tone::Plain, "   "), (Tone::Alarm, self.remark)];
        let remarked = [&pieces[..], &remark].concat();
        if self.remark.is_empty() {
            self.line(page, &pieces);
        } else if page.fits(self.indent + self.depth, &remarked) {
            self.line(page, &remarked);
        } else {
            self.line(page, &pieces);
            page.line(self.indent + 2, &[(Tone::Alarm, "^ "), remark[1]]);
        }
    }

    pub fn close(&self, page: &mut Page, bracket: &str) {
        self.line(page, &[(Tone::Plain, bracket)]);
    }
}

/// Null, or an empty string or collection.
pub(super) fn is_blank(value: &Value) -> bool {
    match value.data() {
        _ if is_masked(value) => false,
        Data::Null(_) => true,
        Data::String(text) => text.is_empty(),
        Data::List(_) | Data::Set(_) | Data::Map(_) => value.children().next().is_none(),
        _ => false,
    }
}

/// A child's label: its name, quoted unless it is an identifier.
pub(super) fn label(step: &Step) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    match step.name() {
        Some(name) if !name.is_empty() && name.chars().all(is_plain) => name.to_owned(),
        Some(name) => Quoted(name).to_string(),
        None => String::new(),
    }
}

pub(super) fn brackets(value: &Value) -> (&'static str, &'static str) {
    match value.as_fields() {
        Some(_) => ("{", "}"),
        None => ("[", "]"),
    }
}

/// A JSON object or array, with sorted keys and one member to a line.
pub(super) fn pretty_json(text: &str) -> Option<String> {
    text.trim_start().starts_with(['{', '[']).then_some(())?;
    let mut json: serde_json::Value = serde_json::from_str(text).ok()?;
    json.sort_all_objects();
    serde_json::to_string_pretty(&json).ok()
}

impl Blanks {
    fn children(self, value: &Value) -> impl Iterator<Item = (Step, &Value)> {
        let is_object = matches!(value.data(), Data::Object(_));
        let is_hidden = move |child: &Value| match self {
            Self::Shown => false,
            Self::Hidden => is_blank(child),
            Self::Configured => {
                let holds_blocks = matches!(child.ty().element(), Some(Type::Object(_)));
                is_blank(child) && (child.is_null() || holds_blocks)
            }
        };
        let steps = value.steps();
        steps.filter(move |(_, child)| !(is_object && is_hidden(child)))
    }

    fn inside(self, value: &Value) -> Self {
        match (self, value.data()) {
            (Self::Configured, Data::Set(_)) => Self::Hidden,
            _ => self,
        }
    }

    /// The value on one line. `None` for a container that would take more than `room` bytes.
    pub fn inline(self, value: &Value, room: usize) -> Option<String> {
        Some(match value.data() {
            _ if is_masked(value) => MASK.into(),
            Data::Null(_) => "null".into(),
            Data::Unknown(..) => UNKNOWN.into(),
            Data::Bool(flag) => flag.to_string(),
            Data::Number(number) => number.to_string(),
            Data::String(text) => Quoted(text).to_string(),
            _ => {
                let mut text = String::new();
                for (step, child) in self.children(value) {
                    text += if text.is_empty() { "" } else { ", " };
                    if step.name().is_some() {
                        text += &(label(&step) + " = ");
                    }
                    text += &self
                        .inside(value)
                        .inline(child, room.checked_sub(text.len())?)?;
                }
                let (open, close) = brackets(value);
                let space = if open == "{" && !text.is_empty() {
                    " "
                } else {
                    ""
                };
                (text.len() <= room).then(|| format!("{open}{space}{text}{space}{close}"))?
            }
        })
    }

    pub fn write(self, page: &mut Page, slot: Slot, value: &Value) {
        let tone = match value.data() {
            _ if is_masked(value) || !value.is_known() => Tone::Faint,
            _ => slot.sign.tone(),
        };
        let inline = self.inline(value, page.width());
        let fits = (inline.as_ref()).is_some_and(|text| slot.fits(page, &[(tone, text)]));
        let text = value.as_str().filter(|_| !is_masked(value));
        if let Some(json) = text.filter(|_| !fits).and_then(pretty_json) {
            return write_lines(page, slot, "JSON", &json);
        }
        if let Some(text) = text.filter(|text| text.trim_end().contains('\n')) {
            return write_lines(page, slot, "EOT", text);
        }
        let has_parts = !is_masked(value) && self.children(value).next().is_some();
        if let Some(inline) = inline.filter(|_| fits || !has_parts) {
            return slot.write(page, &[(tone, &inline)]);
        }
        let (open, close) = brackets(value);
        slot.write(page, &[(Tone::Plain, open)]);
        self.write_children(page, slot.inside(), value);
        slot.close(page, close);
    }

    pub fn write_children(self, page: &mut Page, slot: Slot, value: &Value) {
        for (step, child) in self.children(value) {
            let child = child.clone().marked(value.marks());
            let label = &label(&step);
            self.inside(value)
                .write(page, Slot { label, ..slot }, &child);
        }
    }
}

fn write_lines(page: &mut Page, slot: Slot, marker: &str, text: &str) {
    slot.write(page, &[(Tone::Plain, "<<"), (Tone::Plain, marker)]);
    for line in text.split_terminator('\n') {
        slot.inside().line(page, &[(slot.sign.tone(), line)]);
    }
    slot.close(page, marker);
}

pub(super) fn write_unknown(page: &mut Page, indent: usize, names: &[String]) {
    if !names.is_empty() {
        let text = format!("known after apply: {}", names.join(", "));
        page.prose(indent, 2, Tone::Faint, &text);
    }
}
