//! Follows a wish through what is made for each element of a collection: `for`, `for_each` and `dynamic`.

use std::rc::Rc;

use super::{Origin, Scope, Tracer};
use crate::generate::edit::Wish;
use crate::generate::edit::wish::{Operation, Selector};
use crate::syntax::{Expr, For};
use crate::value::{Step, Type, Value, is_blank};

/// One element of a collection, bound to a name.
pub(super) struct Iteration {
    pub key: Value,
    pub selector: Selector,
    pub scope: Scope,
}

impl Tracer<'_> {
    /// Binds `name` to an object with each element's `key` and `value`.
    pub(super) fn iterated(&self, collection: &Expr, scope: &Scope, name: &str) -> Vec<Iteration> {
        self.elements(collection, scope, &|key, value, origin| {
            scope.with(
                name,
                Value::object([("key", key), ("value", value)]),
                origin,
                true,
            )
        })
    }

    fn elements(
        &self,
        collection: &Expr,
        scope: &Scope,
        bind: &dyn Fn(Value, Value, Origin) -> Scope,
    ) -> Vec<Iteration> {
        let (value, outer) = (self.value(collection, scope), Rc::new(scope.clone()));
        let iteration = |(step, element): (Step, &Value)| {
            let selector = Selector::from(&step);
            let key = match step {
                Step::Attr(name) | Step::Key(name) => Value::string(name),
                Step::Index(index) => Value::from(index as i64),
                Step::Element(element) => element,
            };
            let origin = Origin::Element(collection.clone(), outer.clone(), selector.clone());
            Iteration {
                scope: bind(key.clone(), element.clone(), origin),
                key,
                selector,
            }
        };
        value.iter().flat_map(Value::steps).map(iteration).collect()
    }

    pub(super) fn for_expression(&mut self, each: &For, scope: &Scope, wish: &Wish) {
        let binding = &each.binding;
        let bind = |key, value, origin| {
            let scope = match &binding.key {
                Some(name) => scope.with(name, key, Origin::Position, false),
                None => scope.clone(),
            };
            scope.with(&binding.value, value, origin, false)
        };
        let mut kept = self.elements(&binding.collection, scope, &bind);
        kept.retain(|it| {
            each.condition
                .iter()
                .all(|test| self.value(test, &it.scope) == Some(true.into()))
        });
        let chosen = match (wish.path.first(), &each.key) {
            (Some(Selector::Index(index)), None) => kept.get(*index),
            (Some(Selector::Element(element)), None) => kept
                .iter()
                .find(|it| self.stands_for(&each.value, &it.scope, element)),
            (Some(Selector::Name(name)), Some(key)) => kept.iter().find(|it| {
                self.value(key, &it.scope)
                    .is_some_and(|it| it.as_str() == Some(name))
            }),
            _ => None,
        };
        let inner = wish.at(wish.path.iter().skip(1));
        let (key, new) = match (chosen, &wish.path[..], &wish.operation) {
            (Some(it), [_], Operation::Remove) => {
                return self.expr(&binding.collection, scope, &wish.at([&it.selector]));
            }
            (Some(it), ..) => return self.expr(&each.value, &it.scope, &inner),
            (None, [], Operation::Insert { item, .. }) => (None, item),
            (None, [Selector::Name(key)], Operation::Set(value)) => (Some(key), value),
            _ => return,
        };
        let unknown = Value::unknown(Type::Dynamic);
        let scope_of_new = bind(
            key.map_or(unknown.clone(), |it| Value::string(it.clone())),
            unknown,
            Origin::New,
        );
        let needs = self.needs_of(&scope_of_new, new, &|tracer, wish| {
            tracer.expr(&each.value, &scope_of_new, wish)
        });
        if let Some(element) = assembled(&needs) {
            let wish = match key {
                Some(key) => Wish::new(vec![Selector::Name(key.clone())], Operation::Set(element)),
                None => Wish::new(
                    Vec::new(),
                    Operation::Insert {
                        before: None,
                        item: element,
                    },
                ),
            };
            self.expr(&binding.collection, scope, &wish);
        }
    }

    /// What the new element, which is the last binding of `scope`, must hold for `follow` to give `made`.
    pub(super) fn needs_of(
        &mut self,
        scope: &Scope,
        made: &Value,
        follow: &dyn Fn(&mut Self, &Wish),
    ) -> Vec<Wish> {
        let (position, mut needs) = (scope.bindings.len() - 1, Vec::new());
        let (proposals, obstacles) = (self.found.proposals.len(), self.found.obstacles.len());
        for wish in one_for_each_field(made) {
            let earlier = self.needs.len();
            follow(self, &wish);
            let mut own = self
                .needs
                .split_off(earlier)
                .into_iter()
                .filter(|(at, _)| *at == position);
            needs.extend(own.next().map(|(_, need)| need));
        }
        // They would be edits to what all elements have in common.
        self.found.proposals.truncate(proposals);
        self.found.obstacles.truncate(obstacles);
        needs
    }
}

/// The wishes that make `value` out of nothing, with one for each block in it.
fn one_for_each_field(value: &Value) -> Vec<Wish> {
    let Some(fields) = value.as_fields() else {
        return vec![Wish::new(Vec::new(), Operation::Set(value.clone()))];
    };
    let written = fields.iter().filter(|(_, field)| !is_blank(field));
    let wishes = written.flat_map(|(name, field)| {
        let operations = match field
            .as_items()
            .filter(|it| it.iter().all(|it| it.as_fields().is_some()))
        {
            Some(blocks) => blocks
                .iter()
                .map(|it| Operation::Insert {
                    before: None,
                    item: it.clone(),
                })
                .collect(),
            None => vec![Operation::Set(field.clone())],
        };
        operations
            .into_iter()
            .map(|it| Wish::new(vec![Selector::Name(name.clone())], it))
    });
    wishes.collect()
}

/// The least value that fulfils all of `needs`.
pub(super) fn assembled(needs: &[Wish]) -> Option<Value> {
    needs
        .iter()
        .filter_map(Wish::new_value)
        .reduce(|all, next| merged(&all, &next))
}

fn merged(a: &Value, b: &Value) -> Value {
    match (
        a.as_fields().zip(b.as_fields()),
        a.as_items().zip(b.as_items()),
    ) {
        (Some((a, b)), _) => Value::object(a.iter().chain(b).map(|(name, value)| {
            let both = a.get(name).zip(b.get(name));
            (
                name.clone(),
                both.map_or(value.clone(), |(a, b)| merged(a, b)),
            )
        })),
        (_, Some((a, b))) => Value::tuple(a.iter().chain(b).cloned()),
        _ => a.clone(),
    }
}
