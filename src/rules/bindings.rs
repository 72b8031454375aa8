//! Evaluates the expressions in rules.

use std::collections::BTreeSet;

use super::{WitnessSource, helpers};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::eval::{Environment, Evaluator, Reference, Scope, Traversal, Uses};
use crate::platform::WorkingDir;
use crate::schema::Block;
use crate::syntax::{Accessor, Expr};
use crate::value::{Name, Path, Step, Type, Value};

/// An expression in a rule.
#[derive(Clone)]
pub struct RuleExpr {
    pub syntax: Expr,
    /// Where the relative paths of functions such as `file` start from.
    pub working_dir: WorkingDir,
}

impl RuleExpr {
    /// Each `NAME` of a `witness.NAME` in it.
    pub fn named_witnesses(&self) -> BTreeSet<Name> {
        let uses = Uses::of(&self.syntax).traversals.into_iter();
        let name = |it: Traversal| match it.accessors().first()? {
            Accessor::Attr(name, _) if &*it.root == "witness" => Some(name.clone()),
            _ => None,
        };
        uses.filter_map(name).collect()
    }
}

/// The variables that a rule's expressions see.
#[derive(Clone)]
pub struct Bindings {
    pub config: Value,
    pub object: Value,
    pub value: Value,
    pub live: Value,
    /// The position in each list on the way to the attribute. That in a set or map is null.
    pub indexes: Value,
    /// Absent where the call failed, so that an expression that needs it settles nothing.
    pub probed: Option<Value>,
    pub witness: Option<Value>,
    /// While matching, the object that each argument refers to, under the argument's name.
    pub parent: Value,
    /// In a `managed_by` clause, the object that may account for `value`.
    pub other: Value,
}

impl Bindings {
    pub fn new(config: &Value, object: &Value) -> Self {
        Self {
            object: object.unmarked_deep(),
            ..Self::of_marked(&config.unmarked_deep())
        }
    }

    /// For a result that has to be secret if what it is made of is.
    pub fn of_marked(config: &Value) -> Self {
        let null = || Value::null(Type::Dynamic);
        Self {
            config: config.clone(),
            object: null(),
            value: null(),
            live: null(),
            indexes: Value::unknown(Type::Dynamic),
            probed: None,
            witness: None,
            parent: Value::unknown(Type::Dynamic),
            other: Value::unknown(Type::Dynamic),
        }
    }

    /// The bindings at one attribute.
    pub fn at(&self, value: &Value, live: &Value) -> Self {
        Self {
            value: value.unmarked_deep(),
            live: live.unmarked_deep(),
            ..self.clone()
        }
    }

    /// The bindings at the attribute that `path` leads to.
    pub fn at_path(&self, path: &Path, value: &Value, live: &Value) -> Self {
        let index = |step: &Step| match step {
            Step::Attr(_) => None,
            Step::Index(index) => Some(Value::from(*index as i64)),
            Step::Key(_) | Step::Element(_) => Some(Value::null(Type::Number)),
        };
        Self {
            indexes: Value::tuple(path.steps().iter().filter_map(index)),
            ..self.at(value, live)
        }
    }

    pub fn evaluate(&self, expr: &RuleExpr) -> Result<Value> {
        self.evaluator(&RuleScope::new(&expr.working_dir))
            .expr(&expr.syntax)
    }

    /// `None` for an error, a null or an unknown.
    pub fn test(&self, expr: &RuleExpr) -> Option<bool> {
        self.evaluate(expr).ok()?.as_bool()
    }

    pub fn arguments(&self, witness: &WitnessSource, schema: &Block) -> Result<Value> {
        let scope = RuleScope::new(&witness.working_dir);
        self.evaluator(&scope).body(&witness.body, schema)
    }

    fn evaluator<'a>(&self, scope: &'a RuleScope) -> Evaluator<'a> {
        let mut evaluator = Evaluator::new(scope)
            .with("config", self.config.clone())
            .with("object", self.object.clone())
            .with("value", self.value.clone())
            .with("live", self.live.clone())
            .with("parent", self.parent.clone())
            .with("other", self.other.clone())
            .with("indexes", self.indexes.clone());
        for (name, answer) in [("probed", &self.probed), ("witness", &self.witness)] {
            // Unknown rather than unbound: `try` and `can` must not turn a failed call into a verdict.
            let answer = answer.clone().unwrap_or(Value::unknown(Type::Dynamic));
            evaluator = evaluator.with(name, answer);
        }
        evaluator
    }
}

struct RuleScope(Environment);

impl RuleScope {
    fn new(working_dir: &WorkingDir) -> Self {
        Self(Environment {
            working_dir: working_dir.clone(),
            ..Environment::default()
        })
    }
}

impl Scope for RuleScope {
    fn lookup(&self, _: &Reference, span: &Span) -> Result<Value> {
        let error = Diagnostic::error("A rule cannot refer to the configuration's objects");
        let help = "Use `value`, `live`, `indexes`, `config`, `object`, `parent`, `other`, `probed` or `witness`.";
        Err(error.at(span).help(help).into())
    }

    fn environment(&self) -> &Environment {
        &self.0
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Option<Result<Value>> {
        helpers::call(name, arguments)
    }
}
