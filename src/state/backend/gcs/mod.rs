//! A state in a Google Cloud Storage object, locked by a second object beside it.

mod bucket;
mod credentials;

use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;

use super::signing::Surroundings;
use super::transport::content_sha256;
use super::{
    Arguments, Backend, Condition, HeldLock, LockInfo, LockOutcome, StoredBytes, WriteOutcome,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use bucket::{Bucket, Encryption, NO_GENERATION, refusal};
use credentials::{Login, METADATA_HOST};

const ENDPOINT: &str = "https://storage.googleapis.com/storage/v1/";
const STATE_SUFFIX: &str = ".tfstate";

#[derive(Clone)]
pub(super) struct Gcs(Arc<StateObject>);

struct StateObject {
    bucket: Bucket,
    /// Empty, or ending in a slash.
    prefix: String,
    name: String,
    lock_name: String,
    /// Of the state. The lock is not encrypted, so that anyone can see who holds it.
    encryption: Encryption,
}

/// The lock as it is stored.
struct Lock {
    holder: LockInfo,
    generation: String,
}

impl Lock {
    /// The other tools know a lock by its generation, so that is the ID that all tools show.
    fn shown(self) -> LockInfo {
        let mut holder = self.holder;
        holder.id = self.generation;
        holder
    }
}

impl Gcs {
    pub fn open(mut arguments: Arguments, workspace: &str) -> Result<Self> {
        let it = &mut arguments;
        let name = it.required("bucket", &[]);
        let prefix = cleaned(&it.string("prefix", &[]).unwrap_or_default());
        let endpoint = it.string(
            "storage_custom_endpoint",
            &[
                "GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT",
                "GOOGLE_STORAGE_CUSTOM_ENDPOINT",
            ],
        );
        let endpoint = endpoint
            .as_deref()
            .unwrap_or(ENDPOINT)
            .trim_end_matches('/');
        let endpoint = it.url("storage_custom_endpoint", &format!("{endpoint}/"));
        it.unsupported("universe_domain", &super::Peer::advice());
        let variables = [
            "GOOGLE_BACKEND_UNIVERSE_DOMAIN",
            "GOOGLE_CLOUD_UNIVERSE_DOMAIN",
        ];
        if it.variable(&variables).as_deref() != Some("googleapis.com") {
            it.refuse_variables("universe_domain", &variables);
        }
        let (login, encryption) = (Login::new(it), encryption(it));
        let surroundings = Surroundings::new(it, METADATA_HOST);
        arguments.finish()?;
        let unusable = |why| Diagnostic::error("Cannot set up the gcs backend").detail(why);
        let surroundings = surroundings.map_err(unusable)?;
        Ok(Self(Arc::new(StateObject {
            bucket: Bucket {
                name,
                endpoint: endpoint.ok_or_else(|| unusable("It has no endpoint.".into()))?,
                signer: login.signer(surroundings.context()),
                surroundings,
            },
            name: format!("{prefix}{workspace}{STATE_SUFFIX}"),
            lock_name: format!("{prefix}{workspace}.tflock"),
            prefix,
            encryption,
        })))
    }

    fn failure(&self, action: &'static str) -> impl Fn(String) -> Diagnostics {
        super::failure(self, action, "Check the backend's bucket and credentials.")
    }

    async fn stored_lock(&self) -> std::result::Result<Option<Lock>, String> {
        let stored = self
            .0
            .bucket
            .get(&self.0.lock_name, &Encryption::default())
            .await?;
        Ok(stored.map(|it| Lock {
            holder: LockInfo::parse(&it.bytes).unwrap_or_default(),
            generation: it.generation,
        }))
    }
}

/// The prefix as the other tools resolve it, which is as a path.
fn cleaned(prefix: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in prefix.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    parts.iter().flat_map(|part| [part, "/"]).collect()
}

/// For an argument that is either the path of a file or what such a file would hold.
fn contents(arguments: &Arguments, given: String) -> String {
    let text = std::fs::read_to_string(arguments.resolve_path(given.clone())).unwrap_or(given);
    text.trim_start_matches('\u{feff}').trim().into()
}

fn encryption(arguments: &mut Arguments) -> Encryption {
    let kms_key = arguments.string("kms_encryption_key", &["GOOGLE_KMS_ENCRYPTION_KEY"]);
    let mut headers = Vec::new();
    if let Some(given) = arguments.string("encryption_key", &["GOOGLE_ENCRYPTION_KEY"]) {
        if kms_key.is_some() {
            arguments.invalid(
                "encryption_key",
                "It cannot be combined with `kms_encryption_key`.",
            );
        }
        let key = contents(arguments, given);
        headers = vec![
            ("x-goog-encryption-algorithm", "AES256".into()),
            (
                "x-goog-encryption-key-sha256",
                content_sha256(&arguments.aes_key("encryption_key", &key)),
            ),
            ("x-goog-encryption-key", key),
        ];
    }
    Encryption { headers, kms_key }
}

#[async_trait]
impl Backend for Gcs {
    fn location(&self) -> String {
        let Bucket { name, endpoint, .. } = &self.0.bucket;
        let place = format!("gs://{name}/{}", self.0.name);
        match endpoint.domain() {
            Some(host) if host.ends_with(".googleapis.com") => place,
            _ => format!("{place} on {}", endpoint.origin().ascii_serialization()),
        }
    }

    async fn read(&self) -> Result<StoredBytes> {
        let (it, failure) = (&*self.0, self.failure("read"));
        if let Some(stored) = it
            .bucket
            .get(&it.name, &it.encryption)
            .await
            .map_err(&failure)?
        {
            return Ok(StoredBytes {
                bytes: stored.bytes,
                condition: Condition::Matches(stored.generation),
            });
        }
        it.bucket.check_exists(&it.prefix).await.map_err(&failure)?;
        Ok(StoredBytes::ABSENT)
    }

    async fn lock(&self, info: &LockInfo) -> Result<LockOutcome> {
        let (it, failure) = (&*self.0, self.failure("lock"));
        let unconfirmed = |why| info.perhaps_taken(failure(why));
        it.bucket.log_in().await.map_err(&failure)?;
        let plain = Encryption::default();
        let reply = it
            .bucket
            .put(
                &it.lock_name,
                info.to_json().into(),
                Some(NO_GENERATION),
                &plain,
            )
            .await;
        match reply.map_err(unconfirmed)? {
            reply if reply.status.is_success() || reply.status == 412 => {}
            reply if reply.is_inconclusive() => return Err(unconfirmed(refusal(&reply))),
            reply => return Err(failure(refusal(&reply))),
        }
        // The lock can be ours after a refusal too, if the answer to an earlier attempt was lost.
        Ok(match self.stored_lock().await.map_err(unconfirmed)? {
            Some(Lock { holder, generation }) if holder.id == info.id => {
                LockOutcome::Acquired(Box::new(GcsHold {
                    gcs: self.clone(),
                    info: holder,
                    generation,
                }))
            }
            other => LockOutcome::Refused(other.map(Lock::shown)),
        })
    }

    async fn force_unlock(&self, id: &str) -> Result<()> {
        let (it, failure) = (&*self.0, self.failure("unlock"));
        match self.stored_lock().await.map_err(&failure)? {
            Some(lock) if lock.generation == id || lock.holder.id == id => it
                .bucket
                .delete(&it.lock_name, Some(&lock.generation))
                .await
                .map_err(&failure),
            other => Err(super::not_unlocked(other.map(Lock::shown))),
        }
    }

    async fn workspaces(&self) -> Result<Vec<String>> {
        let names = self.0.bucket.list(&self.0.prefix).await;
        let names = names.map_err(self.failure("list the workspaces of"))?;
        let workspace = |name: &String| {
            Some(
                name.strip_prefix(&self.0.prefix)?
                    .strip_suffix(STATE_SUFFIX)?
                    .into(),
            )
        };
        Ok(names.iter().filter_map(workspace).collect())
    }
}

struct GcsHold {
    gcs: Gcs,
    info: LockInfo,
    /// Of the lock.
    generation: String,
}

#[async_trait]
impl HeldLock for GcsHold {
    async fn is_held(&self) -> Result<bool> {
        let lock = self
            .gcs
            .stored_lock()
            .await
            .map_err(self.gcs.failure("check the lock on"))?;
        Ok(lock.is_some_and(|it| it.generation == self.generation))
    }

    async fn write(&self, state: Bytes, previous: &StoredBytes) -> Result<WriteOutcome> {
        let (it, failure) = (&*self.gcs.0, self.gcs.failure("write"));
        let generation = match &previous.condition {
            Condition::Always => None,
            Condition::Absent => Some(NO_GENERATION),
            Condition::Matches(generation) => Some(&**generation),
        };
        match it
            .bucket
            .put(&it.name, state, generation, &it.encryption)
            .await
            .map_err(&failure)?
        {
            reply if reply.status.is_success() => Ok(WriteOutcome::Done),
            reply if reply.status == 412 && generation.is_some() => {
                Ok(WriteOutcome::ConditionRefused)
            }
            reply => Err(failure(refusal(&reply))),
        }
    }

    async fn delete(&self) -> Result<()> {
        let it = &*self.gcs.0;
        it.bucket
            .delete(&it.name, None)
            .await
            .map_err(self.gcs.failure("delete"))
    }

    async fn release(&self) -> Result<()> {
        let it = &*self.gcs.0;
        let released = it
            .bucket
            .delete(&it.lock_name, Some(&self.generation))
            .await;
        released.map_err(|why| self.info.left_behind(self.gcs.failure("unlock")(why)))
    }
}
