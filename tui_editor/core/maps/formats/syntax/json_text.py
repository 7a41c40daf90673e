"""Where things lie in JSON text that is known to be valid, and spelling a string in it."""

import json
import re

from .nodes import Span, Style

_STRING = r'"(?:[^"\\]++|\\.)*+"'
ITEM = re.compile(rf'([\s,]*+)(?:(({_STRING})\s*+:\s*+))?(?:({_STRING}|[^\s,\[\]{{}}"]++)|[\[{{])')
_BRACKET = re.compile(rf'(?:[^"\[\]{{}}]++|{_STRING})*+([\[\]{{}}])')
_SURROGATE = re.compile("[\ud800-\udfff]")


def bracket_ends(span: Span) -> dict[int, int]:
    """From just after each opening bracket to just after the one that closes it."""
    ends, open_at = {}, []
    for found in _BRACKET.finditer(*span):
        if found[1] in "[{":
            open_at.append(found.end())
        else:
            ends[open_at.pop()] = found.end()
    return ends


def spelled(value: object, style: Style) -> str:
    """UTF-8 can't hold a lone surrogate, so that is always escaped."""
    is_ascii = style.escapes_letters or bool(_SURROGATE.search(str(value)))
    text = json.dumps(value, ensure_ascii=is_ascii)
    return text.replace("/", "\\/") if style.escapes_slashes else text
