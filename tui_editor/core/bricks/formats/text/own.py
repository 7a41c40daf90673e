"""Our own text form, which holds any board without loss. docs/board-text.md describes it."""

import json
import re
from collections.abc import Iterator

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import suggestion
from tui_editor.core.bricks.model.board import BRICK_TYPES, FRAME_ID, MAX_ID, WATER_ID, Board, Floor

from .lines import (
    TextLine,
    Token,
    enough_rows,
    located,
    numbered_lines,
    picture_rows,
    quoted,
    tokens,
)
from .sketch import ParsedBoard, Sketch

_FIXED = {"#": FRAME_ID, "~": WATER_ID}
_FLOORS: dict[str, Floor] = {"+": "target", "=": "gate", "^": "trap", "@": "hole"}
_FIXED_MARKS = {brick: mark for mark, brick in _FIXED.items()}
_FLOOR_MARKS: dict[Floor | None, str] = {floor: mark for mark, floor in _FLOORS.items()}
_TILE = re.compile(r"\.|(?P<brick>[#~]|[^\W_]{1,20})?(?P<floor>[+=^@])?")
_KEYS = ("title", "side", *BRICK_TYPES, "highest id", "type bytes", "form bytes", "tail")
_MASTER = "M"  # unless a line names the masters


def looks_like_ours(lines: list[TextLine]) -> bool:
    text = "\n".join(line.text for line in lines)
    return any(_key(line) in _KEYS for line in lines) or ("+" in text and "*" not in text)


def read_own(lines: list[TextLine], codes: bytes) -> ParsedBoard:
    lines = [line for line in lines if line.text and not line.text.lstrip().startswith("//")]
    fields = _fields([line for line in lines if ":" in line.text])
    rows = _rows([line for line in lines if ":" not in line.text], fields.get("side"))
    sketch = Sketch(rows, _title(fields["title"]) if "title" in fields else "")
    for tile, token in located(rows):
        match = _TILE.fullmatch(token.text)
        if not match:
            raise token.unexpected("a brick's letter or number, or one of . # ~ + = ^ @")
        if match["brick"]:
            sketch.put(_name(token._replace(text=match["brick"])), tile, token)
        if match["floor"]:
            sketch.floors[tile] = _FLOORS[match["floor"]]
    _assign_types(sketch, fields)
    parsed = sketch.parsed(codes)
    return parsed._replace(board=_with_raw_bytes(parsed.require_board(), fields))


def write_text(board: Board) -> str:
    """A board as text that reads back as the same bytes."""
    lines = [f"title: {_written_title(board.title)}".rstrip()]
    if board.side < 2:  # too small for spaces to show where its tiles part
        lines.append(f"side: {board.side}")
    loose = [brick for brick in board.bricks() if brick not in _FIXED_MARKS]
    for brick_type in BRICK_TYPES:
        bricks = [str(brick) for brick in loose if board.type_of(brick) == brick_type]
        if bricks and brick_type != "plain":
            lines.append(f"{brick_type}: {' '.join(bricks)}")
    lines += ["", *_picture(board)]
    pictured = read_own(numbered_lines("\n".join(lines)), board.codes).require_board()
    raw = list(_raw_lines(board, pictured))
    return "\n".join([*lines, "", *raw]).rstrip() + "\n"


def _key(line: TextLine) -> str | None:
    key, colon, _ = line.text.partition(":")
    return " ".join(key.lower().split()) if colon else None


def _values(line: TextLine | None, pattern: str = r"[^\s,]+") -> list[Token]:
    return tokens(line, pattern, line.text.index(":") + 1) if line else []


def _fields(lines: list[TextLine]) -> dict[str, TextLine]:
    fields: dict[str, TextLine] = {}
    for line in lines:
        key = _key(line) or ""
        if key not in _KEYS:
            raise line.error(line.indent, f"unknown key {quoted(key)}{suggestion(key, _KEYS)}")
        if key in fields:
            raise line.error(line.indent, f"'{key}' was already given in row {fields[key].row}")
        fields[key] = line
    return fields


def _rows(lines: list[TextLine], stated: TextLine | None) -> list[list[Token]]:
    side = _number(_whole_value(stated)) if stated else None
    rows = [tokens(line) for line in enough_rows(lines)] if side == 1 else picture_rows(lines)
    if stated and side != max([len(rows), *map(len, rows)]):
        raise _whole_value(stated).error(f"the picture's side is not {side}")
    if not rows and not stated:
        raise FormatError("there is no picture of a board")
    return rows


def _whole_value(line: TextLine) -> Token:
    values = _values(line, r"\S.*")
    return values[0] if values else Token(line, len(line.text), "")


def _number(token: Token, low: int = 0, high: int = MAX_ID) -> int:
    if not re.fullmatch("[0-9]{1,3}", token.text) or not low <= int(token.text) <= high:
        raise token.unexpected(f"a number from {low} to {high}")
    return int(token.text)


def _name(token: Token) -> int | str:
    return _number(token, low=1) if token.text.isdigit() else _FIXED.get(token.text, token.text)


def _title(line: TextLine) -> str:
    token = _whole_value(line)
    try:
        return str(json.loads(token.text)) if token.text.startswith('"') else token.text
    except json.JSONDecodeError as error:
        cause = "a title that starts with a quote must be one JSON string"
        raise line.error(token.column + error.pos, cause) from None


def _written_title(title: str) -> str:
    if title.isprintable() and title == title.strip() and not title.startswith('"'):
        return title
    spelled = (json.dumps(letter, ensure_ascii=not letter.isprintable()) for letter in title)
    return '"' + "".join(letter[1:-1] for letter in spelled) + '"'


def _assign_types(sketch: Sketch, fields: dict[str, TextLine]) -> None:
    for brick_type in BRICK_TYPES:
        for token in _values(fields.get(brick_type)):
            name = _name(token)
            if name not in sketch.bricks:
                raise token.error(f"the picture has no brick {quoted(token.text)}")
            if sketch.types.setdefault(name, brick_type) != brick_type:
                raise token.error(f"brick {quoted(token.text)} is already {sketch.types[name]}")
    if "master" not in fields:
        sketch.types.setdefault(_MASTER, "master")


def _numbers(line: TextLine | None, shape: str, *ranges: tuple[int, int]) -> Iterator[list[int]]:
    """The numbers of each item of a list such as `3,6=224 0,1=7`."""
    for token in _values(line, r"\S+"):
        match = re.fullmatch(re.sub("[A-Z]+", "([0-9]+)", shape), token.text)
        if not match:
            raise token.unexpected(shape)
        yield [
            _number(Token(token.line, token.column + match.start(group), match[group]), *limits)
            for group, limits in enumerate(ranges, 1)
        ]


def _with_raw_bytes(board: Board, fields: dict[str, TextLine]) -> Board:
    """Apply the lines that hold what a picture can't."""
    types, forms = bytearray(board.types), bytearray(board.forms)
    if "highest id" in fields:
        highest = _number(_whole_value(fields["highest id"]))
        types = types[:highest].ljust(highest, b"\0")
    byte, across = (0, 255), (0, board.side - 1)
    for brick, code in _numbers(fields.get("type bytes"), "ID=BYTE", (1, len(types)), byte):
        types[brick - 1] = code
    for x, y, form in _numbers(fields.get("form bytes"), "X,Y=BYTE", across, across, byte):
        forms[board.offset((x, y))] = form
    return board._replace(types=bytes(types), forms=bytes(forms), tail=_tail(fields.get("tail")))


def _tail(line: TextLine | None) -> bytes:
    if line is None:
        return b""
    token = _whole_value(line)
    try:
        return bytes.fromhex(token.text)
    except ValueError:
        raise token.unexpected("pairs of hexadecimal digits") from None


def _picture(board: Board) -> list[str]:
    marks = {}
    for tile in board.area.points():
        brick = board.id_at(tile)
        name = _FIXED_MARKS.get(brick, str(brick)) if brick else ""
        floor = _FLOOR_MARKS.get(board.floor_at(tile), "")
        marks[tile] = (name + floor) or "."
    width, across = max(map(len, marks.values()), default=0), range(board.side)
    return [" ".join(marks[x, y].ljust(width) for x in across).rstrip() for y in across]


def _raw_lines(board: Board, pictured: Board) -> Iterator[str]:
    """The lines that turn the board that the picture gives into the real one."""
    if len(board.types) != len(pictured.types):
        yield f"highest id: {len(board.types)}"
    types = [
        f"{brick}={code}"
        for brick, code in enumerate(board.types, 1)
        if code != (pictured.type_code(brick) or 0)
    ]
    forms = [
        f"{x},{y}={board.form_at((x, y))}"
        for x, y in board.area.points()
        if board.form_at((x, y)) != pictured.form_at((x, y))
    ]
    lists = {"type bytes": " ".join(types), "form bytes": " ".join(forms), "tail": board.tail.hex()}
    yield from (f"{key}: {values}" for key, values in lists.items() if values)
