//! Between values and the protocol's messages, in both directions.

use std::collections::BTreeMap;

use super::proto::messages as pb;
use super::proto::messages::path::step::Selector;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::provider::{Capabilities, Failure, Object, ResourceType};
use crate::state::Attributes;
use crate::value::json::CodecError;
use crate::value::{Path, Step, Type, Value, json, msgpack};

type Result<T> = std::result::Result<T, Failure>;

pub fn encode(value: &Value, ty: &Type) -> Result<Option<pb::DynamicValue>> {
    let msgpack = msgpack::encode(value, ty).map_err(|error| {
        Diagnostic::error("A value does not fit the provider's schema")
            .detail(describe(&error))
            .on_path(error.path)
    })?;
    Ok(Some(pb::DynamicValue {
        msgpack: msgpack.into(),
        ..Default::default()
    }))
}

/// A value that is missing or empty is null.
pub fn decode(value: Option<pb::DynamicValue>, ty: &Type) -> Result<Value> {
    let value = value.unwrap_or_default();
    let decoded = if !value.msgpack.is_empty() {
        msgpack::decode(&value.msgpack, ty)
    } else if !value.json.is_empty() {
        json::decode(&String::from_utf8_lossy(&value.json), ty)
    } else {
        Ok(Value::null(ty.clone()))
    };
    decoded.map_err(|error| {
        Failure::Garbled(format!("It does not fit the schema: {}", describe(&error)))
    })
}

fn describe(error: &CodecError) -> String {
    if error.path.is_empty() {
        format!("{}.", error.message)
    } else {
        format!("`{}`: {}.", error.path, error.message)
    }
}

pub fn encode_identity(
    identity: Option<&Value>,
    ty: &ResourceType,
) -> Result<Option<pb::Identity>> {
    match identity.zip(ty.identity_ty()) {
        Some((identity, ty)) => Ok(Some(pb::Identity {
            data: encode(identity, &ty)?,
        })),
        None => Ok(None),
    }
}

pub fn decode_identity(identity: Option<pb::Identity>, ty: &ResourceType) -> Result<Option<Value>> {
    match identity.zip(ty.identity_ty()) {
        Some((identity, ty)) => {
            Ok(Some(decode(identity.data, &ty)?).filter(|identity| !identity.is_null()))
        }
        None => Ok(None),
    }
}

pub fn decode_object(
    ty: &ResourceType,
    value: Option<pb::DynamicValue>,
    private: Vec<u8>,
    identity: Option<pb::Identity>,
) -> Result<Object> {
    Ok(Object {
        value: decode(value, &ty.ty())?,
        private,
        identity: decode_identity(identity, ty)?,
    })
}

pub fn encode_raw(attributes: &Attributes) -> Option<pb::RawState> {
    match attributes {
        Attributes::Json(text) => encode_raw_json(text),
        Attributes::Flat(flat) => Some(pb::RawState {
            json: Vec::new(),
            flatmap: flat.clone().into_iter().collect(),
        }),
    }
}

pub fn encode_raw_json(text: &str) -> Option<pb::RawState> {
    Some(pb::RawState {
        json: text.into(),
        ..Default::default()
    })
}

pub fn decode_raw(raw: pb::RawState) -> Attributes {
    if raw.json.is_empty() {
        Attributes::Flat(BTreeMap::from_iter(raw.flatmap))
    } else {
        Attributes::Json(String::from_utf8_lossy(&raw.json).into())
    }
}

/// Stops at a set, whose elements the protocol cannot name.
pub fn encode_path(path: &Path) -> pb::Path {
    let selectors = path.steps().iter().map_while(|step| match step {
        Step::Attr(name) => Some(Selector::Attribute(name.to_string())),
        Step::Key(key) => Some(Selector::Key(key.to_string())),
        Step::Index(index) => i64::try_from(*index).ok().map(Selector::Index),
        Step::Element(_) => None,
    });
    pb::Path {
        steps: selectors
            .map(|selector| pb::path::Step {
                selector: Some(selector),
            })
            .collect(),
    }
}

pub fn decode_path(path: pb::Path) -> Path {
    let steps = path
        .steps
        .into_iter()
        .map_while(|step| match step.selector? {
            Selector::Attribute(name) => Some(Step::Attr(name.into())),
            Selector::Key(key) => Some(Step::Key(key.into())),
            Selector::Index(index) => usize::try_from(index).ok().map(Step::Index),
        });
    steps.collect()
}

pub fn encode_diagnostics(diagnostics: Diagnostics) -> Vec<pb::Diagnostic> {
    let encode = |diagnostic: Diagnostic| {
        let severity = if diagnostic.is_error() {
            pb::diagnostic::Severity::Error
        } else {
            pb::diagnostic::Severity::Warning
        };
        let detail = format!(
            "{} {}",
            diagnostic.detail,
            diagnostic.help.unwrap_or_default()
        );
        pb::Diagnostic {
            severity: severity.into(),
            summary: diagnostic.summary,
            detail: detail.trim().to_owned(),
            attribute: diagnostic.path.as_ref().map(encode_path),
        }
    };
    diagnostics.into_iter().map(encode).collect()
}

/// Whatever does not say that it is a warning counts as an error.
pub fn decode_diagnostics(diagnostics: Vec<pb::Diagnostic>) -> Diagnostics {
    let decode = |sent: pb::Diagnostic| {
        let plain = match sent.severity() {
            pb::diagnostic::Severity::Warning => Diagnostic::warning(sent.summary),
            _ => Diagnostic::error(sent.summary),
        };
        let path = sent
            .attribute
            .map(decode_path)
            .filter(|path| !path.is_empty());
        Diagnostic {
            path,
            ..plain.detail(sent.detail)
        }
    };
    diagnostics.into_iter().map(decode).collect()
}

impl From<pb::ServerCapabilities> for Capabilities {
    fn from(sent: pb::ServerCapabilities) -> Self {
        let pb::ServerCapabilities {
            plan_destroy,
            schema_call_optional,
            move_resource_state,
        } = sent;
        Self {
            plan_destroy,
            schema_call_optional,
            move_resource_state,
        }
    }
}

impl From<Capabilities> for pb::ServerCapabilities {
    fn from(ours: Capabilities) -> Self {
        let Capabilities {
            plan_destroy,
            schema_call_optional,
            move_resource_state,
        } = ours;
        Self {
            plan_destroy,
            schema_call_optional,
            move_resource_state,
        }
    }
}
