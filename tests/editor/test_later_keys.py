"""A config from 0.1.0 may bind keys that have since been given to new commands."""

import pytest


@pytest.mark.parametrize("table", ["stage", "all"])
def test_a_key_that_was_free_is_taken_with_no_report(editor, configure, samples, table):
    configure(f'[keys.{table}]\nW = "screen 2"\n"ctrl+f" = "screen 73"\n')
    session = editor(samples / "prison")
    assert session.message == ""
    assert session.press("W").tab.view.screen == 2
    assert session.press("ctrl+f").tab.view.screen == 73


def test_an_old_key_of_a_command_with_a_new_one_still_clashes(editor, configure, samples):
    configure('[keys.map]\nI = "undo"\nw = "redo"\n')
    assert editor(samples / "keep.tmx").message.startswith("keys.map.w: clashes with 'properties'")
