"""The roles, users and groups of auth methods."""

import json

from _mounts import NOWHERE, certificate, method
from byhand import Made, Subject, pair, vault, vault_write


@pair(update="token_bound_cidrs")
def role_name_case(it: Subject) -> Made:
    path = method(it, "approle")
    vault_write(
        f"auth/{path}/role/Builds",
        token_bound_cidrs=it.pick("10.0.0.1", twin="10.0.0.2"),
    )
    body = f"""
        backend           = "{path}/"
        role_name         = "Builds"
        token_bound_cidrs = ["10.0.0.1"]
    """
    return Made("vault_approle_auth_backend_role", f"auth/{path}/role/builds", body)


@pair(update="allowed_common_names", peers_differ=True)
def cert_common_names(it: Subject) -> Made:
    path = method(it, "cert")
    vault_write(
        f"auth/{path}/certs/web",
        certificate=certificate("a"),
        allowed_common_names=it.pick("a", twin="b"),
    )
    body = f"""
        backend              = "{path}"
        name                 = "web"
        certificate          = {json.dumps(certificate("a") + chr(10))}
        allowed_common_names = ["a"]
    """
    return Made("vault_cert_auth_backend_role", None, body)


@pair(update="allow_gce_inference", peers_differ=True)
def gcp_gce_inference(it: Subject) -> Made:
    path = method(it, "gcp")
    settings = {"type": "iam", "bound_service_accounts": "*", "max_jwt_exp": 600}
    vault_write(f"auth/{path}/role/web", allow_gce_inference=it.twin, **settings)
    body = f"""
        backend             = "{path}"
        role                = "web"
        type                = "iam"
        max_jwt_exp         = "10m"
        allow_gce_inference = false
    """
    return Made("vault_gcp_auth_backend_role", None, body)


@pair(update="disable_bound_claims_parsing")
def jwt_claim_with_comma(it: Subject) -> Made:
    path, claims = method(it, "jwt"), {"team": it.pick(["a", "b"], twin="a,b")}
    vault_write(f"auth/{path}/role/ci", role_type="jwt", user_claim="sub", bound_claims=claims)
    body = f"""
        backend      = "{path}"
        role_name    = "ci"
        user_claim   = "sub"
        bound_claims = {{ team = "a,b" }}
    """
    return Made("vault_jwt_auth_backend_role", None, body)


@pair(update="bound_claims", peers_differ=True)
def jwt_claim_order(it: Subject) -> Made:
    path, claims = method(it, "jwt"), {"team": ["b", it.pick("a", twin="c")]}
    vault_write(f"auth/{path}/role/ci", role_type="jwt", user_claim="sub", bound_claims=claims)
    body = f"""
        backend      = "{path}"
        role_name    = "ci"
        user_claim   = "sub"
        bound_claims = {{ team = "a, b" }}
    """
    return Made("vault_jwt_auth_backend_role", None, body)


@pair(replace="groupname", peers_differ=True)
def ldap_group_case(it: Subject) -> Made:
    path = method(it, "ldap")
    vault_write(f"auth/{path}/config", url=f"ldap://{NOWHERE}", case_sensitive_names=it.twin)
    vault_write(f"auth/{path}/groups/admins", policies="Admin")
    body = f"""
        backend   = "{path}"
        groupname = "Admins"
        policies  = ["Admin"]
    """
    return Made("vault_ldap_auth_backend_group", f"auth/{path}/groups/admins", body)


@pair(update="policies", peers_differ=True)
def github_policy_order(it: Subject) -> Made:
    path = method(it, "github")
    vault_write(f"auth/{path}/map/teams/dev", value=it.pick("b,a", twin="b"))
    body = f"""
        backend  = "{path}"
        team     = "dev"
        policies = ["a", "b"]
    """
    return Made("vault_github_team", None, body)


@pair(update="policies")
def okta_user(it: Subject) -> Made:
    path = method(it, "okta")
    vault_write(f"auth/{path}/users/ann", policies=it.pick("dev", twin="admin"), groups="staff")
    body = f"""
        path     = "{path}"
        username = "ann"
        groups   = ["staff"]
        policies = ["dev"]
    """
    return Made("vault_okta_auth_backend_user", None, body)


@pair(update="allowed_policies", peers_differ=True)
def token_role_case(it: Subject) -> Made:
    vault_write(f"auth/token/roles/{it.name}", allowed_policies=it.pick("Dev", twin="Admin"))
    body = f"""
        role_name        = "{it.name}"
        allowed_policies = ["Dev"]
    """
    return Made("vault_token_auth_backend_role", None, body)


@pair(replace="ttl", peers_differ=True)
def secret_id_lifetime(it: Subject) -> Made:
    path = method(it, "approle")
    vault_write(f"auth/{path}/role/ci", secret_id_ttl="2h")
    made = vault_write(f"auth/{path}/role/ci/secret-id", **it.pick({}, twin={"ttl": "1h"}))
    key = f"backend={path}::role=ci::accessor={made['secret_id_accessor']}"
    body = f"""
        backend   = "{path}"
        role_name = "ci"
    """
    return Made("vault_approle_auth_backend_role_secret_id", key, body)


@pair(replace="policies", peers_differ=True)
def token_spellings(it: Subject) -> Made:
    options = [
        "-policy",
        it.pick("Dev", twin="admin"),
        "-display-name",
        "night_build",
        "-ttl",
        "1h",
    ]
    accessor = vault("token", "create", "-field", "token_accessor", *options)
    body = """
        policies        = ["default", "Dev"]
        display_name    = "night_build"
        ttl             = "60m"
        renew_min_lease = 600
    """
    return Made("vault_token", accessor, body)


@pair(update="groups", peers_differ=True)
def ldap_user_groups_case(it: Subject) -> Made:
    path = method(it, "ldap")
    vault_write(f"auth/{path}/config", url=f"ldap://{NOWHERE}", case_sensitive_names=it.twin)
    vault_write(f"auth/{path}/users/ann", groups="admins,dev")
    body = f'backend = "{path}"\nusername = "ann"\ngroups = ["Dev", "admins"]'
    return Made("vault_ldap_auth_backend_user", None, body)
