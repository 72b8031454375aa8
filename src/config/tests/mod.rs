mod blocks;
mod files;
mod modules;
mod settings;
mod variables;

use std::fs;
use std::path::{Path, PathBuf};

use async_trait::async_trait;
use tempfile::TempDir;

use super::*;
use crate::diagnostic::{Diagnostics, Result};
use crate::platform::WorkingDir;

struct Folders;

#[async_trait(?Send)]
impl ModuleLocator for Folders {
    async fn locate(&self, request: &ModuleRequest) -> Result<PathBuf> {
        let version = request.version.as_deref().unwrap_or_default();
        Ok(request
            .parent_dir
            .join(format!("{}{version}", request.source)))
    }
}

/// A folder made from text in which a line `-- name` starts each file after `main.tf`.
struct Project(TempDir);

impl Project {
    fn new(text: &str) -> Self {
        let project = Self(TempDir::with_prefix("with space é").unwrap());
        for file in format!("main.tf\n{text}").split("\n-- ") {
            let (name, text) = file.split_once('\n').unwrap_or((file, ""));
            let path = project.dir().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        project
    }

    fn dir(&self) -> &Path {
        self.0.path()
    }

    fn working_dir(&self) -> WorkingDir {
        WorkingDir::at(self.dir())
    }

    fn load_with(&self, flags: &[InputFlag], warnings: &mut Diagnostics) -> Result<Config> {
        let inputs = Inputs::collect(&self.working_dir(), [], flags, &Default::default())?;
        futures::executor::block_on(load(
            &self.working_dir(),
            &inputs,
            "default",
            &[],
            &Folders,
            warnings,
        ))
    }

    fn load(&self) -> Result<Config> {
        self.load_with(&[], &mut Diagnostics::default())
    }

    /// Diagnostics as text, with their help and with paths relative to the project.
    fn show(&self, diagnostics: &Diagnostics) -> String {
        let lines = diagnostics
            .iter()
            .map(|it| format!("{it} [{}]\n", it.help.as_deref().unwrap_or("")));
        let prefix = format!("{}/", self.dir().display());
        lines
            .collect::<String>()
            .replace(&prefix, "")
            .replace("./", "")
    }
}

#[track_caller]
fn config(text: &str) -> Config {
    Project::new(text)
        .load()
        .unwrap_or_else(|errors| panic!("{errors}"))
}

/// Each configuration must give one error, whose text has the expected part.
#[track_caller]
fn check_errors(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let project = Project::new(text);
        let errors = project.load().map(drop).expect_err(text);
        let shown = project.show(&errors);
        assert!(
            shown.contains(expected) && errors.len() == 1,
            "{text}\n\n{shown}"
        );
    }
}

fn resource<'a>(module: &'a Module, address: &str) -> &'a ResourceBlock {
    let mut blocks = module.resources.values();
    blocks
        .find(|block| block.address.to_string() == address)
        .unwrap()
}

/// The arguments and blocks of a body as they are written.
fn written(body: &crate::syntax::Body) -> String {
    let content = body.content(&|_| None).unwrap();
    let attributes = content
        .attributes
        .iter()
        .map(|it| format!("{}={}", it.name, it.expr.span.text()));
    let blocks = content
        .blocks
        .iter()
        .map(|it| format!("{}{{{}}}", it.kind, written(&it.body)));
    attributes.chain(blocks).collect::<Vec<_>>().join(" ")
}
