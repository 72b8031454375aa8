//! `module` blocks.

use super::{Decoder, Shape, duplicate};
use crate::config::{ModuleCall, PassedProvider};
use crate::diagnostic::Diagnostic;
use crate::syntax::{Block, Expr, ExprKind};

const CALL: Shape = Shape {
    name: "a `module` block",
    arguments: &[
        "source",
        "version",
        "count",
        "for_each",
        "depends_on",
        "providers",
        "ignore_nested_deprecations",
    ],
    blocks: &[("lifecycle", 0), ("_", 0)],
};

const LIFECYCLE: Shape = Shape {
    name: "the `lifecycle` of a module",
    arguments: &["enabled"],
    blocks: &[],
};

impl Decoder {
    pub(super) fn call(&mut self, block: &Block) -> Option<ModuleCall> {
        let (opened, rest) = self.open_partly(block, &CALL);
        let lifecycles = self.lifecycles(&opened, &LIFECYCLE);
        let arguments = self.arguments(&rest, CALL.name).into_iter();
        Some(ModuleCall {
            name: self.name(block, 0)?,
            source: self.require(&opened, "source")?.clone(),
            version: opened.get("version").cloned(),
            repetition: self.repetition(&opened, &lifecycles),
            arguments: arguments.map(|it| (it.name, it.expr)).collect(),
            providers: self
                .passed_providers(opened.get("providers"))
                .unwrap_or_default(),
            depends_on: self.depends_on(opened.get("depends_on")),
            ignore_nested_deprecations: self
                .flag(opened.get("ignore_nested_deprecations"))
                .unwrap_or(false),
            span: block.header.clone(),
        })
    }

    fn passed_providers(&mut self, expr: Option<&Expr>) -> Option<Vec<PassedProvider>> {
        let expr = expr?;
        let ExprKind::Object(pairs) = &*expr.kind else {
            let error = Diagnostic::error("`providers` must be written out").at(&expr.span);
            return self
                .refuse(error.help("Write, for example, `providers = { aws = aws.west }`."));
        };
        let mut passed: Vec<PassedProvider> = Vec::new();
        for (key, value) in pairs {
            let (in_child, in_parent) = self.provider_ref(key).zip(self.provider_ref(value))?;
            let name = in_child.to_string();
            if let Some(first) = passed.iter().find(|it| it.in_child.to_string() == name) {
                return self.refuse(duplicate(
                    &format!("`{name}`"),
                    &first.in_child.span,
                    &key.span,
                ));
            }
            if in_child.key.is_some() {
                let error = Diagnostic::error("A module receives one instance of a provider");
                return self.refuse(
                    error
                        .at(&key.span)
                        .help("Move the key to the right of the `=`."),
                );
            }
            passed.push(PassedProvider {
                in_child,
                in_parent,
            });
        }
        Some(passed)
    }
}
