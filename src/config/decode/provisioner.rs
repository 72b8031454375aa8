//! `provisioner` blocks.

use super::{Decoder, Opened, Shape};
use crate::config::{LOCAL_EXEC, OnFailure, Provisioner, When};
use crate::diagnostic::Diagnostic;
use crate::eval::{self, Reference};
use crate::syntax::{Block, Body};

const KINDS: [&str; 3] = [LOCAL_EXEC, "remote-exec", "file"];

const PROVISIONER: Shape = Shape {
    name: "a provisioner",
    arguments: &["when", "on_failure"],
    blocks: &[("connection", 0), ("_", 0)],
};

const COMMAND: Shape = Shape {
    name: "a `local-exec` provisioner",
    arguments: &[
        "command",
        "interpreter",
        "working_dir",
        "environment",
        "quiet",
    ],
    blocks: &[],
};

impl Decoder {
    /// Those of a `resource` or a `removed` block.
    pub(super) fn provisioners(&mut self, owner: &Opened) -> Vec<Provisioner> {
        owner
            .blocks("provisioner")
            .filter_map(|block| self.provisioner(block, owner))
            .collect()
    }

    fn provisioner(&mut self, block: &Block, owner: &Opened) -> Option<Provisioner> {
        let kind = block.labels.first()?.text.clone();
        if !KINDS.contains(&&*kind) {
            let error =
                Diagnostic::error(format!("There is no provisioner {kind:?}")).at(&block.header);
            return self.refuse(
                error
                    .help(format!("Expected one of: {}.", KINDS.join(", ")))
                    .suggest(&kind, KINDS),
            );
        }
        let (opened, body) = self.open_partly(block, &PROVISIONER);
        if &*kind == LOCAL_EXEC {
            let arguments = self.open(&body, &block.header, &COMMAND);
            self.require(&arguments, "command");
        }
        let when = self.choice(
            opened.get("when"),
            &[("create", When::Create), ("destroy", When::Destroy)],
        );
        if when == Some(When::Destroy) {
            self.check_self_contained(&body);
        }
        let choices = [("fail", OnFailure::Fail), ("continue", OnFailure::Continue)];
        let connections = owner
            .blocks("connection")
            .chain(opened.blocks("connection"));
        Some(Provisioner {
            kind,
            when: when.unwrap_or(When::Create),
            on_failure: self
                .choice(opened.get("on_failure"), &choices)
                .unwrap_or(OnFailure::Fail),
            connections: connections.map(|it| it.body.clone()).collect(),
            body,
            span: block.header.clone(),
        })
    }

    /// Nothing else is sure to exist still when an object is destroyed.
    fn check_self_contained(&mut self, body: &Body) {
        for (reference, span) in eval::body_references(body) {
            if !matches!(
                reference,
                Reference::Path(_) | Reference::Workspace | Reference::Applying
            ) {
                let error =
                    Diagnostic::error("A provisioner with `when = destroy` cannot refer to this");
                let help = "Use `self`, `count.index` or `each.key`. Keep other values in an argument of the resource.";
                self.diagnostics.push(error.at(&span).help(help));
            }
        }
    }
}
