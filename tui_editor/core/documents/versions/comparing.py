"""What changed between two versions of a file or a folder."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tui_editor.core.documents.kinds import Kinds
from tui_editor.core.documents.single_file import DocumentPart, SingleFile

from .reading import common_file, folder_format, likeliest_place, read_folder, read_version

BeforeAndAfter = Sequence[DocumentPart | None]  # None where there is nothing to draw


class Comparison(NamedTuple):
    lines: list[str]
    parts_to_draw: Callable[[], list[BeforeAndAfter]]


def compare(kinds: Kinds, old: Path, new: Path, real: Path | None = None) -> Comparison:
    """`real` is where a single file belongs."""
    if old.is_dir() or new.is_dir():
        return _compare_folders(kinds, old, new)
    before, after = read_version(old), read_version(new)
    real = real or likeliest_place(kinds, [new, old])
    return compare_versions(common_file(kinds, [(old, before), (new, after)], real), before, after)


def compare_versions(file: SingleFile, old: bytes | None, new: bytes | None) -> Comparison:
    if old == new:
        return Comparison(lines=[], parts_to_draw=list)
    return Comparison(file.differences(old, new), lambda: [file.parts_to_draw(old, new)])


def _compare_folders(kinds: Kinds, old: Path, new: Path) -> Comparison:
    format_ = folder_format(kinds, [old, new])
    before, after = read_folder(format_, old), read_folder(format_, new)

    def parts_to_draw() -> list[BeforeAndAfter]:
        return [
            (DocumentPart(format_, before, goto), DocumentPart(format_, after, goto))
            for goto in format_.changed_parts(before, after)
        ]

    return Comparison(format_.differences(before, after), parts_to_draw)
