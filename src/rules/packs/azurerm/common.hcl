# Spellings that mean the same throughout Azure Resource Manager.

rule "azurerm_*" {
  # Read copies most names from the import ID, so an ID in another case would force a replacement.
  reimport {
    attributes = ["*_id", "scope"]
    when = (
      value != live && lower(value) == lower(live) && startswith(value, "/subscriptions/") &&
      startswith("${object.id}/", "${live}/") && !can(regex("(?i)/Microsoft\\.(DocumentDB|DBfor\\w+)/[^/]+/[^/]+/", live))
    )
    id     = "${value}${trimprefix(object.id, live)}"
    reason = "Azure ignores case in the parent's ID, which the provider copies from the import ID."
  }

  # Segment 4 of an ID is the resource group, 8 the top-level resource, and 10 its child.
  # Some services have children whose names are case-sensitive, so only those of networks are respelled.
  reimport {
    attributes = [
      "name", "resource_group_name", "account_name", "api_management_name", "app_service_name",
      "automation_account_name", "namespace_name", "network_security_group_name", "private_dns_zone_name",
      "recovery_vault_name", "route_table_name", "server_name", "virtual_network_name", "zone_name",
    ]
    when = value != live && lower(value) == lower(live) && can(regex("^/subscriptions/[^/]+/resourceGroups/[^/]+/[^|]+$", object.id))
    id = join("/", [
      for index, part in split("/", object.id) : try([
        for name in {
          4 = ["resource_group_name"]
          8 = [
            "name", "account_name", "api_management_name", "app_service_name", "automation_account_name", "namespace_name",
            "network_security_group_name", "private_dns_zone_name", "recovery_vault_name", "route_table_name",
            "server_name", "virtual_network_name", "zone_name",
          ]
          10 = strcontains(object.id, "/Microsoft.Network/") ? ["name"] : []
        }[index] : config[name] if try(config[name] != object[name] && lower(config[name]) == lower(part), false)
      ][0], part)
    ])
    reason = "Azure ignores case in this name, which the provider copies from the import ID."
  }

  # The names of databases and containers are case-sensitive, so their IDs are left out.
  equivalent {
    attributes = ["*_id", "*_ids", "*.*_id", "*.*_ids", "*.*.*_id", "*.*.*_ids", "scope", "*scopes"]
    when = lower(jsonencode(value)) == lower(jsonencode(live)) && alltrue([
      for id in flatten([live]) :
      can(regex("(?i)^(/subscriptions/|/providers/|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$)", id)) &&
      !can(regex("(?i)/Microsoft\\.(DocumentDB|DBfor\\w+)/[^/]+/[^/]+/", id))
    ])
    overwritten = true
    reason      = "Azure ignores case in resource IDs and GUIDs."
  }

  # Months and years have no fixed length, so they are not compared.
  equivalent {
    attributes = [
      "*duration", "*.*duration", "*.*.*duration", "*_ttl", "*.*_ttl", "*_period", "*.*_period", "*_window",
      "*.*_window", "timeout", "*.timeout", "*frequency", "auto_delete_on_idle", "extensions_time_budget",
      "retention_interval", "*.*_retention", "*.pause_time_between_batches", "rotation_policy.expire_after",
      "rotation_policy.notify_before_expiry", "rotation_policy.automatic.time_*",
      "profile.rule.metric_trigger.time_grain", "profile.rule.metric_trigger.time_window",
      "profile.rule.scale_action.cooldown",
    ]
    when = 1 == length(distinct([
      for text in [value, live] : sum([
        for index, amount in regex("^P(?:(\\d+)W)?(?:(\\d+)D)?(?:T(?:(\\d+)H)?(?:(\\d+)M)?(?:([\\d.]+)S)?)?$", text) :
        tonumber(coalesce(amount, "0")) * [604800, 86400, 3600, 60, 1][index]
      ])
    ]))
    overwritten = true
    reason      = "It is the same length of time in another ISO 8601 form."
  }

  equivalent {
    attributes = [
      "*_date", "*.*_date", "*_time", "*.*.*_time", "*_utc", "*.*_utc", "upgrade_override.effective_until",
      "dynamic_criteria.ignore_data_before", "acl.access_policy.start", "acl.access_policy.expiry",
    ]
    when        = timecmp(value, live) == 0
    overwritten = true
    reason      = "It is the same instant in another form."
  }
}
