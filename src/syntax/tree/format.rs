//! The canonical form of a file: `tofu fmt`'s white space, and its replacements for outdated syntax.

use std::ops::Range;
use std::sync::Arc;

use super::{Class, Separator, Token, Tree, print, spacing};
use crate::diagnostic::{Result, Source};
use crate::syntax::lexer::Kind;
use crate::syntax::parse_body;

/// Fails if the text is not valid native syntax.
pub fn format(source: &Arc<Source>) -> Result<String> {
    parse_body(source)?;
    let tree = Tree::of(&source.text);
    let mut rewriter = Rewriter {
        tree: &tree,
        tokens: Vec::new(),
        copied: 0,
    };
    rewriter.body(None, Place::File);
    let end = tree.tokens.len() - 1;
    rewriter.replace(end..end, []);
    let mut tokens = rewriter.tokens;
    spacing::lay_out(&mut tokens);
    // As in `tofu fmt`, white space at the very end stays, with a space for each tab.
    let mut text = String::new();
    let _ = print(&tokens, &mut text);
    Ok(text + &" ".repeat(tree.tokens[end].space.len()))
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    File,
    VariableBlock,
    OtherBlock,
}

/// Copies a tree's tokens in order, with some of them replaced.
struct Rewriter<'t, 'a> {
    tree: &'t Tree<'a>,
    tokens: Vec<Token<'a>>,
    /// How many of the tree's tokens have been dealt with.
    copied: usize,
}

impl<'a> Rewriter<'_, 'a> {
    fn replace(&mut self, old: Range<usize>, new: impl IntoIterator<Item = Token<'a>>) {
        self.tokens
            .extend_from_slice(&self.tree.tokens[self.copied..old.start]);
        self.tokens.extend(new);
        self.copied = old.end;
    }

    fn body(&mut self, open: Option<usize>, place: Place) {
        let tree = self.tree;
        for element in tree.elements(open, Separator::CommaOrLineBreak) {
            let name = tree.tokens[element.start].text;
            if let Some(equals_sign) = tree.equals_sign(&element) {
                let mut value = equals_sign + 1..element.end;
                while tree.tokens[value.start].class == Class::Comment {
                    value.start += 1;
                }
                let modern = match (place, name) {
                    (Place::VariableBlock, "type") => modern_type(&tree.tokens[value.clone()]),
                    _ => unwrapped(tree, &value),
                };
                modern
                    .into_iter()
                    .for_each(|it| self.replace(value.clone(), it));
            } else {
                let open = tree.partners[element.end - 1];
                self.quote_labels(element.start + 1..open);
                let is_variable = place == Place::File && name == "variable";
                let place = match is_variable {
                    true => Place::VariableBlock,
                    false => Place::OtherBlock,
                };
                self.body(Some(open), place);
            }
        }
    }

    fn quote_labels(&mut self, labels: Range<usize>) {
        for index in labels {
            let label = &self.tree.tokens[index];
            if label.is(Kind::Name) {
                let quoted = [
                    token(Class::OpenQuote, "\""),
                    token(Class::Text, label.text),
                    token(Class::CloseQuote, "\""),
                ];
                self.replace(index..index + 1, quoted);
            }
        }
    }
}

fn token(class: Class, text: &str) -> Token<'_> {
    Token {
        class,
        space: "".into(),
        text,
        start: 0,
    }
}

fn in_parentheses<'a>(inside: &[Token<'a>]) -> Vec<Token<'a>> {
    let open = [token(Class::Code(Kind::OpenParen), "(")];
    let close = [token(Class::Code(Kind::CloseParen), ")")];
    [&open, inside, &close].concat()
}

/// `x` for a value that is only `"${x}"`.
fn unwrapped<'a>(tree: &Tree<'a>, value: &Range<usize>) -> Option<Vec<Token<'a>>> {
    let [quote, open, inside @ .., _, _] = &tree.tokens[value.clone()] else {
        return None;
    };
    let is_lone = (quote.class, open.class) == (Class::OpenQuote, Class::OpenInterpolation)
        && tree.partners[value.start + 1] == value.end - 2;
    if !is_lone || inside.iter().any(|it| it.class == Class::OpenHeredoc) {
        return None;
    }
    let is_code = |token: &Token| !token.is(Kind::Newline);
    let (first, last) = (
        inside.iter().position(is_code)?,
        inside.iter().rposition(is_code)?,
    );
    let inside = &inside[first..=last];
    let has_parentheses = inside.first()?.is(Kind::OpenParen)
        && tree.partners[value.start + 2 + first] == value.start + 2 + last;
    let needs_parentheses = inside.iter().any(Token::ends_line) && !has_parentheses;
    Some(match needs_parentheses {
        true => in_parentheses(inside),
        false => inside.to_vec(),
    })
}

/// What a type constraint from before Terraform 0.12 is called now.
fn modern_type<'a>(written: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let (kind, element) = match Vec::from_iter(written.iter().map(|it| it.text))[..] {
        [kind @ ("list" | "map" | "set")] => (kind, Some("any")),
        ["\"", kind @ ("list" | "map"), "\""] => (kind, Some("string")),
        ["\"", kind @ "string", "\""] => (kind, None),
        _ => return None,
    };
    let name = |text| token(Class::Code(Kind::Name), text);
    let element = element.map(|it| in_parentheses(&[name(it)]));
    Some([vec![name(kind)], element.unwrap_or_default()].concat())
}
