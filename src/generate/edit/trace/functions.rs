//! Follows a wish through a call to the argument that the value comes from.

use super::expressions::{becomes, set};
use super::{Scope, Tracer};
use crate::eval::call_function;
use crate::generate::edit::wish::{Operation, Selector};
use crate::generate::edit::{Obstacle, Wish};
use crate::syntax::{Call, Expr, ExprKind};
use crate::value::{Step, Value, is_blank};

/// They give back their argument, or do if it is in the form that they give.
const UNCHANGING: [&str; 11] = [
    "tostring",
    "tonumber",
    "tobool",
    "tomap",
    "lower",
    "upper",
    "title",
    "trimspace",
    "chomp",
    "nonsensitive",
    "sensitive",
];

/// They give back the items of their argument, perhaps in another order.
const REORDERING: [&str; 6] = ["tolist", "toset", "sort", "distinct", "compact", "reverse"];

/// Each with its inverse.
const ENCODING: [(&str, &str); 3] = [
    ("jsonencode", "jsondecode"),
    ("yamlencode", "yamldecode"),
    ("base64encode", "base64decode"),
];

impl Tracer<'_> {
    pub(super) fn call(&mut self, expr: &Expr, call: &Call, scope: &Scope, wish: &Wish) {
        let (name, arguments) = (
            &*call.name,
            if call.expand_last {
                &[][..]
            } else {
                &call.arguments
            },
        );
        let current = self.value(expr, scope);
        // What the whole result is to be.
        let wanted = || Some(wish.fulfilled_in(current.as_ref()?)).or_else(|| wish.new_value());
        let inverse = ENCODING
            .iter()
            .find(|(encode, _)| *encode == name)
            .map(|(_, decode)| *decode);
        match (name, arguments) {
            ("jsonencode", [only]) if wish.path.first() == Some(&Selector::Json) => {
                self.expr(only, scope, &wish.at(&wish.path[1..]))
            }
            (_, [only]) if wish.path.is_empty() && wish.operation.removes() => {
                self.expr(only, scope, wish)
            }
            (_, [only]) if let Some(decode) = inverse => {
                let decoded = wanted().and_then(|it| call_function(decode, &[it]).ok());
                decoded
                    .into_iter()
                    .for_each(|it| self.expr(only, scope, &set(it)));
            }
            (_, [only]) if UNCHANGING.contains(&name) => self.expr(only, scope, wish),
            (_, [only]) if REORDERING.contains(&name) => {
                self.expr(only, scope, &by_element(wish, current.as_ref()))
            }
            ("one", [list]) => self.expr(list, scope, &wish.below(&[Selector::Index(0)])),
            ("try", _) => self.first_usable(arguments, scope, wish, |value| value.is_some()),
            ("coalesce" | "coalescelist", _) => {
                self.first_usable(arguments, scope, wish, |value| {
                    value.is_some_and(|it| !is_blank(&it))
                })
            }
            ("lookup", [map, key, default @ ..])
                if let Some(key @ Selector::Name(_)) = self.selector(key, scope) =>
            {
                self.expr(map, scope, &wish.below(&[key]));
                default.iter().for_each(|it| self.expr(it, scope, wish));
            }
            ("element", [list, index])
                if let Some(Selector::Index(index)) = self.selector(index, scope) =>
            {
                let length = self
                    .value(list, scope)
                    .map_or(0, |it| it.children().count());
                self.expr(
                    list,
                    scope,
                    &wish.below(&[Selector::Index(index % length.max(1))]),
                );
            }
            ("merge", [_, ..]) if matches!(wish.path.first(), Some(Selector::Name(_))) => {
                self.merge(arguments, scope, wish)
            }
            ("concat", [_, ..]) => self.concat(arguments, scope, wish),
            ("flatten", [lists]) => self.flatten(lists, scope, &by_element(wish, current.as_ref())),
            ("join" | "split", [separator, joined]) => {
                let inverse = if name == "join" { "split" } else { "join" };
                let arguments = self.value(separator, scope).zip(wanted());
                let undone = arguments.and_then(|(separator, wanted)| {
                    call_function(inverse, &[separator, wanted]).ok()
                });
                undone
                    .into_iter()
                    .for_each(|it| self.expr(joined, scope, &set(it)));
            }
            _ => self.stop(Obstacle::Computed, &expr.span),
        }
    }

    /// An earlier argument that gets a value takes the place of the one that counts now.
    fn first_usable(
        &mut self,
        arguments: &[Expr],
        scope: &Scope,
        wish: &Wish,
        is_usable: fn(Option<Value>) -> bool,
    ) {
        for argument in arguments {
            self.expr(argument, scope, wish);
            let value = self.value(argument, scope);
            if value.as_ref().is_none_or(Value::is_known) && is_usable(value) {
                return;
            }
        }
    }

    /// A key is edited where it is written, even if others share it. Only one that a module writes itself is
    /// overridden, since later arguments are there for that.
    fn merge(&mut self, maps: &[Expr], scope: &Scope, wish: &Wish) {
        let Some(Selector::Name(key)) = wish.path.first() else {
            return;
        };
        let holder = maps.iter().rposition(|map| {
            self.value(map, scope)
                .is_some_and(|it| it.get(key).is_some())
        });
        let overriding = match holder {
            None => maps,
            Some(at)
                if !scope.module.is_root() && matches!(*maps[at].kind, ExprKind::Object(_)) =>
            {
                &maps[at + 1..]
            }
            Some(_) => &[],
        };
        for map in holder
            .map(|at| &maps[at])
            .into_iter()
            .chain(overriding.iter().rev())
        {
            self.expr(map, scope, wish);
        }
    }

    fn concat(&mut self, lists: &[Expr], scope: &Scope, wish: &Wish) {
        let mut end = 0;
        let mut parts = Vec::new();
        for list in lists {
            let start = end;
            end += self
                .value(list, scope)
                .map_or(0, |it| it.children().count());
            parts.push((list, start..end));
        }
        for (list, indexes) in parts.into_iter().rev() {
            let local = |index: &usize| indexes.contains(index).then(|| index - indexes.start);
            let inner = match (wish.path.split_first(), &wish.operation) {
                (Some((Selector::Index(index), rest)), _) => {
                    local(index).map(|it| wish.at(rest).below(&[Selector::Index(it)]))
                }
                (
                    None,
                    Operation::Insert {
                        before: Some(index),
                        item,
                    },
                ) => local(index).map(|it| {
                    Wish::new(
                        Vec::new(),
                        Operation::Insert {
                            before: Some(it),
                            item: item.clone(),
                        },
                    )
                }),
                _ => Some(wish.clone()),
            };
            inner.into_iter().for_each(|it| self.expr(list, scope, &it));
        }
    }

    fn flatten(&mut self, lists: &Expr, scope: &Scope, wish: &Wish) {
        // In `flatten([var.x])` the variable may be one item or a list, and a list can take more.
        if let (ExprKind::Tuple(items), []) = (&*lists.kind, &wish.path[..]) {
            items
                .iter()
                .rev()
                .for_each(|item| self.expr(item, scope, wish));
        }
        let (value, mut paths) = (self.value(lists, scope), Vec::new());
        value.iter().for_each(|value| {
            value.walk(&mut |path, part| {
                let (selectors, is_list) = (
                    path.steps().iter().map(Selector::from),
                    part.as_items().is_some(),
                );
                match wish.path.split_first() {
                    Some((Selector::Element(element), rest))
                        if !is_list && becomes(part, element) =>
                    {
                        paths.push(Vec::from_iter(selectors.chain(rest.iter().cloned())))
                    }
                    None if is_list => paths.push(selectors.collect()),
                    _ => {}
                }
                is_list
            })
        });
        if paths.is_empty() {
            paths.push(wish.path.clone());
        }
        paths
            .iter()
            .rev()
            .for_each(|path| self.expr(lists, scope, &wish.at(path)));
    }
}

/// The wish with the item that it is about named by its value in `list`, and not by its position.
fn by_element(wish: &Wish, list: Option<&Value>) -> Wish {
    match wish.path.split_first() {
        Some((Selector::Index(index), rest))
            if let Some(item) = list.and_then(|it| it.child(&Step::Index(*index))) =>
        {
            wish.at(rest).below(&[Selector::Element(item.clone())])
        }
        _ => wish.clone(),
    }
}
