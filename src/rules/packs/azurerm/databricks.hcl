rule "azurerm_databricks_access_connector" { examined = true }
rule "azurerm_databricks_virtual_network_peering" { examined = true }

rule "azurerm_databricks_workspace" {
  examined = true

  directive {
    attributes = ["managed_services_cmk_key_vault_id", "managed_disk_cmk_key_vault_id"]
    reason     = "Only tells the provider where to look for the key, which it reports."
  }

  directive {
    attributes = ["custom_parameters.*_network_security_group_association_id"]
    reason     = "Only makes the workspace wait for the association. The provider does not send it to Azure."
  }
}

rule "azurerm_databricks_workspace_customer_managed_key" { examined = true }
