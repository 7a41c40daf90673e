"""A line that says `words`, then a word a line."""

from tests.word_list.model.words import WordList
from tui_editor.core.base.blob import decode_text
from tui_editor.core.base.errors import FormatError

SUFFIX = ".words"
START = b"words\n"


def decode_words(data):
    if not data.startswith(START):
        raise FormatError("line 1: expected 'words'")
    return WordList(tuple(decode_text(data.removeprefix(START)).splitlines()))


def encode_words(document):
    return START + "".join(f"{word}\n" for word in document.words).encode()
