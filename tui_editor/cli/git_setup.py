"""`tui-editor git-setup`: make git diff and merge this clone's levels by their meaning."""

import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

import click

from ..core.base.blob import MIB, read_bytes
from ..core.base.writer import write_files
from ..core.bricks.codec import MAGIC
from ..core.bricks.location import is_document
from ..core.editing.disputes import ENDING
from ..core.editing.git import git
from ..core.stage.folder import MANIFEST
from .output import say

_DRIVER = "tui-editor"
_BEGIN, _END = "# tui-editor git-setup: begin\n", "# tui-editor git-setup: end\n"


def _in_any_case(pattern: str) -> str:
    return re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", pattern)


_BINARY_PATTERNS = (_in_any_case("*.bricks"), _in_any_case("*.lvl"))


@click.command("git-setup")
def git_setup() -> None:
    """Make git diff and merge levels by their meaning.

    Run it once in each clone. Running it again is safe, and is needed after moving tui-editor.
    """
    top = Path(git("rev-parse", "--show-toplevel").removesuffix("\n"))
    binary = [*_BINARY_PATTERNS, *_boards_by_other_names(top)]
    manifest = _in_any_case(MANIFEST)
    attributes = [f"{_quoted(pattern)} diff={_DRIVER} merge={_DRIVER} -text" for pattern in binary]
    # Conflicts are settled where the merge was made, so their files are never committed.
    ignored = [pattern + ENDING for pattern in (*binary, manifest)]
    for key, value in _settings().items():
        git("config", "--local", "--replace-all", key, value)
    write_files(
        _with_block("info/attributes", [*attributes, f"{manifest} merge={_DRIVER}"])
        | _with_block("info/exclude", ignored)
    )
    say(f"Git now diffs and merges boards and stages in {top} with tui-editor")


def _settings() -> dict[str, str]:
    # By this interpreter, so PATH doesn't matter; -P keeps the repository's files out of imports.
    program = f"{shlex.quote(sys.executable)} -P -m tui_editor"
    driver = f"{program.replace('%', '%%')} merge --git=%P"
    return {
        f"diff.{_DRIVER}.command": f"{program} diff --git --",
        f"diff.{_DRIVER}.textconv": f"{program} diff --git-text --",
        f"merge.{_DRIVER}.name": "boards and stages, by their meaning",
        f"merge.{_DRIVER}.driver": f"{driver} -- %O %A %B",
        f"merge.{_DRIVER}.recursive": f"{_DRIVER}-bases",
        f"merge.{_DRIVER}-bases.name": "the common ancestors of boards and stages",
        f"merge.{_DRIVER}-bases.driver": f"{driver} --git-bases -- %O %A %B",
    }


def _boards_by_other_names(top: Path) -> Iterator[str]:
    """A pattern for each tracked board that isn't named like one."""
    for name in dict.fromkeys(git("ls-files", "-z", folder=top).split("\0")):
        is_covered = any(fnmatchcase(name, pattern) for pattern in _BINARY_PATTERNS)
        if not is_covered and _starts_like_board(top / name) and is_document(top / name):
            yield "/" + re.sub(r"[\\*?\[]", r"\\\g<0>", name).replace("\n", "?")


def _starts_like_board(path: Path) -> bool:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        return file.read(1) == MAGIC


def _quoted(pattern: str) -> str:
    if not re.search(r'[\s"]', pattern):
        return pattern
    return '"' + re.sub(r'["\\]', r"\\\g<0>", pattern) + '"'


def _with_block(name: str, lines: Sequence[str]) -> dict[Path, bytes | None]:
    """One of git's own files, with our lines in place of any that we wrote before."""
    path = Path(git("rev-parse", "--git-path", name).removesuffix("\n"))
    old = os.fsdecode(read_bytes(path, 64 * MIB)) if path.exists() else ""
    before, _, rest = old.partition(_BEGIN)
    ours, found, after = rest.partition(_END)
    before += "\n" if before and not before.endswith("\n") else ""
    block = "".join([_BEGIN, *(f"{line}\n" for line in lines), _END])
    return {path: os.fsencode(before + block + (after if found else ours))}
