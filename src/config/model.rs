//! A module's blocks, decoded and checked as far as is possible without a provider.
//!
//! Each `span` is the block's header.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Output, Trigger, Variable};
use crate::address::{ProviderAddr, Resource, Target, TargetMap};
use crate::diagnostic::Span;
use crate::schema::IgnoreChanges;
use crate::syntax::{Block, Body, Expr};
use crate::value::Name;

#[derive(Clone, Debug, Default)]
pub struct Module {
    /// As `path.module` prints.
    pub dir: PathBuf,
    pub variables: BTreeMap<Name, Arc<Variable>>,
    pub locals: BTreeMap<Name, Arc<Local>>,
    pub outputs: BTreeMap<Name, Arc<Output>>,
    pub calls: BTreeMap<Name, Arc<ModuleCall>>,
    pub resources: BTreeMap<Resource, Arc<ResourceBlock>>,
    /// The entries of `required_providers`, by local name.
    pub requirements: BTreeMap<Name, Requirement>,
    pub providers: Vec<Arc<ProviderBlock>>,
    pub imports: Vec<Arc<Import>>,
    pub moved: Vec<Arc<Moved>>,
    pub removed: TargetMap<Arc<Removed>>,
    pub checks: Vec<Arc<Check>>,
    pub backend: Option<BackendBlock>,
    /// OpenTofu's `encryption` block, whose contents are for OpenTofu to read.
    pub encryption: Option<Span>,
    /// It has a `language` block, so only OpenTofu 1.12 and later can read it.
    pub has_language_block: bool,
    /// Of the text of its files.
    pub digest: String,
}

impl Module {
    /// The provider that a local name stands for here, declared or implied.
    pub fn provider_named(&self, local: &str) -> ProviderAddr {
        match self.requirements.get(local) {
            Some(requirement) => requirement.provider.clone(),
            None => implied_provider(local),
        }
    }
}

impl Resource {
    /// The local name of the provider that a block uses if it names none: its type's prefix.
    pub fn implied_provider(&self) -> &str {
        self.type_name.split('_').next().unwrap_or_default()
    }
}

pub(super) fn implied_provider(local: &str) -> ProviderAddr {
    match local {
        "terraform" => ProviderAddr::terraform(),
        _ => ProviderAddr::public("hashicorp", local),
    }
}

#[derive(Clone, Debug)]
pub struct Requirement {
    pub provider: ProviderAddr,
    /// Whether `source` spells out the host.
    pub names_host: bool,
    pub version: Option<(String, Span)>,
    /// `configuration_aliases`: the configurations that a caller must pass in.
    pub aliases: Vec<Name>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct BackendBlock {
    pub kind: String,
    pub body: Body,
    pub span: Span,
}

impl BackendBlock {
    /// A `cloud` block has no label, and counts as a backend of that kind.
    pub(super) fn new(block: &Block) -> Self {
        let label = block.labels.first().map(|label| &label.text);
        Self {
            kind: label.unwrap_or(&block.kind).to_string(),
            body: block.body.clone(),
            span: block.header.clone(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Repetition {
    Single,
    Count(Expr),
    ForEach(Expr),
    Enabled(Expr),
}

impl Repetition {
    /// Whether there is at most one instance, which has no key.
    pub fn is_single(&self) -> bool {
        matches!(self, Self::Single | Self::Enabled(_))
    }
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub condition: Expr,
    pub error_message: Expr,
}

/// `local`, `local.alias` or `local.alias[key]`
#[derive(Clone, Debug)]
pub struct ProviderRef {
    pub local: Name,
    pub alias: Option<Name>,
    pub key: Option<Expr>,
    pub span: Span,
}

impl fmt::Display for ProviderRef {
    /// Without the key.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.alias {
            Some(alias) => write!(f, "{}.{alias}", self.local),
            None => f.write_str(&self.local),
        }
    }
}

/// A `resource`, `data` or `ephemeral` block.
#[derive(Clone, Debug)]
pub struct ResourceBlock {
    pub address: Resource,
    /// Without the meta-arguments.
    pub body: Body,
    pub repetition: Repetition,
    /// Implied by the type's prefix if the block names none.
    pub provider: ProviderRef,
    pub depends_on: Vec<Expr>,
    pub lifecycle: Lifecycle,
    pub provisioners: Vec<Provisioner>,
    /// The `check` block that this data source is scoped to.
    pub check: Option<Name>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Lifecycle {
    pub create_before_destroy: bool,
    pub prevent_destroy: Protection,
    /// `destroy = false`: the objects are forgotten where they would be destroyed.
    pub skip_destroy: bool,
    pub ignore_changes: IgnoreChanges,
    pub replace_triggered_by: Vec<Trigger>,
    pub preconditions: Vec<Condition>,
    pub postconditions: Vec<Condition>,
}

/// `prevent_destroy`
#[derive(Clone, Debug, Default)]
pub enum Protection {
    #[default]
    Never,
    Always,
    /// It is evaluated once in each instance of the module.
    If(Expr),
}

pub const LOCAL_EXEC: &str = "local-exec";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Create,
    Destroy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnFailure {
    Fail,
    Continue,
}

#[derive(Clone, Debug)]
pub struct Provisioner {
    /// Only [`LOCAL_EXEC`] can run. The others are refused when they would have to.
    pub kind: Name,
    pub when: When,
    pub on_failure: OnFailure,
    /// Nothing connects, but what they refer to counts as a dependency.
    pub connections: Vec<Body>,
    /// Without the meta-arguments and any `connection`.
    pub body: Body,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: Name,
    pub expr: Expr,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct ModuleCall {
    pub name: Name,
    /// May refer to variables and locals. It is evaluated while loading.
    pub source: Expr,
    pub version: Option<Expr>,
    pub repetition: Repetition,
    pub arguments: BTreeMap<Name, Expr>,
    pub providers: Vec<PassedProvider>,
    pub depends_on: Vec<Expr>,
    /// No warnings are given for the deprecated variables and outputs that the module itself uses.
    pub ignore_nested_deprecations: bool,
    pub span: Span,
}

/// An entry of a module call's `providers`.
#[derive(Clone, Debug)]
pub struct PassedProvider {
    pub in_child: ProviderRef,
    pub in_parent: ProviderRef,
}

#[derive(Clone, Debug)]
pub struct ProviderBlock {
    pub local: Name,
    pub provider: ProviderAddr,
    pub alias: Option<Name>,
    pub for_each: Option<Expr>,
    /// The old place for a version constraint.
    pub version: Option<(String, Span)>,
    /// Without the meta-arguments.
    pub body: Body,
    pub span: Span,
}

/// With neither `id` nor `identity`, the ID is to be derived from the resource's block.
#[derive(Clone, Debug)]
pub struct Import {
    pub to: ImportTarget,
    pub id: Option<Expr>,
    pub identity: Option<Expr>,
    pub for_each: Option<Expr>,
    pub provider: Option<ProviderRef>,
    pub span: Span,
}

/// An address whose keys are expressions, relative to the module that holds the block.
#[derive(Clone, Debug)]
pub struct ImportTarget {
    pub module: Vec<(Name, Option<Expr>)>,
    pub resource: Resource,
    pub key: Option<Expr>,
}

/// The addresses are relative to the module that holds the block.
#[derive(Clone, Debug)]
pub struct Moved {
    pub from: Target,
    pub to: Target,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Removed {
    /// Relative to the module that holds the block, and without keys.
    pub from: Target,
    pub destroy: bool,
    pub provisioners: Vec<Provisioner>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Check {
    pub name: Name,
    pub asserts: Vec<Condition>,
    pub span: Span,
}
