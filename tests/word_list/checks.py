from tui_editor.core.base.errors import Problem


def problems(document):
    for row, word in enumerate(document.words):
        if word in document.words[:row]:
            yield Problem("error", f"row {row + 1}", f"'{word}' is there twice", "remove one")
