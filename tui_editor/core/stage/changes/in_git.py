"""What git's commits show about a file of a stage that it is merging.

Git hands its driver one file. The commits that it came from hold the rest of the stage, which
tells whether a room was swapped, or a type's number has changed its meaning.
"""

import hashlib
import os
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from ...base.blob import Blob, Files
from ...base.errors import EditorError
from ...editing.disputes import data_of
from ...editing.git import git, git_bytes
from ...editing.git_index import Versions, WorkTree
from ...editing.merging import Conflict
from ..folder import MANIFEST, is_own_name
from ..manifest import SCREENS
from ..model import Stage
from .level_diff import screen_of
from .merge import doubt_about


def doubt_in_git(file: Path, base: bytes | None, ours: bytes, theirs: bytes) -> Conflict | None:
    """The same in the driver as later, while the file is unmerged. Nothing if git can't say."""
    if not (tree := WorkTree.around(file)):
        return None
    path = Path(os.path.realpath(file)).relative_to(tree.top)
    try:
        return _doubt(tree.top, path, (base, ours, theirs), tree.merge_began())
    except EditorError:
        return None


@lru_cache(maxsize=SCREENS + 1)
def _doubt(top: Path, path: Path, versions: Versions, merge_began: int) -> Conflict | None:
    root = path.parent if path.name.lower() == MANIFEST else path.parent.parent
    name = path.relative_to(root).as_posix().lower()
    if name == MANIFEST or screen_of(name):
        for commits in _commits(top, path, versions[2]):
            trees = _stage_files(top, root, commits)
            if tuple(data_of(files, name) for files in trees) == versions:
                return doubt_about(name, *map(Stage.from_files, trees))
    return None


def _commits(top: Path, path: Path, theirs: bytes) -> Iterator[tuple[str, str, str]]:
    """Each base, ours and theirs that may be those of the merge under way."""
    heads = [key.removeprefix("GITHEAD_") for key in os.environ if key.startswith("GITHEAD_")]
    heads += git("rev-parse", "--revs-only", "MERGE_HEAD", folder=top).split()
    for head in heads:
        for base in git("merge-base", "--all", "HEAD", head, folder=top).split():
            yield base, "HEAD", head
    # A rebase, a cherry-pick or a stash doesn't say which commit it applies, so look for it.
    method = git("rev-parse", "--show-object-format", folder=top).strip()
    blob = hashlib.new(method, b"blob %d\0%s" % (len(theirs), theirs)).hexdigest()
    search = ("log", "--all", "--not", "HEAD", f"--find-object={blob}", "--full-history")
    form = ("--diff-merges=first-parent", "--no-patch", "--no-show-signature", "--format=%H")
    for commit in git(
        "--literal-pathspecs", *search, *form, "--", path.as_posix(), folder=top
    ).split():
        yield f"{commit}^", "HEAD", commit


def _stage_files(top: Path, root: Path, commits: tuple[str, ...]) -> list[Files]:
    """Each commit's stage.toml and level files. A backdrop's id stands in for its bytes."""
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
            _, kind, id_, size = details.split()
            if kind == "blob" and is_own_name(name):
                listings[-1][name.lower()] = id_
                if not name.lower().endswith(".png"):
                    sizes[id_] = int(size)
    data = git_bytes("show", *sizes, folder=top) if sizes else b""
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    blobs = {id_: Blob.of(data[end - size : end]) for (id_, size), end in ends}
    return [
        {name: blobs.get(id_) or Blob.of(id_.encode()) for name, id_ in ids.items()}
        for ids in listings
    ]
