"""A line to type on."""

from textual import events
from textual.widgets import Input
from textual.widgets.input import Selection

from tui_editor.core.base.text import printable

_LONGEST_LINE = 4000


class Field(Input):
    DEFAULT_CSS = """
    Field, Field:focus {
        border: none;
        height: 1;
        width: 1fr;
        padding: 0;
        color: $ed-ink;
        background: $ed-bar;
        background-tint: transparent;
        & > .input--cursor { color: $ed-accent; background: $ed-bar; text-style: reverse; }
        & > .input--selection { color: $ed-accent; background: $ed-bar; text-style: reverse; }
        & > .input--placeholder { color: $ed-dim; }
    }
    """

    def __init__(self, text: str = "", placeholder: str = "", suggested: str = "") -> None:
        """`suggested` is a part of the text that starts out selected, so typing replaces it."""
        super().__init__(text, placeholder, select_on_focus=False)
        self.cursor_blink = False  # an idle editor sends nothing
        self._suggested = suggested

    def on_mount(self) -> None:
        self.screen.set_focus(self)
        self.set(self.value)
        if self._suggested:
            start = self.value.rindex(self._suggested)
            self.selection = Selection(start, start + len(self._suggested))

    def set(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    async def take(self, event: events.Event) -> bool:
        """Type or edit. Returns whether the text changed."""
        before = self.value
        if isinstance(event, events.Paste):
            first_line, _, _ = event.text[:_LONGEST_LINE].strip("\n").partition("\n")
            self._type(printable(first_line))
        elif isinstance(event, events.Key) and event.is_printable:
            self._type(event.character or "")
        elif isinstance(event, events.Key):
            self.screen.set_focus(self)
            active = self.screen.active_bindings.get(event.key)
            if active and active.node is self:
                await self.app.run_action(active.binding.action, self)
        return self.value != before

    def _type(self, text: str) -> None:
        start, end = sorted(self.selection)
        ending = self.value[end:].removesuffix('"')
        if self._suggested and ending.startswith("."):  # the suggested name's, such as .bricks
            if "." in text:
                end += len(ending)
            elif text == " " and ending == self.value[end:]:
                start = end = len(self.value)
        self.replace(text[: _LONGEST_LINE - len(self.value)], start, end)
