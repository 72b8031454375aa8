//! `validate`: check the configuration, without state or credentials.

use super::{Project, ProjectOptions, Root};
use crate::adopt::Policy;
use crate::config::InputFlag;
use crate::diagnostic::Result;
use crate::state::State;

pub async fn validate(root: &Root, variables: Vec<InputFlag>) -> Result<()> {
    let options = ProjectOptions {
        variables,
        ..ProjectOptions::default()
    };
    let mut project = Project::load(root, &options, &[]).await?;
    let engine = project.engine(&State::default(), Policy::default())?;
    let result = engine.validate().await;
    root.observer().warnings(&engine.take_warnings());
    result
}
