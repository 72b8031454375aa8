//! Who holds a lock, in the form that Terraform and OpenTofu read and write.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use serde_json::Value as Json;

use crate::diagnostic::Diagnostics;
use crate::platform::file;
use crate::state::{format, new_id};

#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct LockInfo {
    #[serde(rename = "ID")]
    pub id: String,
    operation: String,
    info: String,
    who: String,
    version: String,
    created: String,
    path: String,
}

impl LockInfo {
    pub fn new(operation: &str, user: &str, path: String) -> Self {
        Self {
            operation: operation.into(),
            info: "reconcile".into(),
            who: format!("{user}@{}", file::host_name()),
            version: env!("CARGO_PKG_VERSION").into(),
            path,
            ..Self::with_id(new_id())
        }
    }

    /// The least that a server written in Go can decode: an empty time is an error there.
    pub fn with_id(id: String) -> Self {
        Self {
            id,
            created: jiff::Timestamp::now().to_string(),
            ..Self::default()
        }
    }

    /// Reads what is shown to those who wait. Like Go, it takes nulls, and keys in any case.
    pub fn parse(json: &[u8]) -> Option<Self> {
        let fields: BTreeMap<String, Json> = serde_json::from_slice(json).ok()?;
        let text = |name: &str| {
            let (_, value) = fields.iter().find(|it| it.0.eq_ignore_ascii_case(name))?;
            value.as_str().map(String::from)
        };
        Some(Self {
            id: text("ID").filter(|id| !id.is_empty())?,
            operation: text("Operation").unwrap_or_default(),
            who: text("Who").unwrap_or_default(),
            created: text("Created").unwrap_or_default(),
            ..Self::default()
        })
    }

    /// Adds to a failure to unlock the way to do it by hand.
    pub fn left_behind(&self, mut errors: Diagnostics) -> Diagnostics {
        for error in errors.iter_mut() {
            error.help = Some(format!(
                "If it stays locked, run `reconcile force-unlock {}`.",
                self.id
            ));
        }
        errors
    }

    /// Adds to a failure to lock that the request may have worked without our hearing of it.
    pub fn perhaps_taken(&self, mut errors: Diagnostics) -> Diagnostics {
        for error in errors.iter_mut() {
            error.detail += " The request may have taken the lock all the same.";
            error.help = Some(format!(
                "If the next run finds the state locked under this ID, run `reconcile force-unlock {}`.",
                self.id
            ));
        }
        errors
    }

    pub fn to_json(&self) -> String {
        format::write::line(self).trim_end().into()
    }
}

impl fmt::Display for LockInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "  ID:        {}\n  Operation: {}\n  Who:       {}\n  Since:     {}",
            self.id.escape_debug(),
            self.operation.escape_debug(),
            self.who.escape_debug(),
            self.created.escape_debug(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::LockInfo;

    #[test]
    fn a_holder_is_read_as_leniently_as_the_peers_read_it() {
        for (json, id) in [
            (r#"{"ID":"a","Who":null,"Created":7}"#, Some("a")),
            (r#"{"id":"a"}"#, Some("a")),
            (r#"{"ID":""}"#, None),
            ("locked", None),
        ] {
            let holder = LockInfo::parse(json.as_bytes());
            assert_eq!(holder.map(|it| it.id).as_deref(), id);
        }
    }
}
