"""What the files of tests/estates/by-hand import."""

from .clients import aws, azure, google, kubectl, kubectl_create, psql, run, vault, vault_write
from .pairs import Made, Subject, pair

__all__ = [
    "Made",
    "Subject",
    "aws",
    "azure",
    "google",
    "kubectl",
    "kubectl_create",
    "pair",
    "psql",
    "run",
    "vault",
    "vault_write",
]
