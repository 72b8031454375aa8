//! Between schemas and their encoded form. An error says what is wrong with the encoding.

use bytes::Bytes;
use prost::Message;

use super::Protocol;
use super::proto::messages as pb;
use crate::schema::{
    Attribute, Block, Function, IdentitySchema, NestedBlock, Nesting, Parameter, Schema,
};
use crate::value::{Type, json};

type Result<T> = std::result::Result<T, String>;

/// The deepest real schemas, of web firewall rules, nest about twenty levels.
const MAX_DEPTH: usize = 64;

const NESTINGS: [(pb::Nesting, Nesting); 5] = [
    (pb::Nesting::Single, Nesting::Single),
    (pb::Nesting::Group, Nesting::Group),
    (pb::Nesting::List, Nesting::List),
    (pb::Nesting::Set, Nesting::Set),
    (pb::Nesting::Map, Nesting::Map),
];

fn parse<M: Message + Default>(bytes: Bytes) -> Result<M> {
    M::decode(bytes).map_err(|error| error.to_string())
}

fn decode_type(text: &[u8]) -> Result<Type> {
    match text {
        // Most attributes, without the cost of a parser.
        b"\"string\"" => Ok(Type::String),
        _ => json::type_from_json(text).map_err(|error| error.message.to_string()),
    }
}

fn decode_nesting(sent: pb::Nesting) -> Result<Nesting> {
    let known = NESTINGS.iter().find(|(wire, _)| *wire == sent);
    Ok(known.ok_or("A block is nested in an unknown way.")?.1)
}

pub fn decode_schema(protocol: Protocol, bytes: Bytes) -> Result<Schema> {
    let schema: pb::Schema = parse(bytes)?;
    Ok(Schema {
        version: schema.version.try_into().unwrap_or(0),
        deprecated: schema.block.as_ref().is_some_and(|block| block.deprecated),
        block: decode_block(protocol, schema.block.unwrap_or_default(), 0)?,
        identity: None,
    })
}

fn decode_block(protocol: Protocol, block: pb::Block, depth: usize) -> Result<Block> {
    if depth > MAX_DEPTH {
        return Err(format!("It nests more than {MAX_DEPTH} levels deep."));
    }
    let attributes = block
        .attributes
        .into_iter()
        .map(|bytes| decode_attribute(protocol, bytes, depth));
    let blocks = block.blocks.into_iter().map(|sent| {
        let nested = NestedBlock {
            nesting: decode_nesting(sent.nesting())?,
            deprecated: sent.block.as_ref().is_some_and(|block| block.deprecated),
            block: decode_block(protocol, sent.block.unwrap_or_default(), depth + 1)?,
            min_items: sent.min_items.try_into().unwrap_or(0),
            max_items: sent.max_items.try_into().unwrap_or(0),
        };
        Ok((sent.name, nested))
    });
    Ok(Block::new(
        attributes.collect::<Result<Vec<_>>>()?,
        blocks.collect::<Result<Vec<_>>>()?,
    ))
}

fn decode_attribute(protocol: Protocol, bytes: Bytes, depth: usize) -> Result<(String, Attribute)> {
    let sent: pb::Attribute6 = match protocol {
        Protocol::V6 => parse(bytes)?,
        Protocol::V5 => {
            let pb::Attribute5 {
                name,
                type_json,
                required,
                optional,
                computed,
                sensitive,
                deprecated,
                write_only,
            } = parse(bytes)?;
            pb::Attribute6 {
                name,
                type_json,
                required,
                optional,
                computed,
                sensitive,
                deprecated,
                write_only,
                nested: None,
            }
        }
    };
    let nested = sent.nested.map(|nested| -> Result<NestedBlock> {
        let nesting = decode_nesting(nested.nesting())?;
        let block = pb::Block {
            attributes: nested.attributes,
            ..pb::Block::default()
        };
        Ok(NestedBlock::new(
            nesting,
            decode_block(protocol, block, depth + 1)?,
        ))
    });
    let nested = nested.transpose()?;
    let attribute = Attribute {
        ty: nested.as_ref().map_or_else(
            || decode_type(&sent.type_json),
            |nested| Ok(nested.attribute_ty()),
        )?,
        nested,
        required: sent.required,
        optional: sent.optional,
        computed: sent.computed,
        sensitive: sent.sensitive,
        write_only: sent.write_only,
        deprecated: sent.deprecated,
    };
    Ok((sent.name, attribute))
}

pub fn decode_identity(bytes: Bytes) -> Result<IdentitySchema> {
    let schema: pb::IdentitySchema = parse(bytes)?;
    let attributes = schema.attributes.into_iter().map(|sent| {
        let kind = if sent.required_for_import {
            Attribute::required
        } else {
            Attribute::optional
        };
        Ok((sent.name, kind(decode_type(&sent.type_json)?)))
    });
    Ok(IdentitySchema {
        version: schema.version.try_into().unwrap_or(0),
        block: Block::new(attributes.collect::<Result<Vec<_>>>()?, []),
    })
}

pub fn decode_function(bytes: Bytes) -> Result<Function> {
    let function: pb::Function = parse(bytes)?;
    let parameter = |sent: pb::function::Parameter| -> Result<Parameter> {
        Ok(Parameter {
            name: sent.name.into(),
            ty: decode_type(&sent.type_json)?,
            allow_null: sent.allow_null,
            allow_unknown: sent.allow_unknown,
        })
    };
    Ok(Function {
        parameters: function
            .parameters
            .into_iter()
            .map(parameter)
            .collect::<Result<_>>()?,
        variadic: function.variadic.map(parameter).transpose()?,
        result: decode_type(&function.returns.unwrap_or_default().type_json)?,
    })
}

fn encode_type(ty: &Type) -> Vec<u8> {
    json::type_to_json(ty).to_string().into_bytes()
}

fn encode_nesting(nesting: Nesting) -> i32 {
    NESTINGS
        .iter()
        .find(|(_, ours)| *ours == nesting)
        .map_or(0, |(wire, _)| (*wire).into())
}

/// In protocol 6.
pub fn encode_schema(schema: &Schema) -> Bytes {
    let schema = pb::Schema {
        version: schema.version.cast_signed(),
        block: Some(encode_block(&schema.block)),
    };
    schema.encode_to_vec().into()
}

fn encode_block(block: &Block) -> pb::Block {
    let blocks = block.blocks.iter().map(|(name, nested)| pb::NestedBlock {
        name: name.to_string(),
        block: Some(pb::Block {
            deprecated: nested.deprecated,
            ..encode_block(&nested.block)
        }),
        nesting: encode_nesting(nested.nesting),
        min_items: nested.min_items as i64,
        max_items: nested.max_items as i64,
    });
    let attributes = block
        .attributes
        .iter()
        .map(|(name, attribute)| encode_attribute(name, attribute));
    pb::Block {
        attributes: attributes.collect(),
        blocks: blocks.collect(),
        deprecated: false,
    }
}

fn encode_attribute(name: &str, attribute: &Attribute) -> Bytes {
    let nested = attribute.nested.as_ref().map(|nested| pb::NestedType {
        attributes: encode_block(&nested.block).attributes,
        nesting: encode_nesting(nested.nesting),
    });
    let attribute = pb::Attribute6 {
        name: name.to_owned(),
        type_json: if nested.is_some() {
            Vec::new()
        } else {
            encode_type(&attribute.ty)
        },
        nested,
        required: attribute.required,
        optional: attribute.optional,
        computed: attribute.computed,
        sensitive: attribute.sensitive,
        deprecated: attribute.deprecated,
        write_only: attribute.write_only,
    };
    attribute.encode_to_vec().into()
}

pub fn encode_identity(schema: &IdentitySchema) -> Bytes {
    let attributes =
        schema
            .block
            .attributes
            .iter()
            .map(|(name, attribute)| pb::identity_schema::Attribute {
                name: name.to_string(),
                type_json: encode_type(&attribute.ty),
                required_for_import: attribute.required,
                optional_for_import: !attribute.required,
            });
    let schema = pb::IdentitySchema {
        version: schema.version.cast_signed(),
        attributes: attributes.collect(),
    };
    schema.encode_to_vec().into()
}

pub fn encode_function(function: &Function) -> Bytes {
    let parameter = |parameter: &Parameter| pb::function::Parameter {
        name: parameter.name.to_string(),
        type_json: encode_type(&parameter.ty),
        allow_null: parameter.allow_null,
        allow_unknown: parameter.allow_unknown,
    };
    let function = pb::Function {
        parameters: function.parameters.iter().map(parameter).collect(),
        variadic: function.variadic.as_ref().map(parameter),
        returns: Some(pb::function::Returns {
            type_json: encode_type(&function.result),
        }),
    };
    function.encode_to_vec().into()
}
