//! Follows a wish from a name to where the name gets its value.

use super::{Origin, Scope, Tracer};
use crate::address::ModuleInstance;
use crate::config::{InputSource, ModuleCall, Variable};
use crate::generate::edit::wish::Selector;
use crate::generate::edit::{Obstacle, Wish};
use crate::syntax::{Accessor, Expr};
use crate::value::Name;

impl Tracer<'_> {
    /// `expr` is `root` with these accessors.
    pub(super) fn traversal(
        &mut self,
        expr: &Expr,
        (root, accessors): (&Name, &[Accessor]),
        scope: &Scope,
        wish: &Wish,
    ) {
        let bound = scope.bindings.iter().rposition(|it| it.name == *root);
        match &**root {
            _ if bound.is_some() => {}
            "var" | "local" => {}
            "data" => return self.stop(Obstacle::FromDataSource, &expr.span),
            "path" | "terraform" | "tofu" | "ephemeral" | "count" | "each" => {
                return self.stop(Obstacle::Computed, &expr.span);
            }
            _ => return self.replace_reference(expr, scope, wish),
        }
        let Some(wish) = self.selectors(accessors, scope).map(|it| wish.below(&it)) else {
            return self.stop(Obstacle::Computed, &expr.span);
        };
        if let Some(position) = bound {
            return self.binding(expr, position, scope, &wish);
        }
        let module = self.evaluated.config().modules.get(&scope.module.path());
        let (Some(module), Some((Selector::Name(name), rest))) = (module, wish.path.split_first())
        else {
            return;
        };
        match (&**root, module.locals.get(name), module.variables.get(name)) {
            ("local", Some(local), _) => {
                self.expr(&local.expr, &Scope::of(&scope.module), &wish.at(rest))
            }
            ("var", _, Some(variable)) => self.variable(variable, &scope.module, &wish.at(rest)),
            _ => {}
        }
    }

    /// `None` for a splat, or for an index that is not known.
    pub(super) fn selectors(&self, accessors: &[Accessor], scope: &Scope) -> Option<Vec<Selector>> {
        let selector = |accessor: &Accessor| match accessor {
            Accessor::Attr(name, _) => Some(Selector::Name(name.clone())),
            Accessor::Index(key) => self.selector(key, scope),
            Accessor::Splat(..) => None,
        };
        accessors.iter().map(selector).collect()
    }

    pub(super) fn selector(&self, key: &Expr, scope: &Scope) -> Option<Selector> {
        let key = self.value(key, scope)?;
        match key.as_str() {
            Some(name) => Some(Selector::Name(name.into())),
            None => Some(Selector::Index(key.as_i64()?.try_into().ok()?)),
        }
    }

    fn binding(&mut self, expr: &Expr, position: usize, scope: &Scope, wish: &Wish) {
        let binding = &scope.bindings[position];
        let in_element = match (binding.has_key, wish.path.split_first()) {
            (false, _) => Some(&wish.path[..]),
            (true, Some((Selector::Name(name), rest))) if &**name == "value" => Some(rest),
            (true, _) => None,
        };
        match (&binding.origin, in_element) {
            (Origin::New, _) => self.needs.push((position, wish.clone())),
            (Origin::Element(collection, outer, selector), Some(rest)) => self.expr(
                collection,
                outer,
                &wish.at(rest).below(std::slice::from_ref(selector)),
            ),
            _ => self.stop(Obstacle::Computed, &expr.span),
        }
    }

    fn variable(&mut self, variable: &Variable, module: &ModuleInstance, wish: &Wish) {
        let is_given = match module.steps().split_last() {
            Some(((call, key), outer)) => {
                let caller: ModuleInstance = outer.iter().cloned().collect();
                let module = self.evaluated.config().modules.get(&caller.path());
                module
                    .and_then(|it| it.calls.get(call))
                    .is_some_and(|call| {
                        let scope = self.repeated(Scope::of(&caller), &call.repetition, key);
                        self.argument(call, variable, &scope, wish)
                    })
            }
            None => self.input(variable, wish),
        };
        if let Some(default) = variable.written_default.as_ref().filter(|_| !is_given) {
            self.expr(default, &Scope::constant(module), wish);
        }
    }

    /// Returns whether the root's variable is given a value.
    fn input(&mut self, variable: &Variable, wish: &Wish) -> bool {
        match self.inputs.source(&variable.name) {
            Some(InputSource::File(expr)) => {
                self.expr(expr, &Scope::constant(&ModuleInstance::default()), wish)
            }
            Some(InputSource::Command) => {
                self.stop(Obstacle::NotInFile(variable.name.clone()), &variable.span)
            }
            None => return false,
        }
        true
    }

    /// Returns whether the call has an argument for the variable.
    fn argument(
        &mut self,
        call: &ModuleCall,
        variable: &Variable,
        scope: &Scope,
        wish: &Wish,
    ) -> bool {
        if let Some(argument) = call.arguments.get(&variable.name) {
            if wish.path.is_empty() && wish.operation.removes() {
                self.remove(&argument.span, scope);
            }
            self.expr(argument, scope, wish);
            return true;
        }
        let value = match &variable.default {
            Some(default) if wish.path.is_empty() || default.children().next().is_some() => {
                Some(wish.fulfilled_in(default))
            }
            _ => wish.new_value(),
        };
        if let Some(value) = value.filter(|it| Some(it) != variable.default.as_ref()) {
            self.add(&call.span, scope, &value, &|editor, term| {
                editor.add_argument(
                    editor.brace_after(call.span.range().end)?,
                    &variable.name,
                    term,
                )
            });
        }
        false
    }
}
