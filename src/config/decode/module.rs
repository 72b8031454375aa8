//! Gathers the blocks of a folder's files into a module.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::{Decoder, Opened, Shape, conclude, duplicate};
use crate::address::Mode;
use crate::config::files::ConfigFile;
use crate::config::{BackendBlock, Module, ResourceBlock, digest_of, overrides};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::syntax::Block;

const FILE: Shape = Shape {
    name: "a configuration file",
    arguments: &[],
    blocks: &[
        ("resource", 2),
        ("data", 2),
        ("ephemeral", 2),
        ("module", 1),
        ("provider", 1),
        ("variable", 1),
        ("locals", 0),
        ("output", 1),
        ("import", 0),
        ("moved", 0),
        ("removed", 0),
        ("check", 1),
        ("terraform", 0),
        ("language", 0),
    ],
};

const TERRAFORM: Shape = Shape {
    name: "a `terraform` block",
    arguments: &["required_version", "experiments", "language"],
    blocks: &[
        ("required_providers", 0),
        ("backend", 1),
        ("cloud", 0),
        ("encryption", 0),
        ("provider_meta", 1),
    ],
};

const LANGUAGE: Shape = Shape {
    name: "a `language` block",
    arguments: &["edition", "experiments"],
    blocks: &[("compatible_with", 0)],
};

pub fn module(dir: &Path, files: Vec<ConfigFile>, warnings: &mut Diagnostics) -> Result<Module> {
    let texts = files
        .iter()
        .flat_map(|it| [&it.name, &it.body.span().source().text]);
    let mut builder = Builder::default();
    builder.module.dir = dir.into();
    builder.module.digest = digest_of(texts);
    let (overriding, ordinary): (Vec<_>, Vec<_>) = files.iter().partition(|it| it.is_override);
    let mut blocks = builder.add_unnamed(&ordinary);
    let upper = builder.add_unnamed(&overriding);
    overrides::merge(&mut blocks, upper, &mut builder.decoder.diagnostics);
    for block in &blocks {
        builder.add(block);
    }
    conclude(builder.decoder.diagnostics, warnings).map(|()| builder.module)
}

#[derive(Default)]
struct Builder {
    module: Module,
    decoder: Decoder,
    /// Where each thing was declared, by the words that name it in a message.
    declared: HashMap<String, Span>,
}

impl Builder {
    /// Takes in the `terraform` and `locals` blocks, whose contents are overridden entry by entry,
    /// and gives back the others. This also makes the provider requirements known to all of those.
    fn add_unnamed(&mut self, files: &[&ConfigFile]) -> Vec<Block> {
        let mut others = Vec::new();
        for file in files {
            for block in self
                .decoder
                .open(&file.body, file.body.span(), &FILE)
                .content
                .blocks
            {
                match &*block.kind {
                    "terraform" => self.add_terraform(&block, file.is_override),
                    "language" if !file.is_override => self.add_language(&block),
                    "locals" => self.add_locals(&block, file.is_override),
                    _ => others.push(block),
                }
            }
        }
        others
    }

    fn declare(&mut self, what: String, span: &Span) {
        if let Some(first) = self.declared.get(&what) {
            self.decoder.diagnostics.push(duplicate(&what, first, span));
        } else {
            self.declared.insert(what, span.clone());
        }
    }

    fn add_locals(&mut self, block: &Block, is_override: bool) {
        for local in self.decoder.locals(block) {
            if !is_override {
                self.declare(format!("`local.{}`", local.name), &local.span);
            } else if !self.module.locals.contains_key(&local.name) {
                let error = overrides::nothing_to_override("local value");
                self.decoder.diagnostics.push(error.at(&local.span));
            }
            self.module
                .locals
                .insert(local.name.clone(), Arc::new(local));
        }
    }

    /// Like `required_version`, its `compatible_with` is about the versions of other programs.
    fn add_language(&mut self, block: &Block) {
        let opened = self.decoder.open_block(block, &LANGUAGE);
        self.decoder
            .choice(opened.get("edition"), &[("tofu2024", ())]);
        self.refuse_experiments(&opened);
        self.module.has_language_block = true;
    }

    fn refuse_experiments(&mut self, opened: &Opened) {
        for experiment in self.decoder.list(opened.get("experiments")) {
            let error = Diagnostic::error("Language experiments are not supported");
            let help = "Remove it. Optional attributes and the like no longer need one.";
            self.decoder
                .diagnostics
                .push(error.at(&experiment.span).help(help));
        }
    }

    fn add_terraform(&mut self, block: &Block, is_override: bool) {
        let opened = self.decoder.open_block(block, &TERRAFORM);
        // It is about the versions of other programs, so only its form can be checked.
        self.decoder.string(opened.get("required_version"));
        self.refuse_experiments(&opened);
        self.decoder
            .choice(opened.get("language"), &[("TF2021", ())]);
        if let Some(block) = self.decoder.single(&opened, "encryption") {
            self.module.encryption = Some(block.header.clone());
        }
        for block in opened.blocks("provider_meta") {
            self.decoder.provider_meta(block);
        }
        for block in opened.blocks("required_providers") {
            for (local, requirement) in self.decoder.requirements(block) {
                if !is_override {
                    self.declare(format!("Required provider `{local}`"), &requirement.span);
                }
                self.module.requirements.insert(local, requirement);
            }
        }
        for block in opened.blocks("backend").chain(opened.blocks("cloud")) {
            let what = if is_override {
                format!("The backend in {}", block.header.source().name)
            } else {
                "The backend".into()
            };
            self.declare(what, &block.header);
            self.module.backend = Some(BackendBlock::new(block));
        }
    }

    fn add(&mut self, block: &Block) -> Option<()> {
        let (decoder, module) = (&mut self.decoder, &mut self.module);
        match &*block.kind {
            "resource" => self.add_resource_block(block, Mode::Managed)?,
            "data" => self.add_resource_block(block, Mode::Data)?,
            "ephemeral" => self.add_resource_block(block, Mode::Ephemeral)?,
            "import" => module.imports.push(decoder.import(block)?.into()),
            "moved" => module.moved.push(decoder.moved(block)?.into()),
            "removed" => {
                let removed = Arc::new(decoder.removed(block)?);
                module.removed.insert(&removed.from, removed.clone());
            }
            "provider" => self.add_provider(block)?,
            "check" => self.add_check(block)?,
            _ => self.add_named(block)?,
        }
        Some(())
    }

    fn add_named(&mut self, block: &Block) -> Option<()> {
        let name = block.labels.first()?.text.clone();
        self.declare(format!("The {} `{name}`", block.kind), &block.header);
        let (decoder, module) = (&mut self.decoder, &mut self.module);
        if &*block.kind == "variable" {
            module
                .variables
                .insert(name, decoder.variable(block)?.into());
        } else if &*block.kind == "output" {
            module.outputs.insert(name, decoder.output(block)?.into());
        } else {
            module.calls.insert(name, decoder.call(block)?.into());
        }
        Some(())
    }

    fn add_resource_block(&mut self, block: &Block, mode: Mode) -> Option<()> {
        let resource = self.decoder.resource(block, mode)?;
        self.add_resource(resource);
        Some(())
    }

    fn add_resource(&mut self, resource: ResourceBlock) {
        self.declare(format!("`{}`", resource.address), &resource.span);
        self.module
            .resources
            .insert(resource.address.clone(), Arc::new(resource));
    }

    fn add_provider(&mut self, block: &Block) -> Option<()> {
        let provider = self.decoder.provider(block, &self.module)?;
        let what = match &provider.alias {
            Some(alias) => format!("The configuration `{alias}` of {}", provider.provider),
            None => format!("The default configuration of {}", provider.provider),
        };
        self.declare(what, &provider.span);
        self.module.providers.push(Arc::new(provider));
        Some(())
    }

    fn add_check(&mut self, block: &Block) -> Option<()> {
        let (check, data) = self.decoder.check(block)?;
        self.declare(format!("The check `{}`", check.name), &check.span);
        self.module.checks.push(Arc::new(check));
        self.add_resource(data?);
        Some(())
    }
}
