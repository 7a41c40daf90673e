"""A Textual app on our driver: one grid of cells, with at most one widget laid over it."""

from typing import Any

from textual.app import App
from textual.widget import Widget

from tui_editor.core.graphics.cells import Grid
from tui_editor.core.graphics.colour import Look

from .driver import TerminalDriver
from .presenter import Presenter
from .strips import cells_of


class TerminalApp(App[None]):
    """The grid goes straight to the terminal. Only the overlay is rendered by Textual."""

    def __init__(self) -> None:
        super().__init__(driver_class=TerminalDriver)
        self.overlay: Widget | None = None
        self.failure: BaseException | None = None
        self._base: tuple[Grid, Look] | None = None
        self._overlaid: tuple[Widget, Grid, int, int] | None = None

    @property
    def presenter(self) -> Presenter | None:
        """None when headless, where Textual renders the grid too."""
        return self._driver.presenter if isinstance(self._driver, TerminalDriver) else None

    @property
    def window(self) -> tuple[int, int]:
        return self._driver.size if isinstance(self._driver, TerminalDriver) else self.size

    def present(self, grid: Grid, look: Look, *, urgent: bool) -> None:
        self._base = grid, look
        if self._overlaid and self._overlaid[0] is self.overlay:
            grid = grid.copy()
            grid.blit(*self._overlaid[1:])
        if isinstance(self._driver, TerminalDriver):
            self._driver.presenter.show(grid, self._driver.survey.corrected(look), urgent=urgent)

    def present_again(self) -> None:
        if self._base:
            self.present(*self._base, urgent=True)

    def _display(self, screen: Any, renderable: Any) -> None:
        """Textual calls this with each repaint."""
        if self.presenter and self.overlay and self._base and renderable and not self._batch_count:
            area = self.overlay.region.intersection(screen.size.region)
            strips = screen._compositor.render_strips()[area.y : area.bottom]
            cells = Grid.blank(area.size, 0)
            for y, strip in enumerate(strips):
                cells.put(0, y, cells_of(strip.crop(area.x, area.right), 0xD0D0D0, 0))
            self._overlaid = self.overlay, cells, area.x, area.y
            self.present_again()
        self.post_display_hook()

    def cut_off(self, signal_number: int) -> None:
        """The terminal has gone, or we were told to end. This must not return."""
        raise NotImplementedError

    def restore_terminal(self) -> None:
        if self._driver:
            self._driver.stop_application_mode()

    def fail(self, error: BaseException) -> None:
        """End because of a bug, leaving it to the caller of `run` to report."""
        self.failure = self.failure or error
        self.exit(return_code=1)

    def _handle_exception(self, error: Exception) -> None:
        if self.presenter:
            self.fail(error)
        else:
            super()._handle_exception(error)
