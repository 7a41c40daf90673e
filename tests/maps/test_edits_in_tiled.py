"""After random edits, Tiled loads a map, and its export differs by just those edits.

TILED_SEEDS may ask for more than one run on each map.
"""

import os
from random import Random

import pytest

from tests.convert.maps import needs_tiled
from tests.maps.exports import exported, unlike, without_made_up_ids
from tests.maps.map_files import REAL_MAPS, copy_of, text_of
from tests.maps.odd_maps import ODD_MAPS
from tests.maps.predicting import predicted
from tui_editor.core import edit

# Tiled 1.8 refuses the first, and doesn't know the others' word for a class.
BEYOND_TILED = ("comments among cells.tmx", "as Tiled 1.9.tmx", "as Tiled 1.9.tmj")
NAMES = [name for name in (*REAL_MAPS, *ODD_MAPS) if name not in BEYOND_TILED]


@needs_tiled
@pytest.mark.parametrize("seed", range(int(os.environ.get("TILED_SEEDS", 1))))
@pytest.mark.parametrize("name", NAMES)
def test_tiled_sees_just_the_edits(name, tmp_path, seed):
    path, chance = copy_of(name, tmp_path), Random(f"{name} {seed}")
    edits, text = predicted(path, chance), text_of(path)
    edit(path, *edits.lines)
    found, expected = (without_made_up_ids(tree, text) for tree in (exported(path), edits.tree))
    assert list(unlike(found, expected)) == [], edits.lines
