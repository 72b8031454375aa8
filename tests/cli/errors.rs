//! Bad input: each gets a clear error and exit 1, and the state stays as it was.

use crate::support::{FILES, PEERS, Project};

#[test]
fn several_errors_underline_their_lines() {
    let project = Project::with_config(
        r#"resource "terraform_data" "a" { imput = 1 }
resource "terraform_dta" "b" {}
resource "terraform_data" "c" { input = 1 + "one" }
"#,
    );
    for command in ["validate", "plan"] {
        let run = project.reconcile(command).exits(1);
        let run = run.says("main.tf:1").says("Did you mean `input`?");
        run.says("main.tf:2")
            .says("Did you mean `terraform_data`?")
            .says("main.tf:3")
            .says("^^^^^");
    }
}

#[test]
fn only_the_first_of_many_undeclared_names_get_a_suggestion() {
    let locals = (0..30).map(|n| format!("locals {{ name{n} = local.mame{n} }}\n"));
    let project = Project::with_config(&locals.collect::<String>());
    let run = project.reconcile("validate").exits(1);
    assert_eq!(run.stderr.matches("undeclared local value").count(), 30);
    assert_eq!(run.stderr.matches("Did you mean").count(), 20);
}

#[test]
fn undeclared_names_and_cycles_are_named() {
    let project =
        Project::with_config("locals {\n  first = local.second\n  second = local.frist\n}\n");
    project
        .reconcile("plan")
        .fails_with("undeclared local value `frist`")
        .says("Did you mean `first`?");
    project.edit("main.tf", "frist", "first");
    project
        .reconcile("plan")
        .fails_with("Reference cycle")
        .says("local.first -> local.second -> local.first");
}

#[test]
fn an_unknown_count_names_its_module_instance() {
    let project = Project::with_config(
        "module \"m\" {\n  source = \"./m\"\n  for_each = toset([\"x\"])\n}\n",
    );
    project.write(
        "m/main.tf",
        "resource \"terraform_data\" \"a\" {}\nresource \"terraform_data\" \"b\" { count = length(terraform_data.a.id) }\n",
    );
    project
        .reconcile("plan")
        .fails_with("`count` is not known until apply")
        .says("module.m[\"x\"]")
        .says("m/main.tf:2");
}

#[test]
fn a_missing_provider_says_how_to_get_it() {
    let project = Project::with_config(r#"resource "acme_server" "a" {}"#);
    project
        .reconcile("plan")
        .fails_with("hashicorp/acme")
        .says("reconcile init");
}

#[test]
#[ignore = "needs the lab"]
fn a_providers_complaint_underlines_the_argument() {
    let project = Project::with_config("resource \"random_password\" \"a\" {\n  length = 0\n}\n");
    project
        .reconcile("plan")
        .fails_with("main.tf:2")
        .says("random_password.a");
}

#[test]
fn a_bad_import_leaves_the_state_alone() {
    let project = Project::with_config(&format!(
        "{FILES}resource \"files_file\" \"a\" {{ path = \"a\" }}\nresource \"files_file\" \"b\" {{ path = \"b\" }}\n"
    ));
    project
        .write("a", "text")
        .reconcile("import files_file.a a")
        .success();
    let state = project.read("terraform.tfstate");
    project
        .reconcile("import files_file.a a")
        .fails_with("already in state");
    project
        .reconcile("import files_file.b b")
        .fails_with("does not exist");
    project
        .reconcile("import files_file.c a")
        .fails_with("no resource block");
    project
        .reconcile("import files_file.b[0] a")
        .fails_with("not an instance");
    assert_eq!(project.read("terraform.tfstate"), state);
}

#[test]
fn a_corrupt_or_newer_state_is_never_overwritten() {
    let project = Project::with_config(r#"resource "terraform_data" "a" {}"#);
    for state in [r#"{"version": 4, "resources": [{"#, r#"{"version": 5}"#] {
        project.write("terraform.tfstate", state);
        project
            .reconcile("apply --auto-approve")
            .fails_with("terraform.tfstate");
        assert_eq!(project.read("terraform.tfstate"), state);
    }
}

#[test]
fn nothing_is_applied_without_approval() {
    let project = Project::with_config(r#"resource "terraform_data" "a" {}"#);
    project.reconcile("apply").fails_with("--auto-approve");
    project
        .reconcile("apply --auto-approve --deny create")
        .fails_with("--deny");
    assert!(!project.exists("terraform.tfstate"));
}

#[test]
fn deny_covers_the_deletion_in_a_replacement() {
    let project = Project::with_config(r#"resource "terraform_data" "a" { triggers_replace = 1 }"#);
    project
        .reconcile("apply --auto-approve --deny update,replace,delete,unverified")
        .success();
    project.edit("main.tf", "1", "2");
    project.reconcile("plan --deny update").success();
    project
        .reconcile("plan --deny delete --out saved")
        .fails_with("would be replaced");
    assert!(!project.exists("saved"));
}

#[test]
fn destroying_needs_no_secret() {
    let project = Project::with_config(
        "variable \"password\" { sensitive = true }\nresource \"terraform_data\" \"a\" { input = var.password }\n",
    );
    project
        .reconcile("apply --auto-approve --var password=x")
        .success();
    project
        .reconcile("plan")
        .fails_with("`password` has no value");
    project
        .reconcile("destroy --auto-approve")
        .success()
        .says("1 deleted");
}

#[test]
#[ignore = "needs the lab"]
fn imports_inside_a_child_module_work_as_in_terraform() {
    let project = Project::with_config(
        "module \"m\" {\n  source = \"./m\"\n  for_each = { a = \"AAAB\", b = \"AAAC\" }\n  id = each.value\n}\n",
    );
    let module = "variable \"id\" {}\nresource \"random_id\" \"r\" { byte_length = 3 }\n";
    project.write("m/main.tf", module).write(
        "m/import.tf",
        "import {\n  to = random_id.r\n  id = var.id\n}\n",
    );
    project
        .reconcile("import --strict")
        .success()
        .says("Adopted 2 objects");
    project.remove("m/import.tf");
    for peer in PEERS {
        project.plan(peer).changes(&[]);
    }
}
