# What `drift` needs to know: which types use the working folder, and which write to another's attributes.

rule "azurerm_*" {
  uses_folder = false
}

rule "azurerm_virtual_network" {
  managed_by {
    attributes = ["subnet"]
    types      = ["azurerm_subnet"]
    through    = "virtual_network_name"
    when       = lower(value.id) == lower(other.id)
    reason     = "Each subnet can be a resource of its own."
  }
  managed_by {
    attributes = ["dns_servers"]
    types      = ["azurerm_virtual_network_dns_servers"]
    through    = "virtual_network_id"
    reason     = "It is a resource of its own."
  }
}

rule "azurerm_network_security_group" {
  managed_by {
    attributes = ["security_rule"]
    types      = ["azurerm_network_security_rule"]
    through    = "network_security_group_name"
    when       = value.name == other.name && lower(other.resource_group_name) == lower(object.resource_group_name)
    reason     = "Each rule can be a resource of its own."
  }
}

rule "azurerm_route_table" {
  managed_by {
    attributes = ["route"]
    types      = ["azurerm_route"]
    through    = "route_table_name"
    when       = value.name == other.name && lower(other.resource_group_name) == lower(object.resource_group_name)
    reason     = "Each route can be a resource of its own."
  }
  managed_by {
    attributes = ["subnets"]
    types      = ["azurerm_subnet_route_table_association"]
    through    = "route_table_id"
    when       = lower(value) == lower(other.subnet_id)
    reason     = "Each association can be a resource of its own."
  }
}

rule "azurerm_key_vault" {
  managed_by {
    attributes = ["access_policy"]
    types      = ["azurerm_key_vault_access_policy"]
    through    = "key_vault_id"
    when       = value.object_id == other.object_id
    reason     = "Each policy can be a resource of its own."
  }
}

rule "azurerm_storage_account" {
  managed_by {
    attributes = ["customer_managed_key"]
    types      = ["azurerm_storage_account_customer_managed_key"]
    through    = "storage_account_id"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["network_rules"]
    types      = ["azurerm_storage_account_network_rules"]
    through    = "storage_account_id"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["queue_properties"]
    types      = ["azurerm_storage_account_queue_properties"]
    through    = "storage_account_id"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["static_website"]
    types      = ["azurerm_storage_account_static_website"]
    through    = "storage_account_id"
    reason     = "It is a resource of its own."
  }
}
