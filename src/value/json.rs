//! The JSON form of values and types, as in state files. Marks are ignored.
//!
//! Decoding goes one level at a time over raw text, which keeps numbers exact and lets the type of
//! a dynamic value come after the value.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

pub use super::codec::CodecError;
use super::codec::{self, Result, deeper};
use super::{Data, Name, Number, Step, Type, Value};

/// Fails on an unknown or an infinity, which JSON cannot hold.
pub fn encode(value: &Value, ty: &Type) -> Result<String> {
    let mut out = Vec::with_capacity(256);
    write_value(&mut out, value, ty, 0)?;
    String::from_utf8(out).map_err(|_| CodecError::new("not UTF-8"))
}

/// As in Terraform, a missing attribute is null, and primitives convert to one another.
pub fn decode(text: &str, ty: &Type) -> Result<Value> {
    read_value(parse(text)?, ty, 0)
}

/// Reads arrays as tuples and objects as objects.
pub fn decode_implied(text: &str) -> Result<Value> {
    read_implied(parse(text)?, 0)
}

/// Plain JSON with no type wrappers. An unknown is null, and an infinity is a string.
pub fn to_json(value: &Value) -> Json {
    match value.data() {
        Data::Null(_) | Data::Unknown(..) => Json::Null,
        Data::Bool(flag) => Json::Bool(*flag),
        Data::Number(number) => {
            let text = number.to_string();
            text.parse().map_or(Json::String(text), Json::Number)
        }
        Data::String(text) => Json::String(text.to_string()),
        Data::List(items) | Data::Set(items) | Data::Tuple(items) => {
            items.iter().map(to_json).collect()
        }
        Data::Map(fields) | Data::Object(fields) => {
            let fields = fields.iter();
            fields
                .map(|(name, field)| (&**name, to_json(field)))
                .collect()
        }
    }
}

pub fn type_to_json(ty: &Type) -> Json {
    let tagged = |kind: &str, inner: Json| Json::Array(vec![kind.into(), inner]);
    match ty {
        Type::Dynamic => json!("dynamic"),
        Type::Bool => json!("bool"),
        Type::Number => json!("number"),
        Type::String => json!("string"),
        Type::List(element) => tagged("list", type_to_json(element)),
        Type::Set(element) => tagged("set", type_to_json(element)),
        Type::Map(element) => tagged("map", type_to_json(element)),
        Type::Tuple(types) => tagged("tuple", types.iter().map(type_to_json).collect()),
        Type::Object(types) => {
            let types = types.iter().map(|(name, ty)| (&**name, type_to_json(ty)));
            tagged("object", types.collect())
        }
    }
}

/// Reads a type from its JSON text.
pub fn type_from_json(json: impl AsRef<[u8]>) -> Result<Type> {
    read_type(str::from_utf8(json.as_ref()).map_err(|_| not_a_type())?, 0)
}

fn write_value(out: &mut Vec<u8>, value: &Value, ty: &Type, depth: usize) -> Result<()> {
    if matches!(ty, Type::Dynamic) && value.ty() != Type::Dynamic {
        out.extend(br#"{"value":"#);
        write_value(out, value, &value.ty(), deeper(depth)?)?;
        out.extend(format!(r#","type":{}}}"#, type_to_json(&value.ty())).bytes());
        return Ok(());
    }
    match (value.data(), ty) {
        (Data::Null(_), _) => out.extend(b"null"),
        (Data::Unknown(..), _) => return Err(CodecError::new("the value is not known yet")),
        (Data::Bool(flag), Type::Bool) => out.extend(if *flag { "true" } else { "false" }.bytes()),
        (Data::Number(number), Type::Number) if number.is_infinite() => {
            return Err(CodecError::new("JSON cannot hold an infinite number"));
        }
        (Data::Number(number), Type::Number) => out.extend(number.to_string().bytes()),
        (Data::String(text), Type::String) => write_text(out, text),
        (Data::List(items) | Data::Set(items) | Data::Tuple(items), _) => {
            let depth = deeper(depth)?;
            let types = codec::item_types(ty, items.len())?;
            out.push(b'[');
            for (index, (item, ty)) in items.iter().zip(types).enumerate() {
                write_value(out, item, ty, depth).map_err(|e| e.under(Step::Index(index)))?;
                out.push(b',');
            }
            close(out, b']');
        }
        (Data::Map(fields) | Data::Object(fields), _) => {
            let depth = deeper(depth)?;
            out.push(b'{');
            codec::each_field(fields, ty, |name, field, ty| {
                write_text(out, name);
                out.push(b':');
                write_value(out, field, ty, depth).map(|()| out.push(b','))
            })?;
            close(out, b'}');
        }
        _ => return Err(CodecError::expected(ty)),
    }
    Ok(())
}

fn close(out: &mut Vec<u8>, bracket: u8) {
    out.pop_if(|last| *last == b',');
    out.push(bracket);
}

fn write_text(out: &mut Vec<u8>, text: &str) {
    // Writing a string to memory cannot fail.
    let _ = serde_json::to_writer(out, text);
}

/// serde's messages about data quote it, so only those about syntax are passed on.
fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        if error.is_data() {
            CodecError::new("unexpected JSON")
        } else {
            CodecError::new(format!("invalid JSON: {error}"))
        }
    })
}

/// One level of a JSON document.
enum Level<'a> {
    Null,
    Bool(bool),
    Number(&'a str),
    String(String),
    Array(Vec<&'a RawValue>),
    Object(BTreeMap<String, &'a RawValue>),
}

fn level(raw: &RawValue) -> Result<Level<'_>> {
    let text = raw.get();
    Ok(match text.bytes().next() {
        Some(b'n') => Level::Null,
        Some(b't') => Level::Bool(true),
        Some(b'f') => Level::Bool(false),
        Some(b'"') => Level::String(parse(text)?),
        Some(b'[') => Level::Array(parse(text)?),
        Some(b'{') => Level::Object(parse(text)?),
        _ => Level::Number(text),
    })
}

fn number(text: &str) -> Result<Value> {
    let number = Number::parse(text).map(Value::from);
    number.ok_or_else(|| CodecError::new("expected a number of supported magnitude"))
}

fn read_value(raw: &RawValue, ty: &Type, depth: usize) -> Result<Value> {
    match (level(raw)?, ty) {
        (Level::Null, _) => Ok(Value::null(ty.clone())),
        (Level::Bool(flag), Type::Bool) => Ok(flag.into()),
        (Level::Number(text), Type::Number) => number(text),
        (Level::String(text), Type::String) => Ok(text.into()),
        (Level::String(text), Type::Number) => number(&text),
        (Level::String(text), Type::Bool) if text == "true" || text == "1" => Ok(true.into()),
        (Level::String(text), Type::Bool) if text == "false" || text == "0" => Ok(false.into()),
        (Level::Bool(_) | Level::Number(_), Type::String) => Ok(raw.get().into()),
        (Level::Array(items), _) => read_items(&items, ty, deeper(depth)?),
        (Level::Object(fields), _) => read_fields(fields, ty, deeper(depth)?),
        _ => Err(CodecError::expected(ty)),
    }
}

fn read_items(items: &[&RawValue], ty: &Type, depth: usize) -> Result<Value> {
    let mut values = Vec::with_capacity(items.len());
    for (index, (raw, ty)) in items
        .iter()
        .zip(codec::item_types(ty, items.len())?)
        .enumerate()
    {
        values.push(read_value(raw, ty, depth).map_err(|e| e.under(Step::Index(index)))?);
    }
    Ok(codec::sequence(ty, values, false))
}

fn read_fields(mut raw: BTreeMap<String, &RawValue>, ty: &Type, depth: usize) -> Result<Value> {
    let mut fields = Vec::with_capacity(raw.len());
    match ty {
        Type::Dynamic => {
            let (Some(value), Some(ty)) = (raw.get("value"), raw.get("type")) else {
                return Err(CodecError::new("expected a value and its type"));
            };
            return read_value(value, &read_type(ty.get(), 0)?, depth);
        }
        Type::Map(element) => {
            for (key, raw) in raw {
                let key = Name::from(key);
                let field = read_value(raw, element, depth);
                fields.push((key.clone(), field.map_err(|e| e.under(Step::Key(key)))?));
            }
        }
        Type::Object(types) => {
            for (name, ty) in types.iter() {
                let field = read_value(raw.remove(&**name).unwrap_or(RawValue::NULL), ty, depth);
                let field = field.map_err(|e| e.under(Step::Attr(name.clone())))?;
                fields.push((name.clone(), field));
            }
            if let Some(name) = raw.keys().next() {
                return Err(codec::unexpected_attribute(name));
            }
        }
        _ => return Err(CodecError::expected(ty)),
    }
    Ok(codec::mapping(ty, fields, false))
}

fn read_implied(raw: &RawValue, depth: usize) -> Result<Value> {
    Ok(match level(raw)? {
        Level::Null => Value::null(Type::Dynamic),
        Level::Bool(flag) => flag.into(),
        Level::Number(text) => number(text)?,
        Level::String(text) => text.into(),
        Level::Array(items) => {
            let mut values = Vec::with_capacity(items.len());
            for raw in items {
                values.push(read_implied(raw, deeper(depth)?)?);
            }
            Value::tuple(values)
        }
        Level::Object(fields) => {
            let mut values = Vec::with_capacity(fields.len());
            for (name, raw) in fields {
                values.push((name, read_implied(raw, deeper(depth)?)?));
            }
            Value::object(values)
        }
    })
}

fn not_a_type() -> CodecError {
    CodecError::new("not a valid type")
}

fn read_type(text: &str, depth: usize) -> Result<Type> {
    match text.trim() {
        r#""string""# => return Ok(Type::String),
        r#""number""# => return Ok(Type::Number),
        r#""bool""# => return Ok(Type::Bool),
        r#""dynamic""# => return Ok(Type::Dynamic),
        _ => {}
    }
    let depth = deeper(depth)?;
    let parts: Vec<&RawValue> = parse(text).map_err(|_| not_a_type())?;
    // A third part lists an object's optional attributes, which no value's type has.
    let ([kind, inner] | [kind, inner, _]) = parts[..] else {
        return Err(not_a_type());
    };
    match (kind.get(), inner.get()) {
        (r#""list""#, element) => read_type(element, depth).map(Type::list),
        (r#""set""#, element) => read_type(element, depth).map(Type::set),
        (r#""map""#, element) => read_type(element, depth).map(Type::map),
        (r#""tuple""#, elements) => {
            let mut types = Vec::new();
            for raw in parse::<Option<Vec<&RawValue>>>(elements)?.unwrap_or_default() {
                types.push(read_type(raw.get(), depth)?);
            }
            Ok(Type::tuple(types))
        }
        (r#""object""#, attributes) => {
            let mut types = Vec::new();
            let attributes: Option<BTreeMap<String, &RawValue>> = parse(attributes)?;
            for (name, raw) in attributes.unwrap_or_default() {
                types.push((name, read_type(raw.get(), depth)?));
            }
            Ok(Type::object(types))
        }
        _ => Err(not_a_type()),
    }
}
