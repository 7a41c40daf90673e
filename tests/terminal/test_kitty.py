"""Real pixels by kitty's protocol, on an emulated terminal."""

from random import Random

import pytest

from tests.helpers.pixels import drawn_afresh, largest_difference, pixel_stage

KEYS = [*"hjklHJKL+-0nNiux\t ", "shift+tab", "pagedown", "end", "ctrl+a", "y", "p", "enter", "\x7f"]


@pytest.fixture
def stage(tmp_path):
    objects = [(10, 10), (14, 14, 1), (150, 84, 2), (-4, 40), (80, 45)]
    return pixel_stage(tmp_path / "stage", objects, boxes=[(0, 80, 160, 10), (30, 30, 20, 55)])


@pytest.mark.parametrize(("seed", "cell_size"), [(1, (9, 18)), (2, (8, 17)), (3, (11, 23))])
def test_after_any_keys_the_terminal_shows_the_picture_and_nothing_else(
    editor, stage, seed, cell_size
):
    chance = Random(seed)
    session = editor(stage, shows="kitty", cell_size=cell_size)
    for _ in range(15):
        keys = chance.choices(KEYS, k=3)
        session.press(*keys)
        if session.app.dialog or chance.random() < 0.2:
            session.press("?", "escape")
        assert session.image.getbbox()
        assert largest_difference(session.image, drawn_afresh(session)) == 0, keys
        if chance.random() < 0.1:
            session.resize((chance.randint(40, 100), chance.randint(12, 30)))
