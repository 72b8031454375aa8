//! The installed providers, and the sessions with them that outlast a walk.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use crate::address::{ProviderAddr, ProviderConfigAddr};
use crate::diagnostic::{Diagnostic, Result};
use crate::provider::{Plugin, Session};
use crate::value::Value;

#[derive(Clone)]
pub struct Providers {
    plugins: BTreeMap<ProviderAddr, Plugin>,
    /// Each session with its arguments. Applying goes on with planning's provider processes, where
    /// their configuration is the same.
    kept: RefCell<HashMap<ProviderConfigAddr, (Value, Session)>>,
}

impl Providers {
    pub fn new(plugins: BTreeMap<ProviderAddr, Plugin>) -> Self {
        Self {
            plugins,
            kept: RefCell::default(),
        }
    }

    /// The provider under the address that the configuration knows it by.
    pub fn plugin(&self, address: &ProviderAddr) -> Result<(&ProviderAddr, &Plugin)> {
        let twin = || self.plugins.get_key_value(&address.twin()?);
        let found = self.plugins.get_key_value(address).or_else(twin);
        found.ok_or_else(|| {
            let error = Diagnostic::error(format!("Provider {address} is not available"));
            let help = "Add it to `required_providers`, then run `reconcile init`.";
            error.help(help).into()
        })
    }

    /// The session that an earlier walk had for `address` if its arguments were the same, and
    /// otherwise a new one. No process starts until an object needs one.
    pub fn session(&self, plugin: &Plugin, address: &ProviderConfigAddr, config: Value) -> Session {
        let mut kept = self.kept.borrow_mut();
        if let Some((earlier, session)) = kept.get(address)
            && *earlier == config
        {
            return session.clone();
        }
        let session = plugin.session(Some(config.clone()));
        if let Some((_, outdated)) = kept.insert(address.clone(), (config, session.clone())) {
            outdated.close();
        }
        session
    }

    /// Whether two provider configurations are known to reach the same objects.
    pub fn are_configured_alike(&self, a: &ProviderConfigAddr, b: &ProviderConfigAddr) -> bool {
        let kept = self.kept.borrow();
        let arguments = |address| {
            let (arguments, _) = kept.get(address)?;
            arguments.is_wholly_known().then_some(arguments)
        };
        a == b
            || (a.provider == b.provider && arguments(a).is_some() && arguments(a) == arguments(b))
    }

    /// The same providers, with no session yet.
    pub fn without_sessions(&self) -> Self {
        Self::new(self.plugins.clone())
    }

    /// The arguments of each provider configuration that has been evaluated.
    pub fn arguments(&self) -> HashMap<ProviderConfigAddr, Value> {
        let kept = self.kept.borrow();
        kept.iter()
            .map(|(address, (arguments, _))| (address.clone(), arguments.clone()))
            .collect()
    }

    pub fn close_sessions(&self) {
        for (_, session) in self.kept.take().into_values() {
            session.close();
        }
    }
}
