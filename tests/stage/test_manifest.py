import pytest

from tests.helpers.documents import MANIFEST, contents, stage_folder, stored
from tui_editor.core import EditorError, FormatError, edit, load_stage
from tui_editor.core.stage.formats.manifest_file import decode_manifest


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("hold", "holt", "objects.1.holt: unknown key; did you mean 'hold'?"),
        ("screen =", "Screen =", "Screen: unknown key; did you mean 'screen'?"),
        ("format = 1", "format = 3\nfuture = 1", "this is format 3"),
        ("[64, 32]", "[64, 16385]", "screen[1]: expected int <= 16384"),
        ("hold = 2", "hold = 1000001", "objects.1.hold: expected int <= 1000000"),
        ("[0.5, 0]", "[0.00001, 0]", "objects.2.drift: crossing the screen takes over the limit"),
        ("[0.5, 0]", "[nan, 0]", "objects.2.drift[0]: expected float"),
        ("art/candle.txt", "art/../../x.png", "objects.1.art: 'art/../../x.png' leaves"),
        ("art/candle.txt", "/x.png", "leaves the stage's folder"),
        ("art/candle.txt", "art\\candle.txt", 'write "art/candle.txt", or'),
        ("hold = 2", "a." * 5000 + "a = 1", "nested too deeply"),
        ("objects.2", "objects.two", "objects.two: expected the object's number"),
        ('name = "Test"', "name = Test", "line 3, column 8: invalid value"),
        (
            "[objects.1]",
            '[[chapters]]\nname = "a"\nscreens = "9-145"\n[objects.1]',
            "chapters[0].screens",
        ),
    ],
)
def test_a_mistake_gets_one_line_with_its_place(cli, tmp_path, old, new, error):
    root = stage_folder(tmp_path, MANIFEST.replace(old, new, 1))
    before, result = contents(root), cli("edit", root, "-c", "box 0 0 1 1")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert result.stderr.startswith(f"tui-editor: {root}/stage.toml: ")
    assert error in result.stderr
    assert contents(root) == before


@pytest.mark.parametrize("entry", ["[objects.{}]\n", "objects.'{}'.hold = 1\n", "{} = {{}}\n"])
def test_too_many_types_are_refused_however_they_are_spelt(entry):
    entries = "".join(entry.format(number) for number in range(70_000))
    with pytest.raises(FormatError, match="65,536 types or more is over the limit"):
        decode_manifest(f"\n{entries}".encode())


def test_a_windows_path_in_double_quotes_works_where_toml_lets_it(tmp_path):
    root = stage_folder(tmp_path, MANIFEST.replace("art/candle", "art\\torch"))
    (root / "art/candle.txt").rename(root / "art/torch.txt")
    assert len(load_stage(root).directory[1].frames) == 3


def test_every_truncation_of_a_sample_reads_or_is_refused(samples):
    data, sizes = (samples / "prison/stage.toml").read_bytes(), set()
    for length in range(len(data)):
        try:
            sizes.add(len(decode_manifest(data[:length]).objects))
        except FormatError:
            sizes.add(None)
    assert sizes == {None, *range(9)}


def test_a_stage_from_windows_reads_and_keeps_its_ways(tmp_path):
    root = stage_folder(tmp_path, s1=[[], 0, []])
    text = "\ufeff" + MANIFEST.replace("art/candle", "Art\\\\candle").replace("\n", "\r\n")
    (root / "stage.toml").write_bytes(text.encode())
    (root / "art/candle.txt").rename(root / "art/candle.TXT")
    (root / "levels/001.lvl").rename(root / "levels/001.LVL")
    edit(root, "place candle 1 2", "hold candle 5")
    assert load_stage(root).directory[1].holds == (5, 5, 5)
    assert sorted(contents(root)) == ["art/candle.TXT", "levels/001.LVL", "stage.toml"]
    assert contents(root)["stage.toml"] == text.replace("hold = 2", "hold = 5").encode()


def test_directory_edits_keep_comments_and_numbers(tmp_path):
    root = stage_folder(tmp_path, s1=[[], 2, [[2, 0, 0], [3, 0, 0]]])
    edit(root, "object-rename candle tall candle", "drift gull -0.25 1", "period gull 40")
    assert 'name = "tall candle"  # and this one' in (root / "stage.toml").read_text()
    edit(root, "property gull sound caw.ogg", "property gull damage 2", "object-remove 1")
    edit(root, "object-add art/candle.txt lamp")
    objects = load_stage(root).manifest.objects
    assert [entry.name for entry in objects.values()] == ["gull", "lamp"]
    assert objects.keys() & {1, 2, 3} == {2}
    assert (objects[2].drift, objects[2].period) == ((-0.25, 1), 40)
    assert objects[2].properties == {"sound": "caw.ogg", "damage": 2}
    assert (root / "stage.toml").read_text().startswith("# A comment")
    assert stored(root)[2] == [[2, 0, 0], [3, 0, 0]]
    with pytest.raises(EditorError, match="gull is in use on 1 screen"):
        edit(root, "object-remove gull")
    with pytest.raises(EditorError, match=r"'hold' lists 2, but .* has 3 frames"):
        edit(root, "hold lamp 1 2")


def test_a_chapter_takes_its_screens_from_the_others(tmp_path):
    root = stage_folder(tmp_path)
    edit(root, "chapter One 1-10", "chapter Two 4-5, 20", "screen 4", "music two.ogg")
    edit(root, "chapter-rename One The first", "chapter Three", "chapter-remove Three")
    assert load_stage(root).manifest.chapters == (
        ("The first", {2, 3, 6, 7, 8, 9, 10}, ""),
        ("Two", {4, 5, 20}, "two.ogg"),
    )


def test_an_edit_changes_only_its_own_lines_in_any_layout(tmp_path):
    text = (
        MANIFEST
        + """
# Not an entry: [objects.9]
[objects.2.properties]
note = '''
[objects.3]
'''

[[chapters]]
name = "Between"
screens = 1

  [ objects . "3" ]  # oddly spelt
  name = "odd"
  art = "art/candle.txt"
  hold = 7

[objects.4]
name = "last"
art = "art/candle.txt"
# The end.
"""
    )
    root = stage_folder(tmp_path, text)
    edit(root, "hold odd 8", "drift gull 2", "title New", "chapter-rename Between Amid")
    changes = {"= 7": "= 8", "[0.5, 0]": "[2, 0]", "Test": "New", "Between": "Amid"}
    for old, new in changes.items():
        text = text.replace(old, new)
    assert (root / "stage.toml").read_text() == text
    edit(root, "object-remove odd", "object-add art/candle.txt fifth")
    objects = load_stage(root).manifest.objects
    assert [entry.name for entry in objects.values()] == ["candle", "gull", "last", "fifth"]
    assert objects[2].properties == {"note": "[objects.3]\n"}
