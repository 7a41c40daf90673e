"""`tui-editor merge`, which is also git's merge driver."""

import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from ..core.base.blob import overlaid
from ..core.base.errors import EditorError, FormatError
from ..core.base.text import plural
from ..core.base.writer import write_files
from ..core.editing.disputes import (
    Dispute,
    Mergers,
    blob_of,
    dispute_changes,
    disputes_of,
    merge_files,
    read_disputes,
    stored_disputes,
)
from ..core.editing.merging import Conflict
from ..core.stage.folder import MANIFEST
from .output import PATH, say, tell
from .versions import Format, common_format, likeliest, read_stage, read_version

_Choices = Mapping[int | None, str]  # the side taken in a conflict; under None, in all the others


class _Outcome(NamedTuple):
    versions: dict[str, bytes | None]  # of the files that had conflicts
    disputes: list[Dispute]  # those that still have
    conflicts: list[tuple[str, Conflict]]  # and those conflicts, by file


def _parse_choices(_: click.Context, __: click.Parameter, words: Sequence[str]) -> _Choices:
    choices: dict[int | None, str] = {}
    for word in words:
        found = re.fullmatch(r"(ours|theirs)(?::([0-9]{1,9}(?:,[0-9]{1,9})*))?", word.lower())
        if not found:
            raise click.BadParameter(f"expected ours, theirs or such as theirs:2,3, not '{word}'")
        choices |= dict.fromkeys(map(int, found[2].split(",")) if found[2] else [None], found[1])
    return choices


@click.command("merge")
@click.argument("base", type=PATH)
@click.argument("ours", type=PATH)
@click.argument("theirs", type=PATH)
@click.option("--output", "-o", type=PATH, help="Write the result here, and leave OURS alone.")
@click.option(
    "--take",
    "choices",
    multiple=True,
    metavar="SIDE[:N,...]",
    callback=_parse_choices,
    help="Settle every conflict, or those numbered, as 'ours' or 'theirs'. May be repeated.",
)
@click.option("--git", "git_path", type=PATH, hidden=True)
@click.option("--git-bases", is_flag=True, hidden=True)
def merge(
    base: Path,
    ours: Path,
    theirs: Path,
    output: Path | None,
    choices: _Choices,
    git_path: Path | None,
    git_bases: bool,
) -> None:
    """Merge boards, level files or stages. What THEIRS changed since BASE goes into OURS.

    A conflict exits 1. The result then has our side of it, and a .conflict file beside it keeps
    both, until you choose one in the editor or with 'resolve'.
    """
    paths = (base, ours, theirs)
    if git_bases:
        _merge_bases(paths, git_path or ours)
    elif git_path:
        sys.exit(_merge_for_git(paths, git_path))
    elif any(path.is_dir() for path in paths):
        sys.exit(_merge_stages(paths, output or ours, choices))
    else:
        sys.exit(_merge_file(paths, output or ours, choices))


def _read(paths: Sequence[Path], real: Path, from_git: bool) -> tuple[Dispute, Format]:
    """Git gives an empty base where both sides added the file."""
    base, ours, theirs = map(read_version, paths)
    dispute = Dispute("", base or None, ours or b"", theirs or b"", from_git=from_git)
    names = [f"{real} ({side})" for side in ("base", "ours", "theirs")] if from_git else paths
    return dispute, common_format(list(zip(names, dispute[1:4], strict=True)), real)


def _merge_file(paths: Sequence[Path], output: Path, choices: _Choices) -> int:
    real = likeliest([output, paths[1], paths[2], paths[0]])
    dispute, found = _read(paths, real, from_git=False)
    mergers, earlier = _only(found), disputes_of(output, "")
    outcome = _choose(_resumed(output, earlier, [dispute], mergers), mergers, choices)
    write_files({output: outcome.versions[""]} | dispute_changes(output, earlier, outcome.disputes))
    return _report(outcome, output, type(found)(output).opens_as())


def _merge_for_git(paths: Sequence[Path], real: Path) -> int:
    try:
        dispute, found = _read(paths, real, from_git=True)
    except FormatError:
        if real.name.lower() == MANIFEST:
            return _merge_lines(paths)
        raise
    outcome = _choose([dispute], _only(found), {})
    # What an aborted merge left is dropped, and what is still unsettled stays.
    kept = [old for old in disputes_of(real, "") if not (old.from_git and outcome.disputes)]
    notes = dispute_changes(real, stored_disputes(real, ""), kept + outcome.disputes)
    write_files({paths[1]: outcome.versions[""]} | notes)
    return _report(outcome, real, found.opens_as())


def _only(found: Format) -> Mergers:
    return lambda _: found.merger()


def _merge_lines(paths: Sequence[Path]) -> int:
    """A stage.toml that we can't read, or another program's, merges as git would have done it."""
    from ..core.editing.git import git

    base, ours, theirs = map(str, paths)
    try:
        git("merge-file", "-L", "ours", "-L", "base", "-L", "theirs", "--", ours, base, theirs)
    except EditorError:
        return 1
    return 0


def _merge_bases(paths: Sequence[Path], real: Path) -> None:
    """Git's own merge of two common ancestors, to make the base of the real one.

    Where they conflict, either side would pass for what both branches started from, and one
    branch's choice would be dropped in silence. So the older base stands.
    """
    try:
        dispute, found = _read(paths, real, from_git=True)
        data, conflicts = dispute.outcome(found.merger())
        if not conflicts:
            write_files({paths[1]: data})
            return
    except FormatError:
        pass
    write_files({paths[1]: read_version(paths[0]) or b""})


def _merge_stages(paths: Sequence[Path], output: Path, choices: _Choices) -> int:
    from ..core.editing.file_changes import file_changes
    from ..core.stage.changes.level_diff import namer
    from ..core.stage.changes.merge import merger, with_own_numbers
    from ..core.stage.folder import scan

    stages = [read_stage(path) for path in paths]
    stages[2], numbers = with_own_numbers(*stages)
    base, ours, theirs = (stage.files() for stage in stages)
    in_place = output.exists() and output.samefile(paths[1])
    if not in_place and output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise EditorError(f"{output}: already exists; choose another name")
    mergers = partial(merger, name_of=namer(*(stages[at].manifest for at in (1, 2, 0))))
    files, disputes = merge_files(mergers, base, ours, theirs)
    earlier = read_disputes(paths[1], scan(paths[1]))
    outcome = _choose(_resumed(paths[1], earlier, disputes, mergers), mergers, choices)
    files = overlaid(files, {name: blob_of(data) for name, data in outcome.versions.items()})
    write_files(
        file_changes(output, ours if in_place else {}, files)
        | dispute_changes(output, earlier if in_place else (), outcome.disputes)
    )
    for old, new in numbers.items():
        tell(f"Their {stages[2].manifest.name_of(new)} is now object {new}; we had taken {old} too")
    return _report(outcome, output, output)


def _resumed(
    path: Path, earlier: Sequence[Dispute], now: Sequence[Dispute], mergers: Mergers
) -> list[Dispute]:
    """The same merge may run again, to choose sides. Another would bury what the first kept."""
    disputes = {dispute.name: dispute for dispute in now}
    for old in earlier:
        new = disputes.get(old.name)
        if new is None or (new.base, new.theirs) != (old.base, old.theirs):
            raise EditorError(f"{path}: has conflicts from an earlier merge; settle those first")
        if new.ours in (old.ours, old.outcome(mergers(old.name))[0]):
            disputes[old.name] = old
    return list(disputes.values())


def _choose(disputes: Sequence[Dispute], mergers: Mergers, choices: _Choices) -> _Outcome:
    outcome, total = _Outcome({}, [], []), 0
    for dispute in disputes:
        merge = mergers(dispute.name)
        data, conflicts = dispute.outcome(merge)
        chosen: dict[str | None, list[int]] = {"ours": [], "theirs": [], None: []}
        for at in sorted(set(range(len(conflicts))) - dispute.kept - dispute.taken):
            total += 1
            chosen[choices.get(total, choices.get(None))].append(at)
        dispute = dispute.settled(chosen["ours"], chosen["theirs"])
        outcome.versions[dispute.name] = dispute.outcome(merge)[0] if chosen["theirs"] else data
        outcome.conflicts.extend((dispute.name, conflicts[at]) for at in chosen[None])
        if chosen[None]:
            outcome.disputes.append(dispute)
    if unknown := [number for number in choices if number is not None and not 1 <= number <= total]:
        raise EditorError(f"no conflict {unknown[0]}; this merge has {plural(total, 'conflict')}")
    return outcome


def _report(outcome: _Outcome, path: Path, document: Path | None) -> int:
    """List the conflicts. Returns the exit status."""
    for number, (name, (place, ours, theirs, *_)) in enumerate(outcome.conflicts, start=1):
        say(f"{path / name}: conflict {number}: {place}: ours {ours}; theirs {theirs}")
    if not outcome.conflicts:
        return 0
    tell(f"{plural(len(outcome.conflicts), 'conflict')} left our way for now; both sides are kept.")
    if document:
        word = shlex.quote(str(document))
        tell(f"Choose in the editor, with: tui-editor {word}")
        tell(f"or list them with 'check', then: tui-editor edit {word} -c 'resolve theirs 1'")
    else:
        tell(
            "To choose, run this again with --take ours, --take theirs, or such as --take theirs:1"
        )
    return 1
