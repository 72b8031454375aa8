//! One configuration of a provider, and the process that serves it while it is needed.

mod call;
mod process_limit;
mod replacement;

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use tokio::sync::{OnceCell, RwLock};

use super::host::Host;
use super::plugin::Source;
use super::pool::lock;
use super::{Operations, ProviderSchema, Reply, ResourceType};
use crate::address::{Mode, ProviderAddr};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::value::Value;

pub(super) use call::Call;
pub(super) use process_limit::ProcessLimit;

/// After this many crashes a session gives up, instead of starting a process for every resource.
const MAX_CRASHES: usize = 32;

/// Its process ends with the last handle, if not before.
#[derive(Clone)]
pub struct Session(Arc<Inner>);

/// A session in use. While one is held, its process is the last to be stopped to make room.
#[derive(Clone)]
pub struct Connection {
    session: Arc<Inner>,
    schema: Arc<ProviderSchema>,
    _lease: Arc<Claim>,
}

/// Whether a session keeps to the limits on calls and on processes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Admission {
    Queued,
    Immediate,
}

/// Set once the provider has accepted a configuration.
type Acceptance = Arc<OnceCell<Reply<()>>>;

struct Inner {
    source: Arc<Source>,
    config: Option<Value>,
    admission: Admission,
    usage: Mutex<Usage>,
    starting: tokio::sync::Mutex<()>,
    /// Held by every call, and exclusively by one that is suspected of a crash.
    crash_isolation: RwLock<()>,
    /// Held by every call in flight, and exclusively while the process is replaced.
    in_flight: RwLock<()>,
    failure: OnceLock<Diagnostics>,
    warnings: Mutex<Option<Diagnostics>>,
    accepted: Mutex<HashMap<[u8; 32], Acceptance>>,
}

struct Usage {
    host: Option<Arc<Host>>,
    /// How many claims there are of each [`Use`].
    claims: [usize; 3],
    last_used: Instant,
    crashes: usize,
}

impl Usage {
    fn has(&self, kind: Use) -> bool {
        self.claims[kind as usize] > 0
    }
}

#[derive(Clone, Copy)]
enum Use {
    Connection,
    Call,
    /// Something lives in the process that a new one would not have.
    Pin,
}

/// Counts as one use of a session until it is dropped.
pub(super) struct Claim(Arc<Inner>, Use);

impl Drop for Claim {
    fn drop(&mut self) {
        let mut usage = lock(&self.0.usage);
        usage.claims[self.1 as usize] -= 1;
        usage.last_used = Instant::now();
    }
}

impl Session {
    pub(super) fn new(source: Arc<Source>, config: Option<Value>, admission: Admission) -> Self {
        let usage = Usage {
            host: None,
            claims: [0; 3],
            last_used: Instant::now(),
            crashes: 0,
        };
        Self(Arc::new(Inner {
            source,
            config,
            admission,
            usage: Mutex::new(usage),
            starting: tokio::sync::Mutex::default(),
            crash_isolation: RwLock::default(),
            in_flight: RwLock::default(),
            failure: OnceLock::new(),
            warnings: Mutex::default(),
            accepted: Mutex::default(),
        }))
    }

    /// Starts, validates and configures the provider on first need. A failure is remembered.
    pub async fn connect(&self) -> Result<Connection> {
        let lease = Arc::new(self.0.claim(Use::Connection));
        let schema = self.0.source.schema().await?;
        let _starting = self.0.claim(Use::Call);
        self.0.host().await?;
        Ok(Connection {
            session: self.0.clone(),
            schema,
            _lease: lease,
        })
    }

    /// Stops the process as soon as its calls have returned. A later call starts another.
    pub fn close(&self) {
        let mut usage = lock(&self.0.usage);
        if !usage.has(Use::Pin) {
            usage.host = None;
        }
    }

    /// What the provider said of its configuration.
    pub fn take_warnings(&self) -> Diagnostics {
        lock(&self.0.warnings)
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }
}

impl Connection {
    pub fn provider(&self) -> &ProviderAddr {
        &self.session.source.address
    }

    /// Whether both lead to one session, and so to the same objects.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.session, &other.session)
    }

    pub fn schema(&self) -> &Arc<ProviderSchema> {
        &self.schema
    }

    pub fn resource(&self, mode: Mode, type_name: &str) -> Result<Operations> {
        let schema = self.schema.resource(mode, type_name)?;
        Ok(Operations::new(
            self.clone(),
            ResourceType {
                mode,
                name: type_name.into(),
                schema,
            },
        ))
    }

    /// Checks a provider configuration without using it, and gives the warnings.
    pub async fn validate_provider(&self, config: &Value) -> Result<Diagnostics> {
        let schema = &self.schema.provider();
        let call = self.call(
            "validate",
            "provider",
            vec![schema.block.mark_sensitive(config)],
        );
        let config = &config.unmarked_deep();
        let answer = call
            .read_only(|provider| async move { provider.validate_provider(schema, config).await });
        Ok(call.report(answer.await)?.diagnostics)
    }

    /// Prepares a call about `subject` that involves the marked `values`.
    pub(super) fn call<'a>(
        &'a self,
        name: &'static str,
        subject: &'a str,
        values: Vec<Value>,
    ) -> Call<'a> {
        Call::new(&self.session, &self.schema, name, subject, values)
    }

    pub(super) fn accepted(&self, fingerprint: [u8; 32]) -> Acceptance {
        lock(&self.session.accepted)
            .entry(fingerprint)
            .or_default()
            .clone()
    }

    /// Keeps the process running until the claim is dropped.
    pub(super) fn pin(&self) -> Claim {
        self.session.claim(Use::Pin)
    }
}

impl Inner {
    fn claim(self: &Arc<Self>, kind: Use) -> Claim {
        lock(&self.usage).claims[kind as usize] += 1;
        Claim(self.clone(), kind)
    }

    /// The configured process, which is started if there is none.
    async fn host(self: &Arc<Self>) -> Result<Arc<Host>> {
        if let Some(host) = self.live_host() {
            return Ok(host);
        }
        let _starting = self.starting.lock().await;
        if let Some(host) = self.live_host() {
            return Ok(host);
        }
        if let Some(errors) = self.failure.get() {
            return Err(errors.clone());
        }
        // Boxed, so that the future of every call need not have room for a launch.
        let started = Box::pin(self.start()).await;
        let host = started.map_err(|errors| self.failure.get_or_init(|| errors).clone())?;
        lock(&self.usage).host = Some(host.clone());
        Ok(host)
    }

    fn live_host(&self) -> Option<Arc<Host>> {
        let mut usage = lock(&self.usage);
        if usage.host.take_if(|host| !host.is_alive()).is_some() {
            usage.crashes += 1;
        }
        usage.host.clone()
    }

    async fn start(self: &Arc<Self>) -> Result<Arc<Host>> {
        let source = &self.source;
        if lock(&self.usage).crashes >= MAX_CRASHES {
            let error = Diagnostic::error(format!("Provider {} keeps crashing", source.address))
                .detail(format!(
                    "It was started {MAX_CRASHES} times, and will not be started again."
                ))
                .help("Try another version of the provider.");
            return Err(error.into());
        }
        let process_permit = match self.admission {
            Admission::Queued if !source.is_in_process() => source.process_limit.take(self).await,
            _ => None,
        };
        let host = source.new_host().await?;
        host.set_process_permit(process_permit);
        self.prepare(&host).await?;
        Ok(host)
    }

    /// Makes a new process ready for calls.
    async fn prepare(self: &Arc<Self>, host: &Host) -> Result<()> {
        let source = &self.source;
        let schema = source.schema().await?;
        if !schema.capabilities().schema_call_optional && !host.gave_schema.load(Ordering::Relaxed)
        {
            source.ask_for_schema(host).await?;
        }
        if let Some(config) = &self.config {
            let warnings = self.configure(host, &schema, config).await?;
            lock(&self.warnings).get_or_insert(warnings);
        }
        Ok(())
    }

    async fn configure(
        self: &Arc<Self>,
        host: &Host,
        schemas: &ProviderSchema,
        config: &Value,
    ) -> Result<Diagnostics> {
        let (source, schema) = (&self.source, &schemas.provider());
        let call = Call::new(
            self,
            schemas,
            "configure",
            "provider",
            vec![schema.block.mark_sensitive(config)],
        );
        let config = &config.unmarked_deep();
        let validated = source.unless_halted(host.provider.validate_provider(schema, config));
        let mut warnings = call
            .report(source.watched("validate provider", validated).await)?
            .diagnostics;
        let configured = source.unless_halted(host.provider.configure(schema, config));
        warnings.extend(
            call.report(source.watched("configure", configured).await)?
                .diagnostics,
        );
        Ok(warnings)
    }
}
