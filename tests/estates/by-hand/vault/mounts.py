"""Mounts of secrets engines."""

from _mounts import engine
from byhand import Made, Subject, pair, vault


@pair(replace="type")
def id_with_slash(it: Subject) -> Made:
    engine(it, it.pick("transit", twin="totp"))
    body = f"""
        path = "{it.name}"
        type = "transit"
    """
    return Made("vault_mount", f"{it.name}/", body)


@pair(replace="type")
def path_with_slash(it: Subject) -> Made:
    engine(it, it.pick("transit", twin="totp"))
    body = f"""
        path = "{it.name}/"
        type = "transit"
    """
    return Made("vault_mount", it.name, body)


@pair(replace="type")
def kv_version_2(it: Subject) -> Made:
    engine(it, "kv", options={"version": it.pick("2", twin="1")})
    body = f"""
        path = "{it.name}"
        type = "kv-v2"
    """
    return Made("vault_mount", it.name, body)


@pair(replace="type", peers_differ=True)
def kv_version_1(it: Subject) -> Made:
    engine(it, it.pick("kv-v1", twin="kv-v2"))
    body = f"""
        path = "{it.name}"
        type = "kv-v1"
    """
    return Made("vault_mount", it.name, body)


@pair(update="options", peers_differ=True)
def kv_version_left_out(it: Subject) -> Made:
    engine(it, it.pick("kv-v1", twin="kv-v2"))
    body = f"""
        path = "{it.name}"
        type = "kv"
    """
    return Made("vault_mount", None, body)


@pair(replace="type", peers_differ=True)
def kv_former_name(it: Subject) -> Made:
    engine(it, it.pick("generic", twin="totp"))
    body = f"""
        path = "{it.name}"
        type = "kv"
    """
    return Made("vault_mount", it.name, body)


@pair(replace="type", peers_differ=True)
def ldap_former_name(it: Subject) -> Made:
    engine(it, it.pick("openldap", twin="totp"))
    body = f"""
        path = "{it.name}"
        type = "ldap"
    """
    return Made("vault_mount", it.name, body)


@pair(update="listing_visibility", peers_differ=True)
def hidden_by_default(it: Subject) -> Made:
    engine(it, "transit", config=it.pick({}, twin={"listing_visibility": "unauth"}))
    body = f"""
        path               = "{it.name}"
        type               = "transit"
        listing_visibility = "hidden"
    """
    return Made("vault_mount", None, body)


@pair(update="allowed_response_headers", peers_differ=True)
def header_order(it: Subject) -> Made:
    engine(
        it,
        "transit",
        config={"allowed_response_headers": ["B", it.pick("A", twin="C")]},
    )
    body = f"""
        path                     = "{it.name}"
        type                     = "transit"
        allowed_response_headers = ["A", "B"]
    """
    return Made("vault_mount", None, body)


@pair(update="plugin_version")
def plugin_version(it: Subject) -> Made:
    engine(it, "transit")
    running = vault("read", "-field", "running_plugin_version", f"sys/mounts/{it.name}")
    body = f"""
        path           = "{it.name}"
        type           = "transit"
        plugin_version = "{it.pick(running, twin="v9.0.0")}"
    """
    return Made("vault_mount", None, body)
