rule "azurerm_stack_hci_extension" {
  id = "${config.arc_setting_id}/extensions/${config.name}"
}
