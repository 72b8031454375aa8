"""Policies, auth methods and identities, made with the Vault CLI."""

import json
from functools import cache

from byhand import Made, Subject, pair, vault


@cache
def method(kind: str) -> str:
    vault("auth", "enable", f"-path=sample-{kind}", kind)
    return f"sample-{kind}"


@pair(update="policy", peers_differ=True)
def policy(it: Subject) -> Made:
    capability = it.pick("read", twin="delete")
    vault("policy", "write", it.name, "-", stdin=f'path "secret/*" {{\n  capabilities = ["{capability}"]\n}}')
    return Made(
        "vault_policy",
        it.name,
        f"""
        name   = "{it.name}"
        policy = <<-EOT
          path "secret/*" {{
            capabilities = ["read"]
          }}
        EOT
    """,
    )


@pair(update="tune")
def auth_method(it: Subject) -> Made:
    vault("auth", "enable", f"-path={it.name}", f"-default-lease-ttl={it.pick('1h', twin='2h')}", "userpass")
    return Made(
        "vault_auth_backend",
        it.name,
        f"""
        type = "userpass"
        path = "{it.name}"
        tune {{ default_lease_ttl = "60m" }}
    """,
    )


@pair(update="token_ttl")
def approle(it: Subject) -> Made:
    path = f"auth/{method('approle')}/role/{it.name}"
    vault("write", path, "token_policies=web,default", f"token_ttl={it.pick('20m', twin='20h')}", "secret_id_ttl=24h")
    return Made(
        "vault_approle_auth_backend_role",
        path,
        f"""
        backend        = "{method("approle")}"
        role_name      = "{it.name}"
        token_policies = ["default", "web"]
        token_ttl      = 1200
        secret_id_ttl  = 86400
    """,
    )


@pair(update="token_bound_cidrs")
def bound_approle(it: Subject) -> Made:
    path = f"auth/{method('approle')}/role/{it.name}"
    vault("write", path, "policies=web", f"token_bound_cidrs=10.0.0.{it.pick(7, twin=8)}/32")
    return Made(
        "vault_approle_auth_backend_role",
        path,
        f"""
        backend           = "{method("approle")}"
        role_name         = "{it.name}"
        token_policies    = ["web"]
        token_bound_cidrs = ["10.0.0.7/32"]
    """,
    )


@pair(update="bound_service_account_namespaces")
def kubernetes_role(it: Subject) -> Made:
    path = f"auth/{method('kubernetes')}/role/{it.name}"
    bound = ["bound_service_account_names=web", f"bound_service_account_namespaces={it.pick('shop', twin='*')}"]
    vault("write", path, *bound, "policies=web", "ttl=1h")
    return Made(
        "vault_kubernetes_auth_backend_role",
        path,
        f"""
        backend                          = "{method("kubernetes")}"
        role_name                        = "{it.name}"
        bound_service_account_names      = ["web"]
        bound_service_account_namespaces = ["shop"]
        token_policies                   = ["web"]
        token_ttl                        = 3600
    """,
    )


@pair(update="bound_claims")
def jwt_role(it: Subject) -> Made:
    path = f"auth/{method('jwt')}/role/{it.name}"
    claims = {"ref": ["main", it.pick("release", twin="dev")], "project": "shop"}
    fields = {"role_type": "jwt", "user_claim": "sub", "bound_audiences": "vault", "bound_claims": claims}
    vault("write", path, "-", stdin=json.dumps(fields))
    return Made(
        "vault_jwt_auth_backend_role",
        path,
        f"""
        backend         = "{method("jwt")}"
        role_name       = "{it.name}"
        role_type       = "jwt"
        user_claim      = "sub"
        bound_audiences = ["vault"]
        bound_claims    = {{ ref = "main,release", project = "shop" }}
    """,
    )


@pair(update="orphan")
def token_role(it: Subject) -> Made:
    path = f"auth/token/roles/{it.name}"
    vault("write", path, "allowed_policies=web,ci", "period=24h", *it.pick([], twin=["orphan=true"]))
    return Made(
        "vault_token_auth_backend_role",
        path,
        f"""
        role_name        = "{it.name}"
        allowed_policies = ["ci", "web"]
        token_period     = 86400
    """,
    )


@pair(update="policies")
def entity(it: Subject) -> Made:
    fields = [f"name={it.name}", "metadata=team=shop", f"policies={it.pick('web', twin='admin')}"]
    return Made(
        "vault_identity_entity",
        vault("write", "-field=id", "identity/entity", *fields),
        f"""
        name     = "{it.name}"
        policies = ["web"]
        metadata = {{ team = "shop" }}
    """,
    )


@pair(replace="type")
def group(it: Subject) -> Made:
    fields = [f"name={it.name}", "policies=web", *it.pick([], twin=["type=external"])]
    return Made(
        "vault_identity_group",
        vault("write", "-field=id", "identity/group", *fields),
        f"""
        name     = "{it.name}"
        policies = ["web"]
    """,
    )


@pair(update="policies", peers_differ=True)
def ldap_group(it: Subject) -> Made:
    path = f"auth/{method('ldap')}/groups/{it.name}"
    vault("write", path, f"policies=Web,{it.pick('ci', twin='admin')}")
    return Made(
        "vault_ldap_auth_backend_group",
        path,
        f"""
        backend   = "{method("ldap")}"
        groupname = "{it.name}"
        policies  = ["Web", "ci"]
    """,
    )


@pair(update="interval", peers_differ=True)
def rate_limit(it: Subject) -> Made:
    path = f"auth/{it.name}"
    vault("auth", "enable", f"-path={it.name}", "userpass")
    vault(
        "write", f"sys/quotas/rate-limit/{it.name}", f"path={path}", "rate=900", f"interval={it.pick('1m', twin='1h')}"
    )
    return Made(
        "vault_quota_rate_limit",
        it.name,
        f"""
        name     = "{it.name}"
        path     = "{path}"
        rate     = 900
        interval = 60
    """,
    )
