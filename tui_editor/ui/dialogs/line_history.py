"""The lines typed after `:`, kept from one run to the next."""

import contextlib
from functools import cached_property

from tui_editor.core.base.errors import SaveError
from tui_editor.core.base.writer import write_files
from tui_editor.core.documents.storage.recovery.folder import recovery_folder

_KEPT = 200


class LineHistory:
    def __init__(self) -> None:
        self._file = recovery_folder().with_name("history.txt")
        self._typed: list[str] = []

    @cached_property
    def _earlier(self) -> list[str]:
        with contextlib.suppress(OSError):
            return self._file.read_text("utf-8", "replace").splitlines()
        return []

    def add(self, line: str) -> None:
        if line.strip():
            self._typed.append(line)

    def starting(self, start: str) -> list[str]:
        """The lines that start so, the latest first."""
        lines = dict.fromkeys(reversed(self._earlier + self._typed))
        return [line for line in lines if line.startswith(start)]

    def save(self) -> None:
        if self._typed:
            text = "\n".join(reversed(self.starting("")[:_KEPT]))
            with contextlib.suppress(SaveError):
                write_files({self._file: text.encode(errors="replace")}, private=True)
