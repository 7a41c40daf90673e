"""Running editor commands with nobody to ask."""

from collections.abc import Iterable

from ..base.errors import EditorError
from .requests import Menu, Prompt, Question
from .workspace import Workspace


def run_script(workspace: Workspace, lines: Iterable[tuple[str, str]]) -> list[str]:
    """Run (place, line) pairs until one fails or quits. Returns their messages; saves nothing."""
    messages = []
    for place, line in lines:
        if line.lstrip().startswith("#"):
            continue
        try:
            reply = workspace.execute(line)
            if isinstance(reply, Prompt):
                raise EditorError("this needs more arguments in a script")
            if isinstance(reply, Question):
                options = " or ".join(f"'{answer.line}'" for answer in reply.answers)
                raise EditorError(f"{reply.text.rstrip('.')}; use {options}")
        except EditorError as error:
            raise EditorError(f"{place}: {error}") from None
        if isinstance(reply, Menu):
            messages += [": ".join(filter(None, choice[:2])) for choice in reply.choices]
        elif reply:
            messages.append(reply)
        if workspace.finished:
            break
    return messages
