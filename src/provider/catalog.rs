//! Everything that a provider declares. It stays encoded until a type is asked for, because a run
//! uses a handful of the thousands that a large provider has.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use super::cache::CacheFile;
use super::grpc::{Protocol, schema as codec};
use crate::address::Mode;
use crate::diagnostic::{Diagnostic, Result};
use crate::schema::{Function, Schema};
use crate::value::Name;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Capabilities {
    /// It wants to be asked for a plan before an object is destroyed.
    pub plan_destroy: bool,
    /// It works without first being asked for its schema.
    pub schema_call_optional: bool,
    pub move_resource_state: bool,
}

/// What a provider of our own declares.
#[derive(Default)]
pub struct Definition {
    pub capabilities: Capabilities,
    pub provider: Schema,
    pub types: Vec<(Mode, &'static str, Schema)>,
    pub lists: Vec<(&'static str, Schema)>,
    pub functions: Vec<(&'static str, Function)>,
}

/// The kinds of declaration. The cache stores these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Resource = 0,
    Data = 1,
    Ephemeral = 2,
    List = 3,
    Identity = 4,
    Function = 5,
}

impl Section {
    pub const ALL: [Self; 6] = [
        Self::Resource,
        Self::Data,
        Self::Ephemeral,
        Self::List,
        Self::Identity,
        Self::Function,
    ];

    fn of(mode: Mode) -> Self {
        match mode {
            Mode::Managed => Self::Resource,
            Mode::Data => Self::Data,
            Mode::Ephemeral => Self::Ephemeral,
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Resource => "resource type",
            Self::Data => "data source",
            Self::Ephemeral => "ephemeral resource type",
            Self::List => "listable resource type",
            Self::Identity => "identity",
            Self::Function => "function",
        }
    }
}

/// One declaration, as the protocol encodes it.
pub(super) enum Encoded {
    Held(Bytes),
    Cached {
        file: Arc<CacheFile>,
        offset: u64,
        length: u32,
        checksum: u32,
    },
}

impl Encoded {
    pub fn bytes(&self) -> Result<Bytes> {
        match self {
            Self::Held(bytes) => Ok(bytes.clone()),
            Self::Cached {
                file,
                offset,
                length,
                checksum,
            } => file.read(*offset, *length, *checksum),
        }
    }
}

struct Slot {
    encoded: Encoded,
    decoded: OnceLock<Arc<Schema>>,
}

pub struct ProviderSchema {
    pub(super) protocol: Protocol,
    pub(super) encoded_provider: Bytes,
    capabilities: Capabilities,
    provider: Arc<Schema>,
    sections: [BTreeMap<Name, Slot>; Section::ALL.len()],
}

impl ProviderSchema {
    pub fn define(definition: Definition) -> Result<Self> {
        let provider = codec::encode_schema(&definition.provider);
        let mut schema = Self::new(Protocol::V6, definition.capabilities, provider)?;
        let mut add =
            |section, name: &str, bytes| schema.insert(section, name, Encoded::Held(bytes));
        for (mode, name, declared) in &definition.types {
            add(Section::of(*mode), name, codec::encode_schema(declared));
            if let Some(identity) = &declared.identity {
                add(Section::Identity, name, codec::encode_identity(identity));
            }
        }
        for (name, declared) in &definition.lists {
            add(Section::List, name, codec::encode_schema(declared));
        }
        for (name, declared) in &definition.functions {
            add(Section::Function, name, codec::encode_function(declared));
        }
        Ok(schema)
    }

    pub(super) fn new(
        protocol: Protocol,
        capabilities: Capabilities,
        encoded_provider: Bytes,
    ) -> Result<Self> {
        let provider = codec::decode_schema(protocol, encoded_provider.clone())
            .map_err(|problem| unreadable("its configuration", problem))?;
        Ok(Self {
            protocol,
            encoded_provider,
            capabilities,
            provider: Arc::new(provider),
            sections: Default::default(),
        })
    }

    pub(super) fn insert(&mut self, section: Section, name: &str, encoded: Encoded) {
        let decoded = OnceLock::new();
        self.sections[section as usize].insert(name.into(), Slot { encoded, decoded });
    }

    pub(super) fn encoded(&self, section: Section) -> impl Iterator<Item = (&Name, &Encoded)> {
        self.sections[section as usize]
            .iter()
            .map(|(name, slot)| (name, &slot.encoded))
    }

    pub fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// The schema of the `provider` block.
    pub fn provider(&self) -> Arc<Schema> {
        self.provider.clone()
    }

    /// Whether there is such a type. Cheaper than the error from [`Self::resource`].
    pub fn has(&self, mode: Mode, type_name: &str) -> bool {
        self.sections[Section::of(mode) as usize].contains_key(type_name)
    }

    pub fn resource(&self, mode: Mode, type_name: &str) -> Result<Arc<Schema>> {
        self.schema(Section::of(mode), type_name)
    }

    /// In order of name.
    pub fn types(&self, mode: Mode) -> impl Iterator<Item = &Name> {
        self.sections[Section::of(mode) as usize].keys()
    }

    /// The schema of the arguments for listing objects of a type.
    pub fn list(&self, type_name: &str) -> Result<Arc<Schema>> {
        self.schema(Section::List, type_name)
    }

    pub fn has_list(&self, type_name: &str) -> bool {
        self.sections[Section::List as usize].contains_key(type_name)
    }

    pub fn function_names(&self) -> impl Iterator<Item = &Name> {
        self.sections[Section::Function as usize].keys()
    }

    pub fn function(&self, name: &str) -> Result<Function> {
        let bytes = self.slot(Section::Function, name)?.encoded.bytes()?;
        Ok(codec::decode_function(bytes).map_err(|problem| unreadable(name, problem))?)
    }

    fn schema(&self, section: Section, name: &str) -> Result<Arc<Schema>> {
        let slot = self.slot(section, name)?;
        if let Some(schema) = slot.decoded.get() {
            return Ok(schema.clone());
        }
        let unreadable = |problem| unreadable(name, problem);
        let mut schema =
            codec::decode_schema(self.protocol, slot.encoded.bytes()?).map_err(unreadable)?;
        if let (Section::Resource, Some(identity)) =
            (section, self.sections[Section::Identity as usize].get(name))
        {
            schema.identity =
                Some(codec::decode_identity(identity.encoded.bytes()?).map_err(unreadable)?);
        }
        Ok(slot.decoded.get_or_init(|| Arc::new(schema)).clone())
    }

    fn slot(&self, section: Section, name: &str) -> Result<&Slot> {
        let slots = &self.sections[section as usize];
        slots.get(name).ok_or_else(|| {
            let error = Diagnostic::error(format!(
                "Unsupported {} `{}`",
                section.noun(),
                name.escape_debug()
            ));
            let mut others = [Section::Resource, Section::Data, Section::Ephemeral].into_iter();
            match others.find(|other| self.sections[*other as usize].contains_key(name)) {
                Some(other) => error.detail(format!(
                    "The provider has no such {}, but its {}s include that name.",
                    section.noun(),
                    other.noun()
                )),
                None => error
                    .detail(format!("The provider has no such {}.", section.noun()))
                    .help("Check the name, and the provider's version.")
                    .suggest(name, slots.keys()),
            }
            .into()
        })
    }
}

fn unreadable(what: &str, problem: String) -> Diagnostic {
    Diagnostic::error(format!("The provider's schema for {what} is invalid")).detail(problem)
}
