//! One provider: its schema, its functions, and the starting of its processes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use futures::FutureExt;
use futures::future::{self, BoxFuture};

use super::cache::SchemaCache;
use super::grpc::{self, Launch};
use super::host::Host;
use super::pool::{self, lock};
use super::session::{Admission, ProcessLimit};
use super::{Answer, CallTiming, Failure, MASK, Pool, Provider, ProviderSchema, Session, Timings};
use crate::address::ProviderAddr;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::platform::WorkingDir;
use crate::redact::{Matching, Secrets};
use crate::schema::Function;
use crate::value::{self, Marks, Value};

/// Where a provider's code is.
#[derive(Clone)]
pub enum Origin {
    Executable {
        path: PathBuf,
        args: Vec<String>,
        version: semver::Version,
    },
    InProcess(Arc<dyn Provider>),
}

#[derive(Clone)]
pub struct Plugin {
    source: Arc<Source>,
    functions: Session,
    /// The sessions that several roots share, each with its configuration.
    common_sessions: Arc<Mutex<Vec<(Value, Session)>>>,
    /// Given if several roots share this plugin: the one that runs in this root's own folder.
    private: Option<Box<Plugin>>,
}

/// What the sessions of one provider share.
pub(super) struct Source {
    pub pool: Arc<pool::Shared>,
    pub address: ProviderAddr,
    pub process_limit: ProcessLimit,
    /// Every secret that went to any of its processes.
    pub secrets: Arc<Mutex<Secrets>>,
    /// The secret IDs and identities that it was asked to import, and their parts. A provider
    /// copies them into attributes that nothing marks, so any later call may quote them.
    pub secret_import_keys: Mutex<Secrets>,
    origin: Origin,
    schema: OnceLock<future::Shared<BoxFuture<'static, Result<Arc<ProviderSchema>>>>>,
    /// A process, perhaps still starting, that no session has taken yet.
    spare: Mutex<Option<BoxFuture<'static, Result<Arc<Host>>>>>,
    timings: Mutex<BTreeMap<&'static str, CallTiming>>,
}

impl Plugin {
    pub(super) fn new(pool: Arc<pool::Shared>, address: ProviderAddr, origin: Origin) -> Self {
        let source = Arc::new(Source {
            pool,
            address,
            origin,
            process_limit: ProcessLimit::default(),
            secrets: Arc::new(Mutex::new(Secrets::new(Matching::Eager))),
            secret_import_keys: Mutex::new(Secrets::new(Matching::Eager)),
            schema: OnceLock::new(),
            spare: Mutex::default(),
            timings: Mutex::default(),
        });
        let functions = Session::new(source.clone(), None, Admission::Immediate);
        Self {
            source,
            functions,
            common_sessions: Arc::default(),
            private: None,
        }
    }

    /// This provider, with its processes in `pool`, where other roots that configure it alike use them too.
    /// A configuration that names a file by a relative path keeps a process in this root's folder.
    pub fn shared_through(self, pool: &Pool) -> Self {
        let common = pool.plugin(self.source.address.clone(), self.source.origin.clone());
        Self {
            private: Some(Box::new(self)),
            ..common
        }
    }

    /// From the cache if it can, in which case no process is started.
    pub async fn schema(&self) -> Result<Arc<ProviderSchema>> {
        self.source.schema().await
    }

    /// Starts a process in the background, for the first session to take.
    pub fn warm_up(&self) {
        if !lock(&self.common_sessions).is_empty() {
            return;
        }
        let source = self.source.clone();
        lock(&self.source.spare)
            .get_or_insert_with(|| in_background(async move { source.launch().await }));
        drop(self.source.schema());
    }

    /// With no `config` the provider stays unconfigured, which is enough for validation.
    pub fn session(&self, config: Option<Value>) -> Session {
        let start = |config| Session::new(self.source.clone(), config, Admission::Queued);
        let (Some(private), Some(config)) = (&self.private, &config) else {
            return start(config);
        };
        if names_relative_file(config, &private.source.pool.settings.working_dir) {
            return private.session(Some(config.clone()));
        }
        let mut sessions = lock(&self.common_sessions);
        if let Some((_, session)) = sessions.iter().find(|(other, _)| other == config) {
            return session.clone();
        }
        let session = start(Some(config.clone()));
        sessions.push((config.clone(), session.clone()));
        session
    }

    /// Waits for nothing that other calls hold, so an evaluator may block its thread on it.
    pub async fn call_function(&self, name: &str, arguments: &[Value]) -> Result<Value> {
        let signature = &self.schema().await?.function(name)?;
        let converted = convert_arguments(name, signature, arguments)?;
        let marks = arguments
            .iter()
            .fold(Marks::NONE, |marks, argument| marks | argument.deep_marks());
        let mut given = converted.iter().zip(signature.each_parameter());
        if given
            .any(|(argument, parameter)| !parameter.allow_unknown && !argument.is_wholly_known())
        {
            return Ok(Value::unknown(signature.result.clone()).marked(marks));
        }
        drop(given);
        let connection = self.functions.connect().await?;
        let call = connection.call("call", name, arguments.to_vec());
        let converted = &converted;
        let answer = call.read_only(|provider| async move {
            provider.call_function(name, signature, converted).await
        });
        Ok(call.report(answer.await)?.value.marked(marks))
    }

    pub(super) async fn drop_spare(&self) {
        let spare = lock(&self.source.spare).take();
        if let Some(starting) = spare {
            drop(starting.await);
        }
    }

    pub(super) fn timings(&self) -> Timings {
        Timings {
            provider: self.source.address.clone(),
            calls: lock(&self.source.timings).clone(),
        }
    }
}

fn names_relative_file(config: &Value, folder: &WorkingDir) -> bool {
    let is_file = |text: &str| {
        !text.is_empty() && Path::new(text).is_relative() && folder.resolve(text).exists()
    };
    config.as_str().is_some_and(is_file)
        || config
            .children()
            .any(|part| names_relative_file(part, folder))
}

fn convert_arguments(name: &str, signature: &Function, arguments: &[Value]) -> Result<Vec<Value>> {
    let invalid =
        |detail: String| Diagnostic::error(format!("Invalid call to {name}")).detail(detail);
    let (wanted, given) = (signature.parameters.len(), arguments.len());
    if given < wanted || (given > wanted && signature.variadic.is_none()) {
        let least = if signature.variadic.is_some() {
            "at least "
        } else {
            ""
        };
        let plural = if wanted == 1 { "" } else { "s" };
        return Err(invalid(format!(
            "It takes {least}{wanted} argument{plural}, not {given}."
        ))
        .into());
    }
    let converted =
        arguments
            .iter()
            .zip(signature.each_parameter())
            .map(|(argument, parameter)| {
                if argument.is_null() && !parameter.allow_null {
                    return Err(invalid(format!("`{}` must not be null.", parameter.name)).into());
                }
                match value::convert(argument, &parameter.ty) {
                    Ok(converted) => Ok(converted.unmarked_deep()),
                    Err(error) => {
                        Err(invalid(format!("`{}`: {}.", parameter.name, error.message)).into())
                    }
                }
            });
    converted.collect()
}

/// Runs `work` on the runtime's own threads, so that it goes on while the caller's is busy.
fn in_background<T: Send + 'static>(
    work: impl Future<Output = Result<T>> + Send + 'static,
) -> BoxFuture<'static, Result<T>> {
    let stopped = |error| {
        Err(Diagnostic::error("Could not start a provider")
            .detail(error)
            .into())
    };
    tokio::spawn(work)
        .map(move |joined| joined.unwrap_or_else(stopped))
        .boxed()
}

impl Source {
    pub fn schema(self: &Arc<Self>) -> impl Future<Output = Result<Arc<ProviderSchema>>> + use<> {
        self.schema
            .get_or_init(|| in_background(self.clone().load_schema()).shared())
            .clone()
    }

    async fn load_schema(self: Arc<Self>) -> Result<Arc<ProviderSchema>> {
        let cache = match (&self.origin, &self.pool.settings.cache_dir) {
            (Origin::Executable { path, args, .. }, Some(dir)) => {
                SchemaCache::new(dir, &self.address.name, path, args)
            }
            _ => None,
        };
        if let Some(schema) = cache.as_ref().and_then(SchemaCache::read) {
            return Ok(Arc::new(schema));
        }
        let host = self.new_host().await?;
        let schema = self.ask_for_schema(&host).await?;
        *lock(&self.spare) = Some(future::ready(Ok(host)).boxed());
        if let Some(Err(error)) = cache.map(|cache| cache.write(&schema)) {
            tracing::warn!("could not cache the schema of {}: {error}", self.address);
        }
        Ok(Arc::new(schema))
    }

    pub async fn ask_for_schema(&self, host: &Host) -> Result<ProviderSchema> {
        let answer = self
            .watched("schema", self.unless_halted(host.provider.schema()))
            .await;
        host.gave_schema.store(true, Ordering::Relaxed);
        let explain = |failure| self.explain(failure, "schema");
        Ok(answer.map_err(explain)?.value)
    }

    /// A running provider that nobody has configured.
    pub async fn new_host(&self) -> Result<Arc<Host>> {
        let spare = lock(&self.spare).take();
        match spare {
            Some(starting) => starting.await,
            None => self.launch().await,
        }
    }

    async fn launch(&self) -> Result<Arc<Host>> {
        let host = match &self.origin {
            Origin::InProcess(provider) => Host::new(provider.clone(), None),
            Origin::Executable { path, args, .. } => {
                let verbose = self.pool.settings.verbose;
                let launch = Launch {
                    address: &self.address,
                    path,
                    args,
                    working_dir: &self.pool.settings.working_dir,
                    verbose,
                    secrets: &self.secrets,
                };
                let started = grpc::start(launch, |process| self.pool.track_process(process));
                let started = self.watched("start", started);
                let started = self.pool.halted.run_until_cancelled(started);
                let (client, process) = started.await.ok_or_else(Diagnostic::interrupted)??;
                Host::new(Arc::new(client), Some(process))
            }
        };
        let host = Arc::new(host);
        self.pool.track_host(&host);
        Ok(host)
    }

    pub fn is_in_process(&self) -> bool {
        matches!(self.origin, Origin::InProcess(_))
    }

    /// Gives up on `work` at an interrupt. A reply that comes after one is not believed, since a
    /// read that was cut short may look like an object that is gone.
    pub async fn unless_halted<T>(&self, work: impl Future<Output = Answer<T>>) -> Answer<T> {
        let answer = self.pool.halted.run_until_cancelled(work).await;
        let answer = answer.filter(|_| !self.pool.halted.is_cancelled());
        answer.unwrap_or_else(|| Err(Diagnostic::interrupted().into()))
    }

    /// Times a step in setting the provider up, and tells the user if it is slow.
    pub async fn watched<T>(&self, name: &'static str, work: impl Future<Output = T>) -> T {
        tokio::select! {
            result = self.timed(name, work) => result,
            never = self.pool.report_slowness(&self.address, name) => match never {},
        }
    }

    pub async fn timed<T>(&self, name: &'static str, work: impl Future<Output = T>) -> T {
        let start = Instant::now();
        let result = work.await;
        let elapsed = start.elapsed();
        tracing::trace!("{}: {name} took {elapsed:?}", self.address.name);
        let mut timings = lock(&self.timings);
        let timing = timings.entry(name).or_default();
        timing.count += 1;
        timing.total += elapsed;
        result
    }

    /// The errors that a failure of the named call amounts to.
    pub fn explain(&self, failure: Failure, call: &str) -> Diagnostics {
        let provider = match &self.origin {
            Origin::Executable { version, .. } => format!("{} {version}", self.address),
            Origin::InProcess(_) => self.address.to_string(),
        };
        let report =
            "Report it to the provider's maintainers, or try another version of the provider.";
        let error = match failure {
            Failure::Refused(errors) => return errors,
            Failure::Unimplemented => Diagnostic::error(format!(
                "Provider {provider} does not support this call: {call}"
            ))
            .help("A newer version of the provider may."),
            Failure::Garbled(detail) => Diagnostic::error(format!(
                "Provider {provider} gave an unusable reply to this call: {call}"
            ))
            .detail(lock(&self.secrets).scrub(&detail, MASK))
            .help(report),
            Failure::Crashed(last_words) => Diagnostic::error(format!(
                "Provider {provider} crashed during this call: {call}"
            ))
            .detail(lock(&self.secrets).scrub(&last_words, MASK))
            .help(report),
        };
        error.into()
    }
}
