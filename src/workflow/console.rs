//! `console`: evaluate expressions with the configuration and the state. Nothing is locked or written.

use std::collections::BTreeMap;

use super::backend::warn_of_calls_in_flight;
use super::{Project, ProjectOptions, Root};
use crate::adopt::Policy;
use crate::config::Texts;
use crate::diagnostic::Result;
use crate::engine::Engine;
use crate::state::State;
use crate::syntax::Expr;
use crate::value::{Name, Value};

pub struct Calculator {
    engine: Engine,
    state: State,
    variables: BTreeMap<Name, Value>,
}

impl Calculator {
    pub async fn open(root: &Root, options: &ProjectOptions) -> Result<Self> {
        let mut project = Project::load_from(root, options, &[], &Texts::possibly_empty()).await?;
        let state = warn_of_calls_in_flight(root, project.open_store().await?.read().await?);
        Ok(Self {
            engine: project.engine(&State::default(), Policy::default())?,
            variables: project.variables,
            state,
        })
    }

    pub async fn evaluate(&self, expr: &Expr) -> Result<Value> {
        Box::pin(self.engine.evaluate_on(&self.state, &self.variables, expr)).await
    }
}
