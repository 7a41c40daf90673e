"""Only keys act as keys, wherever a slow link cuts the input."""

import itertools
from random import Random

import pytest
from textual import events

from tui_editor.ui.terminal.keyboard import Keyboard

ANSWER = b"\x1b[3;4R"
KEYS = {
    b"x": "x",
    b"]": "right_square_bracket",
    "é".encode(): "é",
    "語".encode(): "語",
    b"\x1b[D": "left",
    b"\x1b[1;5C": "ctrl+right",
    b"\x1b[3~": "delete",
    b"\x1b[Z": "shift+tab",
    b"\x1bOQ": "f2",
    b"\x1b[120;5u": "ctrl+x",
    b"\x9bA": "up",
    # PuTTY
    b"\x1bOC": "ctrl+right",
    b"\x1b[12~": "f2",
    # rxvt
    b"\x1bOb": "ctrl+down",
    b"\x1b[c": "shift+right",
    b"\x1b[3$": "shift+delete",
    b"\x1b[7^": "ctrl+home",
    b"\x1b[8@": "ctrl+shift+end",
    # The Linux console
    b"\x1b[[B": "f2",
    b"\x1b[1~": "home",
    b"\x1b[34~": "f20",
}
MICE = {
    b"\x1b[M x*": "MouseDown 1 87,9",
    b"\x1b[M \xe9x": "MouseDown 1 200,87",
    b"\x1b[M \x9b\x90": "MouseDown 1 122,111",
    b"\x1b[M@qx": "MouseMove 1 80,87",
    b"\x1b[M#xx": "MouseUp 1 87,87",
    b"\x1b[Maxx": "MouseScrollDown 0 87,87",
    "\x1b[M Ōx".encode(): "MouseDown 1 299,87",
    b"\x1b[32;88;10M": "MouseDown 1 87,9",
    b"\x1b[<0;88;10M": "MouseDown 1 87,9",
    b"\x1b[<0;1500;900m": "MouseUp 1 1499,899",
}
NOTHING = [
    b"\x1b[M \0x",  # beyond the last column that the old form can give
    b"\x1b[<32;-5;12M",
    b"\x1b[<128;3;3M",
    b"\x1b[txx",
    b"\x1b[Txxqqdd",
    b"\x1b[2;4;10;88;1&w",
    b"\x1b[?62;4;22c",
    b"\x1b[>83;40900;0c",
    b"\x1b[?2026;2$y",
    b"\x1b[4;2$y",
    b"\x1b[?1u",
    b"\x1b[0n",
    b"\x1b[120~",
    b"\x1b[48;24;80;384;640t",
    b"\x1b[?1;0;256S",
    b"\x1b[?" + b"1;" * 40 + b"2c",
    b"\x1b[I",
    b"\x1b[G",
    b"\x1b[P",
    b"\x1b]11;rgb:dddd/0000/dddd\a",
    b"\x1b]lx: a title, \xc3\x9cq\x1b\\",
    b"\x1bP>|XTerm(379)\x1b\\",
    b"\x1bP1$r0;38:2::1:2:3m\x1b\\",
    b"\x1b_Gi=31;ENOENT:x\x1b\\",
    b"\x1b_xq\rd\x1b\\",
    b"\x1b^xq\x1b\\",
    b"\x1bXxq\x1b\\",
    b"\x9b?62;4c",
    b"\x90>|xterm\x9c",
]
PASTES = {b"\x1b[200~x\x1b[Dq\r\x1b[201~": "Paste x\x1b[Dq\n"}
EVERYTHING = KEYS | MICE | PASTES | dict.fromkeys(NOTHING)


def named(found):
    names = []
    for event in found:
        if isinstance(event, events.Key):
            names.append(event.key)
        elif isinstance(event, events.MouseEvent):
            names.append(f"{type(event).__name__} {event.button} {event.x},{event.y}")
        elif isinstance(event, events.Paste):
            names.append(f"Paste {event.text}")
    return names


def heard(*pieces, pause=None, **options):
    """`pause` is what arrives during a long wait after each piece; None means no wait."""
    keyboard, found = Keyboard(**options), []
    for piece in pieces:
        found += keyboard.feed(piece)
        if pause is not None:
            found += [*keyboard.feed(pause), *keyboard.time_out()]
    return named(found)


def cut(data, places):
    edges = [0, *sorted(places), len(data)]
    return [data[start:end] for start, end in itertools.pairwise(edges)]


@pytest.mark.parametrize(("data", "name"), EVERYTHING.items())
def test_each_sequence_means_one_thing_or_nothing(data, name):
    assert heard(data + b"j") == [*filter(None, [name]), "j"]


@pytest.mark.parametrize("seed", range(5))
def test_a_stream_means_the_same_however_it_is_cut(seed):
    chance = Random(seed)
    for _ in range(200):
        sent = chance.choices([*EVERYTHING, ANSWER], k=6)
        data, meant = b"".join(sent), list(filter(None, map(EVERYTHING.get, sent)))
        places = chance.sample(range(1, len(data)), chance.randrange(len(data)))
        assert heard(*cut(data, places)) == meant, cut(data, places)
        # A terminal that doesn't answer leaves a lone ESC to the clock, but nothing else.
        pieces = cut(data, [at for at in places if data[at - 1] != 0x1B])
        if not PASTES.keys() & sent:
            assert heard(*pieces, pause=b"") == meant, pieces


@pytest.mark.parametrize(("data", "name"), EVERYTHING.items())
@pytest.mark.parametrize("pause", [b"", ANSWER], ids=["silent", "multiplexer"])
def test_the_rest_of_a_sequence_is_no_typing_after_its_escape_was_let_go(data, name, pause):
    if data.startswith(b"\x1b"):
        found = heard(data[:1], data[1:], b"j", pause=pause)
        assert found == ["escape", *filter(None, [name]), "j"]


def test_a_multiplexers_answer_inside_a_sequence_does_not_end_it():
    for data, name in EVERYTHING.items():
        pieces = [part for byte in data for part in (bytes([byte]), ANSWER)]
        assert heard(*pieces, b"j") == [*filter(None, [name]), "j"]


@pytest.mark.parametrize("typed", ["x", "[", "]", "O", "P", "X", "_", "^", "]]l", "P:wq\r", "[:w"])
def test_escape_and_then_typing_is_just_that(typed):
    meant = ["escape", *heard(typed.encode())]
    assert heard(b"\x1b" + typed.encode(), pause=ANSWER) == meant
    assert heard(b"\x1b", typed.encode(), pause=b"") == meant


@pytest.mark.parametrize("typed", ["[D", "[5l", "[M x*", "OC", "]11;x", "P1$rx"])
def test_keys_that_spell_a_sequence_work_when_typed_one_by_one(typed):
    keys = [key.encode() for key in typed]
    assert heard(b"\x1b", *keys, pause=ANSWER) == ["escape", *heard(*keys)]


@pytest.mark.parametrize("start", [b"\x1b[12;", b"\x1b[M x", b"\x1b]11;rgb:dd", b"\x1b_Gi=1;x"])
def test_a_reply_that_was_cut_off_is_dropped(start):
    assert heard(start, b"\x1b[D", b"j", pause=ANSWER) == ["left", "j"]


def test_a_huge_reply_is_dropped():
    assert heard(b"\x1b_", *[b"xq" * 2000] * 500, b"\x1b", b"\\j", pause=b"") == ["j"]


def test_a_stalled_paste_goes_on_and_one_whose_end_is_lost_gives_way_to_a_key():
    assert heard(b"\x1b[200~ab", b"xq", b"\x1b[201~", pause=ANSWER) == ["Paste abxq"]
    assert heard(b"\x1b[200~ab", b"j", pause=ANSWER) == ["Paste ab", "j"]


def test_a_letter_is_read_in_the_locales_encoding():
    assert heard(b"\xe9", encoding="iso8859-1") == ["é"]
    assert heard(b"\x1b[M \xe9\xa9", encoding="iso8859-1") == ["MouseDown 1 200,136"]
    assert heard(b"\xe9", pause=ANSWER) == ["replacement_character"]


def test_shift_tab_on_the_linux_console():
    assert heard(b"\x1b\t", linux_console=True) == ["shift+tab"]
    assert heard(b"\x1b\t") == ["escape", "tab"]
