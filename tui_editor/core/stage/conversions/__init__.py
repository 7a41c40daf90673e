"""What a stage is imported from and exported to. Each format's code loads when it is used."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from tui_editor.core.documents.conversion.converter import Conversion, Exporter, Importer, Result
from tui_editor.core.stage.document import Stage


def _export(module: str, function: str) -> Callable[[Stage, Conversion], Result]:
    def run(stage: Stage, conversion: Conversion) -> Result:
        result: Result = _lazy(module, function)(stage, conversion)
        blobs = (stage.manifest_file, *stage.levels)
        return result._replace(needs=[Path(blob.path) for blob in blobs if blob and blob.path])

    return run


def _lazy(module: str, function: str) -> Any:
    def run(*arguments: object) -> Result:
        result: Result = getattr(import_module(module, __package__), function)(*arguments)
        return result

    return run


_PICTURE = ("screen", "object", "tick", "scale", "boxes")

IMPORTERS = (
    Importer(
        "tiled",
        (".tmx", ".tmj", ".world", ".json", ".xml"),
        ("screen", "layer", "draw", "foreground", "project"),
        _lazy(".tiled.importing", "import_tiled"),
    ),
)
EXPORTERS = (
    Exporter("png", (".png",), _PICTURE, _export(".pictures", "export_png")),
    Exporter("gif", (".gif",), (*_PICTURE, "ticks"), _export(".pictures", "export_gif")),
    Exporter("json", (".json",), (), _export(".engine", "export_json")),
    Exporter("tiled", (".world",), (), _export(".tiled.exporting", "export_world")),
    Exporter("tmx", (".tmx",), ("screen",), _export(".tiled.exporting", "export_map")),
)
