//! Nothing is destroyed over a value that nobody could read, however far its effects reach.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{FILES, Project, import_block};

const STATE: &str = "terraform.tfstate";

/// Does what Terraform and OpenTofu do when they write the state.
fn erase_our_key(project: &Project) {
    let mut state = project.read_json(STATE);
    state.as_object_mut().unwrap().remove("reconcile");
    project.write(STATE, state.to_string());
}

/// `input` cannot be read, and an update to it makes `output`, and so the file's path, unknown.
const NAME_AND_FILE: &str = r#"
resource "terraform_data" "name" { input = "data.txt" }
resource "files_file" "db" { path = terraform_data.name.output }
"#;

/// The same through `replace_triggered_by`, with a third object that refers to the second.
const NAME_AND_FOLLOWERS: &str = r#"
resource "terraform_data" "name" { input = "v1" }
resource "files_file" "db" {
  path = "data.txt"
  lifecycle { replace_triggered_by = [terraform_data.name] }
}
resource "files_file" "copy" {
  path = "copy.txt"
  lifecycle { replace_triggered_by = [files_file.db] }
}
"#;

fn with_files(blocks: &str) -> Project {
    let project = Project::with_config(&format!("{FILES}{blocks}"));
    project.write("data.txt", "rows").write("copy.txt", "rows");
    project
}

fn with_import_blocks(blocks: &str) -> Project {
    let project = with_files(blocks);
    let mut imports =
        import_block("terraform_data.name", "n") + &import_block("files_file.db", "data.txt");
    if blocks.contains("copy") {
        imports += &import_block("files_file.copy", "copy.txt");
    }
    project.write("imports.tf", imports);
    project
}

#[track_caller]
fn assert_nothing_is_destroyed(project: &Project) {
    project
        .reconcile("apply --auto-approve")
        .fails_with("blocked");
    assert_eq!(
        [project.read("data.txt"), project.read("copy.txt")],
        ["rows"; 2]
    );
}

#[test]
fn an_unverified_update_does_not_replace_a_dependant() {
    for blocks in [NAME_AND_FILE, NAME_AND_FOLLOWERS] {
        let project = with_import_blocks(blocks);
        let plan = project.plan("reconcile");
        let ours = &plan.change("files_file.db")["reconcile"];
        assert_eq!(ours["blocked"], true);
        assert_eq!(
            ours["unverified_causes"],
            json!([{"address": "terraform_data.name", "path": ["input"]}])
        );
        assert_eq!(plan.json()["applyable"], false);
        assert_nothing_is_destroyed(&project);

        project
            .reconcile("import")
            .fails_with("may destroy files_file.db");
        project
            .reconcile("state list")
            .success()
            .never_says("terraform_data.name")
            .never_says("files_file.db");
        assert_nothing_is_destroyed(&project);

        project
            .reconcile("import --strict --assume terraform_data.name.input")
            .success();
        erase_our_key(&project);
        project.plan("reconcile").changes(&[]);
    }
}

#[test]
fn the_plan_names_the_root_and_what_else_would_go() {
    let project = with_import_blocks(NAME_AND_FOLLOWERS);
    let plan = project.reconcile("plan --out saved").success();
    assert_snapshot!(plan.transcript(), @r#"
    $ reconcile plan --out saved
    --- stdout
    = files_file.copy      Unchanged, importing "copy.txt"  2 defaults filled in

    ! files_file.db        Replace, blocked, by replace_triggered_by
        importing "data.txt"
        known after apply: content, id, mode, modified_at
        It follows from what is unverified elsewhere: terraform_data.name.input
        It would take with it: files_file.copy
        If the live object already has this value:
          --assume terraform_data.name.input
        If it must be recreated:
          --replace files_file.db

    ~ terraform_data.name  Update, importing "n"
        input = (not reported) -> "v1"   unverified
        known after apply: output
        If the live object already has this value:
          --assume terraform_data.name.input

    1 unchanged, 1 to update, 1 to replace (blocked). 3 to import.
    1 value unverified; --explain lists every reason.
    --- exit 0
    "#);
    assert_eq!(
        project.reconcile("show saved").success().stdout,
        plan.stdout
    );
}

#[test]
fn a_dependant_that_differs_even_if_the_value_is_true_is_replaced() {
    let project = with_import_blocks(&NAME_AND_FILE.replace("data.txt", "other.txt"));
    project
        .reconcile("import")
        .fails_with("Not imported")
        .never_says("blocked");
    project
        .reconcile("apply --auto-approve")
        .success()
        .says("1 replaced");
}

#[test]
fn a_real_update_still_replaces_its_dependants() {
    let project = with_import_blocks(NAME_AND_FOLLOWERS);
    project.reconcile("import --assume-unverified").success();
    project.edit("main.tf", "v1", "v2");
    project
        .reconcile("apply --auto-approve")
        .success()
        .says("1 updated, 2 replaced");
}

#[test]
fn a_real_update_beside_an_unverified_one_replaces_an_import_too() {
    let project = with_files(
        r#"
        resource "terraform_data" "name" { input = "unread" }
        resource "files_file" "copy" {
          path    = "copy.txt"
          content = "edited"
        }
        resource "files_file" "db" {
          path = "data.txt"
          lifecycle { replace_triggered_by = [files_file.copy] }
          depends_on = [terraform_data.name]
        }
        "#,
    );
    for (address, id) in [
        ("terraform_data.name", "n"),
        ("files_file.db", "data.txt"),
        ("files_file.copy", "copy.txt"),
    ] {
        project.write(format!("{id}.tf"), import_block(address, id));
    }
    project
        .reconcile("import")
        .success()
        .says("Adopted 3 objects");
    project
        .reconcile("apply --auto-approve")
        .success()
        .says("2 updated, 1 replaced");
}

#[test]
fn blocking_follows_values_through_modules() {
    let project = with_files(
        r#"
        module "naming" { source = "./naming" }
        locals { path = module.naming.path }
        module "storage" {
          source = "./storage"
          count  = 1
          path   = local.path
        }
        "#,
    );
    let naming = "resource \"terraform_data\" \"a\" { input = \"data.txt\" }\noutput \"path\" { value = terraform_data.a.output }\n";
    let storage = "variable \"path\" {}\nresource \"files_file\" \"a\" { path = var.path }\n";
    project
        .write("naming/main.tf", naming)
        .write("storage/main.tf", format!("{FILES}{storage}"));
    let imports = import_block("module.naming.terraform_data.a", "n")
        + &import_block("module.storage[0].files_file.a", "data.txt");
    project.write("imports.tf", imports);
    let plan = project.reconcile("plan").success();
    plan.says("elsewhere: module.naming.terraform_data.a.input");
    assert_nothing_is_destroyed(&project);
}

#[test]
fn a_dependant_that_is_stored_already_keeps_the_root_from_being_imported() {
    let project = with_import_blocks(NAME_AND_FOLLOWERS);
    project.reconcile("import --assume-unverified").success();
    project.reconcile("state rm terraform_data.name").success();
    for import in ["import terraform_data.name", "import terraform_data.name n"] {
        project
            .reconcile(import)
            .fails_with("may destroy files_file.db");
    }
    assert_nothing_is_destroyed(&project);
}

#[test]
fn a_root_whose_note_was_erased_is_examined_again_for_a_later_import() {
    let project = with_files(NAME_AND_FOLLOWERS);
    project.reconcile("import terraform_data.name n").success();
    erase_our_key(&project);
    let import = "import files_file.db data.txt";
    project
        .reconcile(import)
        .fails_with("blocked")
        .says("--assume terraform_data.name.input");
    project
        .reconcile(&format!("{import} --assume terraform_data.name.input"))
        .success();
    erase_our_key(&project);
    project
        .plan("reconcile")
        .changes(&[("files_file.copy", "create")]);
}

/// With the pack off, `keepers` is unverified. The wrong length is a real difference.
fn with_a_real_difference_too() -> Project {
    let blocks = r#"
        resource "random_password" "a" {
          length  = 20
          keepers = { host = "db1" }
        }
        resource "terraform_data" "follower" {
          lifecycle { replace_triggered_by = [random_password.a] }
        }
        "#;
    let imports = import_block("random_password.a", "onlyLettersInHere")
        + &import_block("terraform_data.follower", "follower");
    let project = Project::with_config(&format!("{blocks}{imports}"));
    project.write("reconcile.hcl", "disable_packs = [\"random\"]\n");
    project
}

#[test]
#[ignore = "needs the lab"]
fn an_object_is_not_stored_while_an_unverified_value_forces_its_replacement_too() {
    let project = with_a_real_difference_too();
    let plan = project.reconcile("plan").success().never_says("blocked");
    plan.never_says("--assume")
        .says("--replace random_password.a");
    project.reconcile("import").fails_with("Not imported");
    project
        .reconcile("state list")
        .success()
        .never_says("random_password.a");

    project.edit("main.tf", "= 20", "= 17");
    let plan = project.plan("reconcile");
    let ours = &plan.change("random_password.a")["reconcile"];
    assert_eq!(
        (&ours["blocked"], &ours["also_replaces"]),
        (&json!(true), &json!(["terraform_data.follower"]))
    );
    plan.changes(&[("random_password.a", "replace")]);
    project
        .reconcile("apply --auto-approve")
        .fails_with("blocked");
    project
        .reconcile("import --assume random_password.a.keepers")
        .success();
    project.plan("reconcile").changes(&[]);
}

/// The first release stored such an object, with a note.
#[test]
#[ignore = "needs the lab"]
fn a_stored_note_blocks_the_replacement_once_the_real_difference_is_corrected() {
    let project = with_a_real_difference_too();
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/formats");
    project.copy(fixtures.join("state-v4-unverified.tfstate"), STATE);
    project.reconcile("plan").success().never_says("blocked");
    project.edit("main.tf", "= 20", "= 17");
    let plan = project.plan("reconcile");
    assert_eq!(
        plan.change("random_password.a")["reconcile"]["blocked"],
        true
    );
    plan.changes(&[("random_password.a", "replace")]);
    project
        .reconcile("apply --auto-approve")
        .fails_with("blocked");
    project
        .reconcile("import --assume random_password.a.keepers")
        .success();
    project.plan("reconcile").changes(&[]);
}

#[test]
#[ignore = "needs the lab"]
fn replace_on_import_holds_for_the_next_apply() {
    let project = with_a_real_difference_too();
    project.edit("main.tf", "= 20", "= 17");
    project.reconcile("import").fails_with("blocked");
    project
        .reconcile("import --replace random_password.a")
        .success();
    project
        .reconcile("apply --auto-approve")
        .success()
        .says("2 replaced");
}

#[test]
fn a_value_that_is_not_known_yet_is_not_offered_for_assuming() {
    let blocks = r#"
        resource "terraform_data" "new" {}
        resource "terraform_data" "a" { triggers_replace = terraform_data.new.id }
        "#;
    let project = Project::with_config(&format!(
        "{blocks}{}",
        import_block("terraform_data.a", "a")
    ));
    let plan = project.reconcile("plan").success().says("Replace, blocked");
    plan.never_says("--assume")
        .says("--replace terraform_data.a");
    project
        .reconcile("apply --auto-approve")
        .fails_with("blocked")
        .never_says("--assume");
    project
        .reconcile("import")
        .fails_with("blocked")
        .never_says("--assume");
    project
        .reconcile("apply --auto-approve --replace terraform_data.a")
        .success();
}

#[test]
#[ignore = "needs the lab"]
fn a_deletion_that_an_unverified_value_leads_to_is_blocked() {
    // The provider works `day` out from the offset while planning, and this ID has no offset in days.
    let project = with_files(
        r#"
        resource "time_offset" "a" {
          base_rfc3339 = "2030-01-01T00:00:00Z"
          offset_hours = 1
        }
        resource "files_file" "db" {
          count = time_offset.a.day == 1 ? 1 : 0
          path  = "data.txt"
        }
        "#,
    );
    let offset = import_block("time_offset.a", "2030-01-01T00:00:00Z,,,,1,,");
    let imports = offset.clone() + &import_block("files_file.db[0]", "data.txt");
    project.write("imports.tf", imports);
    project.reconcile("import").success();
    project.remove("imports.tf").edit(
        "main.tf",
        "offset_hours = 1",
        "offset_hours = 1\noffset_days = 2",
    );
    project
        .plan("reconcile")
        .changes(&[("time_offset.a", "update"), ("files_file.db[0]", "delete")]);
    project.reconcile("plan").success().never_says("blocked");

    project.write("reconcile.hcl", "disable_packs = [\"time\"]\n");
    project.write("imports.tf", offset);
    project.reconcile("import --again time_offset.a").success();
    let plan = project.reconcile("plan").success().says("Delete, blocked");
    plan.says("--target time_offset.a")
        .says("1 to delete (blocked)");
    assert_nothing_is_destroyed(&project);
}

#[test]
fn a_value_that_is_neither_reported_nor_known_at_import_stays_unverified() {
    let blocks = NAME_AND_FOLLOWERS.replace("\"v1\"", "files_file.source.content");
    let project =
        with_files(&(blocks + "resource \"files_file\" \"source\" { path = \"source.txt\" }\n"));
    project.write("source.txt", "v1");
    for import in [
        "files_file.db data.txt",
        "terraform_data.name n",
        "files_file.source source.txt",
    ] {
        project.reconcile(&format!("import {import}")).success();
    }
    assert_nothing_is_destroyed(&project);
}

#[test]
fn blocking_follows_a_read_that_a_modules_depends_on_puts_off() {
    let call = "module \"m\" {\nsource = \"./m\"\ndepends_on = [terraform_data.name]\n}\n";
    let project = with_files(&format!(
        "resource \"terraform_data\" \"name\" {{ input = 1 }}\n{call}"
    ));
    let module = r#"
        data "terraform_remote_state" "other" {
          backend = "local"
          config  = { path = "other.tfstate" }
        }
        resource "files_file" "db" { path = data.terraform_remote_state.other.outputs.path }
        "#;
    project.write("m/main.tf", format!("{FILES}{module}"));
    let other = json!({
        "version": 4, "serial": 1, "lineage": "other", "terraform_version": "1.11.5", "resources": [],
        "outputs": {"path": {"value": "data.txt", "type": "string"}},
    });
    project.write("other.tfstate", other.to_string());
    project.reconcile("import terraform_data.name n").success();
    erase_our_key(&project);
    project.write(
        "imports.tf",
        import_block("module.m.files_file.db", "data.txt"),
    );
    project.reconcile("import").fails_with("blocked");
    assert_nothing_is_destroyed(&project);
}
