//! Against the lab's providers. `tests/run` installs the lab, and runs the tests that need it.

use std::path::{Path as FilePath, PathBuf};

use futures::future::join_all;

use super::*;
use crate::diff::Verdict;
use crate::value::{Marks, Path, Type};

fn executable(path: impl Into<PathBuf>, args: &[&str]) -> Origin {
    let args = args.iter().map(ToString::to_string).collect();
    Origin::Executable {
        path: path.into(),
        args,
        version: semver::Version::new(1, 0, 0),
    }
}

fn lab() -> PathBuf {
    let default = || std::env::home_dir().unwrap().join(".cache/reconcile-lab");
    std::env::var_os("RECONCILE_LAB").map_or_else(default, PathBuf::from)
}

fn lab_plugin(pool: &Pool, name: &str) -> Plugin {
    let lab = lab();
    let only_child = |folder: &FilePath| folder.read_dir().unwrap().next().unwrap().unwrap().path();
    let versions = lab
        .join("env/plugins/registry.terraform.io/hashicorp")
        .join(name);
    let path = only_child(&only_child(&only_child(&versions)));
    pool.plugin(
        ProviderAddr::public("hashicorp", name),
        executable(path, &[]),
    )
}

fn count(pool: &Pool, call: &str) -> u64 {
    pool.timings()
        .iter()
        .filter_map(|timings| timings.calls.get(call))
        .map(|timing| timing.count)
        .sum()
}

#[tokio::test]
#[ignore = "needs the lab"]
async fn the_life_of_an_object_over_protocol_5() {
    let pool = pool(4);
    let random = lab_plugin(&pool, "random");
    let ops = operations(&random, Mode::Managed, "random_password").await;
    let errors = ops.validate(&config(&ops, "length = 0")).await.unwrap_err();
    assert_eq!(errors[0].path, Some(Path::attr("length")));

    let (short, long) = (config(&ops, "length = 8"), config(&ops, "length = 9"));
    let created = create(&ops, &short).await;
    let password = created.value.get("result").unwrap().clone();
    assert_eq!(
        (password.as_str().unwrap().len(), password.marks()),
        (8, Marks::SENSITIVE)
    );
    let object = ops.upgrade(&ops.store(&created).unwrap()).await.unwrap();
    let object = ops.read(&object).await.unwrap().unwrap();
    assert_eq!(
        ops.plan(Some(&object), &short, NOTHING)
            .await
            .unwrap()
            .verdict,
        Verdict::Unchanged
    );
    assert_eq!(
        ops.plan(Some(&object), &long, &IgnoreChanges::All)
            .await
            .unwrap()
            .verdict,
        Verdict::Unchanged
    );

    let first = ops.plan(Some(&object), &long, NOTHING).await.unwrap();
    assert_eq!(
        (first.verdict, &first.replace_paths[..]),
        (Verdict::Replace, &[Path::attr("length")][..])
    );
    let second = ops.plan_replacement(&first, &long).await.unwrap();
    assert!(!second.object.value.get("result").unwrap().is_known());

    let imported = ops
        .import(&ImportKey::Id(password.clone()))
        .await
        .unwrap()
        .unwrap();
    assert_eq!(imported.value.get("result"), Some(&password));

    let doomed = Object {
        private: ops.plan_destroy(&object).await.unwrap(),
        ..object
    };
    let destroyed = delete(&ops, &doomed).await;
    assert!(destroyed.object.is_none() && destroyed.errors.is_empty());

    let errors = ops
        .connection()
        .resource(Mode::Managed, "random_pasword")
        .err()
        .unwrap();
    assert_eq!(
        errors[0].help.as_deref(),
        Some("Did you mean `random_password`?")
    );
    assert_eq!(count(&pool, "start"), 1);
    pool.shutdown().await;
}

#[tokio::test]
#[ignore = "needs the lab"]
async fn a_schema_of_protocol_6_is_cached() {
    let dir = tempfile::tempdir().unwrap();
    for starts in [1, 0] {
        let pool = Pool::new(Settings {
            working_dir: Default::default(),
            cache_dir: Some(dir.path().into()),
            parallelism: 1,
            verbose: false,
        });
        let kubernetes = lab_plugin(&pool, "kubernetes");
        let schema = kubernetes.schema().await.unwrap();
        assert!(
            schema
                .types(Mode::Managed)
                .all(|name| schema.resource(Mode::Managed, name).is_ok())
        );
        let manifest = schema
            .resource(Mode::Managed, "kubernetes_manifest")
            .unwrap();
        assert_eq!(manifest.block.attributes["manifest"].ty, Type::Dynamic);
        assert!(manifest.identity.is_some());
        let secret = schema
            .resource(Mode::Managed, "kubernetes_secret_v1")
            .unwrap();
        assert!(secret.block.attributes["data_wo"].write_only);
        assert_eq!(count(&pool, "start"), starts);
        pool.shutdown().await;
    }
}

#[tokio::test]
#[ignore = "needs the lab"]
async fn ephemeral_resources_and_data_sources() {
    let pool = pool(1);
    let tls = lab_plugin(&pool, "tls");
    let ops = operations(&tls, Mode::Ephemeral, "tls_private_key").await;
    let wanted = config(&ops, "algorithm = \"ED25519\"");
    ops.validate(&wanted).await.unwrap();
    let key = ops.open(&wanted).await.unwrap();
    let pem = key
        .value()
        .get("private_key_pem")
        .unwrap()
        .as_str()
        .unwrap();

    let data = ops
        .connection()
        .resource(Mode::Data, "tls_public_key")
        .unwrap();
    let public = data
        .read_data(&config(&data, &format!("private_key_pem = {pem:?}")))
        .await
        .unwrap();
    assert_eq!(
        public.get("public_key_pem"),
        key.value().get("public_key_pem")
    );
    key.close().await.unwrap();
    pool.shutdown().await;
}

#[tokio::test]
#[ignore = "needs the lab"]
async fn the_arguments_of_a_list_are_validated_first() {
    let pool = pool(1);
    let aws = lab_plugin(&pool, "aws");
    let name = "aws_cloudwatch_log_metric_filter";
    let unconfigured = aws.session(None).connect().await.unwrap();
    let query = unconfigured
        .schema()
        .list(name)
        .unwrap()
        .block
        .empty_value();
    let ops = unconfigured.resource(Mode::Managed, name).unwrap();
    let errors = ops.list(&query, 1).await.unwrap_err();
    assert_eq!(
        errors[0].path,
        Some(Path::attr("log_group_name")),
        "{errors}"
    );
    pool.shutdown().await;
}

#[tokio::test]
#[ignore = "needs the lab"]
async fn functions_check_their_arguments_and_carry_marks() {
    let pool = pool(1);
    let time = lab_plugin(&pool, "time");
    let call = async |arguments: &[Value]| time.call_function("rfc3339_parse", arguments).await;
    assert!(
        !call(&[Value::unknown(Type::String)])
            .await
            .unwrap()
            .is_known()
    );
    let parsed = call(&[Value::from("2023-07-25T23:43:16Z").marked(Marks::SENSITIVE)])
        .await
        .unwrap();
    assert_eq!(
        (parsed.get("year"), parsed.marks()),
        (Some(&2023.into()), Marks::SENSITIVE)
    );
    for (arguments, error) in [
        (vec![], "takes 1 argument, not 0"),
        (vec![expr("null")], "must not be null"),
        (
            vec![Value::from("hunter2").marked(Marks::SENSITIVE)],
            "(sensitive value)",
        ),
    ] {
        let text = call(&arguments).await.unwrap_err().to_string();
        assert!(text.contains(error) && !text.contains("hunter2"), "{text}");
    }
    pool.shutdown().await;
}

#[tokio::test]
#[ignore = "needs the lab"]
async fn more_sessions_than_processes_take_turns() {
    let pool = pool(4);
    let random = lab_plugin(&pool, "random");
    let all = join_all((0..10).map(|_| operations(&random, Mode::Managed, "random_id"))).await;
    let wanted = config(&all[0], "byte_length = 2");
    let created = join_all(all.iter().map(|ops| create(ops, &wanted))).await;
    assert!(created.iter().all(|object| object.value.is_wholly_known()));
    assert!(
        count(&pool, "start") > 10,
        "no process made room for another"
    );
    pool.shutdown().await;
}

/// This provider keeps some memory for every call that it answers.
#[tokio::test]
#[ignore = "needs the lab"]
async fn a_process_that_grows_is_replaced() {
    let pool = pool(4);
    let random = lab_plugin(&pool, "random");
    let all = join_all((0..8).map(|_| operations(&random, Mode::Managed, "random_id"))).await;
    let ops = &all[0];
    let wanted = config(ops, "byte_length = 2");
    let object = create(ops, &wanted).await;
    while count(&pool, "start") == 8 {
        assert!(count(&pool, "read") < 50_000, "it was never replaced");
        let reads = join_all((0..500).map(|_| ops.read(&object))).await;
        for read in reads {
            assert_eq!(read.unwrap().as_ref(), Some(&object));
        }
    }
    // No other session has had to give up its process, though all eight permits were taken.
    join_all(all.iter().map(|ops| create(ops, &wanted))).await;
    let counts = ["start", "configure", "apply"].map(|call| count(&pool, call));
    assert_eq!(counts, [9; 3]);
    pool.shutdown().await;
}

#[tokio::test]
#[ignore = "needs the lab"]
async fn a_process_that_dies_is_reported_and_replaced() {
    let dir = tempfile::tempdir().unwrap();
    let (pool, pid) = (pool(1), dir.path().join("pid"));
    let lab = lab();
    let script = format!(
        "echo $$ > {pid:?}; exec {lab:?}/env/plugins/registry.terraform.io/hashicorp/time/*/*/*"
    );
    let time = pool.plugin(
        ProviderAddr::public("hashicorp", "time"),
        executable("/bin/sh", &["-c", &script]),
    );
    let ops = operations(&time, Mode::Managed, "time_sleep").await;
    let slow = config(&ops, "create_duration = \"1h\"");
    let planned = ops.plan(None, &slow, NOTHING).await.unwrap();

    let (_folder, recorder) = scratch_recorder().await;
    let addresses = ["a.slow", "a.next"].map(address);
    let [call, next] = addresses.each_ref().map(|it| recorder.call(it, None, None));
    let creation = Mutation::write(None, &planned.object, &slow);
    let mut applying = std::pin::pin!(ops.apply(creation, call));
    // The journal serves calls in order, so once it has the next one, the first has been sent.
    tokio::select! {
        biased;
        applied = &mut applying => panic!("{applied:?}"),
        begun = next.begin(crate::state::IntentAction::Create) => begun.unwrap(),
    }
    let kill = format!("kill -s KILL $(cat {pid:?})");
    assert!(
        std::process::Command::new("/bin/sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    let applied = applying.await.unwrap();
    let text = applied.errors.to_string();
    assert!(
        applied.lost && text.contains("crashed") && text.contains("SIGKILL"),
        "{text}"
    );
    ops.plan(None, &slow, NOTHING).await.unwrap();
    assert_eq!(count(&pool, "start"), 2);
    pool.shutdown().await;
}

#[tokio::test]
async fn what_is_not_a_provider_gets_a_clear_error() {
    for (origin, expected) in [
        (executable("/no/such/provider", &[]), "No such file"),
        (
            executable("/bin/sh", &["-c", "echo out of memory >&2; exit 3"]),
            "3).\nout of memory",
        ),
        (
            executable("/bin/sh", &["-c", "echo '1|4|unix|/s|netrpc|'"]),
            "protocol \"4\"",
        ),
    ] {
        let pool = pool(1);
        let plugin = pool.plugin(ProviderAddr::public("test", "test"), origin);
        plugin.warm_up();
        let text = plugin
            .session(None)
            .connect()
            .await
            .err()
            .unwrap()
            .to_string();
        assert!(
            text.contains("Could not start provider") && text.contains(expected),
            "{text}"
        );
        pool.shutdown().await;
    }
}
