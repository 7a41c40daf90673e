"""Which of a menu's choices fit what was typed, and how well."""

from collections.abc import Sequence

from textual.fuzzy import FuzzySearch

from tui_editor.core.editor.replies import Choice

_WHOLE_LABEL, _START_OF_LABEL, _OTHER_WORDS = 3, 2, 0.5  # letters in order score from 1 to 2
# Scoring every way in which a long query fits a long label can take seconds.
_LONGEST_FUZZY_QUERY, _LONGEST_FUZZY_LABEL = 8, 40


def matching(choices: Sequence[Choice], query: str) -> Sequence[Choice]:
    """The best first: the label itself, its start, its letters in order, then the other words."""
    if not query:
        return choices
    query, fuzzy = query.casefold(), FuzzySearch()
    scored = [(_score(choice, query, fuzzy), choice) for choice in choices if choice.line]
    scored.sort(key=lambda pair: pair[0], reverse=True)
    return [choice for score, choice in scored if score]


def _score(choice: Choice, query: str, fuzzy: FuzzySearch) -> float:
    label = choice.label.casefold()
    if label.startswith(query):
        return _WHOLE_LABEL if label == query else _START_OF_LABEL
    if len(query) <= _LONGEST_FUZZY_QUERY:
        closeness, _ = fuzzy.match(query, label[:_LONGEST_FUZZY_LABEL])
    else:
        closeness = 1 if query in label else 0
    if closeness:
        return _START_OF_LABEL - 1 / (1 + closeness)
    text = f"{label} {choice.detail} {choice.aside}".casefold()
    return _OTHER_WORDS if all(word in text for word in query.split()) else 0
