from typing import NamedTuple


class WordsView(NamedTuple):
    row: int = 0

    @property
    def key_modes(self):
        return ("words",)

    def wants_panel(self, window):
        return True

    def deselected(self):
        return self

    def revisiting(self, earlier):
        return earlier
