"""Faults and figures, and how they are printed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

STAGES = ("_after_import", "_in_tofu")


@dataclass(frozen=True)
class Fault:
    name: str
    """The function that it was found with."""
    kind: str
    detail: str
    stage: str = ""
    """One of STAGES, or nothing for the first plan."""


@dataclass
class Report:
    kinds: Sequence[str]
    """The kinds of fault that are counted even if there is none."""
    figures: dict[str, object] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    known: dict[str, Mapping[str, str]] = field(default_factory=dict)
    """For each function, the reason for each kind of fault that it is known to have."""

    def print(self, title: str) -> bool:
        """Prints every fault and then the counts. Returns whether the run passed."""
        found = {(fault.name, fault.kind) for fault in self.faults}
        gone = [
            Fault(name, "no_longer_known", f"{kind} is gone, so take it out of `known`")
            for name, reasons in self.known.items()
            for kind in reasons
            if (name, kind) not in found
        ]
        counts = Counter(dict.fromkeys(self.kinds, 0))
        known: set[tuple[str, str]] = set()
        for fault in sorted(self.faults + gone, key=lambda fault: fault.name):
            reason = self.known.get(fault.name, {}).get(fault.kind)
            if not reason:
                counts[fault.kind + fault.stage] += 1
                print(f"{title}: {fault.kind}{fault.stage}: {fault.name}: {fault.detail}")
            elif (fault.name, fault.kind) not in known:
                known.add((fault.name, fault.kind))
                print(f"{title}: known {fault.kind}{fault.stage}: {fault.name}: {reason}")
        totals = {**self.figures, **counts, "known": len(known)}
        print(f"{title}: " + " ".join(f"{key}={value}" for key, value in totals.items()))
        return not counts.total()
