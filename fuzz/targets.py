"""What is fuzzed. A target may refuse its input with an EditorError; anything else is a fault.

Targets that need files make them in the current folder.
"""

import contextlib
import re
import shutil
import zlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from textual.events import Key

from tui_editor.core.art.aseprite import decode_sheet
from tui_editor.core.art.images import decode_image
from tui_editor.core.art.text_art import decode_text_art
from tui_editor.core.base.blob import Blob, decode_text
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.progress import Progress
from tui_editor.core.bricks import checks as board_checks
from tui_editor.core.bricks.formats.board_file import decode_board, encode_board
from tui_editor.core.bricks.formats.text.forms import FORMATS, read_text
from tui_editor.core.bricks.formats.text.own import write_text
from tui_editor.core.catalog import new_workspace
from tui_editor.core.documents.conversion.converter import Conversion
from tui_editor.core.documents.merge.conflict_file import conflict_file_path, encode_conflict_file
from tui_editor.core.documents.merge.conflicted import ConflictedFile
from tui_editor.core.documents.storage.draft import AnyDraft
from tui_editor.core.documents.storage.recovery import record
from tui_editor.core.editor.completion import PathText
from tui_editor.core.editor.workspace import Workspace
from tui_editor.core.graphics.fitting import Fitter
from tui_editor.core.graphics.survey.gathering import Survey
from tui_editor.core.graphics.survey.report import findings
from tui_editor.core.settings.user_settings import Settings
from tui_editor.core.stage.checks import problems as stage_checks
from tui_editor.core.stage.conversions.tiled.importing import import_tiled
from tui_editor.core.stage.formats.folder import MANIFEST, level_name
from tui_editor.core.stage.formats.level_file import decode_level, encode_level
from tui_editor.ui.terminal.keyboard import Keyboard
from tui_editor.ui.terminal.meanings import TerminalReport
from tui_editor.ui.window import Window

from . import map_edits, seeds

_SEARCHES = ("hint", "solution")  # slow by design


class Target(NamedTuple):
    run: Callable[[bytes], object]
    seeds: Callable[[], Iterable[bytes]]


def attempt(target: Target, data: bytes) -> None:
    with contextlib.suppress(EditorError):
        target.run(data)


def _board(data: bytes) -> None:
    board = decode_board(data)
    assert encode_board(board) == data
    list(board_checks.problems(board))
    assert encode_board(read_text(write_text(board), "text")[0].require_board()) == data


def _board_text(data: bytes) -> None:
    text = decode_text(data)
    readings = [partial(read_text, text, form) for form in (None, *FORMATS)]
    for read in (*readings, partial(read_text, text, master="A", target="1,3")):
        with contextlib.suppress(EditorError):
            for parsed in read():
                board = parsed.require_board()
                assert decode_board(encode_board(board)).ids == board.ids


def _level(data: bytes) -> None:
    screen = decode_level(data).screen
    assert decode_level(encode_level(screen)) == (screen, screen.key)
    list(stage_checks.problems(_sample("old-crypt").document.with_screen(1, screen), Progress()))


def _manifest(data: bytes) -> None:
    stage = _sample("harbour").document.with_files({MANIFEST: Blob.of(data)})
    for number in stage.manifest.objects:
        sprite = stage.directory[number]
        assert sprite.frame_at(sprite.period - 1) < len(sprite.frames)


def _sheet(data: bytes) -> None:
    sheet = decode_sheet(data)
    for tag in (None, "walk"):
        sheet.art(decode_image(_sheet_picture()).frames[0], tag)


def _map(data: bytes) -> None:
    if _place_map(data, Path("map")):
        import_tiled(Conversion(Path("map"), Path("imported"), Settings()))


def _place_map(data: bytes, path: Path) -> bool:
    """False for one that might read files outside the scratch folder."""
    if re.search(rb"""\.\.|["']\s*[/\\](?!>)|&#|\\u002[ef]|\0""", data, re.IGNORECASE):
        return False
    if not Path("sheet.png").exists():
        Path("sheet.png").write_bytes(_sheet_picture())
        Path("other.tmx").write_bytes(seeds.maps()[0])
    _copy_keeps_files()
    path.write_bytes(data)
    return True


def _copy_keeps_files() -> None:
    if not Path("keep").exists():
        shutil.copytree(seeds.SAMPLES / "keep", "keep")


def _map_in_editor(data: bytes) -> None:
    """A map that opens can be drawn, whatever is chosen in it, and stays readable when edited."""
    if not _place_map(data, Path("edited.tmx")):
        return
    workspace = _workspace()
    workspace.tabs = []
    tab, window = workspace.open(Path("edited.tmx")), Window(workspace)
    with map_edits.no_refusal():
        tab.draft.problems()
        for line in Random(data).choices(seeds.MAP_LINES, k=6):
            with contextlib.suppress(EditorError):
                workspace.execute(f"pick object {len(data) % 4 + 1}")
            with contextlib.suppress(EditorError):
                workspace.execute(line)
            window.draw()
        tab.draft.format.read({"": Blob.of(tab.draft.files()[""].data)})


def _commands(data: bytes) -> None:
    _copy_keeps_files()
    for name in ("castle.bricks", "old-crypt", "keep.tmx"):
        workspace, sample = _workspace(), _sample(name)
        tab = workspace.new_tab(replace(sample, path=Path(name)))
        workspace.tabs, workspace.shared.clipboard, workspace.last_edit = [], None, None
        for line in data.decode(errors="surrogateescape").split("\n")[:8]:
            workspace.show(tab)
            with contextlib.suppress(EditorError):
                if not _is_barred(workspace, line):
                    workspace.execute(line)
        Fitter().fit(tab.renderer.canvas(tab.context()))
        tab.draft.format.read(
            {name: Blob.of(blob.data) for name, blob in tab.draft.files().items()}
        )


def _is_barred(workspace: Workspace, line: str) -> bool:
    """A command that takes a path could reach outside the scratch folder."""
    command, _ = workspace.table.lookup(re.sub(r"^[\s:0-9]*", "", line))
    paths = PathText.__metadata__  # type: ignore[attr-defined]
    return command.name in _SEARCHES or any(p.suggestions in paths for p in command.parameters)


def _keys(data: bytes) -> None:
    keyboard, step = Keyboard(), len(data) % 23 + 1
    for start in range(0, len(data), step):
        list(keyboard.feed(data[start : start + step]))
    list(keyboard.time_out())
    # Whatever came before, an arrow is an arrow.
    *_, last = keyboard.feed(b"\x1b[201~\x1b[D")
    assert isinstance(last, Key)
    assert last.key == "left"


def _replies(data: bytes) -> None:
    """Whatever a terminal says, a picture is chosen, and the report is short and safe to print."""
    survey = Survey("utf-8")
    for message in Keyboard().feed(data + b"\x1b[?62c"):
        if isinstance(message, TerminalReport):
            survey.heard(message.text)
    choice = Settings().picture_choice(survey.answers)
    assert all(1 <= dots <= 256 for dots in choice.capabilities.cell_dots)
    assert all(text.isprintable() and len(text) < 200 for _, text in findings(choice))


def _record(data: bytes) -> None:
    """The checksum is made right, or nothing would get past it."""
    Path("work.rec").write_bytes(record.MAGIC + zlib.crc32(data).to_bytes(4) + data)
    kept, sample = record.read_record(Path("work.rec")), _sample("old-crypt")
    assert kept.when
    kept.summary(sample)
    kept.overtaken_in(sample.saved)
    kept.fits(sample)


def _records() -> Iterable[bytes]:
    work = _sample("old-crypt")
    levels = [work.saved[level_name(number)].data for number in (1, 2, 3)]
    edited = work.document.with_screen(1, work.document.screen(2))
    for conflicted_files in ((), (ConflictedFile(level_name(1), *levels),)):
        data = (
            record.encode(replace(work, document=edited, conflicted_files=conflicted_files)) or b""
        )
        yield data[len(record.MAGIC) + 4 :]


def _conflict(data: bytes) -> None:
    board = Path("conflicted.bricks")
    board.write_bytes(seeds.samples("classic.bricks")[0])
    conflict_file_path(board).write_bytes(data)
    workspace = _workspace()
    workspace.tabs = []
    workspace.open(board).draft.problems()
    workspace.execute("resolve theirs")


def _conflicts() -> Iterable[bytes]:
    (base,) = seeds.samples("classic.bricks")
    ours, theirs = (encode_board(decode_board(base)._replace(title=title)) for title in "ab")
    return [
        encode_conflict_file([ConflictedFile("", base, ours, theirs)]),
        encode_conflict_file([ConflictedFile("", None, ours, base)]),
    ]


_workspace = cache(new_workspace)
_sheet_picture = cache(seeds.picture)


@cache
def _sample(name: str) -> AnyDraft:
    return _workspace().kinds.read(seeds.SAMPLES / name)[0]


TARGETS = {
    "commands": Target(_commands, seeds.command_lines),
    "tiled": Target(_map, seeds.maps),
    "map": Target(map_edits.edit_and_reread, seeds.editable_maps),
    "map-merge": Target(map_edits.compare_and_merge, lambda: seeds.editable_maps()[::3]),
    "map-editor": Target(_map_in_editor, seeds.editable_maps),
    "keys": Target(_keys, seeds.key_presses),
    "replies": Target(_replies, seeds.terminal_replies),
    "picture": Target(decode_image, seeds.pictures),
    "board": Target(_board, partial(seeds.samples, "*.bricks")),
    "board-text": Target(_board_text, seeds.board_texts),
    "conflict": Target(_conflict, _conflicts),
    "recovery": Target(_record, _records),
    "aseprite": Target(_sheet, seeds.sheets),
    "level": Target(_level, partial(seeds.samples, "*/levels/*.lvl")),
    "text-art": Target(decode_text_art, partial(seeds.samples, "*/art/*.txt")),
    "manifest": Target(_manifest, partial(seeds.samples, "*/stage.toml")),
}
