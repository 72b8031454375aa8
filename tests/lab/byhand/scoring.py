"""Makes the objects of each pair, has them planned and imported, and judges the plans."""

import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .pairs import Pair, subject
from .plans import Entry
from .project import TOFU, Block, Project
from .report import STAGES, Fault, Report

PACKS = Path(__file__).resolve().parents[3] / "src/rules/packs"
WITHOUT_PACKS = "hidden_without_packs"


@dataclass(frozen=True)
class Case:
    """One of the two objects of a pair."""

    pair: Pair
    twin: bool
    block: Block

    def fault(self, kind: str, detail: str, stage: str = "") -> Fault:
        return Fault(self.pair.name, kind, f"{self.block.address}: {detail}", stage)


def score(pairs: Sequence[Pair], estate: Path, scratch: Path, tool: str) -> Report:
    staged = [kind + stage for stage in ("", *STAGES) for kind in ("phantom", "hidden", "misclassified")]
    report = Report([*staged, "unverified", "missing_note", "not_adopted", "failed"])
    report.known = {p.name: {kind: why for kind, why in p.known.items() if kind != WITHOUT_PACKS} for p in pairs}
    cases = _make(pairs, (False, True), scratch, report, assuming=True)

    ours = Project(scratch / "ours", tool)
    ours.set_up(estate, [case.block for case in cases], imports=True)
    first = _judge(ours, cases, "", report)
    matching = [first[case.block.label] for case in cases if not case.twin and case.block.label in first]
    unchecked = sum(len(entry.noted("unchecked")) for entry in matching)
    report.figures = {
        "pairs": len(pairs),
        "types": len({case.block.made.type for case in cases}),
        "phantom_replacements": sum(entry.action == "replace" for entry in matching),
        "unchecked": unchecked,
        "unchecked_per_object": f"{unchecked / max(len(matching), 1):.2f}",
    }
    (scratch / "plan.json").write_text(json.dumps([entry.json for entry in first.values()], indent=1))

    ours.store()
    stored = ours.stored()
    pending = [case for case in cases if case.block.label in first.keys() - stored]
    report.faults += [
        case.fault("not_adopted", ours.failures.get(case.block.label, "import left it pending"))
        for case in pending
        # A replacement may be left pending. For a matching object, it has been counted as a phantom.
        if first[case.block.label].action != "replace"
    ]
    cases = [case for case in cases if case.block.label in stored]
    if cases:
        peer = Project(scratch / "peer", TOFU)
        peer.set_up(estate, [case.block for case in cases], imports=False)
        shutil.copy(ours.folder / "terraform.tfstate", peer.folder)
        _judge(ours, cases, "_after_import", report)
        theirs = _judge(peer, [case for case in cases if not case.pair.peers_differ], "_in_tofu", report)
        excused = [case.block.label for case in cases if case.pair.peers_differ and not case.twin]
        actions = [theirs[label].action for label in excused if label in theirs]
        report.figures |= {"tofu_updates": actions.count("update"), "tofu_replaces": actions.count("replace")}
    return report


def score_without_packs(pairs: Sequence[Pair], estate: Path, scratch: Path, tool: str) -> Report:
    """Inference alone leaves phantoms, and cannot import some types. It must still hide no difference."""
    report = Report([WITHOUT_PACKS])
    report.known = {p.name: {kind: why for kind, why in p.known.items() if kind == WITHOUT_PACKS} for p in pairs}
    cases = _make(pairs, (True,), scratch, report, assuming=False)

    ours = Project(scratch / "ours", tool)
    ours.set_up(estate, [case.block for case in cases], imports=True)
    packs = sorted(path.stem for path in PACKS.iterdir())
    (ours.folder / "reconcile.hcl").write_text(f"disable_packs = {json.dumps(packs)}\n")
    plan = ours.plan()
    only_noted = 0
    for case in cases:
        entry, attribute = plan.get(case.block.label), case.pair.attribute
        if entry and not entry.changes(attribute):
            if entry.warns_of(attribute):
                only_noted += 1
            else:
                report.faults.append(case.fault(WITHOUT_PACKS, f"{attribute}: {entry}"))
    report.figures = {"twins": len(cases), "left_out": len(cases) - len(plan), "only_noted": only_noted}
    return report


def _make(pairs: Sequence[Pair], twins: Sequence[bool], scratch: Path, report: Report, assuming: bool) -> list[Case]:
    files = scratch / "files"
    files.mkdir(parents=True)
    cases = []
    for pair in pairs:
        for twin in twins:
            try:
                made = pair.make(subject(pair.name, twin, files))
            except Exception as error:  # noqa: BLE001 - the other pairs are still scored.
                report.faults.append(Fault(pair.name, "not_made", repr(error)))
                break
            label = f"{pair.name.replace('.', '_')}_{'twin' if twin else 'same'}"
            assume = [name for name in pair.assume if assuming and not (twin and name == pair.attribute)]
            cases.append(Case(pair, twin, Block(label, made, assume)))
    return cases


def _judge(project: Project, cases: Sequence[Case], stage: str, report: Report) -> dict[str, Entry]:
    plan = project.plan()
    for case in cases:
        if entry := plan.get(case.block.label):
            judge = _twin_faults if case.twin else _matching_faults
            report.faults += [case.fault(kind, detail, stage) for kind, detail in judge(case.pair, entry, not stage)]
        else:
            error = project.failures.get(case.block.label, "the plan does not have it")
            report.faults.append(case.fault("failed", error, stage))
    return plan


def _matching_faults(pair: Pair, entry: Entry, first: bool) -> Iterator[tuple[str, str]]:
    if entry.action != "no-op":
        yield "phantom", str(entry)
    elif first:
        for attribute, evidence in {**dict.fromkeys(pair.assume, "assumed"), **pair.notes}.items():
            if evidence not in entry.evidence(attribute):
                yield "missing_note", f"{attribute} is {sorted(entry.evidence(attribute))}, not {evidence}"


def _twin_faults(pair: Pair, entry: Entry, first: bool) -> Iterator[tuple[str, str]]:
    shown, evidence = entry.changes(pair.attribute), entry.evidence(pair.attribute)
    detail = f"{pair.attribute} (notes: {' '.join(sorted(evidence)) or 'none'}) should be {pair.outcome}: {entry}"
    if pair.outcome not in ("update", "replace"):
        # Only the first plan is sure to have the notes. An unverified change must also outlast the import.
        if not shown and (pair.outcome == "unverified" or (first and pair.outcome not in evidence)):
            yield "hidden", detail
        elif first and "unverified" in evidence and pair.outcome not in evidence:
            yield "unverified", detail
    elif not shown:
        yield "hidden", detail
    elif entry.action != pair.outcome:
        yield "misclassified", detail
    elif first and "unverified" in evidence:
        yield "unverified", detail
