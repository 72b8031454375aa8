rule "google_dns_managed_zone" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/managedZones/${config.name}"
  )

  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_dns_policy" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/policies/${config.name}"
  )
}

rule "google_dns_record_set" {
  id = (
    config.project == null
    ? "${config.managed_zone}/${config.name}/${config.type}"
    : "projects/${config.project}/managedZones/${config.managed_zone}/rrsets/${config.name}/${config.type}"
  )
}

rule "google_dns_response_policy" {
  id = (
    config.project == null
    ? config.response_policy_name
    : "projects/${config.project}/responsePolicies/${config.response_policy_name}"
  )
}

rule "google_dns_response_policy_rule" {
  id = (
    config.project == null
    ? "${config.response_policy}/${config.rule_name}"
    : "projects/${config.project}/responsePolicies/${config.response_policy}/rules/${config.rule_name}"
  )
}
