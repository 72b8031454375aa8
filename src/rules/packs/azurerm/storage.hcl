rule "azurerm_storage_account" {
  examined = true

  unverified {
    attributes = ["custom_domain.use_subdomain"]
    reason     = "Azure does not return it, and an update sends it."
  }

  unchecked {
    attributes = ["custom_domain.use_subdomain"]
    when       = false
    reason     = "It only chooses how Azure verified the domain."
  }
}

rule "azurerm_storage_account_customer_managed_key" {
  id       = config.storage_account_id
  examined = true
}

rule "azurerm_storage_account_local_user" {
  id       = "${config.storage_account_id}/localUsers/${config.name}"
  examined = true

  unverified {
    attributes = ["ssh_authorized_key"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_storage_account_network_rules" {
  id       = config.storage_account_id
  examined = true
}

rule "azurerm_storage_account_queue_properties" { examined = true }

rule "azurerm_storage_account_static_website" {
  id       = config.storage_account_id
  examined = true
}

rule "azurerm_storage_blob" {
  examined = true

  directive {
    attributes = ["parallelism"]
    reason     = "Only sets how many workers upload a page blob."
  }

  read {
    attributes = ["source_content"]
    when       = length(object.content_md5) > 0
    confirm    = md5(value) == object.content_md5
    reason     = "It is compared with the MD5 hash that Azure keeps for the blob."
  }

  read {
    attributes = ["source"]
    when       = length(object.content_md5) > 0
    confirm    = filemd5(value) == object.content_md5
    reason     = "It is compared with the MD5 hash that Azure keeps for the blob."
  }

  unverified {
    attributes = ["source", "source_content", "source_uri"]
    reason     = "The provider does not read the content, which may have changed since the blob was created."
  }

  unchecked {
    attributes = ["source_content"]
    when       = config.source == null && config.source_uri == null
    reason     = "The provider does not read the content, and the block gives none."
  }

  unchecked {
    attributes = ["source", "source_uri"]
    when       = false
    reason     = "One note on `source_content` stands for all three ways to give the content."
  }

  unverified {
    attributes = ["size"]
    when       = object.type == "Page"
    reason     = "The provider does not read the size of a page blob."
  }
}

rule "azurerm_storage_blob_inventory_policy" { examined = true }

rule "azurerm_storage_container" {
  id       = "${config.storage_account_id}/blobServices/default/containers/${config.name}"
  examined = true

  reimport {
    attributes = ["storage_account_id"]
    when       = value != null && startswith(object.id, "https://")
    id         = object.resource_manager_id
    reason     = "The form of the import ID decides whether the provider reports the account by its ID or by its name."
  }

  reimport {
    attributes = ["storage_account_name"]
    when       = value == basename(object.storage_account_id)
    id         = "https://${value}.blob.core.windows.net/${object.name}"
    reason     = "The form of the import ID decides whether the provider reports the account by its ID or by its name. The address is that of the public cloud."
  }
}

rule "azurerm_storage_container_immutability_policy" { examined = true }

rule "azurerm_storage_data_lake_gen2_filesystem" {
  examined = true

  read {
    attributes = ["ace"]
    confirm    = true
    reason     = "The provider lists the entries that name no principal only when asked, and then reports their live permissions."
  }
}

rule "azurerm_storage_encryption_scope" {
  id       = "${config.storage_account_id}/encryptionScopes/${config.name}"
  examined = true
}

rule "azurerm_storage_management_policy" {
  id       = "${config.storage_account_id}/managementPolicies/default"
  examined = true
}

rule "azurerm_storage_object_replication" { examined = true }

rule "azurerm_storage_queue" {
  id       = "${config.storage_account_id}/queueServices/default/queues/${config.name}"
  examined = true

  reimport {
    attributes = ["storage_account_id"]
    when       = value != null && startswith(object.id, "https://")
    id         = object.resource_manager_id
    reason     = "The form of the import ID decides whether the provider reports the account by its ID or by its name."
  }

  reimport {
    attributes = ["storage_account_name"]
    when       = value == basename(object.storage_account_id)
    id         = "https://${value}.queue.core.windows.net/${object.name}"
    reason     = "The form of the import ID decides whether the provider reports the account by its ID or by its name. The address is that of the public cloud."
  }
}

rule "azurerm_storage_share" {
  id       = "${config.storage_account_id}/fileServices/default/shares/${config.name}"
  examined = true

  reimport {
    attributes = ["storage_account_id"]
    when       = value != null && startswith(object.id, "https://")
    id         = replace(object.resource_manager_id, "/default/fileshares/", "/default/shares/")
    reason     = "The form of the import ID decides whether the provider reports the account by its ID or by its name."
  }

  reimport {
    attributes = ["storage_account_name"]
    when       = value == basename(object.storage_account_id)
    id         = "https://${value}.file.core.windows.net/${object.name}"
    reason     = "The form of the import ID decides whether the provider reports the account by its ID or by its name. The address is that of the public cloud."
  }
}

rule "azurerm_storage_share_directory" { examined = true }

rule "azurerm_storage_share_file" {
  examined = true

  unverified {
    attributes = ["source"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}

rule "azurerm_storage_sync" { examined = true }

rule "azurerm_storage_sync_cloud_endpoint" {
  id       = "${config.storage_sync_group_id}/cloudEndpoints/${config.name}"
  examined = true
}

rule "azurerm_storage_sync_group" {
  id       = "${config.storage_sync_id}/syncGroups/${config.name}"
  examined = true
}

rule "azurerm_storage_sync_server_endpoint" {
  id       = "${config.storage_sync_group_id}/serverEndpoints/${config.name}"
  examined = true
}

rule "azurerm_storage_table" { examined = true }
rule "azurerm_storage_table_entity" { examined = true }
