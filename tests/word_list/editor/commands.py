from typing import Literal

from tests.word_list.model.words import WordList
from tui_editor.core.base.errors import EditorError
from tui_editor.core.editor.command import Commands

commands = Commands("Words", "words")


@commands.add("go", {"j": "down", "k": "up"}, repeats=False)
def go(context, direction: Literal["up", "down"]):
    """Move the cursor."""
    step = context.count if direction == "down" else -context.count
    context.view = context.view._replace(row=context.view.row + step)


@commands.add("append", "a")
def append(context, word: str):
    """Add a word at the end."""
    if not word.isalnum():
        raise EditorError("a word has only letters and digits")
    context.document = WordList((*context.document.words, word))


@commands.add("strike", "x")
def strike(context):
    """Remove the word at the cursor."""
    words, row = context.document.words, context.view.row
    if not words:
        raise EditorError("there are no words")
    context.document = WordList(words[:row] + words[row + 1 :])
