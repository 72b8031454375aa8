rule "azurerm_vmware_cluster" {
  id       = "${config.vmware_cloud_id}/clusters/${config.name}"
  examined = true
}

rule "azurerm_vmware_express_route_authorization" {
  id       = "${config.private_cloud_id}/authorizations/${config.name}"
  examined = true
}

rule "azurerm_vmware_netapp_volume_attachment" {
  id       = "${config.vmware_cluster_id}/dataStores/${config.name}"
  examined = true
}

rule "azurerm_vmware_private_cloud" {
  examined = true

  assumed {
    attributes = ["nsxt_password", "vcenter_password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
