rule "azurerm_data_share" {
  id       = "${config.account_id}/shares/${config.name}"
  examined = true
}

rule "azurerm_data_share_dataset_blob_storage" {
  id       = "${config.data_share_id}/dataSets/${config.name}"
  examined = true
}

rule "azurerm_data_share_dataset_data_lake_gen2" {
  id       = "${config.share_id}/dataSets/${config.name}"
  examined = true
}

rule "azurerm_data_share_dataset_kusto_cluster" {
  id       = "${config.share_id}/dataSets/${config.name}"
  examined = true
}

rule "azurerm_data_share_dataset_kusto_database" {
  id       = "${config.share_id}/dataSets/${config.name}"
  examined = true
}
