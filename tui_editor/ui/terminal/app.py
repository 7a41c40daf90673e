"""A Textual app on our driver: one grid of cells, with at most one widget laid over it."""

from typing import Any, NamedTuple

from textual.driver import Driver
from textual.geometry import Offset
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.survey.answers import Answers
from tui_editor.core.graphics.terminal.capabilities import Capabilities

from .driver import TerminalDriver
from .internals import HookedApp, rendered_lines
from .strips import cells_of

_DEFAULT_INK, _DEFAULT_PAPER = 0xD0D0D0, 0x000000


class _RenderedWidget(NamedTuple):
    widget: Widget
    cells: Grid
    corner: Offset


class TerminalApp(HookedApp):
    """The grid goes straight to the terminal. Only the overlay is rendered by Textual."""

    def __init__(self, driver: TerminalDriver) -> None:
        super().__init__(driver_class=_Bridge)
        self.driver = driver
        self.overlay: Widget | None = None
        self.failure: BaseException | None = None
        self._beneath: tuple[Grid, Capabilities] | None = None
        self._rendered: _RenderedWidget | None = None
        self._with_pixels: tuple[Widget, Grid] | None = None

    def present(self, grid: Grid, capabilities: Capabilities, *, urgent: bool) -> None:
        self._beneath = grid, capabilities
        rendered = self._rendered
        if rendered and rendered.widget is self.overlay:
            grid = grid.copy()
            grid.blit(rendered.cells, rendered.corner.x, rendered.corner.y)
            if self._with_pixels and rendered.widget in self._with_pixels[0].ancestors:
                widget, cells = self._with_pixels
                grid.blit(cells, widget.region.x, widget.region.y)
        self.driver.show(grid, capabilities, urgent=urgent)

    def show_pixels(self, widget: Widget, cells: Grid) -> None:
        """Lay cells over a part of the overlay, since viewports can't go through Textual."""
        self._with_pixels = widget, cells
        if self._beneath:
            self.present(*self._beneath, urgent=True)

    def repainted(self, screen: Screen[Any]) -> None:
        if not (self.overlay and self._beneath):
            return
        area = self.overlay.region.intersection(screen.size.region)
        cells = Grid.blank(area.size, _DEFAULT_PAPER)
        for y, line in enumerate(rendered_lines(screen)[area.y : area.bottom]):
            cells.put(0, y, cells_of(line.crop(area.x, area.right), _DEFAULT_INK, _DEFAULT_PAPER))
        self._rendered = _RenderedWidget(self.overlay, cells, area.offset)
        self.present(*self._beneath, urgent=True)

    def fail(self, error: BaseException) -> None:
        """End because of a bug, leaving it to the caller of `run` to report."""
        self.failure = self.failure or error
        self.exit(return_code=1)

    def took_terminal(self) -> None:
        """The terminal can be drawn on, though Textual has yet to make its screen."""

    def surveyed(self, answers: Answers) -> None:
        """More is known of the terminal. This may come before `took_terminal`."""

    def hung_up(self) -> None:
        """The terminal has gone. This must stop the driver, or end the program."""
        raise NotImplementedError


class _Bridge(Driver):
    """What Textual takes for its driver. It passes everything on to ours."""

    def __init__(self, app: TerminalApp, **options: Any) -> None:
        super().__init__(app, **options)
        self.app = app

    def start_application_mode(self) -> None:
        self.app.driver.start(self.process_message, self.app.hung_up, self.app.surveyed)
        self.app.took_terminal()

    def send_message(self, message: Message) -> None:
        self.app.post_message(message)

    def write(self, data: str) -> None:
        """Textual's own output isn't sent: its widgets reach the terminal as cells."""

    def disable_input(self) -> None:
        self.app.driver.stop()

    def stop_application_mode(self) -> None:
        self.app.driver.stop()
