//! The README's first commands, as it gives them, and the other examples.

use crate::support::{Project, Service};

#[test]
fn the_readmes_quickstart_works_with_no_provider_installed() {
    let mut project = Project::new();
    project.remove_env("TF_CLI_CONFIG_FILE");
    project.copy(concat!(env!("CARGO_MANIFEST_DIR"), "/examples"), "examples");
    let mut said = String::new();
    for line in include_str!("../../README.md").lines() {
        if let Some(command) = line.strip_prefix("cargo run -- ") {
            let code = if command.ends_with("drift") { 2 } else { 0 };
            said += &project.reconcile(command).exits(code).stdout;
        } else if line.starts_with("echo ") {
            project
                .run("sh", &shlex::try_join(["-c", line]).unwrap())
                .success();
        }
    }
    assert!(said.contains("Adopted 4 objects"), "{said}");
    assert!(
        project
            .read("examples/quickstart/main.tf")
            .contains("    Disallow:\n    Disallow: /drafts\n  TEXT")
    );
    project
        .reconcile("-C examples/quickstart plan --detailed-exitcode")
        .success();
}

#[test]
#[ignore = "needs the lab"]
fn the_aws_example_imports_cleanly() {
    let aws = Service::start("aws");
    let builder = Project::from_fixture("examples/aws").using(&aws);
    builder
        .remove("imports.tf")
        .reconcile("apply --auto-approve")
        .success();
    let project = Project::from_fixture("examples/aws").using(&aws);
    project
        .reconcile("import --strict")
        .success()
        .says("Adopted 4 objects");
}
