//! Reads YAML, giving its scalars the types that Terraform gives them.

use std::collections::HashMap;

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput, Tag};

use crate::eval::functions::encoding::decode_base64;
use crate::eval::functions::signature::{Fault, Outcome};
use crate::eval::functions::time::Moment;
use crate::eval::limits::{ELEMENTS, VALUE_DEPTH};
use crate::value::{Data, Fields, Number, Type, Value, convert};

pub(super) fn document(text: &str) -> Outcome {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let last_line = text.rsplit('\n').next().unwrap_or_default();
    let mut reader = Reader {
        parser: Parser::new_from_str(text),
        abrupt_end: (!last_line.trim().is_empty())
            .then(|| (text.lines().count(), last_line.chars().count())),
        anchors: HashMap::new(),
        line: 1,
        elements: 0,
    };
    let (Event::StreamStart, Event::DocumentStart(_)) = (reader.next()?, reader.next()?) else {
        return Err(reader.refuse("there is no document"));
    };
    let first = reader.next()?;
    let value = reader.node(first, 0)?;
    match (reader.next()?, reader.next()?) {
        (Event::DocumentEnd, Event::StreamEnd) => Ok(value),
        _ => Err(reader.refuse("only one document is allowed")),
    }
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Value>,
    line: usize,
    /// How many nodes have been read, and entries merged.
    elements: usize,
    /// The line and column at which the text ends, if it has no final line break.
    abrupt_end: Option<(usize, usize)>,
}

/// `str` for `!!str`, and empty for no tag. `None` for a tag of the user's own.
fn tag_name(tag: Option<&Tag>) -> Option<&str> {
    let Some(tag) = tag else { return Some("") };
    tag.is_yaml_core_schema().then_some(&tag.suffix)
}

impl<'a> Reader<'a> {
    fn refuse(&self, reason: &str) -> Fault {
        Fault::argument(0, format!("on line {}, {reason}", self.line))
    }

    fn count(&mut self, more: usize) -> Outcome<()> {
        self.elements += more;
        Ok(ELEMENTS.check(self.elements)?)
    }

    fn next(&mut self) -> Outcome<Event<'a>> {
        match self.parser.next() {
            Some(Ok((mut event, span))) => {
                // The parser gives a block the line break that the text lacks. Terraform does not.
                if let Event::Scalar(text, ScalarStyle::Literal | ScalarStyle::Folded, ..) =
                    &mut event
                    && self.abrupt_end == Some((span.end.line(), span.end.col()))
                    && text.ends_with('\n')
                {
                    text.to_mut().pop();
                }
                self.line = span.start.line();
                Ok(event)
            }
            Some(Err(error)) => {
                self.line = error.marker().line();
                Err(self
                    .refuse("it is not valid YAML")
                    .quoting(error.info().escape_debug()))
            }
            None => Ok(Event::StreamEnd),
        }
    }

    fn node(&mut self, event: Event, depth: usize) -> Outcome {
        VALUE_DEPTH.check(depth)?;
        self.count(1)?;
        let (anchor, value) = match event {
            Event::Alias(anchor) => {
                let value = self.anchors.get(&anchor).cloned();
                return value.ok_or_else(|| self.refuse("an alias is used inside its own anchor"));
            }
            Event::Scalar(text, style, anchor, tag) => {
                let value = tag_name(tag.as_deref()).and_then(|tag| scalar(&text, style, tag));
                (
                    anchor,
                    value.ok_or_else(|| self.refuse("a value or its tag is not supported"))?,
                )
            }
            Event::SequenceStart(anchor, tag)
                if matches!(tag_name(tag.as_deref()), Some("" | "seq")) =>
            {
                (anchor, self.sequence(depth + 1)?)
            }
            Event::MappingStart(anchor, tag)
                if matches!(tag_name(tag.as_deref()), Some("" | "map")) =>
            {
                (anchor, self.mapping(depth + 1)?)
            }
            _ => return Err(self.refuse("a tag is not supported")),
        };
        // Aliases nest a value without nesting the text.
        VALUE_DEPTH.check(value.depth())?;
        self.anchors.insert(anchor, value.clone());
        Ok(value)
    }

    fn sequence(&mut self, depth: usize) -> Outcome {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                Event::SequenceEnd => return Ok(Value::tuple(items)),
                event => items.push(self.node(event, depth)?),
            }
        }
    }

    fn mapping(&mut self, depth: usize) -> Outcome {
        let mut fields = Fields::new();
        loop {
            let key = match self.next()? {
                Event::MappingEnd => return Ok(Value::object(fields)),
                Event::Scalar(text, _, _, None) if text == "<<" => None,
                event => Some(convert(&self.node(event, depth)?, &Type::String).ok()),
            };
            let event = self.next()?;
            let value = self.node(event, depth)?;
            match key.as_ref().map(|key| key.as_ref().map(Value::data)) {
                None => self.merge(&value, &mut fields)?,
                Some(Some(Data::String(name))) => drop(fields.insert(name.clone(), value)),
                Some(_) => return Err(self.refuse("a key is not a string")),
            }
        }
    }

    /// In Terraform, what is merged replaces the keys that come before it.
    fn merge(&mut self, value: &Value, fields: &mut Fields) -> Outcome<()> {
        let source = value
            .as_fields()
            .ok_or_else(|| self.refuse("`<<` needs one mapping"))?;
        self.count(source.len())?;
        fields.extend(source.clone());
        Ok(())
    }
}

fn scalar(text: &str, style: ScalarStyle, tag: &str) -> Option<Value> {
    if matches!(style, ScalarStyle::Literal | ScalarStyle::Folded) {
        // Terraform reads a block as it reads plain text, and only then makes it a string.
        return convert(&scalar(text, ScalarStyle::Plain, tag)?, &Type::String).ok();
    }
    let quoted = style != ScalarStyle::Plain;
    let timestamp = || Moment::parse(text, true).map(|moment| moment.to_string().into());
    match tag {
        "binary" => decode_base64(text).map(|_| text.into()),
        "str" => Some(text.into()),
        "" | "bool" | "int" | "float" | "null" | "timestamp" if quoted => Some(text.into()),
        "" if matches!(text, ".nan" | ".NaN" | ".NAN") => None,
        "" => (keyword(text).or_else(|| number(text)).or_else(timestamp)).or(Some(text.into())),
        "bool" => keyword(text),
        "int" | "float" => keyword(text).or_else(|| number(&text.replace('_', ""))),
        "null" => Some(Value::null(Type::Dynamic)),
        "timestamp" => timestamp(),
        _ => None,
    }
}

fn keyword(text: &str) -> Option<Value> {
    Some(match text {
        "y" | "Y" | "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" => {
            true.into()
        }
        "n" | "N" | "no" | "No" | "NO" | "false" | "False" | "FALSE" | "off" | "Off" | "OFF" => {
            false.into()
        }
        "" | "~" | "null" | "Null" | "NULL" => Value::null(Type::Dynamic),
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Number::parse("Inf")?.into(),
        "-.inf" | "-.Inf" | "-.INF" => Number::parse("-Inf")?.into(),
        _ => return None,
    })
}

fn number(text: &str) -> Option<Value> {
    let in_base = |digits: &str, base| {
        let integer = u64::from_str_radix(digits, base)
            .ok()
            .filter(|_| !digits.starts_with('+'));
        Number::from_integer(integer?.into())
    };
    let number = match text.split_at_checked(2) {
        Some(("0x", digits)) => in_base(digits, 16),
        Some(("0o", digits)) => in_base(digits, 8),
        _ => Number::parse(text).filter(|number| !number.is_infinite()),
    };
    number.map(Value::from)
}
