"""A setting that is one of a few words, whether it is in the file or in the environment."""

from collections.abc import Sequence

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import shortened


def one_of[Word: str](words: Sequence[Word], value: object, setting: str) -> Word:
    for word in words:
        if word == str(value).lower():
            return word
    expected = ", ".join(words)
    raise FormatError(f"{setting}: expected one of {expected}, not '{shortened(str(value))}'")
