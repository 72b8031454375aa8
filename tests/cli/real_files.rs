//! Files as people, editors and shells save them.

use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::support::Project;

const STATE: &str = "terraform.tfstate";
const LOCK: &str = ".terraform.lock.hcl";

/// One file of each format, each with a visible effect on the plan.
const FILES: [(&str, &str); 7] = [
    (
        "main.tf",
        r#"# Café
variable "name" {}
variable "größe" {}
resource "terraform_data" "名前" {
  input = "Grüße, ${var.name}: ${var.größe}"
}
resource "terraform_data" "listed" {}
"#,
    ),
    (
        "more.tf.json",
        r#"{
  "resource": {"terraform_data": {"json": {"input": "Привет"}}}
}
"#,
    ),
    ("terraform.tfvars", "# Values\nname = \"Zoë\"\n"),
    ("a.auto.tfvars.json", "{\n  \"größe\": \"大\"\n}\n"),
    (
        "reconcile.hcl",
        r#"# Imports
adopt "terraform_data.listed" {
  id   = "ключ"
  mode = "manage"
}
"#,
    ),
    (
        STATE,
        r#"{
  "version": 4,
  "serial": 1,
  "lineage": "l",
  "outputs": {"old": {"value": "été", "type": "string"}},
  "resources": []
}
"#,
    ),
    (
        LOCK,
        r#"# Versions
provider "registry.terraform.io/hashicorp/random" {
  version = "3.9.0"
}
"#,
    ),
];

fn saved_as(save: impl Fn(&str) -> Vec<u8>) -> Project {
    let project = Project::new();
    for (name, text) in FILES {
        project.write(name, save(text));
    }
    project
}

fn clean() -> Project {
    saved_as(|text| text.into())
}

#[track_caller]
fn assert_usual_plan(project: &Project, arguments: &str, case: &str) {
    let run = project.reconcile(arguments).success();
    let at = |address, pointer| run.change(address).pointer(pointer).cloned();
    let facts = json!([
        at("terraform_data.名前", "/change/after/input"),
        at("terraform_data.json", "/change/after/input"),
        at("terraform_data.listed", "/change/importing/id"),
        run.json()["output_changes"]["old"]["before"],
        run.actions().len(),
    ]);
    let expected = json!(["Grüße, Zoë: 大", "Привет", "ключ", "été", 3]);
    assert_eq!(facts, expected, "{case}");
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    marked.encode_utf16().flat_map(unit).collect()
}

#[test]
fn encoding_and_layout_make_no_difference() {
    type Save = fn(&str) -> Vec<u8>;
    let ways: [(&str, Save); 7] = [
        ("clean", |text| text.into()),
        ("CRLF", |text| text.replace('\n', "\r\n").into()),
        ("BOM", |text| format!("\u{feff}{text}").into()),
        ("UTF-16LE", |text| utf16(text, u16::to_le_bytes)),
        ("UTF-16BE", |text| utf16(text, u16::to_be_bytes)),
        ("no final newline", |text| text.trim_end().into()),
        ("tabs", |text| text.replace("  ", "\t").into()),
    ];
    for (case, save) in ways {
        assert_usual_plan(&saved_as(save), "plan --json", case);
    }
}

#[test]
fn a_heredoc_keeps_its_carriage_returns() {
    let project = Project::with_config("output \"o\" {\r\n  value = <<E\r\na\r\nE\r\n}\r\n");
    let plan = project.plan("reconcile").json();
    assert_eq!(plan["output_changes"]["o"]["after"], "a\r\n");
}

#[test]
fn folders_may_have_spaces_and_be_links_and_so_may_files() {
    let project = Project::new();
    for (name, text) in FILES {
        project.write(format!("my infra (é)/{name}"), text);
        symlink(format!("my infra (é)/{name}"), project.path(name)).unwrap();
    }
    symlink("my infra (é)", project.path("link")).unwrap();
    for folder in ["my infra (é)", "link", "."] {
        assert_usual_plan(&project, &format!("-C '{folder}' plan --json"), folder);
    }
    project.reconcile("apply --auto-approve").success();
    assert!(project.path(STATE).is_symlink());
    let run = project.reconcile("-C link plan --json");
    run.success().changes(&[]);
}

#[test]
fn backups_and_hidden_files_are_ignored() {
    let project = clean();
    for name in [
        "main.tf~",
        "#main.tf#",
        "main.tf.bak",
        "main.tf.orig",
        ".main.tf.swp",
        "._main.tf",
        "._a.auto.tfvars",
        "terraform.tfvars~",
    ] {
        project.write(name, b"\0\x05\xff{");
    }
    // Emacs marks a file that is being edited with a link to nowhere.
    symlink("user@host.1", project.path(".#main.tf")).unwrap();
    assert_usual_plan(&project, "plan --json", "backups");
}

/// Damages each file in turn that `applies` to, and expects its name and the cause in the error.
fn assert_named(cause: &str, applies: fn(&str) -> bool, damage: fn(&str) -> String) {
    for (name, text) in FILES.into_iter().filter(|(name, _)| applies(name)) {
        let run = clean().write(name, damage(text)).reconcile("plan");
        run.fails_with(cause).fails_with(name);
    }
}

fn is_json(name: &str) -> bool {
    name.ends_with(".json") || name == STATE
}

#[test]
fn curly_quotes_are_named() {
    let curled = |text: &str| text.replacen('"', "“", 1).replacen('"', "”", 1);
    assert_named("urly quotes", |_| true, curled);
}

#[test]
fn a_merge_conflict_is_named() {
    let conflict = |text: &str| text.replacen('\n', "\n<<<<<<< HEAD\n=======\n>>>>>>> b\n", 1);
    assert_named("merge conflict", |_| true, conflict);
}

#[test]
fn a_trailing_comma_in_json_is_named() {
    assert_named("trailing comma", is_json, |text| {
        text.replace("\n}\n", ",\n}\n")
    });
}

#[test]
fn lines_that_end_in_cr_do_not_pass_for_one_comment() {
    let is_native = |name: &str| !is_json(name);
    assert_named("carriage return", is_native, |it| it.replace('\n', "\r"));
}

#[test]
fn another_encoding_is_named_with_its_line() {
    let project = Project::with_config("");
    project.write("terraform.tfvars", b"a = 1\nb = \"Zo\xeb\"\n");
    let run = project.reconcile("plan").fails_with("Line 2");
    run.says("Save the file as UTF-8");
}

#[test]
fn an_import_in_json_is_an_object_or_a_list() {
    let import = json!({"to": "terraform_data.a", "id": "a-1"});
    for written in [import.clone(), Value::Array(vec![import])] {
        let file = json!({"resource": {"terraform_data": {"a": {}}}, "import": written});
        let project = Project::new();
        project.write("main.tf.json", file.to_string());
        let change = project.plan("reconcile").change("terraform_data.a");
        assert_eq!(change["change"]["importing"]["id"], "a-1");
    }
}
