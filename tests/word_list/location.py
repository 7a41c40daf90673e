from tui_editor.core.documents.locator import Locator

from .formats.words_file import SUFFIX


class WordsLocator(Locator):
    about = "some words in order"

    def is_document(self, path):
        return path.suffix == SUFFIX and path.is_file()


LOCATOR = WordsLocator()
