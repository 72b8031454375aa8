"""The PKI engine."""

from _mounts import NOWHERE, engine
from byhand import Made, Subject, pair, vault_write


@pair(update="max_ttl", peers_differ=True)
def role_ttl_units(it: Subject) -> Made:
    mount = engine(it, "pki")
    vault_write(f"{mount}/roles/web", max_ttl=it.pick("24h", twin="48h"))
    body = f"""
        backend = "{mount}"
        name    = "web"
        max_ttl = "24h"
    """
    return Made("vault_pki_secret_backend_role", None, body)


@pair(update="allowed_domains", peers_differ=True)
def role_mount_slash(it: Subject) -> Made:
    mount = engine(it, "pki")
    domains = ["b.example.com", it.pick("a.example.com", twin="c.example.com")]
    vault_write(f"{mount}/roles/web", allowed_domains=domains, key_usage="digitalsignature")
    body = f"""
        backend         = "{mount}/"
        name            = "web"
        allowed_domains = ["a.example.com", "b.example.com"]
        key_usage       = ["DigitalSignature"]
    """
    return Made("vault_pki_secret_backend_role", None, body)


@pair(update="key_bits", peers_differ=True)
def role_usual_key_size(it: Subject) -> Made:
    mount = engine(it, "pki")
    vault_write(f"{mount}/roles/web", key_type="ec", key_bits=it.pick(0, twin=384))
    body = f"""
        backend  = "{mount}"
        name     = "web"
        key_type = "ec"
        key_bits = 0
    """
    return Made("vault_pki_secret_backend_role", None, body)


@pair(update="expiry", peers_differ=True)
def crl_default_expiry(it: Subject) -> Made:
    mount = engine(it, "pki")
    vault_write(f"{mount}/config/crl", ocsp_expiry="720m", **it.pick({}, twin={"expiry": "48h"}))
    body = f"""
        backend     = "{mount}"
        ocsp_expiry = "12h"
    """
    return Made("vault_pki_secret_backend_crl_config", None, body)


@pair(update="ocsp_servers")
def urls_of_nested_mount(it: Subject) -> Made:
    mount = f"{it.name}/inner"
    vault_write(f"sys/mounts/{mount}", type="pki")
    vault_write(
        f"{mount}/config/urls",
        ocsp_servers=f"http://{NOWHERE}/{it.pick('ocsp', twin='other')}",
    )
    body = f"""
        backend      = "{mount}"
        ocsp_servers = ["http://{NOWHERE}/ocsp"]
    """
    return Made("vault_pki_secret_backend_config_urls", None, body)


@pair(update="usage", peers_differ=True)
def issuer_by_name(it: Subject) -> Made:
    mount = engine(it, "pki")
    root = vault_write(
        f"{mount}/root/generate/internal",
        common_name="a",
        key_type="ec",
        issuer_name="root",
    )
    vault_write(
        f"{mount}/issuer/root",
        issuer_name="root",
        usage=it.pick("issuing-certificates,crl-signing", twin="crl-signing"),
    )
    body = f"""
        backend     = "{mount}"
        issuer_ref  = "root"
        issuer_name = "root"
        usage       = "issuing-certificates,crl-signing"
    """
    return Made("vault_pki_secret_backend_issuer", f"{mount}/issuer/{root['issuer_id']}", body)


@pair(update="default", peers_differ=True)
def default_issuer_name(it: Subject) -> Made:
    mount = engine(it, "pki")
    for name in ("old", "new"):
        vault_write(
            f"{mount}/root/generate/internal",
            common_name=name,
            key_type="ec",
            issuer_name=name,
        )
    vault_write(f"{mount}/config/issuers", default=it.pick("new", twin="old"))
    body = f"""
        backend = "{mount}"
        default = "new"
    """
    return Made("vault_pki_secret_backend_config_issuers", None, body)


@pair(replace="key_type", notes={"key_bits": "assumed", "type": "assumed"})
def key_size(it: Subject) -> Made:
    mount = engine(it, "pki")
    key = vault_write(f"{mount}/keys/generate/internal", key_type=it.pick("ec", twin="ed25519"))
    body = f"""
        backend  = "{mount}"
        type     = "internal"
        key_type = "ec"
        key_bits = 256
    """
    return Made("vault_pki_secret_backend_key", f"{mount}/key/{key['key_id']}", body)
