//! Loads the tree of modules.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use async_trait::async_trait;

use super::static_scope::StaticScope;
use super::{
    Config, Inputs, Module, ModuleCall, Settings, Texts, checks, decode, files, providers,
};
use crate::address::ModulePath;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::platform::WorkingDir;
use crate::syntax::Expr;
use crate::value::{self, Type};

/// Also ends a module that includes itself by a remote source, whose every copy is a new folder.
const MAX_MODULE_DEPTH: usize = 32;

/// Calls, counted once for each path that leads to them, so that they can multiply.
const MAX_MODULES: usize = 50_000;

#[derive(Clone, Debug)]
pub struct ModuleRequest {
    /// Of the module that is called.
    pub path: ModulePath,
    pub source: String,
    pub version: Option<String>,
    /// Relative to the root module's folder, like the path that the locator gives.
    pub parent_dir: PathBuf,
    /// The `source` argument.
    pub span: Span,
}

/// Finds the folder for each module call, local ones included. Parents are asked for first.
#[async_trait(?Send)]
pub trait ModuleLocator {
    async fn locate(&self, request: &ModuleRequest) -> Result<PathBuf>;
}

/// The root module alone, which is enough to find the state. The folder may hold no files.
pub fn load_root(dir: &WorkingDir, warnings: &mut Diagnostics) -> Result<Arc<Module>> {
    decode_root(
        files::read_module(&dir.resolve("."), &Texts::default())?,
        warnings,
    )
}

fn decode_root(files: Vec<files::ConfigFile>, warnings: &mut Diagnostics) -> Result<Arc<Module>> {
    decode::module(Path::new("."), files, warnings).map(Arc::new)
}

/// `import_lists` are the files that `--imports` names.
pub async fn load(
    dir: &WorkingDir,
    inputs: &Inputs,
    workspace: &str,
    import_lists: &[PathBuf],
    locator: &dyn ModuleLocator,
    warnings: &mut Diagnostics,
) -> Result<Config> {
    let mut diagnostics = Diagnostics::default();
    let settings = diagnostics.absorb(Settings::load(dir, import_lists));
    let root = match load_nonempty_root(dir, &inputs.texts, warnings) {
        Ok(root) => root,
        Err(errors) => return Err(errors.into_iter().chain(diagnostics).collect()),
    };
    let mut loader = Loader {
        working_dir: dir,
        texts: &inputs.texts,
        locator,
        modules: BTreeMap::from([(ModulePath::default(), root.clone())]),
        by_dir: HashMap::new(),
        diagnostics,
    };
    loader
        .descend(StaticScope::root(root, inputs, workspace))
        .await;
    let (mut modules, mut diagnostics) = (loader.modules, loader.diagnostics);
    providers::unify_twins(&mut modules);
    let settings = settings.unwrap_or_default();
    let config = Config { modules, settings };
    if !diagnostics.has_errors() {
        checks::check(&config, &mut diagnostics);
    }
    decode::conclude(diagnostics, warnings).map(|()| config)
}

/// An empty configuration would plan to destroy everything, and is usually the wrong folder.
fn load_nonempty_root(
    dir: &WorkingDir,
    texts: &Texts,
    warnings: &mut Diagnostics,
) -> Result<Arc<Module>> {
    let files = files::read_module(&dir.resolve("."), texts)?;
    if files.is_empty() && !texts.may_be_empty {
        let error = Diagnostic::error("No configuration files")
            .detail("This folder has no .tf, .tf.json, .tofu or .tofu.json file.")
            .help("Run reconcile in the folder of a root module, or name that folder with `-C`.");
        return Err(error.into());
    }
    decode_root(files, warnings)
}

struct Loader<'a> {
    working_dir: &'a WorkingDir,
    texts: &'a Texts,
    locator: &'a dyn ModuleLocator,
    modules: BTreeMap<ModulePath, Arc<Module>>,
    /// A folder is read once however often it is called. `None` if it has errors.
    by_dir: HashMap<PathBuf, Option<Arc<Module>>>,
    diagnostics: Diagnostics,
}

impl Loader<'_> {
    async fn descend(&mut self, root: StaticScope<'_>) {
        let mut queue = vec![(ModulePath::default(), Rc::new(root))];
        while let Some((parent, scope)) = queue.pop() {
            for call in scope.module.calls.values() {
                let path = parent.child(&call.name);
                if let Some(error) = self.past_limit(&path) {
                    return self.diagnostics.push(error.at(&call.span));
                }
                let dir = self.locate(&path, call, &scope).await;
                let Some(module) = self
                    .diagnostics
                    .absorb(dir)
                    .and_then(|dir| self.read(dir, call))
                else {
                    continue;
                };
                self.modules.insert(path.clone(), module.clone());
                let child = scope.child(call, module);
                self.diagnostics.extend(child.check_constants());
                queue.push((path, Rc::new(child)));
            }
        }
    }

    fn past_limit(&self, path: &ModulePath) -> Option<Diagnostic> {
        let detail = if path.calls().len() > MAX_MODULE_DEPTH {
            format!("Modules may nest {MAX_MODULE_DEPTH} deep.")
        } else if self.modules.len() > MAX_MODULES {
            format!("A configuration may have {MAX_MODULES} module calls.")
        } else {
            return None;
        };
        let error = Diagnostic::error("Too many modules").detail(detail);
        Some(error.help("Check whether a module includes itself."))
    }

    async fn locate(
        &self,
        path: &ModulePath,
        call: &ModuleCall,
        scope: &StaticScope<'_>,
    ) -> Result<PathBuf> {
        let source = static_text(&call.source, scope)?.ok_or_else(|| {
            let error = Diagnostic::error("A module's source cannot be null");
            error
                .at(&call.source.span)
                .help("Give a path or an address.")
        })?;
        let version = call.version.as_ref().map(|expr| static_text(expr, scope));
        let request = ModuleRequest {
            path: path.clone(),
            source,
            version: version.transpose()?.flatten(),
            parent_dir: scope.module.dir.clone(),
            span: call.source.span.clone(),
        };
        let located = self.locator.locate(&request).await;
        let dir = located.map_err(|errors| errors.or_at(&request.span))?;
        let canonical = |dir: &Path| self.working_dir.resolve(dir).canonicalize().ok();
        let real = canonical(&dir);
        let is_same = |outer: &StaticScope| real.is_some() && canonical(&outer.module.dir) == real;
        if scope.lineage().any(is_same) {
            let error = Diagnostic::error("A module includes itself")
                .detail(format!(
                    "The source of {path} leads back to a module that calls it."
                ))
                .help("Point `source` at another folder.");
            return Err(error.at(&request.span).into());
        }
        Ok(dir)
    }

    fn read(&mut self, dir: PathBuf, call: &ModuleCall) -> Option<Arc<Module>> {
        let diagnostics = &mut self.diagnostics;
        let entry = self.by_dir.entry(dir).or_insert_with_key(|dir| {
            let module = files::read_module(&self.working_dir.resolve(dir), self.texts)
                .and_then(|it| decode::module(dir, it, diagnostics));
            let module = module.map(Arc::new);
            diagnostics.absorb(module.map_err(|errors| errors.or_at(&call.source.span)))
        });
        entry.clone()
    }
}

fn static_text(expr: &Expr, scope: &StaticScope) -> Result<Option<String>> {
    let value = scope.evaluate(expr)?;
    let error = match value::convert(&value, &Type::String) {
        _ if !value.deep_marks().is_empty() => {
            Diagnostic::error("A module's source and version cannot be sensitive or ephemeral")
                .help("They are shown and stored. Use `nonsensitive` if that is acceptable.")
        }
        Ok(text) => return Ok(text.as_str().map(str::to_owned)),
        Err(_) => Diagnostic::error(format!("Expected a string, found {}", value.ty()))
            .help("A module's source and version are strings."),
    };
    Err(error.at(&expr.span).into())
}
