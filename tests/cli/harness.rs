//! The isolation that every other test relies on.

use crate::support::{PEERS, Project, Response, Server, Service};

#[test]
fn commands_inherit_nothing_from_the_test_process() {
    let project = Project::new();
    let home = format!("HOME={}\n", project.home().display());
    let run = project.run("env", "").success();
    run.says(&home).never_says("CARGO_MANIFEST_DIR");
}

#[test]
#[ignore = "needs the lab"]
fn the_proxy_refuses_what_does_not_bypass_it() {
    let server = Server::https(|_| Response::ok("hello"));
    let mut project = Project::new().trusting_servers();
    let fetch = format!("-sS --cacert ../home/servers.pem {}", server.url());
    project.run("curl", &fetch).success().says("hello");
    project.remove_env("NO_PROXY");
    project.run("curl", &fetch).exits(7);
    assert_eq!(server.requests().len(), 1);
}

#[test]
#[ignore = "needs the lab"]
fn both_peers_find_the_providers_of_the_lab() {
    let project = Project::with_config(r#"resource "random_pet" "a" {}"#);
    for peer in PEERS {
        project.plan(peer).changes(&[("random_pet.a", "create")]);
    }
}

#[test]
#[ignore = "needs the lab"]
fn a_service_lives_as_long_as_its_guard() {
    let postgres = Service::start("postgres");
    let project = Project::new().using(&postgres);
    project.run("psql", "-Atc 'select 6 * 7'").says("42");
    let log = postgres.var("LAB_POSTGRES_LOG").to_owned();
    assert!(project.exists(&log));
    drop(postgres);
    assert!(!project.exists(&log));
}
