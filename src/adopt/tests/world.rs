//! Connects to the scripted provider, and imports and adopts its object.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::layout::Layout;
use super::scripted::Scripted;
use crate::address::{Mode, ProviderAddr};
use crate::adopt::{Adopter, Adoption, Declaration, ImportedObject};
use crate::diagnostic::Diagnostics;
use crate::diff::Verdict;
use crate::provider::{
    Connection, ImportKey, Object, Operations, Origin, Planned, Pool, Provider, Settings,
};
use crate::schema::{Block, IgnoreChanges};
use crate::state::Note;
use crate::value::Value;

/// The connection lasts as long as the pool.
pub async fn connect(provider: Arc<dyn Provider>, parallelism: usize) -> (Pool, Connection) {
    let pool = Pool::new(Settings {
        working_dir: Default::default(),
        cache_dir: None,
        parallelism,
        verbose: false,
    });
    let address = ProviderAddr::public("example", "test");
    let plugin = pool.plugin(address, Origin::InProcess(provider));
    let session = plugin.session(Some(Block::default().empty_value()));
    let connection = session.connect().await.unwrap();
    (pool, connection)
}

/// An adoption, and whether it is a replacement that its unverified values alone lead to.
pub struct Adopted {
    pub object: Object,
    pub planned: Planned,
    pub notes: Vec<Note>,
    pub blocked: bool,
}

pub struct World {
    pub provider: Arc<Scripted>,
    pub ops: Operations,
    _pool: Pool,
}

impl World {
    pub async fn new(layout: &Layout, live: Value) -> Self {
        let provider = Arc::new(Scripted::new(layout.clone(), live));
        let (pool, connection) = connect(provider.clone(), 4).await;
        Self {
            provider,
            ops: connection.resource(Mode::Managed, "test_thing").unwrap(),
            _pool: pool,
        }
    }

    pub async fn import(&self) -> Object {
        let imported = self.ops.import(&ImportKey::Id("thing".into())).await;
        imported.unwrap().unwrap()
    }

    /// Makes `count` reads fail, after `skipped` more have been answered.
    pub fn fail_reads(&self, skipped: usize, count: usize) {
        let first = self.provider.reads.load(Ordering::Relaxed) + skipped;
        *self.provider.failing_reads.lock().unwrap() = first..first + count;
    }

    /// The adoption, and how many calls it took after the import.
    pub async fn adopt(
        &self,
        adopter: &Adopter,
        config: &Value,
        recorded: Option<&Object>,
    ) -> (Adopted, usize) {
        self.try_adopt(adopter, config, recorded).await.unwrap()
    }

    pub async fn try_adopt(
        &self,
        adopter: &Adopter,
        config: &Value,
        recorded: Option<&Object>,
    ) -> Result<(Adopted, usize), Diagnostics> {
        let imported = ImportedObject {
            declared: Declaration {
                ops: &self.ops,
                address: &"test_thing.a".parse().unwrap(),
                config,
                ignore: &IgnoreChanges::None,
            },
            bare: self.import().await,
            recorded,
        };
        let before = self.provider.calls.load(Ordering::Relaxed);
        let Adoption {
            object,
            planned,
            notes,
            unverified,
        } = adopter.adopt(imported).await?;
        let calls = self.provider.calls.load(Ordering::Relaxed) - before;
        let if_true = adopter
            .plan_if_true(
                &self.ops,
                &unverified,
                (&object, config),
                &IgnoreChanges::None,
            )
            .await;
        let blocked =
            planned.verdict == Verdict::Replace && if_true.unwrap().1.verdict != Verdict::Replace;
        let adopted = Adopted {
            object,
            planned,
            notes,
            blocked,
        };
        Ok((adopted, calls))
    }
}
