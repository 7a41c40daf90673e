"""Merging a whole map. The result is our text, with what they changed written into it.

First the three versions are brought to one numbering of tiles, one extent and one set of ids.
Then it is decided which layers and objects stay, and each of those is merged.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import compress, filterfalse, product
from pathlib import Path

from tui_editor.core.documents.merge.three_way import Merged
from tui_editor.core.maps.changes.comparing.neighbours import Neighbours
from tui_editor.core.maps.changes.comparing.tilesets import Numbering
from tui_editor.core.maps.changes.comparing.version import Key, Version
from tui_editor.core.maps.changes.diff import MapComparison
from tui_editor.core.maps.document import MapDocument

from .assembly import Assembly
from .extent import on_one_extent
from .ids import Ids, with_shared_additions
from .members import Membership
from .sides import IrreconcilableError, MapReferee, Sides, Spot
from .tilesets import require_same_sheets, with_tilesets


def merge_map(
    base: bytes | None,
    ours: bytes,
    theirs: bytes,
    take_theirs: Collection[int] = (),
    path: Path | None = None,
) -> Merged:
    """`path` is where the map belongs, for its tilesets' sizes and its project's classes."""
    old = MapDocument.decode(base) if base else None
    mine, other = MapDocument.decode(ours), MapDocument.decode(theirs)
    try:
        if old is None:
            raise IrreconcilableError("created it", "created another")
        merge = partial(_merged, (old, mine, other), neighbours=Neighbours(path))
        merged = merge(referee := MapReferee(take_theirs))
        if referee.contested_edges and not referee.is_settling:
            _require_same_conflicts(merge, referee)
        return merged
    except IrreconcilableError as error:
        if _are_alike(mine, other) or (old and _are_alike(old, other)):
            return Merged(ours)
        if old and _are_alike(old, mine):
            return Merged(theirs)
        return Merged(theirs if 0 in take_theirs else ours, (error.conflict,))


def _require_same_conflicts(merge: Callable[[MapReferee], Merged], first: MapReferee) -> None:
    """Conflicts are settled by their numbers, so the edges that are chosen may not change them."""
    edges = range(first.contested_edges)
    for choices in product((False, True), repeat=len(edges)):
        merge(referee := MapReferee(list(compress(edges, choices))))
        if [spot.key for spot in referee.spots] != [spot.key for spot in first.spots]:
            raise IrreconcilableError("changed it at an edge", "changed that edge in another way")


def _are_alike(old: MapDocument, new: MapDocument) -> bool:
    return old.is_json == new.is_json and not any(MapComparison(old, new).changes())


def _merged(
    documents: tuple[MapDocument, MapDocument, MapDocument],
    referee: MapReferee,
    neighbours: Neighbours,
) -> Merged:
    numbering = Numbering(
        list(map(Version.of, ("base", "ours", "theirs"), documents, strict=True)), neighbours
    )
    base, ours, theirs = numbering.versions
    sides, size = on_one_extent(Sides(base, ours.traced(base), theirs.traced(base)), referee)
    require_same_sheets(sides, numbering)
    ids = Ids(with_shared_additions(sides, neighbours), neighbours)
    sides = ids.followed(referee)
    membership = Membership(sides, referee, ids.new_references)
    assembly = Assembly(sides, referee, membership, ids)

    node = with_tilesets(assembly.map_node(), sides, referee, numbering, assembly.gids)
    node = ids.counted(node, membership.kept)
    spec = sides.ours.document.spec
    if not spec.infinite and size != (spec.width, spec.height):
        node = node.with_fields(dict(zip(("width", "height"), size, strict=True)))
    data = assembly.envelope().around(node)
    gotos = _gotos(referee.spots, sides, membership.kept)
    conflicts = zip(referee.conflicts, gotos, strict=True)
    return Merged(data, tuple(conflict._replace(goto=goto) for conflict, goto in conflicts))


def _gotos(spots: Iterable[Spot], sides: Sides, kept: Collection[Key]) -> Iterator[str]:
    """The command lines that go to each spot in the result, which has the members `kept`."""
    objects = sides.theirs.objects | sides.ours.objects
    rows = {key: row for row, key in enumerate(filter(objects.__contains__, kept), start=1)}
    layers = {key: row for row, key in enumerate(filterfalse(objects.__contains__, kept), start=1)}
    for key, cell in spots:
        if key in rows:
            yield f"pick object {rows[key]}"
        elif key in objects:
            yield f"deselect\ncursor {round(objects[key].spec.x)} {round(objects[key].spec.y)}"
        elif key in layers:
            yield f"layer #{layers[key]}" + ("\ncell {} {}".format(*cell) if cell else "")
        else:
            yield ""
