"""The `tui-editor` group: finds the subcommand, and turns errors into one line."""

import errno
import os
from importlib import import_module
from typing import Any

import click

from tui_editor import __version__
from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import suggestion

from .output import tell

# Each is the Click command of that name, in the module of that name.
SUBCOMMANDS = (
    "open",
    "new",
    "show",
    "table",
    "preview",
    "edit",
    "check",
    "reach",
    "upgrade",
    "recover",
    "solve",
    "convert",
    "diff",
    "merge",
    "git-setup",
    "copy-samples",
    "terminal",
    "completion",
)
_OWN_OPTIONS = ("-h", "--help", "--version")


class _CommandGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        module = import_module(f".{cmd_name.replace('-', '_')}", __package__)
        return next(
            command
            for command in vars(module).values()
            if isinstance(command, click.Command) and command.name == cmd_name
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_completing_name = ctx.resilient_parsing and not args
        if not is_completing_name and (not args or args[0] not in SUBCOMMANDS + _OWN_OPTIONS):
            hint = suggestion(args[0], SUBCOMMANDS) if args and args[0].isalpha() else ""
            if hint and not os.path.lexists(args[0]) and not ctx.resilient_parsing:
                tell(f"tui-editor: {args[0]}: no such command, file or folder{hint}")
                ctx.exit(2)
            args = ["open", *args]
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        """A first word is a subcommand or, failing that, a path."""
        from click.shell_completion import CompletionItem

        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except EditorError as error:
            tell(f"tui-editor: {error}")
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # Click ends quietly
            place = f"{error.filename}: " if error.filename else ""
            tell(f"tui-editor: {place}{(error.strerror or str(error)).lower()}")
        except UnicodeEncodeError as error:  # the system can't take such a name for a file
            tell(
                f"tui-editor: {error.object}: this locale's {error.encoding} can't spell that name"
            )
        raise click.exceptions.Exit(2)


@click.group(
    cls=_CommandGroup,
    subcommand_metavar="[PATH]... | COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="%(prog)s %(version)s")
def main() -> None:
    """Edit Tiled maps, sliding-block boards and animated 2D stages in the terminal.

    With a PATH, opens that map, board or stage. With a plain folder, or nothing, opens a picker.

    Exit status: 0 fine, 1 a finding, 2 bad usage or unreadable input.
    """
