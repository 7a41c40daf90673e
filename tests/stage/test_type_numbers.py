"""The numbers that object types get."""

import json

import pytest

from tests.helpers.documents import CANDLE, MANIFEST, contents, stage_folder, stored
from tui_editor.core import EditorError, edit, load_stage
from tui_editor.core.stage.changes.type_numbers import new_number
from tui_editor.core.stage.model.screen import INT_MAX

ADD_OWL = "object-add art/candle.txt owl"


def number_of(root, name):
    return load_stage(root).manifest.number_of(name)


def test_only_the_same_name_and_art_give_the_same_number(tmp_path):
    (tmp_path / "candle.txt").write_text(CANDLE.replace("white", "red"))
    lines = [
        ADD_OWL,
        ADD_OWL,
        "object-add art/candle.txt moth",
        f"object-add {tmp_path}/candle.txt owl",
    ]
    numbers = []
    for at, line in enumerate(lines):
        edit(root := stage_folder(tmp_path / str(at)), line)
        numbers.append([*load_stage(root).manifest.objects][-1])
    assert numbers[0] == numbers[1]
    assert len(set(numbers)) == 3


def test_a_taken_number_is_passed_over():
    taken = set()
    for _ in range(100):
        taken.add(new_number("owl", b"", taken))
    assert len(taken) == 100
    assert max(taken) <= INT_MAX


def test_a_placeholder_does_not_turn_into_the_new_type(tmp_path):
    edit(first := stage_folder(tmp_path / "first"), ADD_OWL)
    root = stage_folder(tmp_path, s9=[[], 1, [[number_of(first, "owl"), 0, 0]]])
    edit(root, ADD_OWL)
    assert number_of(root, "owl") != number_of(first, "owl")


@pytest.mark.parametrize("leaving", ["object-remove owl", "object-renumber owl 7\nobject-remove 7"])
def test_a_number_that_was_saved_is_never_picked_again(tmp_path, leaving):
    root, numbers = stage_folder(tmp_path, "\ufeff" + MANIFEST.replace("\n", "\r\n")), set()
    for _ in range(3):
        edit(root, ADD_OWL)
        numbers.add(number_of(root, "owl"))
        edit(root, *leaving.splitlines())
    assert len(numbers) == 3
    text = contents(root)["stage.toml"].decode()
    assert text.startswith("\ufeff# A comment that edits must keep.\r\n# No longer ")
    assert text.count("\n") == text.count("\r\n")


def test_a_type_that_was_never_saved_leaves_no_comment(tmp_path):
    edit(root := stage_folder(tmp_path), ADD_OWL, "object-remove owl")
    assert "No longer" not in (root / "stage.toml").read_text()


def test_renumbering_takes_the_placements_and_comments_along(tmp_path):
    root = stage_folder(
        tmp_path, s1=[[], 2, [[1, 0, 0], [2, 0, 0]]], s7=[[], 2, [[1, 3, 3, 1], [9, 0, 0]]]
    )
    edit(root, "object-renumber candle 11")
    noted = MANIFEST.replace("format", "# No longer in the directory: 1 = 11\nformat")
    assert (root / "stage.toml").read_text() == noted.replace("objects.1", "objects.11")
    assert (stored(root)[2], stored(root, 7)[2][0]) == ([[11, 0, 0], [2, 0, 0]], [11, 3, 3, 1])
    for number, reason in ((2, "is gull"), (9, "placeholder"), (-1, "0 to"), (2**31, "0 to")):
        with pytest.raises(EditorError, match=reason):
            edit(root, f"object-renumber candle {number}")
    (root / "levels/002.lvl").write_bytes(b"\x93")
    with pytest.raises(EditorError, match="screen 2, which is damaged"):
        edit(root, "object-renumber candle")


def test_renumbering_in_a_directory_written_inline(tmp_path):
    head = MANIFEST.partition("[objects.1]")[0]
    root = stage_folder(tmp_path, head + '[objects]\n1 = { name = "a", art = "art/candle.txt" }\n')
    edit(root, "object-renumber a 5")
    assert list(load_stage(root).manifest.objects) == [5]


def test_lists_keep_the_order_of_adding_and_have_room_for_names(editor, tmp_path):
    root, names = stage_folder(tmp_path), ["owl", "moth", "newt", "lantern-fish"]
    edit(root, *(f"object-add art/candle.txt {name}" for name in names), "place lantern-fish 1 1")
    assert [entry.name for entry in load_stage(root).manifest.objects.values()][2:] == names
    session, number = editor(root), str(number_of(root, "lantern-fish"))
    for keys in (["P"], ["z", "a"]):
        assert "lantern-fish" in session.press(*keys).text
        assert number[:5] not in session.text
    assert f"number {number}" in session.press("escape").command("object lantern-fish").text


def test_the_engine_export_has_the_number(cli, tmp_path):
    edit(root := stage_folder(tmp_path), ADD_OWL, "place owl 1 1")
    assert cli("convert", root, tmp_path / "out.json").exit_code == 0
    export = json.loads((tmp_path / "out.json").read_text())
    assert export["objects"][str(export["screens"][0]["objects"][0][0])]["name"] == "owl"
