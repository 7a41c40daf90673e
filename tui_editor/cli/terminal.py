"""`tui-editor terminal`: what the terminal can show."""

import sys

import click

from tui_editor.core.graphics.survey.report import findings
from tui_editor.core.settings.user_settings import load_settings

from .asking import ask_terminal
from .output import say


@click.command()
def terminal() -> None:
    """Say what this terminal can show, and which picture the editor would use."""
    settings = load_settings()
    answers = ask_terminal(sys.stdout if sys.stdout.isatty() else sys.stderr)
    say(*(f"{label:<10}{text}" for label, text in findings(settings.picture_choice(answers))))
