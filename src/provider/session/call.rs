//! One call to a provider: its turn, its retry after a crash, and the secrets in what it reports.

use std::sync::Arc;

use tokio::sync::{RwLockReadGuard, SemaphorePermit};

use super::{Admission, Claim, Inner, Use};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::provider::host::Host;
use crate::provider::pool::lock;
use crate::provider::{Answer, Failure, ImportKey, MASK, Provider, ProviderSchema, Reply};
use crate::redact::{Matching, Secrets, mark_credentials, scrub_all};
use crate::schema::Block;
use crate::state::{Attributes, IntentAction, PendingCall, StoredObject};
use crate::value::{Marks, Value, json};

pub(in crate::provider) struct Call<'a> {
    session: &'a Arc<Inner>,
    schema: &'a ProviderSchema,
    name: &'static str,
    subject: &'a str,
    values: Vec<Value>,
    stored: Option<(&'a StoredObject, &'a Block)>,
}

/// A running process, and the right to have one more call in flight.
struct Turn<'a> {
    _permit: Option<SemaphorePermit<'a>>,
    _in_flight: RwLockReadGuard<'a, ()>,
    host: Arc<Host>,
    _claim: Claim,
}

/// Whether an interrupt may walk away from a call that has begun.
#[derive(Clone, Copy)]
enum Effect {
    Reads,
    Writes,
}

impl<'a> Call<'a> {
    pub(super) fn new(
        session: &'a Arc<Inner>,
        schema: &'a ProviderSchema,
        name: &'static str,
        subject: &'a str,
        mut values: Vec<Value>,
    ) -> Self {
        values.retain(|value| !value.deep_marks().is_empty());
        values
            .iter()
            .for_each(|value| lock(&session.source.secrets).collect(value));
        Self {
            session,
            schema,
            name,
            subject,
            values,
            stored: None,
        }
    }

    /// Any key may be a secret without being marked as one, so none reaches the log. One that is
    /// known to be secret is also kept, whole and in parts, out of all the provider's diagnostics.
    pub fn hiding_import_key(self, key: &ImportKey) -> Self {
        let source = &self.session.source;
        let key = mark_credentials(key.value());
        lock(&source.secret_import_keys).collect_with_parts(&key);
        lock(&source.secrets).collect_with_parts(&key);
        lock(&source.secrets).collect(&key.marked(Marks::SENSITIVE));
        self
    }

    /// For a call that is sent an object as stored. It is only parsed if there is text to scrub.
    pub fn hiding_stored(mut self, stored: &'a StoredObject, block: &'a Block) -> Self {
        self.stored = Some((stored, block));
        if self.session.source.pool.settings.verbose {
            self.stored_value()
                .inspect(|value| lock(&self.session.source.secrets).collect(value));
        }
        self
    }

    fn stored_value(&self) -> Option<Value> {
        let (stored, block) = self.stored?;
        let value = match &stored.attributes {
            Attributes::Json(text) => json::decode(text, &block.ty())
                .or_else(|_| json::decode_implied(text))
                .ok()?,
            Attributes::Flat(flat) => Value::object(
                flat.iter()
                    .map(|(key, text)| (key.as_str(), text.as_str().into())),
            ),
        };
        let marks: Vec<_> = stored
            .sensitive
            .iter()
            .map(|path| (path.clone(), Marks::SENSITIVE))
            .collect();
        Some(block.mark_sensitive(&value.with_path_marks(&marks)))
    }

    /// A crash takes every call in flight with it. Each is then made again, alone in a new
    /// process, so that only the one at fault fails.
    pub async fn read_only<T, F: Future<Output = Answer<T>>>(
        &self,
        request: impl Fn(Arc<dyn Provider>) -> F,
    ) -> Answer<T> {
        let mut retrying = false;
        loop {
            let crash_isolation = &self.session.crash_isolation;
            let _held = if retrying {
                (None, Some(crash_isolation.write().await))
            } else {
                (Some(crash_isolation.read().await), None)
            };
            match self.attempt(&request).await? {
                Some(Err(Failure::Crashed(_))) if !retrying => retrying = true,
                Some(answer) => return answer,
                None => {}
            }
        }
    }

    /// For a call that changes something, and so is never repeated. It is journalled only once it
    /// has its turn, so that the calls which are still waiting are not named as in flight after a
    /// kill. An error means that the call was not made, and is not in flight.
    pub async fn journalled<T, F: Future<Output = Answer<T>>>(
        &self,
        pending: PendingCall<'_>,
        action: IntentAction,
        request: impl Fn(Arc<dyn Provider>) -> F,
    ) -> Result<Answer<T>> {
        loop {
            let _held = self.session.crash_isolation.read().await;
            let turn = self.turn().await.map_err(|errors| self.scrubbed(errors))?;
            let Some(turn) = turn else {
                continue;
            };
            pending.begin(action).await?;
            // An interrupt or a crash may have come while the journal was being written.
            let can_send = self.check_not_interrupted().map(|()| turn.host.is_alive());
            if let Ok(true) = can_send {
                return Ok(self.send(turn, Effect::Writes, &request).await);
            }
            pending.withdraw();
            can_send?;
        }
    }

    /// `None` if the process died while the call waited for its turn, so that it was not made.
    async fn attempt<T, F: Future<Output = Answer<T>>>(
        &self,
        request: &impl Fn(Arc<dyn Provider>) -> F,
    ) -> Result<Option<Answer<T>>> {
        let Some(turn) = self.turn().await? else {
            return Ok(None);
        };
        Ok(Some(self.send(turn, Effect::Reads, request).await))
    }

    /// Fails after an interrupt, and gives `None` if the process ended during the wait.
    async fn turn(&self) -> Result<Option<Turn<'a>>> {
        let _claim = self.session.claim(Use::Call);
        // The process comes first: a call that held a permit while it waited for a process permit could
        // starve the calls that must end to free one.
        self.session.host().await?;
        let _permit = match self.session.admission {
            Admission::Queued => self.session.source.pool.permits.acquire().await.ok(),
            Admission::Immediate => None,
        };
        self.session.replace_if_grown().await;
        let _in_flight = self.session.in_flight.read().await;
        self.check_not_interrupted()?;
        // The process may have been replaced during any of these waits.
        Ok(self.session.live_host().map(|host| Turn {
            _permit,
            _in_flight,
            host,
            _claim,
        }))
    }

    fn check_not_interrupted(&self) -> Result<()> {
        if self.session.source.pool.halted.is_cancelled() {
            return Err(Diagnostic::interrupted().into());
        }
        Ok(())
    }

    async fn send<T, F: Future<Output = Answer<T>>>(
        &self,
        turn: Turn<'_>,
        effect: Effect,
        request: &impl Fn(Arc<dyn Provider>) -> F,
    ) -> Answer<T> {
        let source = &self.session.source;
        // Boxed, because thousands of calls may be waiting and only a few are in flight.
        let answer = Box::pin(async {
            let work = source.timed(self.name, request(turn.host.provider.clone()));
            match effect {
                Effect::Reads => source.unless_halted(work).await,
                Effect::Writes => work.await,
            }
        })
        .await;
        if matches!(answer, Err(Failure::Crashed(_))) {
            turn.host.note_crash();
        }
        turn.host.count_call();
        answer
    }

    /// Turns a failure into errors, and takes the secrets out of every diagnostic.
    pub fn report<T>(&self, answer: Answer<T>) -> Result<Reply<T>> {
        match answer {
            Ok(reply) => Ok(Reply {
                value: reply.value,
                diagnostics: self.scrubbed(reply.diagnostics),
            }),
            Err(failure) => {
                let call = format!("{} {}", self.name, self.subject);
                Err(self.scrubbed(self.session.source.explain(failure, &call)))
            }
        }
    }

    fn scrubbed(&self, mut diagnostics: Diagnostics) -> Diagnostics {
        if diagnostics.is_empty() {
            return diagnostics;
        }
        let config = self
            .session
            .config
            .as_ref()
            .map(|config| self.schema.provider().block.mark_sensitive(config));
        let stored = self.stored_value();
        let involved = self.values.iter().chain(&config).chain(&stored);
        let secrets = Secrets::of(Matching::Eager, involved);
        let import_keys = lock(&self.session.source.secret_import_keys);
        for diagnostic in diagnostics.iter_mut() {
            for text in [&mut diagnostic.summary, &mut diagnostic.detail] {
                *text = scrub_all(&[&secrets, &import_keys], text, MASK);
            }
            let top = diagnostic
                .path
                .as_ref()
                .and_then(|path| path.steps().first());
            let mut parts = self
                .values
                .iter()
                .chain(&config)
                .filter_map(|v| v.child(top?));
            diagnostic.near_secret |= parts.any(|part| !part.deep_marks().is_empty());
        }
        diagnostics
    }
}
