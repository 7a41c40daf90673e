"""The user's settings. The file is optional, and its parser is imported only if it exists."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_config_path

from tui_editor.core.base.locales import encoding_for
from tui_editor.core.graphics.terminal.capabilities import Capabilities
from tui_editor.core.graphics.terminal.colour import Depth


class Settings(NamedTuple):
    theme: str = "dark"
    colours: Depth | None = None
    ascii: bool = False
    mouse: bool = True
    live_solver: bool = True
    brick_types: Mapping[str, int] = {}
    keys: Mapping[str, Mapping[str, str | list[str]]] = {}

    def capabilities(self) -> Capabilities:
        """What the terminal can show, by its environment and these settings."""
        capabilities = Capabilities.detect(os.environ)
        return capabilities._replace(
            depth=self.colours or capabilities.depth,
            ascii=self.ascii,
            encoding=encoding_for(sys.stdout),
            linux_console=capabilities.linux_console and os.isatty(1),
        )


def settings_path() -> Path:
    return user_config_path("tui-editor") / "config.toml"


def load_settings() -> Settings:
    if not os.path.exists(settings_path()):
        return Settings()
    from .file import read_settings

    return Settings(**read_settings(settings_path()))
