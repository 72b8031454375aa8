//! Input variables: what a declaration accepts, and keeping a secret default out of messages.

use super::Condition;
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::eval::TypeConstraint;
use crate::syntax::Expr;
use crate::value::{Marks, Name, Type, Value};

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    /// `None` if the block declares no type.
    pub constraint: Option<TypeConstraint>,
    /// Already converted, and without marks.
    pub default: Option<Value>,
    /// The same, as it is written.
    pub written_default: Option<Expr>,
    pub nullable: bool,
    pub sensitive: bool,
    pub ephemeral: bool,
    pub description: Option<String>,
    /// The author's advice to those who still set it.
    pub deprecated: Option<String>,
    /// `const`: true asks for a value that is known before planning, and false forbids relying on one.
    pub constant: Option<bool>,
    pub validations: Vec<Condition>,
    pub span: Span,
}

impl Variable {
    pub fn ty(&self) -> Type {
        let declared = self.constraint.as_ref();
        declared.map_or(Type::Dynamic, |constraint| constraint.ty().clone())
    }

    /// The variable's value, given what its caller passed. An error about a given value has no
    /// span, since only the caller knows where that was written.
    pub fn accept(&self, given: Option<Value>) -> Result<Value> {
        let name = &self.name;
        let error = match (given, &self.default) {
            (Some(value), _) if self.nullable || !value.is_null() => return self.convert(&value),
            (_, Some(default)) => return Ok(default.clone().marked(self.marks())),
            (Some(_), None) => Diagnostic::error(format!("Variable `{name}` cannot be null"))
                .detail(format!(
                    "It has `nullable = false` and no default, at {}.",
                    self.span
                ))
                .help("Pass a value."),
            (None, None) => Diagnostic::error(format!("Variable `{name}` has no value"))
                .at(&self.span)
                .help(format!(
                    "Set it with `--var {name}=…`, in a .tfvars file, or as TF_VAR_{name}."
                )),
        };
        Err(error.into())
    }

    /// Converts to the declared type and adds the declared marks.
    pub(super) fn convert(&self, value: &Value) -> Result<Value> {
        let value = value.clone().marked(self.marks());
        let Some(constraint) = &self.constraint else {
            return Ok(value);
        };
        conform(&value, constraint, "variable", &self.name, &self.span)
    }

    fn marks(&self) -> Marks {
        let mark = |is_set, mark| if is_set { mark } else { Marks::NONE };
        mark(self.sensitive, Marks::SENSITIVE) | mark(self.ephemeral, Marks::EPHEMERAL)
    }
}

/// Converts the value of the variable or output that is declared at `span`.
pub(super) fn conform(
    value: &Value,
    constraint: &TypeConstraint,
    kind: &str,
    name: &str,
    span: &Span,
) -> Result<Value> {
    constraint.convert(value).map_err(|error| {
        // The path may lead through the keys of a secret map.
        let detail = if value.deep_marks().is_empty() {
            error.to_string()
        } else {
            format!("It is not a valid {}.", constraint.ty())
        };
        Diagnostic::error(format!("Invalid value for {kind} `{name}`"))
            .detail(detail)
            .help(format!("Make it fit the type declared at {span}."))
            .into()
    })
}

/// The same line of the same file, with none of the text.
pub(super) fn concealed(span: &Span) -> Span {
    let start = span.line() - 1;
    let source = Source::secret(&span.source().name, "\n".repeat(start));
    Span::new(&source, start..start)
}

/// For a syntax error, when it cannot yet be known which variable a default belongs to.
pub(super) fn conceal_default_line(diagnostic: &mut Diagnostic) {
    let Some(span) = &mut diagnostic.span else {
        return;
    };
    let text = &span.source().text;
    let start = text[..span.range().start]
        .rfind('\n')
        .map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    if line.contains("default") && (text.contains("sensitive") || text.contains("ephemeral")) {
        *span = concealed(span);
    }
}
