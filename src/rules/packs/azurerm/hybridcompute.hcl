rule "azurerm_arc_machine_extension" {
  id = "${config.arc_machine_id}/extensions/${config.name}"
}
