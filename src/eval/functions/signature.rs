//! How a function is declared, and what its body sees.

use std::ops::Deref;

use crate::value::{ConvertError, Number, Type, Value};

use crate::eval::expr::Frame;
use crate::eval::failure::Failure;

pub(super) type Outcome<T = Value> = Result<T, Fault>;

pub(super) struct Function {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// Describes any further arguments, and how many there may be.
    pub rest: Option<(Parameter, usize)>,
    pub returns: Returns,
    pub body: fn(&Call) -> Outcome,
    /// Whether an unknown result may turn out null.
    pub nullable: bool,
    pub purity: Purity,
}

/// The type of the result. It is asked for only when the result is unknown.
#[derive(Clone, Copy)]
pub(super) enum Returns {
    Fixed(Kind),
    Derived(fn(&Call) -> Outcome<Type>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purity {
    Pure,
    /// Pure, and worth remembering for large arguments.
    Remembered,
    /// Gives a new result on every call.
    Impure,
}

/// A type that can be written in a constant.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Any,
    Bool,
    Number,
    String,
    List(&'static Kind),
    Set(&'static Kind),
    Map(&'static Kind),
}

#[derive(Clone, Copy)]
pub(super) struct Parameter {
    pub kind: Kind,
    pub nullable: bool,
    /// Whether a value that has no type yet still tells the result's type.
    pub untyped: bool,
    pub needs: Needs,
    pub marks: Marking,
}

/// How much of an argument must be known for the body to run.
#[derive(Clone, Copy)]
pub(super) enum Needs {
    Nothing,
    Outside,
    Everything,
}

/// Which of an argument's marks go to the result as a whole.
#[derive(Clone, Copy)]
pub(super) enum Marking {
    All,
    /// Those inside it stay with their values.
    Outer,
    /// The body sees to them.
    None,
}

pub(super) const ANY: Parameter = Parameter::of(Kind::Any);
pub(super) const BOOL: Parameter = Parameter::of(Kind::Bool);
pub(super) const NUMBER: Parameter = Parameter::of(Kind::Number);
pub(super) const STRING: Parameter = Parameter::of(Kind::String);
pub(super) const LIST: Parameter = Parameter::of(Kind::List(&Kind::Any));
pub(super) const STRINGS: Parameter = Parameter::of(Kind::List(&Kind::String));
/// The body runs whatever it is given.
pub(super) const ANYTHING: Parameter = ANY.or_null().or_unknown().or_untyped();

impl Kind {
    pub fn ty(self) -> Type {
        match self {
            Self::Any => Type::Dynamic,
            Self::Bool => Type::Bool,
            Self::Number => Type::Number,
            Self::String => Type::String,
            Self::List(element) => Type::list(element.ty()),
            Self::Set(element) => Type::set(element.ty()),
            Self::Map(element) => Type::map(element.ty()),
        }
    }
}

impl Parameter {
    pub const fn of(kind: Kind) -> Self {
        Self {
            kind,
            nullable: false,
            untyped: false,
            needs: Needs::Outside,
            marks: Marking::All,
        }
    }

    pub const fn or_null(mut self) -> Self {
        self.nullable = true;
        self
    }

    pub const fn or_untyped(mut self) -> Self {
        self.untyped = true;
        self
    }

    pub const fn or_unknown(mut self) -> Self {
        self.needs = Needs::Nothing;
        self
    }

    pub const fn wholly_known(mut self) -> Self {
        self.needs = Needs::Everything;
        self
    }

    pub const fn keeping_inner_marks(mut self) -> Self {
        self.marks = Marking::Outer;
        self
    }

    pub const fn keeping_marks(mut self) -> Self {
        self.marks = Marking::None;
        self
    }
}

impl Function {
    pub const fn new(
        name: &'static str,
        parameters: &'static [Parameter],
        returns: Parameter,
        body: fn(&Call) -> Outcome,
    ) -> Self {
        Self {
            name,
            parameters,
            rest: None,
            returns: Returns::Fixed(returns.kind),
            body,
            nullable: false,
            purity: Purity::Pure,
        }
    }

    pub const fn variadic(mut self, rest: Parameter) -> Self {
        self.rest = Some((rest, usize::MAX));
        self
    }

    pub const fn optional(mut self, rest: Parameter, at_most: usize) -> Self {
        self.rest = Some((rest, at_most));
        self
    }

    pub const fn typed(mut self, derive: fn(&Call) -> Outcome<Type>) -> Self {
        self.returns = Returns::Derived(derive);
        self
    }

    pub const fn nullable(mut self) -> Self {
        self.nullable = true;
        self
    }

    pub const fn remembered(mut self) -> Self {
        self.purity = Purity::Remembered;
        self
    }

    pub const fn impure(mut self) -> Self {
        self.purity = Purity::Impure;
        self
    }
}

/// Dereferences to the arguments, which fit the function's parameters in number and type.
pub(super) struct Call<'a> {
    pub frame: Frame<'a>,
    pub function: &'static Function,
    pub arguments: &'a [Value],
}

impl Deref for Call<'_> {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        self.arguments
    }
}

impl Call<'_> {
    pub fn text(&self, position: usize) -> &str {
        self[position].as_str().unwrap_or_default()
    }

    pub fn number(&self, position: usize) -> Number {
        self[position].as_number().cloned().unwrap_or(0.into())
    }

    pub fn int(&self, position: usize) -> Outcome<i64> {
        let unsuitable = || Fault::argument(position, "it must be a whole number within 64 bits");
        self[position].as_i64().ok_or_else(unsuitable)
    }

    pub fn count(&self, position: usize) -> Outcome<usize> {
        let negative = |_| Fault::argument(position, "it must not be negative");
        self.int(position)?.try_into().map_err(negative)
    }

    pub fn items(&self, position: usize) -> &[Value] {
        self[position].as_items().unwrap_or_default()
    }

    /// The type of a collection's elements.
    pub fn element(&self, position: usize) -> Type {
        let ty = self[position].ty();
        ty.element().cloned().unwrap_or(Type::Dynamic)
    }

    pub fn result_type(&self) -> Outcome<Type> {
        match self.function.returns {
            Returns::Fixed(kind) => Ok(kind.ty()),
            Returns::Derived(derive) => derive(self),
        }
    }

    /// The result when it cannot be told yet.
    pub fn unknown(&self) -> Outcome {
        Ok(Value::unknown(self.result_type()?))
    }

    pub fn expected(&self, position: usize, wanted: &str) -> Fault {
        let found = self[position].ty();
        Fault::argument(position, format!("it must be {wanted}, not a {found}"))
    }
}

pub(super) enum Fault {
    Refused {
        argument: Option<usize>,
        /// Quotes no value.
        reason: String,
        /// May quote values, so it is left out when any argument is marked.
        specifics: Option<String>,
    },
    /// From a limit, or from an expression that the function evaluated.
    Failed(Failure),
}

impl Fault {
    pub fn new(reason: impl Into<String>) -> Self {
        Self::Refused {
            argument: None,
            reason: reason.into(),
            specifics: None,
        }
    }

    pub fn argument(position: usize, reason: impl Into<String>) -> Self {
        Self::Refused {
            argument: Some(position),
            reason: reason.into(),
            specifics: None,
        }
    }

    pub fn unconvertible(position: usize, error: ConvertError) -> Self {
        let fault = Self::argument(position, error.message);
        match error.path {
            path if path.is_empty() => fault,
            path => fault.quoting(format!("at {path}")),
        }
    }

    pub fn quoting(mut self, text: impl ToString) -> Self {
        if let Self::Refused { specifics, .. } = &mut self {
            *specifics = Some(text.to_string());
        }
        self
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}
