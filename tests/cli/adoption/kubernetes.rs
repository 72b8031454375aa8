use super::{STATE, assert_all_plan, assert_noted, create_and_forget};
use crate::support::{Project, Service};

const TYPED: &str = r#"
resource "kubernetes_namespace_v1" "shop" {
  metadata {
    name   = "shop"
    labels = { "pod-security.kubernetes.io/warn" = "baseline" }
  }
}

resource "kubernetes_secret_v1" "payments" {
  metadata { name = "payments" }
  data_wo          = { key = "write-only-meadow" }
  data_wo_revision = 1
}

resource "kubernetes_manifest" "search" {
  manifest = {
    apiVersion = "v1"
    kind       = "Service"
    metadata   = { name = "search", namespace = "default", labels = { team = "a" } }
    spec = {
      ports                    = [{ port = 80 }]
      publishNotReadyAddresses = true
    }
  }
}
"#;

#[test]
#[ignore = "needs the lab"]
fn objects_are_unchanged_until_they_really_differ() {
    let cluster = Service::start("kubernetes");
    let project = Project::with_config(TYPED).using(&cluster);
    let (namespace, secret) = (
        "kubernetes_namespace_v1.shop",
        "kubernetes_secret_v1.payments",
    );
    let manifest = "kubernetes_manifest.search";
    create_and_forget(&project, &[]);
    project
        .reconcile("import --adopt-existing --strict")
        .success()
        .never_says("Apply needed");
    assert!(!project.read(STATE).contains("write-only-meadow"));
    assert_all_plan(&project, &[]);

    let edits = [
        (
            "kubernetes.io/warn",
            "kubernetes.io/audit",
            namespace,
            "update",
        ),
        (
            "team = \"a\"",
            "team = \"a\", tier = \"b\"",
            manifest,
            "update",
        ),
        ("publishNotReadyAddresses = true", "", manifest, "update"),
        ("name = \"search\"", "name = \"find\"", manifest, "replace"),
        ("write-only-meadow", "write-only-thicket", secret, "update"),
    ];
    for (old, new, address, action) in edits {
        project
            .remove(STATE)
            .write("main.tf", TYPED)
            .edit("main.tf", old, new);
        let id = match address {
            _ if address == namespace => "shop",
            _ if address == secret => "default/payments",
            _ => "apiVersion=v1,kind=Service,namespace=default,name=search",
        };
        project
            .reconcile(&format!("import {address} {id}"))
            .success();
        let plan = project
            .reconcile(&format!("plan --json --target {address}"))
            .success();
        plan.changes(&[(address, action)])
            .never_says("write-only-meadow");
        assert!(!project.read(STATE).contains("write-only-"));
    }
}

const LEFT_OUT: &str = r#"
resource "kubernetes_manifest" "queue" {
  manifest = {
    apiVersion = "lab.example.com/v1"
    kind       = "Queue"
    metadata   = { name = "orders", namespace = "default" }
    spec       = { deadLetterQueue = "failed", maxDeliveries = 5 }
  }
}

resource "kubernetes_manifest" "policy" {
  manifest = {
    apiVersion = "networking.k8s.io/v1"
    kind       = "NetworkPolicy"
    metadata   = { name = "web", namespace = "default" }
    spec = {
      podSelector = {}
      ingress     = [{ from = [{ ipBlock = { cidr = "10.0.0.0/8" } }], ports = [{ port = 80 }] }]
    }
  }
}

resource "kubernetes_manifest" "secret" {
  manifest = {
    apiVersion = "v1"
    kind       = "Secret"
    metadata   = { name = "key", namespace = "default" }
    data       = { key = "c2VjcmV0LW9uZQ==" }
  }
}
"#;

/// The server records no owner for the queue's fields, or for those inside the policy's list.
#[test]
#[ignore = "needs the lab"]
fn a_field_that_a_manifest_leaves_out_is_a_change_unless_it_is_a_default() {
    let cluster = Service::start("kubernetes");
    let project = Project::with_config(LEFT_OUT).using(&cluster);
    create_and_forget(&project, &[]);
    let plan = project.reconcile("plan --json --adopt-existing");
    plan.success().changes(&[]);

    project
        .edit("main.tf", "deadLetterQueue = \"failed\", ", "")
        .edit(
            "main.tf",
            "from = [{ ipBlock = { cidr = \"10.0.0.0/8\" } }], ",
            "",
        )
        .edit("main.tf", "c2VjcmV0LW9uZQ==", "c2VjcmV0LXR3bw==");
    let import = project
        .reconcile("import --adopt-existing --explain")
        .success();
    import.says("spec.deadLetterQueue").never_says("c2VjcmV0");
    project.reconcile("show").success().never_says("c2VjcmV0");
    let [policy, queue, secret] = [
        ("kubernetes_manifest.policy", "update"),
        ("kubernetes_manifest.queue", "update"),
        ("kubernetes_manifest.secret", "update"),
    ];
    project.plan("tofu").changes(&[policy, queue, secret]);
    let plan = project.reconcile("plan --json --assume kubernetes_manifest.queue.manifest");
    let plan = plan.success().changes(&[policy, secret]);
    assert_noted(&plan, queue.0, "manifest:assumed");
    assert_noted(&plan, policy.0, "manifest:unverified");
}

const RELEASE: &str = r#"
resource "helm_release" "mailer" {
  name          = "mailer"
  chart         = "./worker"
  wait          = false
  values        = ["image: shop/mailer:3"]
  set_sensitive = [{ name = "apiToken", value = "token-harbour" }]
}
"#;

#[test]
#[ignore = "needs the lab"]
fn a_releases_values_are_checked_against_the_live_ones() {
    let cluster = Service::start("kubernetes");
    let project = Project::with_config(RELEASE).using(&cluster);
    let chart = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/estates/kubernetes/config/charts"
    );
    project.copy(chart, ".");
    let release = "helm_release.mailer";
    create_and_forget(&project, &[(release, "default/mailer")]);
    assert_noted(
        &project.plan("reconcile").changes(&[]),
        release,
        "values:read",
    );

    let edits = [
        ("mailer:3", "mailer:4"),
        ("values        = [\"image: shop/mailer:3\"]", ""),
        ("token-harbour", "token-lantern"),
        ("set_sensitive =", "# set_sensitive ="),
    ];
    for (old, new) in edits {
        project.write("main.tf", RELEASE).edit("main.tf", old, new);
        let plan = project.reconcile("plan --assume-unverified").success();
        plan.says("1 to update").never_says("token-");
    }
    for command in [
        "import",
        "show",
        "plan --out saved",
        "show --markdown saved",
    ] {
        project.reconcile(command).success().never_says("token-");
    }
}
