"""Experiments on the directives of the Vault pack."""

from byhand import Applied, Subject, control, directive

EXTERNAL = "Vault stores no such flag, but the provider sends it, and with false also writes the block's own lists."


@control(description=("first", "second"))
def setting(it: Subject) -> Applied:
    return auth_method.write(it)


@directive("disable_remount", resends=True)
def auth_method(it: Subject) -> Applied:
    return Applied("vault_auth_backend", f'type = "userpass"\npath = "{it.name}"')


@directive("disable_remount", resends=True)
def ldap_method(it: Subject) -> Applied:
    return Applied("vault_ldap_auth_backend", f'path = "{it.name}"\nurl = "ldap://127.0.0.1:1"')


@directive("delete_all_versions", "disable_read", resends=True)
def generic_secret(it: Subject) -> Applied:
    return Applied("vault_generic_secret", f'path = "secret/{it.name}"\ndata_json = jsonencode({{ a = "b" }})')


@directive("delete_all_versions", "disable_read", resends=True)
def kv_secret(it: Subject) -> Applied:
    return Applied("vault_kv_secret_v2", f'mount = "secret"\nname = "{it.name}"\ndata_json = jsonencode({{ a = "b" }})')


@directive("external_policies", known=EXTERNAL)
def entity(it: Subject) -> Applied:
    return Applied("vault_identity_entity", f'name = "{it.name}"')


@directive("external_policies", "external_member_entity_ids", "external_member_group_ids", known=EXTERNAL)
def group(it: Subject) -> Applied:
    return Applied("vault_identity_group", f'name = "{it.name}"')
