"""Words for messages, and users' text made safe to show."""

import unicodedata
from collections.abc import Iterable, Sequence

# Controls, bidi and other format characters, surrogates, and line and paragraph breaks.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp", "Cn"})


def printable(text: str) -> str:
    """Spell out each character that a terminal would obey instead of showing."""
    if text.isprintable():
        return text
    return "".join(map(_spelled, text))


def _spelled(character: str) -> str:
    if unicodedata.category(character) not in _UNSAFE:
        return character
    if "\udc80" <= character <= "\udcff":  # a byte that its encoding doesn't define
        return f"\\x{ord(character) & 0xFF:02x}"
    return ascii(character)[1:-1]


def folded(name: str) -> str:
    """The same for names that differ only in letter case, or in how accents are encoded."""
    return unicodedata.normalize("NFC", name.casefold())


def key_in_a_sentence(key: str) -> str:
    """In quotes if it would pass for one of the sentence's own words, as in "set to to cellar"."""
    return f"'{key}'" if key in ("to", "from", "on") else key


def is_number(word: str) -> bool:
    """Whether it is plain digits, and few enough to be an id or a gid."""
    return word.isascii() and word.isdigit() and len(word) <= 10


def plural(count: int, noun: str) -> str:
    """`1 box`, `3 boxes`."""
    if count == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith(("x", "ch", "s")) else "s"
    return f"{count:,} {noun}{ending}"


def listed(words: Sequence[str], conjunction: str) -> str:
    """`a, b or c`."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def capitalised(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def uncapitalised(sentence: str) -> str:
    """With a small first letter, to go inside another sentence."""
    return sentence[:1].lower() + sentence[1:]


def suggestion(word: str, known: Iterable[str]) -> str:
    """`; did you mean 'x'?` for a near miss, or nothing."""
    from difflib import get_close_matches

    spellings = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold()[:100], spellings, n=1)
    return f"; did you mean '{spellings[close[0]]}'?" if close else ""


def shortened(text: str, length: int = 40) -> str:
    """Keep a message to one line when it quotes something that may be huge."""
    return text if len(text) <= length else text[: length - 1] + "…"
