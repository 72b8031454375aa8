//! From the file's shapes to the model. No message quotes a stored value.

use std::collections::{BTreeMap, HashMap};
use std::str::FromStr;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{CHECK_KINDS, OUR_VERSION, Stamp, VERSION, checksum, compact, wire};
use crate::address::{
    ConfigResource, DeposedKey, Instance, Key, Mode, ProviderConfigAddr, Resource,
};
use crate::diagnostic::Diagnostic;
use crate::state::{
    Attributes, CheckResult, CheckStatus, Entry, Evidence, Intent, IntentAction, Note, Snapshot,
    State, StoredObject,
};
use crate::syntax::mishaps;
use crate::value::{Marks, Path, Step, Type, Value, json};

/// The error is a sentence about what is wrong.
pub type Read<T> = Result<T, String>;
pub type Raw<'a> = &'a RawValue;

pub fn json<'a, T: Deserialize<'a>>(text: &'a str) -> Read<T> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        match message.rsplit_once(", expected ") {
            _ if error.is_syntax()
                && let Some(cause) = mishap(text, &error) =>
            {
                cause
            }
            _ if error.is_eof() => format!("It is cut short: {message}."),
            // What comes before this quotes the offending value.
            Some((_, expected)) if error.is_data() => format!("Expected {expected}."),
            _ => format!("It is not valid: {message}."),
        }
    })
}

/// A document of ours. Its `version` is read first, since a later one may have any shape.
pub fn versioned<'a, T: Deserialize<'a>>(text: &'a str, supported: u64) -> Read<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    match json::<Versioned>(text)?.version {
        version if version == supported => json(text),
        version => Err(format!(
            "It has format version {version}; this release reads {supported}. \
             Use the release of reconcile that wrote it, or a later one."
        )),
    }
}

fn mishap(text: &str, error: &serde_json::Error) -> Option<String> {
    let number = error.line();
    let line = text.lines().nth(number.checked_sub(1)?)?;
    let found = line.get(error.column().saturating_sub(1)..)?;
    let cause = match line.starts_with(mishaps::CONFLICT_MARKER) {
        true => "an unresolved merge conflict",
        false if found.starts_with(mishaps::is_curly_quote) => "curly quotes, not straight ones",
        false => return None,
    };
    Some(format!("Line {number} has {cause}."))
}

pub(super) fn file(text: &str) -> Read<(Snapshot, Stamp)> {
    let file: wire::File<Raw, Vec<wire::Resource<Raw>>, wire::Ours<Raw>> = json(text)?;
    let ours = file.reconcile.as_ref();
    if file.version != VERSION || ours.is_some_and(|ours| ours.version != OUR_VERSION) {
        return Err("Its version is not supported.".into());
    }
    let stamp = Stamp {
        lineage: file.lineage.clone(),
        serial: file.serial,
        journal: ours.and_then(|ours| ours.journal.clone()),
    };
    let mut reader = Reader::default();
    let mut state = State {
        lineage: file.lineage,
        serial: file.serial,
        checks: file
            .check_results
            .into_iter()
            .flatten()
            .filter_map(check)
            .collect(),
        ..State::default()
    };
    for resource in file.resources.into_iter().flatten() {
        reader.resource(resource, &mut state.instances)?;
    }
    for (name, stored) in file.outputs.into_iter().flatten() {
        let value = output(&stored).map_err(|error| format!("In output {name:?}: {error}."))?;
        state.outputs.insert(name.into(), value);
    }
    let in_flight = match file.reconcile {
        Some(ours) => reader.ours(ours, &mut state)?,
        None => Vec::new(),
    };
    Ok((Snapshot { state, in_flight }, stamp))
}

/// Remembers what many objects have in common, so that it is parsed and held once.
#[derive(Default)]
pub struct Reader<'a> {
    providers: HashMap<String, ProviderConfigAddr>,
    dependencies: HashMap<&'a str, Arc<[ConfigResource]>>,
    sensitive: HashMap<&'a str, Vec<Path>>,
}

impl<'a> Reader<'a> {
    fn resource(
        &mut self,
        stored: wire::Resource<Raw<'a>>,
        instances: &mut BTreeMap<Instance, Entry>,
    ) -> Read<()> {
        let mode = match stored.mode {
            wire::Mode::Managed => Mode::Managed,
            wire::Mode::Data => Mode::Data,
        };
        let mut instance = Instance {
            module: address(&stored.module)?,
            resource: Resource {
                mode,
                type_name: name(stored.type_name)?,
                name: name(stored.name)?,
            },
            key: Key::None,
        };
        for object in stored.instances.into_iter().flatten() {
            let add = || {
                instance.key = object.index_key.map_or(Ok(Key::None), key)?;
                let provider = object.provider.as_ref().or(stored.provider.as_ref());
                let provider = self.provider(provider.ok_or("It names no provider.")?)?;
                let entry = instances.entry(instance.clone());
                self.add(object, entry.or_insert_with(|| Entry::empty(provider)))
            };
            add().map_err(|problem| format!("In {instance}: {problem}"))?;
        }
        Ok(())
    }

    fn provider(&mut self, text: &str) -> Read<ProviderConfigAddr> {
        if let Some(known) = self.providers.get(text) {
            return Ok(known.clone());
        }
        if !text.contains('[') && text.contains("provider.") {
            let why = "Its provider is named as before Terraform 0.13; run `apply` with 0.13 once.";
            return Err(why.into());
        }
        let provider: ProviderConfigAddr = address(text)?;
        self.providers.insert(text.into(), provider.clone());
        Ok(provider)
    }

    fn add(&mut self, mut stored: wire::Object<Raw<'a>>, entry: &mut Entry) -> Read<()> {
        let deposed = stored.deposed.take().filter(|key| !key.is_empty());
        let object = Arc::new(self.object(stored)?);
        let earlier = match deposed {
            Some(key) => entry.deposed.insert(deposed_key(key)?, object),
            None => entry.current.replace(object),
        };
        earlier.map_or(Ok(()), |_| Err("It is listed twice.".into()))
    }

    fn object(&mut self, stored: wire::Object<Raw<'a>>) -> Read<StoredObject> {
        let text = |raw: Raw| Arc::<str>::from(compact(raw.get()));
        let attributes = match (stored.attributes, stored.attributes_flat) {
            (Some(raw), _) if raw.get().starts_with('{') => Attributes::Json(text(raw)),
            (Some(_), _) => return Err("Its `attributes` are not an object.".into()),
            (None, flat) => flat.map(Attributes::Flat).unwrap_or_default(),
        };
        let private = BASE64_STANDARD.decode(stored.private.unwrap_or_default());
        let identity_version = stored.identity_schema_version.unwrap_or(0);
        Ok(StoredObject {
            schema_version: stored.schema_version,
            attributes,
            sensitive: cached(&mut self.sensitive, stored.sensitive_attributes, path)?,
            identity: stored.identity.map(|raw| (identity_version, text(raw))),
            private: private.map_err(|_| "Its `private` data is not base64.")?,
            tainted: stored.status == Some(wire::Status::Tainted),
            dependencies: cached(&mut self.dependencies, stored.dependencies, dependency)?,
            create_before_destroy: stored.create_before_destroy,
            skip_destroy: stored.skip_destroy,
            depends_on: stored.depends_on.map(text),
        })
    }

    pub fn entry(&mut self, stored: wire::Entry<Raw<'a>>) -> Read<Entry> {
        let mut entry = Entry::empty(self.provider(&stored.provider)?);
        for object in stored.objects {
            self.add(object, &mut entry)?;
        }
        entry.notes = notes([stored.notes, stored.unchecked])?;
        Ok(entry)
    }

    fn ours(&mut self, ours: wire::Ours<Raw<'a>>, state: &mut State) -> Read<Vec<Intent>> {
        for stored in ours.notes {
            if let Some(entry) = state.instances.get_mut(&address(&stored.address)?)
                && checksum(entry.current.as_ref()) == stored.checksum
            {
                entry.notes = notes([stored.notes, stored.unchecked])?;
            }
        }
        for (text, stored) in ours.observed {
            state.observed.insert(address(&text)?, self.entry(stored)?);
        }
        ours.in_flight.into_iter().map(intent).collect()
    }
}

/// Reads a list, unless the same text was read before.
fn cached<'a, T, List: Clone + Default + FromIterator<T>>(
    cache: &mut HashMap<&'a str, List>,
    raw: Option<Raw<'a>>,
    item: fn(Raw) -> Read<T>,
) -> Read<List> {
    let Some(text) = raw.map(RawValue::get).filter(|text| *text != "[]") else {
        return Ok(List::default());
    };
    if let Some(list) = cache.get(text) {
        return Ok(list.clone());
    }
    let list: List = json::<Vec<Raw>>(text)?
        .into_iter()
        .map(item)
        .collect::<Read<_>>()?;
    cache.insert(text, list.clone());
    Ok(list)
}

pub fn address<T: FromStr<Err = Diagnostic>>(text: &str) -> Read<T> {
    text.parse().map_err(|error: Diagnostic| error.to_string())
}

fn name(text: String) -> Read<Arc<str>> {
    if crate::syntax::is_identifier(&text) {
        Ok(text.into())
    } else {
        Err(format!("{text:?} is not a valid resource type or name."))
    }
}

fn deposed_key(text: String) -> Read<DeposedKey> {
    if text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        Ok(DeposedKey(text.into()))
    } else {
        Err("A `deposed` key must have eight characters.".into())
    }
}

fn key(raw: Raw) -> Read<Key> {
    let value = json::decode_implied(raw.get()).ok();
    let key = value.as_ref().and_then(Key::from_value);
    key.ok_or_else(|| "An `index_key` must be a string or a whole number.".into())
}

fn dependency(raw: Raw) -> Read<ConfigResource> {
    // Old releases wrote the keys of module instances.
    Ok(address::<Instance>(&json::<String>(raw.get())?)?.config())
}

/// A path that leads into a set ends at the set, which is then sensitive as a whole.
fn path(raw: Raw) -> Read<Path> {
    let mut steps = Vec::new();
    for step in json::<Vec<wire::Step<Raw>>>(raw.get())? {
        let typed = || json::decode(step.value.get(), &Type::Dynamic).map_err(|e| format!("{e}."));
        steps.push(match step.kind {
            wire::StepKind::GetAttr => Step::Attr(json::<String>(step.value.get())?.into()),
            wire::StepKind::Element => Step::Element(typed()?),
            wire::StepKind::Index => match Key::from_value(&typed()?) {
                Some(Key::Str(key)) => Step::Key(key),
                Some(Key::Int(index)) => Step::Index(index as usize),
                _ => break,
            },
        });
    }
    Ok(steps.into_iter().collect())
}

fn notes(stored: [Vec<wire::Note<Raw>>; 2]) -> Read<Vec<Note>> {
    let note = |stored: wire::Note<Raw>| {
        Ok(Note {
            path: path(stored.path)?,
            evidence: Evidence::from_name(&stored.evidence)
                .ok_or("A note has unknown evidence.")?,
            reason: stored.reason,
            inferred: stored.inferred,
        })
    };
    stored.into_iter().flatten().map(note).collect()
}

pub fn intent(stored: wire::Intent) -> Read<Intent> {
    Ok(Intent {
        address: address(&stored.address)?,
        deposed: stored.deposed.map(deposed_key).transpose()?,
        action: match stored.action {
            wire::Action::Create => IntentAction::Create,
            wire::Action::Update => IntentAction::Update,
            wire::Action::Delete => IntentAction::Delete,
        },
        hint: stored.hint,
    })
}

fn output(stored: &wire::Output<Raw>) -> Result<Value, String> {
    let ty = json::type_from_json(stored.ty.get());
    let value = ty.and_then(|ty| json::decode(stored.value.get(), &ty));
    // The path could give away a map key of a secret.
    let value = value.map_err(|error| error.message)?;
    Ok(if stored.sensitive {
        value.marked(Marks::SENSITIVE)
    } else {
        value
    })
}

/// Results are worked out afresh by every plan, so one that says nothing we know is left out.
fn check(stored: wire::Check) -> Option<CheckResult> {
    let status = |name: &str| {
        let mut known = [CheckStatus::Pass, CheckStatus::Fail, CheckStatus::Error].into_iter();
        known
            .find(|status| status.name() == name)
            .unwrap_or(CheckStatus::Unknown)
    };
    let (kind, _) = CHECK_KINDS
        .into_iter()
        .find(|(_, name)| *name == stored.object_kind)?;
    let objects = stored.objects.into_iter().flatten();
    let objects = objects.map(|it| (it.object_addr, status(&it.status), it.failure_messages));
    let result = CheckResult {
        kind,
        address: stored.config_addr,
        objects: objects.collect(),
    };
    (!result.objects.is_empty() || stored.status == "pass").then_some(result)
}
