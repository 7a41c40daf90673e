"""Measures whole processes."""

import os
import subprocess
import sys
from typing import NamedTuple

TUI_EDITOR = (sys.executable, "-m", "tui_editor")
# A child's peak memory starts from its parent's size, so a small go-between does the measuring.
_GO_BETWEEN = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
status = -1 if b"Traceback" in done.stderr else done.returncode
print(status, used.ru_utime + used.ru_stime, peak / 1e6, wall)
"""


class Used(NamedTuple):
    cpu: float
    megabytes: float
    wall: float


def measured(*command, statuses=(0,), runs=3, prepare=lambda: None, **environment):
    """The least of each figure over some runs."""
    # Compiled modules are kept, as they are in an installed copy.
    environment |= {"PYTHONDONTWRITEBYTECODE": "", "QT_QPA_PLATFORM": "offscreen"}
    found = []
    for _ in range(runs):
        prepare()
        words = [sys.executable, "-c", _GO_BETWEEN, *map(str, command)]
        status, *used = subprocess.check_output(words, env=os.environ | environment).split()
        if int(status) not in statuses:
            sys.exit(f"{command} exited with {int(status)}")
        found.append(map(float, used))
    return Used(*map(min, zip(*found, strict=True)))
