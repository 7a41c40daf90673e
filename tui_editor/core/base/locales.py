"""The encoding that the user's locale asks for, which isn't always the one Python picked.

In the C locale, or one that isn't installed, Python writes UTF-8 and sets LC_CTYPE to match. From
3.15 on, it writes UTF-8 in every other locale too.
"""

import codecs
import contextlib
import io
import locale
import os
import sys
from pathlib import Path

_SET_BY_PYTHON = ("C.UTF-8", "C.utf8", "UTF-8")


def follow_locale() -> None:
    """Have the standard streams use an older locale's encoding, unless Python was told another."""
    is_told = os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8")
    if is_told or not sys.flags.utf8_mode or os.name == "nt":  # whose console takes any text
        return
    encoding = codecs.lookup(locale.getencoding()).name
    if encoding not in ("utf-8", "ascii"):
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=encoding, errors=stream.errors)


def encoding_for(stream: object) -> str:
    """The stream's encoding, or ASCII if that is UTF-8 against the locale's word."""
    encoding = codecs.lookup(getattr(stream, "encoding", None) or "utf-8").name
    given = _given_ctype()
    name = os.environ.get("LC_ALL") or given or os.environ.get("LANG")
    if encoding != "utf-8" or not name or "utf" in name.lower():
        return encoding
    is_in_force = name not in ("C", "POSIX") and given == os.environ.get("LC_CTYPE", "")
    return encoding if is_in_force and locale.getencoding() == "UTF-8" else "ascii"


def _given_ctype() -> str:
    """LC_CTYPE as it was before Python started."""
    value = os.environ.get("LC_CTYPE", "")
    if value not in _SET_BY_PYTHON:
        return value
    with contextlib.suppress(OSError):
        entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
        settings = [entry for entry in entries if entry.startswith("LC_CTYPE=")]
        return settings[-1].removeprefix("LC_CTYPE=") if settings else ""
    return "" if sys.flags.utf8_mode else value
