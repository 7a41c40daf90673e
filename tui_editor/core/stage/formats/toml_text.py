"""TOML as text: cut into statements, counted at a glance, and spelled on one line.

This is our only TOML lexer. It finds where things start and end, and leaves values to tomllib.
tomllib drops comments and layout. tomlkit keeps them, but takes 550 ms to parse a directory of
2,000 types, where cutting it into statements takes 21 ms. Counting its types takes 4 ms, against
tomllib's 60 ms.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

_STRING = r"""(?:"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*+"|'[^']*+')"""
_COMMENT = r"\#[^\n]*+"
_TOKEN = re.compile(rf"{_STRING}|{_COMMENT}|[\[\]{{}}\n]", re.DOTALL)
_KEY_PART = re.compile(
    r""""(?P<basic>(?:\\.|[^"\\])*+)"|'(?P<literal>[^']*+)'|(?P<bare>[\w-]++)|(?P<equals>=)"""
)
# A number as the key of a table, however TOML spells it. Strings and comments are stepped over.
# The text has not been parsed yet, so a string ends with its line at the latest.
_NUMBERED_TABLE = (
    rb"""objects["']?[ \t]*+\.[ \t]*+["']?([0-9]++)"""
    rb"""|[\n{,][ \t]*+["']?([0-9]++)["']?[ \t]*+(?:=[ \t]*+\{|\.[ \t]*+["'a-z])"""
    rb"""|\#[^\n]*+|=[ \t]*+(?:"{3}.*?"{3}|'{3}.*?'{3}|"[^"\n]*+"|'[^'\n]*+')"""
)


class Statement(NamedTuple):
    """A header, or a key with its value, and the comments that go with it."""

    above: str  # comments and blank lines
    code: str
    beside: str  # a comment on the same line

    @property
    def text(self) -> str:
        line_end = "\n" if self.code else ""
        return self.above + self.code + self.beside + line_end

    @property
    def is_header(self) -> bool:
        return self.code.lstrip().startswith("[")

    @property
    def path(self) -> tuple[str, ...]:
        """The parts of its header, or of its key."""
        parts = []
        for part in _KEY_PART.finditer(self.code):
            if part["equals"]:
                break
            parts.append(part["bare"] or part["basic"] or part["literal"] or "")
        return tuple(parts)

    def code_for(self, value: object) -> str:
        """Its key, as it is spelled, with another value."""
        equals = next(part for part in _KEY_PART.finditer(self.code) if part["equals"])
        return f"{self.code[: equals.end()]} {inline(value)}"


def statements(text: str) -> Iterator[Statement]:
    """The statements of valid TOML. The last has no code, and holds the closing comments."""
    if text and not text.endswith("\n"):
        text += "\n"
    start = line_start = depth = 0
    comment_start = None
    for token in _TOKEN.finditer(text):
        first = token[0][0]
        if first in "[{":
            depth += 1
        elif first in "]}":
            depth -= 1
        elif first == "#" and not depth:
            comment_start = token.start()
        elif first == "\n" and not depth:
            line_end = token.start()
            code_end = line_end if comment_start is None else comment_start
            if code := text[line_start:code_end].rstrip():
                beside = text[line_start + len(code) : line_end]
                yield Statement(text[start:line_start], code, beside)
                start = token.end()
            line_start, comment_start = token.end(), None
    yield Statement(text[start:], "", "")


def count_numbered_tables(data: bytes, most: int) -> int:
    """How many different numbers are the keys of tables. Counting stops at `most`."""
    numbers = set()
    for found in re.finditer(_NUMBERED_TABLE, data, re.DOTALL):
        if found.lastindex:
            numbers.add(found[found.lastindex])
            if len(numbers) == most:
                break
    return len(numbers)


def inline(value: object) -> str:
    """A value as TOML on one line."""
    import tomlkit  # which reading a stage doesn't need

    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {inline(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return str(tomlkit.item(cast(Any, value)).as_string())
