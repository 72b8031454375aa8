//! Typed addresses. Each prints as users type it, and sorts as state files do.

mod parse;
mod provider;
mod target_map;

use std::fmt::{self, Write};
use std::sync::Arc;

use crate::value::{Name, Value};

pub use provider::{OPENTOFU_REGISTRY, ProviderAddr, ProviderConfigAddr, TERRAFORM_REGISTRY};
pub use target_map::TargetMap;

/// Tells apart the instances of a block with `count` or `for_each`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    #[default]
    None,
    Int(u64),
    Str(Name),
}

impl Key {
    pub fn to_value(&self) -> Value {
        match self {
            Self::None => Value::null(crate::value::Type::Dynamic),
            Self::Int(index) => i64::try_from(*index).unwrap_or(i64::MAX).into(),
            Self::Str(name) => Value::string(name.clone()),
        }
    }

    /// The key that a string or a whole number names.
    pub fn from_value(value: &Value) -> Option<Self> {
        match value.as_str() {
            Some(text) => Some(Self::Str(text.into())),
            None => value.as_i64()?.try_into().ok().map(Self::Int),
        }
    }
}

/// A module in the configuration: the names of the calls that lead to it. The default is the root.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModulePath(Arc<[Name]>);

impl ModulePath {
    pub fn calls(&self) -> &[Name] {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    pub fn child(&self, call: &Name) -> Self {
        self.0.iter().chain([call]).cloned().collect()
    }

    /// The calling module and the name of the call. `None` for the root.
    pub fn split_last(&self) -> Option<(Self, &Name)> {
        let (call, parent) = self.0.split_last()?;
        Some((Self(parent.into()), call))
    }
}

impl FromIterator<Name> for ModulePath {
    fn from_iter<I: IntoIterator<Item = Name>>(calls: I) -> Self {
        Self(calls.into_iter().collect())
    }
}

/// One instance of a module, such as `module.a["x"].module.b`. The default is the root.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModuleInstance(Arc<[(Name, Key)]>);

impl ModuleInstance {
    pub fn steps(&self) -> &[(Name, Key)] {
        &self.0
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    pub fn child(&self, call: &Name, key: Key) -> Self {
        let step = (call.clone(), key);
        self.0.iter().cloned().chain([step]).collect()
    }

    pub fn path(&self) -> ModulePath {
        self.0.iter().map(|(call, _)| call.clone()).collect()
    }
}

impl FromIterator<(Name, Key)> for ModuleInstance {
    fn from_iter<I: IntoIterator<Item = (Name, Key)>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    Data,
    Ephemeral,
    Managed,
}

/// A resource within its module.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Resource {
    pub mode: Mode,
    pub type_name: Name,
    pub name: Name,
}

/// A resource block: all its instances, in all instances of its module.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConfigResource {
    pub module: ModulePath,
    pub resource: Resource,
}

/// One instance of a resource, which stands for one object.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instance {
    pub module: ModuleInstance,
    pub resource: Resource,
    pub key: Key,
}

impl Instance {
    pub fn config(&self) -> ConfigResource {
        ConfigResource {
            module: self.module.path(),
            resource: self.resource.clone(),
        }
    }
}

/// Names an object that `create_before_destroy` replaced and that is yet to be destroyed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeposedKey(pub Name);

/// What `--target`, `moved`, `removed` and the `state` commands select. A missing key at the end
/// selects every instance.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    Module(ModuleInstance),
    Resource(Instance),
}

impl Target {
    /// The module that it names, or that holds the resource that it names.
    pub fn module(&self) -> &ModuleInstance {
        let (Self::Module(module) | Self::Resource(Instance { module, .. })) = self;
        module
    }

    pub fn contains(&self, instance: &Instance) -> bool {
        let selects = |wanted: &Key, key: &Key| *wanted == Key::None || wanted == key;
        let (wanted, steps) = (self.module().steps(), instance.module.steps());
        let inside = wanted.len() <= steps.len()
            && (wanted.iter().zip(steps)).all(|(a, b)| a.0 == b.0 && selects(&a.1, &b.1));
        match self {
            Self::Module(_) => inside,
            Self::Resource(target) => {
                inside
                    && wanted.len() == steps.len()
                    && target.resource == instance.resource
                    && selects(&target.key, &instance.key)
            }
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Int(index) => write!(f, "[{index}]"),
            Self::Str(text) => write!(f, "[{}]", Quoted(text)),
        }
    }
}

/// Prints text as a quoted HCL string, in which nothing is a template or a control character.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for (offset, character) in self.0.char_indices() {
            match character {
                '"' | '\\' => write!(f, "\\{character}")?,
                '\n' => f.write_str("\\n")?,
                '\r' => f.write_str("\\r")?,
                '\t' => f.write_str("\\t")?,
                '$' | '%' if self.0[offset + 1..].starts_with('{') => {
                    write!(f, "{character}{character}")?;
                }
                _ if character.is_control() => write!(f, "\\u{:04x}", u32::from(character))?,
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}

impl fmt::Display for ModulePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.0.iter().map(|call| (call.clone(), Key::None));
        steps.collect::<ModuleInstance>().fmt(f)
    }
}

impl fmt::Display for ModuleInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, (call, key)) in self.0.iter().enumerate() {
            let dot = if position == 0 { "" } else { "." };
            write!(f, "{dot}module.{call}{key}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mode = match self.mode {
            Mode::Data => "data.",
            Mode::Ephemeral => "ephemeral.",
            // Without the prefix, such a type would be read as the start of another kind of address.
            Mode::Managed if matches!(&*self.type_name, "module" | "data" | "ephemeral") => {
                "resource."
            }
            Mode::Managed => "",
        };
        write!(f, "{mode}{}.{}", self.type_name, self.name)
    }
}

impl fmt::Display for ConfigResource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dot = if self.module.is_root() { "" } else { "." };
        write!(f, "{}{dot}{}", self.module, self.resource)
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dot = if self.module.is_root() { "" } else { "." };
        write!(f, "{}{dot}{}{}", self.module, self.resource, self.key)
    }
}

impl fmt::Display for DeposedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Module(module) => module.fmt(f),
            Self::Resource(instance) => instance.fmt(f),
        }
    }
}
