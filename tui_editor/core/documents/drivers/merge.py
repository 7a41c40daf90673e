"""Git's merge driver. It writes only the file that git hands over as ours.

Git may be merging just to show a result, so no conflict is recorded: the index has them.
"""

from pathlib import Path

from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.writer import write_files
from tui_editor.core.documents.git.running import git
from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.single_file import SingleFile, head_of
from tui_editor.core.documents.versions.choosing import MergeReport, require_opens, settle
from tui_editor.core.documents.versions.file_merge import read_sides
from tui_editor.core.documents.versions.reading import VersionPaths, all_sorts, read_version


def merge_for_git(kinds: Kinds, paths: VersionPaths, real: Path) -> MergeReport | None:
    """None, with nothing written, for a file that is left to `merge_lines`."""
    try:
        file, sides = _read(kinds, paths, real)
    except FormatError:
        if _is_for_lines(kinds, paths, real):
            return None
        raise
    wider_conflict = file.wider_conflict_in_git(sides.base, sides.ours or b"", sides.theirs or b"")
    sides = sides._replace(wider_conflict=wider_conflict)
    settlement = settle([sides], lambda _: file.merger(), {})
    require_opens(file, settlement.versions[""])
    write_files({paths.ours: settlement.versions[""]})
    return MergeReport(settlement.conflicts, file.document_for(real))


def merge_lines(paths: VersionPaths) -> bool:
    """Merge as git would without us. Returns whether that went cleanly."""
    labels = ("-L", "ours", "-L", "base", "-L", "theirs")
    try:
        git("merge-file", *labels, "--", str(paths.ours), str(paths.base), str(paths.theirs))
    except EditorError:
        return False
    return True


def merge_bases(kinds: Kinds, paths: VersionPaths, real: Path) -> None:
    """Git's own merge of two common ancestors, to make the base of the real one.

    Where they conflict, either side would pass for what both branches started from, and one
    branch's choice would be dropped in silence. So the older base stands.
    """
    try:
        file, sides = _read(kinds, paths, real)
        outcome = sides.outcome(file.merger())
        if not outcome.conflicts:
            require_opens(file, outcome.data)
            write_files({paths.ours: outcome.data})
            return
    except FormatError:
        if _is_for_lines(kinds, paths, real) and merge_lines(paths):
            return
    write_files({paths.ours: read_version(paths.base) or b""})


def _read(kinds: Kinds, paths: VersionPaths, real: Path) -> tuple[SingleFile, ConflictedFile]:
    return read_sides(kinds, paths, real, [f"{real} ({side})" for side in VersionPaths._fields])


def _is_for_lines(kinds: Kinds, paths: VersionPaths, real: Path) -> bool:
    """Whether a file that can't be read is text: no version even starts like a binary of ours."""
    sorts = [sort for _, sort in all_sorts(kinds)]
    if any(sort.is_text and sort.fits_name(real.name.lower()) for sort in sorts):
        return True
    starts = tuple(start for sort in sorts if not sort.is_text for start in sort.starts)
    return not any(head_of(path, max(map(len, starts))).startswith(starts) for path in paths)
