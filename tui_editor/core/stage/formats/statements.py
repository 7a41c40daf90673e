"""Valid TOML text cut into statements, each a header or a key with its comments."""

import re
from collections.abc import Iterable
from typing import NamedTuple

_STRING = r"""(?:"{3}(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*+"|'[^']*+')"""
_TOKEN = re.compile(rf"""{_STRING}|\#[^\n]*+|[\[\]{{}}\n]""", re.DOTALL)
KEY_PART = re.compile(r""""((?:\\.|[^"\\])*+)"|'([^']*+)'|([\w-]++)|(=)""")


class Statement(NamedTuple):
    above: str  # comments and blank lines
    code: str
    beside: str  # a comment on the same line

    @property
    def text(self) -> str:
        return "".join(self) + "\n" * bool(self.code)

    @property
    def is_header(self) -> bool:
        return self.code.lstrip().startswith("[")

    @property
    def path(self) -> tuple[str, ...]:
        """The parts of its header, or of its key."""
        parts = []
        for part in KEY_PART.finditer(self.code):
            if part[4]:
                break
            parts.append(part[1] or part[2] or part[3] or "")
        return tuple(parts)


def statements(text: str) -> Iterable[Statement]:
    """Ends with one that has no code, for the last comments."""
    start = line = depth = 0
    comment = None
    text += "" if text.endswith("\n") or not text else "\n"
    for token in _TOKEN.finditer(text):
        mark = token[0][0]
        depth += (mark in "[{") - (mark in "]}")
        if mark == "#" and not depth:
            comment = token.start()
        elif mark == "\n" and not depth:
            if code := text[line : token.start() if comment is None else comment].rstrip():
                yield Statement(text[start:line], code, text[line + len(code) : token.start()])
                start = token.end()
            line, comment = token.end(), None
    yield Statement(text[start:], "", "")
