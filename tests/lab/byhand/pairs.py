"""How a pair of objects is declared, and how the declarations are found."""

import hashlib
import re
import runpy
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar


class Named(Protocol):
    @property
    def name(self) -> str: ...


Declaration = TypeVar("Declaration", bound=Named)
T = TypeVar("T")


@dataclass(frozen=True)
class Subject:
    """The object that a function is asked to make."""

    name: str
    """A name that no other object has: at most 26 lower-case letters, digits and dashes."""
    twin: bool
    """Whether this is the object that differs from its block."""
    folder: Path
    """An absolute path under which to make plain files."""

    @property
    def snake(self) -> str:
        """The name with underscores for dashes."""
        return self.name.replace("-", "_")

    @property
    def word(self) -> str:
        """The name without dashes, in at most 24 characters."""
        return self.name.replace("-", "")

    def pick(self, matching: T, twin: T) -> T:
        return twin if self.twin else matching


@dataclass(frozen=True)
class Made:
    """An object that now exists, and the block that is to adopt it."""

    type: str
    id: str | None
    """The import ID, or None to have it derived from the block."""
    body: str
    """What stands between the braces of the resource block."""
    beside: str = ""
    """Further top-level blocks, such as a data source. Their names must be unique."""


Maker = Callable[[Subject], Made]


@dataclass(frozen=True)
class Pair:
    make: Maker
    outcome: str
    """What the twin must come to: `update`, `replace`, or a kind of note."""
    attribute: str
    notes: Mapping[str, str]
    assume: Sequence[str]
    peers_differ: bool
    known: Mapping[str, str]

    @property
    def name(self) -> str:
        return name_of(self.make)


def pair(
    *,
    update: str | None = None,
    replace: str | None = None,
    noted: tuple[str, str] | None = None,
    notes: Mapping[str, str] | None = None,
    assume: Sequence[str] = (),
    peers_differ: bool = False,
    known: Mapping[str, str] | None = None,
) -> Callable[[Maker], Pair]:
    """Declares a pair. An attribute is a path with dots and without indexes, such as `spec.replicas`.

    Exactly one of these says what the twin must come to:
        update, replace: that action, with a change to this attribute which is not marked unverified.
        noted: `(attribute, evidence)`, for what nobody can read. The plan must have a note of that kind
            on the attribute, or else show a verified change to it.

    The matching object must be Unchanged. These say more:
        notes: `{attribute: evidence}`, notes that the matching object must have.
        assume: attributes that need `--assume`. The twin gets the flags too, except on its own attribute.
        peers_differ: the provider's Read overwrites the repaired value, so what OpenTofu plans is only counted.
        known: `{fault: reason}`, faults that are reported without failing the run, which fails once they
            are gone. `phantom` also covers `phantom_after_import` and `phantom_in_tofu`, and so on.
            `hidden_without_packs` is the only fault of a run without packs.
    """
    outcomes = [(update, "update"), (replace, "replace"), noted or (None, "")]
    given = [(attribute, outcome) for attribute, outcome in outcomes if attribute]
    if len(given) != 1:
        raise TypeError("a pair takes exactly one of update, replace and noted")
    attribute, outcome = given[0]
    return lambda make: Pair(make, outcome, attribute, notes or {}, assume, peers_differ, known or {})


def name_of(function: Callable[..., object]) -> str:
    """FILE.FUNCTION, which is what `--only` matches."""
    return f"{function.__module__}.{function.__name__}"


def subject(name: str, twin: bool, folder: Path) -> Subject:
    """The subject for the function of that name."""
    start = name.partition(".")[2].replace("_", "-")[:18].strip("-")
    digest = hashlib.sha256(name.encode()).hexdigest()[:5]
    return Subject(f"{start}-{digest}-{'b' if twin else 'a'}", twin, folder)


def load(estate: Path, kind: type[Declaration], pattern: str) -> list[Declaration]:
    """The declarations of one kind in an estate's files. A file that starts with `_` is only for importing."""
    found: list[Declaration] = []
    for file in sorted(estate.glob("[!_]*.py")):
        members = runpy.run_path(str(file), run_name=re.sub(r"\W", "_", file.stem))
        found += [member for member in members.values() if isinstance(member, kind)]
    found = [declaration for declaration in found if re.search(pattern, declaration.name)]
    return found or sys.exit(f"nothing in {estate} matches")
