//! Writes a remote state while an apply runs, because the journal may vanish with the machine.

use std::sync::Arc;

use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use super::ledger::Ledger;
use super::pace::{Pace, SHORTEST_PAUSE};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::state::session::Session;

/// The handle of the task that writes them.
pub struct Checkpoints {
    session: Arc<Session>,
    status: watch::Receiver<Status>,
    task: JoinHandle<()>,
}

#[derive(Clone)]
enum Status {
    /// No checkpoint has been tried yet.
    Waiting,
    Writing,
    /// No further call may start, for this reason.
    Stopped(Diagnostics),
}

impl Checkpoints {
    pub fn start(
        session: Arc<Session>,
        ledger: Arc<Ledger>,
        pace: Pace,
        stop: CancellationToken,
    ) -> Self {
        let (sender, status) = watch::channel(Status::Waiting);
        let writer = Writer {
            session: session.clone(),
            ledger,
            pace,
            stop,
            status: sender,
        };
        Self {
            session,
            status,
            task: tokio::spawn(writer.run()),
        }
    }

    /// Fails if no call may start.
    ///
    /// The first call waits for a checkpoint. That shows that the state can be written before there
    /// is anything to lose, and its new serial makes a saved plan stale however the run ends.
    pub async fn allow_call(&self) -> Result<()> {
        let mut status = self.status.clone();
        if matches!(*status.borrow(), Status::Waiting) {
            self.session.backlog.add_change();
        }
        let tried = status.wait_for(|status| !matches!(status, Status::Waiting));
        match tried.await.as_deref() {
            Ok(Status::Writing) => Ok(()),
            Ok(Status::Stopped(errors)) => Err(errors.clone()),
            Ok(Status::Waiting) | Err(_) => Err(not_started().into()),
        }
    }

    /// Waits for the task, which must have been told to stop.
    pub async fn ended(self) {
        if let Err(error) = self.task.await {
            tracing::warn!("checkpoints of the state ended early: {error}");
        }
    }
}

fn not_started() -> Diagnostic {
    Diagnostic::error("No change is started, because the state cannot be written")
}

struct Writer {
    session: Arc<Session>,
    ledger: Arc<Ledger>,
    pace: Pace,
    stop: CancellationToken,
    status: watch::Sender<Status>,
}

impl Writer {
    /// A request is never abandoned half way, so `stop` is heeded only between requests.
    async fn run(self) {
        let (mut due, mut failing) = (Instant::now(), false);
        while let Some(has_news) = self.stop.run_until_cancelled(self.wait(due)).await {
            let outcome = if has_news {
                let began = Instant::now();
                let outcome = self.write().await;
                if outcome.is_ok() {
                    due = Instant::now() + self.pace.pause_after(began.elapsed());
                    self.status.send_replace(Status::Writing);
                }
                outcome
            } else {
                self.session.check().await
            };
            let Err(mut errors) = outcome else {
                failing = false;
                continue;
            };
            let is_first = has_news && matches!(*self.status.borrow(), Status::Waiting);
            if is_first || self.session.is_overtaken() {
                errors.extend(is_first.then(not_started));
                self.status.send_replace(Status::Stopped(errors));
                return;
            }
            if !std::mem::replace(&mut failing, true) {
                let reason = errors.first().map(ToString::to_string).unwrap_or_default();
                tracing::warn!("a checkpoint of the state failed: {reason}");
            }
            // Not even an interrupt shortens this pause, or a failing backend would be flooded.
            self.stop.run_until_cancelled(sleep(SHORTEST_PAUSE)).await;
        }
    }

    /// Says `true` once there is news and a checkpoint is due, which after an interrupt is at once.
    /// Says `false` if it is time to check the lock instead.
    async fn wait(&self, due: Instant) -> bool {
        let news = self.session.backlog.until_behind();
        let has_news = timeout(self.pace.lock_check_interval(), news).await.is_ok();
        if has_news {
            let interrupt = &self.session.interrupt;
            interrupt.run_until_cancelled(sleep_until(due)).await;
        }
        has_news
    }

    async fn write(&self) -> Result<()> {
        let (snapshot, position) = self.ledger.snapshot().await;
        self.session.checkpoint(snapshot, self.ledger.id()).await?;
        self.session.backlog.mark_stored(position);
        Ok(())
    }
}
