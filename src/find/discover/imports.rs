//! Writes the `import` blocks of discovered and of matched objects.

use super::Found;
use crate::address::Resource;
use crate::plan::Match;
use crate::redact::mark_credentials;
use crate::syntax::print::{self, Item, Term};
use crate::value::Value;

const HEADER: &str = "Written by `reconcile discover`. Delete what you do not want, rename at will, \
                      then run:\n  reconcile import --generate-config-out=FILE";

const MATCH_HEADER: &str =
    "Written by `reconcile discover --match`. Check each match, then run:\n  reconcile import";

pub struct Discovered {
    pub address: Resource,
    /// As a `provider` argument spells it, unless the type implies it.
    pub provider: Option<String>,
    pub found: Found,
}

pub fn import_blocks(objects: &[Discovered]) -> String {
    let mut items = vec![Item::Comment(HEADER.into())];
    for object in objects {
        let block = import_block(
            &object.address,
            object.provider.clone(),
            object.found.key.value(),
        );
        items.extend([Item::Blank, block]);
    }
    print::document(&items)
}

pub fn matched_import_blocks(matches: &[Match]) -> String {
    let mut items = vec![Item::Comment(MATCH_HEADER.into())];
    for found in matches {
        if let Some(key) = found.key() {
            let reason = Item::Comment(found.reason.clone());
            items.extend([Item::Blank, reason, import_block(&found.address, None, key)]);
        }
    }
    print::document(&items)
}

/// `key` is an ID or an identity object. One that holds a secret is not written.
pub fn import_block(to: &dyn ToString, provider: Option<String>, key: &Value) -> Item {
    let mut settings = vec![Item::attribute("to", Term::Raw(to.to_string()))];
    settings.extend(provider.map(|provider| Item::attribute("provider", Term::Raw(provider))));
    settings.push(match key.as_fields().cloned() {
        _ if !mark_credentials(key).deep_marks().is_empty() => {
            Item::Comment("The ID holds a secret. Give it as `id`, from a variable.".into())
        }
        Some(mut parts) => {
            parts.retain(|_, part| !part.is_null());
            Item::attribute("identity", &Value::object(parts))
        }
        None => Item::attribute("id", key),
    });
    Item::block("import", &[], settings)
}
