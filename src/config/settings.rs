//! `reconcile.hcl`, and import lists.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::decode::{Decoder, Opened, Shape, duplicate};
use super::{BackendBlock, digest_of, files};
use crate::address::{Instance, Mode};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::platform::WorkingDir;
use crate::syntax::{self, Attribute, Block, Body, Content, Expr, ExprKind};

const FILE_NAME: &str = "reconcile.hcl";

const SETTINGS: Shape = Shape {
    name: "reconcile.hcl",
    arguments: &["project", "disable_packs", "pack_files"],
    blocks: &[("rule", 1), ("adopt", 1)],
};

const IMPORT_LIST: Shape = Shape {
    name: "an import list",
    arguments: &[],
    blocks: &[("adopt", 1)],
};

const PACK_FILE: Shape = Shape {
    name: "a pack file",
    arguments: &[],
    blocks: &[("rule", 1)],
};

const ADOPT: Shape = Shape {
    name: "an `adopt` block",
    arguments: &["id", "state", "workspace", "address", "mode", "projects"],
    blocks: &[("backend", 1)],
};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The name by which an import list picks out this project.
    pub project: String,
    /// The `rule` blocks as they are written.
    pub rules: Vec<Block>,
    /// The `rule` blocks of the files that `pack_files` names, in that order.
    pub shared_rules: Vec<Block>,
    /// Where the relative paths in those rules start from.
    pub working_dir: WorkingDir,
    pub disabled_packs: Vec<(String, Span)>,
    /// Only the entries that apply to this project.
    pub adoptions: Vec<Arc<AdoptEntry>>,
    /// Of the text of the files.
    pub digest: String,
}

#[derive(Clone, Debug)]
pub struct AdoptEntry {
    pub address: Instance,
    pub source: AdoptSource,
    pub mode: AdoptMode,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum AdoptSource {
    Id(String),
    /// An object in another project's state.
    State {
        backend: BackendBlock,
        workspace: String,
        address: Instance,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdoptMode {
    Observe,
    Manage,
}

impl Settings {
    pub fn load(working_dir: &WorkingDir, import_lists: &[PathBuf]) -> Result<Self> {
        let dir = &working_dir.resolve(".");
        let own = dir.join(FILE_NAME);
        // A broken link is an error: taken for no file, it would drop every entry.
        let own = own.symlink_metadata().is_ok().then_some((own, &SETTINGS));
        let lists = import_lists
            .iter()
            .map(|path| (working_dir.resolve(path), &IMPORT_LIST));
        let mut settings = Self {
            project: folder_name(dir),
            working_dir: working_dir.clone(),
            ..Self::default()
        };
        let mut decoder = Decoder::default();
        let mut sources = Vec::new();
        for (path, shape) in own.into_iter().chain(lists) {
            let body = syntax::read_source(&path).and_then(|source| files::parse(&source));
            if let Some(body) = decoder.diagnostics.absorb(body) {
                let file = decoder.open(&body, body.span(), shape);
                settings.add_file(&file, path.parent().unwrap_or(dir), &mut decoder);
                sources.push(body.span().source().clone());
                for body in pack_files(&file, working_dir, &mut decoder) {
                    let pack = decoder.open(&body, body.span(), &PACK_FILE);
                    settings.shared_rules.extend(pack.blocks("rule").cloned());
                    sources.push(body.span().source().clone());
                }
            }
        }
        settings.digest = digest_of(sources.iter().map(|source| &source.text));
        decoder.diagnostics.extend(settings.duplicates());
        decoder.diagnostics.or(settings)
    }

    fn add_file(&mut self, file: &Opened, dir: &Path, decoder: &mut Decoder) {
        if let Some(project) = decoder.string(file.get("project")) {
            self.project = project;
        }
        self.disabled_packs
            .extend(decoder.strings(file.get("disable_packs")));
        self.rules.extend(file.blocks("rule").cloned());
        for block in file.blocks("adopt") {
            let opened = decoder.open_block(block, &ADOPT);
            let projects = decoder.strings(opened.get("projects"));
            let applies = opened.get("projects").is_none()
                || projects.iter().any(|(project, _)| *project == self.project);
            // Other projects' entries are checked too, since the list is shared.
            let entry = decoder.adopt_entry(block, &opened, dir);
            self.adoptions
                .extend(entry.filter(|_| applies).map(Arc::new));
        }
    }

    fn duplicates(&self) -> Diagnostics {
        let mut seen = BTreeMap::new();
        let repeated = self.adoptions.iter().filter_map(|entry| {
            let first = seen.insert(&entry.address, &entry.span)?;
            let what = format!("The `adopt` entry for {}", entry.address);
            Some(duplicate(&what, first, &entry.span))
        });
        repeated.collect()
    }
}

/// The files that `pack_files` names. A folder stands for its `.hcl` files, in the order of their names.
fn pack_files(settings: &Opened, working_dir: &WorkingDir, decoder: &mut Decoder) -> Vec<Body> {
    let read = |path: PathBuf| files::parse(&syntax::read_source(path)?);
    let read_entry = |path: PathBuf| -> Result<Vec<Body>> {
        if !path.is_dir() {
            return Ok(vec![read(path)?]);
        }
        let mut names = files::list(&path)?;
        names.retain(|name| name.ends_with(".hcl") && !name.starts_with('.'));
        if names.is_empty() {
            let error = Diagnostic::error(format!("{} has no pack file", path.display()));
            return Err(error.help("The name of a pack file ends in .hcl.").into());
        }
        names.iter().map(|name| read(path.join(name))).collect()
    };
    let entries = decoder.strings(settings.get("pack_files")).into_iter();
    let bodies = entries.filter_map(|(path, span)| {
        let bodies = read_entry(working_dir.resolve(path));
        decoder
            .diagnostics
            .absorb(bodies.map_err(|errors| errors.or_at(&span)))
    });
    bodies.flatten().collect()
}

fn folder_name(dir: &Path) -> String {
    let dir = dir.canonicalize().unwrap_or_else(|_| dir.into());
    let name = dir.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

impl Decoder {
    fn adopt_entry(&mut self, block: &Block, opened: &Opened, dir: &Path) -> Option<AdoptEntry> {
        let label = block.labels.first()?;
        let modes = [
            ("observe", AdoptMode::Observe),
            ("manage", AdoptMode::Manage),
        ];
        let mode = self.choice(opened.get("mode"), &modes);
        let address = self.managed_instance(&label.text, &label.span)?;
        Some(AdoptEntry {
            source: self.adopt_source(opened, &address, dir)?,
            address,
            mode: mode.unwrap_or(AdoptMode::Observe),
            span: block.header.clone(),
        })
    }

    fn adopt_source(&mut self, opened: &Opened, own: &Instance, dir: &Path) -> Option<AdoptSource> {
        let backend = match (
            opened.get("id"),
            opened.get("state"),
            self.single(opened, "backend"),
        ) {
            (Some(id), None, None) => return self.adopt_id(id, opened),
            (None, Some(path), None) => self.local_backend(path, dir)?,
            (None, None, Some(block)) => BackendBlock::new(block),
            _ => {
                let summary = "An `adopt` block needs exactly one of `id`, `state` and `backend`";
                let help =
                    "Give the object's import ID, or the state of the project that manages it.";
                return self.refuse(Diagnostic::error(summary).at(&opened.header).help(help));
            }
        };
        let address = match opened.get("address") {
            Some(expr) => {
                let text = self.string(Some(expr))?;
                self.managed_instance(&text, &expr.span)?
            }
            None => own.clone(),
        };
        let workspace = self.string(opened.get("workspace"));
        Some(AdoptSource::State {
            backend,
            workspace: workspace.unwrap_or_else(|| "default".into()),
            address,
        })
    }

    fn adopt_id(&mut self, id: &Expr, opened: &Opened) -> Option<AdoptSource> {
        if let Some(stray) = opened.get("workspace").or(opened.get("address")) {
            let error = Diagnostic::error("`workspace` and `address` do not go with `id`");
            let help = "They point into another project's state. Remove them, or use `state`.";
            return self.refuse(error.at(&stray.span).help(help));
        }
        match self.string(Some(id))? {
            text if text.is_empty() => {
                let error = Diagnostic::error("An import ID cannot be empty");
                self.refuse(error.at(&id.span).help("Give the object's ID."))
            }
            text => Some(AdoptSource::Id(text)),
        }
    }

    /// The path is relative to the file it is written in, so that it suits every project.
    fn local_backend(&mut self, path: &Expr, dir: &Path) -> Option<BackendBlock> {
        let full = dir.join(self.string(Some(path))?);
        let span = path.span.clone();
        let literal = ExprKind::Literal(full.to_string_lossy().into_owned().into());
        let attributes = vec![Attribute {
            name: "path".into(),
            name_span: span.clone(),
            expr: Expr::new(literal, span.clone()),
        }];
        let blocks = Vec::new();
        Some(BackendBlock {
            kind: "local".into(),
            body: Body::native(Content { attributes, blocks }, span.clone()),
            span,
        })
    }

    fn managed_instance(&mut self, text: &str, span: &Span) -> Option<Instance> {
        match text.parse::<Instance>() {
            Ok(instance) if instance.resource.mode == Mode::Managed => Some(instance),
            Ok(_) => {
                let error = Diagnostic::error("Only a managed resource can be adopted");
                self.refuse(error.at(span).help("Name a `resource` block."))
            }
            Err(error) => self.refuse(error.at(span)),
        }
    }
}
