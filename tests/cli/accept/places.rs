//! The places that a value is followed back to.

use super::{applied, file};
use crate::support::Project;

/// Once `a.txt` has `live`, `accept` makes this one replacement in one of the files and changes no other byte.
#[track_caller]
fn check(files: &[(&str, &str)], live: &str, (old, new): (&str, &str)) {
    let project = applied(files);
    project.write("a.txt", live).reconcile("accept").success();
    for (name, text) in files {
        assert_eq!(project.read(name), text.replace(old, new));
    }
    project.plan("reconcile").changes(&[]);
}

#[test]
fn through_locals_and_functions() {
    for (content, locals, live, edit) in [
        (
            "local.a",
            "a = local.b.c[1]\nb = { c = [0,   \"old\"] }",
            "new",
            ("old", "new"),
        ),
        (
            "lookup(local.a, \"k\", \"\")",
            "a = { j = 1 }",
            "new",
            ("j = 1", "j = 1, k = \"new\""),
        ),
        (
            "merge(local.a, { x = 1 }).k",
            "a = { k = \"old\" }",
            "new",
            ("old", "new"),
        ),
        (
            "local.on ? \"yes\" : \"no\"",
            "on = true",
            "no",
            ("true", "false"),
        ),
        (
            "join(\",\", local.a)",
            "a = [\"x\", /* y */ \"z\"]",
            "x,z,w",
            ("\"z\"", "\"z\", \"w\""),
        ),
        (
            "\"${local.a}-web\"",
            "a = \"prod\"",
            "prod-api",
            ("-web", "-api"),
        ),
        (
            "\"${local.a}-web\"",
            "a = \"prod\"",
            "test-web",
            ("prod", "test"),
        ),
        (
            "\"port=${local.a}\"",
            "a = \"80\"",
            "port=8080",
            ("80", "8080"),
        ),
        (
            "\"${local.a} or web1\"",
            "a=\"web1\"",
            "web2 or web1",
            ("a=\"web1", "a=\"web2"),
        ),
        (
            "[for it in local.a : it.v if it.on][0]",
            "a = [{ on = false, v = 1 }, { on = true, v = 2 }]",
            "3",
            ("v = 2", "v = \"3\""),
        ),
        (
            "jsonencode({ a = local.a, b = [1] })",
            "a = 1",
            r#"{"a":1,"b":[1,2]}"#,
            ("[1]", "[1, 2]"),
        ),
        (
            "jsonencode({ a = local.a, b = [1] })",
            "a = 1",
            r#"{"a":5,"b":[1]}"#,
            ("a = 1", "a = 5"),
        ),
        (
            "<<-X\n    one\n    ${local.a}\n  X",
            "a = 2",
            "one\n2\n%{three}\n",
            ("}\n  X", "}\n    %%{three}\n  X"),
        ),
    ] {
        check(
            &[(
                "main.tf",
                &format!("{}locals {{\n{locals}\n}}\n", file("a", content)),
            )],
            live,
            edit,
        );
    }
}

#[test]
fn to_the_variable_file_that_counts_or_else_the_default() {
    let main = file("a", "var.v") + "variable \"v\" {\n  default = \"default\"\n}\n";
    check(&[("main.tf", &main)], "new", ("\"default\"", "\"new\""));
    let lower = ("terraform.tfvars", "v = \"unused\"\n");
    check(
        &[
            ("main.tf", &main),
            lower,
            ("z.auto.tfvars", "v=\"old\" # why\n"),
        ],
        "${x}",
        ("old", "$${x}"),
    );
    check(
        &[
            ("main.tf", &main),
            ("terraform.tfvars.json", r#"{"v": "old"}"#),
        ],
        "${x}",
        ("old", "${x}"),
    );
}

#[test]
fn to_a_table_a_json_file_or_an_override() {
    let table = "resource \"files_file\" \"it\" {\n  for_each = { a = { text = \"old\" }, b = { text = \"own\" } }\n  path = \"${each.key}.txt\"\n  content = each.value.text\n}\n";
    check(&[("main.tf", table)], "new", ("old", "new"));
    let json = r#"{"resource": {"files_file": {"a": {"path": "a.txt", "content": "old"}}}}"#;
    check(&[("main.tf.json", json)], "${x}", ("old", "$${x}"));
    let upper = "resource \"files_file\" \"a\" {\n  content = \"old\"\n}\n";
    check(
        &[
            ("main.tf", &file("a", "\"unused\"")),
            ("override.tf", upper),
        ],
        "new",
        ("old", "new"),
    );
}

const SETTING: &str = "variable \"text\" {\n  default = \"default\"\n}\n";

#[test]
fn to_a_module_call_before_the_module() {
    let module = file("a", "var.text") + SETTING;
    let call = |more: &str| format!("module \"m\" {{\n  source = \"./m\"\n{more}}}\n");
    check(
        &[
            ("main.tf", &call("  text = \"old\"\n")),
            ("m/main.tf", &module),
        ],
        "new",
        ("old", "new"),
    );
    let added = ("\"./m\"\n", "\"./m\"\n  text   = \"new\"\n");
    check(
        &[("main.tf", &call("")), ("m/main.tf", &module)],
        "new",
        added,
    );
    check(
        &[("main.tf", &call("")), ("m/main.tf", &file("a", "\"old\""))],
        "new",
        ("old", "new"),
    );
}

#[test]
fn a_module_that_is_downloaded_or_outside_the_folder_is_never_edited() {
    let module = format!("{}{}", crate::support::FILES, file("a", "\"old\""));
    for (source, reason) in [
        ("../m".to_owned(), "outside this folder"),
        ("git".to_owned(), "downloaded module"),
    ] {
        let project = Project::new();
        project.write("../m/main.tf", &module);
        for command in [
            "init",
            "add .",
            "-c user.name=t -c user.email=t@example.com commit -m m",
        ] {
            project.run("git", &format!("-C ../m {command}")).success();
        }
        let source = source.replace(
            "git",
            &format!(
                "git::file://{}",
                project.home().with_file_name("m").display()
            ),
        );
        project.write(
            "main.tf",
            format!("module \"m\" {{\n  source = \"{source}\"\n}}\n"),
        );
        project.reconcile("init").success();
        project.reconcile("apply --auto-approve").success();
        project
            .write("a.txt", "new")
            .reconcile("accept")
            .exits(1)
            .says(reason)
            .says("No file was edited.");
        project
            .plan("reconcile")
            .changes(&[("module.m.files_file.a", "update")]);
    }
}

#[test]
fn a_reference_goes_to_the_object_that_has_the_new_value() {
    let others = file("b", "\"\"") + &file("c", "\"\"");
    let main = file("a", "files_file.b.path") + &others;
    check(
        &[("main.tf", &main)],
        "c.txt",
        ("files_file.b.path", "files_file.c.path"),
    );
    check(
        &[("main.tf", &main)],
        "d.txt",
        ("files_file.b.path", "\"d.txt\""),
    );
}
