"""Values that the provider's Read does not report, or that its importer makes up."""

from typing import Any

from _arm import GROUP, SUBSCRIPTION, create, placed, put, secret, subnet, vault
from byhand import Made, Subject, pair


def machine(it: Subject, *, publisher: str = "Debian", **profile: str) -> Made:
    address = {"name": "primary", "properties": {"subnet": {"id": subnet(it.name)}}}
    interface = create("Network/networkInterfaces", it.name, {"ipConfigurations": [address]})
    properties = {
        "hardwareProfile": {"vmSize": "Standard_B1s"},
        "networkProfile": {"networkInterfaces": [{"id": interface}]},
        "osProfile": {
            "computerName": it.name,
            "adminUsername": "operator",
            "adminPassword": "Lab-only-lantern-1",
            "allowExtensionOperations": True,
            "linuxConfiguration": {"disablePasswordAuthentication": False, "provisionVMAgent": True},
            **profile,
        },
        "storageProfile": {
            "imageReference": {"publisher": publisher, "offer": "debian-12", "sku": "12", "version": "latest"},
            "osDisk": {
                "osType": "Linux",
                "caching": "ReadWrite",
                "managedDisk": {"storageAccountType": "Standard_LRS"},
            },
        },
    }
    id = create("Compute/virtualMachines", it.name, properties)
    body = f"""
        size                            = "Standard_B1s"
        admin_username                  = "operator"
        admin_password                  = "Lab-only-lantern-1"
        disable_password_authentication = false
        network_interface_ids           = ["{interface}"]
        os_disk {{
          caching              = "ReadWrite"
          storage_account_type = "Standard_LRS"
        }}
        source_image_reference {{
          publisher = "Debian"
          offer     = "debian-12"
          sku       = "12"
          version   = "latest"
        }}
    """
    return Made("azurerm_linux_virtual_machine", it.pick(None, twin=id), placed(it.name) + body)


@pair(noted=("admin_password", "assumed"), notes={"admin_password": "assumed"})
def machine_password(it: Subject) -> Made:
    return machine(it, adminPassword=it.pick("Lab-only-lantern-1", twin="Lab-only-estuary-1"))


@pair(noted=("custom_data", "unchecked"))
def machine_custom_data(it: Subject) -> Made:
    return machine(it, **it.pick({}, twin={"customData": "ZWNobw=="}))


@pair(replace="source_image_reference.publisher", peers_differ=True)
def machine_image(it: Subject) -> Made:
    return machine(it, publisher=it.pick("debian", twin="credativ"))


@pair(replace="logical_sector_size")
def disk_sector_size(it: Subject) -> Made:
    creation = {"createOption": "Empty", **it.pick({"logicalSectorSize": 512}, twin={})}
    id = create("Compute/disks", it.name, {"diskSizeGB": 8, "creationData": creation}, sku={"name": "PremiumV2_LRS"})
    body = """
        storage_account_type = "PremiumV2_LRS"
        create_option        = "Empty"
        disk_size_gb         = 8
        logical_sector_size  = 512
    """
    return Made("azurerm_managed_disk", id, placed(it.name) + body)


@pair(replace="source_resource_id", notes={"source_resource_id": "read"})
def snapshot_source(it: Subject) -> Made:
    disks = f"{GROUP}/providers/Microsoft.Compute/disks"
    creation = {"createOption": "Copy", "sourceResourceId": f"{disks}/{it.pick('data', twin='logs')}"}
    id = create("Compute/snapshots", it.name, {"creationData": creation, "timeCreated": "2024-01-01T00:00:00Z"})
    body = f'create_option = "Copy"\nsource_resource_id = "{disks}/data"'
    return Made("azurerm_snapshot", id, placed(it.name) + body)


@pair(update="value_wo_version", notes={"value_wo_version": "read"})
def write_only_secret(it: Subject) -> Made:
    id = vault(it.word, [])
    value = it.pick("lab-only-meadow", twin="lab-only-thicket")
    version = secret(it.word, "smtp", {"value": value})
    body = f"""
        name             = "smtp"
        key_vault_id     = "{id}"
        value_wo         = "lab-only-meadow"
        value_wo_version = 1
    """
    return Made("azurerm_key_vault_secret", version, body)


def cluster(it: Subject, pools: list[str], blob_driver: bool, more: str = "") -> Made:
    pool: dict[str, Any] = {"mode": "System", "vmSize": "Standard_D4s_v5", "count": 1, "osDiskType": "Managed"}
    pool |= {"type": "VirtualMachineScaleSets", "scaleDownMode": "Delete", "osType": "Linux"}
    properties = {
        "dnsPrefix": "shop",
        "supportPlan": "KubernetesOfficial",
        "autoUpgradeProfile": {"nodeOSUpgradeChannel": "NodeImage"},
        "agentPoolProfiles": [{"name": name, **pool} for name in pools],
        "storageProfile": {"blobCSIDriver": {"enabled": blob_driver}},
    }
    id = create("ContainerService/managedClusters", it.name, properties, identity={"type": "SystemAssigned"})
    body = """
        dns_prefix = "shop"
        default_node_pool {
          name    = "system"
          vm_size = "Standard_D4s_v5"
        }
        identity {
          type = "SystemAssigned"
        }
    """
    return Made("azurerm_kubernetes_cluster", id, placed(it.name) + body + more)


@pair(update="storage_profile.blob_driver_enabled")
def cluster_storage(it: Subject) -> Made:
    return cluster(it, ["system"], it.pick(True, twin=False), "storage_profile {\nblob_driver_enabled = true\n}")


@pair(update="storage_profile")
def cluster_storage_left_out(it: Subject) -> Made:
    return cluster(it, ["system"], it.pick(False, twin=True))


@pair(replace="default_node_pool.name")
def cluster_second_pool(it: Subject) -> Made:
    return cluster(it, ["first", it.pick("system", twin="second")], False)


def server(it: Subject, more: str, **properties: Any) -> Made:
    properties |= {"version": "16", "administratorLogin": "shop", "network": {"publicNetworkAccess": "Enabled"}}
    properties |= {"storage": {"storageSizeGB": 32, "tier": "P4", "autoGrow": "Disabled"}}
    sku = {"name": "Standard_D2s_v3", "tier": "GeneralPurpose"}
    id = create("DBforPostgreSQL/flexibleServers", it.name, properties, sku=sku)
    return Made("azurerm_postgresql_flexible_server", id, placed(it.name) + 'zone = "1"\n' + more)


@pair(update="replication_role", notes={"replication_role": "read"})
def promoted_replica(it: Subject) -> Made:
    source = f"{GROUP}/providers/Microsoft.DBforPostgreSQL/flexibleServers/primary"
    more = f'create_mode = "Replica"\nsource_server_id = "{source}"\nreplication_role = "None"'
    return server(it, more, **it.pick({}, twin={"sourceServerResourceId": source}))


@pair(replace="collation", notes={"create_mode": "assumed"})
def copied_database(it: Subject) -> Made:
    """The importer reports every database that is no secondary as created in the default mode."""
    parent = create("Sql/servers", it.name, {})
    properties = {
        "collation": it.pick("Latin1_General_CI_AS", twin="Latin1_General_CS_AS"),
        "currentServiceObjectiveName": "S0",
        "requestedBackupStorageRedundancy": "Geo",
    }
    id = put(f"{parent}/databases/copy", properties)
    put(f"{id}/backupLongTermRetentionPolicies/default", {})
    put(f"{id}/backupShortTermRetentionPolicies/default", {"retentionDays": 7})
    put(f"{id}/transparentDataEncryption/current", {"state": "Enabled"})
    body = f"""
        name                        = "copy"
        server_id                   = "{parent}"
        collation                   = "Latin1_General_CI_AS"
        create_mode                 = "Copy"
        creation_source_database_id = "{parent}/databases/original"
    """
    return Made("azurerm_mssql_database", it.pick(None, twin=id), body)


@pair(noted=("source_resource_id", "unverified"))
def snapshot_elsewhere(it: Subject) -> Made:
    """The twin is in another subscription, and the provider's has a snapshot of that name that fits the block."""
    source = f"{GROUP}/providers/Microsoft.Compute/disks/data"
    creation = {"createOption": "Copy", "sourceResourceId": source}
    properties = {"creationData": creation, "timeCreated": "2024-01-01T00:00:00Z"}
    id = create("Compute/snapshots", it.name, properties)
    if it.twin:
        creation["sourceResourceId"] = f"{source}-old"
        id = put(id.replace(SUBSCRIPTION, "/subscriptions/99999999-9999-9999-9999-999999999999", 1), properties)
    return Made("azurerm_snapshot", id, placed(it.name) + f'create_option = "Copy"\nsource_resource_id = "{source}"')
