"""Entities, groups and the OIDC provider. Most of these types have no importer."""

import json

from _mounts import NOWHERE
from byhand import Made, Subject, pair, vault_write


@pair(update="policies")
def all_entity_policies(it: Subject) -> Made:
    entity = vault_write(
        "identity/entity",
        name=it.name,
        policies=it.pick(["dev"], twin=["dev", "admin"]),
    )
    body = f"""
        entity_id = "{entity["id"]}"
        policies  = ["dev"]
    """
    return Made("vault_identity_entity_policies", None, body)


@pair(update="policies")
def some_group_policies(it: Subject) -> Made:
    group = vault_write(
        "identity/group",
        name=it.name,
        policies=it.pick(["dev", "admin"], twin=["admin"]),
    )
    body = f"""
        group_id  = "{group["id"]}"
        policies  = ["dev"]
        exclusive = false
    """
    return Made("vault_identity_group_policies", None, body)


@pair(update="member_entity_ids")
def some_group_members(it: Subject) -> Made:
    ours, other = (vault_write("identity/entity", name=f"{it.name}-{n}")["id"] for n in range(2))
    group = vault_write(
        "identity/group",
        name=it.name,
        member_entity_ids=it.pick([ours, other], twin=[other]),
    )
    body = f"""
        group_id          = "{group["id"]}"
        member_entity_ids = ["{ours}"]
        exclusive         = false
    """
    return Made("vault_identity_group_member_entity_ids", None, body)


@pair(update="redirect_uris")
def oidc_client(it: Subject) -> Made:
    uri = f"http://{NOWHERE}/{it.pick('back', twin='other')}"
    vault_write(f"identity/oidc/client/{it.name}", redirect_uris=[uri])
    body = f"""
        name          = "{it.name}"
        redirect_uris = ["http://{NOWHERE}/back"]
    """
    return Made("vault_identity_oidc_client", None, body)


@pair(update="https_enabled")
def oidc_issuer_scheme(it: Subject) -> Made:
    vault_write(
        f"identity/oidc/provider/{it.name}",
        issuer=f"{it.pick('https', twin='http')}://{NOWHERE}",
    )
    body = f"""
        name        = "{it.name}"
        issuer_host = "{NOWHERE}"
    """
    return Made("vault_identity_oidc_provider", None, body)


@pair(update="template", peers_differ=True)
def oidc_template_base64(it: Subject) -> Made:
    vault_write(
        f"identity/oidc/scope/{it.name}",
        template=json.dumps({"team": it.pick("a", twin="b")}),
    )
    body = f"""
        name     = "{it.name}"
        template = base64encode({json.dumps(json.dumps({"team": "a"}))})
    """
    return Made("vault_identity_oidc_scope", None, body)
