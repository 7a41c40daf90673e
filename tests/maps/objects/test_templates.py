"""An object that is made from a template says only how it differs, in the map's own gids."""

import pytest

from tui_editor.core import load_map

RAMP = '<template><object name="ramp"><polygon points="0,0 40,0 40,-20"/></object></template>'


@pytest.mark.parametrize("form", ["tmx", "tmj"])
def test_an_outline_that_is_flipped_back_is_its_templates_again(game, form):
    (game.folder / "ramp.tx").write_text(RAMP)
    if form == "tmx":
        path = game.tmx('<object id="1" template="ramp.tx" x="8" y="40"/>')
    else:
        path = game.tmj([{"id": 1, "template": "ramp.tx", "x": 8, "y": 40}])
    before = path.read_text()
    game.do(path, "find ramp; flip")
    assert "polygon" in path.read_text()
    game.do(path, "flip")
    assert path.read_text() == before


def test_a_templates_gid_is_given_as_the_map_counts_it(game):
    torch = '<object template="keep/torch.tx" x="16" y="48"/>'
    heads = (f'<tileset firstgid="{first}" source="keep/tiles.tsx"/>' for first in (1, 101))
    near, far = (load_map(game.tmx(torch, head=head)).objects[0].gid for head in heads)
    assert far == near + 100
