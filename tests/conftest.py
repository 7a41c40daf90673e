import contextlib
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from tests.helpers.editor import RunningEditor
from tests.helpers.stopwatch import stopwatch as stopwatch
from tui_editor.cli.main import main
from tui_editor.core.bricks.solver import live

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SAMPLES = Path(__file__).parent.parent / "sample_levels"


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep settings, unsaved work and locks away from the real user's."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
    for name in (
        "NO_COLOR",
        "COLORTERM",
        "SSH_CONNECTION",
        "COLUMNS",
        "LINES",
        "TMUX",
        "STY",
        "TERM_PROGRAM",
        "TUI_EDITOR_PICTURE",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm-256color")
    return home


@pytest.fixture(autouse=True)
def patient_solver(monkeypatch):
    """A search ends by its answer or its memory, however busy the machine is."""
    for name in ("QUICK", "THOROUGH"):
        monkeypatch.setattr(live, name, getattr(live, name)._replace(seconds=3600))


@pytest.fixture
def configure(private_home):
    """Writes the user's config.toml."""

    def write(text):
        path = private_home / "config/tui-editor/config.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    return write


@pytest.fixture
def cli():
    """Runs the command line in this process."""

    def run(*words, **options):
        return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False, **options)

    return run


@pytest.fixture
def editor():
    """Opens the real app on some paths, in this process."""
    with contextlib.ExitStack() as stack:
        yield lambda *paths, **options: stack.enter_context(RunningEditor(*paths, **options))


@pytest.fixture
def corpus():
    """The folder of public test files, which isn't part of the project."""
    if not os.environ.get("TUI_EDITOR_CORPUS"):
        pytest.skip("TUI_EDITOR_CORPUS is not set")
    return Path(os.environ["TUI_EDITOR_CORPUS"])


@pytest.fixture
def samples(tmp_path):
    """A copy of the samples that a test may change."""
    return Path(shutil.copytree(SAMPLES, tmp_path / "samples"))
