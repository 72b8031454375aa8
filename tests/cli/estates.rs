//! Whole estates on real servers: adopted from lost state, and handed back and forth with OpenTofu.

use std::path::Path;

use crate::generate::{assert_holds, on_one_line};
use crate::support::{Project, Service};

fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap())
        .unwrap()
        .into_owned()
}

/// Pairs of objects that were made outside Terraform, which `tests/lab/by-hand` describes.
fn score_by_hand(service: &str) {
    let server = (service != "offline").then(|| Service::start(service));
    let mut project = server.iter().fold(Project::new(), Project::using);
    project.set_env("LAB_SCORING", "1");
    let arguments = format!(
        "{} {service} --tool {}",
        quoted(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/lab/by-hand")),
        quoted(Path::new(env!("CARGO_BIN_EXE_reconcile"))),
    );
    let python = crate::support::lab().unwrap().join("venv/bin/python");
    project
        .run(python.to_str().unwrap(), &arguments)
        .success()
        .says("hidden=0");
}

/// The lost-state test, which `tests/lab/score` describes.
fn score(estate: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut project, _services) = project(estate);
    project.set_env("LAB_SCORING", "1");
    let arguments = format!(
        "{} {} --tool {} --keep scored --test adopt --test drift --test generate --test match --test quiet --test accept",
        quoted(&root.join("tests/lab/score")),
        quoted(&root.join("tests/estates").join(estate)),
        quoted(Path::new(env!("CARGO_BIN_EXE_reconcile"))),
    );
    let python = crate::support::lab().unwrap().join("venv/bin/python");
    project
        .run(python.to_str().unwrap(), &arguments)
        .success()
        .says("phantom=0")
        .says("hidden=0")
        .says("invalid=0")
        .says("mismatched=0")
        .says("drift_after_import=0")
        .says("left=0 stray=0");
    check_generated(
        estate,
        &project.read("scored/generate-reconcile/generated.tf"),
    );
    // OpenTofu built the estate there, so this is a state that we have never touched.
    project
        .reconcile("-C scored/origin plan --detailed-exitcode")
        .success();
}

/// What the score cannot tell, since the plan is clean either way.
fn check_generated(estate: &str, text: &str) {
    let (wanted, unwanted): (&[&str], &[&str]) = match estate {
        "azure" => (
            &[
                "resource_group_name = azurerm_resource_group.shop.name",
                "virtual_network_name = azurerm_virtual_network.shop.name",
                "principal_id = azurerm_user_assigned_identity.web.principal_id",
                "ignore_changes = [admin_password]",
                "ignore_changes = [administrator_password]",
                "# Left out: network_profile.load_balancer_profile.",
            ],
            &["resource_group_name = \"", "subnet {", "security_rule {"],
        ),
        "google" => (
            &[
                "tier = \"hot\"",
                "rotated-by = \"hand\"",
                "topic = google_pubsub_topic.orders.id",
                "dataset_id = google_bigquery_dataset.sales.dataset_id",
                "ignore_changes = [password]",
                "member = google_service_account.shop.member",
            ],
            &["goog-"],
        ),
        _ => (&[], &["To be corrected"]),
    };
    assert_holds(&on_one_line(text), wanted, unwanted);
}

fn project(estate: &str) -> (Project, Vec<Service>) {
    let project = Project::from_fixture(&format!("tests/estates/{estate}/config"));
    let settings =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/estates/{estate}/estate.json"));
    let names = project.read_json(settings)["services"].clone();
    let names = names.as_array().unwrap().iter();
    let services: Vec<_> = names
        .map(|name| Service::start(name.as_str().unwrap()))
        .collect();
    (services.iter().fold(project, Project::using), services)
}

fn hand_over(estate: &str) {
    let (project, _services) = project(estate);
    project.reconcile("apply --auto-approve").success();
    project.reconcile("drift").success();
    project.plan("tofu").changes(&[]);
}

fn take_over(estate: &str) {
    let (project, _services) = project(estate);
    project.terraform("init").success();
    project.terraform("apply -auto-approve").success();
    project.reconcile("drift").success();
}

macro_rules! estates {
    ($($estate:ident)*) => {$(
        mod $estate {
            #[test]
            #[ignore = "needs the lab"]
            fn is_adopted_with_no_phantom_and_nothing_hidden() {
                super::score(stringify!($estate));
            }

            #[test]
            #[ignore = "needs the lab"]
            fn is_built_as_opentofu_would_build_it() {
                super::hand_over(stringify!($estate));
            }

            #[test]
            #[ignore = "needs the lab"]
            fn has_no_drift_once_terraform_has_built_it() {
                super::take_over(stringify!($estate));
            }
        }
    )*};
}

estates!(first offline postgres kubernetes aws platform azure google);

macro_rules! by_hand {
    ($($service:ident)*) => {
        mod by_hand {$(
            #[test]
            #[ignore = "needs the lab"]
            fn $service() {
                super::score_by_hand(stringify!($service));
            }
        )*}
    };
}

by_hand!(offline postgres kubernetes vault aws azure google);
