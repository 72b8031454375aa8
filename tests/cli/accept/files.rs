//! How the user's files are written.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{applied, file};
use crate::support::{FILES, Project, Response, Server, import_block};

#[test]
fn a_file_keeps_its_encoding_line_ends_and_mode() {
    let encode = |text: &str| -> Vec<u8> {
        let text = format!("\u{feff}# Grüße\n{text}").replace('\n', "\r\n");
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    };
    let main = file("a", "jsonencode({\n    a = 1\n  })");
    let project = applied(&[("main.tf", &main)]);
    project
        .write("main.tf", encode(&main))
        .write("a.txt", r#"{"a":1,"b":"x\ny\n"}"#);
    fs::set_permissions(project.path("main.tf"), fs::Permissions::from_mode(0o604)).unwrap();
    project.reconcile("accept").success();
    let expected = main.replace("a = 1\n", "a = 1\n    b = \"x\\ny\\n\"\n");
    assert_eq!(
        fs::read(project.path("main.tf")).unwrap(),
        encode(&expected)
    );
    assert_eq!(
        project
            .path("main.tf")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o604
    );
}

#[test]
fn the_patch_applies_and_shows_no_secret() {
    let secret = "variable \"key\" {\n  sensitive = true\n}\nvariable \"text\" {}\n";
    let values = "key = \"oak-and-ash\"\n\ntext = \"old\"\n# The end";
    let project = applied(&[
        ("main.tf", &(file("a", "var.text") + secret)),
        ("terraform.tfvars", values),
    ]);
    let run = project
        .write("a.txt", "new")
        .reconcile("accept --diff")
        .success()
        .never_says("oak");
    project
        .write("../edit.patch", run.stdout)
        .run("git", "apply ../edit.patch")
        .success();
    assert_eq!(
        project.read("terraform.tfvars"),
        values.replace("old", "new")
    );
}

/// The backend is asked for the state after the files have been read, and edits one of them.
#[test]
fn a_file_that_changes_during_the_run_is_left_alone() {
    let main = file("a", "\"old\"") + &import_block("files_file.a", "a.txt");
    let project = Project::with_config(&main);
    let (path, text) = (project.path("main.tf"), format!("# Mine\n{main}"));
    let server = Server::http(move |_| {
        fs::write(&path, &text).unwrap();
        Response::status(404)
    });
    let backend = format!(
        "terraform {{\n  backend \"http\" {{ address = \"{}\" }}\n}}\n",
        server.url()
    );
    project
        .write("providers.tf", FILES)
        .write("backend.tf", backend)
        .write("a.txt", "new");
    project
        .reconcile("accept")
        .fails_with("main.tf changed during the run");
    assert_eq!(project.read("main.tf"), format!("# Mine\n{main}"));
}
