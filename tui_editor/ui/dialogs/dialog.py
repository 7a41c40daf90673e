"""What the dialogs share. The app hands a dialog each key in turn, and waits for it."""

from collections.abc import Sequence

from textual import events
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option

from ...core.base.text import printable
from ...core.editing.workspace import Workspace

_LONGEST_LINE = 4000
_LIST_ACTIONS = {
    "up": "cursor_up",
    "down": "cursor_down",
    "shift+tab": "cursor_up",
    "tab": "cursor_down",
    "ctrl+p": "cursor_up",
    "ctrl+n": "cursor_down",
    "pageup": "page_up",
    "pagedown": "page_down",
}


class Dialog(Vertical):
    DEFAULT_CSS = """
    Dialog {
        layer: dialog;
        height: auto;
        max-height: 100%;
        max-width: 100%;
        color: $ed-ink;
        background: $ed-panel;
        border: round $ed-line;
        border-title-color: $ed-accent;
        border-title-style: bold;
        border-subtitle-color: $ed-dim;
    }
    """
    is_menu = False

    class Answered(Message):
        """A line was chosen with the mouse."""

        def __init__(self, dialog: "Dialog", line: str) -> None:
            super().__init__()
            self.dialog, self.line = dialog, line

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.choices = Choices()

    async def take(self, event: events.Event) -> str | None:
        """Act on a key or a paste. Returns the line to run, or "", once the dialog is done."""
        key = event.key if isinstance(event, events.Key) else ""
        return "" if key in ("escape", "ctrl+c") else await self.press(key, event)

    async def press(self, key: str, event: events.Event) -> str | None:
        raise NotImplementedError

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.clicked(self.choices.lines[event.option_index])

    def clicked(self, line: str) -> None:
        self.app.post_message(self.Answered(self, line))


class Choices(OptionList, can_focus=False):
    """A list of command lines, each with a label."""

    DEFAULT_CSS = """
    Choices, Choices:focus {
        border: none;
        padding: 0;
        height: auto;
        max-height: 100%;
        color: $ed-ink;
        background: $ed-panel;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        scrollbar-size-vertical: 1;
        scrollbar-color: $ed-line;
        scrollbar-background: $ed-panel;
        & > .option-list--option-highlighted {
            color: $ed-accent;
            background: $ed-panel;
            text-style: none;
        }
        & > .option-list--option-disabled { color: $ed-ink; }
        & > .option-list--option-hover { background: $ed-panel; }
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._labels: Sequence[Content] = ()
        self._lit: int | None = None

    @property
    def line(self) -> str | None:
        return None if self.highlighted is None else self.lines[self.highlighted]

    def fill(self, rows: Sequence[tuple[Content, str]], *, highlight: bool = True) -> None:
        """A row with no line is a heading."""
        self._labels, self.lines, self._lit = (
            [row[0] for row in rows],
            [row[1] for row in rows],
            None,
        )
        self.set_options([Option(label, disabled=not line) for label, line in rows])
        if highlight:
            self.highlighted = next((at for at, line in enumerate(self.lines) if line), None)

    def watch_highlighted(self, highlighted: int | None) -> None:
        """The highlighted row drops its own colours, which reversed would be a patchwork."""
        super().watch_highlighted(highlighted)
        if self._lit is not None:
            self.replace_option_prompt_at_index(self._lit, self._labels[self._lit])
        if highlighted is not None:
            lit = Content.styled(self._labels[highlighted].plain, "reverse")
            self.replace_option_prompt_at_index(highlighted, lit)
            if highlighted == 1:
                self.scroll_home(animate=False, immediate=True)  # to show a heading above it
        self._lit = highlighted

    def steer(self, key: str) -> bool:
        """Move the highlight, if that is what the key does."""
        if key in _LIST_ACTIONS and self.lines:
            getattr(self, f"action_{_LIST_ACTIONS[key]}")()
        return key in _LIST_ACTIONS


class Field(Input):
    """A line to type on."""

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
        & > .input--placeholder { color: $ed-dim; }
    }
    """

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        super().__init__(text, placeholder, select_on_focus=False)
        self.cursor_blink = False  # an idle editor sends nothing

    def on_mount(self) -> None:
        self.screen.set_focus(self)
        self.set(self.value)

    def set(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    async def take(self, event: events.Event) -> bool:
        """Type or edit. Returns whether the text changed."""
        before = self.value
        if isinstance(event, events.Paste):
            self._type(printable(event.text[:_LONGEST_LINE].strip("\n").split("\n")[0]))
        elif isinstance(event, events.Key) and event.is_printable:
            self._type(event.character or "")
        elif isinstance(event, events.Key):
            self.screen.set_focus(self)
            active = self.screen.active_bindings.get(event.key)
            if active and active.node is self:
                await self.app.run_action(active.binding.action, self)
        return self.value != before

    def _type(self, text: str) -> None:
        self.replace(text[: _LONGEST_LINE - len(self.value)], *self.selection)
