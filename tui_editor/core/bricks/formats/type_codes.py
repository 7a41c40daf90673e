"""The numbers that a board file gives to the types of brick."""

from tui_editor.core.base.errors import FormatError
from tui_editor.core.base.text import suggestion
from tui_editor.core.bricks.model.board import BRICK_TYPES, DEFAULT_CODES
from tui_editor.core.settings.user_settings import Settings, settings_path


def type_codes(settings: Settings) -> bytes:
    """The type codes, as the user's [brick_types] table renumbers them."""
    codes = dict(zip(map(str, BRICK_TYPES), DEFAULT_CODES, strict=True))
    for name, code in settings.brick_types.items():
        if name not in codes:
            hint = suggestion(name, codes) or f"; use {', '.join(codes)}"
            raise FormatError(f"{settings_path()}: brick_types.{name}: unknown type{hint}")
        codes[name] = code
    for name, code in settings.brick_types.items():
        if twins := [other for other in codes if other != name and codes[other] == code]:
            raise FormatError(
                f"{settings_path()}: brick_types.{name}: {twins[0]} is {code} too; renumber both"
            )
    return bytes(codes.values())
