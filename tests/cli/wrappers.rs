//! The commands and documents that Terragrunt and other wrappers rely on.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{FILES, Project};

const APPLY: &str = "apply --auto-approve";

#[test]
fn version_names_the_locked_providers() {
    let project = Project::new();
    project.write(
        ".terraform.lock.hcl",
        "provider \"example.com/acme/x\" {\n  version = \"1.2.3\"\n}\n",
    );
    let first_line = project.reconcile("-version").success().stdout;
    assert_eq!(
        first_line,
        concat!("reconcile ", env!("CARGO_PKG_VERSION"), "\n")
    );
    project
        .reconcile("version")
        .success()
        .says(&first_line)
        .says("+ provider example.com/acme/x v1.2.3");
    let document = project.reconcile("version -json").success().json();
    assert_eq!(document["terraform_version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(
        document["provider_selections"],
        json!({ "example.com/acme/x": "1.2.3" })
    );
}

#[test]
fn validate_gives_its_errors_and_warnings_as_one_document() {
    let project = Project::with_config("removed { from = a.b }\n");
    let valid = project.reconcile("validate -json").success();
    assert_eq!(
        (
            &valid.json()["valid"],
            &valid.json()["warning_count"],
            &*valid.stderr
        ),
        (&json!(true), &json!(1), "")
    );
    project.write("o.tf", "# é\noutput \"o\" { value = var.absent }\n");
    let document = project.reconcile("validate --json").exits(1).json();
    assert_eq!(
        (&document["valid"], &document["error_count"]),
        (&json!(false), &json!(1))
    );
    let range = json!({
        "filename": "o.tf",
        "start": { "line": 2, "column": 22, "byte": 26 },
        "end": { "line": 2, "column": 32, "byte": 36 },
    });
    assert_eq!(document["diagnostics"][1]["range"], range);
}

#[test]
fn a_warning_about_the_cli_configuration_is_part_of_the_json_output() {
    let mut project = Project::with_config("");
    project.set_env("TF_CLI_CONFIG_FILE", "absent.tfrc");
    let validated = project.reconcile("validate --json").success();
    assert_eq!(validated.json()["warning_count"], 1);
    assert_eq!(validated.stderr, "");

    let applied = project.reconcile("apply --json --auto-approve").success();
    let events = applied.stdout.lines().take(2);
    let types =
        events.map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["type"].take());
    assert_eq!(Vec::from_iter(types), ["version", "diagnostic"]);
}

#[test]
fn refresh_stores_what_it_reads_and_changes_no_object() {
    let project = Project::with_config(&format!(
        "{FILES}resource \"files_file\" \"a\" {{\n  path = \"a\"\n  content = \"one\"\n}}\n"
    ));
    project.reconcile(APPLY).success();
    project
        .write("a", "edited")
        .reconcile("refresh -input=false")
        .success();
    assert!(project.read("terraform.tfstate").contains("edited"));
    assert_eq!(project.read("a"), "edited");
}

fn console(project: &Project, tool: &str, input: &str) -> (bool, String) {
    let mut command = project.command(tool, "console");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.success(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

#[test]
fn console_works_in_an_empty_folder_and_stops_at_the_first_error() {
    let project = Project::new();
    assert_eq!(
        console(
            &project,
            "reconcile",
            "\u{feff}max(\r\n1, 2)\n\n\"(\"\nexit\n3\n"
        ),
        (true, "2\n\"(\"\n".into())
    );
    assert_eq!(
        console(&project, "reconcile", "1\nvar.absent\n2\n"),
        (false, "1\n".into())
    );
    assert_eq!(
        console(&project, "reconcile", "[1,"),
        (false, String::new())
    );
}

#[test]
fn console_masks_a_copy_of_a_secret_until_it_is_asked_for() {
    let project = Project::with_config(
        "resource \"terraform_data\" \"a\" { input = sensitive(\"correct-horse\") }\n",
    );
    project.reconcile(APPLY).success();
    assert_eq!(
        console(
            &project,
            "reconcile",
            "terraform_data.a.output\nnonsensitive(terraform_data.a.output)\n"
        ),
        (true, "(sensitive value)\n\"correct-horse\"\n".into())
    );
}

const MODULAR: &str = r#"
variable "unset" { type = string }
variable "round" { default = 1 }
resource "terraform_data" "a" {
  count = 2
  input = { name = "n${count.index}", secret = sensitive("s3cret") }
}
resource "terraform_data" "unrelated" { input = 1 }
module "m" {
  source = "./m"
  name   = terraform_data.a[1].input.name
}
locals { both = [module.m.name, var.round] }
resource "terraform_data" "b" { input = local.both }
"#;

fn modular() -> Project {
    let project = Project::with_config(MODULAR);
    project.write(
        "m/main.tf",
        "variable \"name\" {}\nresource \"terraform_data\" \"c\" { input = var.name }\noutput \"name\" { value = terraform_data.c.output }\n",
    );
    project.tofu("init").success();
    project.tofu("apply -auto-approve -var unset=").success();
    project
}

#[test]
#[ignore = "needs the lab"]
fn console_prints_what_opentofu_prints() {
    let project = modular();
    let input = r#"local.both
terraform_data.a[0].input
var.unset
{ a = tolist([1, "x"]), b = toset([]), c = tomap({ k = [] }), d = null, e = tostring(null), f = "a\nEOT\n", g = {} }
jsonencode({ "q\"" = 0.5 })
"a\nb"
"#;
    assert_eq!(
        console(&project, "reconcile", input),
        console(&project, "tofu", input)
    );
}

#[test]
#[ignore = "needs the lab"]
fn relevant_attributes_are_those_that_opentofu_names() {
    let mut project = modular();
    project.set_env("TF_VAR_unset", "");
    project.set_env("TF_VAR_round", "2");
    let sorted = |plan: Value| {
        let mut all = plan["relevant_attributes"].as_array().unwrap().clone();
        all.sort_by_key(Value::to_string);
        all
    };
    let ours = sorted(project.plan("reconcile").json());
    assert!(
        sorted(project.plan("tofu").json())
            .iter()
            .all(|it| ours.contains(it)),
        "{ours:?}"
    );
    let expected = [
        json!({ "resource": "terraform_data.a[1]", "attribute": ["input", "name"] }),
        json!({ "resource": "module.m.terraform_data.c", "attribute": ["output"] }),
    ];
    assert_eq!(ours, expected);
    project.reconcile("plan --out saved").success();
    assert_eq!(sorted(project.reconcile("show --json saved").json()), ours);
}

fn without_prose(json: &mut Value) {
    if let Some(members) = json.as_object_mut() {
        let is_prose = |name: &str| {
            [
                "description",
                "description_kind",
                "summary",
                "deprecation_message",
            ]
            .contains(&name)
        };
        members.retain(|name, value| !(is_prose(name) && value.is_string()));
        members.values_mut().for_each(without_prose);
    }
    json.as_array_mut()
        .into_iter()
        .flatten()
        .for_each(without_prose);
}

#[test]
#[ignore = "needs the lab"]
fn schemas_are_terraforms_without_their_descriptions() {
    let project = Project::with_config(
        "provider \"kubernetes\" {}\nprovider \"tls\" {}\nprovider \"time\" {}\n",
    );
    project.terraform("init").success();
    let mut theirs = project.terraform("providers schema -json").success().json();
    without_prose(&mut theirs);
    let ours = project.reconcile("providers schema -json").success().json();
    for (address, sections) in theirs["provider_schemas"].as_object().unwrap() {
        for (section, types) in sections.as_object().unwrap() {
            for (name, schema) in types.as_object().unwrap() {
                assert_eq!(
                    &ours["provider_schemas"][address][section][name], schema,
                    "{address} {section} {name}"
                );
            }
        }
    }
}

#[test]
fn providers_lists_what_each_module_and_the_state_need() {
    let project = Project::with_config("resource \"terraform_data\" \"a\" {}\n");
    project.reconcile(APPLY).success();
    project.write(
        "main.tf",
        "provider \"aws\" {}\nmodule \"m\" { source = \"./m\" }\n",
    );
    project.write("m/main.tf", "terraform {\n  required_providers {\n    x = { source = \"example.com/acme/x\", version = \"~> 1.0\" }\n  }\n}\n");
    insta::assert_snapshot!(project.reconcile("providers").success().stdout, @r"
    The root module needs:
      registry.terraform.io/hashicorp/aws

    module.m needs:
      example.com/acme/x ~> 1.0

    The state needs:
      terraform.io/builtin/terraform
    ");
}

#[test]
#[ignore = "needs the lab"]
fn terragrunt_plans_applies_and_destroys_two_dependent_units() {
    let project = Project::new();
    project.write(
        "root.hcl",
        "remote_state {\n  backend = \"local\"\n  generate = { path = \"backend.tf\", if_exists = \"overwrite\" }\n  \
         config = { path = \"${get_parent_terragrunt_dir()}/states/${path_relative_to_include()}.tfstate\" }\n}\n",
    );
    let include = "include \"root\" { path = find_in_parent_folders(\"root.hcl\") }\n";
    project.write("network/terragrunt.hcl", include);
    project.write(
        "network/main.tf",
        "resource \"random_pet\" \"name\" {}\noutput \"name\" { value = random_pet.name.id }\n",
    );
    project.write(
        "app/terragrunt.hcl",
        format!(
            "{include}dependency \"network\" {{\n  config_path = \"../network\"\n  mock_outputs = {{ name = \"mock\" }}\n}}\n\
             inputs = {{ network = dependency.network.outputs.name, path = \"${{get_parent_terragrunt_dir()}}/deployed\" }}\n"
        ),
    );
    project.write("app/main.tf", "variable \"network\" {}\nvariable \"path\" {}\nresource \"local_file\" \"a\" {\n  filename = var.path\n  content = var.network\n}\n");

    let all = |command: &str| {
        let flags = format!(
            "--non-interactive --no-color --tf-path '{}'",
            env!("CARGO_BIN_EXE_reconcile")
        );
        project
            .run("terragrunt", &format!("run --all {flags} -- {command}"))
            .success()
    };
    all("plan").says("local_file.a").says("random_pet.name");
    all("apply");
    assert_eq!(
        project.read_json("states/network.tfstate")["outputs"]["name"]["value"],
        project.read("deployed")
    );
    all("plan -detailed-exitcode");
    all("destroy");
    assert!(!project.exists("deployed"));
    assert_eq!(
        project.read_json("states/network.tfstate")["resources"],
        json!([])
    );
}
