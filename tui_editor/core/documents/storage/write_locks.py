"""One program at a time writes a document, so that none builds on what another replaces."""

import contextlib
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from tui_editor.core.base.errors import SaveError
from tui_editor.core.base.locks import Lock, path_key
from tui_editor.core.base.progress import Progress

PATIENCE = 600  # seconds; a script may wait behind many others
_RETRY_AFTER = 0.01

_held: set[tuple[int, str]] = set()  # each a thread, and the key of a document


class Busy(SaveError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: another program is writing it; nothing saved")


@contextlib.contextmanager
def write_locks(
    documents: Iterable[Path], patience: float = PATIENCE, progress: Progress | None = None
) -> Iterator[None]:
    """Wait for each document's lock. One that this thread has already is kept."""
    progress = progress or Progress()
    deadline = time.monotonic() + patience
    paths = {(threading.get_ident(), path_key(path)): path for path in documents}
    with contextlib.ExitStack() as stack:
        # In one order, so that no two wait for each other.
        for claim in sorted(paths.keys() - _held):
            _thread, key = claim
            lock = Lock(f"tui-editor-{key}.turn")  # every version must spell it alike
            while not lock.take():
                if time.monotonic() >= deadline:
                    raise Busy(paths[claim])
                progress.rest(_RETRY_AFTER)
            stack.callback(lock.release)
            _held.add(claim)
            stack.callback(_held.remove, claim)
        yield
