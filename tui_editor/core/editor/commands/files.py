"""Commands that open documents, start them, and go between them."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.text import listed
from tui_editor.core.base.writer import write_files
from tui_editor.core.documents.format import AnyFormat
from tui_editor.core.documents.starting import NO_TILESET, NewOptions
from tui_editor.core.editor.command import Commands, Scope, Suggestions, quoted
from tui_editor.core.editor.completion import PathText, user_path
from tui_editor.core.editor.opening import open_path
from tui_editor.core.editor.picker import document_choice
from tui_editor.core.editor.replies import Choice, Menu, Prompt, Response
from tui_editor.core.editor.samples import sample_copies
from tui_editor.core.editor.thumbnails import Thumbnails
from tui_editor.core.editor.workspace import WorkspaceContext

commands = Commands("Files", scope=Scope.WORKSPACE)


def _kinds(context: WorkspaceContext, _: object) -> Iterator[Choice]:
    kinds = context.workspace.kinds
    return (Choice(name, kinds.locator(name).about, line=name) for name in kinds.names)


@commands.add("open", "ctrl+o", aliases={"e": "open"})
def open_(context: WorkspaceContext, path: PathText | None = None) -> Response:
    """Open a board, a map or a stage; a plain folder, or no path, opens the picker."""
    workspace = context.workspace
    return open_path(workspace, workspace.folder if path is None else user_path(path))


@commands.add("new")
def new(
    context: WorkspaceContext,
    kind: Annotated[str, Suggestions(_kinds, "New document")],
    path: PathText | None = None,
    size_or_tileset: PathText | None = None,
    tile: str | None = None,
    map_size: str | None = None,
) -> Response:
    """Start a document: a board by its side, a stage by its screen size, a map by its tileset."""
    workspace = context.workspace
    format_ = workspace.kinds.format(kind)
    if path is None:
        offered = workspace.folder / format_.new_name
        return Prompt(f"new {format_.name} {quoted(offered)}", suggested=offered.stem)
    options = _new_options(format_, [size_or_tileset, tile, map_size])
    workspace.require_free(user_path(path))
    editor = workspace.tables.editor(format_.name)
    can_ask = workspace.shared.is_interactive
    if can_ask and (question := editor.question_for_new(user_path(path), options)):
        return question
    tab = workspace.create(format_, user_path(path), options)
    return f"Started {tab.draft.name}; it is written when you save"


def _new_options(format_: AnyFormat, words: Sequence[str | None]) -> NewOptions:
    given = [word for word in words if word is not None]
    if len(given) > len(format_.new_options):
        raise EditorError(f"a new {format_.name} takes only a {listed(format_.new_options, 'and')}")
    typed = dict(zip(format_.new_options, given, strict=False))
    named = typed.get("tileset", NO_TILESET)
    tileset = None if named == NO_TILESET else user_path(named)
    return NewOptions(typed.get("size"), tileset, typed.get("tile"))


@commands.add("copy-samples")
def copy_samples(context: WorkspaceContext, folder: PathText) -> Response:
    """Copy the sample boards, maps and stages into a folder."""
    files = sample_copies(user_path(folder))
    if not context.workspace.shared.is_interactive:
        context.workspace.side_effects.create(files)
        return f"Copied the samples into {folder}"
    write_files(files)
    return open_(context, folder)


@commands.add("next-document", "ctrl+n")
def next_document(context: WorkspaceContext) -> Response:
    """Switch to the next open document."""
    tabs = context.workspace.tabs
    index = (tabs.index(context.tab) + context.count) % len(tabs)
    context.workspace.show(tabs[index])
    return None if len(tabs) > 1 else "This is the only open document"


@commands.add("documents")
def documents(context: WorkspaceContext) -> Response:
    """List the open documents."""
    workspace = context.workspace
    thumbnails = Thumbnails(workspace)
    choices = [document_choice(tab.draft, thumbnails) for tab in workspace.tabs]
    return Menu("Open documents", choices)


@commands.add("changes", scope=Scope.TAB)
def changes(context: WorkspaceContext) -> Response:
    """List what differs from the saved document."""
    draft = context.tab.draft
    if not draft.saved:
        return f"{draft.name} has never been saved"
    saved = draft.saved
    return context.workspace.jobs.in_foreground(
        f"Comparing {draft.name}",
        lambda _: draft.format.differences(draft.format.read(saved), draft.document),
        _change_menu,
    )


def _change_menu(lines: list[str]) -> Response:
    if not lines:
        return "No changes"
    return Menu("Unsaved changes", [Choice(line, line=" ") for line in lines])
