//! Turns the references in a configuration into edges.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{Graph, Imports, Node};
use crate::address::{ConfigResource, Mode, ModulePath, ProviderConfigAddr};
use crate::config::{
    Condition, Config, Import, Module, ModuleCall, Protection, Repetition, ResourceBlock, Variable,
    When,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Kind, Result, Span};
use crate::engine::dag::{Dag, Id};
use crate::eval::{self, Reference};
use crate::syntax::{Body, Expr};
use crate::value::Name;

impl Graph {
    /// The nodes that give the values which `expr` refers to in the module at `path`.
    pub fn referents(&self, config: &Config, path: &ModulePath, expr: &Expr) -> Result<Vec<Id>> {
        let (mut ids, mut errors) = (Vec::new(), Diagnostics::default());
        for (reference, span) in eval::references(expr) {
            match referent(config, path, reference) {
                Ok(node) => ids.extend(node.and_then(|node| self.dag.id(&node))),
                Err(undeclared) => undeclared.report(&span, &mut errors),
            }
        }
        errors.or(ids)
    }

    /// `stored` are the provider configurations of the objects in state, which may have no block.
    pub fn build<'a>(
        config: &Config,
        stored: impl IntoIterator<Item = &'a ProviderConfigAddr>,
    ) -> Result<Self> {
        let mut builder = Builder {
            config,
            dag: Dag::default(),
            imports: Imports::new(),
            spans: HashMap::new(),
            errors: Diagnostics::default(),
        };
        for (path, module) in &config.modules {
            builder.module(path, module);
        }
        for provider in stored {
            builder.dag.add(Node::provider(provider));
        }
        match builder.dag.order() {
            Ok(order) => builder
                .errors
                .or(Self::new(builder.dag, builder.imports, &order)),
            Err(cycle) => {
                builder.errors.push(builder.cycle_error(&cycle));
                Err(builder.errors)
            }
        }
    }
}

/// The one output that a reference to a module call reads, if it is plain which.
pub fn output_named<'a>(call: &ModuleCall, accessors: &'a [Option<Name>; 2]) -> Option<&'a Name> {
    let keyed = matches!(
        call.repetition,
        Repetition::Count(_) | Repetition::ForEach(_)
    );
    accessors[usize::from(keyed)].as_ref()
}

/// Whether a variable's validations need nothing else, so that they can run before anything uses it.
pub fn checks_itself(variable: &Variable) -> bool {
    let mut references = expressions(&variable.validations).flat_map(eval::references);
    references.all(|(r, _)| matches!(r, Reference::Variable(name) if name == variable.name))
}

fn expressions(conditions: &[Condition]) -> impl Iterator<Item = &Expr> {
    conditions
        .iter()
        .flat_map(|c| [&c.condition, &c.error_message])
}

fn repetition(repetition: &Repetition) -> Option<&Expr> {
    match repetition {
        Repetition::Single => None,
        Repetition::Count(expr) | Repetition::ForEach(expr) | Repetition::Enabled(expr) => {
            Some(expr)
        }
    }
}

struct Builder<'a> {
    config: &'a Config,
    dag: Dag<Node>,
    imports: Imports,
    spans: HashMap<Id, Span>,
    errors: Diagnostics,
}

impl Builder<'_> {
    fn module(&mut self, path: &ModulePath, module: &Module) {
        for (name, variable) in &module.variables {
            let id = self.add_in_module(
                path,
                Node::Variable(path.clone(), name.clone()),
                &variable.span,
            );
            if !checks_itself(variable) {
                let node = Node::Validation(path.clone(), name.clone());
                let validation = self.add_in_module(path, node, &variable.span);
                self.dag.link(validation, id);
                self.refer(validation, path, expressions(&variable.validations));
            }
        }
        for (name, local) in &module.locals {
            let id = self.add_in_module(path, Node::Local(path.clone(), name.clone()), &local.span);
            self.refer(id, path, [&local.expr]);
        }
        for (name, output) in &module.outputs {
            let id =
                self.add_in_module(path, Node::Output(path.clone(), name.clone()), &output.span);
            self.refer(id, path, [&output.expr]);
            self.refer(id, path, expressions(&output.preconditions));
            self.refer(id, path, &output.depends_on);
        }
        for block in &module.providers {
            let node = Node::Provider(crate::engine::provider_address(path, block));
            let id = self.add_in_module(path, node, &block.span);
            self.refer(id, path, &block.for_each);
            self.refer_body(id, path, &block.body);
        }
        for check in &module.checks {
            let id = self.add_in_module(
                path,
                Node::Check(path.clone(), check.name.clone()),
                &check.span,
            );
            self.refer(id, path, expressions(&check.asserts));
        }
        module
            .resources
            .values()
            .for_each(|block| self.resource(path, block));
        module.calls.values().for_each(|call| self.call(path, call));
        module
            .imports
            .iter()
            .for_each(|import| self.import(path, import));
    }

    /// Adds a node that lies between its module's expansion and its close.
    fn add_in_module(&mut self, module: &ModulePath, node: Node, span: &Span) -> Id {
        let id = self.dag.add(node);
        self.spans.insert(id, span.clone());
        if !module.is_root() {
            self.need(id, Node::Expand(module.clone()));
            let close = self.dag.add(Node::Close(module.clone()));
            self.dag.link(close, id);
        }
        id
    }

    fn need(&mut self, id: Id, node: Node) {
        let needed = self.dag.add(node);
        self.dag.link(id, needed);
    }

    fn resource(&mut self, path: &ModulePath, block: &ResourceBlock) {
        let address = ConfigResource {
            module: path.clone(),
            resource: block.address.clone(),
        };
        let id = self.add_in_module(path, Node::Resource(address.clone()), &block.span);
        let lifecycle = &block.lifecycle;
        self.refer_body(id, path, &block.body);
        self.refer(id, path, repetition(&block.repetition));
        self.refer(id, path, &block.depends_on);
        self.refer(id, path, expressions(&lifecycle.preconditions));
        self.refer(id, path, expressions(&lifecycle.postconditions));
        if let Protection::If(expr) = &lifecycle.prevent_destroy {
            self.refer(id, path, [expr]);
        }
        for provisioner in block
            .provisioners
            .iter()
            .filter(|it| it.when == When::Create)
        {
            let bodies = provisioner.connections.iter().chain([&provisioner.body]);
            // A provisioner runs once its own object exists.
            let own = Reference::Resource(block.address.clone());
            let others = bodies
                .flat_map(eval::body_references)
                .filter(|(it, _)| *it != own);
            self.resolve(id, path, others.collect());
        }
        for trigger in &lifecycle.replace_triggered_by {
            self.refer(id, path, &trigger.key);
            let reference = Reference::Resource(trigger.resource.clone());
            self.resolve(id, path, vec![(reference, trigger.span.clone())]);
        }
        let provider = self.config.resolve_provider(path, &block.provider);
        let Some(provider) = self.errors.absorb(provider) else {
            return;
        };
        if let Some((module, key)) = &provider.key {
            let written_in = crate::engine::key_scope(block, module);
            self.refer(id, &written_in, [key]);
        }
        let provider = Node::Provider(provider.address);
        self.need(id, provider.clone());
        if block.address.mode == Mode::Managed {
            let refresh = self.dag.add(Node::Refresh(address));
            self.need(refresh, provider);
            self.dag.link(id, refresh);
        }
    }

    fn call(&mut self, path: &ModulePath, call: &ModuleCall) {
        let child = path.child(&call.name);
        let expand = self.add_in_module(path, Node::Expand(child.clone()), &call.span);
        self.refer(expand, path, repetition(&call.repetition));
        self.refer(expand, path, &call.depends_on);
        let close = self.add_in_module(path, Node::Close(child.clone()), &call.span);
        self.dag.link(close, expand);
        for (name, argument) in &call.arguments {
            let variable = self.dag.add(Node::Variable(child.clone(), name.clone()));
            self.refer(variable, path, [argument]);
        }
    }

    fn import(&mut self, path: &ModulePath, import: &Arc<Import>) {
        let target = crate::engine::import_target(path, import);
        let id = self.dag.add(Node::Import(target.clone()));
        self.imports
            .entry(target.clone())
            .or_default()
            .push((path.clone(), import.clone()));
        self.spans.insert(id, import.span.clone());
        if !path.is_root() {
            self.need(id, Node::Expand(path.clone()));
        }
        let keys = import.to.module.iter().map(|(_, key)| key);
        let arguments = [
            &import.to.key,
            &import.id,
            &import.identity,
            &import.for_each,
        ];
        self.refer(id, path, keys.chain(arguments).flatten());
        self.refer(id, path, import.provider.iter().flat_map(|it| &it.key));
        if crate::engine::block(self.config, &target).is_some() {
            self.need(id, Node::Refresh(target.clone()));
            let resource = self.dag.add(Node::Resource(target));
            self.dag.link(resource, id);
        }
    }

    fn refer<'e>(&mut self, id: Id, path: &ModulePath, exprs: impl IntoIterator<Item = &'e Expr>) {
        self.resolve(
            id,
            path,
            exprs.into_iter().flat_map(eval::references).collect(),
        );
    }

    fn refer_body(&mut self, id: Id, path: &ModulePath, body: &Body) {
        let [certain, mut conditional] = eval::Uses::of_body(body).certain_and_conditional();
        // As in the other tools, an undeclared one of these is an error only once it is evaluated.
        conditional.retain(|(it, _)| referent(self.config, path, it.clone()).is_ok());
        self.resolve(id, path, [certain, conditional].concat());
    }

    fn resolve(&mut self, id: Id, path: &ModulePath, references: Vec<(Reference, Span)>) {
        for (reference, span) in references {
            match referent(self.config, path, reference) {
                Ok(Some(node)) => self.need(id, node),
                Ok(None) => {}
                Err(undeclared) => undeclared.report(&span, &mut self.errors),
            }
        }
    }

    fn cycle_error(&self, cycle: &[Id]) -> Diagnostic {
        let steps = cycle.iter().chain(cycle.first());
        let mut names: Vec<String> = steps.map(|id| self.dag.node(*id).to_string()).collect();
        if names.len() > 2 {
            names.dedup();
        }
        let mut error = Diagnostic::error("Reference cycle")
            .detail(format!(
                "Each of these needs the next: {}.",
                names.join(" -> ")
            ))
            .help("Remove one of the references, or move the value that they share to a local.");
        error.span = cycle.iter().find_map(|id| self.spans.get(id)).cloned();
        error
    }
}

/// The node that produces what a reference in the module at `path` names.
pub fn referent<'a>(
    config: &'a Config,
    path: &ModulePath,
    reference: Reference,
) -> std::result::Result<Option<Node>, Undeclared<'a>> {
    let Some(module) = config.modules.get(path) else {
        return Ok(None);
    };
    Ok(Some(match reference {
        Reference::Variable(name) => {
            declared("variable", &name, &module.variables)?;
            Node::Variable(path.clone(), name)
        }
        Reference::Local(name) => {
            declared("local value", &name, &module.locals)?;
            Node::Local(path.clone(), name)
        }
        Reference::Resource(resource) => {
            declared("resource", &resource, &module.resources)?;
            Node::Resource(ConfigResource {
                module: path.clone(),
                resource,
            })
        }
        Reference::Module { call, accessors } => {
            let child = path.child(&call);
            let call = declared("module", &call, &module.calls)?;
            // An output that does not exist is left to evaluation, where `try` may catch it.
            let exists = |name: &&Name| {
                let module = config.modules.get(&child);
                module.is_some_and(|module| module.outputs.contains_key(*name))
            };
            match output_named(call, &accessors).filter(exists) {
                Some(output) => Node::Output(child, output.clone()),
                None => Node::Close(child),
            }
        }
        Reference::Path(_) | Reference::Workspace | Reference::Applying => return Ok(None),
    }))
}

/// A reference to something that its module does not declare.
pub struct Undeclared<'a> {
    kind: &'static str,
    name: String,
    /// The names of that kind that the module does declare.
    known: Box<dyn Iterator<Item = String> + 'a>,
}

impl Undeclared<'_> {
    pub fn report(self, span: &Span, errors: &mut Diagnostics) {
        let Self { kind, name, known } = self;
        let error = Diagnostic {
            kind: Kind::Undeclared,
            ..Diagnostic::error(format!("Reference to undeclared {kind} `{name}`"))
        }
        .help("Declare it in this module, or correct the name.");
        errors.push(error.suggest(&name, errors.candidates(known)).at(span));
    }
}

fn declared<'a, K: Ord + ToString, T>(
    kind: &'static str,
    name: &K,
    known: &'a BTreeMap<K, T>,
) -> std::result::Result<&'a T, Undeclared<'a>> {
    known.get(name).ok_or_else(|| Undeclared {
        kind,
        name: name.to_string(),
        known: Box::new(known.keys().map(ToString::to_string)),
    })
}
