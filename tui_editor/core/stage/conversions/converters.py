"""The list of a stage's importers and exporters. Each format's code loads when it is used."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from tui_editor.core.documents.conversion.converter import (
    Conversion,
    Converters,
    Exporter,
    Importer,
    Result,
)

if TYPE_CHECKING:  # importing a board reads this list too
    from tui_editor.core.stage.document import Stage

_PICTURE_OPTIONS = ("screen", "object", "tick", "scale", "boxes")


def _import_tiled(conversion: Conversion) -> Result:
    from .tiled.importing import import_tiled

    return import_tiled(conversion)


def _export(module: str, function: str) -> Callable[[Stage, Conversion], Result]:
    """Runs an exporter by its name, and keeps its result off the stage's own files."""

    def run(stage: Stage, conversion: Conversion) -> Result:
        export = getattr(import_module(module, __package__), function)
        result: Result = export(stage, conversion)
        blobs = (stage.manifest_file, *stage.levels)
        return result._replace(needs=[Path(blob.path) for blob in blobs if blob and blob.path])

    return run


CONVERTERS = Converters(
    importers=[
        Importer(
            "tiled",
            (".tmx", ".tmj", ".world", ".json", ".xml"),
            ("screen", "layer", "draw", "foreground", "project"),
            _import_tiled,
        ),
    ],
    exporters=[
        Exporter("png", (".png",), _PICTURE_OPTIONS, _export(".pictures", "export_png")),
        Exporter(
            "gif", (".gif",), (*_PICTURE_OPTIONS, "ticks"), _export(".pictures", "export_gif")
        ),
        Exporter("json", (".json",), (), _export(".engine", "export_json")),
        Exporter("tiled", (".world",), (), _export(".tiled.exporting", "export_world")),
        Exporter("tmx", (".tmx",), ("screen",), _export(".tiled.exporting", "export_map")),
    ],
)
