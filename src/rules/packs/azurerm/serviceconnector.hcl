rule "azurerm_app_service_connection" {
  examined = true

  assumed {
    attributes = ["authentication.secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_function_app_connection" {
  examined = true

  assumed {
    attributes = ["authentication.secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_spring_cloud_connection" {
  examined = true

  assumed {
    attributes = ["authentication.secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
