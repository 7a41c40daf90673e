"""Lists merge row by row."""

from itertools import zip_longest

from tests.word_list.formats.words_file import START, decode_words, encode_words
from tests.word_list.model.words import WordList
from tui_editor.core.documents.merge.rules import MergeRules
from tui_editor.core.documents.merge.three_way import Conflict, Referee, both_changed, three_way


def merge_words(base, ours, theirs, take_theirs):
    referee, words = Referee(take_theirs), []
    sides = [decode_words(data or START).words for data in (base, ours, theirs)]
    for row, (old, our_word, their_word) in enumerate(zip_longest(*sides), start=1):
        if both_changed(old, our_word, their_word):
            conflict = Conflict(f"row {row}", f"put {our_word}", f"put {their_word}")
            words.append(referee.pick(conflict, our_word, their_word))
        else:
            words.append(three_way(old, our_word, their_word))
    return referee.merged(encode_words(WordList(tuple(filter(None, words)))))


class WordsMergeRules(MergeRules):
    def merger(self, name, *documents):
        return merge_words
