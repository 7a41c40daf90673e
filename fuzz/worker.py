"""One target under atheris. It carries on after a fault, and keeps one input of each kind."""

import os
import pkgutil
import sys
import traceback
from importlib import import_module
from pathlib import Path

import atheris

_LONGEST_INPUT, _SLOWEST_SECONDS, _MOST_MEGABYTES = 16_384, 20, 2048


def main(name: str, seconds: str, place: str) -> None:
    folder = Path(place)
    with atheris.instrument_imports(include=["tui_editor"]):
        _import_the_product()
    from .targets import TARGETS, attempt

    target, seen = TARGETS[name], set()
    (folder / "corpus").mkdir()
    (folder / "scratch").mkdir()
    os.chdir(folder / "scratch")
    for index, seed in enumerate(target.seeds()):
        (folder / "corpus" / f"seed-{index}").write_bytes(seed)

    def run(data: bytes) -> None:
        try:
            attempt(target, data)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            kind = f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
            if kind not in seen:
                seen.add(kind)
                (folder / f"fault-{len(seen)}").write_bytes(data)
                print(f"\nFAULT {len(seen)}: {kind}", traceback.format_exc(), sep="\n", flush=True)

    options = [
        f"-max_total_time={seconds}",
        f"-max_len={_LONGEST_INPUT}",
        f"-timeout={_SLOWEST_SECONDS}",
        f"-rss_limit_mb={_MOST_MEGABYTES}",
        f"-artifact_prefix={folder}/",
        "-print_final_stats=1",
    ]
    atheris.Setup([name, *options, str(folder / "corpus")], run)
    atheris.Fuzz()


def _import_the_product() -> None:
    """Only what is imported now reports its coverage. The solver parses nothing."""
    core = import_module("tui_editor.core")
    for module in pkgutil.walk_packages(core.__path__, "tui_editor.core."):
        if ".solver." not in module.name:
            import_module(module.name)
    import_module("tui_editor.ui.terminal.keyboard")


if __name__ == "__main__":
    main(*sys.argv[1:])
