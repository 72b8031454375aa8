rule "azurerm_database_migration_project" { examined = true }
rule "azurerm_database_migration_service" { examined = true }
