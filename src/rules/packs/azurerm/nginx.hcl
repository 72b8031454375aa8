rule "azurerm_nginx_api_key" {
  examined = true

  assumed {
    attributes = ["secret_text"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_nginx_certificate" { examined = true }

rule "azurerm_nginx_configuration" {
  examined = true

  unverified {
    attributes = ["protected_file.content"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_nginx_deployment" {
  examined = true

  unverified {
    attributes = ["managed_resource_group"]
    reason     = "The provider does not read it."
  }
}
