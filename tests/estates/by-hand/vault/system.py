"""Audit devices, policies and quotas."""

import json

from _mounts import engine
from byhand import Made, Subject, pair, vault_write


@pair(replace="local")
def audit_local(it: Subject) -> Made:
    log = it.folder / f"{it.name}.log"
    vault_write(
        f"sys/audit/{it.name}",
        type="file",
        local=it.twin,
        options={"file_path": str(log)},
    )
    body = f"""
        type    = "file"
        path    = "{it.name}"
        options = {{ file_path = "{log}" }}
    """
    return Made("vault_audit", it.name, body)


@pair(replace="local")
def audit_listed_path(it: Subject) -> Made:
    log = it.folder / f"{it.name}.log"
    vault_write(
        f"sys/audit/{it.name}",
        type="file",
        local=not it.twin,
        options={"file_path": str(log)},
    )
    body = f"""
        type    = "file"
        path    = "{it.name}"
        local   = true
        options = {{ file_path = "{log}" }}
    """
    return Made("vault_audit", f"{it.name}/", body)


@pair(replace="options", peers_differ=True)
def audit_default_option(it: Subject) -> Made:
    log = it.folder / f"{it.name}.log"
    options = {"file_path": str(log), "hmac_accessor": it.pick("true", twin="false")}
    vault_write(f"sys/audit/{it.name}", type="file", options=options)
    body = f"""
        type    = "file"
        path    = "{it.name}"
        options = {{ file_path = "{log}" }}
    """
    return Made("vault_audit", it.name, body)


@pair(update="hmac")
def request_header(it: Subject) -> Made:
    vault_write(f"sys/config/auditing/request-headers/{it.name}", hmac=not it.twin)
    body = f"""
        name = "{it.name}"
        hmac = true
    """
    return Made("vault_audit_request_header", None, body)


@pair(update="policy")
def policy_name_case(it: Subject) -> Made:
    rules = 'path "a" {{ capabilities = ["{}"] }}'
    vault_write(
        f"sys/policies/acl/{it.name.upper()}",
        policy=rules.format(it.pick("read", twin="list")),
    )
    body = f"""
        name   = "{it.name.upper()}"
        policy = {json.dumps(rules.format("read"))}
    """
    return Made("vault_policy", it.name, body)


@pair(update="policy", peers_differ=True)
def policy_last_newline(it: Subject) -> Made:
    rules = 'path "a" {{ capabilities = ["{}"] }}'
    vault_write(f"sys/policies/acl/{it.name}", policy=rules.format(it.pick("read", twin="list")))
    body = f"""
        name   = "{it.name}"
        policy = <<-HCL
        {rules.format("read")}
        HCL
    """
    return Made("vault_policy", None, body)


@pair(replace="path", peers_differ=True)
def quota_path(it: Subject) -> Made:
    mount = engine(it, "transit")
    vault_write(
        f"sys/quotas/rate-limit/{it.name}",
        rate=1000,
        path=it.pick(mount, twin=f"{mount}/keys"),
    )
    body = f"""
        name = "{it.name}"
        path = "{mount}"
        rate = 1000
    """
    return Made("vault_quota_rate_limit", it.name, body)
