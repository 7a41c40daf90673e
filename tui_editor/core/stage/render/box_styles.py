"""How a box shows what it does. Each has a line of its own, so that none needs its colour."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from tui_editor.core.graphics.picture import Outline
from tui_editor.core.graphics.theme import Theme
from tui_editor.core.stage.model.screen import Box, have_data
from tui_editor.core.stage.model.walker import Role, Walker

Inks = Mapping[Role, int]

INKS: Inks = {"solid": 0x5FFF87, "ledge": 0xFF8700, "open": 0xFF87FF}  # over art
FAINT_INKS: Inks = {"solid": 0x5F875F, "ledge": 0x875F00, "open": 0x875F87}  # on other screens
SIGNS: Mapping[Role, str] = {"solid": "┌─┐", "ledge": "╒═╕", "open": "·╌·"}  # for a legend
_TRIGGER_ON_PAPER = 0xD75FD7  # which shows on a dark one and a light one


def inks_on_paper(theme: Theme) -> Inks:
    return {"solid": theme.good, "ledge": theme.warning, "open": _TRIGGER_ON_PAPER}


def box_outlines(boxes: tuple[Box, ...], walker: Walker, inks: Inks) -> Iterator[Outline]:
    """A line is unbroken where it stops the walker, and dashed where that can pass."""
    if not have_data(boxes):
        yield Outline(boxes, "thin", inks["solid"])
        return
    solids, ledges, triggers = _by_role(boxes, walker)
    yield Outline(solids, "thin", inks["solid"])
    yield Outline(triggers, "dashed", inks["open"])
    yield Outline(ledges, "shelf", inks["ledge"])


def _by_role(boxes: tuple[Box, ...], walker: Walker) -> list[tuple[Box, ...]]:
    roles: dict[str, Role] = {}  # by class
    sorted_out = defaultdict[Role, list[Box]](list)
    for box in boxes:
        if (class_name := box.class_name) not in roles:
            roles[class_name] = walker.role_of(box)
        sorted_out[roles[class_name]].append(box)
    return [tuple(sorted_out[role]) for role in ("solid", "ledge", "open")]
