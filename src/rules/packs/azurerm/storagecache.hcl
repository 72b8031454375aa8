rule "azurerm_hpc_cache_access_policy" {
  id = "${config.hpc_cache_id}/cacheAccessPolicies/${config.name}"
}
