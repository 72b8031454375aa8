//! `fmt`. The layout itself is tested with the syntax tree, and here against OpenTofu.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::Project;

const UNTIDY: &str = "locals {\na=1\n    bb = \"${var.x}\"\n}\n";
const TIDY: &str = "locals {\n  a  = 1\n  bb = var.x\n}\n";

#[test]
fn check_and_diff_write_nothing_and_subfolders_need_asking_for() {
    let project = Project::with_config(UNTIDY);
    for other in ["sub/main.tf", ".terraform/modules/m/main.tf", "notes.txt"] {
        project.write(other, UNTIDY);
    }
    let run = project
        .reconcile("fmt --check --diff")
        .exits(3)
        .says("-a=1")
        .says("+  a  = 1")
        .never_says("sub");
    assert!(run.stdout.starts_with("main.tf\n--- a/main.tf\n"), "{run}");
    assert_eq!(project.read("main.tf"), UNTIDY);
    assert_eq!(
        project.reconcile("fmt -recursive").success().stdout,
        "main.tf\nsub/main.tf\n"
    );
    project.reconcile("fmt --check --recursive").success();
    assert_eq!(
        [
            project.read("sub/main.tf"),
            project.read(".terraform/modules/m/main.tf")
        ],
        [TIDY, UNTIDY]
    );
    project
        .reconcile("fmt notes.txt")
        .fails_with("notes.txt cannot be formatted");
    project
        .reconcile("fmt missing.tf")
        .fails_with("Cannot read missing.tf");
    let mut command = project.command("reconcile", "fmt -");
    let output = command
        .stdin(fs::File::open(project.path("notes.txt")).unwrap())
        .output()
        .unwrap();
    assert_eq!(output.stdout, TIDY.as_bytes());
}

#[test]
fn a_file_with_an_error_is_left_alone_and_does_not_stop_the_others() {
    let project = Project::with_config(UNTIDY);
    project
        .write("a.tf", "locals {\na=\n}\n")
        .write("b.tfvars", "password = oak and ash\n");
    project
        .reconcile("fmt")
        .fails_with("a.tf:2")
        .says("b.tfvars:1")
        .never_says("oak");
    assert_eq!(
        [project.read("a.tf"), project.read("main.tf")],
        ["locals {\na=\n}\n", TIDY]
    );
}

#[test]
fn a_file_keeps_its_encoding_line_ends_mode_and_links() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for encode in encodings {
        let project = Project::new();
        let real = project
            .write("elsewhere/real.tf", encode(UNTIDY))
            .path("elsewhere/real.tf");
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, project.path("main.tf")).unwrap();
        project.reconcile("fmt").success();
        assert_eq!(fs::read(&real).unwrap(), encode(TIDY));
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert!(project.path("main.tf").is_symlink());
    }
}

#[test]
#[ignore = "needs the lab"]
fn the_projects_own_configurations_come_out_as_from_opentofu() {
    let root = env!("CARGO_MANIFEST_DIR");
    let words = [
        &format!("{root}/tests/lab/compare-fmt"),
        &format!("{root}/tests"),
        "--tool",
        env!("CARGO_BIN_EXE_reconcile"),
    ];
    let python = crate::support::lab().unwrap().join("venv/bin/python");
    let run = Project::new().run(python.to_str().unwrap(), &shlex::try_join(words).unwrap());
    run.success().says("scrambled: files=");
}

#[test]
fn a_patch_masks_the_values_of_sensitive_variables() {
    let project = Project::with_config(
        "variable \"a\" {\nsensitive=true\ndefault=\"oak-and-ash\"\n}\nvariable \"b\" {}\n",
    );
    project.write("stages/prod.tfvars", "a=\"elm-and-yew\"\nb=\"public\"\n");
    let run = project
        .reconcile("fmt --check --diff --recursive")
        .exits(3)
        .says("+b = \"public\"");
    run.never_says("oak-and-ash").never_says("elm-and-yew");
}
