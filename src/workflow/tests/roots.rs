//! Several roots that are open at once each keep to their own folder.

use std::path::Path;

use tempfile::TempDir;

use super::project::{Silent, open, write};
use crate::config::InputFlag;
use crate::install::LockMode;
use crate::plan::Goal;
use crate::state::{OnChange, State};
use crate::value::Value;
use crate::workflow::{
    self, Apply, Init, Locking, MakePlan, PlanOptions, PlanSource, ProjectOptions,
};

const MAIN: &str = r#"
terraform {
  backend "local" {}
}
variable "automatic" {}
variable "named" {}
module "beside" { source = "../shared" }
module "fetched" { source = "PACKAGE" }
data "terraform_remote_state" "other" {
  backend = "local"
  config  = { path = "other.tfstate" }
}
resource "terraform_data" "a" { input = file("name.txt") }
output "read" {
  value = join(" ", [
    terraform_data.a.output, var.automatic, var.named, module.beside.name,
    data.terraform_remote_state.other.outputs.name, one(fileset("files", "*")),
  ])
}
output "relative" { value = "${path.root} ${module.beside.path} ${module.fetched.path}" }
output "absolute" { value = "${path.cwd} ${abspath("x")}" }
"#;

const MODULE: &str = r#"
output "name" { value = file("${path.module}/name.txt") }
output "path" { value = path.module }
"#;

/// Runs `init`, `plan --out` and `apply` on a root in which every file that is read says `name`.
async fn deploy(parent: &Path, name: &str) -> State {
    let folder = parent.join("root");
    let other = format!(
        r#"{{"version":4,"serial":1,"lineage":"l","outputs":{{"name":{{"value":"{name}","type":"string"}}}}}}"#
    );
    let package = format!("file://{}", parent.join("shared").display());
    for (file, text) in [
        ("main.tf", MAIN.replace("PACKAGE", &package)),
        ("../shared/main.tf", MODULE.into()),
        ("../shared/name.txt", name.into()),
        ("name.txt", name.into()),
        (&format!("files/{name}"), String::new()),
        ("terraform.tfvars", format!("automatic = {name:?}")),
        ("named.tfvars", format!("named = {name:?}")),
        ("backend.hcl", format!("path = \"{name}.tfstate\"")),
        ("other.tfstate", other),
    ] {
        write(&folder, file, &text);
    }
    let options = || PlanOptions {
        project: ProjectOptions {
            variables: vec![InputFlag::File("named.tfvars".into())],
            backend_config: vec!["backend.hcl".into()],
            ..ProjectOptions::default()
        },
        ..PlanOptions::default()
    };
    let root = open(&folder);
    let init = Init {
        lock_mode: LockMode::Extend,
        backend: Some(OnChange::Check),
        project: options().project,
    };
    workflow::init(&root, &init).await.unwrap();
    let plan = MakePlan {
        goal: Goal::Converge,
        options: options(),
        locking: Locking::Lock,
        out: Some("saved.plan".into()),
    };
    workflow::plan(&root, &plan, async |_, _| Ok(()))
        .await
        .unwrap();
    let apply = Apply {
        source: PlanSource::Saved("saved.plan".into()),
        options: options(),
    };
    workflow::apply(&root, &apply, &Silent).await.unwrap();
    for file in [
        "saved.plan",
        ".terraform/modules/modules.json",
        &format!("{name}.tfstate"),
    ] {
        assert!(folder.join(file).exists(), "{file}");
    }
    workflow::state::read(&root, &options().project)
        .await
        .unwrap()
}

#[tokio::test]
async fn two_roots_read_and_write_only_their_own_files() {
    let (east, west) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let states = tokio::join!(
        Box::pin(deploy(east.path(), "east")),
        Box::pin(deploy(west.path(), "west"))
    );
    for (state, parent, name) in [(states.0, east, "east"), (states.1, west, "west")] {
        let folder = parent.path().join("root").display().to_string();
        for (output, expected) in [
            ("read", [name; 6].join(" ")),
            ("relative", ". ../shared .terraform/modules/fetched".into()),
            ("absolute", format!("{folder} {folder}/x")),
        ] {
            assert_eq!(state.outputs[output], Value::from(expected));
        }
    }
}
