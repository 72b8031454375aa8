"""Mounts of auth methods, and their configuration."""

import json

from _mounts import NOWHERE, certificate, method, public_key
from byhand import Made, Subject, pair, vault_write


@pair(update="tune.default_lease_ttl")
def lease_time_inherited(it: Subject) -> Made:
    # The twin's own lease time is the same as the server's, so Read reports the two alike.
    method(
        it,
        "approle",
        config={
            "listing_visibility": "unauth",
            "default_lease_ttl": it.pick("", twin="768h"),
        },
    )
    body = f"""
        type = "approle"
        path = "{it.name}"
        tune {{ listing_visibility = "unauth" }}
    """
    return Made("vault_auth_backend", None, body)


@pair(update="tune.max_lease_ttl", peers_differ=True)
def lease_time_units(it: Subject) -> Made:
    method(it, "approle", config={"max_lease_ttl": it.pick("2h", twin="3h")})
    body = f"""
        type               = "approle"
        path               = "{it.name}"
        tune {{
          max_lease_ttl      = "120m"
          listing_visibility = "hidden"
        }}
    """
    return Made("vault_auth_backend", f"{it.name}/", body)


@pair(replace="type", peers_differ=True)
def aws_former_name(it: Subject) -> Made:
    method(it, it.pick("aws-ec2", twin="approle"))
    body = f"""
        type = "aws"
        path = "{it.name}"
    """
    return Made("vault_auth_backend", it.name, body)


@pair(update="description", peers_differ=True)
def jwt_description(it: Subject) -> Made:
    path = method(it, "jwt", description=it.pick("", twin="For builds"))
    vault_write(f"auth/{path}/config", jwt_validation_pubkeys=[public_key()])
    body = f"""
        path                   = "{path}"
        jwt_validation_pubkeys = [{json.dumps(public_key() + chr(10))}]
    """
    return Made("vault_jwt_auth_backend", None, body)


@pair(replace="local", peers_differ=True)
def gcp_local(it: Subject) -> Made:
    path = method(it, "gcp", local=not it.twin)
    vault_write(f"auth/{path}/config", iam_alias="unique_id")
    body = f"""
        path  = "{path}"
        local = true
    """
    return Made("vault_gcp_auth_backend", path, body)


@pair(replace="local", peers_differ=True)
def gcp_local_left_out(it: Subject) -> Made:
    path = method(it, "gcp", local=it.twin)
    vault_write(f"auth/{path}/config", iam_alias="unique_id")
    body = f"""
        path = "{path}"
    """
    return Made("vault_gcp_auth_backend", path, body)


@pair(update="credentials")
def gcp_credentials(it: Subject) -> Made:
    key = {
        "client_email": "vault@example.com",
        "private_key_id": "1",
        "private_key": "lab-only",
    }
    path = method(it, "gcp")
    vault_write(
        f"auth/{path}/config",
        credentials=json.dumps(key | it.pick({}, twin={"private_key_id": "2"})),
    )
    body = f"""
        path        = "{path}"
        credentials = jsonencode({json.dumps(key)})
    """
    return Made("vault_gcp_auth_backend", None, body)


@pair(update="base_url", peers_differ=True)
def github_spellings(it: Subject) -> Made:
    path, url = method(it, "github"), f"http://{NOWHERE}/{it.pick('api', twin='v3')}"
    settings = {
        "organization": "shop",
        "organization_id": 1,
        "token_bound_cidrs": ["10.0.0.1/32"],
    }
    vault_write(f"auth/{path}/config", base_url=url, **settings)
    body = f"""
        path              = "{path}"
        organization      = "shop"
        base_url          = "http://{NOWHERE}/api"
        token_bound_cidrs = ["10.0.0.1/32"]
    """
    return Made("vault_github_auth_backend", None, body)


@pair(update="max_page_size", peers_differ=True)
def ldap_page_size(it: Subject) -> Made:
    path = method(it, "ldap")
    vault_write(
        f"auth/{path}/config",
        url=f"LDAP://{NOWHERE}",
        **it.pick({}, twin={"max_page_size": 50}),
    )
    body = f"""
        path = "{path}"
        url  = "LDAP://{NOWHERE}"
    """
    return Made("vault_ldap_auth_backend", None, body)


@pair(update="token_reviewer_jwt", notes={"token_reviewer_jwt": "assumed"})
def kubernetes_reviewer(it: Subject) -> Made:
    path = method(it, "kubernetes")
    settings = {"kubernetes_host": f"https://{NOWHERE}", "disable_local_ca_jwt": True}
    vault_write(
        f"auth/{path}/config",
        token_reviewer_jwt=it.pick("lab-only", twin=""),
        **settings,
    )
    body = f"""
        backend            = "{path}"
        kubernetes_host    = "https://{NOWHERE}"
        token_reviewer_jwt = "lab-only"
    """
    return Made("vault_kubernetes_auth_backend_config", None, body)


@pair(noted=("secret_key", "unchecked"))
def aws_secret_left_out(it: Subject) -> Made:
    path = method(it, "aws")
    vault_write(
        f"auth/{path}/config/client",
        access_key="lab",
        secret_key=it.pick("", twin="lab-only"),
    )
    body = f"""
        backend    = "{path}"
        access_key = "lab"
    """
    return Made("vault_aws_auth_backend_client", None, body)


@pair(replace="aws_public_cert", peers_differ=True)
def aws_certificate(it: Subject) -> Made:
    path = method(it, "aws")
    vault_write(
        f"auth/{path}/config/certificate/a",
        aws_public_cert=certificate(it.pick("a", twin="b")),
    )
    body = f"""
        backend         = "{path}"
        cert_name       = "a"
        aws_public_cert = base64encode({json.dumps(certificate("a") + chr(10))})
    """
    return Made("vault_aws_auth_backend_cert", f"auth/{path}/config/certificate/a", body)


@pair(update="safety_buffer", peers_differ=True)
def aws_tidy_default(it: Subject) -> Made:
    path = method(it, "aws")
    vault_write(
        f"auth/{path}/config/tidy/identity-whitelist",
        **it.pick({}, twin={"safety_buffer": 60}),
    )
    body = f"""
        backend = "{path}"
    """
    return Made("vault_aws_auth_backend_identity_whitelist", None, body)
