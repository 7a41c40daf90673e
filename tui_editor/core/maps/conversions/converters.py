"""All that a map is exported to."""

from tui_editor.core.documents.conversion.converter import Converters

CONVERTERS = Converters()
