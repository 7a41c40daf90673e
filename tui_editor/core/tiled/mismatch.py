"""A value of a parsed file that isn't what the schema wants: saying so, or respelling a number."""

import re
from typing import Any, NamedTuple, Self

from msgspec import ValidationError

from tui_editor.core.base.text import shortened, uncapitalised

_STEP = re.compile(r"\.(\w+)|\[(\d+)]|\[\.\.\.]")  # msgspec doesn't name the keys of a mapping
_NUMBER = re.compile(r"\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*")


class Mismatch(NamedTuple):
    place: str  # as `layers[0].x`
    cause: str
    values: list[Any]  # from the whole tree down to the one at the place; none if it isn't known

    @classmethod
    def of(cls, error: ValidationError, tree: object) -> Self:
        cause, _, place = str(error).replace("`", "").partition(" - at $")
        values: list[Any] = [tree]
        try:
            for key, index in _STEP.findall(place):
                values.append(values[-1][key or int(index)])
        except LookupError, TypeError, ValueError:
            values = []
        return cls(place.lstrip("."), cause, values)

    @property
    def key(self) -> str:
        return self.place.rpartition(".")[2]

    @property
    def is_misspelled_number(self) -> bool:
        """Tiled reads `.5`, `+5` and `05`, which are no numbers to JSON."""
        wants_number = re.match(r"Expected (int|float)\b.*, got str$", self.cause)
        has_field = len(self.values) > 1 and isinstance(self.values[-2], dict)
        return bool(wants_number and has_field and _NUMBER.fullmatch(self.values[-1]))

    def explained(self) -> str:
        cause = self.cause.replace("Object missing required field", "missing")
        if "regex" in cause:
            cause = "expected a colour, as #rrggbb or #aarrggbb"
        cause = uncapitalised(cause.replace(" | null", ""))
        value = self.values[-1] if self.values else None
        if cause.startswith("expected") and isinstance(value, str | int | float):
            shown = f"'{shortened(value)}'" if isinstance(value, str) else shortened(str(value))
            cause = f"{cause.partition(', got ')[0]}, got {shown}"
        return cause + self._holder()

    def _holder(self) -> str:
        """The nearest part around the place that a search of the file would find."""
        for part in reversed(self.values[1:]):
            if isinstance(part, dict) and (words := _title_words(part, self.key)):
                return f", in {' with '.join(words)}"
        return ""


def _title_words(part: dict[str, Any], wrong_key: str) -> list[str]:
    name, id_ = (part.get(key) if key != wrong_key else None for key in ("name", "id"))
    title = f"'{shortened(str(name))}'" if name else "the one"
    if id_:
        return [title, f"the id {shortened(str(id_))}"]
    return [title] if name else []


def with_numbers_at(key: str, tree: Any) -> Any:
    """A copy in which each text under that key is the number that it spells, if it spells one."""
    if isinstance(tree, list):
        return [with_numbers_at(key, item) if isinstance(item, dict) else item for item in tree]
    if not isinstance(tree, dict):
        return tree
    copy = {name: with_numbers_at(key, value) for name, value in tree.items()}
    if isinstance(text := copy.get(key), str) and _NUMBER.fullmatch(text):
        copy[key] = float(text)
    return copy
