"""Which of a map's shapes are collision, by the words that its designer chose.

Tiled doesn't say, and a stage does: a box stops the walker if it has no class, or a listed one.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tui_editor.core.stage.model.door_ends import DOOR_KEY
from tui_editor.core.stage.model.thing_data import ThingData
from tui_editor.core.stage.model.walker import Role, Walker
from tui_editor.core.tiled.maps import PlacedLayer, TiledMap

_WORD = re.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_COLLISION = {"collision", "collide", "collider", "collidable", "solid"}  # anywhere in a name
_NEGATIONS = {"no", "non", "not"}
_ONE_WAY = re.compile("oneway|jumpthr(ough|u)|dropthrough|semisolid")
# These two count as the last word of a name, so that a `wall_torch` is no wall.
_WALLS = {"wall", "ground", "platform", "block", "obstacle", "terrain", "bound", "boundary"}
_TRIGGERS = {
    *("trigger", "event", "sensor", "zone", "region", "marker", "checkpoint", "ladder"),
    *("door", "exit", "portal", "warp", "teleport", "spawn", "spawner", "start", "point"),
    *("enemy", "npc", "entity", "item", "pickup", "coin", "hazard"),
}
_SWITCHES: dict[str, tuple[Role, Role | None]] = {  # a property: what true means, and false
    "oneway": ("ledge", None),
    "sensor": ("open", None),
    "trigger": ("open", None),
    **dict.fromkeys(("solid", "collide", "collidable", "collision"), ("solid", "open")),
}


class Solidity:
    """What each box was meant to be, and the classes that `[walker]` must list to make it so."""

    def __init__(self, maps: Iterable[TiledMap], chosen: Sequence[str]) -> None:
        """`chosen` are the layers that --layer names."""
        self._chosen = chosen
        self._has_collision_layer = any(
            is_collision_layer(layer)
            for source in maps
            for layer in source.layers
            if layer.spec.type == "objectgroup"
        )
        self._meant: Counter[tuple[str, Role]] = Counter()

    def is_chosen(self, layer: PlacedLayer) -> bool:
        return any(map(layer.is_called, self._chosen))

    def stated_role(self, data: ThingData, layer: PlacedLayer) -> Role | None:
        """None where neither the map nor --layer says."""
        switched, by_class = _role_switched(data.properties), role_named(data.class_name)
        around = [
            _role_switched(layer.spec.values()) if layer.spec.properties else None,
            role_named(layer.spec.class_),
            *map(role_named, reversed(layer.names)),
        ]
        if self._chosen:
            if not self.is_chosen(layer):
                return "open"
            return "ledge" if "ledge" in (switched, by_class, *around) else "solid"
        if not data.class_name:  # a class says more than a name does, and a layer too
            around.append(role_named(data.name))
        if by_class == "open" and is_collision_layer(layer):  # a locked door, say
            by_class = None
        said = [role for role in (switched, by_class, *around) if role]
        if said and said[0] == "solid" and "ledge" in said:
            return "ledge"
        return said[0] if said else None

    def usual_role(self, data: ThingData) -> Role:
        """Of a rectangle that nothing is said of."""
        is_something_else = data.class_name or DOOR_KEY in data.properties
        return "open" if is_something_else or self._has_collision_layer else "solid"

    def note(self, class_name: str, role: Role, boxes: int = 1) -> None:
        self._meant[class_name, role] += boxes

    def classes_to_list(self, walker: Walker) -> dict[str, list[str]]:
        """The lists of `[walker]` that must grow. A class of both sorts of box is solid."""
        unlisted = [
            (class_name, role)
            for class_name, role in sorted(self._meant)
            if role != "open" and walker.role_of_class(class_name) == "open"
        ]
        solid = [class_name for class_name, role in unlisted if role == "solid"]
        one_way = [class_name for class_name, _ in unlisted if class_name not in solid]
        lists = {"solid": (walker.solid, solid), "one_way": (walker.one_way, one_way)}
        return {key: [*old, *new] for key, (old, new) in lists.items() if new}

    def count_miscast(self, walker: Walker) -> int:
        """The boxes to which their class gives another role than was meant."""
        meant = self._meant.items()
        return sum(uses for (name, role), uses in meant if walker.role_of_class(name) != role)

    def count_open(self, walker: Walker) -> int:
        meant = self._meant.items()
        return sum(uses for (name, _), uses in meant if walker.role_of_class(name) == "open")


def is_collision_layer(layer: PlacedLayer) -> bool:
    """Whether it, or a group around it, has a name that can mean nothing else."""
    return any(
        role_named(name) != "open" and _COLLISION & set(_words(name)) for name in layer.names
    )


@lru_cache(maxsize=1024)
def role_named(name: str) -> Role | None:
    words = _words(name)
    if _ONE_WAY.search("".join(words)):
        return "ledge"
    if _COLLISION.intersection(words):
        return "open" if _NEGATIONS.intersection(words) else "solid"
    last = words[-1] if words else ""
    if last in _WALLS or words == ("floor",):
        return "solid"
    return "open" if last in _TRIGGERS else None


def _role_switched(properties: Mapping[str, object]) -> Role | None:
    """Old maps have only text, so "true" counts too."""
    roles = []
    for name, value in properties.items():
        switch = _SWITCHES.get("".join(_words(name)).removeprefix("is"))
        if switch and (said := str(value).lower()) in ("true", "false"):
            if_true, if_false = switch
            roles.append(if_true if said == "true" else if_false)
    return next((role for role in ("ledge", "open", "solid") if role in roles), None)


@lru_cache(maxsize=1024)
def _words(name: str) -> tuple[str, ...]:
    """In the singular, and without `layer`: `DeathZones_layer2` has `death` and `zone`."""
    words = (word.lower() for word in _WORD.findall(name))
    return tuple(_singular(word) for word in words if word != "layer")


def _singular(word: str) -> str:
    return word if word == "is" else re.sub("ies$", "y", word).removesuffix("s")
