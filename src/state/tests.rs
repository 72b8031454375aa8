//! The store on the local backend. Dropping a lock or a recorder stands for a kill.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::Duration;

use super::*;
use crate::address::Instance;
use crate::platform::WorkingDir;

pub const FIXTURE: &str = include_str!("../../tests/fixtures/formats/state-v4.tfstate");
pub const JOURNAL: &str = include_str!("../../tests/fixtures/formats/journal-v1.jsonl");

/// The fixture's state with a journal on top. A second replay must change nothing.
pub fn replayed(bytes: &[u8]) -> crate::diagnostic::Result<Snapshot> {
    static STORED: std::sync::LazyLock<(Snapshot, format::Stamp)> =
        std::sync::LazyLock::new(|| format::parse_stamped("fixture", FIXTURE.as_bytes()).unwrap());
    let journal = journal::Journal::parse(bytes).map_err(crate::diagnostic::Diagnostic::error)?;
    let (mut snapshot, stamp) = STORED.clone();
    if let Some(journal) = journal {
        journal.replay(&mut snapshot, &stamp, "journal".as_ref())?;
        assert!(!journal.replay(&mut snapshot, &stamp, "journal".as_ref())?);
    }
    Ok(snapshot)
}

pub fn address(text: &str) -> Instance {
    text.parse().unwrap()
}

pub fn entry(id: &str) -> Option<Entry> {
    let object = StoredObject {
        attributes: Attributes::Json(serde_json::json!({ "id": id }).to_string().into()),
        ..StoredObject::default()
    };
    Some(Entry::new(
        r#"provider["acme/cloud"]"#.parse().unwrap(),
        object,
    ))
}

async fn begin_creating(recorder: &Recorder, text: &str) -> crate::diagnostic::Result<()> {
    let address = address(text);
    let call = recorder.call(&address, None, None);
    call.begin(IntentAction::Create).await
}

/// A recorder of an empty state, which lasts as long as the folder that comes with it.
pub async fn scratch_recorder() -> (tempfile::TempDir, Recorder) {
    let folder = Folder::new().await;
    let (_, recorder) = folder.start().await;
    (folder.dir, recorder)
}

struct Folder {
    dir: tempfile::TempDir,
    store: Store,
}

impl Folder {
    async fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let (settings, env) = Default::default();
        let store = Store::open(
            &WorkingDir::at(dir.path()),
            settings,
            DEFAULT_WORKSPACE,
            &env,
        )
        .await
        .unwrap();
        Self { dir, store }
    }

    fn file(&self, suffix: &str) -> PathBuf {
        self.dir.path().join(format!("terraform.tfstate{suffix}"))
    }

    async fn lock(&self) -> Locked {
        self.store
            .lock("test", Duration::ZERO, &Default::default())
            .await
            .unwrap()
    }

    async fn add(&self, text: &str) -> State {
        let locked = self.lock().await;
        let mut state = locked.read().await.unwrap().state;
        state.set(&address(text), entry(text));
        locked.write(state).await.unwrap()
    }

    async fn start(&self) -> (Locked, Recorder) {
        let locked = self.lock().await;
        let recorder = locked
            .record(locked.read().await.unwrap().state)
            .await
            .unwrap();
        (locked, recorder)
    }

    /// Leaves `a.done` recorded and `a.open` in flight.
    async fn crash(&self) {
        let (locked, recorder) = self.start().await;
        begin_creating(&recorder, "a.done").await.unwrap();
        begin_creating(&recorder, "a.open").await.unwrap();
        recorder.record(&address("a.done"), None, entry("done"));
        locked.unlock().await.unwrap();
    }

    /// The stored addresses, and after a `?` each that is in flight.
    async fn summary(&self) -> String {
        let Snapshot { state, in_flight } = self.store.read().await.unwrap();
        let open = in_flight
            .iter()
            .map(|intent| format!("?{}", intent.address));
        let all: Vec<_> = state
            .instances
            .keys()
            .map(ToString::to_string)
            .chain(open)
            .collect();
        all.join(" ")
    }
}

#[tokio::test]
async fn a_run_that_changes_nothing_leaves_nothing() {
    let folder = Folder::new().await;
    let (locked, recorder) = folder.start().await;
    let refusal = folder
        .store
        .lock("other", Duration::ZERO, &Default::default())
        .await
        .err()
        .unwrap();
    assert!(refusal[0].detail.contains("Operation: test"), "{refusal}");
    recorder.finish(|_| {}).await.unwrap();
    locked.unlock().await.unwrap();
    assert_eq!(fs::read_dir(folder.dir.path()).unwrap().count(), 0);
}

#[tokio::test]
async fn serials_rise_with_changes_only_and_stale_states_are_refused() {
    let folder = Folder::new().await;
    let first = folder.add("a.x").await;
    assert_eq!((first.serial, folder.add("a.x").await.serial), (1, 1));
    let second = folder.add("a.y").await;
    assert_eq!((second.serial, &second.lineage), (2, &first.lineage));
    assert!(folder.lock().await.write(first.clone()).await.is_err());
    assert_eq!(
        folder.store.history().state_at(&first.lineage, 1).unwrap(),
        first
    );
}

#[tokio::test]
async fn every_file_is_private() {
    let folder = Folder::new().await;
    folder.add("a.x").await;
    folder.add("a.y").await;
    folder.crash().await;
    let entries = walkdir::WalkDir::new(folder.dir.path())
        .into_iter()
        .flatten();
    let files = entries
        .map(|it| fs::metadata(it.path()).unwrap())
        .filter(|it| it.is_file());
    let modes: Vec<_> = files.map(|it| it.permissions().mode() & 0o777).collect();
    assert_eq!(modes, [0o600; 5]);
}

#[tokio::test]
async fn history_is_bounded() {
    let folder = Folder::new().await;
    for number in 0..33 {
        folder.add(&format!("a.x[{number}]")).await;
    }
    let revisions = folder.store.history().revisions().unwrap();
    assert!(revisions.iter().map(|it| it.serial).eq(4..=33));
}

#[tokio::test]
async fn a_call_stays_in_flight_until_an_object_is_stored_there() {
    let folder = Folder::new().await;
    folder.crash().await;
    assert_eq!(folder.summary().await, "a.done ?a.open");
    folder.add("a.other").await;
    assert!(!folder.file(".journal").exists());
    let (locked, recorder) = folder.start().await;
    begin_creating(&recorder, "a.open").await.unwrap();
    recorder.record(&address("a.open"), None, None);
    recorder.finish(|_| {}).await.unwrap();
    locked.unlock().await.unwrap();
    assert_eq!(folder.summary().await, "a.done a.other ?a.open");
    folder.add("a.open").await;
    assert_eq!(folder.summary().await, "a.done a.open a.other");
}

#[tokio::test]
async fn a_call_that_is_withdrawn_is_not_in_flight_and_settles_no_earlier_one() {
    let folder = Folder::new().await;
    folder.crash().await;
    let (_locked, recorder) = folder.start().await;
    for address in [address("a.open"), address("a.other")] {
        let call = recorder.call(&address, None, None);
        call.begin(IntentAction::Create).await.unwrap();
        call.withdraw();
    }
    assert_eq!(folder.summary().await, "a.done ?a.open");
}

#[tokio::test]
async fn a_journal_cut_anywhere_gives_a_state_that_the_run_went_through() {
    let folder = Folder::new().await;
    folder.add("a.base").await;
    folder.crash().await;
    let journal = fs::read(folder.file(".journal")).unwrap();
    let mut seen = Vec::new();
    for length in 0..=journal.len() {
        fs::write(folder.file(".journal"), &journal[..length]).unwrap();
        seen.push(folder.summary().await);
    }
    seen.dedup();
    let steps = [
        "a.base",
        "a.base ?a.done",
        "a.base ?a.done ?a.open",
        "a.base a.done ?a.open",
    ];
    assert_eq!(seen, steps);
}

#[tokio::test]
async fn a_move_that_the_run_started_from_is_journalled() {
    let folder = Folder::new().await;
    let mut base = folder.add("a.old").await;
    let moved = base.instances.remove(&address("a.old"));
    base.set(&address("a.new"), moved);
    let recorder = folder.lock().await.record(base).await.unwrap();
    begin_creating(&recorder, "a.open").await.unwrap();
    assert_eq!(folder.summary().await, "a.new ?a.open");
}

#[tokio::test]
async fn a_kill_between_the_write_and_the_end_of_the_journal_is_no_conflict() {
    let folder = Folder::new().await;
    let (_locked, recorder) = folder.start().await;
    recorder.record(&address("a.x"), None, entry("x"));
    let journal = fs::read(folder.file(".journal")).unwrap();
    let stored = recorder
        .finish(|state| state.set(&address("a.x"), entry("y")))
        .await
        .unwrap();
    fs::write(folder.file(".journal"), journal).unwrap();
    assert_eq!(folder.store.read().await.unwrap().state, stored);
}

#[tokio::test]
async fn a_rewrite_cut_short_is_read_whole_and_then_repaired() {
    let folder = Folder::new().await;
    let old = print(&folder.add("a.x").await).into_bytes();
    let marker = b"UNFINISHED WRITE: run reconcile\n";
    for cut in (marker.len()..FIXTURE.len()).step_by(300) {
        let (written, left) = (&FIXTURE.as_bytes()[marker.len()..cut], old.get(cut..));
        fs::write(
            folder.file(""),
            [marker, written, left.unwrap_or_default()].concat(),
        )
        .unwrap();
        fs::write(folder.file(".pending"), FIXTURE).unwrap();
        assert_eq!(folder.store.read().await.unwrap().state.serial, 7);
        folder.lock().await.unlock().await.unwrap();
        assert_eq!(fs::read_to_string(folder.file("")).unwrap(), FIXTURE);
        assert!(!folder.file(".pending").exists());
    }
}

#[tokio::test]
async fn a_journal_fits_only_its_own_lineage_and_serial() {
    let folder = Folder::new().await;
    fs::write(folder.file(".journal"), JOURNAL).unwrap();
    for (old, new) in [
        (r#""serial": 7"#, r#""serial": 8"#),
        ("0c5cf0a4", "another"),
    ] {
        fs::write(folder.file(""), FIXTURE.replace(old, new)).unwrap();
        let locked = folder.lock().await;
        let error = locked.push(Snapshot::default(), true).await.unwrap_err();
        assert!(
            error[0]
                .detail
                .contains("cloud_queue.jobs (created or changed)"),
            "{error}"
        );
        assert_eq!(
            fs::read_to_string(folder.file(".journal")).unwrap(),
            JOURNAL
        );
    }
    fs::write(folder.file(""), FIXTURE).unwrap();
    let all = r#"cloud_db.main[0] cloud_queue.jobs module.net["eu"].cloud_vpc.main["a"]"#;
    assert_eq!(folder.summary().await, format!("{all} ?cloud_db.main[0]"));
    assert_eq!(folder.store.read().await.unwrap().state.serial, 8);
}

#[tokio::test]
async fn a_lost_lock_stops_new_calls_and_leaves_a_copy_to_push() {
    let folder = Folder::new().await;
    let (locked, recorder) = folder.start().await;
    recorder.record(&address("a.x"), None, entry("x"));
    fs::remove_file(folder.file("")).unwrap();
    assert!(begin_creating(&recorder, "a.y").await.is_err());
    let error = recorder.finish(|_| {}).await.unwrap_err();
    assert!(error[1].help.as_ref().unwrap().contains("state push"));
    locked.unlock().await.unwrap();
    let copy = fs::read(folder.dir.path().join("errored.tfstate")).unwrap();
    folder
        .lock()
        .await
        .push(parse_file("copy", &copy).unwrap(), false)
        .await
        .unwrap();
    assert!(!folder.file(".journal").exists());
    assert_eq!(folder.summary().await, "a.x");
}

#[tokio::test]
async fn only_force_pushes_an_unrelated_state_or_replaces_a_damaged_one() {
    let folder = Folder::new().await;
    let pushed = parse_file("fixture", FIXTURE.as_bytes()).unwrap();
    let unrelated = print(&folder.add("a.x").await);
    for stored in ["{ damaged", &unrelated] {
        fs::write(folder.file(""), stored).unwrap();
        let locked = folder.lock().await;
        assert!(locked.push(pushed.clone(), false).await.is_err());
        locked.push(pushed.clone(), true).await.unwrap();
        assert_eq!(folder.store.read().await.unwrap(), pushed);
    }
}

#[test]
fn a_call_filed_under_another_address_is_damage() {
    let journal = JOURNAL.replacen("cloud_db.main[0]", "cloud_db.other", 1);
    let error = replayed(journal.as_bytes()).unwrap_err().to_string();
    assert!(error.contains("is under cloud_db.other"), "{error}");
}

#[test]
fn a_journal_of_a_later_version_is_refused_by_number() {
    let error = replayed(b"{\"version\":2}\n").unwrap_err().to_string();
    assert!(error.contains("version 2; this release reads 1"), "{error}");
}

#[tokio::test]
async fn nothing_starts_on_a_state_that_was_written_while_the_plan_waited() {
    let folder = Folder::new().await;
    let base = folder.add("a.x").await;
    let locked = folder.lock().await;
    locked.read().await.unwrap();
    fs::write(folder.file(""), FIXTURE).unwrap();
    let error = locked.record(base).await.err().unwrap();
    assert_eq!(error[0].summary, "The state was changed by another run");
}

#[tokio::test]
async fn results_that_only_the_journal_held_can_be_rolled_back_to() {
    let folder = Folder::new().await;
    folder.crash().await;
    let recovered = folder.store.read().await.unwrap().state;
    let locked = folder.lock().await;
    locked.push(Snapshot::default(), true).await.unwrap();
    let history = folder.store.history();
    let kept = history.state_at(&recovered.lineage, recovered.serial);
    assert_eq!(kept.unwrap(), recovered);
}

#[tokio::test]
async fn a_link_to_a_state_that_is_yet_to_exist_stays() {
    let folder = Folder::new().await;
    std::os::unix::fs::symlink(folder.file(".shared"), folder.file("")).unwrap();
    folder.lock().await.unlock().await.unwrap();
    folder.add("a.x").await;
    assert!(!fs::read(folder.file(".shared")).unwrap().is_empty());
}

/// A release that looked elsewhere would miss the journal and the history of an earlier one.
#[tokio::test]
async fn the_files_of_a_remote_state_are_found_where_they_were_left() {
    let dir = PathBuf::from("tests/fixtures/formats");
    let env = [("TF_DATA_DIR".into(), "data-dir-v1".into())].into();
    let config = r#"{"bucket":"b","key":"k","region":"eu-west-1"}"#;
    let settings = BackendSettings {
        kind: "s3".into(),
        config: crate::value::json::decode_implied(config).unwrap(),
        span: None,
    };
    let store = Store::open(&WorkingDir::at(&dir), settings, DEFAULT_WORKSPACE, &env).await;
    let store = store.unwrap();
    let journal = journal::Journal::load(&store.journal_path()).unwrap();
    assert_eq!(journal.unwrap().id(), "j");
    let kept = store.history().state_at("l", 3).unwrap();
    assert_eq!((kept.serial, kept.outputs.len()), (3, 1));
}
