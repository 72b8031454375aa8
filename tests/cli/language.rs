//! What OpenTofu 1.12 and Terraform 1.16 add. The lab has neither, so the expected results come from their source.

use serde_json::json;

use crate::support::{FILES, Project, import_block};

const APPLY: &str = "apply --auto-approve";

fn file(name: &str, lifecycle: &str) -> String {
    format!(
        "resource \"files_file\" {name:?} {{\n  path = \"{name}-1\"\n  lifecycle {{\n    {lifecycle}\n  }}\n}}\n"
    )
}

#[test]
fn destroy_false_forgets_wherever_an_object_would_be_destroyed() {
    let project = Project::with_config(&(FILES.to_owned() + &file("a", "destroy = false")));
    project.reconcile(APPLY).success();
    project.edit("main.tf", "a-1", "a-2");
    assert_eq!(
        project.plan("reconcile").change("files_file.a")["change"]["actions"],
        json!(["forget", "create"])
    );
    project
        .reconcile("plan --deny delete --out saved")
        .success()
        .says("leaving the old object alone");
    project
        .reconcile("apply --json saved")
        .success()
        .says(r#""forget":1"#)
        .never_says(r#""remove":1"#);
    assert!(project.exists("a-1") && project.exists("a-2"));
    project
        .reconcile("plan --destroy --json")
        .success()
        .changes(&[("files_file.a", "forget")]);

    // The state remembers it once the block is gone, and only a `removed` block overrules that.
    project.write("main.tf", FILES);
    project
        .plan("reconcile")
        .changes(&[("files_file.a", "forget")]);
    project.write(
        "removed.tf",
        "removed {\n  from = files_file.a\n  lifecycle { destroy = true }\n}\n",
    );
    project
        .plan("reconcile")
        .changes(&[("files_file.a", "delete")]);
}

#[test]
fn destroy_false_reaches_the_state_and_leaves_it_without_any_other_change() {
    let project = Project::with_config(&(FILES.to_owned() + &file("a", "destroy = true")));
    for (old, new, stored) in [
        ("true", "true", json!(null)),
        ("true", "false", json!(true)),
        ("false", "true", json!(null)),
    ] {
        project.edit("main.tf", old, new).reconcile(APPLY).success();
        assert_eq!(
            project.read_json("terraform.tfstate")["resources"][0]["instances"][0]["skip_destroy"],
            stored
        );
    }
}

#[test]
fn prevent_destroy_is_evaluated_in_each_instance_of_a_module() {
    let project = Project::with_config(
        "variable \"stages\" {\n  type = list(string)\n  default = [\"prod\", \"test\"]\n}\nvariable \"round\" { default = 1 }\n\
         module \"m\" {\n  source = \"./m\"\n  for_each = toset(var.stages)\n  stage = each.key\n  round = var.round\n}\n",
    );
    project.write(
        "m/main.tf",
        "variable \"stage\" {}\nvariable \"round\" {}\nlocals { is_kept = var.stage == \"prod\" }\n\
         resource \"terraform_data\" \"a\" {\n  triggers_replace = var.round\n  lifecycle { prevent_destroy = local.is_kept }\n}\n",
    );
    project.reconcile("validate").success();
    project.reconcile(APPLY).success();
    let refusal =
        r#"module.m["prod"].terraform_data.a would be destroyed, but has `prevent_destroy`"#;
    for command in ["plan --var round=2", "destroy --auto-approve"] {
        project
            .reconcile(command)
            .fails_with(refusal)
            .never_says("\"test\"");
    }
    project
        .reconcile(r#"plan --var 'stages=["test"]'"#)
        .fails_with("its `prevent_destroy` is not known");
    project
        .reconcile(r#"destroy --auto-approve --target 'module.m["test"]'"#)
        .success()
        .says("1 deleted");
    project.edit("m/main.tf", "var.stage == \"prod\"", "sensitive(false)");
    project
        .reconcile("destroy --auto-approve")
        .fails_with("Invalid value for `prevent_destroy`");
}

#[test]
fn a_const_variable_needs_a_value_that_is_known_before_planning() {
    let project = Project::with_config(
        "variable \"v\" {}\nresource \"terraform_data\" \"a\" {}\nmodule \"m\" {\n  source = \"./m\"\n  name = var.v\n}\n",
    );
    project.write("m/main.tf", "variable \"name\" { const = true }\n");
    project.reconcile("validate").success();
    project.edit("main.tf", "name = var.v", "name = terraform_data.a.id");
    project
        .reconcile("validate")
        .fails_with("which has `const = true` at m/main.tf:1");
    project.write("main.tf", "variable \"v\" {\n  const = false\n  default = \"./m\"\n}\nmodule \"m\" {\n  source = var.v\n  name = 1\n}\n");
    project
        .reconcile("validate")
        .fails_with("Remove `const = false`");
}

#[test]
fn the_language_block_is_read() {
    let project = Project::with_config(
        "language {\n  edition = tofu2024\n  compatible_with {\n    opentofu = \">= 1.12\"\n    other = 1\n  }\n}\n",
    );
    project.reconcile("validate").success();
    project
        .edit("main.tf", "tofu2024", "tofu2030")
        .reconcile("validate")
        .fails_with("Expected `tofu2024`");
    project
        .write("main.tf", "language { experiments = [x] }")
        .reconcile("validate")
        .fails_with("experiments are not supported");
}

#[test]
fn a_trigger_that_is_created_again_replaces_and_one_that_the_state_has_lost_does_not() {
    let follower = file("follower", "replace_triggered_by = [files_file.trigger]");
    let project = Project::with_config(&format!("{FILES}{}{follower}", file("trigger", "")));
    let (created, replaced) = (
        ("files_file.trigger", "create"),
        ("files_file.follower", "replace"),
    );
    project.reconcile(APPLY).success();
    project
        .remove("trigger-1")
        .plan("reconcile")
        .changes(&[created, replaced]);

    project.reconcile("state rm files_file.trigger").success();
    project
        .plan("reconcile")
        .says("OpenTofu 1.12 would replace")
        .changes(&[created]);
    // The follower is stored as depending on the trigger, so the state has only lost that.
    project
        .write("language.tf", "language {}\n")
        .plan("reconcile")
        .changes(&[created]);

    project.reconcile("state rm files_file.follower").success();
    project.write(
        "imports.tf",
        import_block("files_file.follower", "follower-1"),
    );
    project.plan("reconcile").changes(&[created]);
    project.reconcile("import").success();
    project.plan("reconcile").changes(&[created]);
}

#[test]
fn a_trigger_that_is_added_replaces_only_if_the_root_or_its_module_has_a_language_block() {
    let project = Project::with_config(
        "module \"own\" { source = \"./own\" }\nmodule \"other\" { source = \"./other\" }\n",
    );
    project.write("other/main.tf", "language {}\n");
    project.write(
        "own/main.tf",
        "resource \"terraform_data\" \"follower\" {}\n",
    );
    project.reconcile(APPLY).success();
    project.edit("own/main.tf", "{}", "{\n  lifecycle { replace_triggered_by = [terraform_data.trigger] }\n}\nresource \"terraform_data\" \"trigger\" {}");
    let created = ("module.own.terraform_data.trigger", "create");
    project
        .plan("reconcile")
        .says("OpenTofu 1.12 would replace")
        .changes(&[created]);
    for file in ["language.tf", "own/language.tf"] {
        project
            .write(file, "language {}\n")
            .plan("reconcile")
            .changes(&[created, ("module.own.terraform_data.follower", "replace")]);
        project.remove(file);
    }
}

fn storing(arguments: &str) -> Project {
    Project::with_config(&format!(
        "variable \"v\" {{ ephemeral = true }}\nresource \"terraform_data\" \"a\" {{\n  store {{\n    input = var.v\n    {arguments}\n  }}\n}}\n"
    ))
}

fn stored(project: &Project) -> serde_json::Value {
    project.read_json("terraform.tfstate")["resources"][0]["instances"][0]["attributes"]["store"]
        .take()
}

#[test]
fn store_keeps_an_ephemeral_value_until_it_changes() {
    for (arguments, action) in [("", "update"), ("replace = true", "replace")] {
        let project = storing(arguments);
        project.reconcile(&format!("{APPLY} --var v=one")).success();
        assert_eq!(
            (
                &stored(&project)["output"]["value"],
                &stored(&project)["input"]
            ),
            (&json!("one"), &json!(null))
        );
        project
            .reconcile("plan --detailed-exitcode --var v=one")
            .success();
        project
            .reconcile("plan --json --var v=two")
            .success()
            .never_says("two")
            .changes(&[("terraform_data.a", action)]);
        project.reconcile(&format!("{APPLY} --var v=two")).success();
        assert_eq!(stored(&project)["output"]["value"], "two");
    }
}

#[test]
fn store_with_a_version_keeps_its_secret_until_that_changes() {
    let project = storing("version = 1\nsensitive = true");
    project
        .reconcile(&format!("{APPLY} --var v=s3cret"))
        .success()
        .never_says("s3cret");
    project
        .reconcile("plan --detailed-exitcode --var v=other")
        .success();
    project
        .reconcile("show")
        .success()
        .says("sensitive_output")
        .never_says("s3cret");
    project
        .edit("main.tf", "= 1", "= 2")
        .reconcile(&format!("{APPLY} --var v=second"))
        .success()
        .never_says("s3cret");
    assert_eq!(stored(&project)["sensitive_output"]["value"], "second");

    // Terraform 1.16 writes the attribute for every object of the type.
    project.write("main.tf", "resource \"terraform_data\" \"a\" {}\n");
    let mut state = project.read_json("terraform.tfstate");
    state["resources"][0]["instances"][0]["attributes"]["store"] = json!(null);
    project
        .write("terraform.tfstate", state.to_string())
        .reconcile("plan --detailed-exitcode")
        .success();
}

#[test]
fn what_the_peers_refuse_in_a_declaration_is_refused() {
    for (config, message) in [
        (
            "output \"o\" {\n  value = 1\n  deprecated = \" \"\n}",
            "`deprecated` cannot be empty",
        ),
        (
            "variable \"v\" {\n  validation {\n    condition = 1 > 0\n    error_message = \"No.\"\n  }\n}",
            "does not test `var.v`",
        ),
    ] {
        Project::with_config(config)
            .reconcile("validate")
            .fails_with(message)
            .says("main.tf:3");
    }
}
