"""Gids are read in bulk where they are plain, and one by one elsewhere, to the same result."""

import pytest

from tui_editor.core.base.errors import FormatError
from tui_editor.core.tiled import gid_lists
from tui_editor.core.tiled.parsing import parse

GIDS = [1, 0, 2**31 + 7]
PLAIN = '\n <tile gid="1"/>\r\n <tile/><tile gid="2147483655" />\n'


def layers(*datas, end="</map>"):
    text = "<map>" + "".join(f"<layer>{data}</layer>" for data in datas) + end
    return [list(layer["data"]) for layer in parse(text.encode())["layers"]]


@pytest.mark.parametrize("text", ["1,0,2147483655", "\n1,\n0,2147483655,\n", "01 +0,,2147483655"])
def test_csv(text):
    assert list(gid_lists.from_csv(text)) == GIDS
    assert list(gid_lists.from_csv(",".join([text] * 9000))) == GIDS * 9000


@pytest.mark.parametrize("bad", ["x", "-1", "1.5", "4294967296", "[1]", "true"])
def test_a_bad_gid_is_counted_from_the_start(bad):
    with pytest.raises(FormatError, match="tile 50001: expected a gid"):
        gid_lists.from_csv("12," * 50_000 + bad)


@pytest.mark.parametrize("numbers", [GIDS, [1, 0, 7 - 2**31], [1.0, "0", 2**31 + 7]])
def test_json(numbers):
    assert list(gid_lists.from_list(numbers)) == GIDS


@pytest.mark.parametrize(
    "data",
    [
        f"<data>{PLAIN}</data>",
        "<data>{}</data>".format(PLAIN.replace('"', "'")),
        f"<data>{PLAIN.replace('<tile/>', '<tile></tile>')}</data>",
        f"<data>{PLAIN.replace('<tile/>', '<tile/> 5, ')}</data>",
        f"<data>{PLAIN}<!-- <tile/> --></data>",
        f"<!-- <data><tile/></data> --><data>{PLAIN}</data>",
        f"<data>{PLAIN}</data><![CDATA[<data><tile/></data>]]>",
    ],
)
def test_elements(data):
    assert layers(data, f"<data>{PLAIN}</data>") == [GIDS, GIDS]


def test_an_error_after_plain_elements_has_its_place():
    with pytest.raises(FormatError, match="line 4, column 18: broken XML"):
        layers(f"<data>{PLAIN}</data>", end="</mop>")
