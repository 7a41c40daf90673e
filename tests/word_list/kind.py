from tui_editor.core.base.blob import MIB, Blob
from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import plural
from tui_editor.core.documents.format import Format

from . import NAME
from .changes.diff import differences
from .changes.merge import WordsMergeRules
from .checks import problems
from .formats.words_file import decode_words, encode_words
from .model.words import WordList


class WordsFormat(Format):
    name = NAME
    new_name = "untitled.words"
    document_type = WordList

    def scan(self, path):
        return {"": Blob.on_disk(str(path), MIB)} if path.is_file() else {}

    def read(self, files):
        if "" not in files:
            raise FormatError("no such file")
        return decode_words(files[""].data)

    def blank(self, title, size):
        return WordList()

    def files(self, document):
        return {"": Blob.of(encode_words(document))}

    def summary(self, document):
        return plural(len(document.words), "word")

    def problems(self, document, path, progress):
        return problems(document)

    def differences(self, old, new):
        return differences(old, new)

    def merge_rules(self):
        return WordsMergeRules()


FORMAT = WordsFormat
