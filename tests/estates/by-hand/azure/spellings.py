"""Values that Azure, or an import ID, spells otherwise than the block does."""

import uuid

from _arm import GROUP, PRINCIPAL, SUBSCRIPTION, TENANT, create, placed, put, secret, subnet, vault
from byhand import Made, Subject, pair

ROLES = "/providers/Microsoft.Authorization/roleDefinitions"
READER, CONTRIBUTOR = ("acdd72a7-3385-48ef-bd42-f606fba81ae7", "b24988ac-6180-42a0-ab88-20f7382dd24c")


@pair(replace="name")
def group_name(it: Subject) -> Made:
    id = put(f"{SUBSCRIPTION}/resourceGroups/{it.name.upper()}{it.pick('', twin='-OLD')}", {})
    return Made("azurerm_resource_group", id, f'name = "{it.name}"\nlocation = "West Europe"')


@pair(replace="resource_group_name")
def group_in_id(it: Subject) -> Made:
    group = it.pick("MADE-BY-HAND", twin="ANOTHER")
    path = f"providers/Microsoft.Network/applicationSecurityGroups/{it.name.upper()}"
    id = put(f"{SUBSCRIPTION}/resourceGroups/{group}/{path}", {})
    return Made("azurerm_application_security_group", id, placed(it.name))


@pair(replace="name")
def subnet_names(it: Subject) -> Made:
    id = subnet(it.name.upper(), it.pick("Web", twin="Db"))
    body = f"""
        name                 = "web"
        resource_group_name  = "made-by-hand"
        virtual_network_name = "{it.name}"
        address_prefixes     = ["10.0.0.0/24"]
    """
    return Made("azurerm_subnet", id, body)


@pair(replace="name")
def database_name_keeps_its_case(it: Subject) -> Made:
    """The case of the server's ID has no effect, but that of a PostgreSQL database's name has."""
    server = f"{GROUP}/providers/Microsoft.DBforPostgreSQL/flexibleServers/{it.name}"
    path = f"{server.replace('made-by-hand', 'Made-By-Hand')}/databases/{it.pick('orders', twin='Orders')}"
    id = put(path, {"charset": "UTF8", "collation": "en_US.utf8"})
    return Made("azurerm_postgresql_flexible_server_database", id, f'name = "orders"\nserver_id = "{server}"')


@pair(replace="role_definition_id", peers_differ=True)
def role_without_scope(it: Subject) -> Made:
    name = uuid.uuid5(uuid.NAMESPACE_URL, it.name)
    role = f"{SUBSCRIPTION}{ROLES}/{it.pick(READER, twin=CONTRIBUTOR)}"
    properties = {"roleDefinitionId": role, "principalId": PRINCIPAL}
    id = put(f"{GROUP}/providers/Microsoft.Authorization/roleAssignments/{name}", properties)
    body = f"""
        name               = "{name}"
        scope              = "{GROUP}"
        role_definition_id = "{ROLES}/{READER}"
        principal_id       = "{PRINCIPAL.upper()}"
    """
    return Made("azurerm_role_assignment", it.pick(None, twin=id), body)


@pair(replace="virtual_network_id", peers_differ=True)
def reported_id(it: Subject) -> Made:
    network = f"{GROUP}/providers/Microsoft.Network/virtualNetworks/hub"
    live = network.replace("made-by-hand", it.pick("MADE-BY-HAND", twin="another"))
    id = create("Network/dnsResolvers", it.name, {"virtualNetwork": {"id": live}})
    return Made(
        "azurerm_private_dns_resolver", it.pick(None, twin=id), placed(it.name) + f'virtual_network_id = "{network}"'
    )


@pair(update="default_message_ttl", peers_differ=True)
def duration(it: Subject) -> Made:
    namespace = create("ServiceBus/namespaces", it.name, {}, sku={"name": "Standard"})
    properties = {
        "status": "Active",
        "defaultMessageTimeToLive": it.pick("P1DT12H", twin="P1D"),
        "autoDeleteOnIdle": "P10675199DT2H48M5.4775807S",
        "duplicateDetectionHistoryTimeWindow": "PT10M",
    }
    put(f"{namespace}/topics/orders", properties)
    body = f"""
        name                = "orders"
        namespace_id        = "{namespace}"
        default_message_ttl = "PT36H"
    """
    return Made("azurerm_servicebus_topic", None, body)


@pair(update="secret_permissions", peers_differ=True)
def permission_order(it: Subject) -> Made:
    id = vault(it.word, it.pick(["list", "get"], twin=["list", "get", "set"]))
    body = f"""
        key_vault_id       = "{id}"
        tenant_id          = "{TENANT}"
        object_id          = "{PRINCIPAL}"
        secret_permissions = ["Get", "List"]
    """
    return Made("azurerm_key_vault_access_policy", None, body)


@pair(update="expiration_date", peers_differ=True)
def time_zone(it: Subject) -> Made:
    id = vault(it.word, [])
    attributes = {"exp": 2208988800 + it.pick(0, twin=3600)}
    version = secret(it.word, "smtp", {"value": "a", "attributes": attributes})
    body = f"""
        name            = "smtp"
        key_vault_id    = "{id}"
        value           = "a"
        expiration_date = "2040-01-01T01:00:00+01:00"
    """
    return Made("azurerm_key_vault_secret", version, body)
