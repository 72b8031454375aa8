//! Follows a value back from an argument to the places where it could be edited.
//!
//! Each step hands a wish on to the expression that the value comes from, with the path adjusted. [`blocks`]
//! starts at the resource block, [`expressions`] and [`functions`] go through one expression, and [`names`]
//! goes on to locals, variables and tables. [`text`] and [`writing`] make the proposals.

mod blocks;
mod expressions;
mod functions;
mod iteration;
mod names;
mod text;
mod writing;

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::wish::Selector;
use super::{Obstacle, Wish};
use crate::address::{Key, ModuleInstance, ModulePath};
use crate::config::{Config, Inputs, Repetition};
use crate::diagnostic::{Source, Span};
use crate::generate::Existing;
use crate::generate::slot::{self, Sdk};
use crate::syntax::{Edit, Expr};
use crate::value::{Name, Value};

/// How many expressions are looked at for one wish. Conditionals multiply the ways back.
const MAX_STEPS: usize = 5_000;

/// A configuration whose expressions can be evaluated, with each object as it is now.
pub trait Evaluated {
    fn config(&self) -> &Config;

    /// `None` for an error.
    fn value(
        &self,
        module: &ModuleInstance,
        bindings: &[(Name, Value)],
        expr: &Expr,
    ) -> Option<Value>;

    /// The managed objects that exist.
    fn objects(&self) -> &[Existing];
}

/// One edit that may fulfil a wish.
pub struct Proposal {
    pub source: Arc<Source>,
    pub edit: Edit,
    /// How deep in modules the place is.
    depth: usize,
}

pub struct Traced {
    /// Those in the root module first, and otherwise the most specific.
    pub proposals: Vec<Proposal>,
    /// The places at which the way back ended without one.
    pub obstacles: Vec<(Obstacle, Span)>,
}

/// `protected` says why the files of a module must not be edited.
pub fn trace(
    (evaluated, inputs): (&dyn Evaluated, &Inputs),
    protected: &dyn Fn(&ModulePath) -> Option<Obstacle>,
    subject: &Existing,
    wish: &Wish,
) -> Traced {
    let mut tracer = Tracer {
        evaluated,
        inputs,
        protected,
        subject,
        found: Traced {
            proposals: Vec::new(),
            obstacles: Vec::new(),
        },
        needs: Vec::new(),
        steps: 0,
    };
    let (address, schema) = (&subject.address, &subject.schema.block);
    let module = evaluated.config().modules.get(&address.module.path());
    if let Some(block) = module.and_then(|module| module.resources.get(&address.resource)) {
        let scope = tracer.repeated(Scope::of(&address.module), &block.repetition, &address.key);
        // Either kind of provider takes a list of objects as an argument, so a wrong guess does no harm.
        tracer.body(
            &block.body,
            &slot::top_level(schema, Sdk::likely(schema)),
            &scope,
            wish,
        );
    }
    tracer.found.proposals.sort_by_key(|it| it.depth);
    tracer.found
}

struct Tracer<'a> {
    evaluated: &'a dyn Evaluated,
    inputs: &'a Inputs,
    protected: &'a dyn Fn(&ModulePath) -> Option<Obstacle>,
    subject: &'a Existing,
    found: Traced,
    /// What wishes have asked of elements that are yet to be added, each with the position of its binding.
    needs: Vec<(usize, Wish)>,
    steps: usize,
}

/// Where an expression is written.
#[derive(Clone)]
struct Scope {
    module: ModuleInstance,
    bindings: Vec<Binding>,
    /// In a tfvars file or a default, where there can be no reference and no function call.
    is_constant: bool,
    /// The bytes of the heredoc whose JSON the expression is a part of.
    json: Option<Range<usize>>,
}

/// A name such as `each`, or the variable of a `for`.
#[derive(Clone)]
struct Binding {
    name: Name,
    value: Value,
    origin: Origin,
    /// Whether it is an object with a `key` and a `value`, and not the element itself.
    has_key: bool,
}

#[derive(Clone)]
enum Origin {
    /// A key or an index, which cannot be edited without making another instance.
    Position,
    Element(Expr, Rc<Scope>, Selector),
    /// An element that is to be added, and whose content is being worked out.
    New,
}

impl Scope {
    fn of(module: &ModuleInstance) -> Self {
        Self {
            module: module.clone(),
            bindings: Vec::new(),
            is_constant: false,
            json: None,
        }
    }

    fn constant(module: &ModuleInstance) -> Self {
        Self {
            is_constant: true,
            ..Self::of(module)
        }
    }

    fn with(&self, name: &str, value: Value, origin: Origin, has_key: bool) -> Self {
        let mut scope = self.clone();
        scope.bindings.push(Binding {
            name: name.into(),
            value,
            origin,
            has_key,
        });
        scope
    }
}

impl Tracer<'_> {
    /// Without marks. `None` for an error.
    fn value(&self, expr: &Expr, scope: &Scope) -> Option<Value> {
        let bindings = scope
            .bindings
            .iter()
            .map(|it| (it.name.clone(), it.value.clone()));
        let value = self
            .evaluated
            .value(&scope.module, &Vec::from_iter(bindings), expr)?;
        Some(value.unmarked_deep())
    }

    fn stop(&mut self, obstacle: Obstacle, span: &Span) {
        self.found.obstacles.push((obstacle, span.clone()));
    }

    /// `scope` with the `each` or `count` of one instance of a block or a module call.
    fn repeated(&self, scope: Scope, repetition: &Repetition, key: &Key) -> Scope {
        match repetition {
            Repetition::Count(_) => scope.with(
                "count",
                Value::object([("index", key.to_value())]),
                Origin::Position,
                false,
            ),
            Repetition::ForEach(table) => {
                let mut instances = self.iterated(table, &scope, "each").into_iter();
                let own = instances.find(|it| it.key == key.to_value());
                own.map_or(scope, |it| it.scope)
            }
            Repetition::Single | Repetition::Enabled(_) => scope,
        }
    }
}
