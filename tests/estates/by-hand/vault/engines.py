"""The other secrets engines."""

import json

from _mounts import NOWHERE, certificate, engine
from byhand import Made, Subject, pair, vault_write


@pair(replace="key_type")
def ssh_ca_type_name(it: Subject) -> Made:
    mount = engine(it, "ssh")
    vault_write(f"{mount}/config/ca", key_type=it.pick("ssh-ed25519", twin="ec"))
    body = f"""
        backend              = "{mount}"
        generate_signing_key = true
        key_type             = "ed25519"
    """
    return Made("vault_ssh_secret_backend_ca", mount, body)


@pair(replace="key_bits")
def ssh_ca_size(it: Subject) -> Made:
    mount = engine(it, "ssh")
    vault_write(f"{mount}/config/ca", key_bits=it.pick(2048, twin=3072))
    body = f"""
        backend              = "{mount}"
        generate_signing_key = true
        key_bits             = 2048
    """
    return Made("vault_ssh_secret_backend_ca", mount, body)


@pair(update="ttl", peers_differ=True)
def ssh_role_spellings(it: Subject) -> Made:
    mount = engine(it, "ssh")
    settings = {
        "key_type": "ca",
        "allow_user_certificates": True,
        "allowed_users": "bob,ann",
    }
    vault_write(f"{mount}/roles/staff", ttl=it.pick("30m", twin="1h"), **settings)
    body = f"""
        backend                 = "{mount}"
        name                    = "staff"
        key_type                = "CA"
        allow_user_certificates = true
        allowed_users           = "ann,bob"
        ttl                     = "30m"
    """
    return Made("vault_ssh_secret_backend_role", None, body)


@pair(
    update="postgresql.connection_url",
    notes={"postgresql.connection_url": "assumed"},
    peers_differ=True,
)
def database_password_in_url(it: Subject) -> Made:
    mount = engine(it, "database")
    url = f"postgresql://vault:lab-only@{NOWHERE}/"
    settings = {
        "plugin_name": "postgresql-database-plugin",
        "verify_connection": False,
        "allowed_roles": "b,a",
    }
    vault_write(
        f"{mount}/config/shop",
        connection_url=url + it.pick("shop", twin="other"),
        **settings,
    )
    body = f"""
        backend              = "{mount}"
        name                 = "shop"
        allowed_roles        = ["a", "b"]
        verify_connection    = false
        postgresql {{
          connection_url       = "{url}shop"
          max_open_connections = 4
        }}
    """
    return Made("vault_database_secret_backend_connection", None, body)


@pair(update="verify_connection")
def database_verify(it: Subject) -> Made:
    mount = engine(it, "database")
    settings = {
        "plugin_name": "mysql-database-plugin",
        "connection_url": f"tcp({NOWHERE})/",
        "max_open_connections": 2,
    }
    vault_write(f"{mount}/config/shop", verify_connection=False, **settings)
    body = f"""
        backend           = "{mount}"
        name              = "shop"
        verify_connection = {it.pick("false", twin="true")}
        mysql {{ connection_url = "tcp({NOWHERE})/" }}
    """
    return Made("vault_database_secret_backend_connection", None, body)


@pair(update="mysql.connection_url")
def database_mount(it: Subject) -> Made:
    mount = engine(it, "database")
    settings = {
        "plugin_name": "mysql-database-plugin",
        "verify_connection": False,
        "max_open_connections": 2,
    }
    vault_write(
        f"{mount}/config/shop",
        connection_url=f"tcp({NOWHERE})/{it.pick('shop', twin='other')}",
        **settings,
    )
    body = f"""
        path              = "{mount}"
        mysql {{
          name              = "shop"
          connection_url    = "tcp({NOWHERE})/shop"
          verify_connection = false
        }}
    """
    return Made("vault_database_secrets_mount", None, body)


@pair(update="policies")
def consul_policies(it: Subject) -> Made:
    mount = engine(it, "consul")
    vault_write(f"{mount}/roles/web", consul_policies=[it.pick("read", twin="write")])
    body = f"""
        backend  = "{mount}"
        name     = "web"
        policies = ["read"]
    """
    return Made("vault_consul_secret_backend_role", None, body)


@pair(update="allowed_kubernetes_namespaces", peers_differ=True)
def kubernetes_role_case(it: Subject) -> Made:
    mount = engine(it, "kubernetes")
    settings = {"kubernetes_role_name": "view", "kubernetes_role_type": "clusterrole"}
    vault_write(
        f"{mount}/roles/Web",
        allowed_kubernetes_namespaces=["b", it.pick("a", twin="c")],
        **settings,
    )
    body = f"""
        backend                       = "{mount}"
        name                          = "Web"
        allowed_kubernetes_namespaces = ["b", "a"]
        kubernetes_role_name          = "view"
        kubernetes_role_type          = "clusterrole"
    """
    return Made("vault_kubernetes_secret_backend_role", None, body)


@pair(update="certificate")
def ldap_certificate(it: Subject) -> Made:
    mount = engine(it, "ldap")
    settings = {
        "binddn": "cn=vault",
        "bindpass": "lab-only",
        "url": f"ldap://{NOWHERE}",
    }
    vault_write(f"{mount}/config", certificate=it.pick("", twin=certificate("a")), **settings)
    body = f"""
        path     = "{mount}"
        binddn   = "cn=vault"
        bindpass = "lab-only"
        url      = "ldap://{NOWHERE}"
    """
    return Made("vault_ldap_secret_backend", None, body)


@pair(replace="role_name")
def ldap_role_names(it: Subject) -> Made:
    mount = engine(it, "ldap")
    role, ldif = it.pick("web", twin="other"), "dn: cn=a\nchangetype: delete"
    vault_write(f"{mount}/role/{role}", creation_ldif=ldif, deletion_ldif=ldif)
    body = f"""
        mount         = "{mount}"
        role_name     = "web"
        creation_ldif = {json.dumps(ldif)}
        deletion_ldif = {json.dumps(ldif)}
    """
    return Made("vault_ldap_secret_backend_dynamic_role", f"{mount}/role/{role}", body)


@pair(update="max_ttl", peers_differ=True)
def atlas_role_ttl(it: Subject) -> Made:
    mount = engine(it, "mongodbatlas")
    limit = it.pick({}, twin={"max_ttl": "2h"})
    vault_write(f"{mount}/roles/web", project_id="shop", roles="GROUP_OWNER", ttl="1h", **limit)
    body = f"""
        mount      = "{mount}"
        name       = "web"
        project_id = "shop"
        roles      = ["GROUP_OWNER"]
        ttl        = "60m"
    """
    return Made("vault_mongodbatlas_secret_role", None, body)


@pair(update="user_id", peers_differ=True)
def terraform_role_type(it: Subject) -> Made:
    mount = engine(it, "terraform")
    vault_write(f"{mount}/role/web", user_id=it.pick("ann", twin="bob"))
    body = f"""
        backend = "{mount}"
        name    = "web"
        user_id = "ann"
    """
    return Made("vault_terraform_cloud_secret_role", None, body)


@pair(update="size")
def transit_cache(it: Subject) -> Made:
    mount = engine(it, "transit")
    vault_write(f"{mount}/cache-config", size=it.pick(500, twin=600))
    body = f"""
        backend = "{mount}"
        size    = 500
    """
    return Made("vault_transit_secret_cache_config", None, body)
