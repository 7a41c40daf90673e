"""What git's commits show about a file of a stage that it is merging.

Git hands its driver one file. The commits that it came from hold the rest of the stage, which
tells whether a room was swapped, or a type's number has changed its meaning.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from tui_editor.core.base.blob import Blob, Files, blob_of, data_of, overlaid
from tui_editor.core.base.errors import EditorError
from tui_editor.core.documents.git.index import GitVersions, WorkTree
from tui_editor.core.documents.git.running import blob_id, git, git_bytes
from tui_editor.core.documents.merge.three_way import Conflict
from tui_editor.core.stage.changes.level_diff import screen_of
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.formats.folder import MANIFEST, is_own_name
from tui_editor.core.stage.model.manifest import SCREENS

from .stage import wider_conflict

_AUTOSTASHES = ("MERGE_AUTOSTASH", "rebase-merge/autostash", "rebase-apply/autostash")


def wider_conflict_in_git(
    file: Path, base: bytes | None, ours: bytes, theirs: bytes
) -> Conflict | None:
    """The same in the driver as later, while the file is unmerged. Nothing if git can't say."""
    if not (tree := WorkTree.around(file)):
        return None
    path = Path(os.path.realpath(file)).relative_to(tree.top)
    try:
        return _wider_conflict(tree, path, (base, ours, theirs), tree.merge_began())
    except EditorError:
        return None


@lru_cache(maxsize=SCREENS + 1)
def _wider_conflict(
    tree: WorkTree, path: Path, versions: GitVersions, merge_began: int
) -> Conflict | None:
    """`merge_began` only keeps one merge's cached answers from another's."""
    root = path.parent if path.name.lower() == MANIFEST else path.parent.parent
    name = path.relative_to(root).as_posix().lower()
    if name != MANIFEST and not screen_of(name):
        return None
    old, _, other = versions
    for base, theirs in _commits(tree, path, versions):
        commits = (base or "HEAD", "HEAD", theirs or base or "HEAD")
        base_files, _, their_files = all_files = _stage_files(tree.top, root, commits)
        if base and data_of(base_files, name) != old:
            continue
        if theirs and data_of(their_files, name) != other:
            continue
        stages = (
            Stage.from_files(overlaid(files, {name: blob_of(data)}))
            for files, data in zip(all_files, versions, strict=True)
        )
        return wider_conflict(name, *stages)
    return None


def _commits(tree: WorkTree, path: Path, versions: GitVersions) -> Iterator[tuple[str, str]]:
    """Each base and theirs that may be those of the merge under way; "" where there is none."""
    top = tree.top
    base, _, theirs = versions
    heads = [key.removeprefix("GITHEAD_") for key in os.environ if key.startswith("GITHEAD_")]
    heads += git("rev-parse", "--revs-only", "MERGE_HEAD", folder=top).split()
    for head in heads:
        with suppress(EditorError):  # they have no common ancestor
            for commit in git("merge-base", "--all", "HEAD", head, folder=top).split():
                yield commit, head
    for file in (tree.git_folder / name for name in _AUTOSTASHES):
        with suppress(OSError):
            stash = file.read_text().strip()
            yield f"{stash}^", stash
    # A rebase, a cherry-pick, a stash or a revert doesn't say which commit it applies.
    for commit, parent in _changes(top, path, theirs, "--all", "--reflog", "--not", "HEAD"):
        yield parent, commit
    yield from _changes(top, path, theirs, "HEAD")
    # A patch has no commit, so its other screens are taken to be those of its base.
    if base:
        for _, parent in _changes(top, path, base, "HEAD"):
            yield parent, ""
    yield "", ""


def _changes(top: Path, path: Path, data: bytes, *revisions: str) -> list[tuple[str, str]]:
    """The commits that changed a file to or from these bytes, each with its first parent."""
    method = git("rev-parse", "--show-object-format", folder=top).strip()
    blob = blob_id(data, method)
    search = ("--literal-pathspecs", "log", f"--find-object={blob}", "--full-history")
    form = ("--diff-merges=first-parent", "--no-patch", "--no-show-signature", "--format=%H %P")
    lines = git(*search, *form, *revisions, "--", path.as_posix(), folder=top).splitlines()
    return [(ids[0], ids[1]) for ids in map(str.split, lines) if len(ids) > 1]


def _stage_files(top: Path, root: Path, commits: tuple[str, ...]) -> list[Files]:
    """Each commit's stage.toml and level files. A backdrop is known by its id until needed."""
    listings: list[dict[str, str]] = []
    sizes: dict[str, int] = {}
    for commit in commits:
        listings.append({})
        listing = git(
            "--literal-pathspecs", "ls-tree", "-rlz", commit, f"{root.as_posix()}/", folder=top
        )
        for entry in listing.split("\0")[:-1]:
            details, _, path = entry.partition("\t")
            name = Path(path).relative_to(root).as_posix()
            _, entry_type, id_, size = details.split()
            if entry_type == "blob" and is_own_name(name):
                listings[-1][name.lower()] = id_
                if not name.lower().endswith(".png"):
                    sizes[id_] = int(size)
    data = git_bytes("show", *sizes, folder=top) if sizes else b""
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    blobs = {id_: Blob.of(data[end - size : end]) for (id_, size), end in ends}

    def content(id_: str) -> bytes:
        return git_bytes("cat-file", "blob", id_, folder=top)

    unread = {id_ for ids in listings for id_ in ids.values()} - blobs.keys()
    blobs |= {id_: Blob.encoding(id_, content, "digest") for id_ in unread}
    return [{name: blobs[id_] for name, id_ in ids.items()} for ids in listings]
