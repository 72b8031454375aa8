//! `resource`, `data`, `ephemeral` and `check` blocks.

use super::{Decoder, Opened, Shape, duplicate};
use crate::address::{Mode, Resource};
use crate::config::{
    Check, Condition, Lifecycle, Protection, ProviderRef, Repetition, ResourceBlock,
};
use crate::diagnostic::Diagnostic;
use crate::eval;
use crate::schema::IgnoreChanges;
use crate::syntax::{self, Block, Expr, ExprKind};

const META_ARGUMENTS: &[&str] = &["count", "for_each", "provider", "depends_on"];

const RESOURCE: Shape = Shape {
    name: "a resource",
    arguments: META_ARGUMENTS,
    blocks: &[
        ("lifecycle", 0),
        ("provisioner", 1),
        ("connection", 0),
        ("_", 0),
    ],
};

const READ_ONLY: Shape = Shape {
    name: "a data source or an ephemeral resource",
    arguments: META_ARGUMENTS,
    blocks: &[("lifecycle", 0), ("_", 0)],
};

const LIFECYCLE: Shape = Shape {
    name: "a `lifecycle` block",
    arguments: &[
        "create_before_destroy",
        "prevent_destroy",
        "destroy",
        "ignore_changes",
        "replace_triggered_by",
        "enabled",
    ],
    blocks: &[("precondition", 0), ("postcondition", 0)],
};

const READ_ONLY_LIFECYCLE: Shape = Shape {
    name: "the `lifecycle` of a data source or an ephemeral resource",
    arguments: &["enabled"],
    blocks: LIFECYCLE.blocks,
};

const CONDITION: Shape = Shape {
    name: "a condition",
    arguments: &["condition", "error_message"],
    blocks: &[],
};

const CHECK: Shape = Shape {
    name: "a `check` block",
    arguments: &[],
    blocks: &[("data", 2), ("assert", 0)],
};

impl Decoder {
    pub(super) fn resource(&mut self, block: &Block, mode: Mode) -> Option<ResourceBlock> {
        let (shape, lifecycle_shape) = match mode {
            Mode::Managed => (&RESOURCE, &LIFECYCLE),
            Mode::Data | Mode::Ephemeral => (&READ_ONLY, &READ_ONLY_LIFECYCLE),
        };
        let (opened, body) = self.open_partly(block, shape);
        let lifecycles = self.lifecycles(&opened, lifecycle_shape);
        let address = Resource {
            mode,
            type_name: self.name(block, 0)?,
            name: self.name(block, 1)?,
        };
        let provider = opened
            .get("provider")
            .and_then(|expr| self.provider_ref(expr));
        Some(ResourceBlock {
            provider: provider.unwrap_or_else(|| ProviderRef {
                local: address.implied_provider().into(),
                alias: None,
                key: None,
                span: block.header.clone(),
            }),
            address,
            body,
            repetition: self.repetition(&opened, &lifecycles),
            depends_on: self.depends_on(opened.get("depends_on")),
            lifecycle: self.lifecycle(&lifecycles),
            provisioners: self.provisioners(&opened),
            check: None,
            span: block.header.clone(),
        })
    }

    /// The block's own `lifecycle`, followed by those of its overrides.
    pub(super) fn lifecycles(&mut self, opened: &Opened, shape: &Shape) -> Vec<Opened> {
        let blocks: Vec<_> = opened.blocks("lifecycle").collect();
        for [first, second] in blocks.array_windows() {
            if first.header.source().name == second.header.source().name {
                self.diagnostics
                    .push(duplicate("`lifecycle`", &first.header, &second.header));
            }
        }
        blocks
            .iter()
            .map(|block| self.open_block(block, shape))
            .collect()
    }

    pub(super) fn repetition(&mut self, opened: &Opened, lifecycles: &[Opened]) -> Repetition {
        let enabled = last_set(lifecycles, "enabled");
        match (opened.get("count"), opened.get("for_each"), enabled) {
            (None, None, None) => Repetition::Single,
            (Some(count), None, None) => Repetition::Count(count.clone()),
            (None, Some(for_each), None) => Repetition::ForEach(for_each.clone()),
            (None, None, Some(enabled)) => Repetition::Enabled(enabled.clone()),
            (_, _, Some(extra)) | (_, Some(extra), _) => {
                let error =
                    Diagnostic::error("`count`, `for_each` and `enabled` exclude each other");
                self.diagnostics
                    .push(error.at(&extra.span).help("Keep one of them."));
                Repetition::Single
            }
        }
    }

    fn lifecycle(&mut self, layers: &[Opened]) -> Lifecycle {
        let mut lifecycle = Lifecycle {
            create_before_destroy: self.flag(last_set(layers, "create_before_destroy"))
                == Some(true),
            prevent_destroy: self.protection(last_set(layers, "prevent_destroy")),
            skip_destroy: self.flag(last_set(layers, "destroy")) == Some(false),
            ..Lifecycle::default()
        };
        let triggers = self.list(last_set(layers, "replace_triggered_by")).iter();
        lifecycle.replace_triggered_by = triggers.filter_map(|it| self.trigger(it)).collect();
        for layer in layers {
            lifecycle
                .preconditions
                .extend(self.conditions(layer, "precondition"));
            lifecycle
                .postconditions
                .extend(self.conditions(layer, "postcondition"));
            // As in OpenTofu, an override can neither empty the list nor take back `all`.
            match self.ignore_changes(layer.get("ignore_changes")) {
                IgnoreChanges::None => {}
                _ if lifecycle.ignore_changes == IgnoreChanges::All => {}
                ignored => lifecycle.ignore_changes = ignored,
            }
        }
        lifecycle
    }

    fn ignore_changes(&mut self, expr: Option<&Expr>) -> IgnoreChanges {
        let keyword = expr.and_then(|expr| syntax::parse_quoted(expr).ok());
        if keyword
            .is_some_and(|it| matches!(&*it.kind, ExprKind::Variable(name) if &**name == "all"))
        {
            return IgnoreChanges::All;
        }
        match self.list(expr) {
            [] => IgnoreChanges::None,
            items => IgnoreChanges::Paths(
                items
                    .iter()
                    .filter_map(|it| self.attribute_path(it))
                    .collect(),
            ),
        }
    }

    fn protection(&mut self, expr: Option<&Expr>) -> Protection {
        match expr {
            Some(expr) if !eval::references(expr).is_empty() => Protection::If(expr.clone()),
            constant if self.flag(constant) == Some(true) => Protection::Always,
            _ => Protection::Never,
        }
    }

    pub(super) fn conditions(&mut self, opened: &Opened, kind: &'static str) -> Vec<Condition> {
        let conditions = opened.blocks(kind).filter_map(|block| {
            let opened = self.open_block(block, &CONDITION);
            let condition = self.require(&opened, "condition").cloned();
            Some(Condition {
                error_message: self.require(&opened, "error_message")?.clone(),
                condition: condition?,
            })
        });
        conditions.collect()
    }

    /// The check, and its scoped data source.
    pub(super) fn check(&mut self, block: &Block) -> Option<(Check, Option<ResourceBlock>)> {
        let opened = self.open_block(block, &CHECK);
        if opened.blocks("assert").next().is_none() {
            let error = Diagnostic::error("A check needs an `assert` block").at(&block.header);
            return self.refuse(error.help("Add one, with `condition` and `error_message`."));
        }
        let check = Check {
            name: self.name(block, 0)?,
            asserts: self.conditions(&opened, "assert"),
            span: block.header.clone(),
        };
        let data = self.single(&opened, "data");
        let mut data = data.and_then(|block| self.resource(block, Mode::Data));
        if let Some(data) = &mut data {
            data.check = Some(check.name.clone());
            if !matches!(data.repetition, Repetition::Single) {
                let error = Diagnostic::error("A check's data source has exactly one instance");
                let help = "Remove its `count`, `for_each` or `enabled`.";
                return self.refuse(error.at(&data.span).help(help));
            }
        }
        Some((check, data))
    }
}

fn last_set<'a>(layers: &'a [Opened], name: &str) -> Option<&'a Expr> {
    layers.iter().rev().find_map(|layer| layer.get(name))
}
