//! Turns one instance's configuration into expressions.

use super::compose::as_json;
use super::placeholder::TOKEN;
use super::references::{Handle, Index};
use super::slot::{self, Form, Names, Slot};
use super::{Draft, Existing};
use crate::address::Quoted;
use crate::syntax::is_identifier;
use crate::syntax::print::Term;
use crate::value::{Data, Name, Path, Step, Value, is_blank};

/// What is between the braces of a block.
#[derive(Default, PartialEq)]
pub struct Body {
    pub label: Option<Name>,
    pub attributes: Vec<(Name, Term)>,
    pub blocks: Vec<(Name, Vec<Body>)>,
}

/// `admit` says whether a reference may be written.
pub fn body<'a>(
    draft: &Draft,
    index: &Index<'a>,
    admit: &mut dyn FnMut(&Handle<'a>) -> bool,
) -> Body {
    let slots = slot::top_level(&draft.subject.schema.block, draft.sdk);
    let mut renderer = Renderer {
        draft,
        index,
        admit,
        referred: Vec::new(),
    };
    renderer.body(&slots, &[], &Path::default(), &draft.config)
}

struct Renderer<'r, 'a> {
    draft: &'r Draft,
    index: &'r Index<'a>,
    admit: &'r mut dyn FnMut(&Handle<'a>) -> bool,
    /// The objects that the references written so far lead to.
    referred: Vec<&'a Existing>,
}

impl Renderer<'_, '_> {
    fn body(&mut self, slots: &[Slot], names: &[Name], path: &Path, object: &Value) -> Body {
        let (mut body, earlier) = (Body::default(), self.referred.len());
        let mut slots: Vec<&Slot> = slots.iter().collect();
        slots.sort_by_key(|slot| (&*slot.name != "name", !slot.traits.required));
        for slot in slots {
            let Some(value) = object.get(&slot.name).filter(|v| slot.is_written(v)) else {
                continue;
            };
            let (name, names) = (slot.name.clone(), &slot.below(names));
            let path = &path.join(Step::Attr(name.clone()));
            match slot.form {
                Form::Blocks(_) | Form::Records(_) if !is_blank(value) => {
                    body.blocks
                        .push((name, self.bodies(slot, names, path, value)));
                }
                Form::Objects(_) => body
                    .attributes
                    .push((name, self.objects(slot, names, path, value))),
                _ => body
                    .attributes
                    .push((name, self.argument(names, path, value))),
            }
        }
        if !names.is_empty() {
            complete_references(&mut body, &self.referred[earlier..]);
        }
        body
    }

    fn bodies(&mut self, slot: &Slot, names: &[Name], path: &Path, value: &Value) -> Vec<Body> {
        let slots = slot.inner();
        if slot.is_single() {
            return vec![self.body(&slots, names, path, value)];
        }
        let body = |(step, object): (Step, &Value)| Body {
            label: step.name().map(Name::from),
            ..self.body(&slots, names, &path.join(step.clone()), object)
        };
        value.steps().map(body).collect()
    }

    fn objects(&mut self, slot: &Slot, names: &[Name], path: &Path, value: &Value) -> Term {
        let objects = self.bodies(slot, names, path, value).into_iter();
        let mut objects = objects.map(|body| (body.label, Term::Object(body.attributes)));
        match value.as_items() {
            _ if slot.is_single() => objects.next().map_or(Term::from(value), |(_, only)| only),
            Some(_) => Term::Tuple(objects.map(|(_, object)| object).collect()),
            None => Term::Object(
                objects
                    .filter_map(|(k, object)| Some((k?, object)))
                    .collect(),
            ),
        }
    }

    fn argument(&mut self, names: &[Name], path: &Path, value: &Value) -> Term {
        let is_placeholder = self.draft.placeholders.iter().any(|p| p.path == *path);
        match value.data() {
            // No number or flag can be told for a placeholder, so the expression says it.
            Data::Number(_) | Data::Bool(_) if is_placeholder => {
                let arguments = vec![Term::Object(Vec::new()), TOKEN.into(), value.into()];
                Term::Call("lookup".into(), arguments)
            }
            _ => self.term(names, value),
        }
    }

    /// Inside JSON and maps, `names` is empty: their keys are the user's, and say no type.
    fn term(&mut self, names: &[Name], value: &Value) -> Term {
        if let Some(items) = value.as_items() {
            return Term::Tuple(items.iter().map(|item| self.term(names, item)).collect());
        }
        match value.data() {
            Data::String(text) => self.text(names, text),
            Data::Map(entries) | Data::Object(entries) => {
                let declared = !names.is_empty() && matches!(value.data(), Data::Object(_));
                let entry = |(key, part): (&Name, &Value)| {
                    let below = names.iter().chain([key]).filter(|_| declared);
                    (
                        key.clone(),
                        self.term(&below.cloned().collect::<Names>(), part),
                    )
                };
                Term::Object(entries.iter().map(entry).collect())
            }
            _ => value.into(),
        }
    }

    fn text(&mut self, names: &[Name], text: &str) -> Term {
        if let Some((handle, rest)) = self.index.find(&self.draft.subject, names, text)
            && (self.admit)(handle)
        {
            self.referred.push(handle.owner);
            let reference = format!("{}.{}", handle.owner.address, traversal(&handle.path));
            return Term::Raw(match rest {
                "" => reference,
                _ => Quoted(rest)
                    .to_string()
                    .replacen('"', &format!("\"${{{reference}}}"), 1),
            });
        }
        match as_json(text).filter(|(_, encoded)| encoded.as_str() == Some(text)) {
            Some((decoded, _)) => Term::Call("jsonencode".into(), vec![self.term(&[], &decoded)]),
            None => text.into(),
        }
    }
}

/// A nested block that refers to an object may repeat one of its computed attributes, as a DNS alias does
/// with a load balancer's `zone_id`. Other objects have that value too, so only the block tells whose it is.
fn complete_references(body: &mut Body, referred: &[&Existing]) {
    for (name, term) in &mut body.attributes {
        let Term::String(text) = &*term else {
            continue;
        };
        let reference = referred.iter().find_map(|owner| {
            let mut attributes = owner.schema.block.attributes.iter();
            let (attribute, _) = attributes.find(|(attribute, schema)| {
                let value = owner.object.value.get(attribute);
                !(schema.is_configurable() || schema.sensitive)
                    && format!("_{attribute}").ends_with(&format!("_{name}"))
                    && value.and_then(Value::as_str) == Some(text)
            })?;
            Some(format!("{}.{attribute}", owner.address))
        });
        if let Some(reference) = reference {
            *term = Term::Raw(reference);
        }
    }
}

/// A path without set elements, as code.
pub fn traversal(path: &Path) -> String {
    let step = |step: &Step| match step {
        Step::Attr(name) if is_identifier(name) => format!(".{name}"),
        Step::Attr(key) | Step::Key(key) => format!("[{}]", Quoted(key)),
        Step::Index(index) => format!("[{index}]"),
        Step::Element(_) => String::new(),
    };
    let code: String = path.steps().iter().map(step).collect();
    code.trim_start_matches('.').to_owned()
}
