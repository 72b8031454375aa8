//! `reconcile/files`: real files and directories, with the habits that make real providers hard to
//! import. Its importer fills in no defaults, and its read leaves alone what the disk cannot tell.

mod disk;
#[cfg(test)]
mod tests;

use std::io;

use async_trait::async_trait;

use super::{is_set, read_stored, text, with};
use crate::address::Mode;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::provider::{
    Answer, ApplyReply, ApplyRequest, Capabilities, Definition, ImportKey, Imported, Listed,
    Object, PlanReply, PlanRequest, Provider, ProviderSchema, Reply, ResourceType,
};
use crate::schema::{Attribute, Block, IdentitySchema, Schema};
use crate::state::Attributes;
use crate::value::{Path, Type, Value};
use disk::{Entry, Kind};

const FILE: &str = "files_file";
const DIRECTORY: &str = "files_directory";

const DEFAULTS: [(&str, bool); 3] = [
    ("create_parents", true),
    ("keep_on_destroy", false),
    ("force_destroy", false),
];

const FORCING_REPLACEMENT: [&str; 2] = ["path", "initial_content"];

pub struct Files;

fn definition() -> Definition {
    let path = ("path", Attribute::required(Type::String));
    let schema = |own: &[(&str, Attribute)]| {
        let common = [
            path.clone(),
            ("id", Attribute::computed(Type::String)),
            ("mode", Attribute::optional_computed(Type::String)),
            ("modified_at", Attribute::computed(Type::String)),
            ("create_parents", Attribute::optional_computed(Type::Bool)),
            ("keep_on_destroy", Attribute::optional_computed(Type::Bool)),
        ];
        Schema {
            deprecated: false,
            version: 0,
            block: Block::new(common.iter().chain(own).cloned(), []),
            identity: Some(IdentitySchema {
                version: 0,
                block: Block::new([path.clone()], []),
            }),
        }
    };
    let file = [
        ("content", Attribute::optional_computed(Type::String)),
        ("initial_content", Attribute::optional(Type::String)),
    ];
    let directory = [("force_destroy", Attribute::optional_computed(Type::Bool))];
    let query = Schema {
        block: Block::new([("under", Attribute::optional(Type::String))], []),
        ..Schema::default()
    };
    Definition {
        capabilities: Capabilities {
            schema_call_optional: true,
            ..Capabilities::default()
        },
        types: vec![
            (Mode::Managed, FILE, schema(&file)),
            (Mode::Managed, DIRECTORY, schema(&directory)),
        ],
        lists: vec![(FILE, query.clone()), (DIRECTORY, query)],
        ..Definition::default()
    }
}

fn kind(ty: &ResourceType) -> Kind {
    if *ty.name == *FILE {
        Kind::File
    } else {
        Kind::Directory
    }
}

fn entry(ty: &ResourceType, object: &Value) -> Entry {
    Entry::new(kind(ty), text(object, "path").unwrap_or_default())
}

fn flag(object: &Value, name: &str) -> bool {
    object.get(name).and_then(Value::as_bool) == Some(true)
}

fn mode(object: &Value) -> Option<u32> {
    let digits =
        text(object, "mode").filter(|digits| digits.len() == 4 && !digits.starts_with('+'))?;
    u32::from_str_radix(digits, 8).ok()
}

fn identity(path: &str) -> Value {
    Value::object([("path", disk::tidy(path).into())])
}

fn identified(value: Value) -> Object {
    Object {
        identity: text(&value, "path").map(identity),
        ..value.into()
    }
}

fn stub(ty: &ResourceType, path: &str) -> Value {
    with(&ty.schema.block.empty_value(), [("path", path.into())])
}

fn failed(action: &str, object: &Value, error: &io::Error) -> Diagnostic {
    let path = text(object, "path").unwrap_or_default();
    let failure =
        Diagnostic::error(format!("Cannot {action} {path:?}")).detail(format!("{error}."));
    match error.kind() {
        io::ErrorKind::AlreadyExists => failure.help("Adopt it with an import block."),
        io::ErrorKind::DirectoryNotEmpty => {
            failure.help("Empty it, or apply `force_destroy = true` first.")
        }
        _ => failure,
    }
}

/// `object` with what the disk says of it, or null if it is not there.
fn observed(ty: &ResourceType, object: &Value) -> Result<Value, Diagnostics> {
    let found = entry(ty, object)
        .inspect()
        .map_err(|error| failed("read", object, &error))?;
    let Some(found) = found else {
        return Ok(ty.absent());
    };
    Ok(with(
        object,
        [
            (
                "id",
                disk::tidy(text(object, "path").unwrap_or_default()).into(),
            ),
            ("mode", format!("{:04o}", found.mode).into()),
            ("modified_at", found.modified.to_string().into()),
            (
                "content",
                found.content.map_or(Value::null(Type::String), Value::from),
            ),
        ],
    ))
}

fn planned(
    ty: &ResourceType,
    PlanRequest {
        prior,
        proposed,
        config,
    }: PlanRequest,
) -> Value {
    let prior = &prior.value;
    let mut planned = DEFAULTS
        .iter()
        .filter(|(name, _)| !is_set(config, name))
        .fold(proposed.clone(), |planned, (name, default)| {
            with(&planned, [(name, (*default).into())])
        });
    if prior.is_null() {
        return ty.schema.block.with_unknown_computed(&planned);
    }
    if let Some((before, after)) = text(prior, "path").zip(text(config, "path"))
        && disk::tidy(before) == disk::tidy(after)
    {
        planned = with(&planned, [("path", before.into())]);
    }
    if planned.get("content") != prior.get("content") {
        planned = with(&planned, [("modified_at", Value::unknown(Type::String))]);
    }
    planned
}

/// Brings an object that exists from `before` to `planned`.
fn update(entry: &Entry, before: &Value, planned: &Value) -> io::Result<()> {
    let changed = |name| planned.get(name) != before.get(name);
    if let Some(content) = text(planned, "content").filter(|_| changed("content")) {
        entry.write(content)?;
    }
    mode(planned)
        .filter(|_| changed("mode"))
        .map_or(Ok(()), |mode| entry.set_mode(mode))
}

#[async_trait]
impl Provider for Files {
    async fn schema(&self) -> Answer<ProviderSchema> {
        Ok(ProviderSchema::define(definition())?.into())
    }

    async fn validate(&self, _: &ResourceType, config: &Value) -> Answer<()> {
        let problems = [
            (
                "path",
                text(config, "path") == Some(""),
                "It must not be empty.",
            ),
            (
                "mode",
                text(config, "mode").is_some() && mode(config).is_none(),
                "It must be four octal digits, such as \"0644\".",
            ),
            (
                "initial_content",
                text(config, "content")
                    .and(text(config, "initial_content"))
                    .is_some(),
                "It cannot be set together with `content`.",
            ),
        ];
        let errors =
            problems
                .into_iter()
                .filter(|(_, applies, _)| *applies)
                .map(|(name, _, detail)| {
                    Diagnostic::error(format!("Invalid value for `{name}`"))
                        .detail(detail)
                        .on_path(Path::attr(name))
                });
        Ok(errors.collect::<Diagnostics>().or(())?.into())
    }

    async fn upgrade(&self, ty: &ResourceType, _: u64, stored: &Attributes) -> Answer<Value> {
        read_stored(ty, stored)
    }

    async fn read(&self, ty: &ResourceType, current: &Object) -> Answer<Object> {
        Ok(identified(observed(ty, &current.value)?).into())
    }

    async fn plan(&self, ty: &ResourceType, request: PlanRequest<'_>) -> Answer<PlanReply> {
        let planned = planned(ty, request);
        let changed = FORCING_REPLACEMENT
            .into_iter()
            .filter(|name| planned.get(name) != request.prior.value.get(name));
        let requires_replace = changed.map(Path::attr).collect();
        Ok(PlanReply {
            planned: identified(planned),
            requires_replace,
            legacy: false,
        }
        .into())
    }

    async fn apply(&self, ty: &ResourceType, request: ApplyRequest<'_>) -> Answer<ApplyReply> {
        let (prior, planned) = (request.prior, &request.planned.value);
        let reply = |value| ApplyReply {
            object: identified(value),
            legacy: false,
        };
        if planned.is_null() {
            if !flag(prior, "keep_on_destroy") {
                let removed = entry(ty, prior).remove(flag(prior, "force_destroy"));
                removed.map_err(|error| failed("remove", prior, &error))?;
            }
            return Ok(reply(ty.absent()).into());
        }
        let entry = entry(ty, planned);
        let written = if prior.is_null() {
            let created = entry.create(flag(planned, "create_parents"), mode(planned));
            let file = created.map_err(|error| failed("create", planned, &error))?;
            let content = text(planned, "content").or(text(planned, "initial_content"));
            entry.fill(file, content.unwrap_or_default(), mode(planned))
        } else {
            update(&entry, prior, planned)
        };
        // From here on the object exists, so it is returned even beside an error.
        let (value, diagnostics) = match (written, observed(ty, planned)) {
            (Ok(()), Ok(live)) => {
                let settle = |step: &_, field: &Value| {
                    live.child(step)
                        .filter(|_| !field.is_known())
                        .unwrap_or(field)
                        .clone()
                };
                (planned.map_children(settle), Diagnostics::default())
            }
            (Err(error), Ok(live)) => (live, failed("write", planned, &error).into()),
            (_, Err(errors)) => (planned.unknown_as_null(), errors),
        };
        Ok(Reply {
            value: reply(value),
            diagnostics,
        })
    }

    async fn import(&self, ty: &ResourceType, key: &ImportKey) -> Answer<Imported> {
        let path = match key {
            ImportKey::Id(id) => id.as_str(),
            ImportKey::Identity(identity) => text(identity, "path"),
        };
        let stubs = path
            .map(|path| identified(stub(ty, path)))
            .into_iter()
            .collect();
        Ok(Imported {
            stubs,
            ..Imported::default()
        }
        .into())
    }

    async fn list(
        &self,
        ty: &ResourceType,
        _: &Schema,
        config: &Value,
        limit: usize,
    ) -> Answer<Vec<Listed>> {
        let under = text(config, "under").unwrap_or(".");
        let listed = disk::find(kind(ty), under).take(limit).map(|path| {
            let path = path.map_err(|error| {
                Diagnostic::error(format!("Cannot list {under:?}")).detail(error)
            })?;
            let object = observed(ty, &stub(ty, &path))?;
            Ok(Listed {
                identity: identity(&path),
                name: path,
                object: Some(object),
            })
        });
        Ok(listed.collect::<Result<Vec<_>, Diagnostics>>()?.into())
    }
}
