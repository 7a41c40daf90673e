from tui_editor.core.documents.conversion.converter import Converters, Exporter, Result


def _export_csv(document, conversion):
    return Result({conversion.dest: ",".join(document.words).encode()}, "one row")


CONVERTERS = Converters(exporters=[Exporter("csv", (".csv",), (), _export_csv)])
