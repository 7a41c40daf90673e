"""The scene's commands for names and properties, with the keys that a stage has free."""

from tui_editor.core.editor.command import Commands
from tui_editor.core.editor.replies import Reply
from tui_editor.core.scene.commands import naming, properties
from tui_editor.core.stage.editor.context import StageContext

commands = Commands("Names and properties", "stage")


@commands.add("properties", "I")
def properties_(context: StageContext) -> Reply:
    """List this thing's name, class and properties; Enter edits one."""
    return properties.properties_menu(context, with_details=True)


commands.add("name")(naming.name)
commands.add("class", "C")(naming.class_)
commands.add("flip", {"f": "", "M": "--vertical"})(naming.flip)
commands.add("set")(properties.set_)
commands.add("set-as")(properties.set_as)
commands.add("unset")(properties.unset)
commands.add("edit-property", listed=False)(properties.edit_property)
