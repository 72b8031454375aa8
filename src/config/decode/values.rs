//! `variable`, `locals` and `output` blocks.

use super::{Decoder, Opened, Shape};
use crate::config::variable::concealed;
use crate::config::{Condition, Local, Output, Variable};
use crate::diagnostic::{Diagnostic, Span};
use crate::eval::{self, Reference, TypeConstraint};
use crate::syntax::{self, Block, Expr};
use crate::value::Value;

const VARIABLE: Shape = Shape {
    name: "a variable",
    arguments: &[
        "type",
        "default",
        "description",
        "sensitive",
        "ephemeral",
        "nullable",
        "const",
        "deprecated",
    ],
    blocks: &[("validation", 0)],
};

const OUTPUT: Shape = Shape {
    name: "an output",
    arguments: &[
        "value",
        "type",
        "description",
        "sensitive",
        "ephemeral",
        "deprecated",
        "depends_on",
    ],
    blocks: &[("precondition", 0)],
};

/// A module call could not set variables of these names.
const RESERVED_NAMES: [&str; 9] = [
    "source",
    "version",
    "providers",
    "provider",
    "count",
    "for_each",
    "depends_on",
    "lifecycle",
    "locals",
];

impl Decoder {
    pub(super) fn variable(&mut self, block: &Block) -> Option<Variable> {
        let earlier = self.diagnostics.len();
        let content = block.body.verbatim_content(&|kind| VARIABLE.labels(kind));
        let opened = self.fit(content, &block.header, &VARIABLE);
        let mut variable = self.variable_of(block, &opened);
        let is_secret = opened
            .get("sensitive")
            .or(opened.get("ephemeral"))
            .is_some();
        if let Some(default) = opened.get("default").filter(|_| is_secret) {
            let reported = self.diagnostics.iter_mut().skip(earlier);
            let spans = reported.filter_map(|diagnostic| diagnostic.span.as_mut());
            spans.for_each(|span| *span = concealed(span));
            if let Some(variable) = &mut variable
                && share_a_line(&variable.span, &default.span)
            {
                variable.span = concealed(&variable.span);
            }
        }
        variable
    }

    fn variable_of(&mut self, block: &Block, opened: &Opened) -> Option<Variable> {
        let name = self.name(block, 0)?;
        if RESERVED_NAMES.contains(&&*name) {
            let error = Diagnostic::error(format!("A variable cannot be named `{name}`"));
            let help = "The name has a meaning of its own in `module` blocks. Choose another.";
            return self.refuse(error.at(&block.header).help(help));
        }
        let mut variable = Variable {
            name,
            constraint: self.constraint(opened),
            default: None,
            written_default: opened.get("default").cloned(),
            nullable: self.flag(opened.get("nullable")).unwrap_or(true),
            sensitive: self.flag(opened.get("sensitive")).unwrap_or(false),
            ephemeral: self.flag(opened.get("ephemeral")).unwrap_or(false),
            description: self.prose(opened.get("description")),
            deprecated: self.deprecation(opened),
            constant: self.flag(opened.get("const")),
            validations: self.conditions(opened, "validation"),
            span: block.header.clone(),
        };
        variable.default = opened
            .get("default")
            .and_then(|it| self.default_of(&variable, it));
        for Condition { condition, .. } in &variable.validations {
            let own = Reference::Variable(variable.name.clone());
            if !eval::references(condition).iter().any(|(it, _)| *it == own) {
                let error = Diagnostic::error(format!(
                    "This condition does not test `var.{}`",
                    variable.name
                ));
                let help = "Refer to the variable, or move the condition to a `precondition` or a `check`.";
                self.diagnostics.push(error.at(&condition.span).help(help));
            }
        }
        Some(variable)
    }

    fn deprecation(&mut self, opened: &Opened) -> Option<String> {
        let expr = opened.get("deprecated")?;
        let advice = self.prose(Some(expr))?;
        if advice.trim().is_empty() {
            let error = Diagnostic::error("`deprecated` cannot be empty").at(&expr.span);
            return self.refuse(error.help("Say what to use instead, or remove it."));
        }
        Some(advice)
    }

    fn constraint(&mut self, opened: &Opened) -> Option<TypeConstraint> {
        let expr = syntax::parse_quoted(opened.get("type")?);
        self.diagnostics
            .absorb(expr.and_then(|it| TypeConstraint::parse(&it)))
    }

    fn default_of(&mut self, variable: &Variable, expr: &Expr) -> Option<Value> {
        // The evaluator's own message could quote a word of a secret that lacks its quotes.
        let Ok(value) = eval::constant(expr) else {
            let summary = format!("The default of `{}` is not a valid constant", variable.name);
            let help = "Put strings in quotes. To compute a value, use a `locals` block.";
            return self.refuse(Diagnostic::error(summary).at(&expr.span).help(help));
        };
        if value.is_null() && !variable.nullable {
            let error =
                Diagnostic::error("A variable with `nullable = false` cannot default to null");
            return self.refuse(
                error
                    .at(&expr.span)
                    .help("Remove the default, or give it a value."),
            );
        }
        let converted = variable
            .convert(&value)
            .map_err(|errors| errors.or_at(&expr.span));
        Some(self.diagnostics.absorb(converted)?.unmarked_deep())
    }

    pub(super) fn locals(&mut self, block: &Block) -> Vec<Local> {
        let attributes = self.arguments(&block.body, "`locals`").into_iter();
        let locals = attributes.filter_map(|attribute| {
            Some(Local {
                name: self.identifier(&attribute.name, &attribute.name_span)?,
                expr: attribute.expr,
                span: attribute.name_span,
            })
        });
        locals.collect()
    }

    pub(super) fn output(&mut self, block: &Block) -> Option<Output> {
        let text = ["description", "deprecated", "type"];
        let verbatim = block.body.only(&text).verbatim_content(&|_| None);
        let verbatim = self.fit(verbatim, &block.header, &OUTPUT);
        let opened = self.open(&block.body.without(&text), &block.header, &OUTPUT);
        Some(Output {
            name: self.name(block, 0)?,
            expr: self.require(&opened, "value")?.clone(),
            constraint: self.constraint(&verbatim),
            sensitive: self.flag(opened.get("sensitive")).unwrap_or(false),
            ephemeral: self.flag(opened.get("ephemeral")).unwrap_or(false),
            description: self.prose(verbatim.get("description")),
            deprecated: self.deprecation(&verbatim),
            depends_on: self.depends_on(opened.get("depends_on")),
            preconditions: self.conditions(&opened, "precondition"),
            span: block.header.clone(),
        })
    }
}

fn share_a_line(first: &Span, second: &Span) -> bool {
    first.source().name == second.source().name
        && !Span::new(first.source(), first.range().end..second.range().start)
            .text()
            .contains('\n')
}
