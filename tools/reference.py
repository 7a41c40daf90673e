"""Writes docs/keys.md from the command table: `make docs`. A test checks that it is current."""

from itertools import groupby
from pathlib import Path

from tui_editor.core.catalog import KINDS, new_workspace
from tui_editor.core.editor.commands import COMMON_COMMANDS
from tui_editor.core.editor.keymap import keys_for
from tui_editor.core.settings.user_settings import Settings

PAGE = Path(__file__).resolve().parent.parent / "docs/keys.md"
INTRODUCTION = """\
# Keys and commands

<!-- Written by `make docs` from the command table. Edit the commands, not this page. -->

A command is the same on a key, after `:`, in the palette (`ctrl+p`) and in `tui-editor edit -c`,
and is one undo step. `?` lists the keys that work where you are, and [settings](settings.md) can
rebind them.

- A number first is a count: `5l`, `3u`, `:5 nudge left`.
- A command works on the selection or, with none, on what is under the cursor.
- In the editor, a missing argument is asked for. Quote a word that has spaces: `place "far cloud"`.
- A mode in brackets, such as `[play]`, says where the keys after it work.
- The mouse selects, drags and scrolls; with `ctrl`, it adds to the selection and zooms.
- A long save, `replace --stage`, `problems` or `uses` shows its progress, and the cursor still
  moves. Other keys wait for it. Every key then acts as if the command had ended before it was
  typed, so if a list opens, the keys go to that list. `ctrl+g` cancels the command, and drops the
  keys that were waiting.
"""


def page():
    kinds = new_workspace(Settings()).tables
    tables = {f"{kind.title()}s": list(kinds.editor(kind).commands()) for kind in KINDS}
    lines = [INTRODUCTION]
    for title, commands in {"Everywhere": COMMON_COMMANDS, **tables}.items():
        lines.append(f"## {title}\n")
        for group, members in groupby(filter(lambda c: c.group, commands), lambda c: c.group):
            lines += [f"| {group} | keys | |\n|---|---|---|", *map(_row, members), ""]
    return "\n".join(lines)


def _row(command):
    names = ", ".join(f"`{name}`" for name in (command.usage, *command.aliases))
    modes = dict.fromkeys(mode for mode, _ in command.keys)
    keys = dict.fromkeys(_keys(command, mode) for mode in sorted(modes, key=_is_special))
    cells = (names, "; ".join(_labelled(command, modes, text) for text in keys), command.summary)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _labelled(command, modes, text):
    where = [mode for mode in modes if _keys(command, mode) == text]
    return f"[{', '.join(where)}] {text}" if all(map(_is_special, where)) else text


def _is_special(mode):
    return mode not in ("all", "preview", *KINDS)


def _keys(command, mode):
    bound = {key: line for (where, key), line in command.keys.items() if where == mode}
    labels = keys_for(bound, command.name)
    if any("←↓↑→" in label for label in labels):
        return " ".join(f"`{label}`" for label in labels)
    return ", ".join(
        " ".join(f"`{label}`" for label in keys_for(bound, line)) + line.removeprefix(command.name)
        for line in dict.fromkeys(bound.values())
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
