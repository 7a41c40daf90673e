"""Making git use our drivers in one clone. Nothing that is committed changes."""

import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tui_editor.core.base.blob import MIB, read_bytes
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.writer import write_files
from tui_editor.core.documents.git.patterns import as_attribute_word
from tui_editor.core.documents.git.running import DRIVER, git
from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.documents.merge.conflict_file import ENDING
from tui_editor.core.documents.single_file import SingleFile
from tui_editor.core.documents.versions.reading import all_sorts

_BEGIN, _END = "# tui-editor git-setup: begin\n", "# tui-editor git-setup: end\n"
_TEXT_DRIVER = f"{DRIVER}-text"


def set_up_git(kinds: Kinds) -> Path:
    """In the clone around the working folder. Returns the top of its work tree."""
    top = Path(git("rev-parse", "--show-toplevel").removesuffix("\n"))
    listed = git("ls-files", "-z", "--cached", "--others", "--exclude-standard", folder=top)
    names = list(dict.fromkeys(listed.split("\0")[:-1]))
    attribute_lines, ignored = [], []
    for _, sort in all_sorts(kinds):
        for pattern in sort.git_patterns(top, names):
            attribute_lines.append(f"{as_attribute_word(pattern)} {_attributes(sort)}")
            ignored.append(pattern + ENDING)  # conflicts are settled where the merge was made

    # There is no textconv: `git apply` would write an added file's listing out as that file.
    with suppress(EditorError):
        git("config", "--local", "--unset-all", f"diff.{DRIVER}.textconv")
    for key, value in _git_settings(kinds).items():
        git("config", "--local", "--replace-all", key, value)
    write_files(
        _with_block("info/attributes", attribute_lines) | _with_block("info/exclude", ignored)
    )
    return top


def _attributes(sort: type[SingleFile]) -> str:
    if sort.is_clear_as_text:
        return f"merge={DRIVER}"
    if sort.is_text:
        return f"diff={_TEXT_DRIVER} merge={DRIVER}"
    return f"diff={DRIVER} merge={DRIVER} -text"


def served_documents(kinds: Kinds) -> str:
    """Such as `boards and stages`."""
    *others, last = (f"{name}s" for name in kinds.names)
    return f"{', '.join(others)} and {last}"


def _git_settings(kinds: Kinds) -> dict[str, str]:
    # By this interpreter, so PATH doesn't matter; -P keeps the repository's files out of imports.
    program = f"{shlex.quote(sys.executable)} -P -m tui_editor"
    driver = f"{program.replace('%', '%%')} merge --git=%P"
    documents = served_documents(kinds)
    return {
        f"diff.{DRIVER}.command": f"{program} diff --git --",
        # A file with no zero byte would pass for text, and `git am` changes the line ends of text.
        f"diff.{DRIVER}.binary": "true",
        f"diff.{_TEXT_DRIVER}.command": f"{program} diff --git --git-lines --",
        f"merge.{DRIVER}.name": f"{documents}, by their meaning",
        f"merge.{DRIVER}.driver": f"{driver} -- %O %A %B",
        f"merge.{DRIVER}.recursive": f"{DRIVER}-bases",
        f"merge.{DRIVER}-bases.name": f"the common ancestors of {documents}",
        f"merge.{DRIVER}-bases.driver": f"{driver} --git-bases -- %O %A %B",
    }


def _with_block(name: str, lines: Sequence[str]) -> dict[Path, bytes | None]:
    """One of git's own files, with our lines in place of any that we wrote before."""
    path = Path(git("rev-parse", "--git-path", name).removesuffix("\n"))
    old = os.fsdecode(read_bytes(path, 64 * MIB)) if path.exists() else ""
    before, _, rest = old.partition(_BEGIN)
    after = rest.partition(_END)[2] if _END in rest else rest
    if before and not before.endswith("\n"):
        before += "\n"
    block = "".join([_BEGIN, *(f"{line}\n" for line in lines), _END])
    return {path: os.fsencode(before + block + after)}
