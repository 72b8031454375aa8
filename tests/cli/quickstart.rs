//! The README's first commands, as it gives them, and the other examples.

use crate::support::{Project, Service};

#[test]
fn the_readmes_quickstart_works_with_no_provider_installed() {
    let mut project = Project::new();
    project.remove_env("TF_CLI_CONFIG_FILE");
    project.copy(concat!(env!("CARGO_MANIFEST_DIR"), "/examples"), "examples");
    let commands = include_str!("../../README.md")
        .lines()
        .filter_map(|line| line.strip_prefix("cargo run -- "));
    let said: String = commands
        .map(|command| project.reconcile(command).success().stdout)
        .collect();
    assert!(said.contains("Adopted 4 objects"), "{said}");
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
