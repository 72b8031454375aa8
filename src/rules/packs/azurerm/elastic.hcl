rule "azurerm_elastic_cloud_elasticsearch" { examined = true }
