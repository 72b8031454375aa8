//! The `store` block of `terraform_data`, which keeps an ephemeral value in the state. It follows Terraform 1.16.

use super::field;
use crate::builtin::with;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::schema::{Attribute, Block, NestedBlock, Nesting};
use crate::state::{Attributes, State};
use crate::value::{Path, Step, Type, Value};

pub const NAME: &str = "store";
const OUTPUTS: [&str; 2] = ["output", "sensitive_output"];

/// Whether the type has the block. OpenTofu's lacks it, and a value that holds a whole object would differ between
/// the tools by a null, so it is there only where it is used.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum StoreBlock {
    #[default]
    Absent,
    Present,
}

impl StoreBlock {
    pub fn for_config(config: &Config) -> Self {
        let blocks = config
            .modules
            .values()
            .flat_map(|module| module.resources.values());
        Self::present_if(
            blocks
                .filter(|it| &*it.address.type_name == super::DATA)
                .any(|block| {
                    let content = block.body.only(&[NAME, "dynamic"]).outline(&|_| None);
                    !(content.attributes.is_empty() && content.blocks.is_empty())
                }),
        )
    }

    pub fn for_state(state: &State) -> Self {
        let entries = state
            .instances
            .iter()
            .filter(|(address, _)| &*address.resource.type_name == super::DATA);
        Self::present_if(entries.flat_map(|(_, entry)| entry.objects()).any(|(_, object)| {
            matches!(&object.attributes, Attributes::Json(text)
                if serde_json::from_str::<serde_json::Value>(text).is_ok_and(|it| it[NAME].is_object()))
        }))
    }

    fn present_if(is_used: bool) -> Self {
        if is_used { Self::Present } else { Self::Absent }
    }

    pub(super) fn schema(self) -> Option<(&'static str, NestedBlock)> {
        let attributes = [
            (
                "input",
                Attribute {
                    write_only: true,
                    ..Attribute::optional(Type::Dynamic)
                },
            ),
            ("version", Attribute::optional(Type::Dynamic)),
            ("sensitive", Attribute::optional(Type::Bool)),
            ("replace", Attribute::optional(Type::Bool)),
            (OUTPUTS[0], Attribute::computed(Type::Dynamic)),
            (
                OUTPUTS[1],
                Attribute {
                    sensitive: true,
                    ..Attribute::computed(Type::Dynamic)
                },
            ),
        ];
        (self == Self::Present).then(|| {
            (
                NAME,
                NestedBlock::new(Nesting::Single, Block::new(attributes, [])),
            )
        })
    }
}

pub struct PlannedStore {
    pub block: Value,
    /// The path to blame, if the change replaces the object.
    pub forces_replacement: Option<Path>,
}

/// `prior` is the stored block, or null for a new object. Without a `version`, every change of the input is kept.
/// With one, the input is kept only when the version changes.
pub fn plan(prior: &Value, config: &Value) -> Result<PlannedStore> {
    let path = |name: &str| Path::attr(NAME).join(Step::Attr(name.into()));
    if let Some(name) = ["sensitive", "replace"]
        .into_iter()
        .find(|name| !field(config, name).is_known())
    {
        let error = Diagnostic::error(format!(
            "`{name}` of a `store` block must be known while planning"
        ));
        return Err(error
            .help("Give it a value that depends on no resource.")
            .on_path(path(name))
            .into());
    }
    let (input, version, none) = (
        field(config, "input"),
        field(config, "version"),
        Value::null(Type::Dynamic),
    );
    let kept = OUTPUTS
        .map(|name| field(prior, name))
        .into_iter()
        .find(|it| !it.is_null())
        .unwrap_or(none.clone());
    let changes = match () {
        () if input.is_null() && kept.is_null() => false,
        () if version.is_null() => kept != input,
        () => version != field(prior, "version"),
    };
    let value = if changes {
        Value::unknown(input.ty())
    } else {
        kept
    };
    let is_on = |name| field(config, name).as_bool() == Some(true);
    let [used, unused] = if is_on("sensitive") {
        [OUTPUTS[1], OUTPUTS[0]]
    } else {
        OUTPUTS
    };
    Ok(PlannedStore {
        block: with(
            config,
            [("input", none.clone()), (used, value), (unused, none)],
        ),
        forces_replacement: (changes && is_on("replace")).then(|| path("input")),
    })
}

pub fn apply(planned: &Value, config: &Value) -> Value {
    planned.map_children(|_, value| {
        if value.is_known() {
            value.clone()
        } else {
            field(config, "input")
        }
    })
}
