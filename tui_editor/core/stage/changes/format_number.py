"""The `format` in stage.toml, which becomes 2 when a stage first holds something that needs it.

It doesn't go back down, since another branch may have added such a thing meanwhile. The exception
is one that this editor raised itself, so that undoing past a save gives the first bytes again.
"""

from collections.abc import Iterable

from tui_editor.core.base.blob import Blob
from tui_editor.core.stage.document import NUMBERS, Stage
from tui_editor.core.stage.formats.folder import MANIFEST
from tui_editor.core.stage.formats.manifest_file import FORMAT


class _RaisedManifest(Blob):
    def __init__(self, data: bytes, before: Blob) -> None:
        super().__init__(lambda: data)
        self.before = before


def with_right_format(stage: Stage, screens: Iterable[int] = NUMBERS) -> Stage:
    """`screens` are those that may have gained something new."""
    file = stage.manifest_file
    if isinstance(file, _RaisedManifest) and not _needs_raising(stage, [*screens, *NUMBERS]):
        return stage.with_files({MANIFEST: file.before})
    if stage.manifest.format == FORMAT or not _needs_raising(stage, screens):
        return stage
    from .manifest_edits import edit_manifest  # which takes 9 ms

    raised = edit_manifest(stage, lambda document: document.update(format=FORMAT))
    return stage.with_files({MANIFEST: _RaisedManifest(raised.manifest_file.data, file.bare())})


def _needs_raising(stage: Stage, screens: Iterable[int]) -> bool:
    return stage.manifest.least_format == FORMAT or any(map(stage.has_data, screens))
