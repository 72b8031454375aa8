//! String templates.

use unicode_segmentation::UnicodeSegmentation;

use crate::diagnostic::Diagnostic;
use crate::syntax::{Binding, Expr, TemplatePart};
use crate::value::{Data, Marks, Refinement, Type, Value};

use super::expr::{Frame, require};
use super::failure::{Evaluated, Failures};
use super::limits;

/// Terraform keeps no more than this of what is known about an unknown string.
const MAX_PREFIX_BYTES: usize = 128;
const INVALID: &str = "Invalid template interpolation value";

/// A string under construction. Its text stops at the first unknown piece.
#[derive(Default)]
struct Output {
    text: String,
    marks: Marks,
    unknown: bool,
}

impl Output {
    fn push(&mut self, piece: &Value) -> Evaluated<()> {
        self.marks |= piece.marks();
        self.unknown |= !piece.is_known();
        self.push_text(piece.as_str().unwrap_or_default())
    }

    fn push_text(&mut self, text: &str) -> Evaluated<()> {
        if !self.unknown {
            limits::STRING_BYTES.check(self.text.len() + text.len())?;
            self.text.push_str(text);
        }
        Ok(())
    }

    fn finish(self) -> Value {
        let value = if self.unknown {
            unknown_starting_with(&self.text[..self.text.floor_char_boundary(MAX_PREFIX_BYTES)])
        } else {
            self.text.into()
        };
        value.marked(self.marks)
    }
}

/// What follows may combine with the last character, which is then not certain.
pub(super) fn unknown_starting_with(text: &str) -> Value {
    const DELIMITERS: &str = "-_:;/\\,.(){}[]|?!~ \t@#$%^&*+\"'";
    let text = Value::from(text);
    let text = text.as_str().unwrap_or_default();
    let certain = match text.grapheme_indices(true).next_back() {
        Some((start, last)) if last.len() > 1 || !DELIMITERS.contains(last) => &text[..start],
        _ => text,
    };
    let refinement = Refinement::starting_with((!certain.is_empty()).then(|| certain.into()));
    Data::Unknown(Type::String, refinement).into()
}

impl Frame<'_> {
    pub fn template(&self, parts: &[TemplatePart]) -> Evaluated {
        let (mut output, mut failures) = (Output::default(), Failures::default());
        for part in parts {
            let piece = match part {
                TemplatePart::Text(text) => {
                    output.push_text(text)?;
                    continue;
                }
                TemplatePart::Interpolation(expr) => self.interpolation(expr),
                TemplatePart::If {
                    condition,
                    then,
                    otherwise,
                } => self.choose(condition, self.template(then), self.template(otherwise)),
                TemplatePart::For(binding, body) => self.repeat(binding, body),
            };
            output.push(&failures.absorb(piece))?;
        }
        failures.finish(|| Type::String)?;
        Ok(output.finish())
    }

    fn interpolation(&self, expr: &Expr) -> Evaluated {
        let value = self.eval(expr)?;
        let help = match value.data() {
            Data::String(_) | Data::Unknown(..) => return Ok(value),
            Data::Null(_) => "Give it a default with `coalesce`, or test it with a conditional.",
            _ => "Turn it into a string with `join` or `jsonencode`.",
        };
        require(&value, &Type::String, INVALID, &expr.span).map_err(|mut failure| {
            let advise = |error: Diagnostic| error.help(help);
            failure.errors = failure.errors.into_iter().map(advise).collect();
            failure
        })
    }

    fn repeat(&self, binding: &Binding, body: &[TemplatePart]) -> Evaluated {
        let collection = self.iterable(&binding.collection)?;
        let mut output = Output {
            marks: collection.marks(),
            unknown: !collection.is_known(),
            ..Output::default()
        };
        self.iterate(binding, &collection, |frame| {
            output.push(&frame.template(body)?)
        })?;
        Ok(output.finish())
    }
}
