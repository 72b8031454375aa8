//! Taking and releasing the lock file and the table's lock item, whichever are in use.

use super::StateObject;
use super::aws::{AwsResult, PutFailure};
use super::bucket::Fetched;
use super::table::Table;
use crate::state::backend::LockInfo;

/// One of the two places where a lock can be.
#[derive(Clone, Copy)]
enum Lock<'a> {
    File,
    Item(&'a Table),
}

pub enum LocksOutcome {
    All,
    /// With the holder, unless it has let go since.
    Refused(Option<LockInfo>),
}

fn parse(json: Vec<u8>) -> AwsResult<LockInfo> {
    let unreadable = "Its lock has no ID that can be read, and must be removed by hand";
    LockInfo::parse(&json).ok_or_else(|| unreadable.into())
}

impl StateObject {
    fn lock_key(&self) -> String {
        format!("{}.tflock", self.key)
    }

    /// In the order in which Terraform takes them.
    fn locks(&self) -> Vec<Lock<'_>> {
        let file = self.use_lock_file.then_some(Lock::File);
        let item = self.table.as_ref().map(Lock::Item);
        file.into_iter().chain(item).collect()
    }

    async fn holder(&self, lock: Lock<'_>) -> AwsResult<Option<LockInfo>> {
        let json = match lock {
            Lock::File => self.bucket.get(&self.lock_key()).await?.map(|it| it.bytes),
            Lock::Item(table) => table.get(&self.item_id(), "Info").await?.map(Vec::from),
        };
        json.map(parse).transpose()
    }

    /// The holder of each lock that is in use.
    pub(super) async fn holders(&self) -> AwsResult<Vec<Option<LockInfo>>> {
        let holders = self.locks().into_iter().map(|lock| self.holder(lock));
        futures::future::try_join_all(holders).await
    }

    /// Takes every lock or none. After an unconfirmed failure, one of them may be ours.
    pub(super) async fn take_all(&self, info: &LockInfo) -> Result<LocksOutcome, PutFailure> {
        let locks = self.locks();
        if !locks.is_empty() {
            // Without credentials no request is sent, so there is no doubt about its effect.
            let credentials = self.bucket.account.credentials().await;
            credentials.map_err(PutFailure::Refused)?;
        }
        for (position, lock) in locks.iter().enumerate() {
            let taken = self.take(*lock, info).await;
            if !matches!(taken, Ok(LocksOutcome::All)) {
                let released = self.release_each(&locks[..position], &info.id).await;
                return match (taken, released) {
                    (taken, Ok(_)) => taken,
                    (Ok(_), Err(why))
                    | (Err(PutFailure::Refused(why) | PutFailure::Unconfirmed(why)), Err(_)) => {
                        Err(PutFailure::Unconfirmed(why))
                    }
                };
            }
        }
        Ok(LocksOutcome::All)
    }

    async fn take(&self, lock: Lock<'_>, info: &LockInfo) -> Result<LocksOutcome, PutFailure> {
        let (json, key, tags) = (info.to_json(), self.lock_key(), &self.lock_tags);
        let stored = match lock {
            Lock::File => self.bucket.create(&key, json.into(), tags).await?,
            Lock::Item(table) => table.create(&self.item_id(), "Info", &json).await?,
        };
        if stored {
            return Ok(LocksOutcome::All);
        }
        let holder = match lock {
            // Under a narrow policy, a lock file that has just been released is denied and not missing.
            Lock::File => match self.bucket.fetch(&key).await {
                Ok(Fetched::Found(stored)) => parse(stored.bytes).map(Some),
                other => other.map(|_| None),
            },
            Lock::Item(_) => self.holder(lock).await,
        };
        Ok(match holder.map_err(PutFailure::Unconfirmed)? {
            // The request was a repeat of one whose answer was lost.
            Some(holder) if holder.id == info.id => LocksOutcome::All,
            holder => LocksOutcome::Refused(holder),
        })
    }

    /// Releases each lock that has this ID, and says whether there was one.
    pub(super) async fn release_all(&self, id: &str) -> AwsResult<bool> {
        self.release_each(&self.locks(), id).await
    }

    /// Goes on to the other lock even if one fails.
    async fn release_each(&self, locks: &[Lock<'_>], id: &str) -> AwsResult<bool> {
        let mut outcomes = Vec::new();
        for lock in locks.iter().rev() {
            outcomes.push(self.release(*lock, id).await);
        }
        let mut outcomes = outcomes.into_iter();
        outcomes.try_fold(false, |any, outcome| Ok(any | outcome?))
    }

    /// A deletion whose answer was lost may have worked, and another run may have the lock by now.
    /// So each one is sent once, straight after a look at the holder.
    async fn release(&self, lock: Lock<'_>, id: &str) -> AwsResult<bool> {
        let attempt = || async {
            if self.holder(lock).await?.is_none_or(|it| it.id != id) {
                return AwsResult::Ok(None);
            }
            Ok(Some(match lock {
                Lock::File => self.bucket.delete_once(&self.lock_key()).await,
                Lock::Item(table) => table.delete_once(&self.item_id()).await,
            }))
        };
        let retries = self.bucket.account.transport.retries;
        let deleted = retries.run(attempt, |it| matches!(it, Ok(Some(Err(_)))));
        Ok(deleted.await?.transpose()?.is_some())
    }
}
