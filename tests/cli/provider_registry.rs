//! Providers from a registry and from a network mirror, both on loopback.

use std::{fs, thread};

use serde_json::json;

use crate::init::lock_entries;
use crate::support::registry::{Registry, platform, sha256, zip};
use crate::support::{PEERS, Project, Response, Server, lab_provider};

const LOCK: &str = ".terraform.lock.hcl";
const ZIP: &str = "/random/1.0.0/zip";
const CONFIG: &str = r#"
terraform {
  required_providers {
    random = { source = "REGISTRY/acme/random", version = "~> 1.0" }
  }
}
resource "random_pet" "a" {}
"#;

/// Enough for `init`, which runs nothing.
fn stand_in(content: &str) -> Vec<u8> {
    zip(&[("terraform-provider-random", content)])
}

fn serving_stand_in() -> Registry {
    let registry = Registry::start();
    registry.publish("random", "1.0.0", &stand_in("genuine"));
    registry
}

fn installed(project: &Project, registry: &Registry) -> String {
    let (host, (os, arch)) = (registry.server.host(), platform());
    let folder = format!(".terraform/providers/{host}/acme/random/1.0.0/{os}_{arch}");
    format!(
        "{}/terraform-provider-random",
        project.path(folder).display()
    )
}

#[track_caller]
fn assert_refused(registry: &Registry, message: &str) {
    let project = registry.client(CONFIG);
    project.reconcile("init").fails_with(message);
    assert!(!project.exists(LOCK) && !project.exists(".terraform/providers"));
}

#[test]
#[ignore = "needs the lab"]
fn installs_a_real_provider_as_both_peers_do() {
    let registry = Registry::start();
    let binary = fs::read(lab_provider("hashicorp/random").1).unwrap();
    let files = [
        ("terraform-provider-random_v1.0.0", &binary[..]),
        ("docs/a", b"a"),
        ("docs.txt", b"sorts before the folder"),
    ];
    registry.publish("random", "1.0.0", &zip(&files));

    let ours = registry.client(CONFIG);
    ours.reconcile("init").success().says("signed by key");
    let plan = ours.plan("reconcile");
    plan.changes(&[("random_pet.a", "create")]);
    for peer in PEERS {
        ours.run(peer, "init -lockfile=readonly").success();
        ours.run(peer, "plan").success().says("1 to add");

        let theirs = registry.client(CONFIG);
        theirs.run(peer, "init").success();
        assert_eq!(lock_entries(&ours), lock_entries(&theirs), "{peer}");
        theirs.reconcile("validate").success();
    }
    assert_eq!(registry.hits(ZIP), 1 + PEERS.len());
}

#[test]
fn takes_the_newest_release_that_matches() {
    let registry = serving_stand_in();
    registry.publish("random", "1.10.0", &stand_in("newer"));
    registry.list(
        "random",
        &["1.0.0", "1.10.0", "1.9.0", "1.11.0-rc1", "2.0.0"],
    );
    let project = registry.client(CONFIG);
    project.reconcile("init").success().says("1.10.0");

    registry.list("random", &["1.9.0"]);
    assert_refused(&registry, "1.9.0 has no package for");
    registry.list("random", &["2.0.0"]);
    assert_refused(&registry, "Versions there: 2.0.0");
}

#[test]
fn a_host_in_the_source_or_the_lock_file_outranks_the_default() {
    let (terraform, opentofu) = (serving_stand_in(), serving_stand_in());
    // A `host` block for Terraform's registry makes that one the default.
    let settings = terraform.standing_in_for("registry.terraform.io")
        + &opentofu.standing_in_for("registry.opentofu.org");
    let install = |host: &str, lock: &str| {
        let project = terraform.client(&CONFIG.replace("REGISTRY/", host));
        project.write("../home/.terraformrc", &settings);
        project.write(LOCK, lock).reconcile("init").success();
        project.read(LOCK)
    };
    assert!(install("", "").contains("registry.terraform.io"));
    let lock = install("registry.opentofu.org/", "");
    assert_eq!(install("", &lock), lock);
    assert_eq!((terraform.hits(ZIP), opentofu.hits(ZIP)), (1, 2));
}

#[test]
fn opentofus_registry_may_have_no_key_for_a_provider() {
    let registry = Registry::start();
    let mut release = registry.publish("random", "1.0.0", &stand_in("genuine"));
    release.document["signing_keys"] = json!({"gpg_public_keys": []});
    registry.put(&release.path, Response::json(release.document));
    let mut project = registry.client(&CONFIG.replace("REGISTRY/", ""));
    project.write(
        "../home/.terraformrc",
        registry.standing_in_for("registry.opentofu.org"),
    );

    project.set_env("OPENTOFU_ENFORCE_GPG_VALIDATION", "true");
    project.reconcile("init").fails_with("is not signed");
    project.remove_env("OPENTOFU_ENFORCE_GPG_VALIDATION");
    registry.once(ZIP, Response::ok(stand_in("forged")));
    project.reconcile("init").fails_with("published checksum");
    project.reconcile("init").success().says("is not signed");
    assert_eq!(project.read(LOCK).matches("zh:").count(), 2);
}

#[test]
fn refuses_a_release_with_any_part_replaced() {
    let forged = stand_in("forged");
    let registry = serving_stand_in();
    registry.put(ZIP, Response::ok(&forged));
    assert_refused(&registry, "does not have its published checksum");

    let mut release = registry.publish("random", "1.0.0", &stand_in("genuine"));
    release.document["shasum"] = json!(sha256(&forged));
    registry.put(ZIP, Response::ok(&forged));
    registry.put(&release.path, Response::json(release.document.clone()));
    assert_refused(&registry, "list of checksums disagrees");

    let filename = release.document["filename"].as_str().unwrap();
    let sums = format!("{}  {filename}\n", sha256(&forged));
    registry.put("/random/1.0.0/sums", Response::ok(sums));
    assert_refused(&registry, "None of the publisher's keys");

    release.document["signing_keys"] = json!({"gpg_public_keys": []});
    registry.put(&release.path, Response::json(release.document));
    assert_refused(&registry, "is not signed");
}

#[test]
fn the_lock_file_outranks_the_registry() {
    let registry = serving_stand_in();
    let first = registry.client(CONFIG);
    first.reconcile("init").success();
    let colleague = || {
        let project = registry.client(CONFIG);
        project.write(LOCK, first.read(LOCK)).reconcile("init")
    };

    registry.publish("random", "1.0.0", &stand_in("replaced, and signed"));
    colleague().fails_with("does not match the lock file");

    let mut release = registry.publish("random", "1.0.0", &stand_in("genuine"));
    release.document["signing_keys"] = json!(null);
    registry.put(&release.path, Response::json(release.document));
    colleague().success().says("unsigned");
}

#[test]
fn a_lock_file_from_another_platform_is_enough() {
    let registry = serving_stand_in();
    let first = registry.client(CONFIG);
    first.reconcile("init").success();
    let lock = first.read(LOCK).replace("\"h1:", "\"h1:other");

    let project = registry.client(CONFIG);
    project.write(LOCK, &lock);
    project.reconcile("init --lockfile=readonly").success();
    project
        .reconcile("init")
        .success()
        .says("already installed");
    assert_eq!(project.read(LOCK).matches("h1:").count(), 2);
}

#[test]
fn refuses_signed_archives_that_escape_or_are_too_large() {
    let registry = Registry::start();
    registry.publish("random", "1.0.0", &zip(&[("../../escaped", "x")]));
    assert_refused(&registry, "leads outside the package");
    registry.publish("random", "1.0.0", &zip(&[("README", "x")]));
    assert_refused(&registry, "has no executable");
    registry.put(ZIP, Response::ok("").header("content-length", 1u64 << 40));
    assert_refused(&registry, "It is larger than");
}

#[test]
fn retries_what_may_pass_and_then_gives_up() {
    let registry = serving_stand_in();
    registry.once("/.well-known/terraform.json", Response::hang_up());
    registry.once(ZIP, Response::status(503).header("retry-after", 0));
    registry.once(ZIP, Response::ok("cut").header("content-length", 100));
    registry.client(CONFIG).reconcile("init").success();
    assert_eq!(registry.hits(ZIP), 3);

    registry.put(ZIP, Response::status(502));
    assert_refused(&registry, "502 Bad Gateway");
    assert_eq!(registry.hits(ZIP), 6);
}

#[test]
fn gives_up_on_a_server_that_never_answers() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let host = silent.local_addr().unwrap().to_string();
    let mut project = Registry::start().client(&CONFIG.replace("REGISTRY", &host));
    project.set_env("TF_REGISTRY_CLIENT_TIMEOUT", "1");
    project.set_env("TF_REGISTRY_DISCOVERY_RETRY", "0");
    project.reconcile("init").fails_with("timed out");
}

#[test]
fn refuses_an_unknown_certificate_and_a_step_down_to_http() {
    let registry = serving_stand_in();
    let mut project = registry.client(CONFIG);
    project.remove_env("SSL_CERT_FILE");
    project.reconcile("init").fails_with("Cannot fetch");
    assert!(registry.server.requests().is_empty());

    let plain = Server::http(|_| Response::status(404));
    registry.put(ZIP, Response::status(302).header("location", plain.url()));
    assert_refused(&registry, "is not https");
    assert!(plain.requests().is_empty());
}

#[test]
fn a_token_goes_to_its_own_host_only() {
    let registry = serving_stand_in();
    let storage = Server::https(|_| Response::ok(stand_in("genuine")));
    let location = format!("{}/zip?signature=hush", storage.url());
    registry.put(ZIP, Response::status(302).header("location", location));
    let project = registry.client(CONFIG);
    let settings = format!(
        "credentials {:?} {{ token = \"hush\" }}",
        registry.server.host()
    );
    project.write("../home/.terraformrc", settings);

    registry.once(ZIP, Response::status(401));
    let denied = project.reconcile("init -v").fails_with("401 Unauthorized");
    denied.says("`credentials").never_says("hush");
    project.reconcile("init -v").success().never_says("hush");
    for request in registry.server.requests() {
        assert_eq!(request.header("authorization"), Some("Bearer hush"));
    }
    assert_eq!(storage.requests()[0].header("authorization"), None);
}

#[test]
fn a_token_covers_the_services_that_its_host_names() {
    let (front, registry) = (Registry::start(), serving_stand_in());
    let services = json!({"providers.v1": format!("{}/providers", registry.server.url())});
    front.put("/.well-known/terraform.json", Response::json(services));
    let listing = json!({"versions": [{"version": "1.0.0"}], "warnings": ["It has moved."]});
    registry.put("/providers/acme/random/versions", Response::json(listing));
    let project = front.client(CONFIG);
    let settings = format!(
        "credentials {:?} {{ token = \"hush\" }}",
        front.server.host()
    );
    project.write("../home/.terraformrc", settings);
    project.reconcile("init").success().says("It has moved.");
    for request in registry.server.requests() {
        let expected = request
            .path
            .starts_with("/providers/")
            .then_some("Bearer hush");
        assert_eq!(
            request.header("authorization"),
            expected,
            "{}",
            request.path
        );
    }
}

#[test]
fn a_source_that_lacks_this_platform_gives_way_to_the_next() {
    let registry = serving_stand_in();
    let base = format!("/mirror/{}/acme/random", registry.server.host());
    let index = json!({"versions": {"1.0.0": {}}});
    let archives = json!({"archives": {"plan9_mips": {"url": "a.zip"}}});
    registry.put(&format!("{base}/index.json"), Response::json(index));
    registry.put(&format!("{base}/1.0.0.json"), Response::json(archives));
    let project = registry.client(CONFIG);
    let url = format!("{}/mirror/", registry.server.url());
    let methods = format!("network_mirror {{ url = {url:?} }} direct {{}}");
    project.write(
        "../home/.terraformrc",
        format!("provider_installation {{ {methods} }}"),
    );
    for _unlocked_and_then_locked in 0..2 {
        project.reconcile("init").success().says("signed by key");
        project.remove(".terraform");
    }
}

#[test]
fn projects_share_a_cache_at_the_same_time_and_repair_it() {
    let registry = serving_stand_in();
    let cache = tempfile::tempdir().unwrap();
    let client = || {
        let mut project = registry.client(CONFIG);
        project.set_env("TF_PLUGIN_CACHE_DIR", cache.path());
        project
    };
    let projects: Vec<_> = (0..6).map(|_| client()).collect();
    thread::scope(|scope| {
        for project in &projects {
            scope.spawn(|| project.reconcile("init").success());
        }
    });
    let downloads = registry.hits(ZIP);
    let late = client();
    late.reconcile("init").success();
    assert_eq!(registry.hits(ZIP), downloads);

    fs::write(installed(&late, &registry), "damaged").unwrap();
    let run = projects[0].reconcile("validate");
    run.fails_with("does not match the lock file");
    client().reconcile("init").success();
    for project in &projects {
        assert_eq!(project.read(installed(project, &registry)), "genuine");
    }
}

#[test]
fn a_network_mirror_stands_in_for_the_registry() {
    let registry = serving_stand_in();
    let direct = registry.client(CONFIG);
    direct.reconcile("init").success();
    let lock = direct.read(LOCK);
    let h1 = lock
        .split('"')
        .find(|text| text.starts_with("h1:"))
        .unwrap();

    let mirror = Registry::start();
    let base = "/mirror/registry.opentofu.org/acme/random";
    let target = format!("{}_{}", platform().0, platform().1);
    let archives = json!({"archives": {target: {"url": "a.zip", "hashes": [h1]}}});
    let index = json!({"versions": {"1.0.0": {}}});
    mirror.put(&format!("{base}/index.json"), Response::json(index));
    mirror.put(&format!("{base}/1.0.0.json"), Response::json(archives));
    let project = mirror.client(&CONFIG.replace("REGISTRY/", ""));
    let url = format!("{}/mirror/", mirror.server.url());
    let settings = format!("provider_installation {{ network_mirror {{ url = {url:?} }} }}");
    project.write("../home/.terraformrc", settings);

    mirror.put(&format!("{base}/a.zip"), Response::ok(stand_in("forged")));
    project.reconcile("init").fails_with("published checksum");
    mirror.put(&format!("{base}/a.zip"), Response::ok(stand_in("genuine")));
    project.reconcile("init").success();
    let lock = project.read(LOCK);
    assert!(lock.contains(h1) && lock.contains("registry.opentofu.org/acme/random"));
}

#[test]
fn providers_lock_records_each_platform_and_installs_nothing() {
    let registry = Registry::start();
    let release = registry.publish("random", "1.0.0", &stand_in("for plan9"));
    registry.put(
        "/providers/acme/random/1.0.0/download/plan9/mips",
        Response::json(release.document),
    );
    let project = registry.client(CONFIG);
    project
        .reconcile("providers lock -platform=plan9_mips -platform=plan9_arm")
        .fails_with("has no package for plan9_arm");
    assert!(!project.exists(LOCK));
    project
        .reconcile("providers lock -platform=plan9_mips")
        .success()
        .says("1.0.0 for plan9_mips, signed by key");
    assert!(!project.exists(".terraform/providers"));
    let count = |scheme| project.read(LOCK).matches(scheme).count();
    assert_eq!((count("\"h1:"), count("\"zh:")), (1, 2));

    // The locked version stays, although the mirror has a newer one.
    for version in ["1.0.0", "1.1.0"] {
        let package = format!(
            "mirror/{}/acme/random/{version}/plan9_arm/terraform-provider-random",
            registry.server.host()
        );
        project.write(package, version);
    }
    project
        .reconcile("providers lock -fs-mirror=mirror -platform=plan9_arm")
        .success()
        .says("1.0.0 for plan9_arm");
    assert_eq!((count("\"h1:"), count("\"zh:")), (2, 2));
    project
        .reconcile("providers lock acme/other")
        .fails_with("does not need");
}

#[test]
fn providers_lock_says_when_it_leaves_the_other_registrys_entry() {
    let project = Project::with_config("resource \"null_resource\" \"a\" {}\n");
    project.write(
        "mirror/registry.terraform.io/hashicorp/null/1.0.0/plan9_arm/terraform-provider-null",
        "",
    );
    let entry =
        |host| format!("provider \"{host}/hashicorp/null\" {{\n  version = \"1.0.0\"\n}}\n");
    let command = "providers lock -fs-mirror=mirror -platform=plan9_arm";
    project.write(LOCK, entry("registry.terraform.io"));
    project
        .reconcile(command)
        .success()
        .never_says("left as it is");
    project.write(
        LOCK,
        entry("registry.terraform.io") + &entry("registry.opentofu.org"),
    );
    project
        .reconcile(command)
        .success()
        .says("registry.opentofu.org/hashicorp/null was left as it is");
}

#[test]
fn a_locked_version_that_is_gone_names_the_lock_file() {
    let registry = serving_stand_in();
    let project = registry.client(CONFIG);
    project.reconcile("init").success();
    project.edit(LOCK, "\"1.0.0\"", "\"1.0.1\"");
    project
        .reconcile("init")
        .fails_with(".terraform.lock.hcl asks for this version")
        .says("init --upgrade");
    project.reconcile("init --upgrade").success();
}

#[test]
fn a_new_provider_is_locked_under_the_registry_of_the_others() {
    for host in ["registry.terraform.io", "registry.opentofu.org"] {
        let (project, (os, arch)) = (
            Project::with_config("provider \"old\" {}\nprovider \"new\" {}\n"),
            platform(),
        );
        for package in [
            "terraform.io/hashicorp/old",
            "terraform.io/hashicorp/new",
            "opentofu.org/hashicorp/old",
            "opentofu.org/hashicorp/new",
        ] {
            let name = package.rsplit('/').next().unwrap();
            project.write(
                format!("mirror/registry.{package}/1.0.0/{os}_{arch}/terraform-provider-{name}"),
                "",
            );
        }
        project.write(
            LOCK,
            format!("provider \"{host}/hashicorp/old\" {{\n  version = \"1.0.0\"\n}}\n"),
        );
        project.reconcile("init --plugin-dir mirror").success();
        assert_eq!(
            project.read(LOCK).matches(host).count(),
            2,
            "{}",
            project.read(LOCK)
        );
    }
}
