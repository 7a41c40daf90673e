"""The scene's commands for names and properties, with the keys that a stage has free."""

from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.commands import naming, properties
from tui_editor.core.scene.selection import on_whole_selection
from tui_editor.core.stage.editor.context import StageContext

commands = Commands("Names and properties", "stage")


@commands.add("properties", "I")
@on_whole_selection
def properties_(context: StageContext) -> Reply:
    """List this thing's name, class and properties; Enter edits one."""
    return properties.properties_menu(context, with_details=True)


commands.add("name")(on_whole_selection(naming.name))
commands.add("class", "C")(on_whole_selection(naming.class_))
commands.add("flip", {"f": "", "M": "--vertical"})(on_whole_selection(naming.flip))
commands.add("set")(on_whole_selection(properties.set_))
commands.add("set-as")(on_whole_selection(properties.set_as))
commands.add("unset")(on_whole_selection(properties.unset))
commands.add("edit-property", listed=False)(on_whole_selection(properties.edit_property))
