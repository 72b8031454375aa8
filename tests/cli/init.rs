//! `init` and the lock file, with providers that are on disk.

use std::fs;

use crate::support::registry::{platform, zip};
use crate::support::{PEERS, Project, lab_provider};

const LOCK: &str = ".terraform.lock.hcl";
const RANDOM: &str = r#"
terraform {
  required_providers {
    random = { source = "hashicorp/random", version = "<4, >= 3.1" }
  }
}
resource "random_pet" "a" {}
"#;

fn target() -> String {
    format!("{}_{}", platform().0, platform().1)
}

/// The folder of a version of `hashicorp/random` in the project's own mirror.
fn mirrored(host: &str, version: &str) -> String {
    format!("mirror/{host}/hashicorp/random/{version}/{}", target())
}

/// A project whose only source is its `mirror` folder, with stand-ins that cannot be run.
fn with_mirror(versions: &[&str]) -> Project {
    let mut project = Project::with_config(RANDOM);
    project.remove_env("TF_CLI_CONFIG_FILE");
    let settings = r#"provider_installation { filesystem_mirror { path = "mirror" } }"#;
    project.write("../home/.terraformrc", settings);
    for version in versions {
        add_stand_in(&project, version);
    }
    project
}

fn add_stand_in(project: &Project, version: &str) {
    let folder = mirrored("registry.terraform.io", version);
    project.write(format!("{folder}/terraform-provider-random"), version);
}

/// Without the opening comment, which names the tool.
pub fn lock_entries(project: &Project) -> String {
    let text = project.read(LOCK);
    text[text.find("provider \"").unwrap()..].to_owned()
}

#[test]
fn says_what_it_chose_and_then_reuses_it() {
    let project = with_mirror(&["3.0.0", "3.2.0", "3.10.0", "3.11.0-rc1", "4.0.0"]);
    insta::assert_snapshot!(project.reconcile("init").transcript(), @r#"
    $ reconcile init
    --- stdout
    registry.terraform.io/hashicorp/random 3.10.0, from mirror
    Wrote .terraform.lock.hcl. Commit it to keep these versions.
    Ready.
    --- exit 0
    "#);
    insta::assert_snapshot!(project.reconcile("init").transcript(), @r#"
    $ reconcile init
    --- stdout
    registry.terraform.io/hashicorp/random 3.10.0, already installed
    Ready.
    --- exit 0
    "#);
}

#[test]
#[ignore = "needs the lab"]
fn our_lock_file_is_the_one_that_terraform_writes() {
    let project = Project::with_config(RANDOM);
    project.reconcile("init").success();
    let ours = lock_entries(&project);
    project.terraform("plan").success().says("1 to add");
    project.terraform("init -lockfile=readonly").success();
    project.tofu("init").success().says("Reusing previous");

    let theirs = Project::with_config(RANDOM);
    theirs.terraform("init").success();
    assert_eq!(ours, lock_entries(&theirs));
}

#[test]
#[ignore = "needs the lab"]
fn a_peers_lock_file_serves_us_and_stays_as_it_is() {
    for peer in PEERS {
        let project = Project::with_config(RANDOM);
        project.run(peer, "init").success();
        let lock = project.read(LOCK);
        project.reconcile("validate").success();
        project.remove(".terraform");
        project.reconcile("validate").success();
        project.reconcile("init").success();
        assert_eq!(project.read(LOCK), lock);
        project.run(peer, "plan").success().says("1 to add");
    }
}

#[test]
#[ignore = "needs the lab"]
fn works_without_init_from_every_kind_of_folder() {
    let (version, executable) = lab_provider("hashicorp/random");
    let binary = fs::read(&executable).unwrap();
    let packed = zip(&[("terraform-provider-random", &binary)]);
    let zip_name = format!("terraform-provider-random_{version}_{}.zip", target());
    let unpacked = format!("{version}/{}/terraform-provider-random", target());
    for (mirror, host, file, flags) in [
        ("terraform.d/plugins", "terraform.io", &unpacked, ""),
        (
            "../home/.terraform.d/plugins",
            "opentofu.org",
            &zip_name,
            "",
        ),
        ("given", "opentofu.org", &unpacked, "--plugin-dir given"),
    ] {
        let mut project = Project::with_config(RANDOM);
        project.remove_env("TF_CLI_CONFIG_FILE");
        let path = format!("{mirror}/registry.{host}/hashicorp/random/{file}");
        if *file == zip_name {
            project.write(path, &packed);
        } else {
            project.copy(&executable, path);
        }
        project.reconcile(&format!("validate {flags}")).success();
        assert!(!project.exists(LOCK));
    }
}

#[test]
#[ignore = "needs the lab"]
fn a_development_override_skips_every_check_and_says_so() {
    let project = with_mirror(&["3.2.0"]);
    project.reconcile("init").success();
    let lock = project.read(LOCK);
    let (_, executable) = lab_provider("hashicorp/random");
    let folder = executable.parent().unwrap();
    let block =
        format!("dev_overrides {{\n\"hashicorp/random\" = {folder:?}\n}}\nfilesystem_mirror");
    project.edit("../home/.terraformrc", "filesystem_mirror", &block);
    for command in ["validate", "init"] {
        let run = project.reconcile(command).success();
        run.says("development override");
    }
    assert_eq!(project.read(LOCK), lock);
}

#[test]
fn the_locked_version_holds_until_an_upgrade() {
    let project = with_mirror(&["3.2.0"]);
    project.reconcile("init").success();
    add_stand_in(&project, "3.3.0");
    project.remove(".terraform");
    project.reconcile("init").success().says("3.2.0");

    project.edit("main.tf", ">= 3.1", ">= 3.3");
    let run = project.reconcile("validate");
    run.fails_with("is locked at 3.2.0").says("main.tf:4");
    project.reconcile("init").fails_with("init --upgrade");
    project.reconcile("init -upgrade").success();
    assert!(project.read(LOCK).contains("version     = \"3.3.0\""));
}

#[test]
fn a_changed_package_is_neither_run_nor_locked() {
    let project = with_mirror(&["3.2.0"]);
    project.reconcile("init").success();
    let lock = project.read(LOCK);
    let folder = mirrored("registry.terraform.io", "3.2.0");
    project.write(format!("{folder}/terraform-provider-random"), "changed");
    for command in ["validate", "plan", "init", "init --upgrade"] {
        let run = project.reconcile(command);
        run.fails_with("3.2.0 does not match the lock file");
    }
    assert_eq!(project.read(LOCK), lock);
}

#[test]
fn a_mirror_may_spell_names_in_any_case() {
    let project = with_mirror(&[]);
    let name = format!("terraform-provider-Random_3.2.0_{}.zip", target());
    project.write(
        format!("mirror/registry.terraform.io/HashiCorp/Random/{name}"),
        zip(&[("terraform-provider-random", "stand-in")]),
    );
    project
        .reconcile("init")
        .success()
        .says("3.2.0, from mirror");
}

#[test]
fn a_read_only_lock_file_is_never_written() {
    let project = with_mirror(&["3.2.0"]);
    let read_only = || project.reconcile("init -lockfile=readonly");
    read_only().fails_with("is not in .terraform.lock.hcl");
    assert!(!project.exists(LOCK));

    project.reconcile("init").success();
    let lock = project.read(LOCK);
    project.edit("main.tf", "<4", "<5").remove(".terraform");
    read_only().success();
    assert_eq!(project.read(LOCK), lock);
    assert!(project.exists(".terraform/providers"));
    let both = project.reconcile("init --lockfile=readonly --upgrade");
    both.fails_with("--upgrade");
}

#[test]
fn a_provider_that_the_lock_file_lacks_needs_init() {
    let project = with_mirror(&["3.2.0"]);
    project.write(LOCK, "");
    let run = project.reconcile("validate");
    run.fails_with("is not in").says("reconcile init");
    project.write(LOCK, "# merged\n<<<<<<< ours");
    project
        .reconcile("init")
        .fails_with(".terraform.lock.hcl:2");
}

#[test]
#[ignore = "needs the lab"]
fn keeps_a_provider_that_only_the_state_needs() {
    let project = Project::with_config(RANDOM);
    project.tofu("init").success();
    project.tofu("apply -auto-approve").success();
    project.write("main.tf", "locals {}").remove(LOCK);
    project.reconcile("init").success();
    assert!(project.read(LOCK).contains("hashicorp/random"));
    let plan = project.plan("reconcile");
    plan.changes(&[("random_pet.a", "delete")]);
}

#[test]
fn reports_every_provider_that_is_missing() {
    let project = with_mirror(&["2.0.0", "4.0.0"]);
    project.write("more.tf", r#"resource "tls_private_key" "a" {}"#);
    insta::assert_snapshot!(project.reconcile("init").transcript(), @r#"
    $ reconcile init
    --- stderr
    error: Cannot find provider registry.terraform.io/hashicorp/random matching ">= 3.1.0, < 4.0.0"
     --> main.tf:4:55
      |
    4 |     random = { source = "hashicorp/random", version = "<4, >= 3.1" }
      |                                                       ^^^^^^^^^^^^
      |
      = Looked in mirror. Versions there: 4.0.0, 2.0.0.
      = help: Check `source` and `version` in `required_providers`.

    error: Cannot find provider registry.terraform.io/hashicorp/tls
     |
     = Looked in mirror.
     = help: Check `source` and `version` in `required_providers`.
    --- exit 1
    "#);
    assert!(!project.exists(LOCK));
}

#[test]
fn built_in_providers_need_no_source_and_no_lock_file() {
    let project = with_mirror(&[]);
    project.write("main.tf", r#"resource "terraform_data" "a" {}"#);
    project.reconcile("init").success();
    assert!(!project.exists(LOCK));
}
