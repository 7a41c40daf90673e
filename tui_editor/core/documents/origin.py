"""Where a program got a document, so that saving it can tell whose change is whose."""

from pathlib import Path

from tui_editor.core.base.blob import Files


class Origin:
    """Rides along with a document through its edits, and is no part of its value."""

    def __init__(self, known: dict[str, Files] | None = None, home: Path | None = None) -> None:
        # By real path, the files as last loaded or saved there. None if it was never loaded.
        self.known = known
        self.home = home  # where it was loaded from, which the paths in it are relative to

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Origin)

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return "Origin()"

    def __deepcopy__(self, _: object) -> Origin:
        return self
