use std::fs;

use super::Files;
use crate::address::Mode;
use crate::builtin::text;
use crate::diff::Verdict;
use crate::provider::tests::{
    NOTHING, body, config, converge, create, delete, in_process, operations, pool,
};
use crate::provider::{ImportKey, Operations};

async fn files(type_name: &str) -> (tempfile::TempDir, Operations) {
    let ops = operations(&in_process(&pool(1), Files), Mode::Managed, type_name).await;
    (tempfile::tempdir().unwrap(), ops)
}

#[tokio::test]
async fn a_file_is_created_updated_and_destroyed() {
    let (dir, ops) = files("files_file").await;
    let path = dir.path().join("deep/a.txt");
    let wanted = |rest: &str| config(&ops, &format!("path = {path:?}\n{rest}"));
    let created = create(&ops, &wanted("content = \"one\"\nmode = \"0666\"")).await;
    assert_eq!(ops.read(&created).await.unwrap().as_ref(), Some(&created));
    assert!(
        converge(&ops, None, &wanted(""))
            .await
            .errors
            .to_string()
            .contains("exists")
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "one");

    let respelt = config(
        &ops,
        &format!("path = {:?}", dir.path().join("./deep//a.txt")),
    );
    for (config, action) in [
        (respelt, Verdict::Unchanged),
        (wanted("keep_on_destroy = true"), Verdict::Update),
        (wanted("initial_content = \"x\""), Verdict::Replace),
        (config(&ops, "path = \"b\""), Verdict::Replace),
    ] {
        assert_eq!(
            ops.plan(Some(&created), &config, NOTHING)
                .await
                .unwrap()
                .verdict,
            action
        );
    }
    let updated = converge(
        &ops,
        Some(&created),
        &wanted("content = \"two\"\nmode = \"0600\""),
    )
    .await
    .object
    .unwrap();
    assert_eq!(ops.read(&updated).await.unwrap().as_ref(), Some(&updated));
    assert_eq!(fs::read_to_string(&path).unwrap(), "two");
    assert!(delete(&ops, &updated).await.errors.is_empty());
    assert_eq!(ops.read(&updated).await.unwrap(), None);
}

#[tokio::test]
async fn a_directory_with_contents_needs_force_to_go() {
    let (dir, ops) = files("files_directory").await;
    for (index, (setting, fails, stays)) in [
        ("", true, true),
        ("keep_on_destroy = true", false, true),
        ("force_destroy = true", false, false),
    ]
    .into_iter()
    .enumerate()
    {
        let path = dir.path().join(index.to_string());
        let created = create(&ops, &config(&ops, &format!("path = {path:?}\n{setting}"))).await;
        fs::write(path.join("inside"), "").unwrap();
        let destroyed = delete(&ops, &created).await;
        assert_eq!(
            (destroyed.errors.has_errors(), path.exists()),
            (fails, stays),
            "{setting}"
        );
    }
}

#[tokio::test]
async fn listed_files_import_by_identity() {
    let (dir, ops) = files("files_file").await;
    for name in ["a.txt", ".hidden", "main.tf", "terraform.tfstate.backup"] {
        fs::write(dir.path().join(name), "text").unwrap();
    }
    fs::write(dir.path().join("binary"), [0xff]).unwrap();
    let query = ops.connection().schema().list("files_file").unwrap();
    let mut contents = Vec::new();
    for listed in ops
        .list(
            &body(&query.block, &format!("under = {:?}", dir.path())),
            10,
        )
        .await
        .unwrap()
    {
        let object = ops
            .import(&ImportKey::Identity(listed.identity))
            .await
            .unwrap()
            .unwrap();
        assert!(object.value.get("create_parents").unwrap().is_null());
        contents.push(text(&object.value, "content").map(str::to_owned));
    }
    assert_eq!(contents, [Some("text".to_owned()), None]);
    let errors = ops
        .import(&ImportKey::Id(dir.path().to_str().unwrap().into()))
        .await
        .unwrap_err();
    assert!(errors.to_string().contains("not a regular file"));
}

#[tokio::test]
async fn every_invalid_argument_is_reported() {
    let (_dir, ops) = files("files_file").await;
    let invalid = config(
        &ops,
        "path = \"\"\nmode = \"644\"\ncontent = \"a\"\ninitial_content = \"b\"",
    );
    assert_eq!(ops.validate(&invalid).await.unwrap_err().len(), 3);
}
