//! Bounds on what a configuration can make us compute. All are far above real use.

use crate::diagnostic::{Diagnostic, Result, Span};
use crate::value::Value;

use super::failure::{Evaluated, Failure};

#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub max: usize,
    counted: &'static str,
}

const fn limit(max: usize, counted: &'static str) -> Limit {
    Limit { max, counted }
}

pub(super) const INSTANCES: Limit = limit(1_000_000, "instances of one block");
pub(super) const ITERATIONS: Limit = limit(10_000_000, "iterations in one expression or block");
pub(super) const STRING_BYTES: Limit = limit(256 << 20, "bytes in one string or file");
pub(super) const ELEMENTS: Limit = limit(2_000_000, "elements in a function's result");
/// They stand in for its elements, which cannot be counted until the memory is spent.
pub(super) const JSON_COMMAS: Limit = limit(5_000_000, "commas in the text of a `jsondecode`");
pub(super) const FORMAT_WIDTH: Limit =
    limit(1_000_000, "characters in a format's width or precision");
pub(super) const TEMPLATE_DEPTH: Limit = limit(
    200,
    "levels of expressions in templates that include templates",
);
/// What rendering a template counts as, since it is parsed each time.
pub(super) const ITERATIONS_PER_TEMPLATE: usize = 20;
pub(super) const WALKED_FILES: Limit = limit(2_000_000, "files under the folder of a `fileset`");
pub(super) const BCRYPT_COST: Limit = limit(18, "as the cost of `bcrypt`");
/// Parts are shared, so a few lines can make a value that no walk would ever finish.
const VALUE_PARTS: Limit = limit(200_000_000, "parts in one value");
const BUILT_BYTES: Limit = limit(512 << 20, "bytes built by one `for` or `dynamic`");
const WRITTEN_PARTS: Limit = limit(10_000_000, "parts in one block or root output");
const WRITTEN_BYTES: Limit = limit(256 << 20, "bytes of text in one block or root output");
pub(super) const VALUE_DEPTH: Limit = limit(256, "levels of nesting in one value");

impl Limit {
    pub fn check(self, count: usize) -> Evaluated<()> {
        if count <= self.max {
            return Ok(());
        }
        let error = Diagnostic::error("Limit exceeded")
            .detail(format!(
                "There may be at most {} {}.",
                self.max, self.counted
            ))
            .help("Look for a mistake in the expression, or split the work into smaller parts.");
        Err(Failure::fatal(error))
    }
}

pub(super) fn check_value(value: &Value) -> Evaluated<()> {
    VALUE_PARTS.check(value.size())?;
    VALUE_DEPTH.check(value.depth())?;
    STRING_BYTES.check(value.as_str().map_or(0, str::len))
}

/// For a value that is sent to a provider or stored, where sharing its parts saves nothing.
pub fn check_written(value: &Value, span: &Span) -> Result<()> {
    let checked = WRITTEN_PARTS.check(value.size());
    let checked = checked.and_then(|()| WRITTEN_BYTES.check(value.text_bytes()));
    Ok(checked.map_err(|failure| failure.or_at(span))?)
}

/// The memory that a loop holds on to. Few iterations can fill it, if each builds a lot.
#[derive(Default)]
pub(super) struct Built(usize);

impl Built {
    pub fn keep(&mut self, value: Value) -> Evaluated {
        self.0 += value.own_bytes();
        BUILT_BYTES.check(self.0).map(|()| value)
    }
}
