"""All that a map is exported to. Its code loads when it is used."""

from typing import TYPE_CHECKING

from tui_editor.core.documents.conversion.converter import Conversion, Converters, Exporter, Result

if TYPE_CHECKING:  # every conversion reads this list
    from tui_editor.core.maps.document import MapDocument

_OPTIONS = ("tick", "scale", "boxes")


def _export_png(document: MapDocument, conversion: Conversion) -> Result:
    from .pictures import export_png

    return export_png(document, conversion)


def _export_gif(document: MapDocument, conversion: Conversion) -> Result:
    from .pictures import export_gif

    return export_gif(document, conversion)


CONVERTERS = Converters(
    exporters=[
        Exporter("png", (".png",), _OPTIONS, _export_png),
        Exporter("gif", (".gif",), (*_OPTIONS, "ticks"), _export_gif),
    ]
)
