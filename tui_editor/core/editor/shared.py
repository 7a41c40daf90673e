"""What the tabs of one workspace have in common."""

from collections.abc import Callable
from typing import Any, Protocol, cast

from tui_editor.core.base.geometry import Point
from tui_editor.core.graphics.survey.answers import Answers
from tui_editor.core.graphics.survey.choice import PictureChoice
from tui_editor.core.graphics.theme import THEMES
from tui_editor.core.settings.user_settings import Settings


class Service(Protocol):
    """Something that a kind keeps for all its tabs, such as the solver's process."""

    def close(self) -> None: ...


class Shared:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.theme = THEMES[settings.theme]
        self.answers = Answers()
        self.capabilities = self.picture_choice.capabilities
        self.window: Point = (80, 24)
        self.clipboard: object = None
        self.pasted_text = ""  # the last that the terminal pasted
        self.mouse_dot: Point | None = None  # within its cell, if the terminal said which
        self.is_interactive = False  # otherwise nothing is asked, and saving waits for the end
        self.suspend: Callable[[], None] | None = None  # where a shell could bring us back
        self._services: dict[Callable[[], Any], Service] = {}

    @property
    def picture_choice(self) -> PictureChoice:
        return self.settings.picture_choice(self.answers)

    def adapt(self, *, settings: Settings | None = None, answers: Answers | None = None) -> None:
        """Choose the picture again, for other settings or for what the terminal has said."""
        self.settings, self.answers = settings or self.settings, answers or self.answers
        self.capabilities = self.picture_choice.capabilities

    def service[S: Service](self, make: Callable[[], S]) -> S:
        """The workspace's one instance of a class, made when it is first asked for."""
        if make not in self._services:
            self._services[make] = make()
        return cast(S, self._services[make])

    def close(self) -> None:
        for service in self._services.values():
            service.close()
