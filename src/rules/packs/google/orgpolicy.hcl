rule "google_org_policy_custom_constraint" {
  id = "${config.parent}/customConstraints/${config.name}"
}

rule "google_org_policy_policy" {
  id = "${config.parent}/policies/${basename(config.name)}"
}
