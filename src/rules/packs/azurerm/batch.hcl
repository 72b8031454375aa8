rule "azurerm_batch_job" {
  id = "${config.batch_pool_id}/jobs/${config.name}"
}
