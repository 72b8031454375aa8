//! `import --match` on a simulated account.

mod account;
mod cases;
mod lookalikes;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use self::account::Account;
use super::project::{open, write};
use crate::address::ProviderAddr;
use crate::diagnostic::Result;
use crate::plan::{Match, Plan};
use crate::workflow::{self, ImportOptions, ImportResult, ProjectOptions, Root, SearchOptions};

struct Project {
    folder: TempDir,
    account: Arc<Account>,
}

/// What `import --match` did.
struct Imported {
    plan: Plan,
    result: Result<()>,
    /// The ID of each object in the state, by address.
    stored: BTreeMap<String, String>,
}

impl Project {
    fn new(account: Account, configuration: &str) -> Self {
        let folder = TempDir::new().unwrap();
        write(folder.path(), "main.tf", configuration);
        let account = Arc::new(account);
        Self { folder, account }
    }

    fn root(&self) -> Root {
        let mut root = open(self.folder.path());
        let address = ProviderAddr::public("hashicorp", "cloud");
        root.environment
            .in_process
            .insert(address, self.account.clone());
        root
    }

    async fn import(&self, exclude_state: &[&Self]) -> Imported {
        let mut command = ImportOptions::default();
        command.adoption.matching = Some(SearchOptions {
            exclude_state: exclude_state
                .iter()
                .map(|it| it.folder.path().into())
                .collect(),
            timeout: Duration::from_secs(300),
        });
        let plan = RefCell::default();
        let show = |result: ImportResult| {
            if let ImportResult::Refused(import) | ImportResult::Stored(import) = result {
                plan.replace(import.plan.clone());
            }
            Ok(())
        };
        let result = workflow::import(&self.root(), &command, &show).await;
        let state = workflow::state::read(&self.root(), &ProjectOptions::default())
            .await
            .unwrap();
        let stored = state.instances.iter().map(|(address, entry)| {
            let object = crate::provider::as_stored(entry.current.as_ref().unwrap()).unwrap();
            (
                address.to_string(),
                object.value.get("id").unwrap().as_str().unwrap().to_owned(),
            )
        });
        Imported {
            plan: plan.take(),
            result,
            stored: stored.collect(),
        }
    }
}

impl Imported {
    fn of(&self, address: &str) -> &Match {
        let found = self
            .plan
            .matches
            .iter()
            .find(|it| it.address.to_string() == address);
        found.unwrap_or_else(|| panic!("{address} was not looked for: {:?}", self.result))
    }

    fn ids(&self) -> Vec<&str> {
        self.stored.values().map(String::as_str).collect()
    }
}
