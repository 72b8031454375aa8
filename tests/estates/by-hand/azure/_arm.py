"""Makes objects in Azure Resource Manager, all in one resource group."""

import json
import os
import urllib.request
from typing import Any

from byhand import azure

SUBSCRIPTION = f"/subscriptions/{os.environ['ARM_SUBSCRIPTION_ID']}"
GROUP = f"{SUBSCRIPTION}/resourceGroups/made-by-hand"
TENANT = os.environ["ARM_TENANT_ID"]
PRINCIPAL = "abcdef01-2345-6789-abcd-ef0123456789"


def put(id: str, properties: dict[str, Any], **envelope: Any) -> str:
    """Creates the object and returns its ID."""
    azure("PUT", id, {"location": "westeurope", "properties": properties, **envelope})
    return id


def create(type: str, name: str, properties: dict[str, Any], **envelope: Any) -> str:
    """Creates an object directly in the group, with a type such as `Compute/disks`."""
    return put(f"{GROUP}/providers/Microsoft.{type}/{name}", properties, **envelope)


def placed(name: str) -> str:
    """The arguments that name an object in the group."""
    return f'name = "{name}"\nresource_group_name = "made-by-hand"\nlocation = "West Europe"\n'


def subnet(network: str, name: str = "default") -> str:
    parent = create("Network/virtualNetworks", network, {"addressSpace": {"addressPrefixes": ["10.0.0.0/16"]}})
    return put(
        f"{parent}/subnets/{name}",
        {
            "addressPrefixes": ["10.0.0.0/24"],
            "privateEndpointNetworkPolicies": "Disabled",
            "privateLinkServiceNetworkPolicies": "Enabled",
        },
    )


def vault(name: str, secret_permissions: list[str]) -> str:
    policy = {"tenantId": TENANT, "objectId": PRINCIPAL, "permissions": {"secrets": secret_permissions}}
    properties = {"tenantId": TENANT, "sku": {"family": "A", "name": "standard"}, "accessPolicies": [policy]}
    return create("KeyVault/vaults", name, properties)


def secret(vault_name: str, name: str, body: dict[str, Any]) -> str:
    """Stores a version of a secret and returns its ID. The stand-in accepts any token."""
    url = f"https://{vault_name}.vault.azure.test/secrets/{name}"
    request = urllib.request.Request(url, json.dumps(body).encode(), {"Authorization": "Bearer lab"}, method="PUT")
    with urllib.request.urlopen(request, timeout=60) as response:
        return str(json.load(response)["id"])
