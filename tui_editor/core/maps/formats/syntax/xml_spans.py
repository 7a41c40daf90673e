"""Where things lie in XML text. Expat has found it well formed, but can't say where they end."""

import re
from collections.abc import Iterator
from functools import lru_cache

from .nodes import Span

_ATTRIBUTES = r"""(?:[^>"'/]++|"[^"]*+"|'[^']*+')*+"""
_ASIDE = r"!--.*?-->|!\[CDATA\[.*?]]>|\?.*?\?>"  # after a `<`; what looks like a tag in it is none
START_TAG = re.compile(rf"<(?P<tag>[^\s/>!?]++)(?P<attributes>{_ATTRIBUTES})(?P<empty>/?)>")
_CONTENT = re.compile(
    rf"(?P<lead>[ \t\r\n]*+)(?:{START_TAG.pattern}|<(?:{_ASIDE})|[^<]*[^< \t\r\n])", re.DOTALL
)
_PROLOGUE = re.compile(rf"(?:[^<]++|<(?:{_ASIDE}|!(?:[^>\"']|\"[^\"]*\"|'[^']*')*>))*+", re.DOTALL)


def start_tag(source: str, position: int) -> re.Match[str]:
    opening = START_TAG.match(source, position)
    assert opening
    return opening


def root_span(text: str) -> Span:
    prologue = _PROLOGUE.match(text)
    start = prologue.end() if prologue else 0
    opening = start_tag(text, start)
    if text.rstrip().endswith(closing := f"</{opening['tag']}>"):  # which spares a search
        return Span(text, start, text.rindex(closing) + len(closing))
    return Span(text, start, _end_of(opening))


def pieces_of(source: str, position: int, end: int) -> Iterator[tuple[str, str, Span]]:
    """Each element, comment or text up to an end tag: the space before it, any tag, and itself."""
    while found := _CONTENT.match(source, position, end):
        lead, tag = found.group("lead", "tag")
        position = _end_of(found) if tag else found.end()
        yield lead, tag or "", Span(source, found.end("lead"), position)


def _end_of(opening: re.Match[str]) -> int:
    if opening["empty"]:
        return opening.end()
    depth = 1
    for found in _tags_named(opening["tag"]).finditer(opening.string, opening.end()):
        if found["opens"]:
            depth += 1
        elif found["closes"]:
            depth -= 1
        if not depth:
            break
    return found.end()


@lru_cache(maxsize=64)
def _tags_named(tag: str) -> re.Pattern[str]:
    name = re.escape(tag)
    opens, closes = rf"{name}(?=[\s>]){_ATTRIBUTES}>", rf"/{name}\s*>"
    return re.compile(rf"<(?:(?P<closes>{closes})|(?P<opens>{opens})|{_ASIDE})", re.DOTALL)
