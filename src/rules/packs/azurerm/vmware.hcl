rule "azurerm_vmware_cluster" {
  id = "${config.vmware_cloud_id}/clusters/${config.name}"
}

rule "azurerm_vmware_express_route_authorization" {
  id = "${config.private_cloud_id}/authorizations/${config.name}"
}

rule "azurerm_vmware_netapp_volume_attachment" {
  id = "${config.vmware_cluster_id}/dataStores/${config.name}"
}
