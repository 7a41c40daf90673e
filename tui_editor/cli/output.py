"""Results go to standard output and messages to standard error, always as plain text."""

import contextlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from tui_editor.core.base.locales import encoding_for
from tui_editor.core.base.text import printable
from tui_editor.core.graphics.terminal.glyphs import encodable

PATH = click.Path(path_type=Path, readable=False)  # our own errors say more than Click's
SCREEN = click.IntRange(1, 144)


def say(*lines: str) -> None:
    """Print lines of the result."""
    click.echo(_fit_for(sys.stdout, "\n".join(map(printable, lines))))


def say_json(value: object) -> None:
    import json

    click.echo(json.dumps(value, default=str))


def tell(line: str) -> None:
    """Print a message."""
    click.echo(_fit_for(sys.stderr, printable(line)), err=True)


def _fit_for(stream: object, text: str) -> str:
    return text if text.isascii() else encodable(text, encoding_for(stream))


@contextlib.contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Gives a function that shows how long work is going, on one line of a terminal."""
    due, shown = time.monotonic() + 0.3, False

    def show(text: str) -> None:
        nonlocal due, shown
        if time.monotonic() >= due and sys.stderr.isatty():
            width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            line = _fit_for(sys.stderr, printable(text))
            click.echo(f"\r{line[: width - 1]}\x1b[K", err=True, nl=False)
            due, shown = time.monotonic() + 0.1, True

    try:
        yield show
    finally:
        if shown:
            click.echo("\r\x1b[K", err=True, nl=False)
