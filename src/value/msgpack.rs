//! The MessagePack form in which values travel to and from providers. Marks are ignored.

use rmp::Marker;
use rmp::encode::{self as write, ByteBuf};

pub use super::codec::CodecError;
use super::codec::{self, Result, deeper};
use super::json::{type_from_json, type_to_json};
use super::{Data, Name, Number, Step, Type, Value};

/// Extension 0. Refinements are left out, because providers discard them.
const UNKNOWN: [u8; 3] = [0xd4, 0, 0];

pub fn encode(value: &Value, ty: &Type) -> Result<Vec<u8>> {
    let mut out = ByteBuf::with_capacity(256);
    write_value(&mut out, value, ty, 0)?;
    Ok(out.into_vec())
}

/// No bytes at all stand for null.
pub fn decode(bytes: &[u8], ty: &Type) -> Result<Value> {
    if bytes.is_empty() {
        return Ok(Value::null(ty.clone()));
    }
    let mut reader = Reader {
        rest: bytes,
        resolved: 0,
    };
    let value = reader.value(ty, 0)?;
    if !reader.rest.is_empty() {
        return Err(CodecError::new("unexpected bytes after the value"));
    }
    Ok(value)
}

// Writing to memory cannot fail, so the results of `rmp`'s calls are dropped below.
fn write_value(out: &mut ByteBuf, value: &Value, ty: &Type, depth: usize) -> Result<()> {
    if matches!(ty, Type::Dynamic) {
        let actual = value.ty();
        if actual != Type::Dynamic {
            let _ = write::write_array_len(out, 2);
            let _ = write::write_bin(out, type_to_json(&actual).to_string().as_bytes());
            return write_value(out, value, &actual, deeper(depth)?);
        }
    }
    match (value.data(), ty) {
        (Data::Null(_), _) => out.as_mut_vec().push(Marker::Null.to_u8()),
        (Data::Unknown(..), _) => out.as_mut_vec().extend(UNKNOWN),
        (Data::Bool(flag), Type::Bool) => _ = write::write_bool(out, *flag),
        (Data::Number(number), Type::Number) => write_number(out, number),
        (Data::String(text), Type::String) => write_text(out, text)?,
        (Data::List(items) | Data::Set(items) | Data::Tuple(items), _) => {
            let depth = deeper(depth)?;
            let _ = write::write_array_len(out, length(items.len())?);
            let types = codec::item_types(ty, items.len())?;
            for (index, (item, ty)) in items.iter().zip(types).enumerate() {
                write_value(out, item, ty, depth).map_err(|e| e.under(Step::Index(index)))?;
            }
        }
        (Data::Map(fields) | Data::Object(fields), _) => {
            let depth = deeper(depth)?;
            let _ = write::write_map_len(out, length(fields.len())?);
            codec::each_field(fields, ty, |name, field, ty| {
                write_text(out, name)?;
                write_value(out, field, ty, depth)
            })?;
        }
        _ => return Err(CodecError::expected(ty)),
    }
    Ok(())
}

fn length(count: usize) -> Result<u32> {
    u32::try_from(count).map_err(|_| CodecError::new("too large to send to a provider"))
}

fn write_text(out: &mut ByteBuf, text: &str) -> Result<()> {
    let _ = write::write_str_len(out, length(text.len())?);
    out.as_mut_vec().extend_from_slice(text.as_bytes());
    Ok(())
}

fn write_number(out: &mut ByteBuf, number: &Number) {
    if let Some(int) = number.as_i64() {
        let _ = write::write_sint(out, int);
    } else if number.is_infinite() {
        let _ = write::write_f64(out, number.to_f64());
    } else if let Some(float) = number.as_exact_f64().filter(|f| is_short(*f, number)) {
        let _ = write::write_f64(out, float);
    } else {
        let _ = write::write_str(out, &number.to_string());
    }
}

/// A float is read back by its shortest decimal text, so that text must name the same number.
fn is_short(float: f64, number: &Number) -> bool {
    float.fract() != 0.0 && Number::from_f64(float).as_ref() == Some(number)
}

/// One MessagePack item. Containers give their length only.
enum Token<'a> {
    Null,
    Unknown,
    Bool(bool),
    Number(Number),
    Bytes(&'a [u8]),
    Array(usize),
    Map(usize),
}

struct Reader<'a> {
    rest: &'a [u8],
    /// How many dynamic types have been resolved so far.
    resolved: usize,
}

impl<'a> Reader<'a> {
    fn value(&mut self, ty: &Type, depth: usize) -> Result<Value> {
        match (self.token()?, ty) {
            (Token::Null, _) => Ok(Value::null(ty.clone())),
            (Token::Unknown, _) => Ok(Value::unknown(ty.clone())),
            (Token::Bool(flag), Type::Bool) => Ok(flag.into()),
            (Token::Number(number), Type::Number) => Ok(number.into()),
            (Token::Bytes(bytes), Type::Number) => {
                let number = Number::parse(&String::from_utf8_lossy(bytes));
                number
                    .map(Value::from)
                    .ok_or_else(|| CodecError::expected(ty))
            }
            // Go strings may hold any bytes, and Terraform stores the invalid ones as U+FFFD.
            (Token::Bytes(bytes), Type::String) => {
                Ok(Value::string(String::from_utf8_lossy(bytes)))
            }
            (Token::Array(2), Type::Dynamic) => self.dynamic(deeper(depth)?),
            (Token::Array(count), _) => self.sequence(ty, count, deeper(depth)?),
            (Token::Map(count), _) => self.mapping(ty, count, deeper(depth)?),
            _ => Err(CodecError::expected(ty)),
        }
    }

    fn dynamic(&mut self, depth: usize) -> Result<Value> {
        let Token::Bytes(json) = self.token()? else {
            return Err(CodecError::new("expected the type of a dynamic value"));
        };
        self.resolved += 1;
        self.value(&type_from_json(json)?, depth)
    }

    fn sequence(&mut self, ty: &Type, count: usize, depth: usize) -> Result<Value> {
        let resolved = self.resolved;
        let mut items = Vec::new();
        for (index, ty) in codec::item_types(ty, count)?.enumerate() {
            let item = self.value(ty, depth);
            items.push(item.map_err(|error| error.under(Step::Index(index)))?);
        }
        Ok(codec::sequence(ty, items, resolved == self.resolved))
    }

    fn mapping(&mut self, ty: &Type, count: usize, depth: usize) -> Result<Value> {
        let resolved = self.resolved;
        let fields = match ty {
            Type::Map(element) => self.entries(element, count, depth)?,
            Type::Object(types) => self.attributes(types, count, depth)?,
            _ => return Err(CodecError::expected(ty)),
        };
        Ok(codec::mapping(ty, fields, resolved == self.resolved))
    }

    fn entries(
        &mut self,
        element: &Type,
        count: usize,
        depth: usize,
    ) -> Result<Vec<(Name, Value)>> {
        let mut fields = Vec::new();
        for _ in 0..count {
            let key = Name::from(self.key()?);
            let field = self.value(element, depth);
            let field = field.map_err(|error| error.under(Step::Key(key.clone())))?;
            fields.push((key, field));
        }
        Ok(fields)
    }

    fn attributes(
        &mut self,
        types: &std::collections::BTreeMap<Name, Type>,
        count: usize,
        depth: usize,
    ) -> Result<Vec<(Name, Value)>> {
        let mut fields = Vec::with_capacity(types.len());
        // Providers send attributes in sorted order, which spares the look-up.
        let mut in_order = types.iter();
        let mut sorted = true;
        for _ in 0..count {
            let key = self.key()?;
            let next = in_order.next().filter(|(name, _)| ***name == *key);
            sorted &= next.is_some();
            let found = next.or_else(|| types.get_key_value(&*key));
            let (name, ty) = found.ok_or_else(|| codec::unexpected_attribute(&key))?;
            let field = self.value(ty, depth);
            let field = field.map_err(|error| error.under(Step::Attr(name.clone())))?;
            fields.push((name.clone(), field));
        }
        if !sorted {
            fields.sort_by(|a, b| a.0.cmp(&b.0));
            fields.dedup_by(|a, b| a.0 == b.0);
        }
        if fields.len() < types.len() {
            let absent = |name: &&Name| fields.binary_search_by(|f| f.0.cmp(name)).is_err();
            if let Some(name) = types.keys().find(absent) {
                return Err(codec::missing_attribute(name));
            }
        }
        Ok(fields)
    }

    fn key(&mut self) -> Result<std::borrow::Cow<'a, str>> {
        match self.token()? {
            Token::Bytes(bytes) => Ok(String::from_utf8_lossy(bytes)),
            _ => Err(CodecError::new("expected a string as the key")),
        }
    }

    fn token(&mut self) -> Result<Token<'a>> {
        let int = |int: i64| Token::Number(int.into());
        let number = |number: Option<Number>| {
            let token = number.map(Token::Number);
            token.ok_or_else(|| CodecError::new("not a number"))
        };
        Ok(match Marker::from_u8(u8::from_be_bytes(self.fixed()?)) {
            Marker::Null => Token::Null,
            Marker::True => Token::Bool(true),
            Marker::False => Token::Bool(false),
            Marker::FixPos(value) => int(value.into()),
            Marker::FixNeg(value) => int(value.into()),
            Marker::U8 => int(u8::from_be_bytes(self.fixed()?).into()),
            Marker::U16 => int(u16::from_be_bytes(self.fixed()?).into()),
            Marker::U32 => int(u32::from_be_bytes(self.fixed()?).into()),
            Marker::U64 => number(Number::parse(
                &u64::from_be_bytes(self.fixed()?).to_string(),
            ))?,
            Marker::I8 => int(i8::from_be_bytes(self.fixed()?).into()),
            Marker::I16 => int(i16::from_be_bytes(self.fixed()?).into()),
            Marker::I32 => int(i32::from_be_bytes(self.fixed()?).into()),
            Marker::I64 => int(i64::from_be_bytes(self.fixed()?)),
            Marker::F32 => number(Number::from_f64(f32::from_be_bytes(self.fixed()?).into()))?,
            Marker::F64 => number(Number::from_f64(f64::from_be_bytes(self.fixed()?)))?,
            Marker::FixStr(size) => Token::Bytes(self.take(size.into())?),
            Marker::Str8 | Marker::Bin8 => Token::Bytes(self.sized(1)?),
            Marker::Str16 | Marker::Bin16 => Token::Bytes(self.sized(2)?),
            Marker::Str32 | Marker::Bin32 => Token::Bytes(self.sized(4)?),
            Marker::FixArray(count) => Token::Array(count.into()),
            Marker::Array16 => Token::Array(self.size(2)?),
            Marker::Array32 => Token::Array(self.size(4)?),
            Marker::FixMap(count) => Token::Map(count.into()),
            Marker::Map16 => Token::Map(self.size(2)?),
            Marker::Map32 => Token::Map(self.size(4)?),
            Marker::FixExt1 => self.extension(1)?,
            Marker::FixExt2 => self.extension(2)?,
            Marker::FixExt4 => self.extension(4)?,
            Marker::FixExt8 => self.extension(8)?,
            Marker::FixExt16 => self.extension(16)?,
            marker @ (Marker::Ext8 | Marker::Ext16 | Marker::Ext32) => {
                let size = self.size(1 << (marker.to_u8() - Marker::Ext8.to_u8()))?;
                self.extension(size)?
            }
            Marker::Reserved => return Err(CodecError::new("not MessagePack")),
        })
    }

    /// Every extension is an unknown value.
    fn extension(&mut self, size: usize) -> Result<Token<'a>> {
        self.take(size.saturating_add(1)).map(|_| Token::Unknown)
    }

    fn size(&mut self, width: usize) -> Result<usize> {
        let bytes = self.take(width)?.iter();
        Ok(bytes.fold(0, |size, &byte| size << 8 | usize::from(byte)))
    }

    fn sized(&mut self, width: usize) -> Result<&'a [u8]> {
        let size = self.size(width)?;
        self.take(size)
    }

    fn fixed<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or_else(cut_short)?;
        self.rest = rest;
        Ok(*bytes)
    }

    fn take(&mut self, size: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..size).ok_or_else(cut_short)
    }
}

fn cut_short() -> CodecError {
    CodecError::new("the data ends in the middle of a value")
}
