from typing import NamedTuple


class WordList(NamedTuple):
    words: tuple[str, ...] = ()
