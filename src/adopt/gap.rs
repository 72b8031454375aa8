//! Finds the places where a plan differs from the state, each as deep as both sides go.

use super::values::{empty_collection, overlap};
use crate::diff::{pair_sequences, pair_sets};
use crate::provider::Planned;
use crate::rules::TypeRules;
use crate::schema::{Block, Nesting};
use crate::value::{Data, Name, Path, Step, Type, Value, is_blank, is_zero};

/// One part of an object, as the state has it and as the plan wants it.
#[derive(Clone, Debug)]
pub struct Part {
    /// Leads into the state.
    pub path: Path,
    /// What the state has so far. Where the provider does not read it, the live value may be another.
    pub in_state: Value,
    pub wanted: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Configured {
    Omitted,
    Set,
    Unknown,
    /// Only the provider sets it, from other arguments. It is a gap only where a rule names it.
    Derived,
}

#[derive(Clone, Debug)]
pub struct Gap {
    pub part: Part,
    /// The attribute and block names along the path, as a rule writes them.
    pub names: Vec<Name>,
    /// The part that each of `names` leads to.
    pub trail: Vec<Part>,
    pub configured: Configured,
    pub required: bool,
    pub sensitive: bool,
    pub forces_replacement: bool,
    /// The legacy SDK's zero values stand for null.
    pub legacy: bool,
}

impl Gap {
    /// Whether the two sides differ only as null differs from an empty value.
    pub fn is_null_versus_empty(&self) -> bool {
        let Part {
            in_state, wanted, ..
        } = &self.part;
        let dropped_zero = self.legacy && is_zero(in_state) && wanted.is_null();
        self.configured != Configured::Unknown
            && (dropped_zero || (is_blank(in_state) && is_blank(wanted)))
    }

    pub fn is_nested(&self) -> bool {
        self.names.len() > 1
    }

    pub fn is_in_set(&self) -> bool {
        let mut steps = self.part.path.steps().iter();
        steps.any(|step| matches!(step, Step::Element(_)))
    }

    /// Recognises the gap in a later round, when the set elements around it may have changed.
    pub fn key(&self) -> GapKey {
        let path = super::values::nameable(&self.part.path);
        (path, self.names.clone(), self.part.wanted.clone())
    }
}

pub type GapKey = (Path, Vec<Name>, Value);

/// The three versions of an object. None carries marks.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub state: &'a Value,
    pub planned: &'a Value,
    pub config: &'a Value,
}

/// The gaps between `state` and the provider's plan on it.
pub fn in_plan(
    block: &Block,
    rules: &TypeRules,
    (state, config): (&Value, &Value),
    planned: &Planned,
) -> Vec<Gap> {
    let sides = Sides {
        state: &state.unmarked_deep(),
        planned: &planned.object.value.unmarked_deep(),
        config: &config.unmarked_deep(),
    };
    find(block, rules, sides, &planned.replace_paths, planned.legacy)
}

pub fn find(
    block: &Block,
    rules: &TypeRules,
    sides: Sides,
    replace_paths: &[Path],
    legacy: bool,
) -> Vec<Gap> {
    let mut finder = Finder {
        rules,
        replace_paths,
        legacy,
        names: Vec::new(),
        trail: Vec::new(),
        gaps: Vec::new(),
    };
    let root = Shape {
        block: Some(block),
        ..Shape::default()
    };
    finder.visit(&Path::default(), sides, root);
    finder.gaps
}

/// What the schema says about a part. Inside an attribute's value it says nothing more.
#[derive(Clone, Copy, Default)]
struct Shape<'a> {
    /// Describes the part, or its elements.
    block: Option<&'a Block>,
    /// The part is a map of blocks, whose keys are not attribute names.
    keyed: bool,
    required: bool,
    sensitive: bool,
    derived: bool,
}

impl<'a> Shape<'a> {
    fn field(self, name: &str) -> Shape<'a> {
        let attribute = self.block.and_then(|block| block.attributes.get(name));
        let nested = self.block.and_then(|block| block.nested(name));
        Shape {
            block: nested.map(|nested| &nested.block),
            keyed: nested.is_some_and(|nested| nested.nesting == Nesting::Map),
            required: attribute.is_some_and(|a| a.required),
            sensitive: self.sensitive || attribute.is_some_and(|a| a.sensitive),
            derived: self.derived || attribute.is_some_and(|a| !a.is_configurable()),
        }
    }

    fn element(self) -> Self {
        Self {
            keyed: false,
            required: false,
            ..self
        }
    }
}

struct Finder<'a> {
    rules: &'a TypeRules,
    replace_paths: &'a [Path],
    legacy: bool,
    names: Vec<Name>,
    trail: Vec<Part>,
    gaps: Vec<Gap>,
}

impl Finder<'_> {
    fn visit(&mut self, path: &Path, sides: Sides, shape: Shape) {
        if sides.state == sides.planned {
            return;
        }
        match (sides.state.data(), sides.planned.data()) {
            (Data::Object(_), Data::Object(_)) if !shape.keyed => self.fields(path, sides, shape),
            _ if holds_objects(sides.state) && holds_objects(sides.planned) => {
                self.elements(path, sides, shape);
            }
            _ => self.record(path, sides, shape),
        }
    }

    fn fields(&mut self, path: &Path, sides: Sides, shape: Shape) {
        let (Some(state), Some(planned)) = (sides.state.as_fields(), sides.planned.as_fields())
        else {
            return;
        };
        let added = planned.keys().filter(|name| !state.contains_key(*name));
        for name in state.keys().chain(added) {
            let step = Step::Attr(name.clone());
            let [state, planned, config] =
                [sides.state, sides.planned, sides.config].map(|side| child(side, &step));
            if state == planned {
                continue;
            }
            let sides = Sides {
                state: &state,
                planned: &planned,
                config: &config,
            };
            let path = path.join(step);
            self.names.push(name.clone());
            self.trail.push(part_at(&path, sides));
            self.visit(&path, sides, shape.field(name));
            self.names.pop();
            self.trail.pop();
        }
    }

    /// Elements that come or go make the collection a gap of its own. Unless a rule speaks for all
    /// of it, that gap is a real change, and the elements that stay are looked into as well.
    fn elements(&mut self, path: &Path, sides: Sides, shape: Shape) {
        let (pairs, complete) = pair_elements(sides.state, sides.planned);
        if !complete {
            self.record(path, sides, shape);
            if self.rules.forces_preset(&self.names) {
                return;
            }
        }
        let mut configured = std::collections::BTreeMap::new();
        configured.extend(pair_elements(sides.planned, sides.config).0);
        for (in_state, in_plan) in pairs {
            let config = match configured.get(&in_plan) {
                Some(in_config) => child(sides.config, in_config),
                // What the configuration says is not clear, so it must not pass for silent.
                None if !is_blank(sides.config) => child(sides.planned, &in_plan),
                None => Value::null(Type::Dynamic),
            };
            let sides = Sides {
                state: &child(sides.state, &in_state),
                planned: &child(sides.planned, &in_plan),
                config: &config,
            };
            self.visit(&path.join(in_state), sides, shape.element());
        }
    }

    fn record(&mut self, path: &Path, sides: Sides, shape: Shape) {
        // The legacy SDK plans a computed collection as unknown for as long as it is null, and an
        // apply would store an empty one. So that is what is wanted.
        let is_unset = self.legacy && sides.state.is_null() && sides.config.is_null();
        let empty = empty_collection(&sides.state.ty()).filter(|_| is_unset);
        let sides = match &empty {
            Some(planned) if !sides.planned.is_known() => Sides { planned, ..sides },
            _ => sides,
        };
        if shape.derived
            && empty.is_none()
            && !(sides.planned.is_wholly_known() && self.rules.forces_preset(&self.names))
        {
            return;
        }
        let configured = match sides.config {
            _ if shape.derived => Configured::Derived,
            config if !config.is_wholly_known() => Configured::Unknown,
            config if config.is_null() => Configured::Omitted,
            config if shape.block.is_some() && is_blank(config) => Configured::Omitted,
            _ => Configured::Set,
        };
        let part = part_at(path, sides);
        let recomputed = !sides.planned.is_known() && configured == Configured::Omitted;
        if recomputed || (part.in_state == part.wanted && configured != Configured::Unknown) {
            return;
        }
        self.gaps.push(Gap {
            part,
            names: self.names.clone(),
            trail: self.trail.clone(),
            configured,
            required: shape.required,
            sensitive: shape.sensitive,
            forces_replacement: self.replace_paths.iter().any(|p| overlap(p, path)),
            legacy: self.legacy,
        });
    }
}

fn part_at(path: &Path, sides: Sides) -> Part {
    let wanted = if sides.planned.is_known() {
        sides.planned
    } else {
        sides.config
    };
    Part {
        path: path.clone(),
        in_state: sides.state.clone(),
        wanted: wanted.unknown_as_null(),
    }
}

/// The parts of an unknown are unknown, and those of anything else that lacks them are null.
fn child(value: &Value, step: &Step) -> Value {
    match value.child(step) {
        Some(child) => child.clone(),
        None if value.is_known() => Value::null(Type::Dynamic),
        None => Value::unknown(Type::Dynamic),
    }
}

fn holds_objects(collection: &Value) -> bool {
    let mut elements = collection.children();
    elements.any(|element| matches!(element.data(), Data::Object(_)))
}

/// The steps to corresponding elements, and whether every element has a partner.
fn pair_elements(a: &Value, b: &Value) -> (Vec<(Step, Step)>, bool) {
    let steps = |value: &Value| value.steps().map(|(step, _)| step).collect::<Vec<_>>();
    let (from, to) = (steps(a), steps(b));
    let by_index = |pairs: Vec<(Option<usize>, Option<usize>)>| {
        let both = |(i, j): (Option<usize>, Option<usize>)| {
            Some((from.get(i?)?.clone(), to.get(j?)?.clone()))
        };
        pairs.into_iter().filter_map(both).collect::<Vec<_>>()
    };
    let pairs = match (a.data(), a.as_items(), b.as_items()) {
        (Data::Set(_), Some(a), Some(b)) => by_index(pair_sets(a, b)),
        (_, Some(a), Some(b)) if a.len() != b.len() => by_index(pair_sequences(a, b)),
        _ => (from.iter().filter(|step| b.child(step).is_some()))
            .map(|step| (step.clone(), step.clone()))
            .collect(),
    };
    let complete = pairs.len() == from.len() && pairs.len() == to.len();
    (pairs, complete)
}
