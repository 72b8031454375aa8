rule "azurerm_managed_redis" { examined = true }
rule "azurerm_managed_redis_access_policy_assignment" { examined = true }
rule "azurerm_managed_redis_geo_replication" { examined = true }
