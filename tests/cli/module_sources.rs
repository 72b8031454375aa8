//! Modules from folders, git, archives and a registry, shared with both peers.

use serde_json::{Value, json};

use crate::support::registry::{Registry, sha256, zip};
use crate::support::{PEERS, Project, Response, Server};

const MANIFEST: &str = ".terraform/modules/modules.json";

/// A module in `app` that calls its neighbour, whose output is `text`.
fn package(text: &str) -> [(&'static str, String); 2] {
    let app = "module \"lib\" { source = \"../lib\" }\n\
               output \"text\" { value = module.lib.text }\n";
    let lib = format!("output \"text\" {{ value = {text:?} }}\n");
    [("app/main.tf", app.to_owned()), ("lib/main.tf", lib)]
}

fn call(name: &str, source: &str, version: Option<&str>) -> String {
    let version = version.map_or(String::new(), |text| format!("version = {text:?}\n"));
    format!(
        "module {name:?} {{\nsource = {source:?}\n{version}}}\n\
         output {name:?} {{ value = module.{name}.text }}\n"
    )
}

/// The value that a plan gives the output `name`.
#[track_caller]
fn planned(project: &Project, name: &str) -> Value {
    project.plan("reconcile").json()["output_changes"][name]["after"].take()
}

fn git(project: &Project, arguments: &str) -> String {
    let identity = "-c user.name=test -c user.email=test@example.com";
    let run = project.run("git", &format!("-C ../repo {identity} {arguments}"));
    run.success().stdout.trim().to_owned()
}

/// Commits the package to a repository beside the project, tagged `text`. Returns its source.
fn commit(project: &Project, text: &str) -> String {
    for (name, content) in package(text) {
        project.write(format!("../repo/{name}"), content);
    }
    git(project, "init");
    git(project, "add .");
    git(project, &format!("commit -m {text}"));
    git(project, &format!("tag {text}"));
    let folder = project.path("../repo").canonicalize().unwrap();
    format!("git::file://{}", folder.display())
}

/// Offers `acme/app/any` in these versions. Each one's output is its version.
fn publish(registry: &Registry, versions: &[&str]) {
    let listed: Vec<_> = versions.iter().map(|v| json!({"version": v})).collect();
    let listing = Response::json(json!({"modules": [{"versions": listed}]}));
    registry.put("/modules/acme/app/any/versions", listing);
    for version in versions {
        let archive = format!("/{version}.zip");
        let referral = Response::status(204).header("x-terraform-get", &archive);
        let path = format!("/modules/acme/app/any/{version}/download");
        registry.put(&path, referral);
        registry.put(&archive, Response::ok(zip(&package(version))));
    }
}

fn with_every_source(registry: &Registry) -> Project {
    let project = registry.client("");
    let (host, url) = (registry.server.host(), registry.server.url());
    let repository = commit(&project, "v1");
    let folder = repository.replace("git::file://", "");
    project.run("ln", "-s ../repo linked").success();
    let calls = [
        call("local", "../repo/app", None),
        call("linked", "./linked/app", None),
        call("folder", &format!("{folder}//app"), None),
        call("git", &format!("{repository}//app?ref=v1"), None),
        call("archive", &format!("{url}/1.0.0.zip//app"), None),
        call(
            "registry",
            &format!("{host}/acme/app/any//app"),
            Some("~> 1.0"),
        ),
    ];
    project.write("main.tf", calls.concat());
    project
}

fn records(project: &Project) -> Vec<Value> {
    let mut records = project.read_json(MANIFEST)["Modules"].take();
    let records = records.as_array_mut().unwrap();
    records.sort_by_key(|record| record["Key"].to_string());
    records.clone()
}

#[test]
#[ignore = "needs the lab"]
fn each_tool_uses_the_modules_that_another_installed() {
    let registry = Registry::start();
    publish(&registry, &["1.0.0", "1.2.0", "2.0.0"]);
    let project = with_every_source(&registry);
    project.reconcile("init").success();
    let ours = records(&project);
    for peer in PEERS {
        project.run(peer, "plan").success().says("\"1.2.0\"");
        project
            .run(peer, "init")
            .success()
            .never_says("Downloading");
    }
    for peer in PEERS {
        project.remove(".terraform").run(peer, "init").success();
        assert_eq!(records(&project), ours, "{peer}");
        assert_eq!(planned(&project, "registry"), "1.2.0");
        project
            .reconcile("init")
            .success()
            .never_says("Downloading");
    }
}

#[test]
fn a_source_without_a_host_comes_from_opentofus_registry() {
    let registry = Registry::start();
    publish(&registry, &["1.0.0"]);
    let project = registry.client(&call("m", "acme/app/any//app", None));
    project.write(
        "../home/.terraformrc",
        registry.standing_in_for("registry.opentofu.org"),
    );
    project.reconcile("init").success();
    assert_eq!(planned(&project, "m"), "1.0.0");
    assert!(
        project
            .read(MANIFEST)
            .contains("registry.terraform.io/acme/app/any")
    );
}

#[test]
fn only_init_fetches() {
    let registry = Registry::start();
    publish(&registry, &["1.0.0"]);
    let project = registry.client(&call("m", "REGISTRY/acme/app/any//app", None));
    let run = project.reconcile("plan").fails_with("`m` is not installed");
    run.says("main.tf:2").says("reconcile init");
    assert!(registry.server.requests().is_empty());
    insta::assert_snapshot!(project.reconcile("init").transcript(), @r#"
    $ reconcile init
    --- stdout
    Ready.
    --- stderr
    Downloading [SERVER]/acme/app/any 1.0.0
    --- exit 0
    "#);

    project.edit("main.tf", "//app", "//lib");
    project.reconcile("plan").fails_with("from another source");
    project.write(MANIFEST, "{");
    project.reconcile("plan").fails_with("is damaged");
    project.reconcile("init").success();
    assert_eq!(planned(&project, "m"), "1.0.0");
}

#[test]
fn a_registry_version_stays_until_it_must_or_may_change() {
    let registry = Registry::start();
    publish(&registry, &["1.0.0"]);
    let source = "REGISTRY/acme/app/any//app";
    let calls = ["a", "b"].map(|name| call(name, source, Some(">= 1.0")));
    let project = registry.client(&calls.concat());
    project.reconcile("init").success();
    assert_eq!(registry.hits("/1.0.0.zip"), 1);

    publish(&registry, &["1.0.0", "1.1.0", "2.0.0-rc1"]);
    project.reconcile("init").success();
    assert_eq!(planned(&project, "b"), "1.0.0");
    project.reconcile("init --upgrade").success();
    assert_eq!(planned(&project, "b"), "1.1.0");

    project.edit("main.tf", ">= 1.0", "3.0.0");
    project.reconcile("plan").fails_with("no longer matches");
    project.reconcile("init").fails_with("No version of");
}

#[test]
fn git_takes_tags_commits_and_shallow_clones() {
    let mut project = Project::new();
    let repository = commit(&project, "v1");
    let first = git(&project, "rev-parse HEAD");
    commit(&project, "v2");
    // As inside a git hook.
    project.set_env("GIT_DIR", project.path("../repo/.git"));
    for (query, text) in [
        ("?ref=v1", "v1"),
        ("", "v2"),
        (&format!("?ref={first}"), "v1"),
        ("?depth=1", "v2"),
        ("?ref=v1&depth=1", "v1"),
    ] {
        project.write(
            "main.tf",
            call("m", &format!("{repository}//app{query}"), None),
        );
        project.reconcile("init").success();
        assert_eq!(planned(&project, "m"), text, "{query}");
    }

    project.edit("main.tf", "ref=v1", "ref=absent");
    project.reconcile("init").fails_with("Cannot clone");
    project.edit("main.tf", "ref=absent", "ref=--orphan=x");
    project.reconcile("init").fails_with("start with a dash");
    project.edit("main.tf", "ref=--orphan=x", "ref=v1");
    assert_eq!(planned(&project, "m"), "v1");
}

#[test]
fn follows_each_kind_of_referral_to_a_tarball() {
    let registry = Registry::start();
    let project = registry.client("");
    commit(&project, "v1");
    git(&project, "archive --prefix=top-1/ -o ../package.tgz HEAD");
    let tarball = std::fs::read(project.path("../package.tgz")).unwrap();
    let (url, checksum) = (registry.server.url(), sha256(&tarball));
    registry.put("/tarball", Response::ok(tarball));
    let target = format!("{url}/tarball//*?archive=tar.gz&a=b%2F&checksum=sha256:{checksum}");
    let page = format!(r#"<html><meta name="terraform-get" content="{target}"></html>"#);
    project.write("main.tf", call("m", &format!("{url}/module//app"), None));
    for referral in [
        Response::status(204).header("x-terraform-get", &target),
        Response::json(json!({"location": target})),
        Response::ok(page),
    ] {
        registry.put("/module", referral);
        project.reconcile("init --upgrade").success();
        assert_eq!(planned(&project, "m"), "v1");
    }
    assert_eq!(registry.server.requests().last().unwrap().query, "a=b%2F");

    registry.put("/tarball", Response::ok("another"));
    project.reconcile("init --upgrade").fails_with("checksum");
    for (target, message) in [
        (commit(&project, "v2"), "a source on this machine"),
        (format!("{url}/module"), "too many times"),
    ] {
        let referral = Response::status(204).header("x-terraform-get", target);
        registry.put("/module", referral);
        project.reconcile("init --upgrade").fails_with(message);
    }
}

#[test]
fn nothing_leaves_its_package() {
    let registry = Registry::start();
    let project = registry.client(&call("m", "https://REGISTRY/m.zip", None));
    let climbing = call("up", "../../..", None);
    for (file, content, message) in [
        ("main.tf", &*climbing, "escapes its package"),
        ("../../../escaped.tf", "", "leads outside the package"),
    ] {
        registry.put("/m.zip", Response::ok(zip(&[(file, content)])));
        project.reconcile("init --upgrade").fails_with(message);
    }
    assert!(!project.exists("escaped.tf"));

    let repository = commit(&project, "v1");
    project.run("ln", "-s ../../.. ../repo/out").success();
    commit(&project, "v2");
    for subdir in ["out", "app/../.."] {
        project.write(
            "main.tf",
            call("m", &format!("{repository}//{subdir}"), None),
        );
        project.reconcile("init").fails_with("escapes its package");
    }
}

#[test]
fn credentials_in_a_source_are_sent_but_never_shown() {
    let server = Server::http(|_| Response::status(401));
    for source in [
        "http://me:hush@HOST/m.zip?key=hush",
        "git::http://hush@HOST/m",
    ] {
        let project =
            Project::with_config(&call("m", &source.replace("HOST", &server.host()), None));
        project.reconcile("init").exits(1).never_says("hush");
    }
    let header = server.requests()[0].headers["authorization"].clone();
    assert_eq!(header, "Basic bWU6aHVzaA==");
}

#[test]
fn names_what_is_wrong_with_each_source() {
    let calls = [
        call("a", "modules/a", None),
        call("b", "./absent", None),
        call("c", "./absent", Some("1.0")),
        call("d", "s3::https://bucket.example/d.zip", None),
        call("e", "https://files.example/e.tar.xz", None),
    ];
    let run = Project::with_config(&calls.concat()).reconcile("init");
    run.fails_with("Invalid module source")
        .says("absent does not exist")
        .says("Only a module from a registry")
        .says("`s3` module sources are not supported")
        .says("\"tar.xz\" archives are not supported");
}

#[test]
fn a_registry_says_whether_its_token_goes_with_a_package() {
    for with_token in [true, false] {
        let (registry, packages) = (
            Registry::start(),
            Server::https(|_| Response::ok(zip(&package("direct")))),
        );
        let listing = json!({"modules": [{"versions": [{"version": "v1.2.3"}]}]});
        registry.put("/modules/acme/app/any/versions", Response::json(listing));
        let referral = json!({"location": format!("{}/package", packages.url()), "use_registry_credentials": with_token});
        registry.put(
            "/modules/acme/app/any/1.2.3/download",
            Response::json(referral),
        );
        let project = registry.client(&call("m", "REGISTRY/acme/app/any//app", None));
        project.write(
            "../home/.terraformrc",
            format!(
                "credentials {:?} {{ token = \"t\" }}\n",
                registry.server.host()
            ),
        );
        project.reconcile("init").success();
        assert_eq!(planned(&project, "m"), "direct");
        assert_eq!(
            packages.requests()[0].header("authorization"),
            with_token.then_some("Bearer t")
        );
    }
}
