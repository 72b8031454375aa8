//! The files of a configuration as one command sees them: each is read once, and may have an edited draft.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::files;
use crate::diagnostic::{Result, Source};
use crate::syntax::{self, Body};

type Files = BTreeMap<String, (Arc<Source>, Body)>;

/// Clones share what has been read, but not their drafts. Files go by the names that messages show.
#[derive(Clone, Default)]
pub struct Texts {
    read: Arc<Mutex<Files>>,
    drafts: Files,
    /// Whether the root module may have no files. Only a command that plans nothing can allow that.
    pub(super) may_be_empty: bool,
}

impl Texts {
    pub fn possibly_empty() -> Self {
        Self {
            may_be_empty: true,
            ..Self::default()
        }
    }

    pub(super) fn body(&self, path: &Path, read: fn(&Path) -> Result<Arc<Source>>) -> Result<Body> {
        let name = syntax::shown_name(path);
        let mut known = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, body)) = self.drafts.get(&name).or(known.get(&name)) {
            return Ok(body.clone());
        }
        let source = read(path)?;
        let body = files::parse(&source)?;
        known.insert(name, (source, body.clone()));
        Ok(body)
    }

    /// The same files, with `draft` in place of the one of its name. Fails if it does not parse.
    pub fn with_draft(&self, draft: &Arc<Source>) -> Result<Self> {
        let mut texts = self.clone();
        texts
            .drafts
            .insert(draft.name.clone(), (draft.clone(), files::parse(draft)?));
        Ok(texts)
    }

    /// Each file that has a draft, as it was read and as it is drafted.
    pub fn revisions(&self) -> Vec<(Arc<Source>, Arc<Source>)> {
        let known = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        let revision = |(name, (draft, _)): (&String, &(Arc<Source>, Body))| {
            Some((known.get(name)?.0.clone(), draft.clone()))
        };
        self.drafts.iter().filter_map(revision).collect()
    }
}
