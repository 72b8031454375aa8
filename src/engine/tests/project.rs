//! A root module in a temporary folder, and the commands that a user would run in it.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tempfile::TempDir;
use tokio_util::sync::CancellationToken;

use super::cloud::Cloud;
use crate::address::{Instance, ProviderAddr, Target};
use crate::adopt::{Adopter, Policy};
use crate::config::{self, Inputs, ModuleLocator, ModuleRequest};
use crate::diagnostic::{Diagnostics, Result};
use crate::engine::{Claim, Engine, Extent, Lookup, Request, Settings, Wanted};
use crate::plan::Plan;
use crate::provider::{self, ImportKey, Origin, Pool};
use crate::rules::Rules;
use crate::state::{BackendSettings, Locked, Store};
use crate::value::Value;

const STATE: &str = "terraform.tfstate";

pub struct Project {
    folder: TempDir,
    pub cloud: Arc<Cloud>,
}

/// How an `import` command is told which objects to adopt.
pub enum Adopt<'a> {
    /// `import`
    Blocks,
    /// `import --adopt-existing`
    Existing,
    /// `import ADDRESS ID`
    One(&'a Instance, &'a str),
}

struct LocalModules;

#[async_trait(?Send)]
impl ModuleLocator for LocalModules {
    async fn locate(&self, request: &ModuleRequest) -> Result<PathBuf> {
        Ok(request.parent_dir.join(&request.source))
    }
}

impl Project {
    pub fn new(cloud: Cloud) -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            cloud: Arc::new(cloud),
        }
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// Does to the state what Terraform and OpenTofu do when they write it.
    pub fn erase_our_key(&self) {
        if let Ok(text) = fs::read_to_string(self.folder.path().join(STATE)) {
            let mut state: serde_json::Value = serde_json::from_str(&text).unwrap();
            state.as_object_mut().unwrap().remove("reconcile");
            self.write(STATE, &state.to_string());
        }
    }

    /// Gives the plan that `import` shows, and whether every object in it was stored.
    pub async fn import(&self, adopt: Adopt<'_>) -> Result<(Plan, bool)> {
        let mut request = Request {
            extent: Extent::Imports,
            adopt_existing: matches!(adopt, Adopt::Existing),
            ..Request::default()
        };
        if let Adopt::One(address, id) = adopt {
            request.extent = Extent::Targets(vec![Target::Resource(address.clone())]);
            request.wanted.push(Wanted {
                address: address.clone(),
                lookup: Lookup::Key(ImportKey::Id(id.into())),
                claim: Claim::Command,
                span: None,
            });
        }
        self.run(async |engine, locked| {
            let state = locked.read().await?.state;
            let import = engine.import(state, &request, &HashSet::new()).await?;
            locked.write(import.state).await?;
            Ok((import.plan, import.instances.values().all(Option::is_none)))
        })
        .await
    }

    /// `apply --auto-approve`
    pub async fn apply(&self, adopt_existing: bool) -> Result<()> {
        let request = Request {
            adopt_existing,
            ..Request::default()
        };
        self.run(async |engine, locked| {
            let plan = engine.plan(locked.read().await?.state, &request).await?;
            engine.apply(&plan, &request.inputs, locked).await.map(drop)
        })
        .await
    }

    async fn run<T>(&self, command: impl AsyncFnOnce(&Engine, &Locked) -> Result<T>) -> Result<T> {
        let dir = self.folder.path();
        let (inputs, mut warnings) = (Inputs::default(), Diagnostics::default());
        let config = config::load(dir, &inputs, "default", &[], &LocalModules, &mut warnings);
        let config = config.await.unwrap();
        let pool = Pool::new(provider::Settings {
            cache_dir: None,
            parallelism: 4,
            verbose: false,
        });
        let address = ProviderAddr::public("hashicorp", "cloud");
        let plugin = pool.plugin(address.clone(), Origin::InProcess(self.cloud.clone()));
        let adopter = Adopter::new(Rules::load(&config.settings).unwrap(), Policy::default());
        let settings = Settings {
            workspace: "default".into(),
            working_dir: dir.to_owned(),
            home: None,
            parallelism: 4,
            interrupt: CancellationToken::new(),
        };
        let plugins = BTreeMap::from([(address, plugin)]);
        let engine = Engine::new(config, plugins, adopter, settings, |_| {});

        let backend = BackendSettings {
            config: Value::object([("path", dir.join(STATE).to_str().unwrap().into())]),
            ..BackendSettings::default()
        };
        let store = Store::open(backend, "default", &BTreeMap::new()).await;
        let interrupt = CancellationToken::new();
        let locked = store
            .unwrap()
            .lock("test", Duration::ZERO, &interrupt)
            .await;
        let locked = locked.unwrap();
        let result = command(&engine, &locked).await;
        locked.unlock().await.unwrap();
        result
    }
}
