"""Makes the mounts and keys that other objects need."""

from functools import cache
from typing import Any

from byhand import Subject, run, vault_write

NOWHERE = "127.0.0.1:1"
"""An address for settings that Vault stores without connecting."""


def engine(it: Subject, kind: str, **settings: Any) -> str:
    """Mounts a secrets engine for this object alone, and returns its path."""
    vault_write(f"sys/mounts/{it.name}", type=kind, **settings)
    return it.name


def method(it: Subject, kind: str, **settings: Any) -> str:
    """Mounts an auth method for this object alone, and returns its path."""
    vault_write(f"sys/auth/{it.name}", type=kind, **settings)
    return it.name


@cache
def certificate(name: str) -> str:
    """A self-signed certificate, without a newline at its end."""
    key = [
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
        "-keyout",
        "/dev/null",
    ]
    return run("openssl", "req", "-x509", *key, "-subj", f"/CN={name}")


@cache
def public_key() -> str:
    return run("openssl", "x509", "-pubkey", "-noout", stdin=certificate("signer"))
