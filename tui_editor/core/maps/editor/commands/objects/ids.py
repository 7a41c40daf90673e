"""Objects' ids, and the properties that refer to them."""

from tui_editor.core.base.text import plural, shortened
from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.maps.editor.context import MapContext
from tui_editor.core.maps.editor.modes import KEY_MODE
from tui_editor.core.scene.commands import clipboard
from tui_editor.core.scene.selection import chosen

commands = Commands("Names and properties", KEY_MODE)


def delete(context: MapContext) -> Reply:
    """Delete the selection."""
    ids = {context.plane.instance(ref).spec.id for ref in chosen(context)} - {0}
    message = clipboard.delete(context)
    if not (ids and context.is_interactive):  # a script is spared reading all properties
        return message
    vocabulary = context.plane.index.examples_of(context.document).vocabulary
    keys = [
        key
        for key, uses in vocabulary.properties.items()
        if any(entry.type.base == "object" and entry.value in ids for _, entry in uses)
    ]
    return f"{message}, which another's '{shortened(keys[0])}' refers to" if keys else message


@commands.add("mend-ids")
def mend_ids(context: MapContext) -> Reply:
    """Give a new id to each object that has an earlier one's, and raise nextobjectid past all."""
    plane, seen, clashing = context.plane, set[int](), []
    for ref in sorted(plane.refs()):
        if (id_ := plane.instance(ref).spec.id) and id_ in seen:
            clashing.append(ref)
        seen.add(id_)
    first = context.document.next_object_id
    ids = {ref: number for number, ref in enumerate(clashing, first)}
    context.put_plane(
        plane.with_each(ids, lambda ref: plane.instance(ref).with_fields(id=ids[ref]))
    )
    if context.document.spec.nextobjectid:
        context.document = context.document.with_fields(nextobjectid=first + len(ids))
    return f"Gave {plural(len(ids), 'object')} a new id" if ids else "Raised nextobjectid"
