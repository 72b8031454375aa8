//! A state in an S3 object, locked by a file beside it, by a DynamoDB item, or by both.

mod aws;
mod bucket;
mod credentials;
mod lock;
mod network;
mod profile;
mod sts;
mod table;

use std::sync::Arc;

use async_trait::async_trait;
use aws_credential_types::Credentials;
use bytes::Bytes;
use md5::{Digest, Md5};

use super::transport::{Reply, Transport, query};
use super::{
    Arguments, Backend, Condition, HeldLock, LockInfo, LockOutcome, StoredBytes, WriteOutcome,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::net::Retries;
use crate::state::DEFAULT_WORKSPACE;
use aws::{AwsResult, Call, PutFailure, Service};
use bucket::Bucket;
use credentials::CredentialSource;
use lock::LocksOutcome;
use profile::Profile;
use sts::Sts;
use table::Table;

struct Account {
    transport: Transport,
    login: CredentialSource,
    sts: Service,
}

impl Account {
    async fn send(&self, call: Call<'_>) -> AwsResult<Reply> {
        let credentials = self.credentials().await?;
        call.send(&self.transport, &credentials).await
    }

    async fn send_once(&self, call: Call<'_>) -> AwsResult<Reply> {
        let credentials = self.credentials().await?;
        call.send_once(&self.transport, &credentials).await
    }

    async fn credentials(&self) -> AwsResult<Credentials> {
        let sts = Sts {
            service: &self.sts,
            transport: &self.transport,
        };
        self.login.credentials(sts).await
    }
}

#[derive(Clone)]
pub(super) struct S3(Arc<StateObject>);

struct StateObject {
    bucket: Bucket,
    table: Option<Table>,
    use_lock_file: bool,
    /// The default workspace's key.
    base_key: String,
    /// Empty, or ending in a slash.
    workspace_prefix: String,
    key: String,
    state_tags: String,
    lock_tags: String,
}

impl S3 {
    pub async fn open(mut arguments: Arguments<'_>, workspace: &str) -> Result<Self> {
        let it = &mut arguments;
        let settings = bucket::Settings::new(it);
        let (base_key, workspace_prefix) = keys(it);
        let region = it.required("region", &["AWS_REGION", "AWS_DEFAULT_REGION"]);
        let use_lock_file = it.flag("use_lockfile", &[]);
        let table = it.string("dynamodb_table", &[]);
        let [state_tags, lock_tags] =
            ["state_tags", "lock_tags"].map(|name| query(&it.string_map(name)));
        // These switch off requests and checksums that are never made here.
        for name in [
            "skip_credentials_validation",
            "skip_region_validation",
            "skip_requesting_account_id",
            "skip_s3_checksum",
        ] {
            it.flag(name, &[]);
        }
        it.unsupported("use_legacy_workflow", "Remove it.");
        let profile = Profile::load(it).await?;
        let services = network::services(it, &profile, &region);
        let transport = network::transport(it, &profile);
        let login = CredentialSource::new(it, profile);
        arguments.finish()?;
        let unusable = |why| Diagnostic::error("Cannot set up the s3 backend").detail(why);
        let services = services.ok_or_else(|| unusable("It has no endpoint.".into()))?;
        let account = Arc::new(Account {
            transport: transport.map_err(unusable)?,
            login,
            sts: services.sts,
        });
        Ok(Self(Arc::new(StateObject {
            table: table.map(|name| Table {
                account: account.clone(),
                service: services.dynamodb,
                name,
            }),
            bucket: Bucket {
                account,
                service: services.s3,
                settings,
            },
            use_lock_file,
            key: match workspace {
                DEFAULT_WORKSPACE => base_key.clone(),
                _ => format!("{workspace_prefix}{workspace}/{base_key}"),
            },
            base_key,
            workspace_prefix,
            state_tags,
            lock_tags,
        })))
    }

    fn failure(&self, action: &'static str) -> impl Fn(String) -> Diagnostics {
        super::failure(
            self,
            action,
            "Check the backend's bucket, table, region and credentials.",
        )
    }
}

fn keys(arguments: &mut Arguments) -> (String, String) {
    let key = arguments.required("key", &[]);
    let no_prefix = arguments.is_blank("workspace_key_prefix");
    let prefix = arguments
        .string("workspace_key_prefix", &[])
        .unwrap_or_else(|| "env:".into());
    for (name, text) in [("key", &key), ("workspace_key_prefix", &prefix)] {
        if matches!(&**text, "." | "..") || (!text.is_empty() && text.split('/').any(str::is_empty))
        {
            arguments.invalid(
                name,
                "It cannot be `.` or `..`, and no part between slashes may be empty.",
            );
        }
    }
    (
        key,
        if no_prefix {
            String::new()
        } else {
            prefix + "/"
        },
    )
}

impl StateObject {
    fn item_id(&self) -> String {
        format!("{}/{}", self.bucket.settings.name, self.key)
    }

    fn digest_id(&self) -> String {
        self.item_id() + "-md5"
    }

    /// `None` if the table's digest is of another text.
    async fn read_checked(&self) -> AwsResult<Option<StoredBytes>> {
        let stored = self
            .bucket
            .get(&self.key)
            .await?
            .unwrap_or(StoredBytes::ABSENT);
        let expected = match &self.table {
            Some(table) => table
                .get(&self.digest_id(), "Digest")
                .await
                .unwrap_or_else(|why| {
                    tracing::warn!("the state was read without checking its digest: {why}");
                    None
                }),
            None => None,
        };
        Ok(expected
            .is_none_or(|it| it.is_empty() || it == digest(&stored.bytes))
            .then_some(stored))
    }

    /// A stale digest makes every tool refuse the state, and a missing one does not. So there is
    /// none while the object changes, and a kill at any point does no harm.
    async fn replace(&self, state: Bytes, condition: &Condition) -> AwsResult<WriteOutcome> {
        let put = self
            .bucket
            .replace(&self.key, state.clone(), &self.state_tags, condition);
        let Some(table) = &self.table else {
            return put.await;
        };
        let (id, digest) = (self.digest_id(), digest(&state));
        table.announce_digest(&id, &digest).await?;
        let written = put.await?;
        if let WriteOutcome::Done = written
            && let Err(why) = table.confirm_digest(&id, &digest).await
        {
            tracing::warn!("the state was stored without its digest: {why}");
        }
        Ok(written)
    }

    async fn delete(&self) -> AwsResult<()> {
        if let Some(table) = &self.table {
            table.delete(&self.digest_id()).await?;
        }
        self.bucket.delete(&self.key).await
    }
}

fn digest(bytes: &[u8]) -> String {
    hex::encode(Md5::digest(bytes))
}

#[async_trait]
impl Backend for S3 {
    fn location(&self) -> String {
        // Only within AWS does the name of a bucket say which one it is.
        let (id, url) = (self.0.item_id(), &self.0.bucket.service.url);
        if network::is_amazon(url) {
            format!("s3://{id}")
        } else {
            format!("s3://{id} on {}", url.origin().ascii_serialization())
        }
    }

    async fn read(&self) -> Result<StoredBytes> {
        // A writer may be between the object and its digest.
        let read = Retries::default().run(|| self.0.read_checked(), |it| matches!(it, Ok(None)));
        read.await.map_err(self.failure("read"))?.ok_or_else(|| {
            Diagnostic::error(format!(
                "The state at {} does not match its digest",
                self.location()
            ))
            .detail("It was replaced or removed by something that did not update the table.")
            .help(format!(
                "If the object is as it should be, delete the table's item {:?}.",
                self.0.digest_id()
            ))
            .into()
        })
    }

    async fn lock(&self, info: &LockInfo) -> Result<LockOutcome> {
        let taken = self
            .0
            .take_all(info)
            .await
            .map_err(|failure| match failure {
                PutFailure::Refused(why) => self.failure("lock")(why),
                PutFailure::Unconfirmed(why) => info.perhaps_taken(self.failure("lock")(why)),
            });
        Ok(match taken? {
            LocksOutcome::All => LockOutcome::Acquired(Box::new(S3Hold {
                s3: self.clone(),
                info: info.clone(),
            })),
            LocksOutcome::Refused(holder) => LockOutcome::Refused(holder),
        })
    }

    async fn force_unlock(&self, id: &str) -> Result<()> {
        let failure = self.failure("unlock");
        if self.0.release_all(id).await.map_err(&failure)? {
            return Ok(());
        }
        let holders = self.0.holders().await.map_err(&failure)?;
        Err(super::not_unlocked(holders.into_iter().flatten().next()))
    }

    async fn workspaces(&self) -> Result<Vec<String>> {
        let StateObject {
            bucket,
            workspace_prefix,
            base_key,
            ..
        } = &*self.0;
        let keys = bucket.list(workspace_prefix).await;
        let workspace = |key: &String| {
            let (name, rest) = key.strip_prefix(workspace_prefix)?.split_once('/')?;
            (rest == base_key).then(|| name.to_owned())
        };
        Ok(keys
            .map_err(self.failure("list the workspaces of"))?
            .iter()
            .filter_map(workspace)
            .collect())
    }
}

struct S3Hold {
    s3: S3,
    info: LockInfo,
}

#[async_trait]
impl HeldLock for S3Hold {
    async fn is_held(&self) -> Result<bool> {
        let holders = self.s3.0.holders().await;
        let is_ours = |it: &Option<LockInfo>| it.as_ref().is_some_and(|it| it.id == self.info.id);
        Ok(holders
            .map_err(self.s3.failure("check the lock on"))?
            .iter()
            .all(is_ours))
    }

    async fn write(&self, state: Bytes, previous: &StoredBytes) -> Result<WriteOutcome> {
        let written = self.s3.0.replace(state, &previous.condition).await;
        written.map_err(self.s3.failure("write"))
    }

    async fn delete(&self) -> Result<()> {
        self.s3.0.delete().await.map_err(self.s3.failure("delete"))
    }

    async fn release(&self) -> Result<()> {
        let released = self
            .s3
            .0
            .release_all(&self.info.id)
            .await
            .map_err(self.s3.failure("unlock"));
        released
            .map(drop)
            .map_err(|errors| self.info.left_behind(errors))
    }
}
