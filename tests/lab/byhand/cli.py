"""The command line of tests/lab/by-hand."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from .directives import Experiment, prove
from .pairs import Pair, load
from .recording import RECORDED_SERVICES
from .scoring import score, score_without_packs

LAB = Path(__file__).resolve().parents[1]
SERVICES = ("aws", "kubernetes", "postgres", "vault", "google", "azure", "offline")


def main(description: str | None) -> None:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("service", choices=SERVICES, help="offline starts no server")
    parser.add_argument("--tool", type=Path, default=LAB.parents[1] / "target/release/reconcile")
    parser.add_argument("--only", metavar="PATTERN", default="", help="a regular expression to find in FILE.FUNCTION")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--directives", action="store_true", help="run the experiments on directives, and no pairs")
    mode.add_argument("--without-packs", action="store_true", help="disable every pack, and count only hidden twins")
    parser.add_argument("--keep", metavar="FOLDER", type=Path, help="a new folder to work in and leave behind")
    options = parser.parse_args()
    if options.directives and options.service not in RECORDED_SERVICES:
        parser.error(f"writes can be recorded only for {', '.join(RECORDED_SERVICES)}")
    if not os.environ.get("LAB_SCORING"):
        _restart_in_lab(options.service)

    estate = LAB.parent / "estates/by-hand" / options.service
    sys.path.append(str(estate))
    with tempfile.TemporaryDirectory() as temporary:
        scratch = (options.keep or Path(temporary)).resolve()
        tool = str(options.tool.resolve())
        if options.directives:
            report = prove(load(estate, Experiment, options.only), estate, scratch, tool)
        else:
            test = score_without_packs if options.without_packs else score
            report = test(load(estate, Pair, options.only), estate, scratch, tool)
    sys.exit(0 if report.print(options.service) else 1)


def _restart_in_lab(service: str) -> None:
    installed = Path(os.environ.get("RECONCILE_LAB") or Path.home() / ".cache/reconcile-lab")
    servers = [] if service == "offline" else [service]
    command = [str(LAB / "with"), *servers, "--", str(installed / "venv/bin/python"), *sys.argv]
    os.execve(command[0], command, {**os.environ, "LAB_SCORING": "1"})
