//! What a provider's plan means for an object.

use crate::schema::Block;
use crate::value::{Path, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Create,
    Unchanged,
    Update,
    Replace,
}

impl Verdict {
    /// Marks play no part: a change of sensitivity alone never reaches the provider.
    pub fn of(prior: Option<&Value>, planned: &Value, replace_paths: &[Path]) -> Self {
        match prior {
            None => Self::Create,
            Some(_) if !replace_paths.is_empty() => Self::Replace,
            Some(prior) if prior == planned => Self::Unchanged,
            Some(_) => Self::Update,
        }
    }

    /// Of the paths that a provider says force replacement, those that do change. The error is a
    /// path that neither value has.
    pub fn forcing_paths(
        block: &Block,
        prior: &Value,
        planned: &Value,
        claimed: Vec<Path>,
    ) -> Result<Vec<Path>, Path> {
        let mut forcing = Vec::new();
        for path in claimed {
            let changes = match (prior.at(&path), planned.at(&path)) {
                _ if block.attribute_at(&path).is_some_and(|a| a.write_only) => true,
                _ if is_unknown_along(planned, &path) => true,
                (Some(before), Some(after)) => before != after,
                (Some(only), None) | (None, Some(only)) => !only.is_null(),
                (None, None) => return Err(path),
            };
            if changes {
                forcing.push(path);
            }
        }
        forcing.sort();
        forcing.dedup();
        Ok(forcing)
    }
}

fn is_unknown_along(value: &Value, path: &Path) -> bool {
    let mut parts = path.steps().iter().scan(value, |part, step| {
        *part = part.child(step)?;
        Some(*part)
    });
    parts.any(|part| !part.is_known())
}
