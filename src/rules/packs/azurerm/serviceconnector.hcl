rule "azurerm_app_service_connection" { examined = true }

rule "azurerm_function_app_connection" { examined = true }

rule "azurerm_spring_cloud_connection" { examined = true }

rule "azurerm_app_service_connection|azurerm_function_app_connection|azurerm_spring_cloud_connection" {
  assumed {
    attributes = ["authentication.secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
