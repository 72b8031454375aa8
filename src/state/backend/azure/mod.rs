//! A state in an Azure blob, locked by a lease on it. The blob's metadata says who holds the lease.

mod access;
mod blob;
mod cloud;
mod container;
mod identity;

use std::sync::Arc;

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use bytes::Bytes;
use tokio::sync::OnceCell;

use super::signing::Surroundings;
use super::transport::Reply;
use super::{Arguments, Backend, HeldLock, LockInfo, LockOutcome, Peer, StoredBytes, WriteOutcome};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::state::DEFAULT_WORKSPACE;
use access::Access;
use blob::{Blob, Encryption, Metadata, is_missing, lacks_lease};
use cloud::CloudChoice;
use container::{Container, refusal, succeeded};

const HOLDER_HEADER: &str = "x-ms-meta-terraformlockid";
/// Gives a virtual machine its managed identity.
const METADATA_HOST: &str = "169.254.169.254";

#[derive(Clone)]
pub(super) struct Azure(Arc<StateBlob>);

struct StateBlob {
    blob: Blob,
    /// What the name of a workspace's blob starts with, apart from the default one's.
    workspace_prefix: String,
    takes_snapshots: bool,
}

impl Azure {
    pub fn open(mut arguments: Arguments, workspace: &str) -> Result<Self> {
        let it = &mut arguments;
        let account = it.required("storage_account_name", &[]);
        if !account
            .chars()
            .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
        {
            it.invalid(
                "storage_account_name",
                "It must have only lower-case letters and digits.",
            );
        }
        let (name, key) = (it.required("container_name", &[]), it.required("key", &[]));
        let takes_snapshots = it.flag("snapshot", &["ARM_SNAPSHOT"]);
        // The first is unused in the other tools too, and every backend has the same timeouts here.
        let _ = (
            it.string("endpoint", &[]),
            it.number("timeout_seconds", &[], u32::MAX),
        );
        it.unsupported("lookup_blob_endpoint", &Peer::advice());
        let (cloud, access, encryption) =
            (CloudChoice::new(it), Access::new(it), Encryption::new(it));
        let surroundings = Surroundings::new(it, METADATA_HOST);
        arguments.finish()?;
        let unusable = |why| Diagnostic::error("Cannot set up the azurerm backend").detail(why);
        let container = Container {
            account,
            name,
            cloud,
            access,
            surroundings: surroundings.map_err(unusable)?,
            connection: OnceCell::new(),
        };
        let workspace_prefix = format!("{key}env:");
        let name = match workspace {
            DEFAULT_WORKSPACE => key,
            _ => format!("{workspace_prefix}{workspace}"),
        };
        let blob = Blob {
            container,
            name,
            encryption,
        };
        Ok(Self(Arc::new(StateBlob {
            blob,
            workspace_prefix,
            takes_snapshots,
        })))
    }

    fn failure(&self, action: &'static str) -> impl Fn(String) -> Diagnostics {
        super::failure(
            self,
            action,
            "Check the backend's storage account, container and credentials.",
        )
    }

    /// Names `info` as the holder of its lease. Gives the metadata that the blob then has.
    async fn announce(&self, info: &LockInfo) -> std::result::Result<Metadata, String> {
        let blob = &self.0.blob;
        let mut metadata = without_holder(&succeeded(blob.properties(Some(&info.id)).await?)?);
        metadata.push((HOLDER_HEADER.into(), BASE64_STANDARD.encode(info.to_json())));
        succeeded(blob.set_metadata(&info.id, &metadata).await?)?;
        Ok(metadata)
    }

    /// Says whether the lease had this ID. Each request names it, so none can touch another run's lock.
    async fn release(&self, id: &str) -> std::result::Result<bool, String> {
        let blob = &self.0.blob;
        let found = blob.properties(Some(id)).await?;
        if lacks_lease(&found) {
            return Ok(false);
        }
        // A holder that stays named does no harm, and a lease that stays does.
        let _ = blob
            .set_metadata(id, &without_holder(&succeeded(found)?))
            .await;
        match blob.release_lease(id).await? {
            reply if reply.status.is_success() || lacks_lease(&reply) => Ok(true),
            reply => Err(refusal(&reply)),
        }
    }

    async fn holder(&self) -> std::result::Result<Option<LockInfo>, String> {
        let found = self.0.blob.properties(None).await?;
        if is_missing(&found) || found.header("x-ms-lease-status") == Some("unlocked") {
            return Ok(None);
        }
        let found = succeeded(found)?;
        let json = found
            .header(HOLDER_HEADER)
            .and_then(|it| BASE64_STANDARD.decode(it).ok());
        Ok(json.and_then(|it| LockInfo::parse(&it)))
    }
}

fn without_holder(properties: &Reply) -> Metadata {
    let mut metadata = blob::metadata(properties);
    metadata.retain(|(name, _)| name != HOLDER_HEADER);
    metadata
}

#[async_trait]
impl Backend for Azure {
    fn location(&self) -> String {
        let Blob {
            container, name, ..
        } = &self.0.blob;
        let place = format!("azurerm://{}/{}/{name}", container.account, container.name);
        match container.cloud.name() {
            Some(cloud) => format!("{place} on {cloud}"),
            None => place,
        }
    }

    async fn read(&self) -> Result<StoredBytes> {
        match self.0.blob.get().await.map_err(self.failure("read"))? {
            reply if reply.status == 200 => Ok(StoredBytes {
                condition: reply.condition(),
                bytes: reply.body,
            }),
            reply if is_missing(&reply) => Ok(StoredBytes::ABSENT),
            reply => Err(self.failure("read")(refusal(&reply))),
        }
    }

    async fn lock(&self, info: &LockInfo) -> Result<LockOutcome> {
        let (blob, failure) = (&self.0.blob, self.failure("lock"));
        let unconfirmed = |why| info.perhaps_taken(failure(why));
        blob.create_if_missing().await.map_err(&failure)?;
        match blob.acquire_lease(&info.id).await.map_err(unconfirmed)? {
            reply if reply.status.is_success() => {}
            reply if lacks_lease(&reply) => {
                return Ok(LockOutcome::Refused(self.holder().await.map_err(&failure)?));
            }
            reply if reply.is_inconclusive() => return Err(unconfirmed(refusal(&reply))),
            reply => return Err(failure(refusal(&reply))),
        }
        match self.announce(info).await {
            Ok(metadata) => Ok(LockOutcome::Acquired(Box::new(AzureHold {
                azure: self.clone(),
                info: info.clone(),
                metadata,
                snapshot: OnceCell::new(),
            }))),
            Err(why) if self.release(&info.id).await.is_ok() => Err(failure(why)),
            Err(why) => Err(info.left_behind(failure(why))),
        }
    }

    async fn force_unlock(&self, id: &str) -> Result<()> {
        let failure = self.failure("unlock");
        if uuid::Uuid::try_parse(id).is_ok() && self.release(id).await.map_err(&failure)? {
            return Ok(());
        }
        Err(super::not_unlocked(self.holder().await.map_err(&failure)?))
    }

    async fn workspaces(&self) -> Result<Vec<String>> {
        let prefix = &self.0.workspace_prefix;
        let names = self.0.blob.container.list(prefix).await;
        let names = names.map_err(self.failure("list the workspaces of"))?;
        Ok(names
            .iter()
            .filter_map(|it| Some(it.strip_prefix(prefix)?.into()))
            .collect())
    }
}

struct AzureHold {
    azure: Azure,
    /// Its ID is the lease's.
    info: LockInfo,
    metadata: Metadata,
    /// Set once the state that this run found has its snapshot. Checkpoints are too many to have one each.
    snapshot: OnceCell<()>,
}

#[async_trait]
impl HeldLock for AzureHold {
    async fn is_held(&self) -> Result<bool> {
        let failure = self.azure.failure("check the lock on");
        match self
            .azure
            .0
            .blob
            .properties(Some(&self.info.id))
            .await
            .map_err(&failure)?
        {
            reply if lacks_lease(&reply) => Ok(false),
            reply => succeeded(reply).map(|_| true).map_err(&failure),
        }
    }

    async fn write(&self, state: Bytes, previous: &StoredBytes) -> Result<WriteOutcome> {
        let (blob, lease, failure) = (
            &self.azure.0.blob,
            &*self.info.id,
            self.azure.failure("write"),
        );
        if self.azure.0.takes_snapshots {
            self.snapshot
                .get_or_try_init(|| blob.snapshot(lease))
                .await
                .map_err(&failure)?;
        }
        match blob
            .put(state, Some(lease), &previous.condition, &self.metadata)
            .await
            .map_err(&failure)?
        {
            reply if reply.status.is_success() => Ok(WriteOutcome::Done),
            reply if lacks_lease(&reply) => Err(failure("The lock on it was lost".into())),
            reply if reply.status == 412 => Ok(WriteOutcome::ConditionRefused),
            reply => Err(failure(refusal(&reply))),
        }
    }

    async fn delete(&self) -> Result<()> {
        self.azure
            .0
            .blob
            .delete(&self.info.id)
            .await
            .map_err(self.azure.failure("delete"))
    }

    async fn release(&self) -> Result<()> {
        let released = self.azure.release(&self.info.id).await;
        released
            .map(drop)
            .map_err(|why| self.info.left_behind(self.azure.failure("unlock")(why)))
    }
}
