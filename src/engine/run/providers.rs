//! Provider configurations: evaluating them, and finding the one that an object uses.

use std::sync::Arc;

use super::expansion::unknown_repetition;
use super::{EvalContext, Purpose, ResourceInstance, Run};
use crate::address::{Instance, Key, ModuleInstance, ModulePath, ProviderConfigAddr, Resource};
use crate::config::{ProviderBlock, ResourceBlock};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::provider_address;
use crate::provider::{Connection, Operations, Plugin};
use crate::schema::Schema;
use crate::syntax::Expr;
use crate::value::{self, Type, Value};

impl Run<'_> {
    fn provider_block(&self, address: &ProviderConfigAddr) -> Option<&ProviderBlock> {
        let blocks = &self.module(&address.module).ok()?.providers;
        let wanted =
            |b: &&Arc<ProviderBlock>| b.provider == address.provider && b.alias == address.alias;
        blocks.iter().find(wanted).map(|block| &**block)
    }

    pub(super) async fn configure_provider(&self, address: &ProviderConfigAddr) -> Result<()> {
        let (_, plugin) = self.engine.plugin(&address.provider)?;
        let schema = plugin.schema().await?;
        self.engine
            .adopter
            .check_rules(&address.provider, &schema)?;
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
                let config =
                    self.evaluate(&context, |e| e.provider_body(&block.body, &schema.block));
                let address = ProviderConfigAddr {
                    key,
                    ..provider_address(&address.module, block)
                };
                let config = config.await?;
                if self.purpose == Purpose::Validate {
                    let warnings = plugin
                        .session(None)
                        .connect()
                        .await?
                        .validate_provider(&config)
                        .await;
                    let blame = |diagnostics| self.blame_provider(&address, diagnostics);
                    self.engine.warn(blame(warnings.map_err(blame)?));
                }
                self.open_session(plugin, address, config);
            }
            Ok(())
        };
        self.in_each_instance(&address.module, job).await.map(drop)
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
        Ok(self.expand(module, &repetition).await?.instances)
    }

    /// No process starts until an object needs one.
    fn open_session(&self, plugin: &Plugin, address: ProviderConfigAddr, config: Value) {
        let mut kept = self.engine.sessions.borrow_mut();
        let session = match kept.get(&address) {
            _ if self.purpose == Purpose::Validate => plugin.session(None),
            Some((earlier, session)) if *earlier == config => session.clone(),
            _ => {
                let session = plugin.session(Some(config.clone()));
                if let Some((_, outdated)) = kept.insert(address.clone(), (config, session.clone()))
                {
                    outdated.close();
                }
                session
            }
        };
        self.sessions.borrow_mut().insert(address, session);
    }

    pub async fn schema(&self, module: &ModulePath, block: &ResourceBlock) -> Result<Arc<Schema>> {
        let provider = self
            .engine
            .config
            .resolve_provider(module, &block.provider)?;
        let (_, plugin) = self.engine.plugin(&provider.address.provider)?;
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
        let (Some((called, expr)), false) = (&resolved.key, self.purpose == Purpose::Validate)
        else {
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
            self.caller(&steps.cloned().collect())
        };
        let key = self.provider_key(&context, expr).await?;
        Ok(ProviderConfigAddr {
            key,
            ..resolved.address
        })
    }

    pub(super) async fn provider_key(&self, context: &EvalContext, expr: &Expr) -> Result<Key> {
        let key = self.evaluate(context, |e| e.expr(expr)).await?;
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

    /// Starts the provider if need be. It stays up at least as long as the result is held.
    pub async fn operations(
        &self,
        provider: &ProviderConfigAddr,
        address: &Instance,
    ) -> Result<Operations> {
        if !self.sessions.borrow().contains_key(provider) {
            return Err(missing_configuration(provider, address).into());
        }
        let connection = self.connection(provider).await?;
        connection.resource(address.resource.mode, &address.resource.type_name)
    }

    pub async fn connection(&self, provider: &ProviderConfigAddr) -> Result<Connection> {
        let session = self.sessions.borrow().get(provider).cloned();
        let session =
            session.ok_or_else(|| Diagnostic::error(format!("{provider} is not configured")))?;
        let connection = session.connect().await;
        connection.map_err(|errors| self.blame_provider(provider, errors))
    }

    /// The configured instances of a `provider` block, in order.
    pub fn provider_instances_of(&self, block: &ProviderConfigAddr) -> Vec<ProviderConfigAddr> {
        let is_ours = |other: &&ProviderConfigAddr| {
            (&other.module, &other.provider, &other.alias)
                == (&block.module, &block.provider, &block.alias)
        };
        let mut found: Vec<_> = self
            .sessions
            .borrow()
            .keys()
            .filter(is_ours)
            .cloned()
            .collect();
        found.sort();
        found
    }

    pub(super) fn blame_provider(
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

fn missing_configuration(provider: &ProviderConfigAddr, address: &Instance) -> Diagnostic {
    Diagnostic::error(format!(
        "The provider configuration of {address} is missing"
    ))
    .detail(format!(
        "It needs {provider}, which the configuration does not have."
    ))
    .help("Keep a provider block until all its objects are destroyed or moved to another.")
}
