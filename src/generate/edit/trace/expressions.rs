//! Follows a wish through one expression.

use std::collections::BTreeSet;

use super::{Scope, Tracer};
use crate::generate::edit::wish::{Operation, Selector};
use crate::generate::edit::{Obstacle, Wish};
use crate::syntax::{BinaryOp, Expr, ExprKind, Neighbour, UnaryOp};
use crate::value::{Data, Name, Type, Value, convert};

impl Tracer<'_> {
    pub(super) fn expr(&mut self, expr: &Expr, scope: &Scope, wish: &Wish) {
        self.steps += 1;
        if self.steps > super::MAX_STEPS {
            return;
        }
        let flag = match &wish.operation {
            Operation::Set(value) if wish.path.is_empty() => value.as_bool(),
            _ => None,
        };
        match (&*expr.kind, flag) {
            (ExprKind::Literal(_) | ExprKind::Template(_), _) => self.text(expr, scope, wish),
            (ExprKind::Parens(inner), _) => self.expr(inner, scope, wish),
            (ExprKind::Tuple(items), _) => {
                self.tuple(expr, items, scope, &self.narrowed(expr, scope, wish))
            }
            (ExprKind::Object(pairs), _) => {
                self.object(expr, pairs, scope, &self.narrowed(expr, scope, wish))
            }
            (ExprKind::Variable(root), _) => self.traversal(expr, (root, &[]), scope, wish),
            (ExprKind::Traverse(source, accessors), _) => {
                match (&*source.kind, self.selectors(accessors, scope)) {
                    (ExprKind::Variable(root), _) => {
                        self.traversal(expr, (root, accessors), scope, wish)
                    }
                    (_, Some(selectors)) => self.expr(source, scope, &wish.below(&selectors)),
                    (_, None) => self.stop(Obstacle::Computed, &expr.span),
                }
            }
            (ExprKind::Call(call), _) => self.call(expr, call, scope, wish),
            (ExprKind::For(each), _) => self.for_expression(each, scope, wish),
            (
                ExprKind::Conditional {
                    condition,
                    then,
                    otherwise,
                },
                _,
            ) => self.conditional(condition, (then, otherwise), scope, wish),
            (ExprKind::Unary(UnaryOp::Not, operand), Some(flag)) => {
                self.expr(operand, scope, &set(!flag))
            }
            (ExprKind::Unary(UnaryOp::Negate, operand), _)
                if matches!(*operand.kind, ExprKind::Literal(_)) =>
            {
                self.replace(expr, scope, wish)
            }
            (ExprKind::Binary(BinaryOp::And | BinaryOp::Or, left, right), Some(_)) => {
                self.expr(right, scope, wish);
                self.expr(left, scope, wish);
            }
            _ => self.stop(Obstacle::Computed, &expr.span),
        }
    }

    /// A wish for a whole collection, as one for the part that differs if there is only one.
    fn narrowed(&self, expr: &Expr, scope: &Scope, wish: &Wish) -> Wish {
        if let (Operation::Set(wanted), []) = (&wish.operation, &wish.path[..])
            && let Some(current) = self.value(expr, scope).filter(Value::is_wholly_known)
            && let [only] = &Wish::between(&current, wanted, &BTreeSet::new())[..]
        {
            return only.clone();
        }
        wish.clone()
    }

    fn conditional(
        &mut self,
        condition: &Expr,
        (then, otherwise): (&Expr, &Expr),
        scope: &Scope,
        wish: &Wish,
    ) {
        let holds = self
            .value(condition, scope)
            .and_then(|it| convert(&it, &Type::Bool).ok()?.as_bool());
        let (taken, other) = if holds == Some(false) {
            (otherwise, then)
        } else {
            (then, otherwise)
        };
        let current = self
            .value(taken, scope)
            .unwrap_or(Value::null(Type::Dynamic));
        if self.stands_for(other, scope, &wish.fulfilled_in(&current)) {
            self.expr(condition, scope, &set(holds == Some(false)));
        }
        self.expr(taken, scope, wish);
        // The condition often asks whether the other branch has a value, so giving it one is enough.
        if !matches!(*other.kind, ExprKind::Literal(_)) {
            self.expr(other, scope, wish);
        }
    }

    fn tuple(&mut self, tuple: &Expr, items: &[Expr], scope: &Scope, wish: &Wish) {
        // `[var.x]` is how a block is made of an optional variable.
        let wrapped = match items {
            [only] if !matches!(*only.kind, ExprKind::Literal(_)) => Some(only),
            _ => None,
        };
        let Some((first, rest)) = wish.path.split_first() else {
            let Operation::Insert { before, item } = &wish.operation else {
                if let (Some(only), Operation::Set(list)) = (wrapped, &wish.operation)
                    && let Some([item]) = list.as_items()
                {
                    self.expr(only, scope, &set(item.clone()));
                }
                return self.replace(tuple, scope, wish);
            };
            let next = before.and_then(|index| items.get(index));
            let place = next.map_or(Neighbour::None, |it| {
                Neighbour::Before(it.span.range().start)
            });
            self.add(&tuple.span, scope, item, &|editor, term| {
                editor.add_item(tuple.span.range().start, place, term)
            });
            return wrapped
                .into_iter()
                .for_each(|only| self.expr(only, scope, &set(item.clone())));
        };
        let item = match first {
            Selector::Index(index) => items.get(*index),
            Selector::Element(element) => {
                items.iter().find(|it| self.stands_for(it, scope, element))
            }
            Selector::Name(_) | Selector::Json => None,
        };
        let Some(item) = item else {
            return;
        };
        let is_removed = rest.is_empty() && wish.operation == Operation::Remove;
        if is_removed {
            self.remove(&item.span, scope);
        }
        if !is_removed || wrapped.is_some() {
            self.expr(item, scope, &wish.at(rest));
        }
    }

    fn object(&mut self, object: &Expr, pairs: &[(Expr, Expr)], scope: &Scope, wish: &Wish) {
        let Some((Selector::Name(name), rest)) = wish.path.split_first() else {
            return self.replace(object, scope, wish);
        };
        let (wanted, inner) = (Value::string(Name::clone(name)), wish.at(rest));
        match pairs
            .iter()
            .rfind(|(key, _)| self.stands_for(key, scope, &wanted))
        {
            Some((key, value)) => {
                if rest.is_empty() && wish.operation.removes() {
                    self.remove(&key.span, scope);
                }
                self.expr(value, scope, &inner);
            }
            None => inner.new_value().into_iter().for_each(|value| {
                self.add(&object.span, scope, &value, &|editor, term| {
                    editor.add_entry(object.span.range().start, name, term)
                });
            }),
        }
    }

    pub(super) fn stands_for(&self, expr: &Expr, scope: &Scope, value: &Value) -> bool {
        self.value(expr, scope)
            .is_some_and(|it| becomes(&it, value))
    }
}

pub(super) fn set(value: impl Into<Value>) -> Wish {
    Wish::new(Vec::new(), Operation::Set(value.into()))
}

/// Whether a written value may be `later` once it is converted and has had its optional attributes filled in.
pub(super) fn becomes(written: &Value, later: &Value) -> bool {
    match (written.as_fields(), later.data()) {
        (Some(fields), Data::Object(_)) => {
            (fields.iter()).all(|(name, it)| later.get(name).is_none_or(|later| becomes(it, later)))
        }
        _ if written.is_null() || later.is_null() => written.is_null() == later.is_null(),
        _ => convert(written, &later.ty()).is_ok_and(|it| it == *later),
    }
}
