//! Importing the new object of a replacement that a crash cut short.

use super::cloud::{Argument, Cloud, Kind, LiveObject};
use super::project::{Adopt, Project};
use crate::address::Instance;
use crate::adopt::tests::layout::Reads;
use crate::state::{Intent, IntentAction, Locked, Snapshot, Store};
use crate::workflow::ProjectOptions;
use crate::workflow::backend::StoreOpener;

fn address() -> Instance {
    "cloud_thing.a".parse().unwrap()
}

async fn store(project: &Project) -> Store {
    let (root, options) = (project.root(), ProjectOptions::default());
    StoreOpener::of(&root, &options).store().await.unwrap()
}

/// The state has the object `old` and a creation in flight, which made the object `new`.
async fn crashed(new_arguments: &str) -> Project {
    let unreadable = Argument {
        name: "seed",
        reads: Reads::Never,
        is_guessed: false,
        default: None,
        forces_replacement: true,
    };
    let kind = Kind {
        name: "cloud_thing",
        arguments: vec![unreadable],
    };
    let project = Project::new(Cloud::new(vec![kind], 0));
    for name in ["old", "new"] {
        let object = LiveObject::from([
            ("id", name.into()),
            ("name", name.into()),
            ("revision", "1".into()),
        ]);
        project.cloud.account().objects.insert(name.into(), object);
    }
    let configure = |arguments: &str| {
        let lifecycle = "lifecycle { create_before_destroy = true }";
        let block = format!("resource \"cloud_thing\" \"a\" {{\n{arguments}\n{lifecycle}\n}}\n");
        project.write("main.tf", &block);
    };
    configure("name = \"old\"");
    project.import(Adopt::One(&address(), "old")).await.unwrap();
    configure(&format!("name = \"new\"\n{new_arguments}"));
    let begin_creating = async |locked: &Locked| {
        let mut snapshot = locked.read().await?;
        snapshot.in_flight.push(Intent {
            address: address(),
            deposed: None,
            action: IntentAction::Create,
            hint: None,
        });
        locked.write_snapshot(snapshot).await
    };
    let (store, interrupt) = (store(&project).await, Default::default());
    let written = store.with_lock("test", Default::default(), &interrupt, begin_creating);
    written.await.unwrap();
    project
}

async fn snapshot(project: &Project) -> Snapshot {
    store(project).await.read().await.unwrap()
}

#[tokio::test]
async fn the_old_object_is_destroyed_once_the_new_one_is_imported() {
    let project = crashed("").await;
    let (_, is_stored) = project.import(Adopt::One(&address(), "new")).await.unwrap();
    assert!(is_stored);
    project.apply(false).await.unwrap();
    assert_eq!(project.cloud.account().deleted, ["old"]);
}

#[tokio::test]
async fn an_import_that_is_refused_leaves_the_old_object_in_its_place() {
    let project = crashed("seed = \"x\"").await;
    let before = snapshot(&project).await;
    let (plan, is_stored) = project.import(Adopt::One(&address(), "new")).await.unwrap();
    assert!(!is_stored && plan.changes.iter().any(|change| change.is_blocked()));
    assert_eq!(snapshot(&project).await, before);
}
