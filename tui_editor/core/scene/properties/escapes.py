"""Any text on one command line: with `--escapes`, a backslash and an n are a line break."""

import re

from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import quoted
from tui_editor.core.editor.replies import Prompt

_LETTERS = {"\n": "n", "\r": "r", "\t": "t", "\\": "\\"}
_MEANINGS = {letter: character for character, letter in _LETTERS.items()}
_ESCAPE = re.compile(r"\\(u\{[0-9a-fA-F]{1,5}\}|.?)", re.DOTALL)


def prompt_with(start: str, text: str) -> Prompt:
    """A command line that ends in some text, to be edited or typed over."""
    if not text:
        return Prompt(f"{start} ")
    if not text.isprintable():
        return Prompt(f"{start} --escapes {quoted(''.join(map(_escaped, text)))}")
    return Prompt(f"{start} {quoted(text)}", suggested=quoted(text))


def _escaped(character: str) -> str:
    if character in _LETTERS:
        return "\\" + _LETTERS[character]
    return character if character.isprintable() else f"\\u{{{ord(character):x}}}"


def unescaped(text: str) -> str:
    return _ESCAPE.sub(_meaning, text)


def _meaning(escape: re.Match[str]) -> str:
    code = escape[1]
    if code.startswith("u{"):
        return chr(int(code[2:-1], 16))
    if code not in _MEANINGS:
        raise EditorError(f"'{escape[0]}' means nothing; use \\n, \\t, \\r, \\\\ or \\u{{a0}}")
    return _MEANINGS[code]
