"""Questions about one resource's entry in a JSON plan."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Entry:
    """An element of `resource_changes`."""

    json: dict[str, Any]

    @property
    def action(self) -> str:
        actions: list[str] = self.json["change"]["actions"]
        return "replace" if len(actions) == 2 else actions[0]

    @property
    def notes(self) -> list[dict[str, Any]]:
        notes: list[dict[str, Any]] = self.json.get("reconcile", {}).get("notes", [])
        return notes

    def changes(self, attribute: str) -> bool:
        before, after = (_at(self.json["change"].get(side), attribute.split(".")) for side in ("before", "after"))
        return self.action != "no-op" and bool(before != after)

    def notes_on(self, attribute: str) -> list[dict[str, Any]]:
        """The notes on this attribute, on a part of it, or on a block that holds it."""
        wanted = attribute.split(".")
        return [note for note in self.notes if all(a == b for a, b in zip(_names(note), wanted, strict=False))]

    def evidence(self, attribute: str) -> set[str]:
        return {note["evidence"] for note in self.notes_on(attribute)}

    def warns_of(self, attribute: str) -> bool:
        """Whether the plan says, without `--explain`, that it could not confirm the attribute."""
        return any(
            note["evidence"] in ("assumed", "unchecked", "unverified")
            or (note["evidence"] == "directive" and note.get("inferred"))
            for note in self.notes_on(attribute)
        )

    def noted(self, evidence: str) -> list[str]:
        """The attributes that have a note of this kind."""
        return [".".join(_names(note)) for note in self.notes if note["evidence"] == evidence]

    def __str__(self) -> str:
        change = self.json["change"]
        unknown = _prune(change.get("after_unknown")) or {}
        parts = [
            f"{path} {_short(before)} -> {_short(after)}"
            for path, before, after in _differences(_prune(change.get("before")), _prune(change.get("after")), "")
            if after is not None or (before and _at(unknown, path.split(".")) not in (True, [True]))
        ]
        if forcing := [".".join(map(str, path)) for path in change.get("replace_paths") or []]:
            parts.insert(0, f"forced by {' '.join(forcing)}")
        unverified = [f"unverified: {' '.join(names)}"] if (names := self.noted("unverified")) else []
        return "; ".join([self.action, *parts[:8], *unverified])


def _names(note: dict[str, Any]) -> list[str]:
    return [step for step in note["path"] if isinstance(step, str)]


def _prune(value: Any) -> Any:
    """The value with None for every way to be empty."""
    if isinstance(value, dict):
        return {key: kept for key, inner in value.items() if (kept := _prune(inner)) is not None} or None
    if isinstance(value, list):
        return [_prune(inner) for inner in value] or None
    return None if value == "" else value


def _at(value: Any, path: list[str]) -> Any:
    """What is at a path. A list on the way gives the results of its elements."""
    if not path:
        return _prune(value)
    if isinstance(value, list):
        return [found for inner in value if (found := _at(inner, path)) is not None] or None
    return _at(value.get(path[0]), path[1:]) if isinstance(value, dict) else None


def _differences(before: Any, after: Any, path: str) -> list[tuple[str, Any, Any]]:
    if before == after:
        return []
    if isinstance(before, dict) and isinstance(after, dict):
        keys = sorted(before.keys() | after.keys())
        return [d for key in keys for d in _differences(before.get(key), after.get(key), f"{path}.{key}".lstrip("."))]
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        return [d for old, new in zip(before, after, strict=True) for d in _differences(old, new, path)]
    return [(path, before, after)]


def _short(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 90 else f"{text[:87]}..."
