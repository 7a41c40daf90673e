"""`tui-editor merge`, which is also git's merge driver."""

import re
import shlex
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from tui_editor.core.base.blob import MIB, Files, blob_of, data_of, differing, overlaid
from tui_editor.core.base.errors import EditorError, FormatError
from tui_editor.core.base.text import plural
from tui_editor.core.base.writer import write_files
from tui_editor.core.documents.git.running import git
from tui_editor.core.documents.merge.conflict_file import conflicts_beside
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.merge.file_sets import Mergers
from tui_editor.core.documents.merge.kept_conflicts import conflict_file_changes, read_conflicts
from tui_editor.core.documents.merge.three_way import Conflict
from tui_editor.core.stage.changes.level_diff import namer, screen_of
from tui_editor.core.stage.formats.folder import MANIFEST, MANIFEST_LIMIT

from .output import PATH, say, tell
from .versions import (
    Format,
    LevelFile,
    ManifestFile,
    common_format,
    is_foreign,
    likeliest,
    read_stage,
    read_version,
)

_Choices = Mapping[int | None, str]  # the side taken in a conflict; under None, in all the others
_TAKE = "To choose, run this again with --take ours, --take theirs, or such as --take theirs:1"
_CHECK_OUT = "Keep this result with 'git add', or take their file with 'git checkout --theirs'"


class _Outcome(NamedTuple):
    versions: dict[str, bytes | None]  # of the files that had conflicts
    conflicted_files: list[ConflictedFile]  # those that still have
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
    else:
        from tui_editor.core.documents.storage.write_locks import write_locks

        merge_into = _merge_stages if any(path.is_dir() for path in paths) else _merge_file
        with write_locks([output or ours]):
            sys.exit(merge_into(paths, output or ours, choices))


def _read(paths: Sequence[Path], real: Path, from_git: bool) -> tuple[ConflictedFile, Format]:
    """Git gives an empty base where both sides added the file."""
    base, ours, theirs = map(read_version, paths)
    conflicted = ConflictedFile("", base or None, ours or b"", theirs or b"")
    names = [f"{real} ({side})" for side in ("base", "ours", "theirs")] if from_git else paths
    return conflicted, common_format(list(zip(names, conflicted.versions, strict=True)), real)


def _merge_file(paths: Sequence[Path], output: Path, choices: _Choices) -> int:
    real = likeliest([output, paths[1], paths[2], paths[0]])
    conflicted, found = _read(paths, real, from_git=False)
    mergers, earlier = _only(found), conflicts_beside(output)
    if earlier:
        now = read_version(output)
        is_in_place = now == conflicted.ours
        same_ours = is_in_place or conflicted.ours == earlier[0].ours
        _require_same_merge(output, earlier, [conflicted] if same_ours else [])
        outcome = _choose(earlier, mergers, choices, {"": now})
    else:
        outcome = _choose([conflicted], mergers, choices)
        _require_replaceable(output, conflicted, found, outcome.versions[""])
    result = outcome.versions[""]
    _require_opens(result, found)
    write_files({output: result} | conflict_file_changes(output, earlier, outcome.conflicted_files))
    return _report(outcome, output, _how_to_choose(type(found)(output).opens_as(), _TAKE))


def _require_opens(result: bytes | None, found: Format) -> None:
    try:
        if len(result or b"") > MANIFEST_LIMIT:
            raise FormatError(f"it would be over the limit of {MANIFEST_LIMIT // MIB} MiB")
        found.decode(result or b"")
    except FormatError as error:
        raise error.within(f"{found.path}: nothing merged, as the result wouldn't open") from None


def _require_replaceable(
    output: Path, conflicted: ConflictedFile, found: Format, result: bytes | None
) -> None:
    """Only what this merge has read, or would itself have written, may be replaced."""
    there = read_version(output) if output.exists() else None
    if not there or there in (*conflicted.versions, result):
        return
    data, conflicts = conflicted.outcome(found.merger())
    all_theirs = conflicted.settled((), range(len(conflicts)))
    if there not in (data, all_theirs.outcome(found.merger())[0]):
        raise EditorError(f"{output}: already exists, and is no version of this merge; remove it")


def _merge_for_git(paths: Sequence[Path], real: Path) -> int:
    """Writes only the file that git hands over, since git may be merging just to show a result."""
    try:
        conflicted, found = _read(paths, real, from_git=True)
    except FormatError:
        if real.name.lower() == MANIFEST or all(map(is_foreign, map(read_version, paths))):
            return _merge_lines(paths)
        raise
    if isinstance(found, LevelFile | ManifestFile):
        from tui_editor.core.stage.changes.merge.in_git import doubt_in_git

        sides = conflicted.ours or b"", conflicted.theirs or b""
        conflicted = conflicted._replace(
            wider_conflict=doubt_in_git(real.absolute(), conflicted.base, *sides)
        )
    outcome = _choose([conflicted], _only(found), {})
    _require_opens(outcome.versions[""], found)
    write_files({paths[1]: outcome.versions[""]})
    return _report(outcome, real, _how_to_choose(found.opens_as(), _CHECK_OUT))


def _only(found: Format) -> Mergers:
    return lambda _: found.merger()


def _merge_lines(paths: Sequence[Path]) -> int:
    """Another program's file, or a stage.toml that we can't read, merges as git would do it."""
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
        conflicted, found = _read(paths, real, from_git=True)
        data, conflicts = conflicted.outcome(found.merger())
        if not conflicts:
            _require_opens(data, found)
            write_files({paths[1]: data})
            return
    except FormatError:
        pass
    write_files({paths[1]: read_version(paths[0]) or b""})


def _merge_stages(paths: Sequence[Path], output: Path, choices: _Choices) -> int:
    from tui_editor.core.documents.storage.file_changes import file_changes
    from tui_editor.core.stage.changes.merge.rules import StageMergeRules
    from tui_editor.core.stage.changes.merge.stage import merge_stages, merger
    from tui_editor.core.stage.formats.folder import scan

    stages = [read_stage(path) for path in paths]
    base, ours, theirs = (stage.files() for stage in stages)
    in_place = output.exists() and output.samefile(paths[1])
    if not in_place and output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise EditorError(f"{output}: already exists; choose another name")
    mergers = partial(merger, name_of=namer(*(stages[at].manifest for at in (1, 2, 0))))
    files, conflicted_files, notes = merge_stages(*stages)
    earlier = read_conflicts(paths[1], scan(paths[1]), mergers, StageMergeRules)
    if earlier:
        as_given = [
            ConflictedFile(d.name, data_of(base, d.name), None, data_of(theirs, d.name))
            for d in earlier
        ]
        _require_same_merge(paths[1], earlier, [*conflicted_files, *as_given])
        # All else was merged the first time, and merging it again would raise new doubts.
        files, notes = dict(ours), []
        outcome = _choose(
            earlier, mergers, choices, {d.name: data_of(ours, d.name) for d in earlier}
        )
        tell("This merge was made before, so only its conflicts are settled now")
    else:
        outcome = _choose(conflicted_files, mergers, choices)
    files = overlaid(files, {name: blob_of(data) for name, data in outcome.versions.items()})
    _require_stage_opens(output, ours, files)
    write_files(
        file_changes(output, ours if in_place else {}, files)
        | conflict_file_changes(output, earlier if in_place else (), outcome.conflicted_files)
    )
    for note in notes:
        tell(note)
    return _report(outcome, output, _how_to_choose(output, _TAKE))


def _require_stage_opens(output: Path, ours: Files, merged: Files) -> None:
    """Damage that we already had is no reason to refuse."""
    for name in differing(ours, merged):
        if name == MANIFEST:
            _require_opens(data_of(merged, name), ManifestFile(output / name))
        elif name in merged and screen_of(name):
            _require_opens(data_of(merged, name), LevelFile(output / name))


def _require_same_merge(
    path: Path, earlier: Sequence[ConflictedFile], now: Sequence[ConflictedFile]
) -> None:
    """The same merge may run again, to choose sides. Another would bury what the first kept."""
    asked = {(conflicted.name, conflicted.base, conflicted.theirs) for conflicted in now}
    if any((old.name, old.base, old.theirs) not in asked for old in earlier):
        raise EditorError(f"{path}: has conflicts from an earlier merge; settle those first")


def _choose(
    conflicted_files: Sequence[ConflictedFile],
    mergers: Mergers,
    choices: _Choices,
    written: Mapping[str, bytes | None] = {},
) -> _Outcome:
    """`written` has the files of an earlier run, as they are now."""
    outcome, total = _Outcome({}, [], []), 0
    for conflicted in conflicted_files:
        merge = mergers(conflicted.name)
        data, conflicts = conflicted.outcome(merge)
        chosen: dict[str | None, list[int]] = {"ours": [], "theirs": [], None: []}
        for at in sorted(set(range(len(conflicts))) - conflicted.kept - conflicted.taken):
            total += 1
            chosen[choices.get(total, choices.get(None))].append(at)
        data = outcome.versions.get(conflicted.name, written.get(conflicted.name, data))
        if chosen["theirs"]:
            data = conflicted.with_theirs(chosen["theirs"], data, merge)
            outcome.versions.update((name, theirs) for name, _, theirs in conflicts[0].companions)
        outcome.versions[conflicted.name] = data
        conflicted = conflicted.settled(chosen["ours"], chosen["theirs"])
        outcome.conflicts.extend((conflicted.name, conflicts[at]) for at in chosen[None])
        if chosen[None]:
            outcome.conflicted_files.append(conflicted)
    if unknown := [number for number in choices if number is not None and not 1 <= number <= total]:
        raise EditorError(f"no conflict {unknown[0]}; this merge has {plural(total, 'conflict')}")
    return outcome


def _report(outcome: _Outcome, path: Path, advice: Sequence[str]) -> int:
    """List the conflicts. Returns the exit status."""
    for number, (name, (place, ours, theirs, *_)) in enumerate(outcome.conflicts, start=1):
        say(f"{path / name}: conflict {number}: {place}: ours {ours}; theirs {theirs}")
    if not outcome.conflicts:
        return 0
    tell(f"{plural(len(outcome.conflicts), 'conflict')} left our way for now; both sides are kept.")
    for line in advice:
        tell(line)
    return 1


def _how_to_choose(document: Path | None, otherwise: str) -> list[str]:
    if not document:
        return [otherwise]
    word = shlex.quote(str(document))
    return [
        f"Choose in the editor, with: tui-editor {word}",
        f"or list them with 'check', then: tui-editor edit {word} -c 'resolve theirs 1'",
    ]
