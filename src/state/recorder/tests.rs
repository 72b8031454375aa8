//! The pace of checkpoints, on a paused clock and a backend in memory.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use tokio::time::{Instant, sleep};

use super::Pace;
use crate::diagnostic::Result;
use crate::platform::WorkingDir;
use crate::state::backend::{
    Backend, Condition, HeldLock, LockInfo, LockOutcome, StoredBytes, WriteOutcome,
};
use crate::state::tests::{address, entry};
use crate::state::{DEFAULT_WORKSPACE, IntentAction, State, Store};

#[derive(Clone)]
struct Memory {
    time_per_object: Duration,
    /// The state, and the time that was spent on writing.
    contents: Arc<Mutex<(Bytes, Duration)>>,
}

fn objects_in(state: &[u8]) -> u32 {
    let state = crate::state::parse_file("the state", state).unwrap().state;
    state.instances.len() as u32
}

#[async_trait]
impl Backend for Memory {
    fn location(&self) -> String {
        "memory".into()
    }

    async fn read(&self) -> Result<StoredBytes> {
        Ok(StoredBytes {
            bytes: self.contents.lock().unwrap().0.to_vec(),
            condition: Condition::Always,
        })
    }

    async fn lock(&self, _: &LockInfo) -> Result<LockOutcome> {
        Ok(LockOutcome::Acquired(Box::new(self.clone())))
    }

    async fn force_unlock(&self, _: &str) -> Result<()> {
        unreachable!("an apply forces no lock")
    }

    async fn workspaces(&self) -> Result<Vec<String>> {
        unreachable!("an apply lists no workspaces")
    }
}

#[async_trait]
impl HeldLock for Memory {
    async fn write(&self, state: Bytes, _: &StoredBytes) -> Result<WriteOutcome> {
        let time = self.time_per_object * objects_in(&state);
        sleep(time).await;
        let mut contents = self.contents.lock().unwrap();
        *contents = (state, contents.1 + time);
        Ok(WriteOutcome::Done)
    }

    async fn delete(&self) -> Result<()> {
        unreachable!("an apply deletes no workspace")
    }

    async fn release(&self) -> Result<()> {
        Ok(())
    }
}

/// Creates ten objects a second for 35 seconds. Gives the most objects that the backend ever
/// lacked, and the share of the time that it spent on writing.
async fn steady_apply(time_per_object: Duration) -> (u32, f64) {
    let dir = tempfile::tempdir().unwrap();
    let (settings, env) = Default::default();
    let store = Store::open(
        &WorkingDir::at(dir.path()),
        settings,
        DEFAULT_WORKSPACE,
        &env,
    )
    .await;
    let memory = Memory {
        time_per_object,
        contents: Arc::default(),
    };
    let mut store = store.unwrap();
    (store.backend, store.pace) = (Arc::new(memory.clone()), Some(Pace::Adaptive));
    let interrupt = Default::default();
    let locked = store.lock("test", Duration::ZERO, &interrupt).await;
    let recorder = locked.unwrap().record(State::default()).await.unwrap();
    let (start, mut most_lacking) = (Instant::now(), 0);
    for created in 1..=350 {
        let address = address(&format!("a.b[{created}]"));
        let call = recorder.call(&address, None, None);
        call.begin(IntentAction::Create).await.unwrap();
        sleep(Duration::from_millis(100)).await;
        recorder.record(&address, None, entry("id"));
        let stored = objects_in(&memory.contents.lock().unwrap().0);
        most_lacking = most_lacking.max(created - stored);
    }
    let writing = memory.contents.lock().unwrap().1;
    (most_lacking, writing.div_duration_f64(start.elapsed()))
}

#[tokio::test(start_paused = true)]
async fn a_kill_during_a_steady_apply_loses_less_than_two_seconds() {
    let (most_lacking, _) = steady_apply(Duration::from_micros(500)).await;
    assert!(most_lacking < 20, "{most_lacking}");
}

#[tokio::test(start_paused = true)]
async fn checkpoints_take_a_fixed_share_of_the_time_however_slow_they_become() {
    let (_, share) = steady_apply(Duration::from_millis(10)).await;
    assert!((0.1..0.3).contains(&share), "{share}");
}
