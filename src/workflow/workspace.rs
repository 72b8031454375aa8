//! The `workspace` commands.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::backend::StoreOpener;
use super::state::{Force, untracked_lines};
use super::{ProjectOptions, Root};
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::file;
use crate::report::shell_word;
use crate::state::{DEFAULT_WORKSPACE, Locked, Snapshot, State};

/// What `select` does with a name that no workspace has.
#[derive(Clone, Copy)]
pub enum IfMissing {
    Fail,
    Create,
}

pub enum Selection {
    Existing,
    Created,
}

/// The name of the workspace that commands work in.
pub fn selected(root: &Root) -> Result<String> {
    let named = |name: &String| Some(name.trim().to_owned()).filter(|name| !name.is_empty());
    if let Some(name) = root
        .environment
        .variables
        .get("TF_WORKSPACE")
        .and_then(named)
    {
        return Ok(name);
    }
    let path = selection_file(root)?;
    let selected = file::if_present(std::fs::read_to_string(&path)).map_err(|error| {
        Diagnostic::error(format!("Cannot read {}", path.display()))
            .detail(error)
            .help("It names the selected workspace. Remove it, and select one again.")
    })?;
    let selected = selected.as_ref().and_then(named);
    Ok(selected.unwrap_or_else(|| DEFAULT_WORKSPACE.to_owned()))
}

pub async fn list(root: &Root, options: &ProjectOptions) -> Result<BTreeSet<String>> {
    let store = StoreOpener::of(root, options)
        .store_in(DEFAULT_WORKSPACE)
        .await?;
    store.workspaces().await
}

/// Selects the new workspace too.
pub async fn create(root: &Root, options: &ProjectOptions, name: &str) -> Result<()> {
    check_not_overruled(root, name)?;
    let backend = StoreOpener::of(root, options);
    let store = backend.store_in(name).await?;
    if store.workspaces().await?.contains(name) {
        let error = Diagnostic::error(format!("The workspace {name:?} exists already"));
        return Err(error
            .help("Switch to it with `reconcile workspace select`.")
            .into());
    }
    let create = async |locked: &Locked| locked.push(Snapshot::default(), false).await;
    backend.locking(&store, "workspace new", create).await?;
    remember(root, name)
}

pub async fn select(
    root: &Root,
    options: &ProjectOptions,
    name: &str,
    if_missing: IfMissing,
) -> Result<Selection> {
    check_not_overruled(root, name)?;
    let names = list(root, options).await?;
    match if_missing {
        _ if names.contains(name) => remember(root, name).map(|()| Selection::Existing),
        IfMissing::Create => create(root, options, name)
            .await
            .map(|()| Selection::Created),
        IfMissing::Fail => Err(missing(name, &names).into()),
    }
}

/// Destroys nothing. Only if it is forced does it delete a state that tracks objects.
pub async fn delete(root: &Root, options: &ProjectOptions, name: &str, force: Force) -> Result<()> {
    let names = list(root, options).await?;
    let refusal = Diagnostic::error(format!("Cannot delete the workspace {name:?}"));
    if !names.contains(name) {
        return Err(missing(name, &names).into());
    } else if name == DEFAULT_WORKSPACE {
        return Err(refusal.detail("It is the default one.").into());
    } else if name == selected(root)? {
        return Err(refusal
            .detail("It is selected.")
            .help("Select another one first.")
            .into());
    }
    let delete = async |locked: &Locked| {
        if force == Force::No {
            let Snapshot { state, in_flight } = locked.read().await?;
            let open = in_flight
                .iter()
                .map(|it| format!("  {} (in flight)\n", it.address));
            let lost = untracked_lines(&state, &State::default()) + &open.collect::<String>();
            if !lost.is_empty() {
                let refusal =
                    refusal.detail(format!("It tracks these objects:\n{}", lost.trim_end()));
                return Err(refusal
                    .help("Destroy them first, or pass `--force` to forget them.")
                    .into());
            }
        }
        locked.delete().await
    };
    let backend = StoreOpener::of(root, options);
    let store = backend.store_in(name).await?;
    backend.locking(&store, "workspace delete", delete).await
}

/// Where the selection is kept, as the other tools keep it.
fn selection_file(root: &Root) -> Result<PathBuf> {
    Ok(root.install()?.data_dir.join("environment"))
}

fn remember(root: &Root, name: &str) -> Result<()> {
    // Never half written, since an empty file would select the default workspace.
    let path = selection_file(root)?;
    let written = std::fs::create_dir_all(file::folder_of(&path))
        .and_then(|()| file::replace(&path, name.as_bytes()));
    written.map_err(|error| {
        Diagnostic::error(format!("Cannot write {}", path.display()))
            .detail(error)
            .into()
    })
}

fn missing(name: &str, names: &BTreeSet<String>) -> Diagnostic {
    Diagnostic::error(format!("There is no workspace {name:?}"))
        .help(format!(
            "Create it with `reconcile workspace new {}`.",
            shell_word(name)
        ))
        .suggest(name, names)
}

fn check_not_overruled(root: &Root, name: &str) -> Result<()> {
    match root.environment.variables.get("TF_WORKSPACE") {
        Some(other) if !other.is_empty() && other != name => {
            let error = Diagnostic::error(format!("TF_WORKSPACE selects the workspace {other:?}"));
            Err(error.help("Unset it, or change it.").into())
        }
        _ => Ok(()),
    }
}
