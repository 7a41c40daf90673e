"""Dialogs and messages cover the picture in a real terminal, which is then whole again."""

from tests.real_terminals.game import Game, open_game
from tests.real_terminals.sighting import Search, count_white

ZOOM = 8  # the picture is then larger than the window
CURSOR = (620, 340, 668, 388)


def test_dialogs_and_messages_cover_the_picture_for_as_long_as_they_last(terminal):
    game = Game()
    open_game(terminal, game)
    terminal.type(f":cursor 80 45\n:zoom {ZOOM}00\n")
    picture = game.picture(ZOOM)
    left, top = terminal.until_shows(picture.crop((400, 200, 600, 300)))
    (columns, rows), (width, height) = terminal.size, terminal.cell_size
    # All of the picture that lies between the bars, with the window's corner as 0,0.
    x, y = 400 - left, 200 - top + height
    canvas = picture.crop((x, y, x + columns * width, y + (rows - 3) * height))
    cursor = (CURSOR[0] - x, CURSOR[1] - y, CURSOR[2] - x, CURSOR[3] - y)
    terminal.until_shows(canvas, [cursor])
    search = Search(canvas, terminal.tolerance, [cursor])

    def fault_in_cover(screenshot):
        wrong = search.at((0, height), screenshot).wrong
        if not (box := wrong.getbbox()):
            return "Nothing covers the picture"
        left, top, right, bottom = box
        if left % width or right % width or top % height or bottom % height:
            return f"The picture is covered in {box}, which isn't whole cells"
        wrong.paste(255, cursor)
        cover = wrong.crop(box)
        if (through := cover.width * cover.height - count_white(cover)) > width * height / 2:
            return f"{through} pixels of the picture show through {box}"
        shades = screenshot.crop((left, top + height, right, bottom + height)).getcolors(16)
        return shades and f"There is no text in {box}"

    for keys in ("O", ":", ":nonsense\n"):  # a list, the command line, and an error
        terminal.type(keys)
        terminal.until_screen(fault_in_cover)
        terminal.press("Escape")
        terminal.until_shows(canvas, [cursor])
