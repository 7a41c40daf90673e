"""The commands of the kitty graphics protocol that we use. None of them is answered."""

from base64 import standard_b64encode

from tui_editor.core.base.geometry import Point, Rect

_CHUNK = 4096  # bytes of base64, which is the most that one command may carry
_END = b"\x1b\\"
_TMUX_STRING = 500_000  # bytes; tmux drops one of a megabyte


def upload(image: int, png: bytes) -> bytes:
    return _with_data(b"i=%d" % image, png)


def print_image(png: bytes) -> bytes:
    """At the cursor, which stays where it is. It has no number, so it lasts as long as the text."""
    return _with_data(b"a=T,C=1", png)


def place(
    image: int, number: int, size: Point, part: Rect, cell: Point, offset: Point, level: int
) -> bytes:
    """Show `part` of an image of some `size`, at `offset` pixels from the top left of `cell`.

    `number` names the placement, and moves any that has it already. The cursor is left at the cell:
    without C=1, kitty 0.41 takes a narrow part for a tall one, and scrolls the window.
    """
    width, height = size
    keys = (
        (b",x=%d", part.x),
        (b",y=%d", part.y),
        (b",w=%d", part.width if part.right < width else 0),
        (b",h=%d", part.height if part.bottom < height else 0),
        (b",X=%d", offset[0]),
        (b",Y=%d", offset[1]),
        (b",z=%d", level),
    )
    given = b"".join([key % value for key, value in keys if value])
    row, column = cell[1] + 1, cell[0] + 1
    return b"\x1b[%d;%dH\x1b_Ga=p,i=%d,p=%d%b,C=1,q=2\x1b\\" % (row, column, image, number, given)


def remove(image: int, number: int) -> bytes:
    """One placement. The image is kept."""
    return b"\x1b_Ga=d,d=i,i=%d,p=%d\x1b\\" % (image, number)


def remove_all(image: int) -> bytes:
    """An image's placements."""
    return b"\x1b_Ga=d,d=i,i=%d\x1b\\" % image


def delete(image: int) -> bytes:
    """An image, with all its placements."""
    return b"\x1b_Ga=d,d=I,i=%d\x1b\\" % image


def empty(image: int) -> bytes:
    """Leaves one unplaced pixel of an image. In kitty 0.26, `delete` frees all unplaced images."""
    return remove_all(image) + b"\x1b_Gi=%d,f=24,s=1,v=1,q=2;AAAA\x1b\\" % image


def abandon() -> bytes:
    """After output was cut off anywhere: ends an upload, and deletes every image in view."""
    return b"\x1b_Gm=0,q=2;\x1b\\\x1b_Ga=d,d=A\x1b\\"


def through_tmux(commands: bytes) -> bytes:
    """For the terminal outside tmux. After each string, tmux sets that terminal's cursor again."""
    strings, start = [], 0
    while start < len(commands):
        end = commands.find(_END, start + _TMUX_STRING)
        end = len(commands) if end < 0 else end + len(_END)
        # A placement below another pane's scrolling region would scroll that pane.
        string = b"\x1b[r" + commands[start:end]
        strings.append(b"\x1bPtmux;%b\x1b\\" % string.replace(b"\x1b", b"\x1b\x1b"))
        start = end
    return b"".join(strings)


def _with_data(keys: bytes, png: bytes) -> bytes:
    text, keys, commands = standard_b64encode(png), keys + b",f=100,q=2", []
    for start in range(0, len(text), _CHUNK):
        if len(text) > _CHUNK:
            keys += b",m=%d" % (start + _CHUNK < len(text))
        commands.append(b"\x1b_G%b;%b\x1b\\" % (keys, text[start : start + _CHUNK]))
        keys = b"q=2"
    return b"".join(commands)
