rule "azurerm_redis_cache" {
  examined = true

  assumed {
    attributes = ["redis_configuration.*_storage_connection_string*"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["redis_configuration.*_storage_connection_string*"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }
}

rule "azurerm_redis_cache_access_policy" {
  id       = "${config.redis_cache_id}/accessPolicies/${config.name}"
  examined = true
}

rule "azurerm_redis_cache_access_policy_assignment" {
  id       = "${config.redis_cache_id}/accessPolicyAssignments/${config.name}"
  examined = true
}

rule "azurerm_redis_firewall_rule" { examined = true }
rule "azurerm_redis_linked_server" { examined = true }
