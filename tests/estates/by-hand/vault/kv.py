"""Key-value mounts, and writes to arbitrary paths."""

from _mounts import method
from byhand import Made, Subject, pair, vault_write


@pair(update="data_json")
def endpoint_some_fields(it: Subject) -> Made:
    path = f"auth/{method(it, 'userpass')}/users/ann"
    vault_write(
        path,
        password="lab-only",
        token_policies=it.pick("dev", twin="admin"),
        token_ttl="1h",
    )
    body = f"""
        path                 = "{path}"
        ignore_absent_fields = true
        data_json            = jsonencode({{ token_policies = ["dev"] }})
    """
    return Made("vault_generic_endpoint", path, body)


@pair(update="data_json", notes={"data_json": "assumed"})
def endpoint_password(it: Subject) -> Made:
    path = f"auth/{method(it, 'userpass')}/users/ann"
    vault_write(
        path,
        password="lab-only",
        token_policies=it.pick("dev", twin="admin"),
        token_ttl="1h",
    )
    body = f"""
        path                 = "{path}"
        ignore_absent_fields = true
        data_json            = jsonencode({{ token_policies = ["dev"], password = "lab-only" }})
    """
    return Made("vault_generic_endpoint", None, body)


@pair(update="data_json", peers_differ=True)
def endpoint_duration(it: Subject) -> Made:
    path = f"auth/{method(it, 'userpass')}/users/ann"
    vault_write(
        path,
        password="lab-only",
        token_policies=it.pick("dev", twin="admin"),
        token_ttl="1h",
    )
    body = f"""
        path                 = "{path}"
        ignore_absent_fields = true
        data_json            = jsonencode({{ token_policies = ["dev"], token_ttl = "60m" }})
    """
    return Made("vault_generic_endpoint", None, body)


@pair(update="data_json")
def endpoint_never_read(it: Subject) -> Made:
    path = f"auth/{method(it, 'userpass')}/users/ann"
    vault_write(
        path,
        password="lab-only",
        token_policies=it.pick("dev", twin="admin"),
        token_ttl="1h",
    )
    body = f"""
        path         = "{path}"
        disable_read = true
        data_json    = jsonencode({{ token_policies = ["dev"] }})
    """
    return Made("vault_generic_endpoint", None, body)


@pair(replace="mount")
def mount_name_cut_short(it: Subject) -> Made:
    # The importer cuts every letter of "/config" off the end of the name.
    mount = f"{it.name}-{it.pick('info', twin='icon')}"
    vault_write(f"sys/mounts/{mount}", type="kv-v2")
    body = f"""
        mount = "{it.name}-info"
    """
    return Made("vault_kv_secret_backend_v2", f"{mount}/config", body)
