//! Addresses of providers and of their configurations.

use std::fmt;

use super::{Key, ModulePath, Quoted};
use crate::value::Name;

pub const TERRAFORM_REGISTRY: &str = "registry.terraform.io";
pub const OPENTOFU_REGISTRY: &str = "registry.opentofu.org";

/// `host/namespace/name`, in lower case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProviderAddr {
    pub host: Name,
    pub namespace: Name,
    pub name: Name,
}

impl ProviderAddr {
    /// A source that names no host gets the one that both Terraform and OpenTofu accept in state.
    pub fn public(namespace: &str, name: &str) -> Self {
        Self::new(TERRAFORM_REGISTRY, namespace, name)
    }

    /// The provider of `terraform_data` and `terraform_remote_state`.
    pub fn terraform() -> Self {
        Self::new("terraform.io", "builtin", "terraform")
    }

    pub fn new(host: &str, namespace: &str, name: &str) -> Self {
        Self {
            host: host.to_lowercase().into(),
            namespace: namespace.to_lowercase().into(),
            name: name.to_lowercase().into(),
        }
    }

    /// The same provider in the other public registry. Each tool writes its own host to state.
    pub fn twin(&self) -> Option<Self> {
        let host = match &*self.host {
            TERRAFORM_REGISTRY => OPENTOFU_REGISTRY,
            OPENTOFU_REGISTRY => TERRAFORM_REGISTRY,
            _ => return None,
        };
        Some(Self::new(host, &self.namespace, &self.name))
    }

    pub fn is_same_provider(&self, other: &Self) -> bool {
        self == other || self.twin().as_ref() == Some(other)
    }
}

/// A `provider` block, or one instance of it: `module.a.provider["host/ns/name"].alias["key"]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProviderConfigAddr {
    pub module: ModulePath,
    pub provider: ProviderAddr,
    pub alias: Option<Name>,
    pub key: Key,
}

impl fmt::Display for ProviderAddr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.host, self.namespace, self.name)
    }
}

impl fmt::Display for ProviderConfigAddr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.module.is_root() {
            write!(f, "{}.", self.module)?;
        }
        write!(f, "provider[{}]", Quoted(&self.provider.to_string()))?;
        if let Some(alias) = &self.alias {
            write!(f, ".{alias}")?;
        }
        self.key.fmt(f)
    }
}
