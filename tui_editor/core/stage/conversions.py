"""What a stage is imported from and exported to. Each format's code loads when it is used."""

from importlib import import_module
from typing import Any

from ..editing.conversion import Exporter, Importer, Result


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
        ("screen", "layer", "foreground"),
        _lazy(".tiled.importing", "import_tiled"),
    ),
)
EXPORTERS = (
    Exporter("png", (".png",), _PICTURE, _lazy(".exports.pictures", "export_png")),
    Exporter("gif", (".gif",), (*_PICTURE, "ticks"), _lazy(".exports.pictures", "export_gif")),
    Exporter("json", (".json",), (), _lazy(".exports.engine", "export_json")),
    Exporter("tiled", (".world",), (), _lazy(".tiled.exporting", "export_world")),
    Exporter("tmx", (".tmx",), ("screen",), _lazy(".tiled.exporting", "export_map")),
)
