//! The provider configurations of one walk: evaluating them, and finding the one that an object uses.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::expansion::{expand, unknown_repetition};
use super::expressions::Expressions;
use super::{EvalContext, Purpose, ResourceInstance};
use crate::address::{Instance, Key, ModuleInstance, ModulePath, ProviderConfigAddr, Resource};
use crate::config::{ProviderBlock, ResourceBlock};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::{Engine, provider_address};
use crate::provider::{Connection, Operations, Plugin, Session};
use crate::schema::Schema;
use crate::syntax::Expr;
use crate::value::{self, Type, Value};

pub struct Sessions<'a> {
    engine: &'a Engine,
    expressions: Rc<Expressions<'a>>,
    /// The provider configurations that this walk has evaluated.
    open: RefCell<HashMap<ProviderConfigAddr, Session>>,
}

impl<'a> Sessions<'a> {
    pub fn new(engine: &'a Engine, expressions: Rc<Expressions<'a>>) -> Self {
        Self {
            engine,
            expressions,
            open: RefCell::default(),
        }
    }

    /// Passes on the providers' warnings. Their processes stay up for the next walk.
    pub fn close(&self) {
        for (address, session) in self.open.take() {
            let warnings = self.blame_provider(&address, session.take_warnings());
            self.engine.warnings.add(warnings);
        }
    }

    fn is_validating(&self) -> bool {
        self.expressions.purpose == Purpose::Validate
    }

    fn provider_block(&self, address: &ProviderConfigAddr) -> Option<&ProviderBlock> {
        let blocks = &self.engine.config.modules.get(&address.module)?.providers;
        let wanted =
            |b: &&Arc<ProviderBlock>| b.provider == address.provider && b.alias == address.alias;
        blocks.iter().find(wanted).map(|block| &**block)
    }

    pub async fn configure(&self, address: &ProviderConfigAddr) -> Result<()> {
        let (_, plugin) = self.engine.providers.plugin(&address.provider)?;
        let schema = plugin.schema().await?;
        let mistakes = self
            .engine
            .adopter
            .rules()
            .check(&address.provider, &schema);
        if mistakes.has_errors() {
            return Err(mistakes);
        }
        self.engine.warnings.add(mistakes);
        let schema = schema.provider();
        let Some(block) = self.provider_block(address) else {
            // Any other configuration is missed only if an object needs it.
            if address.module.is_root() && address.alias.is_none() {
                self.open_session(plugin, address.clone(), schema.block.empty_value());
            }
            return Ok(());
        };
        let job = async |module: &ModuleInstance| {
            for (key, context) in self.provider_instances(module, block).await? {
                let config = self
                    .expressions
                    .evaluate(&context, &|e| e.provider_body(&block.body, &schema.block))
                    .await?;
                let address = ProviderConfigAddr {
                    key,
                    ..provider_address(&address.module, block)
                };
                if self.is_validating() {
                    let warnings = plugin
                        .session(None)
                        .connect()
                        .await?
                        .validate_provider(&config)
                        .await;
                    let blame = |diagnostics| self.blame_provider(&address, diagnostics);
                    self.engine.warnings.add(blame(warnings.map_err(blame)?));
                }
                self.open_session(plugin, address, config);
            }
            Ok(())
        };
        self.expressions
            .values
            .in_each_instance(&address.module, job)
            .await
            .map(drop)
    }

    async fn provider_instances(
        &self,
        module: &ModuleInstance,
        block: &ProviderBlock,
    ) -> Result<Vec<(Key, EvalContext)>> {
        let Some(for_each) = &block.for_each else {
            return Ok(vec![(Key::None, EvalContext::new(module))]);
        };
        let repetition = crate::config::Repetition::ForEach(for_each.clone());
        Ok(expand(&self.expressions, module, &repetition)
            .await?
            .instances)
    }

    fn open_session(&self, plugin: &Plugin, address: ProviderConfigAddr, config: Value) {
        let session = if self.is_validating() {
            plugin.session(None)
        } else {
            self.engine.providers.session(plugin, &address, config)
        };
        self.open.borrow_mut().insert(address, session);
    }

    pub async fn schema(&self, module: &ModulePath, block: &ResourceBlock) -> Result<Arc<Schema>> {
        let provider = self
            .engine
            .config
            .resolve_provider(module, &block.provider)?;
        let (_, plugin) = self.engine.providers.plugin(&provider.address.provider)?;
        let Resource {
            mode, type_name, ..
        } = &block.address;
        let schema = plugin.schema().await?.resource(*mode, type_name);
        schema.map_err(|errors| errors.or_at(&block.span))
    }

    /// The provider instance that the configuration gives to `instance`.
    pub async fn provider_of(&self, instance: &ResourceInstance<'_>) -> Result<ProviderConfigAddr> {
        let module = instance.address.module.path();
        let resolved = self
            .engine
            .config
            .resolve_provider(&module, &instance.block.provider)?;
        let (Some((called, expr)), false) = (&resolved.key, self.is_validating()) else {
            return Ok(resolved.address);
        };
        let context = if instance.block.provider.key.is_some() {
            instance.context.clone()
        } else {
            let steps = instance
                .address
                .module
                .steps()
                .iter()
                .take(called.calls().len());
            self.expressions.values.caller(&steps.cloned().collect())
        };
        let key = provider_key(&self.expressions, &context, expr).await?;
        Ok(ProviderConfigAddr {
            key,
            ..resolved.address
        })
    }

    /// Starts the provider if need be. It stays up at least as long as the result is held.
    pub async fn operations(
        &self,
        provider: &ProviderConfigAddr,
        address: &Instance,
    ) -> Result<Operations> {
        if !self.open.borrow().contains_key(provider) {
            return Err(missing_configuration(provider, address).into());
        }
        let connection = self.connection(provider).await?;
        connection.resource(address.resource.mode, &address.resource.type_name)
    }

    pub async fn connection(&self, provider: &ProviderConfigAddr) -> Result<Connection> {
        let session = self.open.borrow().get(provider).cloned();
        let session =
            session.ok_or_else(|| Diagnostic::error(format!("{provider} is not configured")))?;
        let connection = session.connect().await;
        connection.map_err(|errors| self.blame_provider(provider, errors))
    }

    /// The configured instances of a `provider` block, in order.
    pub fn instances_of(&self, block: &ProviderConfigAddr) -> Vec<ProviderConfigAddr> {
        let is_ours = |other: &&ProviderConfigAddr| {
            (&other.module, &other.provider, &other.alias)
                == (&block.module, &block.provider, &block.alias)
        };
        let mut found: Vec<_> = self.open.borrow().keys().filter(is_ours).cloned().collect();
        found.sort();
        found
    }

    fn blame_provider(
        &self,
        provider: &ProviderConfigAddr,
        mut errors: Diagnostics,
    ) -> Diagnostics {
        if let Some(block) = self.provider_block(provider) {
            errors = crate::engine::locate(errors, &block.body, &block.span);
        }
        errors.or_about(provider)
    }
}

/// The key with which `expr` chooses an instance of a provider.
pub async fn provider_key(
    expressions: &Expressions<'_>,
    context: &EvalContext,
    expr: &Expr,
) -> Result<Key> {
    let key = expressions.value(context, expr).await?;
    if !key.is_known() {
        return Err(unknown_repetition("provider", &expr.span).into());
    }
    let text = value::convert(&key, &Type::String)
        .ok()
        .filter(|key| key.marks().is_empty());
    text.as_ref().and_then(Key::from_value).ok_or_else(|| {
        let error = Diagnostic::error("Invalid key for a provider instance");
        error
            .help("Use a string that is neither null nor secret.")
            .at(&expr.span)
            .into()
    })
}

fn missing_configuration(provider: &ProviderConfigAddr, address: &Instance) -> Diagnostic {
    Diagnostic::error(format!(
        "The provider configuration of {address} is missing"
    ))
    .detail(format!(
        "It needs {provider}, which the configuration does not have."
    ))
    .help("Keep a provider block until all its objects are destroyed or moved to another.")
}
