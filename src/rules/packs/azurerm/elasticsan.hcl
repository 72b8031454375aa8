rule "azurerm_elastic_san" {
  examined = true

  volatile {
    attributes = ["volume_group_count"]
    reason     = "It follows the volume groups."
  }
}

rule "azurerm_elastic_san_volume" {
  id       = "${config.volume_group_id}/volumes/${config.name}"
  examined = true
}

rule "azurerm_elastic_san_volume_group" {
  id       = "${config.elastic_san_id}/volumeGroups/${config.name}"
  examined = true
}
