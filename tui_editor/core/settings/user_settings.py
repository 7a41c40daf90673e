"""The user's settings. The file is optional, and its parser is imported only if it exists."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, get_args

from platformdirs import user_config_path

from tui_editor.core.base.locales import encoding_for
from tui_editor.core.graphics.survey.answers import Answers
from tui_editor.core.graphics.survey.choice import PictureChoice, PictureMode
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.core.graphics.terminal.colour import Depth

from .choices import one_of

_PICTURE_VARIABLE = "TUI_EDITOR_PICTURE"


class Settings(NamedTuple):
    theme: str = "dark"
    colours: Depth | None = None
    picture: PictureMode = "auto"
    ascii: bool = False
    mouse: bool = True
    live_solver: bool = True
    brick_types: Mapping[str, int] = {}
    keys: Mapping[str, Mapping[str, str | list[str]]] = {}

    def picture_choice(self, answers: Answers) -> PictureChoice:
        """What the terminal can show, by its environment, its answers and these settings."""
        capabilities = Capabilities.detect(os.environ)
        assumed = capabilities._replace(
            ascii=self.ascii,
            encoding=encoding_for(sys.stdout),
            linux_console=capabilities.linux_console and os.isatty(1),
        )
        return PictureChoice(assumed, answers, self.picture, self.colours)


def settings_path() -> Path:
    return user_config_path("tui-editor") / "config.toml"


def load_settings() -> Settings:
    settings = _from_file()
    if mode := os.environ.get(_PICTURE_VARIABLE):
        return settings._replace(picture=one_of(get_args(PictureMode), mode, _PICTURE_VARIABLE))
    return settings


def _from_file() -> Settings:
    if not os.path.exists(settings_path()):
        return Settings()
    from .file import read_settings

    return Settings(**read_settings(settings_path()))
