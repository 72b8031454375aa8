//! The state as text.

use super::page::{Page, Style, Tone};
use super::redact::Redacted;
use super::text::{Blanks, INDENT, Slot, write_reasons};
use super::{Schemas, object_name, outputs};
use crate::address::{DeposedKey, Instance, Target};
use crate::plan::secret_copies;
use crate::redact::sounds_secret;
use crate::rules::Rules;
use crate::state::{Attributes, Entry, Note, State, StoredObject};
use crate::value::{Marks, Type, Value, json};

/// One object of a state.
pub(super) struct Stored<'a> {
    pub address: &'a Instance,
    pub deposed: Option<&'a DeposedKey>,
    pub entry: &'a Entry,
    pub object: &'a StoredObject,
    pub observed: bool,
}

/// The objects that `selection` picks, or all of them and the outputs. Empty if there are none.
pub fn state_text(
    state: &State,
    selection: Option<&Target>,
    schemas: Schemas,
    rules: &Rules,
    style: Style,
) -> String {
    let mut page = Page::new(style);
    for stored in Stored::all(state) {
        if selection.is_none_or(|target| target.contains(stored.address)) {
            stored.write(&mut page, schemas, rules);
            page.gap();
        }
    }
    if selection.is_none() && !state.outputs.is_empty() {
        page.line(0, &[(Tone::Strong, "Outputs:")]);
        outputs::write(&mut page, INDENT, &state.outputs);
    }
    page.finish()
}

impl<'a> Stored<'a> {
    pub fn all(state: &'a State) -> impl Iterator<Item = Self> {
        let managed = state.instances.iter().map(|entry| (entry, false));
        let entries = managed.chain(state.observed.iter().map(|entry| (entry, true)));
        entries.flat_map(|((address, entry), observed)| {
            entry.objects().map(move |(deposed, object)| Self {
                address,
                deposed,
                entry,
                object,
                observed,
            })
        })
    }

    pub fn notes(&self) -> &'a [Note] {
        match self.deposed {
            None => &self.entry.notes,
            Some(_) => &[],
        }
    }

    /// The attributes, marked. Some tools store only the marks that the schema does not imply, so
    /// where no schema fits, whatever has a name that sounds secret is marked too.
    pub fn value(&self, schemas: Schemas) -> Value {
        let schema = schemas(&self.entry.provider.provider, Some(&self.address.resource));
        let value = match &self.object.attributes {
            Attributes::Json(text) => {
                let typed = schema.as_ref().and_then(|schema| {
                    let value = json::decode(text, &schema.block.ty()).ok()?;
                    let fits = schema.version == self.object.schema_version;
                    fits.then(|| schema.block.mark_sensitive(&value))
                });
                let implied = || {
                    json::decode_implied(text)
                        .ok()
                        .map(|v| self.guess_secrets(&v))
                };
                (typed.or_else(implied)).unwrap_or(Value::null(Type::Dynamic))
            }
            Attributes::Flat(flat) => {
                let pairs = flat.iter().map(|(name, text)| (&**name, (&**text).into()));
                self.guess_secrets(&Value::object(pairs))
            }
        };
        let paths = self.object.sensitive.iter();
        let marks = paths.map(|path| (existing_start(&value, path), Marks::SENSITIVE));
        let marks: Vec<_> = marks.filter(|(path, _)| !path.is_empty()).collect();
        let value = value.with_path_marks(&marks);
        match schema {
            Some(schema) => value.map_children(|step, child| {
                let attribute = step
                    .name()
                    .and_then(|name| schema.block.attributes.get(name));
                let sensitive = attribute.is_some_and(|attribute| attribute.sensitive);
                child.clone().marked(if sensitive {
                    Marks::SENSITIVE
                } else {
                    Marks::NONE
                })
            }),
            None => value,
        }
    }

    fn guess_secrets(&self, object: &Value) -> Value {
        fn guess(value: &Value) -> Value {
            value.map_children(|step, child| match step.name() {
                Some(name) if sounds_secret(name) => child.clone().marked(Marks::SENSITIVE),
                _ => guess(child),
            })
        }
        if sounds_secret(&self.address.resource.type_name) {
            return object.map_children(|_, child| child.clone().marked(Marks::SENSITIVE));
        }
        guess(object)
    }

    fn write(&self, page: &mut Page, schemas: Schemas, rules: &Rules) {
        let value = rules.conceal(&self.address.resource.type_name, &self.value(schemas));
        let copies = secret_copies(&self.entry.notes);
        let copies = copies.map(|path| (existing_start(&value, &path), Marks::SENSITIVE));
        let value = value.with_path_marks(&copies.collect::<Vec<_>>());
        let redacted = Redacted::new(&value, &value, &[]);
        let standing = match (self.observed, self.object.tainted) {
            (true, _) => "  observed",
            (_, true) => "  tainted",
            _ => "",
        };
        let name = object_name(self.address, self.deposed);
        page.line(0, &[(Tone::Strong, &name), (Tone::Changed, standing)]);
        Blanks::Hidden.write_children(page, Slot::new(INDENT, ""), &redacted.after);
        if !self.notes().is_empty() {
            page.gap();
            page.line(2, &[(Tone::Strong, "When it was imported:")]);
            write_reasons(page, self.notes(), &redacted);
        }
    }
}

/// As much of `path` as leads somewhere. Without a schema, a set is read as a tuple and a dynamic
/// value keeps its wrapper, so a path into either stops short, and marks all of it.
fn existing_start(value: &Value, path: &crate::value::Path) -> crate::value::Path {
    let mut part = value;
    let steps = path.steps().iter();
    let steps = steps.take_while(|step| part.child(step).map(|child| part = child).is_some());
    steps.cloned().collect()
}
