//! Checks a release's configured values against the live ones, which Helm keeps only merged.

mod paths;
#[cfg(test)]
mod tests;

use self::paths::{assign, assignments, unassign};
use super::{Comparison, Subject};
use crate::eval::call_function;
use crate::value::{self, Fields, Marks, Path, Step, Type, Value, convert, is_blank};

/// In the order in which the provider applies them, after `values`.
const SETTERS: [&str; 3] = ["set", "set_list", "set_sensitive"];

pub fn compare(subject: &Subject) -> Option<Comparison> {
    let text = subject.object.get("metadata")?.get("values")?.as_str()?;
    let live = value::json::decode_implied(text).ok()?;
    // What is not known yet is corrected like any other difference, and so stays one.
    let known = subject.wanted.unknown_as_null();
    let wanted = |name| known.get(name);
    let mut sources = Sources {
        values: wanted("values")?.clone(),
        setters: [
            wanted(SETTERS[0])?,
            wanted(SETTERS[1])?,
            wanted(SETTERS[2])?,
        ]
        .map(Value::clone),
        write_only: write_only(subject)?,
        // With `reuse_values`, what earlier upgrades set stays.
        base: match wanted("reuse_values").and_then(Value::as_bool) {
            Some(true) => live.clone(),
            _ => Value::object(Fields::new()),
        },
    };
    let mut revision = subject.wanted.get("set_wo_revision").cloned();
    if sources.merge()? != live {
        let secrets_hold = sources.write_only.iter().all(|(at, v)| holds(&live, at, v));
        if !secrets_hold {
            // A revision that is missing from the state makes the provider write the secrets.
            revision = revision.map(|revision| Value::null(revision.ty()));
        }
        sources.correct(&live)?;
    }
    let mut values = vec![("values", sources.values)];
    values.extend(SETTERS.into_iter().zip(sources.setters));
    let revision = revision.filter(Value::is_known);
    values.extend(revision.map(|revision| ("set_wo_revision", revision)));
    Some(Comparison {
        values,
        forget_private: false,
        unverified: None,
    })
}

type Assignments = Vec<(Vec<Step>, Value)>;

fn write_only(subject: &Subject) -> Option<Assignments> {
    let Some(entries) = subject.config.get("set_wo") else {
        return Some(Vec::new());
    };
    entries
        .is_wholly_known()
        .then(|| all_assignments(entries))?
}

/// Everything that goes into a release's values.
struct Sources {
    base: Value,
    values: Value,
    setters: [Value; 3],
    write_only: Assignments,
}

impl Sources {
    fn assignments(&self) -> Option<Assignments> {
        let each: Option<Vec<_>> = self.setters.iter().map(all_assignments).collect();
        Some([each?.concat(), self.write_only.clone()].concat())
    }

    /// `values` alone, merged over `base`.
    fn documents(&self, base: &Value) -> Option<Value> {
        let mut documents = self.values.children().filter_map(Value::as_str);
        documents.try_fold(base.clone(), |tree, text| Some(merge(&tree, &yaml(text)?)))
    }

    fn merge(&self) -> Option<Value> {
        let tree = self.documents(&self.base)?;
        let apply = |tree, (at, value): (Vec<Step>, Value)| assign(Some(&tree), &at, value);
        Some(self.assignments()?.into_iter().fold(tree, apply))
    }

    /// Makes the sources give the live values, with each difference where it was configured. A
    /// live secret thus stays in `set_sensitive`, and the provider masks it. A value that is
    /// configured nowhere may once have been there, so it gets a marked document.
    fn correct(&mut self, live: &Value) -> Option<()> {
        for setter in self.setters.iter_mut().filter(|setter| !is_blank(setter)) {
            let element = setter.ty().element()?.clone();
            let entries = setter.children().filter_map(|e| correct_entry(e, live));
            *setter = Value::list(element, entries.collect::<Vec<_>>());
        }
        let secrets = std::mem::take(&mut self.write_only).into_iter();
        let live = &secrets.fold(live.clone(), |tree, (at, _)| unassign(&tree, &at));
        let merged = self.merge()?;
        if merged != *live {
            let set = self.assignments()?.into_iter();
            let rest = set.fold(live.clone(), |tree, (at, _)| unassign(&tree, &at));
            let (named, others) = split(&rest, &self.documents(&Value::object(Fields::new()))?);
            let mut documents = Vec::new();
            for (fields, marks) in [(named, Marks::NONE), (others, Marks::SENSITIVE)] {
                if !fields.is_empty() {
                    let document = call_function("yamlencode", &[Value::object(fields)]).ok()?;
                    documents.push(document.marked(marks));
                }
            }
            self.values = Value::list(Type::String, documents);
        }
        Some(())
    }
}

/// The parts of `live` for which `configured` has a place, and the others.
fn split(live: &Value, configured: &Value) -> (Fields, Fields) {
    fn fits(live: &Value, configured: &Value) -> bool {
        let mut parts = live.steps();
        parts.all(|(step, part)| configured.child(&step).is_some_and(|c| fits(part, c)))
    }
    let (mut named, mut others) = (Fields::new(), Fields::new());
    for (name, part) in live.as_fields().into_iter().flatten() {
        match configured.get(name) {
            Some(place) if fits(part, place) => drop(named.insert(name.clone(), part.clone())),
            Some(place) if part.as_fields().is_some() => {
                let (inside, outside) = split(part, place);
                named.extend((!inside.is_empty()).then(|| (name.clone(), Value::object(inside))));
                others.insert(name.clone(), Value::object(outside));
            }
            _ => drop(others.insert(name.clone(), part.clone())),
        }
    }
    (named, others)
}

fn yaml(document: &str) -> Option<Value> {
    let mut lines = document.lines().map(str::trim);
    if lines.all(|line| line.is_empty() || line.starts_with('#') || line == "---") {
        return Some(Value::object(Fields::new()));
    }
    call_function("yamldecode", &[document.into()]).ok()
}

/// Maps merge key by key, and anything else is replaced.
fn merge(base: &Value, over: &Value) -> Value {
    let (Some(base), Some(over)) = (base.as_fields(), over.as_fields()) else {
        return over.clone();
    };
    let mut fields = base.clone();
    for (name, part) in over {
        let merged = base.get(name).map_or(part.clone(), |old| merge(old, part));
        fields.insert(name.clone(), merged);
    }
    Value::object(fields)
}

fn all_assignments(setter: &Value) -> Option<Assignments> {
    let each: Option<Vec<_>> = setter.children().map(entry_assignments).collect();
    Some(each?.concat())
}

fn entry_assignments(entry: &Value) -> Option<Assignments> {
    let (name, value) = (entry.get("name")?.as_str()?, entry.get("value")?);
    if let Some(items) = value.as_items() {
        let items: Vec<_> = items.iter().filter_map(Value::as_str).collect();
        return assignments(&format!("{name}={{{}}}", items.join(",")), false);
    }
    let text = value.as_str().unwrap_or_default();
    match entry.get("type").and_then(Value::as_str) {
        Some("literal") => {
            let value = yaml(&format!("{name}: {text}"))?.get(name)?.clone();
            Some(vec![(vec![Step::Key(name.into())], value)])
        }
        kind => assignments(&format!("{name}={text}"), kind == Some("string")),
    }
}

fn holds(live: &Value, at: &[Step], value: &Value) -> bool {
    live.at(&at.iter().cloned().collect()) == Some(value)
}

/// The entry with the live value in it. `None` if no value would make it true.
fn correct_entry(entry: &Value, live: &Value) -> Option<Value> {
    let is_true = |entry: &Value| {
        entry_assignments(entry).is_some_and(|all| all.iter().all(|(at, v)| holds(live, at, v)))
    };
    if is_true(entry) {
        return Some(entry.clone());
    }
    let (at, _) = entry_assignments(entry)?.into_iter().next()?;
    let actual = live.at(&at.into_iter().collect())?;
    let actual = convert(actual, &entry.get("value")?.ty()).ok()?;
    let escaped = |text: &str| Value::from(text.replace('\\', "\\\\").replace(',', "\\,"));
    let actual = actual.as_str().map_or(actual.clone(), escaped);
    entry
        .replace_at(&Path::attr("value"), actual)
        .filter(is_true)
}
