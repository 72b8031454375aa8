rule "azurerm_hpc_cache" {
  examined = true

  assumed {
    attributes = ["directory_active_directory.password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["directory_active_directory.username", "directory_ldap.bind"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_hpc_cache_access_policy" {
  id       = "${config.hpc_cache_id}/cacheAccessPolicies/${config.name}"
  examined = true
}

rule "azurerm_hpc_cache_blob_nfs_target" { examined = true }
rule "azurerm_hpc_cache_blob_target" { examined = true }
rule "azurerm_hpc_cache_nfs_target" { examined = true }
rule "azurerm_managed_lustre_file_system" { examined = true }
