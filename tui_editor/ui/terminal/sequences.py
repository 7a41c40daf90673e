"""Where each sequence that a terminal may send begins and ends, whether we know it or not.

The shapes are those of ECMA-48, with the exceptions that xterm, rxvt and the Linux console make.
A byte that the encoding doesn't define is a surrogate here.
"""

import re

ESC = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"

_CSI = r"(?:\x1b\[|[\x9b\udc9b])"
_SS3 = r"(?:\x1bO|[\x8f\udc8f])"
_STRING = r"\x1b[P\]X^_]"  # DCS, OSC, SOS, PM and APC
_STRING_OF_8_BITS = r"[\x90\x98\x9d-\x9f\udc90\udc98\udc9d-\udc9f]"
_CONTENT = r"[^\x00-\x06\x0e-\x1f]"
_PARAMETERS = r"(?!:)[ -?]*"

_WHOLE = "|".join(
    (
        _CSI + r"(?:M[^\x1b]{3}|t[^\x1b]{2}|T[^\x1b]{6})",  # the mouse, with places as characters
        _CSI + r"\[[A-E]",  # the Linux console's F1 to F5
        _CSI + r"[0-9]+\$",  # rxvt's shifted keys
        _CSI + rf"(?![MtT\[]){_PARAMETERS}[@-~]",
        _SS3 + r"[0-9;]*[@-~]",
        rf"\x1b\]{_CONTENT}*?\a",
        rf"{_STRING}{_CONTENT}*\x1b\\",
        rf"{_STRING_OF_8_BITS}{_CONTENT}*?(?:[\a\x9c\udc9c]|\x1b\\)",
        r"\x1b\\",
    )
)
_START = "|".join(
    (
        _CSI + rf"(?:[MtT][^\x1b]*|\[|{_PARAMETERS})?",
        _SS3 + r"[0-9;]*",
        rf"(?:{_STRING}|{_STRING_OF_8_BITS}){_CONTENT}*(?:\x1b\Z)?",
        ESC,
    )
)
# A whole sequence, the start of one, or a character.
TOKEN = re.compile(rf"(?P<whole>{_WHOLE})|(?P<start>{_START})|.", re.DOTALL)

_LIKE_A_REPLY = r"\x1b(?:\][0-9]+;|P[0-9;=]*[!$+][a-z|~]|P>\||_G[A-Za-z]=)|.{1000}"
_LIKE_TYPING = re.compile(
    rf"(?!{_LIKE_A_REPLY})(?:\x1b(?:\[\[?|O)?|(?:{_STRING}|[\udc80-\udc9f]).*)", re.DOTALL
)
_SHORT = re.compile(r"\x1b(?:\[[A-IOPZa-d]|O[A-FHP-Sa-d]|\\)")


def is_usual(sequence: str) -> bool:
    """Whether a whole sequence is too long or too well known to be typing that looks like one."""
    return len(sequence) > 3 or bool(_SHORT.fullmatch(sequence))


def may_be_typed(start: str) -> bool:
    """Whether the start of a sequence could as well be Escape, and other keys after it."""
    return bool(_LIKE_TYPING.fullmatch(start))
