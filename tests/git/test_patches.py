"""A patch brings a level's edits back, or fails. It never leaves them out in silence."""

import shutil
import subprocess
from pathlib import Path

import msgpack
import pytest

from tests.git.repository import CANDLE, commit, place, retitle
from tests.helpers.documents import contents

OLD = "prison/levels/036.lvl"
EDITS = {
    "changed": lambda: place([CANDLE, 40, 12], path=OLD),
    "added": lambda: place([CANDLE, 13, 10], [CANDLE, 5, 5]),  # with the bytes CR and LF
    "removed": lambda: Path(OLD).unlink(),
    "only its Key": lambda: Path(OLD).write_bytes(msgpack.packb([[], 7, [[CANDLE, 1, 1]]])),
}


def work_tree():
    return {name: data for name, data in contents(Path()).items() if not name.startswith(".git/")}


def saved(path, *words):
    with open(path, "wb") as file:
        subprocess.run(["git", *words], stdout=file, check=True)
    return path


@pytest.fixture
def edit(git):
    """Makes an edit, and one to stage.toml that any patch can carry. Gives the files then."""
    place([CANDLE, 1, 1], path=OLD)
    commit(git)

    def make(change):
        change()
        with open("prison/stage.toml", "a") as manifest:
            manifest.write("# A note.\n")
        git("add", "-A")
        return work_tree()

    return make


@pytest.mark.parametrize("git", [(), ("--object-format=sha256",)], indirect=True)
@pytest.mark.parametrize("options", [(), ("--binary",)])
def test_a_saved_diff_applies_both_ways(git, edit, tmp_path, options):
    before = work_tree()

    def everything():
        EDITS["changed"]()
        EDITS["added"]()
        Path("harbour/levels/001.lvl").unlink()
        Path("twins.bricks").rename('tw"ins é.bricks')
        Path("castle.bricks").rename("the keep.bricks")
        retitle("the keep.bricks", "Keep")
        Path("classic.bricks").chmod(0o755)

    after = edit(everything)
    patch = saved(tmp_path / "patch", "diff", "HEAD", *options)
    assert "screen 36: moved candle from 1,1 to 40,12" in patch.read_text()
    git("reset", "--hard")
    git("apply", patch)
    assert work_tree() == after
    git("apply", "--reverse", patch)
    assert work_tree() == before


def test_unstaged_edits_come_back_from_a_diff(git, tmp_path):
    shutil.copy("harbour/levels/001.lvl", "prison/levels/001.lvl")
    after, patch = work_tree(), saved(tmp_path / "patch", "diff")
    git("checkout", ".")
    git("apply", patch)
    assert work_tree() == after


@pytest.mark.parametrize("change", EDITS)
def test_a_diff_for_reading_has_no_data_and_does_not_apply(
    git, edit, tmp_path, monkeypatch, change
):
    edit(EDITS[change])
    monkeypatch.setenv("GIT_PAGER_IN_USE", "true")
    patch = saved(tmp_path / "patch", "diff", "HEAD")
    assert "literal" not in patch.read_text()
    git("reset", "--hard")
    git("apply", patch, status=1)


@pytest.mark.parametrize("change", EDITS)
def test_every_other_patch_is_whole_or_refused(git, edit, tmp_path, change):
    after = edit(EDITS[change])
    git("stash")
    git("stash", "apply", "--index")
    commit(git)
    makers = (
        ("show",),
        ("show", "--binary"),
        ("show", "--ext-diff"),
        ("log", "-p", "-1"),
        ("diff", "--no-ext-diff", "HEAD~", "HEAD"),
        ("stash", "show", "-p"),
        ("stash", "show", "-p", "--binary"),
    )
    patches = [saved(tmp_path / f"{at}.patch", *words) for at, words in enumerate(makers)]
    mail = saved(tmp_path / "mail", "format-patch", "-1", "--stdout")
    git("reset", "--hard", "HEAD~")
    before = work_tree()
    for words, patch in zip(makers, patches, strict=True):
        failed = subprocess.run(["git", "apply", "--index", patch], capture_output=True).returncode
        assert work_tree() == (before if failed else after), words
        assert not failed or not {"--binary", "--ext-diff"}.intersection(words), words
        git("reset", "--hard")
    git("am", mail)
    assert work_tree() == after


def test_a_diff_without_prefixes_never_puts_a_level_elsewhere(git, edit, tmp_path):
    edit(EDITS["added"])
    patch = saved(tmp_path / "patch", "diff", "HEAD", "--no-prefix")
    git("reset", "--hard")
    before = work_tree()
    assert subprocess.run(["git", "apply", "-p0", patch], capture_output=True).returncode
    assert work_tree() == before
