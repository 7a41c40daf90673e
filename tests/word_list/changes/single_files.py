from tests.word_list.formats.words_file import START, SUFFIX
from tests.word_list.location import LOCATOR
from tui_editor.core.documents.single_file import DocumentFile


class WordsFile(DocumentFile):
    about = "a list of words"
    locator = LOCATOR
    suffix = SUFFIX
    starts = (START,)


SINGLE_FILES = (WordsFile,)
