"""A folder of blocks, and the commands of one tool in it."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .pairs import Made
from .plans import Entry

TOFU = "tofu"


@dataclass(frozen=True)
class Block:
    label: str
    made: Made
    assume: Sequence[str] = ()

    @property
    def address(self) -> str:
        return f"{self.made.type}.{self.label}"

    def resource(self) -> str:
        return f'resource "{self.made.type}" "{self.label}" {{\n{self.made.body}\n}}\n{self.made.beside}\n'

    def import_block(self) -> str:
        quoted = json.dumps(self.made.id, ensure_ascii=False).replace("${", "$${").replace("%{", "%%{")
        identifier = "" if self.made.id is None else f"  id = {quoted}\n"
        return f"import {{\n  to = {self.address}\n{identifier}}}\n"


@dataclass
class Project:
    """A block that makes a command fail is taken out, and the command is run again for the others."""

    folder: Path
    tool: str
    environment: dict[str, str] | None = None
    blocks: dict[str, Block] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    """The error that each block was taken out for, by label."""

    def set_up(self, estate: Path, blocks: Sequence[Block], imports: bool) -> None:
        self.folder.mkdir(parents=True)
        for file in estate.glob("*.tf"):
            shutil.copy(file, self.folder)
        for block in blocks:
            self.write(block, imports)
        self.insist("init")

    def write(self, block: Block, imports: bool = False) -> None:
        self.blocks[block.label] = block
        (self.folder / f"{block.label}.tf").write_text(block.resource() + (block.import_block() if imports else ""))

    def plan(self) -> dict[str, Entry]:
        """The entry of each block, by label."""
        if self.tool == TOFU:
            self.insist("plan", "-out=plan.bin")
            text = self.insist("show", "-json", "plan.bin")
        else:
            text = self.insist("plan", "--json", assuming=True)
        changes = json.loads(text).get("resource_changes", [])
        return {c["name"]: Entry(c) for c in changes if c["mode"] == "managed" and c["name"] in self.blocks}

    def apply(self, *arguments: str) -> list[dict[str, Any]]:
        """OpenTofu's events. It goes on past a block that fails, so it is not run again."""
        done = self._run("apply", "-auto-approve", "-json", *arguments)
        events = [json.loads(line) for line in done.stdout.splitlines()]
        problems = [event["diagnostic"] for event in events if "diagnostic" in event]
        errors = "".join(f"{p['severity']}: {p['summary']} {p.get('address')} {p['detail']}\n" for p in problems)
        if done.returncode and not self._take_out_culprits(errors):
            sys.exit(f"{errors}{done.stderr}\n`{self.tool} apply` failed, and named no block")
        return events

    def store(self) -> None:
        """Runs `import`, which also exits 1 if it leaves an object pending and stores the rest."""
        while (done := self._run("import", assuming=True)).returncode and not self.stored():
            if not self._take_out_culprits(done.stderr):
                return

    def stored(self) -> set[str]:
        """The labels of the blocks whose objects are in the state."""
        state = self.folder / "terraform.tfstate"
        resources = json.loads(state.read_text())["resources"] if state.exists() else []
        return {resource["name"] for resource in resources if resource["mode"] == "managed"}

    def insist(self, *arguments: str, assuming: bool = False) -> str:
        while (done := self._run(*arguments, assuming=assuming)).returncode:
            if not self._take_out_culprits(done.stderr):
                sys.exit(f"{done.stderr[-6000:]}\n`{self.tool} {arguments[0]}` failed, and named no block")
        return done.stdout

    def _run(self, *arguments: str, assuming: bool = False) -> subprocess.CompletedProcess[str]:
        pending = [self.blocks[label] for label in sorted(self.blocks.keys() - self.stored())]
        flags = [f"--assume={block.address}.{name}" for block in pending for name in block.assume]
        colour = ["-no-color"] if self.tool == TOFU and arguments[0] not in ("show", "state") else []
        command = [self.tool, arguments[0], *colour, *arguments[1:], *(flags if assuming else [])]
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )

    def _take_out_culprits(self, diagnostics: str) -> bool:
        culprits: dict[str, str] = {}
        for message in re.split(r"^(?=(?:error|warning): )", diagnostics, flags=re.MULTILINE | re.IGNORECASE):
            if message.lower().startswith("error: "):
                prose = " ".join(line for line in message.splitlines() if not re.match(r"\s*\d*\s*\|", line))
                for label in self.blocks.keys() & re.findall(r"\w+", message):
                    culprits.setdefault(label, " ".join(prose.split())[:600])
        stored = [self.blocks[label].address for label in culprits.keys() & self.stored()]
        for label in culprits:
            del self.blocks[label]
            (self.folder / f"{label}.tf").unlink()
        if stored:
            self._run("state", "rm", *stored)
        self.failures |= culprits
        return bool(culprits)
