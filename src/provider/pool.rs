//! All the providers of one run, and what they share.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::grpc::Process;
use super::host::Host;
use super::{Origin, Plugin};
use crate::address::ProviderAddr;
use crate::platform::WorkingDir;

/// How long a call may go unanswered before the user hears of it, and then hears of it again.
const SLOW_CALL: Duration = Duration::from_secs(30);

#[derive(Clone, Debug)]
pub struct Settings {
    /// Where the providers' processes run.
    pub working_dir: WorkingDir,
    /// Where schemas are kept between runs.
    pub cache_dir: Option<PathBuf>,
    /// How many calls may be in flight, over all providers.
    pub parallelism: usize,
    /// Whether providers log, and their messages are passed on to our log.
    pub verbose: bool,
}

/// What one provider cost.
#[derive(Clone, Debug)]
pub struct Timings {
    pub provider: ProviderAddr,
    /// By kind of call. `start` is the launch of a process.
    pub calls: BTreeMap<&'static str, CallTiming>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CallTiming {
    pub count: u64,
    /// Summed over calls, which overlap. It leaves out the wait for a turn.
    pub total: Duration,
}

/// A step in setting a provider up that has not ended yet.
pub struct SlowCall<'a> {
    pub provider: &'a ProviderAddr,
    pub name: &'a str,
    pub waited: Duration,
}

type Plugins = BTreeMap<(ProviderAddr, Option<semver::Version>), Plugin>;
type SlowCallListener = Box<dyn Fn(SlowCall) + Send + Sync>;

#[derive(Clone)]
pub struct Pool {
    shared: Arc<Shared>,
    plugins: Arc<Mutex<Plugins>>,
}

pub(super) struct Shared {
    pub settings: Settings,
    pub permits: Semaphore,
    /// Once cancelled, no call starts.
    pub halted: CancellationToken,
    listener: OnceLock<SlowCallListener>,
    hosts: Mutex<Vec<Weak<Host>>>,
    processes: Mutex<Vec<Arc<Process>>>,
}

impl Pool {
    pub fn new(settings: Settings) -> Self {
        let shared = Shared {
            permits: Semaphore::new(settings.parallelism.clamp(1, Semaphore::MAX_PERMITS)),
            settings,
            halted: CancellationToken::new(),
            listener: OnceLock::new(),
            hosts: Mutex::default(),
            processes: Mutex::default(),
        };
        Self {
            shared: Arc::new(shared),
            plugins: Arc::default(),
        }
    }

    /// Calls have no time limit, so the user must be able to see what a run is waiting for. Calls
    /// about an object are left out, since whoever makes one knows its address and reports on it.
    pub fn on_slow_call(&self, listener: impl Fn(SlowCall) + Send + Sync + 'static) {
        self.shared.listener.get_or_init(|| Box::new(listener));
    }

    /// Starts nothing. The first origin given for an address and a version is the one that counts.
    pub fn plugin(&self, address: ProviderAddr, origin: Origin) -> Plugin {
        let version = match &origin {
            Origin::Executable { version, .. } => Some(version.clone()),
            Origin::InProcess(_) => None,
        };
        lock(&self.plugins)
            .entry((address.clone(), version))
            .or_insert_with(|| Plugin::new(self.shared.clone(), address, origin))
            .clone()
    }

    /// Fails the calls that have not begun and those that only read, and asks providers to cut
    /// their apply calls short. Those still return, because they carry what was done so far.
    pub fn interrupt(&self) {
        self.shared.halted.cancel();
        for host in lock(&self.shared.hosts).iter().filter_map(Weak::upgrade) {
            tokio::spawn(async move { host.provider.stop().await });
        }
    }

    /// Returns once every process has ended.
    pub async fn shutdown(&self) {
        self.shared.halted.cancel();
        let plugins: Vec<Plugin> = lock(&self.plugins).values().cloned().collect();
        futures::future::join_all(plugins.iter().map(Plugin::drop_spare)).await;
        let processes = std::mem::take(&mut *lock(&self.shared.processes));
        futures::future::join_all(processes.iter().map(|process| process.shut_down())).await;
    }

    /// Of the providers that were used.
    pub fn timings(&self) -> Vec<Timings> {
        let plugins = lock(&self.plugins);
        plugins
            .values()
            .map(Plugin::timings)
            .filter(|timings| !timings.calls.is_empty())
            .collect()
    }
}

impl Shared {
    /// Never ends, so it is for running beside the call.
    pub async fn report_slowness(&self, provider: &ProviderAddr, name: &str) -> Infallible {
        let start = Instant::now();
        loop {
            tokio::time::sleep(SLOW_CALL).await;
            if let Some(listener) = self.listener.get() {
                listener(SlowCall {
                    provider,
                    name,
                    waited: start.elapsed(),
                });
            }
        }
    }

    pub fn track_host(&self, host: &Arc<Host>) {
        let mut hosts = lock(&self.hosts);
        hosts.retain(|host| host.strong_count() > 0);
        hosts.push(Arc::downgrade(host));
    }

    pub fn track_process(&self, process: &Arc<Process>) {
        let mut processes = lock(&self.processes);
        processes.retain(|process| !process.has_ended());
        processes.push(process.clone());
    }
}

/// Nothing under these locks is left half done by a panic, so poisoning means nothing.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
