"""`tui-editor git-setup`: make git diff and merge this clone's levels by their meaning."""

import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

import click

from tui_editor.core.base.blob import MIB, read_bytes
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.writer import write_files
from tui_editor.core.bricks.formats.board_file import MAGIC
from tui_editor.core.bricks.location import is_document
from tui_editor.core.documents.git.running import DRIVER, git
from tui_editor.core.documents.merge.conflict_file import ENDING
from tui_editor.core.stage.formats.folder import LEVEL_LIMIT, MANIFEST, level_name
from tui_editor.core.stage.formats.level_file import decode_level

from .output import say
from .versions import read_stage

_BEGIN, _END = "# tui-editor git-setup: begin\n", "# tui-editor git-setup: end\n"


def _in_any_case(pattern: str) -> str:
    return re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", pattern)


_BOARDS = _in_any_case("*.bricks")
_LEVELS = _in_any_case("levels/") + "[0-9][0-9][0-9]" + _in_any_case(".lvl")


@click.command("git-setup")
def git_setup() -> None:
    """Make git diff and merge levels by their meaning.

    Run it once in each clone. Running it again is safe, and is needed after moving tui-editor.
    """
    top = Path(git("rev-parse", "--show-toplevel").removesuffix("\n"))
    listed = git("ls-files", "-z", "--cached", "--others", "--exclude-standard", folder=top)
    names = list(dict.fromkeys(listed.split("\0")[:-1]))
    binary = [*_board_patterns(top, names), *_level_patterns(top, names)]
    manifest = _in_any_case(MANIFEST)
    attributes = [f"{_quoted(pattern)} diff={DRIVER} merge={DRIVER} -text" for pattern in binary]
    # Conflicts are settled where the merge was made, so their files are never committed.
    ignored = [pattern + ENDING for pattern in (*binary, manifest)]
    # There is no textconv: `git apply` would write an added level's listing out as that level.
    with suppress(EditorError):
        git("config", "--local", "--unset-all", f"diff.{DRIVER}.textconv")
    for key, value in _settings().items():
        git("config", "--local", "--replace-all", key, value)
    write_files(
        _with_block("info/attributes", [*attributes, f"{manifest} merge={DRIVER}"])
        | _with_block("info/exclude", ignored)
    )
    say(f"Git now diffs and merges boards and stages in {top} with tui-editor")


def _settings() -> dict[str, str]:
    # By this interpreter, so PATH doesn't matter; -P keeps the repository's files out of imports.
    program = f"{shlex.quote(sys.executable)} -P -m tui_editor"
    driver = f"{program.replace('%', '%%')} merge --git=%P"
    return {
        f"diff.{DRIVER}.command": f"{program} diff --git --",
        # A level with no zero byte would pass for text, and `git am` changes the line ends of text.
        f"diff.{DRIVER}.binary": "true",
        f"merge.{DRIVER}.name": "boards and stages, by their meaning",
        f"merge.{DRIVER}.driver": f"{driver} -- %O %A %B",
        f"merge.{DRIVER}.recursive": f"{DRIVER}-bases",
        f"merge.{DRIVER}-bases.name": "the common ancestors of boards and stages",
        f"merge.{DRIVER}-bases.driver": f"{driver} --git-bases -- %O %A %B",
    }


def _board_patterns(top: Path, names: Sequence[str]) -> Iterator[str]:
    """One for all `*.bricks`, unless another program has such files here, and one a stray."""
    starts = {name: _first_byte(top / name) for name in names}
    named = {name for name in names if fnmatchcase(name, _BOARDS)}
    covered = named if all(starts[name] in (MAGIC, b"") for name in named) else set()
    if covered == named:
        yield _BOARDS
    for name in names:
        if name not in covered and starts[name] == MAGIC and is_document(top / name):
            yield _exactly(name)


def _level_patterns(top: Path, names: Sequence[str]) -> Iterator[str]:
    """One for all stages, even those to come, unless another program has such files here."""
    stages = [name[: -len(MANIFEST)] for name in names if Path(name).name.lower() == MANIFEST]
    stages = [stage for stage in stages if _is_stage(top / stage)]
    levels = [name for name in names if name.lower().endswith(".lvl")]
    placed = {name for name in levels if fnmatchcase(f"/{name}", f"*/{_LEVELS}")}
    in_stages = {name for name in placed if name[: -len(level_name(1))] in stages}
    if all(_is_level(top / name) for name in placed - in_stages):
        covered = placed
        yield f"**/{_LEVELS}"
    else:
        covered = in_stages
        yield from (_exactly(stage) + _LEVELS for stage in stages)
    yield from (_exactly(name) for name in levels if name not in covered and _is_level(top / name))


def _is_stage(folder: Path) -> bool:
    try:
        read_stage(folder)
    except FormatError:
        return False
    return True


def _is_level(path: Path) -> bool:
    try:
        decode_level(read_bytes(path, LEVEL_LIMIT))
    except FormatError:
        return False
    return True


def _first_byte(path: Path) -> bytes:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return b""
    with open(path, "rb") as file:
        return file.read(1)


def _exactly(name: str) -> str:
    return "/" + re.sub(r"[\\*?\[]", r"\\\g<0>", name).replace("\n", "?")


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
