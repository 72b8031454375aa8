//! `import`, `moved` and `removed` blocks.

use super::{Decoder, Shape};
use crate::address::{Instance, Key, Mode, Target};
use crate::config::{Import, Moved, Removed, When};
use crate::diagnostic::Diagnostic;
use crate::syntax::Block;

const IMPORT: Shape = Shape {
    name: "an `import` block",
    arguments: &["to", "id", "identity", "for_each", "provider"],
    blocks: &[],
};

const MOVED: Shape = Shape {
    name: "a `moved` block",
    arguments: &["from", "to"],
    blocks: &[],
};

const REMOVED: Shape = Shape {
    name: "a `removed` block",
    arguments: &["from"],
    blocks: &[("lifecycle", 0), ("provisioner", 1), ("connection", 0)],
};

const REMOVED_LIFECYCLE: Shape = Shape {
    name: "the `lifecycle` of a `removed` block",
    arguments: &["destroy"],
    blocks: &[],
};

impl Decoder {
    pub(super) fn import(&mut self, block: &Block) -> Option<Import> {
        let opened = self.open_block(block, &IMPORT);
        if let (Some(_), Some(identity)) = (opened.get("id"), opened.get("identity")) {
            let error = Diagnostic::error("`id` and `identity` exclude each other");
            return self.refuse(error.at(&identity.span).help("Keep one of them."));
        }
        let to = self.require(&opened, "to")?;
        Some(Import {
            to: self.import_target(to)?,
            id: opened.get("id").cloned(),
            identity: opened.get("identity").cloned(),
            for_each: opened.get("for_each").cloned(),
            provider: opened.get("provider").and_then(|it| self.provider_ref(it)),
            span: block.header.clone(),
        })
    }

    pub(super) fn moved(&mut self, block: &Block) -> Option<Moved> {
        let opened = self.open_block(block, &MOVED);
        let [from, to] = ["from", "to"].map(|name| {
            let expr = self.require(&opened, name)?;
            self.target(expr)
        });
        let (from, to, span) = (from?, to?, block.header.clone());
        if mode(&from) != mode(&to) {
            let error = Diagnostic::error("`from` and `to` must be of the same kind").at(&span);
            return self
                .refuse(error.help("Move a resource to a resource, or a module to a module."));
        }
        Some(Moved { from, to, span })
    }

    pub(super) fn removed(&mut self, block: &Block) -> Option<Removed> {
        let opened = self.open_block(block, &REMOVED);
        let expr = self.require(&opened, "from")?;
        let from = self.target(expr)?;
        if has_keys(&from) || mode(&from) == Some(Mode::Data) {
            let error = Diagnostic::error("Only a whole managed resource or module can be removed");
            return self.refuse(error.at(&expr.span).help("Name one, without any key."));
        }
        let lifecycle = self.single(&opened, "lifecycle");
        let lifecycle = lifecycle.map(|block| self.open_block(block, &REMOVED_LIFECYCLE));
        let destroy = lifecycle.as_ref().and_then(|it| it.get("destroy"));
        if destroy.is_none() {
            let warning = Diagnostic::warning(
                "This `removed` block does not say whether to destroy",
            )
            .detail("Like OpenTofu, reconcile only forgets the objects. Terraform destroys them.")
            .help("Add `lifecycle { destroy = false }`, or `true`.");
            self.diagnostics.push(warning.at(&block.header));
        }
        let provisioners = self.provisioners(&opened);
        if let Some(stray) = provisioners.iter().find(|it| it.when == When::Create) {
            let error = Diagnostic::error("A `removed` block creates nothing").at(&stray.span);
            return self.refuse(error.help("Add `when = destroy` to the provisioner."));
        }
        Some(Removed {
            from,
            destroy: self.flag(destroy).unwrap_or(false),
            provisioners,
            span: block.header.clone(),
        })
    }
}

/// `None` for a module.
fn mode(target: &Target) -> Option<Mode> {
    match target {
        Target::Module(_) => None,
        Target::Resource(instance) => Some(instance.resource.mode),
    }
}

fn has_keys(target: &Target) -> bool {
    let (Target::Module(module) | Target::Resource(Instance { module, .. })) = target;
    module.steps().iter().any(|(_, key)| *key != Key::None)
        || matches!(target, Target::Resource(instance) if instance.key != Key::None)
}
