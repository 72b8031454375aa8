//! A marker secret reaches no text, Markdown, event or log, at any verbosity.

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::support::{PEERS, Project, Run, Service};

const MARKER: &str = "MARKER";

/// Runs at the highest verbosity, which includes what providers log.
#[track_caller]
fn discreet(project: &Project, command: &str) -> Run {
    let run = project.reconcile(&format!("-vv --timings {command}"));
    run.never_says(MARKER)
}

fn plan_in_every_form(project: &Project) {
    discreet(project, "plan --explain --out p").success();
    for command in ["show p", "show --markdown --explain p"] {
        discreet(project, command).success();
    }
}

#[test]
#[ignore = "needs the lab"]
fn through_import_rotation_and_destroy() {
    let mut project = Project::with_config(
        r#"
        variable "input" { sensitive = true }
        resource "random_password" "db" {
          length = 16
          lifecycle { ignore_changes = all }
        }
        import {
          to = random_password.db
          id = "MARKER-imported1"
        }
        resource "random_id" "copy" {
          byte_length = 2
          keepers     = { lines = "a\n${var.input}\n", json = jsonencode([var.input]) }
        }
        output "password" {
          value     = random_password.db.result
          sensitive = true
        }
        "#,
    );
    project.set_env("TF_VAR_input", "MARKER-first");
    plan_in_every_form(&project);
    discreet(&project, "import --explain")
        .success()
        .says("importing (sensitive)");
    discreet(&project, "apply --auto-approve --json").success();
    project.set_env("TF_VAR_input", "MARKER-second");
    plan_in_every_form(&project);
    for command in ["apply p", "show", "show terraform.tfstate", "output"] {
        discreet(&project, command).success().says("(sensitive)");
    }
    let raw = project.reconcile("output --raw password");
    assert_eq!(raw.stdout, "MARKER-imported1");

    project.remove_env("TF_CLI_CONFIG_FILE");
    discreet(&project, "show")
        .success()
        .says("random_password.db");
    project.set_env(
        "TF_CLI_CONFIG_FILE",
        crate::support::lab().unwrap().join("terraformrc"),
    );
    discreet(&project, "destroy --auto-approve --explain").success();
}

#[test]
#[ignore = "needs the lab"]
fn in_errors() {
    let secret = "variable \"v\" {\n  default = \"MARKER-x\"\n  sensitive = true\n}\n";
    let cases = [
        r#"locals { password = "MARKER" + }"#.to_owned(),
        "locals {\n  token = \"MARKER\n}".into(),
        "variable \"v\" {\n  type = number\n  default = \"MARKER\"\n  sensitive = true\n}".into(),
        format!("{secret}locals {{ a = tonumber(var.v) }}"),
        format!("{secret}locals {{ a = {{ b = 1 }}[var.v] }}"),
        format!("{secret}locals {{ a = jsondecode(var.v) }}"),
        format!("{secret}locals {{ a = file(var.v) }}"),
        format!("{secret}output \"o\" {{ value = var.v }}"),
        format!("{secret}resource \"random_id\" \"a\" {{ byte_length = var.v }}"),
        format!("{secret}resource \"time_static\" \"a\" {{ rfc3339 = var.v }}"),
        format!("{secret}resource \"random_pet\" \"a\" {{ for_each = toset([var.v]) }}"),
        "resource \"random_bytes\" \"a\" { length = 4 }\nimport {\n  to = random_bytes.a\n  id = \"MARKER-!\"\n}".into(),
    ];
    for config in cases {
        let project = Project::with_config(&config);
        discreet(&project, "plan").fails_with("main.tf");
        discreet(&project, "apply --auto-approve --json").exits(1);
    }
    let project = Project::with_config("variable \"n\" {\n  type = number\n  sensitive = true\n}");
    discreet(&project, "plan --var n=MARKER").exits(1);
    project.write("terraform.tfvars", "n = \"MARKER\" oops");
    discreet(&project, "plan").fails_with("terraform.tfvars:1");
}

#[test]
#[ignore = "needs the lab"]
fn in_an_argument_that_only_the_schema_calls_sensitive() {
    let aws = Service::start("aws");
    let project = Project::with_config(
        r#"
        provider "aws" {
          region                      = "us-east-1"
          skip_credentials_validation = true
          skip_metadata_api_check     = true
        }
        resource "aws_ssm_parameter" "p" {
          name  = "p"
          type  = "SecureString"
          value = "MARKER-one"
        }
        "#,
    )
    .using(&aws);
    discreet(&project, "apply --auto-approve").success();
    project.edit("main.tf", "MARKER-one", "MARKER-two");
    discreet(&project, "plan")
        .success()
        .says("value = (sensitive) -> (sensitive)");

    // The live value is one that neither the state nor the configuration has.
    let state = project.read("terraform.tfstate");
    project.reconcile("apply --auto-approve").success();
    project.write("terraform.tfstate", state);
    project.edit("main.tf", "MARKER-two", "MARKER-one");
    discreet(&project, "plan").success().says("Changed outside");
    project.remove("terraform.tfstate");
    discreet(&project, "import aws_ssm_parameter.p p").success();

    project.edit("main.tf", "\"MARKER-one\"", "[\"MARKER-one\"]");
    discreet(&project, "plan").fails_with("value = [\"***\"]");
}

const FILES: &str =
    "terraform {\n  required_providers {\n    files = { source = \"reconcile/files\" }\n  }\n}\n";

/// A project whose file is about to change, and whose own rule calls the content secret.
fn project_with_a_secret_rule() -> Project {
    let project = Project::with_config(&format!(
        r#"{FILES}
        resource "files_file" "k" {{
          path    = "k.txt"
          content = "MARKER-new"
        }}
        import {{
          to = files_file.k
          id = "k.txt"
        }}
        "#
    ));
    project.write("k.txt", "MARKER-old").write(
        "reconcile.hcl",
        r#"
        rule "files_file" {
          secret {
            attributes = ["content"]
            reason     = "A key."
          }
        }
        "#,
    );
    discreet(&project, "plan --out p").success();
    project
}

#[test]
fn a_saved_plan_masks_what_a_rule_masked_in_any_folder() {
    let project = project_with_a_secret_rule();
    project.write("elsewhere/empty", "");
    for form in ["", "--explain", "--markdown"] {
        discreet(&project, &format!("-C elsewhere show {form} ../p"))
            .success()
            .says("(sensitive) -> (sensitive)");
    }
    discreet(&project, "apply p").success().says("(sensitive)");
    assert_eq!(project.read("k.txt"), "MARKER-new");
    let state = project.read_json("terraform.tfstate");
    let marks = &state["resources"][0]["instances"][0]["sensitive_attributes"];
    assert_eq!(*marks, serde_json::json!([]));
}

#[test]
fn a_saved_plan_of_version_1_is_masked_by_the_rules_of_the_folder() {
    let project = project_with_a_secret_rule();
    let saved = std::fs::read(project.path("p")).unwrap();
    let packed = saved.strip_prefix(b"reconcile plan 3\n").unwrap();
    let mut plan: serde_json::Value = serde_json::from_reader(GzDecoder::new(packed)).unwrap();
    plan.as_object_mut().unwrap().remove("masks").unwrap();
    let mut packer = GzEncoder::new(b"reconcile plan 1\n".to_vec(), Compression::fast());
    serde_json::to_writer(&mut packer, &plan).unwrap();
    project.write("p", packer.finish().unwrap());
    for command in ["show p", "apply p"] {
        discreet(&project, command).success().says("(sensitive)");
    }
}

/// A configuration in which `address` is imported by `id`, an expression that may use `var.id`.
fn imported_by_secret(address: &str, id: &str) -> String {
    format!(
        r#"
        variable "id" {{ sensitive = true }}
        import {{
          to = {address}
          id = {id}
        }}
        "#
    )
}

#[test]
#[ignore = "needs the lab"]
fn a_secret_import_id_stays_masked_and_the_peers_plan_no_update() {
    for adopt in ["import", "apply --auto-approve"] {
        let mut project = Project::with_config(r#"resource "random_string" "s" { length = 9 }"#);
        project.set_env("TF_VAR_id", "MARKERabc");
        project.write("import.tf", imported_by_secret("random_string.s", "var.id"));
        discreet(&project, adopt).success();
        project.remove("import.tf");
        discreet(&project, "import --again random_string.s").success();
        for command in [
            "show",
            "state show random_string.s",
            "plan --destroy --explain --out p",
            "show --markdown --explain p",
        ] {
            discreet(&project, command).success().says("(sensitive)");
        }
        for peer in PEERS {
            project.plan(peer).changes(&[]);
        }
    }
}

#[test]
fn a_secret_import_id_is_not_written_into_a_generated_block() {
    let import = imported_by_secret("files_file.k", r#""keys/${var.id}""#);
    let mut project = Project::with_config(&format!("{FILES}{import}"));
    project.set_env("TF_VAR_id", "MARKER");
    project.write("keys/MARKER", "public");
    discreet(&project, "import --generate-config-out generated.tf").success();
    let generated = project.read("generated.tf");
    assert!(!generated.contains(MARKER), "{generated}");
    assert!(generated.contains("\"public\""), "{generated}");
    discreet(&project, "plan --detailed-exitcode").success();
    discreet(&project, "show").success().says("(sensitive)");
}

#[test]
#[ignore = "needs the lab"]
fn a_part_of_a_secret_import_id_is_masked_in_a_providers_error() {
    let import = imported_by_secret("random_integer.n", r#""${var.id},1,9""#);
    let block = "resource \"random_integer\" \"n\" {\n  min = 1\n  max = 9\n}";
    let mut project = Project::with_config(&format!("{import}{block}"));
    project.set_env("TF_VAR_id", "MARKER");
    discreet(&project, "plan").fails_with("\"(sensitive value)\"");
}

#[test]
fn a_mistyped_flag_is_not_echoed() {
    let project = Project::with_config("terraform {\n  backend \"http\" {}\n}");
    for (flags, message) in [
        ("--backend-config password:MARKER", "`--backend-config`"),
        ("--backend-config password:MARKER==", "`--backend-config`"),
        ("--backend-config password MARKER", "unexpected argument"),
        ("--backend-config=password= MARKER", "unexpected argument"),
        ("--var password:MARKER", "`--var`"),
        ("-var password MARKER", "unexpected argument"),
        ("--var-file password=MARKER", "`--var-file`"),
    ] {
        for command in ["init", "plan"] {
            discreet(&project, &format!("{command} {flags}")).fails_with(message);
        }
    }
}
