"""Copies of the odd maps and of the public ones, for tests that run on every map."""

import os
import shutil
from pathlib import Path

from tests.conftest import SAMPLES
from tests.maps.odd_maps import ODD_MAPS

CORPUS = os.environ.get("TUI_EDITOR_CORPUS")


def _is_map(path):
    return path.suffix == ".tmx" or (path.suffix == ".json" and b'"layers"' in path.read_bytes())


PUBLIC_MAPS = [
    path.relative_to(CORPUS).as_posix()
    for part in (("games", "tiled") if CORPUS else ())
    for path in sorted(Path(CORPUS, part).rglob("*"))
    if _is_map(path)
]
REAL_MAPS = ["keep.tmx", *PUBLIC_MAPS]


def copy_of(name, folder):
    """With all the files that it needs."""
    if name in PUBLIC_MAPS:
        game = Path(*Path(name).parts[:2])
        shutil.copytree(CORPUS / game, folder / game, copy_function=shutil.copyfile)
        for inner in (folder / game).glob("**/"):
            inner.chmod(0o755)
    else:
        shutil.copytree(SAMPLES / "keep", folder / "keep")
        (folder / name).write_bytes(ODD_MAPS.get(name) or (SAMPLES / name).read_bytes())
    return folder / name


def text_of(path):
    data = path.read_bytes()
    return data.decode("utf-16" if b"\0" in data else "latin-1")
