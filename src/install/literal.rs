//! Reads files of nothing but literals: the CLI configuration and the lock file.
//!
//! The CLI configuration is written in HCL 1, which `syntax` must refuse: it has quoted argument
//! names, and `${HOME}` is plain text. In it `a "b" { … }`, `a = { b = { … } }` and the JSON
//! `"a": { "b": { … } }` all mean the same, so all three give the same tree.

use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source, Span};
use crate::syntax::{self, mishaps};

const MAX_DEPTH: usize = 32;

pub struct Item {
    pub key: String,
    pub span: Span,
    value: Node,
}

enum Node {
    /// A string, or the text of a number or a bool.
    Text(String),
    List(Vec<Node>),
    Items(Vec<Item>),
}

impl Item {
    pub fn error(&self, summary: impl Into<String>) -> Diagnostic {
        Diagnostic::error(summary).at(&self.span)
    }

    fn must_be(&self, kind: &str) -> Diagnostics {
        self.error(format!("`{}` must be {kind}", self.key)).into()
    }

    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Node::Text(text) => Ok(text),
            _ => Err(self.must_be("a string")),
        }
    }

    pub fn texts(&self) -> Result<Vec<&str>> {
        let wrong = || self.must_be("a list of strings");
        let Node::List(nodes) = &self.value else {
            return Err(wrong());
        };
        let texts = nodes.iter().map(|node| match node {
            Node::Text(text) => Ok(text.as_str()),
            _ => Err(wrong()),
        });
        texts.collect()
    }

    /// The contents of a block. JSON may give them as a list of objects.
    pub fn items(&self) -> Result<Vec<&Item>> {
        let nodes = match &self.value {
            Node::List(nodes) => nodes,
            node => std::slice::from_ref(node),
        };
        let mut all = Vec::new();
        for node in nodes {
            match node {
                Node::Items(items) => all.extend(items),
                _ => return Err(self.must_be("a block")),
            }
        }
        Ok(all)
    }

    pub fn get(&self, key: &str) -> Result<Option<&Item>> {
        Ok(self.items()?.into_iter().find(|item| item.key == key))
    }

    pub fn require(&self, key: &str) -> Result<&Item> {
        let missing = || self.error(format!("`{}` needs `{key}`", self.key)).into();
        self.get(key)?.ok_or_else(missing)
    }
}

/// Messages never quote the file, because it may hold tokens.
pub fn read(path: &Path) -> Result<Vec<Item>> {
    parse(&syntax::read_secret_source(path)?)
}

pub fn parse(source: &Arc<Source>) -> Result<Vec<Item>> {
    mishaps::check_line_endings(source)?;
    document(source).map_err(|errors| mishaps::merge_conflicts(source).unwrap_or(errors))
}

fn document(source: &Arc<Source>) -> Result<Vec<Item>> {
    let rest = &source.text;
    let mut parser = Parser { source, rest };
    let closer = parser.eat('{').then_some('}');
    let items = parser.items(closer, 0)?;
    match parser.peek() {
        None => Ok(items),
        Some(_) => Err(parser.expected("the end of the file")),
    }
}

struct Parser<'a> {
    source: &'a Arc<Source>,
    rest: &'a str,
}

impl Parser<'_> {
    fn items(&mut self, closer: Option<char>, depth: usize) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        while self.peek() != closer {
            items.push(self.item(depth)?);
            self.eat(',');
        }
        closer.map(|closer| self.eat(closer));
        Ok(items)
    }

    fn item(&mut self, depth: usize) -> Result<Item> {
        self.check_depth(depth)?;
        let start = self.offset();
        let key = self.text("a name")?;
        let span = Span::new(self.source, start..self.offset());
        let value = if self.eat('=') || self.eat(':') || self.peek() == Some('{') {
            self.node(depth + 1)?
        } else {
            Node::Items(vec![self.item(depth + 1)?])
        };
        Ok(Item { key, span, value })
    }

    fn node(&mut self, depth: usize) -> Result<Node> {
        self.check_depth(depth)?;
        if self.eat('{') {
            return self.items(Some('}'), depth).map(Node::Items);
        }
        if !self.eat('[') {
            return self.text("a value").map(Node::Text);
        }
        let mut nodes = Vec::new();
        while !self.eat(']') {
            nodes.push(self.node(depth + 1)?);
            self.eat(',');
        }
        Ok(Node::List(nodes))
    }

    fn text(&mut self, role: &str) -> Result<String> {
        if self.peek() == Some('"') {
            let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter();
            let Some(Ok(text)) = strings.next() else {
                return Err(self.expected("a string with valid escapes and a closing quote"));
            };
            self.rest = &self.rest[strings.byte_offset()..];
            return Ok(text);
        }
        let in_word = |c: char| c.is_alphanumeric() || "_-.".contains(c);
        let rest = self.rest.trim_start_matches(in_word);
        let word = &self.rest[..self.rest.len() - rest.len()];
        if word.is_empty() {
            return Err(self.expected(role));
        }
        self.rest = rest;
        Ok(word.to_owned())
    }

    /// The next character that is neither white space nor in a comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            self.rest = self.rest.trim_start();
            let closed = || self.rest.strip_prefix("/*")?.split_once("*/");
            self.rest = if self.rest.starts_with('#') || self.rest.starts_with("//") {
                self.rest.split_once('\n').map_or("", |(_, rest)| rest)
            } else if let Some((_, rest)) = closed() {
                rest
            } else {
                return self.rest.chars().next();
            };
        }
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.rest = &self.rest[wanted.len_utf8()..];
        }
        found
    }

    fn offset(&self) -> usize {
        self.source.text.len() - self.rest.len()
    }

    fn check_depth(&self, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(self.expected(&format!("at most {MAX_DEPTH} levels of nesting")));
        }
        Ok(())
    }

    fn expected(&self, what: &str) -> Diagnostics {
        let span = Span::new(self.source, self.offset()..self.offset() + 1);
        let error = if self.rest.starts_with(mishaps::is_curly_quote) {
            mishaps::curly_quote()
        } else {
            Diagnostic::error(format!("Expected {what}"))
        };
        error.at(&span).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_objects_and_json_give_one_tree() {
        for text in [
            "# note\ncredentials \"a.b\" { /* note */ token = \"${x}\\n\" } // note",
            r#"credentials = { "a.b" = { token = "${x}\n", } }"#,
            r#"{"credentials": [{"a.b": {"token": "${x}\n"}}]}"#,
        ] {
            let items = parse(&Source::new("rc", text)).unwrap();
            let token = items[0].require("a.b").unwrap().require("token").unwrap();
            assert_eq!(token.text().unwrap(), "${x}\n", "{text}");
        }
    }

    #[test]
    fn errors_give_the_line_and_no_content() {
        let deep = format!("a = {}", "[".repeat(10_000));
        for (text, message) in [
            ("a {\n b = \"secret\n}", "rc:2: Expected a string"),
            ("a {\n", "rc:2: Expected a name"),
            ("a = 1\n/* b = 2", "rc:2: Expected a name"),
            ("a = [1,", "rc:1: Expected a value"),
            ("a = 1\n<<<<<<< HEAD", "rc:2: Unresolved merge conflict"),
            ("{} é", "rc:1: Expected the end"),
            (&deep, "rc:1: Expected at most 32 levels"),
        ] {
            let error = parse(&Source::new("rc", text)).err().unwrap().to_string();
            assert!(error.starts_with(message), "{error}");
            assert!(!error.contains("secret"));
        }
    }
}
