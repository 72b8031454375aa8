//! The roots of one report: finding their folders, and opening them side by side.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::plan::Event;
use crate::platform::WorkingDir;
use crate::provider::SlowCall;
use crate::syntax::shown_name;
use crate::workflow::fmt::visible_paths;
use crate::workflow::{Depth, Notice, Observer, Root};

/// What a folder has if it was applied with the local backend and no settings for that.
const LOCAL_STATE: [&str; 2] = ["terraform.tfstate", "terraform.tfstate.d"];

pub struct Member {
    pub name: String,
    /// `None` for the base root itself, when it is the only one.
    folder: Option<PathBuf>,
}

/// Each of `folders` once, or the roots in and below them.
pub fn find(base: &Root, folders: &[PathBuf], depth: Depth) -> Result<Vec<Member>> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for folder in folders {
        match depth {
            Depth::Top => found.push(folder.clone()),
            Depth::Recursive => found.extend(roots_below(&base.dir.resolve(folder))?),
        }
    }
    let real = |folder: &Path| {
        base.dir
            .resolve(folder)
            .canonicalize()
            .unwrap_or(folder.into())
    };
    found.retain(|folder| seen.insert(real(folder)));
    let is_base = found.len() == 1 && seen.contains(&real(Path::new(".")));
    let member = |folder: PathBuf| Member {
        name: Some(shown_name(&folder))
            .filter(|it| !it.is_empty())
            .unwrap_or(".".into()),
        folder: (!is_base).then_some(folder),
    };
    Ok(found.into_iter().map(member).collect())
}

fn roots_below(start: &Path) -> Result<Vec<PathBuf>> {
    let mut folders = visible_paths(start, Depth::Recursive)?;
    folders.retain(|folder| folder.is_dir() && is_root(folder));
    if folders.is_empty() {
        let error = Diagnostic::error(format!("There is no root module in {} or below", start.display()))
            .detail("A root is a folder with configuration files and either a `backend` block or a local state.")
            .help("Name the folders of your roots.");
        return Err(error.into());
    }
    Ok(folders)
}

/// A folder whose files do not load may be a root, so it counts, and fails when it is checked.
fn is_root(folder: &Path) -> bool {
    let Ok(dir) = std::path::absolute(folder).map(WorkingDir::at) else {
        return true;
    };
    match config::load_root(&dir, &mut Diagnostics::default()) {
        Ok(module) => {
            let has_state = LOCAL_STATE.iter().any(|name| folder.join(name).exists());
            module.backend.is_some() || (has_state && config::has_files(folder))
        }
        Err(_) => true,
    }
}

impl Member {
    /// Runs `job` on the opened root, and then ends the processes that are its own.
    pub async fn with_root<T>(
        &self,
        base: &Root,
        job: impl AsyncFnOnce(&Root) -> Result<T>,
    ) -> Result<T> {
        let Some(folder) = &self.folder else {
            return job(base).await;
        };
        let observer = Arc::new(Labelled {
            root: self.name.clone(),
            inner: base.environment.observer.clone(),
        });
        let root = base
            .open_member(folder, observer)
            .map_err(|error| Diagnostic::error("Cannot tell the current folder").detail(error))?;
        let result = base
            .environment
            .cancellation
            .unless_interrupted(job(&root))
            .await;
        root.pool.shutdown().await;
        result
    }
}

/// Says which root a warning is about. Roots may use the same addresses, so their events are dropped.
struct Labelled {
    root: String,
    inner: Arc<dyn Observer>,
}

impl Observer for Labelled {
    fn warnings(&self, warnings: &[Diagnostic]) {
        self.inner.warnings(&labelled(&self.root, warnings));
    }

    fn notice(&self, notice: Notice) {
        self.inner.notice(notice);
    }

    fn event(&self, _: Event) {}

    fn slow_call(&self, call: &SlowCall) {
        self.inner.slow_call(call);
    }

    fn phase_ended(&self, _: &'static str) {}
}

/// The diagnostics, with the name of their root in their subjects.
pub fn labelled(root: &str, diagnostics: &[Diagnostic]) -> Diagnostics {
    let label = |diagnostic: &Diagnostic| match &diagnostic.subject {
        Some(subject) => diagnostic.clone().about(format!("{subject} in {root}")),
        None => diagnostic.clone().about(root),
    };
    diagnostics.iter().map(label).collect()
}
