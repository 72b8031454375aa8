//! `--exclude`, beyond what the scenarios in `lifecycle` compare with OpenTofu.

use crate::support::Project;

/// Two instances of a module in which `b` depends on `a`, and a module inside it on `b`.
fn applied_modules() -> Project {
    let project = Project::with_config("module \"m\" {\n  source = \"./m\"\n  count = 2\n}\n");
    project.write(
        "m/main.tf",
        r#"
resource "terraform_data" "a" {}
resource "terraform_data" "b" { input = terraform_data.a.id }
module "inner" {
  source = "./inner"
  id     = terraform_data.b.id
}
"#,
    );
    project.write(
        "m/inner/main.tf",
        "variable \"id\" {}\nresource \"terraform_data\" \"c\" { input = var.id }\n",
    );
    project.reconcile("apply --auto-approve").success();
    project
}

#[test]
fn an_exclusion_that_matches_nothing_is_named() {
    let project = Project::with_config("resource \"terraform_data\" \"a\" {}\n");
    project
        .reconcile("plan -exclude=terraform_data.b")
        .success()
        .says("--exclude terraform_data.b matches nothing");
    project
        .reconcile("plan --exclude terraform_data.a --target terraform_data.a")
        .fails_with("cannot be used with");
    assert_eq!(
        project
            .reconcile("plan --json --exclude terraform_data.a")
            .json()["complete"],
        false
    );
}

#[test]
fn a_key_that_no_stored_object_has_is_named_before_destroying() {
    let project = applied_modules();
    project
        .reconcile("plan --destroy --exclude module.m[2]")
        .success()
        .says("--exclude module.m[2] matches nothing");
    project
        .reconcile("plan --destroy --exclude module.m[1]")
        .success()
        .never_says("matches nothing");
}

#[test]
fn a_second_exclusion_never_destroys_what_the_first_needs() {
    let project = applied_modules();
    let destroy = |second: &str| {
        project
            .reconcile(&format!(
                "plan --json --destroy --exclude module.m[0] {second}"
            ))
            .success()
    };
    let [a, b, c] = [
        ("module.m[1].terraform_data.a", "delete"),
        ("module.m[1].terraform_data.b", "delete"),
        ("module.m[1].module.inner.terraform_data.c", "delete"),
    ];
    destroy("").changes(&[a, b, c]);
    destroy("--exclude module.m[1].terraform_data.b").changes(&[c]);
    destroy("--exclude module.m[1].module.inner").changes(&[]);
}

#[test]
fn an_object_that_has_moved_cannot_be_excluded_until_the_move_is_stored() {
    let project = applied_modules();
    project.edit("main.tf", "count = 2", "count = 3");
    project.write(
        "moved.tf",
        "moved {\n  from = module.m[0]\n  to = module.m[2]\n}\n",
    );
    for end in ["module.m[0]", "module.m[2]"] {
        project
            .reconcile(&format!("destroy --auto-approve --exclude {end}"))
            .fails_with("--exclude leaves out an object that has moved")
            .says("apply --refresh-only");
    }
    project
        .reconcile("apply --refresh-only --auto-approve")
        .success();
    project
        .reconcile("destroy --auto-approve --exclude module.m[2]")
        .success();
    project
        .reconcile("state list")
        .says("module.m[2].terraform_data.a")
        .never_says("module.m[1]");
}
