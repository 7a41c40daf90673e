import pytest
from PIL import Image

from tui_editor.core import EditorError
from tui_editor.core.graphics.pixels import pasting


def pasting_nothing(*_):
    pass


def refusing(*_):
    raise TypeError


@pytest.mark.parametrize("changed_paste", [pasting_nothing, refusing])
def test_a_pillow_that_pastes_differently_is_named(monkeypatch, changed_paste):
    surface = Image.new("RGB", (1, 1))
    pasting._require_working.cache_clear()
    monkeypatch.setattr(Image.Image, "paste", changed_paste)
    with pytest.raises(EditorError, match=r"can't draw with Pillow \d"):
        pasting.bare_paste(surface)
