//! Follows a wish into the arguments and the nested blocks of a body.

use super::iteration::assembled;
use super::{Origin, Scope, Tracer};
use crate::eval::{DynamicBlock, block_kind};
use crate::generate::edit::Wish;
use crate::generate::edit::wish::{Operation, Selector};
use crate::generate::slot::{Form, Slot};
use crate::schema::Nesting;
use crate::syntax::print::Item;
use crate::syntax::{Block, Body, Content, Expr, Neighbour};
use crate::value::{Type, Value, is_blank};

/// One nested block as the provider sees it.
struct Made<'b> {
    block: &'b Block,
    content: Body,
    scope: Scope,
    /// The collection and the element that a `dynamic` block has made it from.
    from: Option<(Expr, Selector)>,
}

fn content(body: &Body, slots: &[Slot]) -> Content {
    body.outline(&|name| match slots
        .iter()
        .find(|slot| *slot.name == *name)
        .map(|it| &it.form)
    {
        Some(Form::Blocks(nested)) => Some(usize::from(nested.nesting == Nesting::Map)),
        Some(_) => None,
        None => (name == "dynamic").then_some(1),
    })
}

impl Tracer<'_> {
    pub(super) fn body(&mut self, body: &Body, slots: &[Slot], scope: &Scope, wish: &Wish) {
        let Some((Selector::Name(name), rest)) = wish.path.split_first() else {
            return;
        };
        let Some(slot) = slots.iter().find(|slot| slot.name == *name) else {
            return;
        };
        let (content, inner) = (content(body, slots), wish.at(rest));
        if let Some(argument) = content.attributes.iter().find(|it| it.name == *name) {
            if rest.is_empty() && wish.operation.removes() {
                self.remove(&argument.name_span, scope);
            }
            return self.expr(&argument.expr, scope, &inner);
        }
        let blocks: Vec<&Block> = content
            .blocks
            .iter()
            .filter(|it| block_kind(it) == &**name)
            .collect();
        let is_empty_list =
            matches!(&inner.operation, Operation::Set(value) if rest.is_empty() && is_blank(value));
        let takes_blocks = match slot.form {
            Form::Blocks(_) => true,
            Form::Records(_) => !is_empty_list,
            _ => false,
        };
        if (takes_blocks && !body.is_json()) || !blocks.is_empty() {
            self.blocks((body, &blocks), slot, scope, &inner);
        } else if let Some(value) = inner.new_value() {
            self.add(body.span(), scope, &value, &|editor, term| {
                editor.add_argument(body.span().range().start, name, term)
            });
        }
    }

    /// `blocks` are those of the slot's kind in `parent`.
    fn blocks(
        &mut self,
        (parent, blocks): (&Body, &[&Block]),
        slot: &Slot,
        scope: &Scope,
        wish: &Wish,
    ) {
        let (made, slots) = (self.made(blocks, scope), slot.inner());
        let (chosen, rest): (Vec<&Made>, _) = match (wish.path.split_first(), &wish.operation) {
            (None, Operation::Insert { before, item }) => {
                let next = before.and_then(|index| made.get(index));
                return self.add_block((parent, blocks), slot, scope, (next, item));
            }
            (None, Operation::Set(item)) if made.is_empty() && slot.is_single() => {
                return self.add_block((parent, blocks), slot, scope, (None, item));
            }
            _ if slot.is_single() => (made.iter().collect(), &wish.path[..]),
            (Some((Selector::Index(index), rest)), _) => {
                (made.get(*index).into_iter().collect(), rest)
            }
            (Some((Selector::Element(element), rest)), _) => (
                made.iter()
                    .filter(|it| self.describes(it, &slots, element))
                    .collect(),
                rest,
            ),
            (Some((Selector::Name(label), rest)), _) => {
                let has_label = |it: &&Made| {
                    it.from.is_some() || it.block.labels.iter().any(|it| it.text == *label)
                };
                (made.iter().filter(has_label).collect(), rest)
            }
            _ => return,
        };
        for it in chosen {
            match &it.from {
                _ if !(rest.is_empty() && wish.operation.removes()) => {
                    self.body(&it.content, &slots, &it.scope, &wish.at(rest))
                }
                None => self.remove(&it.block.header, scope),
                Some((collection, selector)) => self.expr(
                    collection,
                    scope,
                    &Wish::new(vec![selector.clone()], Operation::Remove),
                ),
            }
        }
    }

    fn made<'b>(&self, blocks: &[&'b Block], scope: &Scope) -> Vec<Made<'b>> {
        let of_block = |block: &&'b Block| match DynamicBlock::of(block) {
            None => vec![Made {
                block,
                content: block.body.clone(),
                scope: scope.clone(),
                from: None,
            }],
            Some(dynamic) => {
                let iterations = self
                    .iterated(&dynamic.for_each, scope, &dynamic.iterator)
                    .into_iter();
                let made = iterations.map(|it| Made {
                    block,
                    content: dynamic.content.clone(),
                    scope: it.scope,
                    from: Some((dynamic.for_each.clone(), it.selector)),
                });
                made.collect()
            }
        };
        blocks.iter().flat_map(of_block).collect()
    }

    /// Whether each argument of the block is as in `element`. Its own blocks are not compared.
    fn describes(&self, made: &Made, slots: &[Slot], element: &Value) -> bool {
        content(&made.content, slots)
            .attributes
            .iter()
            .all(|argument| {
                let field = element.get(&argument.name);
                field.is_some_and(|it| self.stands_for(&argument.expr, &made.scope, it))
            })
    }

    /// `next` is the block that the new one has to come before.
    fn add_block(
        &mut self,
        (parent, blocks): (&Body, &[&Block]),
        slot: &Slot,
        scope: &Scope,
        (next, new): (Option<&Made>, &Value),
    ) {
        for dynamic in blocks.iter().filter_map(|block| DynamicBlock::of(block)) {
            let before = match next.and_then(|it| it.from.as_ref()) {
                Some((_, Selector::Index(index))) => Some(*index),
                _ => None,
            };
            self.add_element(&dynamic, &slot.inner(), scope, (before, new));
        }
        let start = |block: &Block| block.header.range().start;
        let place = match (next, blocks.last()) {
            (Some(next), _) => Neighbour::Before(start(next.block)),
            (None, Some(last)) => Neighbour::After(start(last)),
            (None, None) => Neighbour::None,
        };
        for references in self.reference_choices(scope, new) {
            let block = self.block_item(slot, new, scope, references);
            self.propose(parent.span(), scope, &|editor| {
                editor.add_block(parent.span().range().start, place, &block)
            });
        }
    }

    /// Adds to a `dynamic` block's collection the element that its content would make `new` of.
    fn add_element(
        &mut self,
        dynamic: &DynamicBlock,
        slots: &[Slot],
        scope: &Scope,
        (before, new): (Option<usize>, &Value),
    ) {
        let inside = scope.with(
            &dynamic.iterator,
            Value::unknown(Type::Dynamic),
            Origin::New,
            true,
        );
        let needs = self.needs_of(&inside, new, &|tracer, wish| {
            tracer.body(&dynamic.content, slots, &inside, wish)
        });
        let entry = assembled(&needs).unwrap_or(Value::object::<&str>([]));
        let item = entry
            .get("value")
            .cloned()
            .unwrap_or(Value::object::<&str>([]));
        let wish = match entry.get("key").and_then(Value::as_str) {
            Some(key) => Wish::new(vec![Selector::Name(key.into())], Operation::Set(item)),
            None => Wish::new(Vec::new(), Operation::Insert { before, item }),
        };
        self.expr(&dynamic.for_each, scope, &wish);
    }

    fn block_item(
        &self,
        slot: &Slot,
        value: &Value,
        scope: &Scope,
        references: super::writing::References,
    ) -> Item {
        let (mut arguments, mut blocks) = (Vec::new(), Vec::new());
        let mut slots = slot.inner();
        slots.sort_by_key(|slot| (&*slot.name != "name", !slot.traits.required));
        for slot in &slots {
            let Some(field) = value.get(&slot.name).filter(|it| slot.is_written(it)) else {
                continue;
            };
            match slot.form {
                Form::Blocks(_) | Form::Records(_) if !is_blank(field) => {
                    let nested = if slot.is_single() {
                        vec![field]
                    } else {
                        field.children().collect()
                    };
                    let nested = nested
                        .into_iter()
                        .map(|it| self.block_item(slot, it, scope, references));
                    blocks.extend(nested.flat_map(|block| [Item::Blank, block]));
                }
                _ => arguments.push(Item::attribute(
                    slot.name.clone(),
                    self.term(field, scope, references),
                )),
            }
        }
        let skipped = usize::from(arguments.is_empty());
        arguments.extend(blocks.into_iter().skip(skipped));
        Item::block(slot.name.clone(), &[], arguments)
    }
}
