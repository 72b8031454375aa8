rule "azurerm_redis_enterprise_cluster" { examined = true }
rule "azurerm_redis_enterprise_database" { examined = true }
