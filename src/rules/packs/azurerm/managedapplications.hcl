rule "azurerm_managed_application_definition" {
  examined = true

  unverified {
    attributes = ["create_ui_definition", "main_template", "package_file_uri"]
    reason     = "The provider does not read it, and an update writes it."
  }
}
