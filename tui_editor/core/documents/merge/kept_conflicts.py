"""Reading and saving a document's unsettled conflicts, wherever they are kept.

Those of our own merges are in `.conflict` files. In a git merge the index holds the versions, and
a save notes the choices made so far in git's own folder: in the same form, or as an empty file
once all are made.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tui_editor.core.base.blob import Files
from tui_editor.core.base.errors import SaveError
from tui_editor.core.documents.git.index import Unmerged, WorkTree, modified

from .conflict_file import (
    ENDING,
    conflict_file_path,
    conflicts_beside,
    encode_conflict_file,
    read_conflict_file,
)
from .conflicted import ConflictedFile
from .file_sets import Mergers
from .rules import AnyMergeRules
from .three_way import FileMerge

# Most documents have no conflicts, and then the code that merges them isn't imported.
_Rules = Callable[[], AnyMergeRules]


def read_conflicts(
    root: Path, files: Files, mergers: Mergers, rules: _Rules
) -> tuple[ConflictedFile, ...]:
    """Those stored beside a document's files, and those of git."""
    return (
        *read_stored_conflicts(root, files, mergers, rules),
        *read_git_conflicts(root, files, mergers, rules),
    )


def conflicts_stamp(root: Path) -> object:
    """Changes with a document's conflicts, where its own files may not. None if it has none."""
    beside = modified(conflict_file_path(root)) if root.name else 0
    tree = WorkTree.around(root)
    if tree and (unmerged := tree.unmerged()):
        return beside, unmerged, tree.merge_began(), modified(tree.notes)
    return beside or None


def read_stored_conflicts(
    root: Path, files: Files, mergers: Mergers, rules: _Rules
) -> Iterator[ConflictedFile]:
    spellings = [name.removesuffix(ENDING) for name in files if name.endswith(ENDING)]
    if "" in files and os.path.exists(conflict_file_path(root)):
        spellings.append("")
    for spelling in sorted(spellings):
        is_respelled = spelling not in files and spelling.lower() in files
        name = spelling.lower() if is_respelled else spelling
        for file in conflicts_beside(root / spelling):
            file = file._replace(name=name, spelling=spelling if is_respelled else "")
            if file.wider_conflict:
                file = file._replace(wider_conflict=rules().vetted(file.wider_conflict))
            if unsettled := _if_unsettled(file, mergers(name)):
                yield unsettled


def read_git_conflicts(
    root: Path, files: Files, mergers: Mergers, rules: _Rules | None
) -> Iterator[ConflictedFile]:
    """Without `rules`, git's history isn't searched for wider conflicts."""
    tree = WorkTree.around(root) if files else None
    if not tree or not tree.unmerged():
        return
    for name, blob in sorted(files.items()):
        place = Path(blob.path) if blob.path else root / name
        in_git = tree.conflict_in(place)
        if not (in_git and blob.readable and (merge := mergers(name))):
            continue
        file = ConflictedFile(name, *in_git.versions, from_git=True)
        if name and (spelling := Path(os.path.relpath(place, root)).as_posix()) != name:
            file = file._replace(spelling=spelling)
        if rules:
            wider_conflict = rules().wider_conflict_in_git(in_git.file, *in_git.versions)
            file = file._replace(wider_conflict=wider_conflict)
        if unsettled := _left_to_choose(file, in_git, blob.data, merge):
            yield unsettled


def _left_to_choose(
    file: ConflictedFile, in_git: Unmerged, data: bytes, merge: FileMerge
) -> ConflictedFile | None:
    """The file with the choices saved so far, where the work tree now holds `data`."""
    merged = file.outcome(merge)
    # A merge that is made again starts afresh, and so does a file after `git checkout --merge`.
    began = in_git.tree.merge_began()
    if data == merged.data:
        began = max(began, modified(in_git.file))
    for note in (in_git.note, conflict_file_path(in_git.file)):  # the second is where 0.1 kept them
        if note.exists() and modified(note) >= began:
            for noted in read_conflict_file(note):
                if noted.from_git and noted.versions == file.versions:
                    return _if_unsettled(file.settled(noted.kept, noted.taken), merge)
            if note == in_git.note:
                return None
    was_checked_out = data != merged.data and data in (file.ours, file.theirs)
    return file if merged.conflicts and not was_checked_out else None


def _if_unsettled(stored: ConflictedFile, merge: FileMerge | None) -> ConflictedFile | None:
    """It was stored with something left to choose, but another release may count differently."""
    for file in (stored, stored._replace(kept=frozenset(), taken=frozenset())):
        if any(file.unsettled(merge)):
            return file
    return None


def conflict_file_changes(
    root: Path, old: Sequence[ConflictedFile], new: Sequence[ConflictedFile]
) -> dict[Path, bytes | None]:
    """The files to write and to remove, for a document's conflicted files to become `new`."""
    changes: dict[Path, bytes | None] = {}
    for name in dict.fromkeys(file.name_on_disk for file in (*old, *new)):
        before = [file for file in old if file.name_on_disk == name]
        after = [file for file in new if file.name_on_disk == name]
        changes |= _changes_for(root / name, before, after)
    return changes


def _changes_for(
    path: Path, old: Sequence[ConflictedFile], new: Sequence[ConflictedFile]
) -> dict[Path, bytes | None]:
    changes: dict[Path, bytes | None] = {}
    known_to_git = [file.versions for file in old if file.from_git]
    tree = WorkTree.around(path) if any(file.from_git for file in (*old, *new)) else None
    if tree and (in_git := tree.conflict_in(path)):
        known_to_git.append(in_git.versions)
        left = [file for file in new if file.from_git and file.versions == in_git.versions]
        changes = dict.fromkeys(tree.old_notes())
        changes[in_git.note] = encode_conflict_file(left)

    # What git never had under this name, as after `save-as`, goes beside the file like any other.
    beside = [
        file._replace(from_git=False)
        for file in new
        if not (file.from_git and file.versions in known_to_git)
    ]
    place = conflict_file_path(path)
    is_ours = bool(read_conflict_file(place))
    if beside and os.path.lexists(place) and not is_ours:
        raise SaveError(f"{place}: the conflicts would be kept here, and this is another file")
    if beside or is_ours:
        changes[place] = encode_conflict_file(beside) or None
    return changes
