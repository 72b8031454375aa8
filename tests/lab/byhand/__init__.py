"""What the files of tests/estates/by-hand import."""

from .clients import (
    aws,
    azure,
    google,
    kubectl,
    kubectl_create,
    psql,
    run,
    vault,
    vault_write,
)
from .directives import Applied, control, directive
from .pairs import Made, Subject, pair

__all__ = [
    "Applied",
    "Made",
    "Subject",
    "aws",
    "azure",
    "control",
    "directive",
    "google",
    "kubectl",
    "kubectl_create",
    "pair",
    "psql",
    "run",
    "vault",
    "vault_write",
]
