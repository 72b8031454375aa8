//! One statement of a rule about some attributes.

use super::bindings::RuleExpr;
use super::{Bindings, Calling, Finding, Listing, Naming, pattern};
use crate::diagnostic::Span;
use crate::platform::WorkingDir;
use crate::rules::modules::Module;
use crate::syntax::Body;
use crate::value::{Data, Name, Path, Type, Value, convert, overlay};

pub struct Clause {
    pub kind: Kind,
    /// Each is the names, or patterns of names, that lead to an attribute or block, at every index.
    pub attributes: Vec<Vec<Name>>,
    /// Where `attributes` is written.
    pub span: Span,
    pub when: Option<RuleExpr>,
    pub reason: String,
}

pub enum Kind {
    Directive,
    Assumed {
        /// The importer or Read invents a value, so the bare one is not the truth.
        guessed: bool,
    },
    Unverified,
    /// The live object may have a value here that nobody can see.
    Unchecked {
        /// The live object may have more than the block sets.
        even_if_set: bool,
    },
    Volatile {
        /// Only the importer makes it up, so the stored value is as good as any.
        keep_first: bool,
    },
    Together,
    Equivalent {
        /// Read puts its own spelling back, so the stored one is restored after every read.
        overwritten: bool,
    },
    Read(Inquiry),
    Implied(Implication),
    Reimport(Reimport),
    /// Read changes the live object, so it is called no more often than Terraform calls it.
    NoProbe,
    /// Holds a copy of a write-only argument.
    Withheld,
    /// Exists to keep a write-only argument, so a copy of one is not blanked here.
    Retained,
    Module {
        module: &'static Module,
        witnesses: Vec<WitnessSource>,
    },
    /// It may hold a secret, although the provider does not mark it.
    Secret,
    /// Two objects with one ID are the same if they agree in it, and different if they do not.
    Identifies,
    /// Two objects with one ID are different if they differ in it.
    Distinguishes,
    /// The type's objects exist only in the state, so deleting one takes nothing from another.
    StateOnly {
        /// Unrelated objects often have the same ID.
        ids_repeat: bool,
    },
    /// Left out of generated blocks.
    Omit {
        /// If there are any, only where an object of one of these types has this one's ID.
        beside: Vec<Name>,
    },
    /// A generated block has this live value, which Read reports only to a block that has it.
    Write(Implication),
    /// A generated block has a placeholder here.
    Placeholder,
    List(Listing),
    /// Discovery leaves the object out.
    Skip {
        /// Only those objects that a list call with these arguments finds.
        listed_with: Option<RuleExpr>,
        /// The types that are listed under it are listed all the same.
        keep_parts: bool,
    },
    /// These maps hold the tags or labels that `discover --tag` looks at.
    Tags,
    /// A reference here means that the object is a part of the one that it refers to.
    Belongs,
    Called(Calling),
    /// Objects of other types write to these attributes, so what one of them accounts for is no drift.
    ManagedBy(Managers),
    /// Where matching finds the candidates for a block.
    Find(Finding),
    Names(Naming),
    /// The deployment that an object is in. A candidate that is in another one does not fit.
    Environment(RuleExpr),
}

/// How to get at a value that a plain Read does not report.
pub struct Inquiry {
    /// To preset at the attribute itself.
    pub decoy: Option<RuleExpr>,
    /// An object of top-level attributes to preset.
    pub probe: Option<RuleExpr>,
    pub witness: Option<WitnessSource>,
    pub confirm: Option<RuleExpr>,
}

/// How the rest of the object, or a witness, shows a live value, whatever is configured.
pub struct Implication {
    pub equals: RuleExpr,
    pub witnesses: Consulted,
    /// The importer or Read invents a value, so one that is not zero is replaced too.
    pub guessed: bool,
    /// Read puts its wrong value back, so it is corrected after every read.
    pub overwritten: bool,
}

/// The witnesses of an `implied` clause.
pub enum Consulted {
    None,
    /// A block in the clause. `witness` is its result.
    Own(WitnessSource),
    /// Blocks in the type's rules. `witness` has each result under its name.
    Named(Vec<Name>),
}

/// Another import ID for the same object, for an importer that copies values from the ID.
pub struct Reimport {
    pub id: RuleExpr,
    pub confirm: Option<RuleExpr>,
}

/// The objects that write to an attribute of another.
pub struct Managers {
    /// Patterns, in which `*` stands for any text.
    pub types: Vec<Name>,
    /// Their argument that names the other object.
    pub through: Name,
}

/// A data source and its arguments.
#[derive(Clone)]
pub struct WitnessSource {
    pub type_name: Name,
    pub span: Span,
    pub body: Body,
    pub working_dir: WorkingDir,
}

impl Kind {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Directive => "directive",
            Self::Assumed { .. } => "assumed",
            Self::Unverified => "unverified",
            Self::Unchecked { .. } => "unchecked",
            Self::Volatile { .. } => "volatile",
            Self::Together => "together",
            Self::Equivalent { .. } => "equivalent",
            Self::Read(_) => "read",
            Self::Implied(_) => "implied",
            Self::Reimport(_) => "reimport",
            Self::NoProbe => "no_probe",
            Self::Withheld => "withheld",
            Self::Retained => "retained",
            Self::Module { .. } => "module",
            Self::Secret => "secret",
            Self::Identifies => "identifies",
            Self::Distinguishes => "distinguishes",
            Self::StateOnly { .. } => "state_only",
            Self::Omit { .. } => "omit",
            Self::Write(_) => "write",
            Self::Placeholder => "placeholder",
            Self::List(_) => "list",
            Self::Skip { .. } => "skip",
            Self::Tags => "tags",
            Self::Belongs => "belongs",
            Self::Called(_) => "called",
            Self::ManagedBy(_) => "managed_by",
            Self::Find(_) => "find",
            Self::Names(_) => "names",
            Self::Environment(_) => "environment",
        }
    }

    /// Whether it speaks of some attributes, and not of the whole object or type.
    pub fn takes_attributes(&self) -> bool {
        !matches!(
            self,
            Self::List(_)
                | Self::Skip { .. }
                | Self::StateOnly { .. }
                | Self::NoProbe
                | Self::Called(_)
                | Self::Find(_)
                | Self::Names(_)
                | Self::Environment(_)
        )
    }

    /// Whether it accepts a configured value that nothing has confirmed.
    pub fn takes_on_trust(&self) -> bool {
        matches!(self, Self::Directive | Self::Assumed { .. })
    }

    /// Whether it is applied again after every read.
    pub fn is_overwritten(&self) -> bool {
        match self {
            Self::Equivalent { overwritten } => *overwritten,
            Self::Implied(implication) => implication.overwritten,
            _ => false,
        }
    }

    /// Whether it calls for a preset even where the bare value is not blank.
    pub fn forces_preset(&self) -> bool {
        matches!(
            self,
            Self::Directive
                | Self::Assumed { guessed: true }
                | Self::Together
                | Self::Equivalent { .. }
                | Self::Read(_)
        )
    }
}

impl Clause {
    /// Whether it is about the whole of a top-level attribute.
    pub fn covers_attribute(&self, name: &Name) -> bool {
        self.depth_in(std::slice::from_ref(name)).is_some()
    }

    /// How many of `names` the clause spells out, if it covers the attribute that they lead to.
    pub fn depth_in(&self, names: &[Name]) -> Option<usize> {
        let covers = |patterns: &&Vec<Name>| {
            let mut pairs = patterns.iter().zip(names);
            patterns.len() <= names.len() && pairs.all(|(p, name)| pattern::matches(p, name))
        };
        let covering = self.attributes.iter().filter(covers);
        covering.map(Vec::len).max()
    }

    pub fn applies(&self, bindings: &Bindings) -> bool {
        let mut when = self.when.iter();
        when.all(|when| bindings.test(when) == Some(true))
    }

    /// As [`Self::applies`], but a condition that cannot be evaluated counts as true.
    pub fn may_apply(&self, bindings: &Bindings) -> bool {
        let mut when = self.when.iter();
        when.all(|when| bindings.test(when) != Some(false))
    }

    /// Each part of `object` that the clause names and for which `replace` has a value, with that.
    pub fn replacements(
        &self,
        object: &Value,
        replace: &mut impl FnMut(&Path, &Value) -> Option<Value>,
    ) -> Vec<(Path, Value)> {
        let mut parts = Vec::new();
        for names in &self.attributes {
            each_named(object, &Path::default(), names, &mut |path, part| {
                parts.extend(replace(path, part).map(|new| (path.clone(), new)));
            });
        }
        parts
    }

    pub fn rewrite(
        &self,
        object: &Value,
        replace: &mut impl FnMut(&Path, &Value) -> Option<Value>,
    ) -> Value {
        overlay(object, &self.replacements(object, replace))
    }

    /// Each part of `object` that the clause names.
    pub fn parts(&self, object: &Value) -> Vec<(Path, Value)> {
        self.replacements(object, &mut |_, part| Some(part.clone()))
    }
}

fn each_named(value: &Value, path: &Path, names: &[Name], visit: &mut impl FnMut(&Path, &Value)) {
    let Some((first, rest)) = names.split_first() else {
        return visit(path, value);
    };
    let is_object = matches!(value.data(), Data::Object(_));
    for (step, child) in value.steps() {
        if !is_object {
            each_named(child, &path.join(step), names, visit);
        } else if step
            .name()
            .is_some_and(|name| pattern::matches(first, name))
        {
            each_named(child, &path.join(step), rest, visit);
        }
    }
}

impl Inquiry {
    pub fn presets_anything(&self) -> bool {
        self.decoy.is_some() || self.probe.is_some()
    }

    /// Whether it is `confirm = false`: Read reports the attribute whenever the live object has it.
    pub fn always_refutes(&self) -> bool {
        let any = Value::unknown(Type::Dynamic);
        let bindings = Bindings::new(&any, &any).at(&any, &any);
        (self.confirm.as_ref()).is_some_and(|confirm| bindings.test(confirm) == Some(false))
    }

    /// What to preset in order to learn about the attribute at `path`. `None` if an expression
    /// fails, or if a mere echo of the decoy would count as confirmation.
    pub fn presets(&self, path: &Path, bindings: &Bindings) -> Option<Vec<(Path, Value)>> {
        let typed = |value: &Value, ty: Type| convert(value, &ty).ok();
        let mut presets = Vec::new();
        if let Some(decoy) = &self.decoy {
            let decoy = typed(&bindings.evaluate(decoy).ok()?, bindings.value.ty())?;
            if decoy == bindings.value && self.confirm.is_none() {
                return None;
            }
            presets.push((path.clone(), decoy));
        }
        if let Some(probe) = &self.probe {
            for (name, value) in bindings.evaluate(probe).ok()?.as_fields()? {
                let value = typed(value, bindings.object.get(name)?.ty())?;
                presets.push((Path::attr(name.clone()), value));
            }
        }
        let known = presets.iter().all(|(_, value)| value.is_wholly_known());
        known.then_some(presets)
    }
}
