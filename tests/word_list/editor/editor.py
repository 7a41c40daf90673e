from tests.word_list.render.rows import draw_rows
from tui_editor.core.base.geometry import clamp
from tui_editor.core.editor.editor import Editor, Renderer, Shown, Status
from tui_editor.core.editor.panel import Panel

from .commands import commands
from .view import WordsView


class WordsRenderer(Renderer):
    def canvas(self, context):
        return draw_rows(context.document.words, context.canvas, context.theme, context.view.row)

    def panel(self, context, size):
        panel = Panel(size, context.theme)
        panel.field("Words", str(len(context.document.words)))
        return panel

    def status(self, context):
        position, note = f"row {context.view.row + 1}", ("", context.theme.ink)
        return Status([], "WORDS", position, "", note, [("append", "add")])

    def shown(self, context, size, plain):
        words, (width, _) = context.document.words, size
        return Shown("A list", draw_rows(words, (width, len(words)), context.theme), ())

    def thumbnail(self, context, size, seconds):
        return draw_rows(context.document.words, size, context.theme)


class WordsEditor(Editor):
    def commands(self):
        return commands

    def renderer(self):
        return WordsRenderer()

    def first_view(self, document):
        return WordsView()

    def settled(self, context):
        return WordsView(clamp(context.view.row, 0, len(context.document.words) - 1))

    def described(self, context):
        return {"words": context.document.words}

    def pace(self, context):
        return 0

    def advanced(self, context, ticks):
        return context.view


EDITOR = WordsEditor()
