import json

import pytest

from tests.helpers.documents import MANIFEST, stage_folder
from tui_editor.core import load_stage, render_screen

GOLD, WHITE = (255, 215, 0), (255, 255, 255)


def test_stepping_and_jumping_agree(samples):
    stage = load_stage(samples / "harbour")
    table = stage.enter(1)
    for tick in range(1, 1500):
        table.step()
        assert table.rows == stage.enter(1, tick).rows


def test_phases_frames_and_offsets_follow_the_format(cli, tmp_path):
    root = stage_folder(tmp_path, s1=[[], 3, [[1, 0, 0, 5], [2, 9, 9, 126], [77, 1, 1]]])
    lines = cli("table", root, "--screen", 1, "--tick", 1, "--ticks", 2, "--json").stdout
    assert list(map(json.loads, lines.splitlines())) == [
        {"tick": 1, "key": 3, "rows": [[1, 0, 0, 0], [2, 9, 9, 127], [77, 1, 1, 0]]},
        {"tick": 2, "key": 3, "rows": [[1, 0, 0, 1], [2, 9, 9, 0], [77, 1, 1, 0]]},
    ]
    assert "gull, frame 1, offset 63,0" in cli("table", root, "--screen", 1, "--tick", 1).stdout


@pytest.mark.parametrize(
    ("drift", "phase", "offset", "period"),
    [("[0.29, 0]", 100, (29, 0), 221), ("[-0.5, 2]", 1, (-1, 2), 16), ("[0, 0]", 1, (0, 0), 3)],
)
def test_drift_is_exact_and_floored(tmp_path, drift, phase, offset, period):
    gull = load_stage(stage_folder(tmp_path, MANIFEST.replace("[0.5, 0]", drift))).directory[2]
    assert (gull.offset_at(phase), gull.period) == (offset, period)


def test_later_objects_are_in_front_and_the_picture_follows_the_tick(tmp_path):
    stage = load_stage(stage_folder(tmp_path, s1=[[], 2, [[1, 0, 0], [1, 0, 1]]]))
    assert render_screen(stage, 1).getpixel((1, 1)) == GOLD
    assert render_screen(stage, 1, tick=2).getpixel((1, 1)) == WHITE


def test_preview_plays_steps_and_restarts_on_entering_a_screen(editor, samples):
    session = editor(samples / "prison")
    session.press("P").until(lambda: session.tab.view.tick > 3)
    text = session.press("P").command("tick 20").press("3]", "[").text
    assert "tick 22" in text
    assert "3 bat -14 3 58" in " ".join(text.split())
    assert "tick 0" in session.press("n").text
    assert not session.tab.draft.is_unsaved
