"""Experiments on the directives that steer refreshing, renewing and revoking, and on those that go unsent."""

from _mounts import engine
from byhand import Applied, Subject, directive, vault_write


@directive("disable_read", "disable_delete", "ignore_absent_fields", resends=True)
def endpoint(it: Subject) -> Applied:
    body = f"""
        path      = "{engine(it, "kv")}/app"
        data_json = jsonencode({{ a = "b" }})
    """
    return Applied("vault_generic_endpoint", body)


@directive(renew_min_lease=(1, 2), renew_increment=(60, 120))
def token(it: Subject) -> Applied:
    return Applied("vault_token", 'policies = ["dev"]\nttl = "1h"')


@directive("auto_renew", "revoke", min_seconds_remaining=(1, 2))
def certificate(it: Subject) -> Applied:
    mount = engine(it, "pki")
    vault_write(f"{mount}/root/generate/internal", common_name="root", key_type="ec")
    vault_write(f"{mount}/roles/web", allow_any_name=True, key_type="ec", ttl="1h")
    return Applied("vault_pki_secret_backend_cert", f'backend = "{mount}"\nname = "web"\ncommon_name = "web"')


@directive("disable_automated_rotation", rotation_period=(60, 120), resends=True)
def oci_method(it: Subject) -> Applied:
    return Applied("vault_oci_auth_backend", f'path = "{it.name}"\nhome_tenancy_id = "shop"')


@directive("exclusive", resends=True)
def group_policies(it: Subject) -> Applied:
    group = vault_write("identity/group", name=it.name)
    return Applied("vault_identity_group_policies", f'group_id = "{group["id"]}"\npolicies = ["dev"]')


@directive(options=({}, {"note": "a"}), known="The write carries its own options, which Vault does not keep.")
def write_options(it: Subject) -> Applied:
    body = f"""
        mount     = "secret"
        name      = "{it.name}"
        data_json = jsonencode({{ a = "b" }})
    """
    return Applied("vault_kv_secret_v2", body)
