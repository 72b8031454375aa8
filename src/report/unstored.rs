//! The objects that an apply could not store. This text may be the only record of them.

use super::page::{Style, printable, shell_word};
use super::redact::{MASK, Redacted, is_masked};
use super::state::{Stored, state_text};
use super::{Schemas, object_name};
use crate::redact::holds_credentials;
use crate::rules::Rules;
use crate::state::State;

/// A line with the address and ID of each object. One that has no `id` is shown whole instead.
pub fn unstored_text(unstored: &State, schemas: Schemas, rules: &Rules) -> String {
    let mut text = String::from(
        "\nThese objects were created or changed, and the stored state does not have the result:\n",
    );
    let mut without_id = State::default();
    for stored in Stored::all(unstored) {
        if let Some(id) = shown_id(&stored, schemas, rules) {
            let name = object_name(stored.address, stored.deposed);
            text += &format!("  {}  {}\n", printable(&name), printable(&id));
        } else {
            without_id.set(stored.address, Some(stored.entry.clone()));
        }
    }
    text + "\n" + &state_text(&without_id, None, schemas, rules, Style::PLAIN)
}

fn shown_id(stored: &Stored, schemas: Schemas, rules: &Rules) -> Option<String> {
    let value = rules.conceal(&stored.address.resource.type_name, &stored.value(schemas));
    let object = Redacted::new(&value, &value, &[]).after;
    let id = object.get("id")?;
    let text = id.as_str().filter(|text| !text.is_empty())?;
    if is_masked(&object) || is_masked(id) || holds_credentials(text) {
        return Some(MASK.into());
    }
    Some(shell_word(text))
}
