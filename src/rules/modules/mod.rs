//! Comparisons that a rule's expressions cannot make. A rule calls one by name, and it does no I/O.

mod helm;
mod manifest;

use crate::value::Value;

pub struct Module {
    pub name: &'static str,
    /// `None` if it cannot tell, which leaves its attributes to the other clauses.
    pub compare: fn(&Subject) -> Option<Comparison>,
    /// The summaries of the provider's warnings about what the module puts right.
    pub answers_warnings: &'static [&'static str],
    pub describe: Option<Describe>,
}

/// From a live object and the witnesses, an argument that import leaves out, for a generated block.
pub type Describe = fn(&Value, &[Option<Value>]) -> Option<(&'static str, Value)>;

pub static MODULES: [Module; 2] = [
    Module {
        name: "helm_values",
        compare: helm::compare,
        answers_warnings: &[],
        describe: None,
    },
    Module {
        name: "kubernetes_manifest",
        compare: manifest::compare,
        answers_warnings: &["Apply needed after 'import'"],
        describe: Some(manifest::describe),
    },
];

/// Whole objects, without marks.
pub struct Subject<'a> {
    pub config: &'a Value,
    /// The configuration with the provider's defaults and without what it ignores or only writes.
    pub wanted: &'a Value,
    pub object: &'a Value,
    /// In the order in which the rule names them. `None` where the call failed.
    pub witnesses: &'a [Option<Value>],
}

pub struct Comparison {
    /// Top-level attributes as a configuration that describes the live object would have them:
    /// the wanted value wherever that is true, and the live one elsewhere. A part that may be a
    /// secret is marked.
    pub values: Vec<(&'static str, Value)>,
    /// The provider's private data says that the object is freshly imported, and must go.
    pub forget_private: bool,
    pub unverified: Option<UnverifiedAttribute>,
}

/// One of the values has differences that may be none.
pub struct UnverifiedAttribute {
    pub name: &'static str,
    /// The value without them.
    pub assumed: Value,
    pub reason: String,
}
