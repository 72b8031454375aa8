//! Writes native HCL, laid out as `tofu fmt` would. No text that it is given can become syntax,
//! except that of [`Term::Raw`] and the names of arguments, blocks and functions.

#[cfg(test)]
mod tests;

use unicode_segmentation::UnicodeSegmentation;

use super::is_identifier;
use crate::address::Quoted;
use crate::value::{Data, Name, Value};

const INDENT: &str = "  ";

/// A list or call that is longer than this gets a line for each item.
const INLINE_WIDTH: usize = 72;

#[derive(Clone, Debug)]
pub enum Item {
    /// Of any number of lines.
    Comment(String),
    Blank,
    Attribute(Name, Term),
    Block {
        kind: Name,
        labels: Vec<Name>,
        items: Vec<Item>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// Code on one line, such as a reference.
    Raw(String),
    /// Printed as a heredoc if it is several whole lines, and in quotes otherwise.
    String(Name),
    Call(Name, Vec<Term>),
    Tuple(Vec<Term>),
    Object(Vec<(Name, Term)>),
}

impl Item {
    pub fn attribute(name: impl Into<Name>, term: impl Into<Term>) -> Self {
        Self::Attribute(name.into(), term.into())
    }

    pub fn block(kind: impl Into<Name>, labels: &[&str], items: Vec<Item>) -> Self {
        Self::Block {
            kind: kind.into(),
            labels: labels.iter().map(|&label| label.into()).collect(),
            items,
        }
    }
}

impl From<&str> for Term {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

/// Marks are ignored, so secrets must have been taken out. An unknown is written as null.
impl From<&Value> for Term {
    fn from(value: &Value) -> Self {
        match value.data() {
            Data::Null(_) | Data::Unknown(..) => Self::Raw("null".into()),
            Data::Bool(flag) => Self::Raw(flag.to_string()),
            // The language has no literal for these.
            Data::Number(number) if number.is_infinite() => Self::Raw(
                if number.is_negative() {
                    "-1 / 0"
                } else {
                    "1 / 0"
                }
                .into(),
            ),
            Data::Number(number) => Self::Raw(number.to_string()),
            Data::String(text) => Self::String(text.clone()),
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => {
                Self::Tuple(items.iter().map(Self::from).collect())
            }
            Data::Map(entries) | Data::Object(entries) => {
                Self::Object(entries.iter().map(|(k, v)| (k.clone(), v.into())).collect())
            }
        }
    }
}

/// The text of a file that holds these items.
pub fn document(items: &[Item]) -> String {
    body(items, 0)
}

/// One expression, as at the top level of a file.
pub fn term(term: &Term) -> String {
    expression(term, 0)
}

/// A constant as JSON on one line. A call has no JSON form, and is written as its arguments.
pub fn json(term: &Term) -> String {
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    match term {
        Term::Raw(code) => code.clone(),
        Term::String(text) => quoted(text),
        Term::Tuple(items) | Term::Call(_, items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(json)).join(", "))
        }
        Term::Object(entries) => {
            let entry = |(key, term): &(Name, Term)| format!("{}: {}", quoted(key), json(term));
            format!(
                "{{{}}}",
                Vec::from_iter(entries.iter().map(entry)).join(", ")
            )
        }
    }
}

fn body(items: &[Item], depth: usize) -> String {
    let mut lines = Lines::new(depth);
    for item in items {
        match item {
            Item::Blank => lines.push(""),
            Item::Comment(text) => text.lines().for_each(|line| lines.push(&comment(line))),
            Item::Attribute(name, term) => lines.assign(name.to_string(), term),
            Item::Block {
                kind,
                labels,
                items,
            } => {
                let labels: String = labels.iter().map(|it| format!(" {}", Quoted(it))).collect();
                let braces = enclosed('{', &body(items, depth + 1), '}', depth);
                lines.push(&format!("{kind}{labels} {braces}"));
            }
        }
    }
    lines.finish()
}

fn comment(line: &str) -> String {
    let line = line.replace(char::is_control, " ");
    format!("# {line}").trim_end().into()
}

/// Brackets around whole lines.
fn enclosed(open: char, lines: &str, close: char, depth: usize) -> String {
    match lines {
        "" => format!("{open}{close}"),
        _ => format!("{open}\n{lines}{}{close}", INDENT.repeat(depth)),
    }
}

/// Lines of one depth, on which the `=` of neighbouring assignments line up.
struct Lines {
    depth: usize,
    text: String,
    run: Vec<(String, String)>,
}

impl Lines {
    fn new(depth: usize) -> Self {
        Self {
            depth,
            text: String::new(),
            run: Vec::new(),
        }
    }

    fn push(&mut self, line: &str) {
        self.end_run();
        self.write(line);
    }

    /// A bracket that stays open ends a run of aligned lines. A heredoc does not.
    fn assign(&mut self, name: String, term: &Term) {
        if let Term::String(text) = term
            && let Some(heredoc) = heredoc(text, self.depth)
        {
            return self.run.push((name, heredoc));
        }
        match expression(term, self.depth) {
            value if value.contains('\n') => self.push(&format!("{name} = {value}")),
            value => self.run.push((name, value)),
        }
    }

    fn end_run(&mut self) {
        let width = |name: &str| name.graphemes(true).count();
        let run = std::mem::take(&mut self.run);
        let widest = run.iter().map(|(name, _)| width(name)).max().unwrap_or(0);
        for (name, value) in run {
            let padding = " ".repeat(widest - width(&name));
            self.write(&format!("{name}{padding} = {value}"));
        }
    }

    fn write(&mut self, line: &str) {
        if !line.is_empty() {
            self.text += &INDENT.repeat(self.depth);
        }
        self.text += line;
        self.text.push('\n');
    }

    fn finish(mut self) -> String {
        self.end_run();
        self.text
    }
}

fn expression(term: &Term, depth: usize) -> String {
    match term {
        Term::Raw(code) => code.clone(),
        Term::String(text) => Quoted(text).to_string(),
        Term::Tuple(items) => sequence('[', items, ']', depth),
        Term::Call(name, arguments) => match arguments.as_slice() {
            [only] => format!("{name}({})", expression(only, depth)),
            _ => format!("{name}{}", sequence('(', arguments, ')', depth)),
        },
        Term::Object(entries) => {
            let mut lines = Lines::new(depth + 1);
            for (name, term) in entries {
                lines.assign(key(name), term);
            }
            enclosed('{', &lines.finish(), '}', depth)
        }
    }
}

fn sequence(open: char, items: &[Term], close: char, depth: usize) -> String {
    let items: Vec<_> = items.iter().map(|it| expression(it, depth + 1)).collect();
    let inline = items.join(", ");
    if !inline.contains('\n') && (inline.len() <= INLINE_WIDTH || items.len() == 1) {
        return format!("{open}{inline}{close}");
    }
    let indent = INDENT.repeat(depth + 1);
    let lines: String = items.iter().map(|it| format!("{indent}{it},\n")).collect();
    enclosed(open, &lines, close, depth)
}

/// An object's key, in quotes if it needs them.
pub fn key(name: &str) -> String {
    match is_identifier(name)
        && name.is_ascii()
        && !["for", "null", "true", "false"].contains(&name)
    {
        true => name.into(),
        false => Quoted(name).to_string(),
    }
}

/// `None` if a heredoc could not give back exactly this text, or would be no easier to read.
fn heredoc(text: &str, depth: usize) -> Option<String> {
    let lines = text.strip_suffix('\n')?;
    let is_invisible = |c: char| c.is_control() && c != '\n' && c != '\t';
    if !lines.contains('\n') || lines.contains(is_invisible) {
        return None;
    }
    let lines = lines.replace("${", "$${").replace("%{", "%%{");
    let lines: Vec<&str> = lines.split('\n').collect();
    let markers = ["EOT", "END", "END_OF_TEXT"];
    let marker = markers
        .into_iter()
        .find(|marker| lines.iter().all(|line| line.trim() != *marker))?;
    // Unindenting takes off all that the lines share, and with the last space any accent on it.
    let can_indent = lines
        .iter()
        .any(|line| line.starts_with(|c: char| !c.is_whitespace()))
        && lines
            .iter()
            .all(|line| line.bytes().next().is_none_or(|first| first.is_ascii()));
    if !can_indent {
        return Some(format!("<<{marker}\n{}\n{marker}", lines.join("\n")));
    }
    let indent = INDENT.repeat(depth);
    let indented = lines.iter().map(|line| match line.trim() {
        "" => format!("{line}\n"),
        _ => format!("{indent}{INDENT}{line}\n"),
    });
    Some(format!(
        "<<-{marker}\n{}{indent}{marker}",
        indented.collect::<String>()
    ))
}
