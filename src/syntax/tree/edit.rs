//! Changes to one place in a file, which leave every other byte as it is.
//!
//! New text takes its line ends and its indentation from its neighbours. A new argument is put where it
//! lines up with the others, or else after a blank line, so that a formatted file stays formatted.

use std::ops::Range;

use super::{Class, Separator, Tree};
use crate::syntax::lexer::Kind;
use crate::syntax::print::{self, Item, Term};

const INDENT: &str = "  ";

/// Text that takes the place of a range of bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Native,
    /// JSON in which `${` starts an interpolation.
    JsonTemplates,
    /// JSON whose strings are only text.
    JsonText,
}

/// Where a new item or block goes. The number is the offset at which another one starts.
#[derive(Clone, Copy)]
pub enum Neighbour {
    Before(usize),
    After(usize),
    /// After all others.
    None,
}

/// Its methods name a bracket or an element by the offset at which that starts, and give `None` if there
/// is no such thing.
pub struct Editor<'a> {
    text: &'a str,
    tree: Tree<'a>,
    dialect: Dialect,
}

impl Edit {
    fn at(offset: usize, text: String) -> Self {
        Self {
            range: offset..offset,
            text,
        }
    }

    pub fn applied_to(&self, text: &str) -> String {
        [
            &text[..self.range.start],
            &self.text,
            &text[self.range.end..],
        ]
        .concat()
    }
}

impl<'a> Editor<'a> {
    /// `code` is the part of `text` that is written in `dialect`.
    pub fn new(text: &'a str, code: Range<usize>, dialect: Dialect) -> Self {
        Self {
            text,
            tree: Tree::of_part(text, code),
            dialect,
        }
    }

    pub fn has_comments_or_references(&self) -> bool {
        let mut tokens = self.tree.tokens.iter();
        tokens.any(|it| it.class == Class::Comment || it.is(Kind::Dot))
    }

    pub fn replace(&self, range: Range<usize>, term: &Term) -> Edit {
        let text = self.indented(&self.spelt(term), self.indent_at(range.start));
        Edit { range, text }
    }

    /// Removes the argument, block, entry or item that has a token at `offset`, with its comma. If it has its lines to itself,
    /// they go too, along with a comment at their end.
    pub fn remove(&self, offset: usize) -> Option<Edit> {
        let (tokens, inside) = (&self.tree.tokens, self.token_at(offset)?);
        let elements = self.elements(self.opener_around(inside));
        let position = elements.iter().position(|it| it.contains(&inside))?;
        let first = elements[position].start;
        let element = tokens[first].start;
        let comma = self.comma_after(&elements[position]);
        let last = comma.unwrap_or(elements[position].end - 1);
        let previous = position.checked_sub(1).map(|it| &elements[it]);
        let may_leave_comma = self.dialect == Dialect::Native || comma.is_some();
        let has_comment =
            |between: Range<usize>| tokens[between].iter().any(|it| it.class == Class::Comment);
        let next = elements.get(position + 1).map_or(last, |it| it.start);
        let from = previous.map_or(self.opener_around(inside).unwrap_or(first), |it| it.end);
        let range = match (self.line_end_after(last), previous) {
            (Some(end), _) if self.starts_line(first) && may_leave_comma => {
                self.with_spare_blank_line(self.line_start(element)..end)
            }
            // The comments around it are about its neighbours too.
            _ if has_comment(from..first) || has_comment(last..next) => {
                let space = if self.starts_line(first) {
                    0
                } else {
                    tokens[first].space.len()
                };
                element - space..tokens[last].end()
            }
            _ if position + 1 < elements.len() => {
                element..tokens[elements[position + 1].start].start
            }
            (_, Some(previous)) => tokens[previous.end - 1].end()..tokens[last].end(),
            (_, None) => {
                let next = tokens.get(last + 1)?;
                element - tokens[first].space.len()..next.start
            }
        };
        Some(Edit {
            range,
            text: String::new(),
        })
    }

    /// Adds an argument to the body that `open` starts.
    pub fn add_argument(&self, open: usize, name: &str, term: &Term) -> Option<Edit> {
        if self.dialect != Dialect::Native {
            return self.add_entry(open, name, term);
        }
        let (open, value) = (self.token_at(open)?, self.spelt(term));
        Some(match self.is_on_one_line(open) {
            true => self.broken_into_lines(open, &format!("{name} = {value}")),
            false => self.add_assignment(open, name, &value),
        })
    }

    /// Adds an entry to the object that `open` starts.
    pub fn add_entry(&self, open: usize, key: &str, term: &Term) -> Option<Edit> {
        let (open, value) = (self.token_at(open)?, self.spelt(term));
        if self.dialect != Dialect::Native {
            let entry = format!("{}: {value}", self.spelt(&key.into()));
            return self.add_between_commas(open, Neighbour::None, &entry);
        }
        let key = print::key(key);
        match self.elements(Some(open)).last() {
            Some(last) if self.starts_line(last.start) && self.ends_line(last) => {
                let comma = self.comma_after(last).map_or("", |_| ",");
                Some(self.add_assignment(open, &key, &(value + comma)))
            }
            _ => self.add_between_commas(open, Neighbour::None, &format!("{key} = {value}")),
        }
    }

    /// Adds an item to the list that `open` starts.
    pub fn add_item(&self, open: usize, place: Neighbour, term: &Term) -> Option<Edit> {
        self.add_between_commas(self.token_at(open)?, place, &self.spelt(term))
    }

    /// Adds a block to the body that `open` starts. JSON has none.
    pub fn add_block(&self, open: usize, place: Neighbour, block: &Item) -> Option<Edit> {
        let open = self
            .token_at(open)
            .filter(|_| self.dialect == Dialect::Native)?;
        let text = print::document(std::slice::from_ref(block));
        let text = text.trim_end();
        if self.is_on_one_line(open) {
            return Some(self.broken_into_lines(open, text));
        }
        let elements = self.elements(Some(open));
        let after = match place {
            Neighbour::Before(next) => self.position_of(&elements, next)?.checked_sub(1),
            Neighbour::After(previous) => Some(self.position_of(&elements, previous)?),
            Neighbour::None => elements.len().checked_sub(1),
        };
        Some(match after {
            Some(after) => self.add_lines_after(&elements[after], &format!("\n{text}")),
            None if elements.is_empty() => self.add_first_lines(open, text),
            None => self.add_first_lines(open, &format!("{text}\n")),
        })
    }

    /// The first opening brace from `offset` on.
    pub fn brace_after(&self, offset: usize) -> Option<usize> {
        let mut tokens = self.tree.tokens.iter();
        Some(
            tokens
                .find(|it| it.start >= offset && it.is(Kind::OpenBrace))?
                .start,
        )
    }

    /// The line end of the file.
    pub fn newline(&self) -> &'static str {
        match self.text.split_once('\n') {
            Some((line, _)) if line.ends_with('\r') => "\r\n",
            _ => "\n",
        }
    }

    fn add_assignment(&self, open: usize, name: &str, value: &str) -> Edit {
        let mut assignments = self.elements(Some(open));
        assignments.retain(|it| self.tree.equals_sign(it).is_some() && self.ends_line(it));
        let padding = |neighbour: &Range<usize>| {
            let tokens = &self.tree.tokens;
            let (first, sign) = (
                &tokens[neighbour.start],
                &tokens[self.tree.equals_sign(neighbour)?],
            );
            let is_one_line =
                !self.text[first.start..tokens[neighbour.end - 1].end()].contains('\n');
            let column = self.text[first.start..sign.start].chars().count();
            let padding = column.checked_sub(name.chars().count());
            padding.filter(|it| *it > 0 && is_one_line && !value.contains('\n'))
        };
        let mut aligned = assignments.iter().filter_map(|it| Some((it, padding(it)?)));
        if let Some((neighbour, padding)) = aligned.next_back() {
            return self.add_lines_after(
                neighbour,
                &format!("{name}{}= {value}", " ".repeat(padding)),
            );
        }
        match assignments.last() {
            Some(last) => self.add_lines_after(last, &format!("\n{name} = {value}")),
            None if self.elements(Some(open)).is_empty() => {
                self.add_first_lines(open, &format!("{name} = {value}"))
            }
            None => self.add_first_lines(open, &format!("{name} = {value}\n")),
        }
    }

    fn add_between_commas(&self, open: usize, place: Neighbour, new: &str) -> Option<Edit> {
        let (tokens, elements) = (&self.tree.tokens, self.elements(Some(open)));
        let position = match place {
            Neighbour::Before(next) => self.position_of(&elements, next)?,
            Neighbour::After(previous) => self.position_of(&elements, previous)? + 1,
            Neighbour::None => elements.len(),
        };
        let Some(neighbour) = elements.get(position).or(elements.last()) else {
            let is_spaced = tokens[open].is(Kind::OpenBrace) && tokens[open + 1].space.is_empty();
            let gap = if is_spaced { " " } else { "" };
            let new = self.indented(new, self.indent_at(tokens[open].start));
            return Some(match self.is_on_one_line(open) {
                true => Edit::at(tokens[open].end(), format!("{gap}{new}{gap}")),
                false => self.add_first_lines(open, &new),
            });
        };
        let (start, indent) = (
            tokens[neighbour.start].start,
            self.indent_at(tokens[neighbour.start].start),
        );
        let gap = match self.starts_line(neighbour.start) {
            true => format!("{}{indent}", self.newline()),
            false => " ".to_owned(),
        };
        if position < elements.len() {
            return Some(Edit::at(
                start,
                format!("{},{gap}", self.indented(new, indent)),
            ));
        }
        if !(self.starts_line(neighbour.start) && self.ends_line(neighbour)) {
            let end = tokens[neighbour.end - 1].end();
            return Some(Edit::at(
                end,
                format!(",{gap}{}", self.indented(new, indent)),
            ));
        }
        if self.comma_after(neighbour).is_some() {
            return Some(self.add_lines_after(neighbour, &format!("{new},")));
        }
        // The comma goes before any comment at the end of the neighbour's line.
        let (end, line) = (
            tokens[neighbour.end - 1].end(),
            self.add_lines_after(neighbour, new),
        );
        Some(Edit {
            text: format!(",{}{}", &self.text[end..line.range.start], line.text),
            range: end..line.range.end,
        })
    }

    /// A block that is written on one line holds at most one argument.
    fn broken_into_lines(&self, open: usize, new: &str) -> Edit {
        let tokens = &self.tree.tokens;
        let range = tokens[open].end()..tokens[self.tree.partners[open]].start;
        let (outer, old) = (
            self.indent_at(tokens[open].start),
            self.text[range.clone()].trim(),
        );
        let newline = self.newline();
        let old = match old {
            "" => String::new(),
            old => format!("{outer}{INDENT}{old}{newline}{newline}"),
        };
        let new = self.lines(new, &format!("{outer}{INDENT}"));
        Edit {
            range,
            text: format!("{newline}{old}{new}{outer}"),
        }
    }

    fn add_lines_after(&self, element: &Range<usize>, new: &str) -> Edit {
        let indent = self.indent_at(self.tree.tokens[element.start].start);
        let last = self.comma_after(element).unwrap_or(element.end - 1);
        self.add_lines_at(
            self.line_end_after(last).unwrap_or(self.text.len()),
            new,
            indent,
        )
    }

    fn add_first_lines(&self, open: usize, new: &str) -> Edit {
        let bracket = &self.tree.tokens[open];
        let indent = format!("{}{INDENT}", self.indent_at(bracket.start));
        self.add_lines_at(
            self.line_end_after(open).unwrap_or(bracket.end()),
            new,
            &indent,
        )
    }

    fn add_lines_at(&self, offset: usize, new: &str, indent: &str) -> Edit {
        let is_line_start = offset == 0 || self.text[..offset].ends_with('\n');
        let lead = if is_line_start { "" } else { self.newline() };
        Edit::at(offset, format!("{lead}{}", self.lines(new, indent)))
    }

    /// Removed lines take a blank line with them where it would otherwise be the first or last of a
    /// body, or the second in a row.
    fn with_spare_blank_line(&self, lines: Range<usize>) -> Range<usize> {
        let previous = self.text[..lines.start].split_inclusive('\n').next_back();
        let next = self.text[lines.end..].split_inclusive('\n').next();
        let (previous, next) = (previous.unwrap_or("{"), next.unwrap_or("}"));
        match (previous.trim(), next.trim()) {
            ("", after) if after.is_empty() || after.starts_with('}') => {
                lines.start - previous.len()..lines.end
            }
            (before, "") if before.ends_with('{') => lines.start..lines.end + next.len(),
            _ => lines,
        }
    }

    fn spelt(&self, term: &Term) -> String {
        match self.dialect {
            Dialect::Native => print::term(term),
            Dialect::JsonTemplates => print::json(term).replace("${", "$${").replace("%{", "%%{"),
            Dialect::JsonText => print::json(term),
        }
    }

    /// Whole lines, each with `indent` unless it is empty.
    fn lines(&self, text: &str, indent: &str) -> String {
        let line = |line: &str| {
            format!(
                "{}{line}{}",
                if line.is_empty() { "" } else { indent },
                self.newline()
            )
        };
        text.split('\n').map(line).collect()
    }

    /// Text that starts in the middle of a line.
    fn indented(&self, text: &str, indent: &str) -> String {
        self.lines(text, indent).trim().to_owned()
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    fn indent_at(&self, offset: usize) -> &'a str {
        let line = &self.text[self.line_start(offset)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    fn token_at(&self, offset: usize) -> Option<usize> {
        self.tree
            .tokens
            .binary_search_by_key(&offset, |it| it.start)
            .ok()
    }

    fn opener_around(&self, index: usize) -> Option<usize> {
        (0..index)
            .rev()
            .find(|&open| self.tree.partners[open] > index)
    }

    fn elements(&self, open: Option<usize>) -> Vec<Range<usize>> {
        let is_list = open.is_some_and(|open| !self.tree.tokens[open].is(Kind::OpenBrace));
        let separator = match is_list || self.dialect != Dialect::Native {
            true => Separator::Comma,
            false => Separator::CommaOrLineBreak,
        };
        self.tree.elements(open, separator)
    }

    fn position_of(&self, elements: &[Range<usize>], offset: usize) -> Option<usize> {
        elements
            .iter()
            .position(|it| self.tree.tokens[it.start].start == offset)
    }

    fn comma_after(&self, element: &Range<usize>) -> Option<usize> {
        let tokens = &self.tree.tokens;
        let next = (element.end..tokens.len()).find(|&index| !tokens[index].is_trivia())?;
        tokens[next].is(Kind::Comma).then_some(next)
    }

    fn is_on_one_line(&self, open: usize) -> bool {
        self.line_end_after(open).is_none()
    }

    fn starts_line(&self, index: usize) -> bool {
        index == 0 || self.tree.tokens[index - 1].ends_line()
    }

    fn ends_line(&self, element: &Range<usize>) -> bool {
        let last = self.comma_after(element).unwrap_or(element.end - 1);
        self.line_end_after(last).is_some()
    }

    /// Where the next line starts, if only comments follow this token on its own.
    fn line_end_after(&self, index: usize) -> Option<usize> {
        let mut rest = self.tree.tokens[index + 1..].iter();
        let next = rest.find(|it| it.class != Class::Comment || it.ends_line())?;
        next.is_trivia().then(|| next.end())
    }
}
