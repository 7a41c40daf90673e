"""Runs each target for some seconds, in a process of its own, and sums up what it found."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .targets import TARGETS


def main() -> int:
    parser = argparse.ArgumentParser("python -m fuzz", description=__doc__)
    parser.add_argument("seconds", type=int, help="for each target")
    parser.add_argument("names", nargs="*", metavar="name", help=", ".join(TARGETS))
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(TARGETS):
        parser.error(f"no target '{min(unknown)}'; there are: {', '.join(TARGETS)}")
    results = [fuzz(name, max(1, arguments.seconds)) for name in arguments.names or TARGETS]
    return 0 if all(results) else 1


def fuzz(name: str, seconds: int) -> bool:
    """Returns whether it found nothing. Otherwise its folder stays, with the inputs and a log."""
    folder = Path(tempfile.mkdtemp(prefix=f"tui-editor-fuzz-{name}-"))
    homes = {"XDG_CONFIG_HOME": str(folder / "config"), "XDG_STATE_HOME": str(folder / "state")}
    with open(folder / "log", "wb") as log:
        command = [sys.executable, "-m", "fuzz.worker", name, str(seconds), str(folder)]
        status = subprocess.call(command, stdout=log, stderr=log, env=os.environ | homes)
    text = (folder / "log").read_text(errors="replace")
    runs = re.findall(r"number_of_executed_units: ([0-9]+)", text) or ["0"]
    faults = re.findall(r"(?m)^FAULT (.*)", text)
    if status:
        faults += re.findall(r"(?m)^SUMMARY: (.*)", text) or [f"exit status {status}"]
    print(f"{name}: {int(runs[-1]):,} runs, {len(faults)} kinds of fault", flush=True)
    if faults:
        print(*faults, f"inputs and log: {folder}", sep="\n", flush=True)
    else:
        shutil.rmtree(folder)
    return not faults


if __name__ == "__main__":
    sys.exit(main())
