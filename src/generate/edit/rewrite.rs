//! Puts live values into a configuration wherever the provider's plan differs from them. It does no I/O.

use super::Obstacle;
use crate::adopt::{alike, counterpart, nameable};
use crate::diff::{pair_sequences, pair_sets};
use crate::generate::slot::{Form, Slot};
use crate::value::{Data, Path, Step, Type, Value, convert, is_blank, is_zero, with_fields};

/// Schemas do not say what a provider takes for "not set", so these are tried in turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// As a person would write it, with no empty values.
    Plain,
    /// No `false` or zero either, and no computed values in a new block.
    Sparse,
    /// Whatever is not null.
    Exact,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Sparse, Self::Exact];
}

/// One part of an object. Each side has the marks of the parts around it.
#[derive(Clone)]
pub struct Sides {
    /// Leads into `live`.
    pub path: Path,
    pub written: Value,
    pub planned: Value,
    pub live: Value,
}

pub struct Rewriter<'a> {
    pub style: Style,
    /// Why the live value at a path must not be written, unless it is for being secret.
    pub forbids: &'a dyn Fn(&Path, &Value) -> Option<Obstacle>,
    pub refused: Vec<(Path, Obstacle)>,
}

impl Sides {
    fn field(&self, step: &Step) -> Self {
        let part = |side: &Value| match side.child(step) {
            Some(part) => part.clone().marked(side.marks()),
            None => Value::null(Type::Dynamic),
        };
        Self {
            path: self.path.join(step.clone()),
            written: part(&self.written),
            planned: part(&self.planned),
            live: part(&self.live),
        }
    }

    /// What is not known yet cannot be compared.
    fn agree(&self) -> bool {
        alike(&self.planned, &self.live) || !self.planned.is_known() || !self.written.is_known()
    }
}

impl Rewriter<'_> {
    /// An object with these of its slots rewritten.
    pub fn object(&mut self, slots: &[&Slot], sides: &Sides) -> Value {
        sides.written.map_children(|step, written| {
            let slot = slots.iter().find(|slot| step.name() == Some(&slot.name));
            let field = sides.field(step);
            match slot.filter(|it| it.traits.settable && !it.traits.write_only && !field.agree()) {
                None => written.clone(),
                Some(slot) if matches!(slot.form, Form::Plain) => {
                    // To leave a computed argument out would accept any value from now on, and not just the empty one.
                    let must_stay =
                        slot.traits.computed && self.style == Style::Plain && !field.live.is_null();
                    self.plain(&field, slot.traits.required || must_stay)
                }
                Some(slot) => self.nested(slot, &field),
            }
        })
    }

    /// False, and notes why, if `new` must not take the place of `written`.
    fn allows(&mut self, path: &Path, written: &Value, new: &Value) -> bool {
        let obstacle = match holds_secret(written) || holds_secret(new) {
            true => Some(Obstacle::Secret),
            false => (self.forbids)(path, new),
        };
        let is_allowed = obstacle.is_none();
        self.refused.extend(obstacle.map(|it| (nameable(path), it)));
        is_allowed
    }

    fn plain(&mut self, sides: &Sides, is_required: bool) -> Value {
        let Sides {
            path,
            written,
            live,
            ..
        } = sides;
        let is_secret = !(written.marks() | live.marks()).is_empty();
        if live.as_fields().is_some()
            && !is_blank(live)
            && !is_secret
            && (self.forbids)(path, live).is_none()
        {
            return self.entries(sides);
        }
        if !self.allows(path, written, live) || !written.is_wholly_known() {
            return written.clone();
        }
        let is_left_out = match self.style {
            Style::Plain => is_blank(live),
            Style::Sparse => is_zero(live),
            Style::Exact => false,
        };
        match (live.is_null(), is_required) {
            (true, true) => {
                self.refused.push((nameable(path), Obstacle::Unreadable));
                written.clone()
            }
            (false, false) if is_left_out => Value::null(live.ty()),
            // Where any type will do, a number stays a number although the provider reports it as text.
            _ if self.style == Style::Plain && written.ty().is_primitive() => {
                convert(live, &written.ty()).unwrap_or(live.clone())
            }
            _ => live.unmarked_deep(),
        }
    }

    /// The plan may have entries that the block does not, such as a provider's defaults.
    fn entries(&mut self, sides: &Sides) -> Value {
        let mut fields = sides.written.as_fields().cloned().unwrap_or_default();
        let steps = sides
            .live
            .steps()
            .chain(sides.planned.steps())
            .map(|(step, _)| step);
        for step in std::collections::BTreeSet::from_iter(steps) {
            let (entry, name) = (sides.field(&step), step.name().unwrap_or_default());
            if entry.planned == entry.live || !entry.planned.is_known() {
                continue;
            }
            if !entry.live.is_null() {
                fields.insert(name.into(), self.plain(&entry, true));
            } else if self.allows(&entry.path, &entry.written, &entry.live) {
                fields.remove(name);
            }
        }
        fields.retain(|name, value| !value.is_null() || sides.written.get(name).is_some());
        match fields.is_empty() && sides.written.is_null() {
            true => sides.written.clone(),
            false => with_fields(&sides.live, fields),
        }
    }

    fn nested(&mut self, slot: &Slot, sides: &Sides) -> Value {
        let inner = slot.inner();
        let slots = Vec::from_iter(&inner);
        if slot.is_single() {
            let (written, live) = (Some(&sides.written), Some(&sides.live));
            let pair = (
                written.filter(|it| !it.is_null()),
                live.filter(|it| !it.is_null()),
            );
            return self
                .block(&slots, sides, pair)
                .unwrap_or(slot.absent.clone());
        }
        let mut blocks = Vec::new();
        for (planned_at, live_at) in pairs(&sides.planned, &sides.live) {
            let at = |step: &Option<Step>| step.as_ref().map(|it| Path::from_iter([it.clone()]));
            let part = |side: &Value, step| {
                let part = at(step).and_then(|path| side.at(&path).cloned());
                part.unwrap_or(Value::null(Type::Dynamic))
                    .marked(side.marks())
            };
            let written =
                at(&planned_at).map(|path| counterpart(&sides.planned, &path, &sides.written));
            let Some(step) = live_at.clone().or(planned_at.clone()) else {
                continue;
            };
            let element = Sides {
                path: sides.path.join(step.clone()),
                written: written
                    .unwrap_or(Value::null(Type::Dynamic))
                    .marked(sides.written.marks()),
                planned: part(&sides.planned, &planned_at),
                live: part(&sides.live, &live_at),
            };
            // The provider keeps this block although it is not written.
            if element.written.is_null() && planned_at.is_some() && element.agree() {
                continue;
            }
            let pair = (
                Some(&element.written).filter(|it| !it.is_null()),
                live_at.map(|_| &element.live),
            );
            blocks.extend(
                self.block(&slots, &element, pair)
                    .map(|block| (step, block)),
            );
        }
        match (blocks.is_empty(), slot.absent.ty()) {
            (true, _) if self.style != Style::Exact || sides.live.is_null() => slot.absent.clone(),
            (_, Type::Set(element)) => {
                Value::set(Type::clone(&element), blocks.into_iter().map(|it| it.1))
            }
            (_, Type::List(element)) => {
                Value::list(Type::clone(&element), blocks.into_iter().map(|it| it.1))
            }
            _ if sides.live.as_items().is_some() => Value::tuple(blocks.into_iter().map(|it| it.1)),
            _ => {
                let named = blocks
                    .into_iter()
                    .filter_map(|(step, block)| Some((step.name()?.into(), block)));
                with_fields(&sides.live, named.collect())
            }
        }
    }

    /// `None` if there is to be no such block.
    fn block(
        &mut self,
        slots: &[&Slot],
        sides: &Sides,
        (written, live): (Option<&Value>, Option<&Value>),
    ) -> Option<Value> {
        match (written, live) {
            (Some(_), Some(_)) => Some(self.object(slots, sides)),
            (Some(written), None) => {
                (!self.allows(&sides.path, written, &sides.live)).then(|| written.clone())
            }
            (None, Some(live)) => {
                let new = self.new_block(slots, live);
                self.allows(&sides.path, &sides.written, &new)
                    .then(|| new.unmarked_deep())
            }
            (None, None) => None,
        }
    }

    fn new_block(&self, slots: &[&Slot], live: &Value) -> Value {
        let field = |slot: &&Slot| {
            let (traits, value) = (slot.traits, live.get(&slot.name).unwrap_or(&slot.absent));
            let is_written = match self.style {
                _ if !traits.settable || value.is_null() => false,
                _ if traits.required => true,
                Style::Plain => !(is_zero(value) || traits.deprecated),
                Style::Sparse => !(is_zero(value) || traits.deprecated || traits.computed),
                Style::Exact => true,
            };
            let inner = slot.inner();
            let new_block = |block: &Value| self.new_block(&Vec::from_iter(&inner), block);
            let value = match slot.form {
                _ if !is_written => slot.absent.clone(),
                Form::Plain => value.clone(),
                _ if slot.is_single() => new_block(value),
                _ => value.map_children(|_, block| new_block(block)),
            };
            (slot.name.clone(), value)
        };
        Value::object(slots.iter().map(field)).marked(live.marks())
    }
}

/// The schema marks a secret attribute even where it has no value.
fn holds_secret(value: &Value) -> bool {
    (!value.marks().is_empty() && !is_blank(value)) || value.children().any(holds_secret)
}

/// The steps to corresponding blocks, in the order of the live ones.
fn pairs(planned: &Value, live: &Value) -> Vec<(Option<Step>, Option<Step>)> {
    let [from, to] = [planned, live].map(|side| Vec::from_iter(side.steps().map(|(step, _)| step)));
    if planned.as_fields().is_some() || live.as_fields().is_some() {
        let labels = std::collections::BTreeSet::from_iter(from.iter().chain(&to));
        let present = |side: &[Step], label: &Step| side.contains(label).then(|| label.clone());
        return labels
            .into_iter()
            .map(|it| (present(&from, it), present(&to, it)))
            .collect();
    }
    let [old, new] = [planned, live].map(|side| side.as_items().unwrap_or_default());
    let indexes = match [planned, live]
        .iter()
        .any(|it| matches!(it.data(), Data::Set(_)))
    {
        true => pair_sets(old, new),
        false => pair_sequences(old, new),
    };
    let step = |steps: &[Step], index: Option<usize>| steps.get(index?).cloned();
    indexes
        .into_iter()
        .map(|(i, j)| (step(&from, i), step(&to, j)))
        .collect()
}
