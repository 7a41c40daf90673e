"""Every private name of Textual's that the editor relies on. No other file may use one.

Any release may change them, so they are checked before the terminal is touched.
"""

from collections.abc import Iterable
from importlib import import_module
from typing import Any, Protocol, cast

import textual
from textual.app import App
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip

from tui_editor.core.base.errors import EditorError

_TESTED_VERSION = "8.2"
_PARSER_MODULE = "textual._xterm_parser"


class InputParser(Protocol):
    def feed(self, data: str) -> Iterable[Message]: ...


def xterm_parser() -> InputParser:
    """What gives Textual's names to xterm's keys and mouse reports."""
    return cast(InputParser, import_module(_PARSER_MODULE).XTermParser())


def rendered_lines(screen: Screen[Any]) -> list[Strip]:
    return screen._compositor.render_strips()


class HookedApp(App[None]):
    """An app that is told of Textual's repaints and errors, which Textual then doesn't print."""

    def __init__(self, driver_class: type[Driver]) -> None:
        super().__init__(driver_class=driver_class)
        if missing := _missing_names(self):
            raise EditorError(
                f"the editor can't run on Textual {textual.__version__}, which lacks "
                f"{', '.join(missing)}; install 'textual=={_TESTED_VERSION}.*'"
            )

    def repainted(self, screen: Screen[Any]) -> None:
        raise NotImplementedError

    def fail(self, error: BaseException) -> None:
        raise NotImplementedError

    def _display(self, screen: Screen[Any], renderable: object) -> None:
        if renderable and not self._batch_count:
            self.repainted(screen)
        self.post_display_hook()

    def _handle_exception(self, error: Exception) -> None:
        self.fail(error)


def _missing_names(app: App[None]) -> list[str]:
    try:
        parser_module = import_module(_PARSER_MODULE)
    except ImportError:
        parser_module = None
    parser = getattr(parser_module, "XTermParser", None)
    compositor = getattr(Screen(), "_compositor", None)
    is_there = {
        "App._display": hasattr(App, "_display"),
        "App._handle_exception": hasattr(App, "_handle_exception"),
        "App._batch_count": hasattr(app, "_batch_count"),
        "Screen._compositor.render_strips": hasattr(compositor, "render_strips"),
        "_xterm_parser.XTermParser.feed": hasattr(parser, "feed"),
    }
    return [name for name, found in is_there.items() if not found]
