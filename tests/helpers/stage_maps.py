"""A stage whose screens are told apart by colour, and where a map of it shows them."""

import threading

import msgpack
from PIL import Image

from tui_editor.core.base.geometry import Rect
from tui_editor.core.stage.render import screen_miniatures

SIZE = (160, 90)
BOX = Rect(80, 60, 60, 20)
DOT_COLOUR = (255, 255, 255)


def colour_of(number):
    return 100 + number, 20, 250 - number


def coloured_stage(folder, screens, columns=12, size=SIZE, more=""):
    """Each of those screens has a backdrop of one colour, a box, and a 16×16 object at 40,40."""
    root = folder / "coloured"
    for part in ("art", "levels", "backdrops"):
        (root / part).mkdir(parents=True)
    Image.new("RGB", (16, 16), DOT_COLOUR).save(root / "art/dot.png")
    (root / "stage.toml").write_text(
        f'format = 1\nname = "Colours"\nscreen = {list(size)}\ncolumns = {columns}\n{more}\n'
        '[objects.1]\nname = "dot"\nart = "art/dot.png"\n'
    )
    for number in screens:
        Image.new("RGB", size, colour_of(number)).save(root / f"backdrops/{number:03}.png")
        (root / f"levels/{number:03}.lvl").write_bytes(msgpack.packb([[BOX], 1, [[1, 40, 40]]]))
    return root


def camera_of(session):
    context = session.tab.context()
    return context.wide_camera or context.camera


def settled(session):
    """Once no picture is still to be made."""
    fitter = session.app.frames.window._fitter
    return session.until(lambda: session.cells and not fitter.loading())


def _dot_of(session, number, pixel):
    left, top, _, _ = session.document.manifest.area_of(number)
    x, y, _, _ = camera_of(session).project(Rect(left + pixel[0], top + pixel[1], 1, 1))
    return x, y + camera_of(session).cell_dots[1]  # below the heading


def colour_at(session, number, pixel):
    """In the terminal's real pixels, while the view is zoomed out."""
    return session.image.getpixel(_dot_of(session, number, pixel))[:3]


def cell_of(session, number, pixel):
    (x, y), (across, down) = _dot_of(session, number, pixel), camera_of(session).cell_dots
    return x // across, y // down


def made_screens(monkeypatch):
    """From now on: for each screen whose picture is drawn, the name of the thread that did it."""
    threads, draw = [], screen_miniatures._ScreenArt.image

    def noted(art, size):
        threads.append(threading.current_thread().name)
        return draw(art, size)

    monkeypatch.setattr(screen_miniatures._ScreenArt, "image", noted)
    return threads
