//! Adoption from Vault, whose provider respells what it reads and copies some values from the state.

use crate::support::{Project, Service, import_block};

/// Creates `config` with OpenTofu, and leaves one import block as the only trace of it.
fn forgotten(vault: &Service, config: &str, address: &str, id: &str) -> Project {
    let project = Project::with_config(config).using(vault);
    project.tofu("init").success();
    project.tofu("apply -auto-approve").success();
    project
        .remove("terraform.tfstate")
        .remove(".terraform.lock.hcl");
    let import = format!("import {{\n  to = {address}\n  id = {id:?}\n}}\n");
    project.write("imports.tf", import);
    project
}

#[test]
#[ignore = "needs the lab"]
fn a_lease_time_is_compared_although_read_copies_it() {
    let config = r#"
resource "vault_auth_backend" "people" {
  type = "userpass"
  tune {
    max_lease_ttl = "120m"
  }
}
"#;
    let (vault, address) = (Service::start("vault"), "vault_auth_backend.people");
    let project = forgotten(&vault, config, address, "userpass");
    project.plan("reconcile").changes(&[]);
    project.write("main.tf", config.replace("120m", "60m"));
    project.plan("reconcile").changes(&[(address, "update")]);
}

#[test]
#[ignore = "needs the lab"]
fn dropping_an_implied_setting_is_a_change() {
    let mount = "resource \"vault_mount\" \"ssh\" {\n  path = \"ssh\"\n  type = \"ssh\"\n}\n";
    let authority = |arguments: &str| {
        format!("resource \"vault_ssh_secret_backend_ca\" \"hosts\" {{\n{arguments}\n}}\n")
    };
    let settings = "generate_signing_key = true\nkey_type = \"ssh-ed25519\"";
    let config =
        mount.to_owned() + &authority(&format!("{settings}\nbackend = vault_mount.ssh.id"));
    let (vault, address) = (Service::start("vault"), "vault_ssh_secret_backend_ca.hosts");
    let project = forgotten(&vault, &config, address, "ssh");
    let rule = r#"
rule "vault_ssh_secret_backend_ca" {
  implied {
    attributes = ["key_type"]
    equals     = split(" ", object.public_key)[0]
    reason     = "A public key starts with its type."
  }
}
"#;
    project.write("reconcile.hcl", rule);
    project.write("main.tf", authority(settings));
    project.plan("reconcile").changes(&[]);
    project.write("main.tf", authority("generate_signing_key = true"));
    project.plan("reconcile").changes(&[(address, "replace")]);
    let explained = project.reconcile("plan --explain").success();
    explained.says("A public key starts with its type.");
}

#[test]
#[ignore = "needs the lab"]
fn a_mount_name_that_import_cuts_short_is_read_from_the_id() {
    let mount = "resource \"vault_mount\" \"pki\" {\n  path = \"pki\"\n  type = \"pki\"\n}\n";
    let settings = |backend: &str| {
        let arguments = format!("backend = {backend}\nexpiry = \"72h\"");
        format!("resource \"vault_pki_secret_backend_crl_config\" \"a\" {{\n{arguments}\n}}\n")
    };
    let config = mount.to_owned() + &settings("vault_mount.pki.path");
    let address = "vault_pki_secret_backend_crl_config.a";
    let vault = Service::start("vault");
    let project = forgotten(&vault, &config, address, "pki/config/crl");
    project.write("main.tf", settings("\"pki\""));
    project.plan("reconcile").changes(&[]);
    project.write("main.tf", settings("\"other\""));
    project.plan("reconcile").changes(&[(address, "replace")]);
}

#[test]
#[ignore = "needs the lab"]
fn a_lease_time_that_is_inherited_from_a_server_with_its_own_is_no_change() {
    let settings = [(
        "LAB_VAULT_CONFIG",
        r#"default_lease_ttl = "10h" max_lease_ttl = "10h""#,
    )];
    let vault = Service::start_with("vault", &settings);
    let project = Project::new().using(&vault);
    for (name, flag) in [("same", ""), ("twin", "-default-lease-ttl=1h")] {
        let enable = format!("auth enable -path={name} -listing-visibility=unauth {flag} approle");
        project.run("vault", &enable).success();
        let block = format!(
            r#"
resource "vault_auth_backend" "{name}" {{
  type = "approle"
  path = "{name}"
  tune {{ listing_visibility = "unauth" }}
}}
"#
        );
        let import = import_block(&format!("vault_auth_backend.{name}"), name);
        project.write(format!("{name}.tf"), block + &import);
    }
    let inherited = project.run("vault", "read -field=max_lease_ttl sys/auth/same/tune");
    inherited.success().says("36000");
    project
        .plan("reconcile")
        .changes(&[("vault_auth_backend.twin", "update")]);
}
