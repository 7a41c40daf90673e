"""Patterns as git's attribute and ignore files spell them."""

import re


def in_any_case(pattern: str) -> str:
    return "".join(f"[{char}{char.upper()}]" if char.islower() else char for char in pattern)


def exactly(name: str) -> str:
    """Matches one path, from the top of the work tree."""
    return "/" + re.sub(r"[\\*?\[]", r"\\\g<0>", name).replace("\n", "?")


def as_attribute_word(pattern: str) -> str:
    if not re.search(r'[\s"]', pattern):
        return pattern
    return '"' + re.sub(r'["\\]', r"\\\g<0>", pattern) + '"'
