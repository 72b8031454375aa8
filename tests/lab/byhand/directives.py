"""Proves by experiment that an argument only steers its provider.

OpenTofu applies a block, applies it again with the argument flipped, and once more with it flipped back.
Neither flip may send the server a write.

    @directive("force_destroy")
    def bucket(it: Subject) -> Applied:
        return Applied("aws_s3_bucket", f'bucket = "{it.name}"')
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from .clients import run
from .pairs import Made, Subject, name_of, subject
from .plans import Entry
from .project import TOFU, Block, Project
from .recording import Recorder, recording
from .report import Fault, Report


@dataclass(frozen=True)
class Applied:
    """A block for OpenTofu to apply. What it stands on is made by the function, or is `beside` it."""

    type: str
    body: str
    beside: str = ""


Writer = Callable[[Subject], Applied]


@dataclass(frozen=True)
class Experiment:
    write: Writer
    attributes: Mapping[str, tuple[object, object]]
    """The two values of each argument."""
    resends: bool = False
    known: str | None = None
    control: bool = False

    @property
    def name(self) -> str:
        return name_of(self.write)


def directive(
    *switches: str, resends: bool = False, known: str | None = None, **values: tuple[object, object]
) -> Callable[[Writer], Experiment]:
    """Declares arguments that a pack calls directives. They are added to the block, and flipped together.

    A switch goes from false to true, and any other argument between its two values. `resends` is for an Update
    that writes the object again whatever has changed. Both flips must then send the very same writes, so that
    no write depends on a value. `known` gives the reason why a write does; the run fails once none does.
    """
    return lambda write: Experiment(write, {**dict.fromkeys(switches, (False, True)), **values}, resends, known)


def control(**values: tuple[object, object]) -> Callable[[Writer], Experiment]:
    """Declares a flip of a real setting. The writes must carry it, which shows that they are being recorded."""
    return lambda write: Experiment(write, values, control=True)


def prove(experiments: Sequence[Experiment], estate: Path, scratch: Path, tool: str) -> Report:
    report = Report(["carried", "wrote", "not_flipped", "not_a_directive", "not_recorded", "failed"])
    report.known = {experiment.name: {"carried": experiment.known} for experiment in experiments if experiment.known}
    (files := scratch / "files").mkdir(parents=True)
    rules = json.loads(run(tool, "-C", str(files), "rules", "--json"))["rules"]
    blocks = {}
    for experiment in experiments:
        applied = experiment.write(subject(experiment.name, False, files))
        flips = [
            f"{name} = local.flipped ? {json.dumps(then)} : {json.dumps(first)}"
            for name, (first, then) in experiment.attributes.items()
        ]
        made = Made(applied.type, None, "\n".join([applied.body, *flips]), applied.beside)
        blocks[experiment.name] = Block(experiment.name.replace(".", "_"), made)

    with recording(estate.name, scratch) as (recorder, environment):
        project = Project(scratch / "flipped", TOFU, environment=environment)
        project.set_up(estate, list(blocks.values()), imports=False)
        _set_flipped(project, False)
        project.insist("apply", "-auto-approve")
        _set_flipped(project, True)
        plan = project.plan()
        forth = _apply(project, recorder, "plan.bin")
        _set_flipped(project, False)
        back = _apply(project, recorder, "-refresh=false")

    for experiment in experiments:
        block = blocks[experiment.name]
        if block.label in project.failures:
            faults = [("failed", project.failures[block.label])]
        else:
            faults = list(_judge(experiment, plan[block.label], forth.get(block.address), back.get(block.address)))
        if not experiment.control:
            others = [name for name in experiment.attributes if not _is_directive(rules, block.made.type, name)]
            faults += [("not_a_directive", name) for name in others]
        report.faults += [Fault(experiment.name, kind, detail) for kind, detail in faults]
    proofs = [experiment for experiment in experiments if not experiment.control and not experiment.known]
    report.figures = {"types": len(proofs), "directives": sum(len(proof.attributes) for proof in proofs)}
    return report


def _set_flipped(project: Project, flipped: bool) -> None:
    (project.folder / "flipped.tf").write_text(f"locals {{ flipped = {json.dumps(flipped)} }}\n")


def _apply(project: Project, recorder: Recorder, *arguments: str) -> dict[str, list[str]]:
    """The writes of each change, by address. Changes run one at a time, so a write is of the last that began."""
    starts = [
        (datetime.fromisoformat(event["@timestamp"]).timestamp(), event["hook"]["resource"]["addr"])
        for event in project.apply("-parallelism=1", *arguments)
        if event["type"] == "apply_start"
    ]
    writes: dict[str, list[str]] = {address: [] for _, address in starts}
    for write in recorder.writes():
        if begun := [address for start, address in starts if start <= write.time]:
            writes[begun[-1]].append(write.text)
    return writes


def _judge(
    experiment: Experiment, entry: Entry, forth: list[str] | None, back: list[str] | None
) -> Iterator[tuple[str, str]]:
    unchanged = [attribute for attribute in experiment.attributes if not entry.changes(attribute)]
    if unchanged or entry.action != "update" or forth is None or back is None:
        yield "not_flipped", f"{' '.join(unchanged)}: {entry}"
    elif experiment.control:
        if sorted(forth) == sorted(back):
            yield "not_recorded", f"both flips sent {forth}"
    elif sorted(forth) != sorted(back):
        yield "carried", f"the flip sent {forth}, and the flip back sent {back}"
    elif forth and not experiment.resends:
        yield "wrote", f"each flip sent {forth}"


def _is_directive(rules: list[dict[str, Any]], type_name: str, attribute: str) -> bool:
    return any(
        fnmatchcase(attribute, pattern)
        for rule in rules
        if any(fnmatchcase(type_name, types) for types in rule["types"])
        for clause in rule["clauses"]
        if clause["kind"] == "directive"
        for pattern in clause["attributes"]
    )
