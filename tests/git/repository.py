"""Steps that the tests with real git share."""

from pathlib import Path

import msgpack

from tui_editor.core.bricks.formats.board_file import decode_board, encode_board

LEVEL = "prison/levels/037.lvl"
CANDLE = 1


def place(*objects, path=LEVEL):
    Path(path).write_bytes(msgpack.packb([[], len(objects), objects]))


def placed(path=LEVEL):
    _, key, objects = msgpack.unpackb(Path(path).read_bytes())
    assert key == len(objects)
    return objects


def retitle(path, title):
    board = decode_board(Path(path).read_bytes())
    Path(path).write_bytes(encode_board(board._replace(title=title)))


def commit(git):
    git("add", "-A")
    git("commit", "-m", "Change")


def diverge(git, ours, theirs):
    """Commit one change on `main` and another on `side`."""
    git("checkout", "-b", "side")
    theirs()
    commit(git)
    git("checkout", "main")
    ours()
    commit(git)


def diverge_in_conflict(git):
    place([CANDLE, 1, 1])
    commit(git)
    diverge(git, lambda: place([CANDLE, 2, 2]), lambda: place([CANDLE, 3, 3], [2, 9, 9]))


def has_conflict(cli, path="prison"):
    return "merge conflict" in cli("check", path).output
