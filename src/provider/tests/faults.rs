use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use futures::future::join_all;

use super::scripted::{Scripted, thing, with};
use super::*;
use crate::diff::Verdict;
use crate::state::{Attributes, StoredObject};
use crate::value::{Marks, Path};

pub(super) async fn scripted(parallelism: usize, mode: Mode) -> (Pool, Arc<Scripted>, Operations) {
    let (pool, provider) = (pool(parallelism), Arc::<Scripted>::default());
    let ops = operations(&in_process(&pool, provider.clone()), mode, "test_thing").await;
    (pool, provider, ops)
}

#[tokio::test(start_paused = true)]
async fn a_crash_fails_only_the_call_at_fault() {
    let (_pool, provider, ops) = scripted(4, Mode::Managed).await;
    let names = ["a", "b", "crash", "c", "d", "e", "f"];
    let objects = names.map(|name| Object::from(with(&thing(name), "secret", "hunter2")));
    let results = join_all(objects.iter().map(|object| ops.read(object))).await;
    for (name, result) in names.iter().zip(results) {
        assert_eq!(result.is_err(), *name == "crash", "{name}");
        if let Err(errors) = result {
            let text = errors.to_string();
            assert!(
                text.contains("crashed during this call: read test_thing")
                    && !text.contains("hunter2"),
                "{text}"
            );
        }
    }
    assert_eq!(
        (provider.count("read crash"), provider.count("read f")),
        (2, 1)
    );
    assert_eq!(provider.most_in_flight.load(SeqCst), 4);
}

#[tokio::test(start_paused = true)]
async fn an_apply_is_never_repeated_and_one_that_was_waiting_is_not_lost() {
    let (_pool, provider, ops) = scripted(2, Mode::Managed).await;
    let objects = ["a", "crash", "b"].map(|name| Object::from(thing(name)));
    let results = join_all(objects.iter().map(|object| delete(&ops, object))).await;
    let outcomes: Vec<_> = results
        .iter()
        .map(|applied| (applied.lost, applied.object.is_some()))
        .collect();
    assert_eq!(outcomes, [(true, true), (true, true), (false, false)]);
    assert_eq!(
        ["apply a", "apply crash", "apply b"].map(|call| provider.count(call)),
        [1; 3]
    );
}

#[tokio::test(start_paused = true)]
async fn a_provider_that_keeps_crashing_is_given_up() {
    let (_pool, provider, ops) = scripted(1, Mode::Managed).await;
    let mut last = String::new();
    for _ in 0..100 {
        last = ops
            .read(&thing("crash").into())
            .await
            .unwrap_err()
            .to_string();
    }
    assert!(last.contains("keeps crashing"), "{last}");
    assert_eq!(provider.count("configure"), 32);
}

#[tokio::test(start_paused = true)]
async fn whatever_an_apply_returns_the_object_stays_tracked() {
    let (_pool, _, ops) = scripted(1, Mode::Managed).await;
    for (name, kept, error) in [
        ("fails", false, "It failed"),
        ("partial", true, "It failed"),
        ("vanishes", false, "returned no object"),
        ("unknown", true, "left values unknown"),
        ("strays", true, "`note` was null in the plan"),
        ("legacy strays", true, ""),
    ] {
        let applied = converge(&ops, None, &thing(name)).await;
        let text = applied.errors.to_string();
        assert!(
            text.contains(error) && text.is_empty() == error.is_empty(),
            "{name}: {text}"
        );
        assert_eq!(
            applied
                .object
                .as_ref()
                .map(|object| ops.store(object).is_ok()),
            kept.then_some(true),
            "{name}"
        );
    }
    for name in ["fails", "survives"] {
        let prior = Object::from(thing(name));
        let applied = delete(&ops, &prior).await;
        assert_eq!(
            (applied.errors.has_errors(), applied.object),
            (true, Some(prior)),
            "{name}"
        );
    }
}

#[tokio::test(start_paused = true)]
async fn plans_are_checked_unless_the_provider_is_excused() {
    let (_pool, _, ops) = scripted(1, Mode::Managed).await;
    for (name, error) in [
        ("invents", "`note` is planned, but"),
        ("stray", "`nowhere` forces replacement"),
    ] {
        let errors = ops
            .plan(Some(&thing(name).into()), &thing(name), NOTHING)
            .await
            .unwrap_err();
        assert!(errors.to_string().contains(error), "{errors}");
    }
    let legacy = thing("legacy invents");
    for (ignore, action) in [
        (IgnoreChanges::None, Verdict::Update),
        (
            IgnoreChanges::Paths(vec![Path::attr("note")]),
            Verdict::Unchanged,
        ),
    ] {
        assert_eq!(
            ops.plan(Some(&legacy.clone().into()), &legacy, &ignore)
                .await
                .unwrap()
                .verdict,
            action
        );
    }
}

#[tokio::test(start_paused = true)]
async fn marks_survive_and_secrets_stay_out_of_errors() {
    let (_pool, _, ops) = scripted(1, Mode::Managed).await;
    let fill = |name, marks| {
        let noted = with(&thing(name), "note", Value::from("hunter1").marked(marks));
        with(
            &with(&noted, "secret", "hunter2"),
            "token",
            Value::from("hunter3").marked(Marks::EPHEMERAL),
        )
    };
    let stored = ops
        .store(&create(&ops, &fill("a", Marks::SENSITIVE)).await)
        .unwrap();
    assert_eq!(stored.sensitive, [Path::attr("note"), Path::attr("secret")]);
    let object = ops.upgrade(&stored).await.unwrap();
    assert!(object.value.get("token").unwrap().is_null());
    assert_eq!(
        ops.store(&ops.read(&object).await.unwrap().unwrap())
            .unwrap(),
        stored
    );

    let telling = fill("tell", Marks::SENSITIVE);
    let stored = ops.store(&telling.clone().into()).unwrap();
    for errors in [
        ops.validate(&telling).await.unwrap_err(),
        ops.upgrade(&stored).await.unwrap_err(),
    ] {
        let text = errors.to_string();
        assert!(
            text.contains("(sensitive value)") && !text.contains("hunter"),
            "{text}"
        );
    }
    let errors = ops
        .plan(None, &fill("a", Marks::EPHEMERAL), NOTHING)
        .await
        .unwrap_err();
    assert_eq!(
        (errors.len(), &errors[0].path),
        (1, &Some(Path::attr("note")))
    );
}

#[tokio::test(start_paused = true)]
async fn the_same_configuration_is_validated_once() {
    let (_pool, provider, ops) = scripted(4, Mode::Managed).await;
    let configs = ["a", "a", "b", "a", "tell", "tell"].map(thing);
    let results = join_all(configs.iter().map(|config| ops.validate(config))).await;
    assert_eq!(results.iter().filter(|result| result.is_err()).count(), 2);
    assert_eq!(
        ["validate a", "validate b"].map(|call| provider.count(call)),
        [1, 1]
    );
}

#[tokio::test(start_paused = true)]
async fn only_absence_is_taken_for_absence() {
    let (_pool, _, ops) = scripted(1, Mode::Managed).await;
    let missing = "The provider returned a resource missing an identifier during ImportResourceState. This is a bug.";
    for (id, expected) in [
        ("a", Some(true)),
        ("gone", Some(false)),
        ("nothing", Some(false)),
        (missing, Some(false)),
        ("credentials not found", None),
        ("twins", None),
        ("tell", None),
        ("", None),
    ] {
        let imported = ops.import(&ImportKey::Id(id.into())).await;
        assert_eq!(
            imported.ok().map(|object| object.is_some()),
            expected,
            "{id}"
        );
    }
    for (identity, error) in [
        ("{}", "`name` is required"),
        ("{ nam = 1 }", "no attribute \"nam\""),
        ("1", "must be an object"),
    ] {
        let errors = ops
            .import(&ImportKey::Identity(expr(identity)))
            .await
            .unwrap_err();
        assert!(errors.to_string().contains(error), "{errors}");
    }
}

#[tokio::test(start_paused = true)]
async fn stored_objects_of_other_versions() {
    let (_pool, _, ops) = scripted(1, Mode::Managed).await;
    let attributes = Attributes::Json(r#"{"name":"a","dropped":1}"#.into());
    let at = |schema_version| StoredObject {
        schema_version,
        attributes: attributes.clone(),
        ..Default::default()
    };
    assert_eq!(ops.upgrade(&at(1)).await.unwrap().value, thing("a"));
    assert!(ops.upgrade(&at(0)).await.is_err());
    assert!(
        ops.upgrade(&at(2))
            .await
            .unwrap_err()
            .to_string()
            .contains("newer version")
    );
}

#[tokio::test(start_paused = true)]
async fn an_interrupt_waits_for_applies_and_starts_nothing() {
    let (pool, provider, ops) = scripted(2, Mode::Managed).await;
    let (hanging, waiting) = (Object::from(thing("hang")), Object::from(thing("a")));
    let interrupt = async {
        tokio::time::sleep(Duration::from_secs(1)).await;
        pool.interrupt();
    };
    let (applied, read, unstarted, ()) = futures::join!(
        apply(&ops, Mutation::write(None, &hanging, &hanging.value)),
        ops.read(&hanging),
        apply(&ops, Mutation::write(None, &waiting, &waiting.value)),
        interrupt
    );
    let applied = applied.unwrap();
    assert!(applied.object.is_some() && !applied.lost);
    for errors in [read.unwrap_err(), unstarted.unwrap_err()] {
        assert!(
            matches!(&*errors, [error] if error.is_interrupt()),
            "{errors}"
        );
    }
    assert_eq!(provider.count("apply a"), 0);
}

#[tokio::test(start_paused = true)]
async fn no_apply_call_is_made_unless_the_journal_has_it() {
    let (_pool, provider, ops) = scripted(1, Mode::Managed).await;
    let (folder, recorder) = scratch_recorder().await;
    std::fs::create_dir(folder.path().join("terraform.tfstate.journal")).unwrap();
    let (prior, address) = (&Object::from(thing("a")), address("a.b"));
    let applied = ops.apply(
        Mutation::Delete { prior },
        recorder.call(&address, None, None),
    );
    let errors = applied.await.unwrap_err().to_string();
    assert!(errors.contains("Cannot write the journal"), "{errors}");
    assert_eq!(provider.count("apply a"), 0);
}

#[tokio::test(start_paused = true)]
async fn a_provider_that_hangs_while_it_is_configured_is_named_again_and_again() {
    let (pool, (tell, told)) = (pool(1), std::sync::mpsc::channel());
    pool.on_slow_call(move |call| {
        let line = format!("{} {} {:?}", call.provider.name, call.name, call.waited);
        tell.send(line).unwrap();
    });
    let session = in_process(&pool, Arc::<Scripted>::default()).session(Some(thing("hang")));
    let connected = tokio::time::timeout(Duration::from_secs(70), session.connect()).await;
    assert!(connected.is_err());
    assert_eq!(
        Vec::from_iter(told.try_iter()),
        ["test configure 30s", "test configure 60s"]
    );
}

#[tokio::test(start_paused = true)]
async fn an_ephemeral_resource_is_renewed_until_it_is_closed() {
    let (_pool, provider, ops) = scripted(1, Mode::Ephemeral).await;
    let opened = ops.open(&thing("a")).await.unwrap();
    assert_eq!(opened.value().marks(), Marks::EPHEMERAL);
    tokio::time::sleep(Duration::from_secs(60)).await;
    opened.close().await.unwrap();
    assert_eq!(
        *provider.calls.lock().unwrap(),
        ["configure", "renew first", "close second"]
    );
}
