//! What `plan`, `import` and `discover` share when they look for live objects.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::backend::StoreOpener;
use super::{Expected, ProjectOptions, Root, Shown, show_file};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::Matching;
use crate::plan::{Match, MatchStatus};
use crate::report::count;
use crate::state::State;

#[derive(Clone)]
pub struct SearchOptions {
    /// State files, or the folders of projects, whose objects are left out.
    pub exclude_state: Vec<PathBuf>,
    /// For each call to a provider.
    pub timeout: Duration,
}

impl SearchOptions {
    pub(super) async fn matching(&self, root: &Root) -> Result<Rc<Matching>> {
        Ok(Rc::new(Matching {
            excluded: self.excluded(root).await?,
            timeout: self.timeout,
        }))
    }

    /// Each state with its name.
    pub(super) async fn excluded(&self, root: &Root) -> Result<Vec<(String, State)>> {
        let mut states = Vec::new();
        for path in &self.exclude_state {
            let name = path.display().to_string();
            let error = Diagnostic::error(format!("--exclude-state {name} gives no objects"))
                .help("Name a state file, or the folder of a project that has been applied.");
            // An empty state is more likely the wrong workspace or backend, and would protect nothing.
            match Box::pin(read(root, path)).await {
                Ok(state) if !state.instances.is_empty() || !state.observed.is_empty() => {
                    states.push((name, state))
                }
                Ok(_) => {
                    return Err(error
                        .detail("Its state is empty, or does not exist.")
                        .into());
                }
                Err(causes) => return Err([error].into_iter().chain(causes).collect()),
            }
        }
        Ok(states)
    }
}

async fn read(root: &Root, path: &Path) -> Result<State> {
    if root.dir.resolve(path).is_dir() {
        let (other, options) = (root.open_beside(path), ProjectOptions::default());
        return Ok(StoreOpener::of(&other, &options)
            .store()
            .await?
            .read()
            .await?
            .state);
    }
    Ok(match show_file(root, path, Expected::PlanOrState)? {
        Shown::State(state) => *state,
        Shown::Plan(saved) => saved.plan.prior,
    })
}

/// Fails if an object may exist that was not matched.
pub(super) fn check_resolved(matches: &[Match]) -> Result<()> {
    let number = |status| matches.iter().filter(|it| it.status == status).count();
    let (ambiguous, failed) = (number(MatchStatus::Ambiguous), number(MatchStatus::Failed));
    let help = match (ambiguous, failed) {
        (0, 0) => return Ok(()),
        (_, 0) => {
            "Add the right `import` blocks, or leave out the objects of others with --exclude-state."
        }
        (0, _) => "Remove the cause of the failure, or add `import` blocks.",
        _ => "Add the right `import` blocks, and remove the cause of the failure.",
    };
    let summary = format!(
        "Matching left {} unresolved",
        count(ambiguous + failed, "instance")
    );
    let detail = format!(
        "Ambiguous: {ambiguous}. Failed: {failed}. Their objects may exist, and an apply would create them a second time."
    );
    Err(Diagnostic::error(summary).detail(detail).help(help).into())
}
