import pytest
from click.testing import CliRunner

from tui_editor.cli.main import main
from tui_editor.core import load_stage


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def convert():
    """Runs `convert`, and requires the exit status that is given."""

    def run(*arguments, status=0):
        words = ["convert", *map(str, arguments)]
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def refusal(convert, tmp_path):
    """The one line that `convert` refuses with, having written nothing."""

    def run(*arguments):
        before = sorted(tmp_path.rglob("*"))
        result = convert(*arguments, status=2)
        assert sorted(tmp_path.rglob("*")) == before
        assert not result.stdout
        (line,) = result.stderr.splitlines()
        return line

    return run


@pytest.fixture
def imported(convert, tmp_path):
    """Imports a map, and gives the stage and the losses' counts by kind."""

    def run(source, *options):
        dest = tmp_path / f"stage{len(list(tmp_path.glob('stage*')))}"
        lines = convert(source, dest, *options).stderr.splitlines()[1:]
        losses = {}
        for things, _, rest in (line.strip().partition(": ") for line in lines):
            losses[things] = int(rest.split()[0].replace(",", ""))
        return load_stage(dest), losses

    return run
