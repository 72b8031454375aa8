//! Makes a configuration out of a live object and a choice for each attribute. It does no I/O.

use std::collections::BTreeMap;

use super::Existing;
use super::placeholder::{Placeholder, Spelling, is_placeholder};
use super::screen::{LikelySecret, Screen};
use super::slot::{self, Form, Names, Sdk, Slot, Traits};
use super::surroundings::Surroundings;
use crate::adopt::nameable;
use crate::eval::call_function;
use crate::rules::{Bindings, Clause, Kind, TypeRules};
use crate::schema::Block;
use crate::value::{Data, Name, Path, Step, Value, is_blank, is_zero, json};

const SECRET: &str = "It is a secret.";
const LIKELY_SECRET: &str = "Its name or its shape says that it is a secret.";
const LIKELY_SECRET_INSIDE: &str =
    "The name or the shape of a part of it says that it is a secret.";
const UNREAD: &str = "The provider needs it, and does not report it.";

/// How much of an attribute is written. Each level says more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Omitted,
    /// As `Lean`, but a block that holds only zero values is left out.
    Sparse,
    /// Without defaults and zero values, and with JSON as `jsonencode` gives it.
    Lean,
    /// As reported, unless it is blank.
    Stated,
    /// As reported, unless it is null.
    Exact,
    /// A placeholder where it is blank.
    Invented,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub level: Level,
    pub spelling: Spelling,
}

/// What became of one slot, over all the objects that have it.
#[derive(Clone, Copy)]
pub struct Seen {
    pub choice: Choice,
    pub traits: Traits,
    pub plain: bool,
    pub reported: bool,
    pub written: bool,
    pub concealed: bool,
}

pub struct Composed {
    pub config: Value,
    pub placeholders: Vec<Placeholder>,
    pub seen: BTreeMap<Names, Seen>,
}

pub type Choices = BTreeMap<Names, Choice>;

pub struct Composer<'a> {
    block: &'a Block,
    sdk: Sdk,
    live: Value,
    rules: &'a TypeRules,
    bindings: Bindings,
    surroundings: &'a Surroundings,
    screen: Screen<'a>,
    /// What the provider plans for a new object that leaves the attribute out.
    pub defaults: BTreeMap<Names, Value>,
}

impl<'a> Composer<'a> {
    pub fn new(
        subject: &'a Existing,
        sdk: Sdk,
        live: Value,
        rules: &'a TypeRules,
        surroundings: &'a Surroundings,
    ) -> Self {
        Self {
            block: &subject.schema.block,
            sdk,
            bindings: Bindings::new(&live, &live),
            screen: Screen::new(subject, &live, surroundings),
            live,
            rules,
            surroundings,
            defaults: BTreeMap::new(),
        }
    }

    /// A slot that `choices` does not name gets the level that its schema and the rules call for.
    pub fn compose(&self, choices: &Choices) -> Composed {
        let mut pass = Pass {
            composer: self,
            choices,
            placeholders: Vec::new(),
            seen: BTreeMap::new(),
        };
        let slots = slot::top_level(self.block, self.sdk);
        let config = pass.object(&slots, &[], &Path::default(), &self.live);
        pass.placeholders.sort();
        pass.placeholders
            .dedup_by(|a, b| a.path.starts_with(&b.path));
        Composed {
            config,
            placeholders: pass.placeholders,
            seen: pass.seen,
        }
    }

    /// The first clause of a chosen kind that names exactly this part and applies to it.
    fn clause(
        &self,
        names: &[Name],
        live: &Value,
        chosen: impl Fn(&Kind) -> bool,
    ) -> Option<&'a Clause> {
        self.rules.clauses().find(|clause| {
            chosen(&clause.kind)
                && clause.depth_in(names) == Some(names.len())
                && clause.applies(&self.bindings.at(live, live))
        })
    }

    fn placeholder_rule(&self, names: &[Name], live: &Value) -> Option<&'a Clause> {
        self.clause(names, live, |kind| matches!(kind, Kind::Placeholder))
    }

    fn first_level(&self, slot: &Slot, names: &[Name], live: &Value) -> Level {
        let id = self.live.get("id").and_then(Value::as_str);
        let has_part = |ty: &Name| id.is_some_and(|id| self.surroundings.has_part(ty, id));
        // An importer's guess is no setting of the object.
        let unwanted = |kind: &Kind| match kind {
            Kind::Omit { beside } => beside.is_empty() || beside.iter().any(has_part),
            Kind::Directive | Kind::Assumed { guessed: true } | Kind::Volatile { .. } => true,
            _ => false,
        };
        let unread = |kind: &Kind| matches!(kind, Kind::Assumed { .. });
        let traits = slot.traits;
        let superseded = traits.deprecated && !traits.sensitive;
        if traits.required {
            let missing = live.is_null()
                || (is_blank(live)
                    && (traits.sensitive || self.clause(names, live, unread).is_some()));
            if missing {
                Level::Invented
            } else {
                Level::Lean
            }
        } else if self.placeholder_rule(names, live).is_some() {
            Level::Invented
        } else if superseded || (!is_blank(live) && self.clause(names, live, unwanted).is_some()) {
            Level::Omitted
        } else if lacks_a_required_argument(slot, live) {
            Level::Sparse
        } else {
            Level::Lean
        }
    }

    /// Whether a person would have had to write it.
    fn is_setting(&self, slot: &Slot, names: &[Name], live: &Value) -> bool {
        match self.defaults.get(names) {
            _ if slot.traits.required => true,
            _ if is_blank(live) => false,
            Some(default) => default != live,
            // Left out, a computed `false` would no longer be checked.
            None if slot.traits.computed && (live.as_bool().is_some() || !slot.legacy) => true,
            None => !is_zero(live),
        }
    }
}

/// Many Reads report a block for a feature that is off, which nobody could have written so. A secret
/// is no sign of that, since it is blank even where the feature is on.
fn lacks_a_required_argument(slot: &Slot, live: &Value) -> bool {
    let slots = slot.inner();
    let lacks_one = |object: &Value| {
        let mut required = (slots.iter()).filter(|it| it.traits.required && !it.traits.sensitive);
        required.any(|slot| object.get(&slot.name).is_some_and(is_blank))
    };
    match slot.is_single() {
        true => lacks_one(live),
        false => live.children().any(lacks_one),
    }
}

fn holds_only_zeros(value: &Value) -> bool {
    let is_part_of_a_block = matches!(value.data(), Data::Object(_)) || value.as_items().is_some();
    is_zero(value) || (is_part_of_a_block && value.children().all(holds_only_zeros))
}

/// One composition in progress.
struct Pass<'a> {
    composer: &'a Composer<'a>,
    choices: &'a Choices,
    placeholders: Vec<Placeholder>,
    seen: BTreeMap<Names, Seen>,
}

/// The slot that is being filled.
#[derive(Clone, Copy)]
struct Position<'a> {
    slot: &'a Slot<'a>,
    names: &'a [Name],
    path: &'a Path,
    choice: Choice,
}

impl Pass<'_> {
    fn object(&mut self, slots: &[Slot], names: &[Name], path: &Path, live: &Value) -> Value {
        let field = |slot: &Slot| {
            let live = live.get(&slot.name).unwrap_or(&slot.absent);
            let path = path.join(Step::Attr(slot.name.clone()));
            let value = if slot.traits.settable {
                self.fill(slot, &slot.below(names), &path, live)
            } else {
                None
            };
            (slot.name.clone(), value.unwrap_or(slot.absent.clone()))
        };
        Value::object(slots.iter().map(field))
    }

    fn fill(&mut self, slot: &Slot, names: &[Name], path: &Path, live: &Value) -> Option<Value> {
        let choice = self.choices.get(names).copied().unwrap_or_else(|| Choice {
            level: self.composer.first_level(slot, names, live),
            spelling: Spelling::default(),
        });
        let place = Position {
            slot,
            names,
            path,
            choice,
        };
        let plain = matches!(slot.form, Form::Plain) || slot.traits.sensitive;
        let earlier = self.placeholders.len();
        let value = match choice.level {
            Level::Omitted => None,
            Level::Sparse if holds_only_zeros(live) => None,
            _ if plain => self.plain(place, live),
            _ => self.nested(place, live),
        };
        let seen = self.seen.entry(names.to_vec()).or_insert(Seen {
            choice,
            traits: slot.traits,
            plain,
            reported: false,
            written: false,
            concealed: false,
        });
        seen.reported |= !is_blank(live);
        seen.written |= value.is_some();
        seen.concealed |= plain && self.placeholders.len() > earlier;
        value
    }

    fn plain(&mut self, place: Position, live: &Value) -> Option<Value> {
        let Position { slot, names, .. } = place;
        let level = place.choice.level;
        if level == Level::Invented && is_blank(live) {
            let rule = self.composer.placeholder_rule(names, live);
            self.note(place.path, rule.map_or(UNREAD, |rule| &rule.reason));
            return Some(place.choice.spelling.invent(&slot.absent.ty()));
        }
        let wanted = match level {
            Level::Sparse | Level::Lean => self.composer.is_setting(slot, names, live),
            Level::Stated => slot.traits.required || !is_blank(live),
            _ => true,
        };
        if live.is_null() || !wanted {
            return None;
        }
        if slot.traits.sensitive && !is_blank(live) {
            self.note(place.path, SECRET);
            return Some(place.choice.spelling.conceal(live));
        }
        Some(self.screened(place, live))
    }

    /// `live` without the secrets that a rule names, that are copies of others, or that look like one.
    fn screened(&mut self, place: Position, live: &Value) -> Value {
        let conceals = |kind: &Kind| matches!(kind, Kind::Placeholder | Kind::Secret);
        let rule = self.composer.clause(place.names, live, conceals);
        let required = place.slot.traits.required;
        let copied = self.composer.screen.is_copied_secret(live, required);
        if !is_blank(live) && (rule.is_some() || copied) {
            self.note(place.path, rule.map_or(SECRET, |rule| &rule.reason));
            return place.choice.spelling.conceal(live);
        }
        match live.data() {
            Data::String(text) => self.screened_text(place, text),
            _ => live.map_children(|step, part| {
                let name = step.name().map(Name::from);
                let names: Names = place.names.iter().cloned().chain(name).collect();
                let (names, path) = (&names, &place.path.join(step.clone()));
                self.screened(
                    Position {
                        names,
                        path,
                        ..place
                    },
                    part,
                )
            }),
        }
    }

    fn screened_text(&mut self, place: Position, text: &str) -> Value {
        let spelling = place.choice.spelling;
        let text = match self.composer.screen.likely_secret(place.path, text) {
            None => text.to_owned(),
            // The rest of the text is kept, unless the provider has refused it with a placeholder inside.
            Some(LikelySecret::Parts(rest)) if spelling.is_first() => {
                self.note(place.path, LIKELY_SECRET_INSIDE);
                rest
            }
            Some(_) => {
                self.note(place.path, LIKELY_SECRET);
                return spelling.conceal(&text.into());
            }
        };
        let json = as_json(&text).filter(|_| place.choice.level <= Level::Lean);
        json.map_or(text.into(), |(_, encoded)| encoded)
    }

    fn nested(&mut self, place: Position, live: &Value) -> Option<Value> {
        let Position { slot, names, .. } = place;
        let level = place.choice.level;
        if is_blank(live) {
            let wanted = level >= Level::Exact || slot.traits.required;
            return (wanted && slot.is_written(live)).then(|| live.clone());
        }
        let slots = slot.inner();
        let value = if slot.is_single() {
            self.object(&slots, names, place.path, live)
        } else {
            live.map_children(|step, object| {
                self.object(&slots, names, &place.path.join(step.clone()), object)
            })
        };
        let is_empty = |object: &Value| {
            let written = |slot: &Slot| object.get(&slot.name).is_some_and(|v| slot.is_written(v));
            !slots.iter().any(written)
        };
        let empty = if slot.is_single() {
            is_empty(&value)
        } else {
            value.children().all(is_empty)
        };
        (!empty || level > Level::Lean || slot.traits.required).then_some(value)
    }

    fn note(&mut self, path: &Path, reason: &str) {
        self.placeholders.push(Placeholder {
            path: nameable(path),
            reason: reason.to_owned(),
        });
    }
}

/// The object or array that `text` spells, and what `jsonencode` makes of that.
pub fn as_json(text: &str) -> Option<(Value, Value)> {
    if !text.trim_start().starts_with(['{', '[']) || is_placeholder(text) {
        return None;
    }
    let decoded = json::decode_implied(text).ok()?;
    decoded.children().next()?;
    let encoded = call_function("jsonencode", std::slice::from_ref(&decoded)).ok()?;
    Some((decoded, encoded))
}
