//! Evaluates `import` blocks, and fetches the objects that they name.

use super::expansion::unknown_repetition;
use super::{EvalContext, Run};
use crate::address::{ConfigResource, Instance, Key, ModuleInstance};
use crate::config::Import;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Claim, Lookup, Wanted};
use crate::plan::Work;
use crate::provider::{ImportKey, Object, Operations};
use crate::syntax::Expr;
use crate::value::{self, Marks, Type, Value};

impl Run<'_> {
    /// What the `import` blocks that aim at `target` ask for.
    pub async fn evaluate_imports(&self, target: &ConfigResource) -> Result<Vec<Wanted>> {
        let mut wanted = Vec::new();
        for (path, import) in self.graph.imports(target) {
            let job = async |module: &ModuleInstance| {
                let mut wanted = Vec::new();
                for context in self.import_contexts(module, import).await? {
                    wanted.push(self.evaluate_import(import, &context).await?);
                }
                Ok(wanted)
            };
            wanted.extend(
                self.in_each_instance(path, job)
                    .await?
                    .into_iter()
                    .flatten(),
            );
        }
        Ok(wanted)
    }

    /// What an `import` block of the root module asks for, each with the key of its provider.
    pub async fn evaluate_with_provider_keys(&self, import: &Import) -> Result<Vec<(Wanted, Key)>> {
        let mut wanted = Vec::new();
        for context in self
            .import_contexts(&ModuleInstance::default(), import)
            .await?
        {
            let key = match import.provider.as_ref().and_then(|p| p.key.as_ref()) {
                Some(expr) => self.provider_key(&context, expr).await?,
                None => Key::None,
            };
            wanted.push((self.evaluate_import(import, &context).await?, key));
        }
        Ok(wanted)
    }

    async fn import_contexts(
        &self,
        module: &ModuleInstance,
        import: &Import,
    ) -> Result<Vec<EvalContext>> {
        let context = EvalContext::new(module);
        let Some(expr) = &import.for_each else {
            return Ok(vec![context]);
        };
        let items = self.evaluate(&context, |e| e.import_for_each(expr)).await?;
        let items = items.ok_or_else(|| unknown_repetition("for_each", &expr.span))?;
        Ok(items
            .into_iter()
            .map(|(key, value)| context.with_each(key.to_value(), value))
            .collect())
    }

    async fn evaluate_import(&self, import: &Import, context: &EvalContext) -> Result<Wanted> {
        let mut module = context.module.clone();
        for (call, key) in &import.to.module {
            module = module.child(call, self.import_key(context, key.as_ref()).await?);
        }
        let key = self.import_key(context, import.to.key.as_ref()).await?;
        let lookup = match (&import.id, &import.identity) {
            (Some(id), _) => Lookup::Key(ImportKey::Id(self.import_id(context, id).await?)),
            (None, Some(identity)) => {
                Lookup::Key(ImportKey::Identity(self.settled(context, identity).await?))
            }
            (None, None) => Lookup::Derive,
        };
        Ok(Wanted {
            address: Instance {
                module,
                resource: import.to.resource.clone(),
                key,
            },
            lookup,
            claim: Claim::Block,
            span: Some(import.span.clone()),
        })
    }

    async fn import_key(&self, context: &EvalContext, expr: Option<&Expr>) -> Result<Key> {
        let Some(expr) = expr else {
            return Ok(Key::None);
        };
        let key = self.settled(context, expr).await?;
        Key::from_value(&key)
            .filter(|_| key.marks().is_empty())
            .ok_or_else(|| {
                let help = "Use a string or a whole number that is not secret.";
                Diagnostic::error("Invalid instance key")
                    .help(help)
                    .at(&expr.span)
                    .into()
            })
    }

    async fn import_id(&self, context: &EvalContext, expr: &Expr) -> Result<Value> {
        let id = value::convert(&self.settled(context, expr).await?, &Type::String).ok();
        id.filter(|id| id.as_str().is_some_and(|text| !text.is_empty()))
            .ok_or_else(|| {
                let help = "Use a string that is not empty.";
                Diagnostic::error("Invalid import ID")
                    .help(help)
                    .at(&expr.span)
                    .into()
            })
    }

    /// A value that is known now and may be kept in a plan.
    async fn settled(&self, context: &EvalContext, expr: &Expr) -> Result<Value> {
        let value = self.evaluate(context, |e| e.expr(expr)).await?;
        let problem = match value.is_wholly_known() {
            false => "is not known until apply",
            true if value.deep_marks().contains(Marks::EPHEMERAL) => "is ephemeral",
            true => return Ok(value),
        };
        let error = Diagnostic::error(format!("This part of an import {problem}"));
        Err(error
            .help("Use a literal, a variable or a data source.")
            .at(&expr.span)
            .into())
    }

    /// The live object that `wanted` names, as the provider first reports it.
    pub async fn fetch(&self, wanted: &Wanted, ops: &Operations) -> Result<Object> {
        let address = &wanted.address;
        let read = async {
            let object = match &wanted.lookup {
                Lookup::Key(key) => ops.import(key).await?,
                Lookup::Copy(stored) => {
                    self.engine
                        .adopter
                        .refresh(ops, &ops.upgrade(stored).await?)
                        .await?
                }
                Lookup::Derive => None,
            };
            object.ok_or_else(|| {
                Diagnostic::error(format!(
                    "The object to import into {address} does not exist"
                ))
                .help("Check the ID, and the provider's account and region.")
                .into()
            })
        };
        let result = self
            .engine
            .track(Work::Import, address, None, Box::pin(read))
            .await;
        self.engine.relay_warnings(address, ops);
        result.map_err(|errors| match &wanted.span {
            Some(span) => errors.or_at(span).or_about(address),
            None => errors.or_about(address),
        })
    }
}
