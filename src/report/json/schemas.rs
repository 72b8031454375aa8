//! The document of `providers schema --json`. It has no descriptions, since schemas are kept without them.

use serde_json::{Value as Json, json};

use super::Object;
use crate::address::{Mode, ProviderAddr};
use crate::diagnostic::Result;
use crate::provider::ProviderSchema;
use crate::schema::{
    Attribute, Block, Function, IdentitySchema, NestedBlock, Nesting, Parameter, Schema,
};
use crate::value::json::type_to_json;

pub fn schemas_json<'a>(
    providers: impl Iterator<Item = (&'a ProviderAddr, &'a ProviderSchema)>,
) -> Result<String> {
    let providers = providers.map(|(address, schema)| Ok((address.to_string(), provider(schema)?)));
    let document = Object::default()
        .with("format_version", "1.0")
        .filled("provider_schemas", providers.collect::<Result<Json>>()?);
    Ok(format!("{}\n", Json::from(document)))
}

fn provider(all: &ProviderSchema) -> Result<Object> {
    let types = |mode, to_json: fn(&Schema) -> Option<Json>| -> Result<Json> {
        let entry = |name| Ok(to_json(&*all.resource(mode, name)?).map(|json| (name, json)));
        all.types(mode)
            .filter_map(|name| entry(&**name).transpose())
            .collect()
    };
    let functions = all
        .function_names()
        .map(|name| Ok((&**name, function(&all.function(name)?))));
    Ok(Object::default()
        .with("provider", schema(&all.provider()))
        .filled(
            "resource_schemas",
            types(Mode::Managed, |it| Some(schema(it)))?,
        )
        .filled(
            "data_source_schemas",
            types(Mode::Data, |it| Some(schema(it)))?,
        )
        .filled(
            "ephemeral_resource_schemas",
            types(Mode::Ephemeral, |it| Some(schema(it)))?,
        )
        .filled(
            "resource_identity_schemas",
            types(Mode::Managed, |it| it.identity.as_ref().map(identity))?,
        )
        .filled("functions", functions.collect::<Result<Json>>()?))
}

fn schema(schema: &Schema) -> Json {
    json!({ "version": schema.version, "block": Json::from(block(&schema.block).filled("deprecated", schema.deprecated)) })
}

fn block(own: &Block) -> Object {
    let nested = own.blocks.iter().map(|(name, it)| {
        let json = nesting(it)
            .with(
                "block",
                block(&it.block).filled("deprecated", it.deprecated),
            )
            .maybe("min_items", Some(it.min_items).filter(|count| *count > 0))
            .maybe("max_items", Some(it.max_items).filter(|count| *count > 0));
        (&**name, json)
    });
    Object::default()
        .filled("attributes", attributes(own))
        .filled("block_types", nested.collect::<Json>())
}

fn attributes(block: &Block) -> Json {
    block
        .attributes
        .iter()
        .map(|(name, it)| (&**name, attribute(it)))
        .collect()
}

fn attribute(attribute: &Attribute) -> Object {
    let typed = match &attribute.nested {
        Some(nested) => Object::default().with(
            "nested_type",
            nesting(nested).filled("attributes", attributes(&nested.block)),
        ),
        None => Object::default().with("type", type_to_json(&attribute.ty)),
    };
    typed
        .filled("required", attribute.required)
        .filled("optional", attribute.optional)
        .filled("computed", attribute.computed)
        .filled("sensitive", attribute.sensitive)
        .filled("write_only", attribute.write_only)
        .filled("deprecated", attribute.deprecated)
}

fn nesting(nested: &NestedBlock) -> Object {
    let mode = match nested.nesting {
        Nesting::Single => "single",
        Nesting::Group => "group",
        Nesting::List => "list",
        Nesting::Set => "set",
        Nesting::Map => "map",
    };
    Object::default().with("nesting_mode", mode)
}

fn identity(identity: &IdentitySchema) -> Json {
    let attributes = identity.block.attributes.iter().map(|(name, it)| {
        let need = if it.required {
            "required_for_import"
        } else {
            "optional_for_import"
        };
        (&**name, json!({ "type": type_to_json(&it.ty), need: true }))
    });
    json!({ "version": identity.version, "attributes": attributes.collect::<Json>() })
}

fn function(function: &Function) -> Object {
    let parameter = |it: &Parameter| {
        Object::default()
            .with("name", &*it.name)
            .with("type", type_to_json(&it.ty))
            .filled("is_nullable", it.allow_null)
    };
    Object::default()
        .with("return_type", type_to_json(&function.result))
        .filled(
            "parameters",
            function.parameters.iter().map(parameter).collect::<Json>(),
        )
        .maybe(
            "variadic_parameter",
            function.variadic.as_ref().map(parameter),
        )
}
