"""Showing the grid, in stages and maps."""

import shutil

import pytest

from tests.conftest import SAMPLES
from tests.helpers.pixels import drawn_afresh, largest_difference, pixel_stage


@pytest.fixture
def stage(tmp_path):
    return pixel_stage(tmp_path / "stage", [], screens=1)


@pytest.fixture
def keep(tmp_path):
    shutil.copytree(SAMPLES / "keep", tmp_path / "keep")
    return (SAMPLES / "keep.tmx").copy_into(tmp_path)


def steps_across(session):
    """From one of the grid's crossings to the next, in cells, on the line that has the most."""
    line = max(session.text.splitlines()[1:-2], key=lambda line: line.count("·"))
    return {len(gap) + 1 for gap in line.split("·")[1:-1]}


def test_the_grid_is_the_one_that_the_cursor_steps_by(editor, stage):
    session = editor(stage).command("zoom 100", "grid-size 8")
    assert not steps_across(session)
    assert steps_across(session.press("|")) == {8}
    assert session.message == "Showing the grid"
    assert steps_across(session.command("grid-size 5")) == {5}
    assert steps_across(session.press("g")) == {5}
    assert steps_across(session.command("zoom 400")) == {4}
    assert not steps_across(session.press("|"))


def test_among_tiles_it_is_the_tiles_own(editor, keep):
    session = editor(keep).command("zoom 100", "grid-size 5", "gridlines")
    assert min(steps_across(session)) == 5
    assert min(steps_across(session.press("t"))) == session.document.spec.tilewidth


def test_it_says_when_lines_are_left_out(editor, stage):
    session = editor(stage).command("zoom 25", "grid-size 8").press("|")
    assert session.message == "Showing one line in 2 of the grid; zoom in for the rest"
    assert steps_across(session) == {4}
    assert "no line to show" in session.command("gridlines", "grid-size 500", "gridlines").message


@pytest.mark.parametrize("document", ["stage", "keep"])
def test_in_real_pixels_it_comes_and_goes_without_a_trace(editor, request, document):
    session = editor(request.getfixturevalue(document), shows="kitty").press("l", "h")
    plain = session.image
    assert largest_difference(session.press("|", "l", "h").image, plain) > 0
    assert largest_difference(session.image, drawn_afresh(session)) == 0
    assert largest_difference(session.press("|", "l", "h").image, plain) == 0
