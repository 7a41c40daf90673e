"""The shade of what the walker can reach. It shows only while it is true of the stage."""

from typing import TYPE_CHECKING

from tui_editor.core.base.errors import EditorError
from tui_editor.core.base.progress import Progress
from tui_editor.core.base.text import capitalised
from tui_editor.core.editor.replies import AnyJob, Job, Reply
from tui_editor.core.stage.document import Stage
from tui_editor.core.stage.editor.context import StageContext

if TYPE_CHECKING:  # the first frame needs neither
    from tui_editor.core.stage.render.reach_shade import Shading
    from tui_editor.core.stage.walking.reach import Start

LANE = "reach"


class _Kept:
    """A tab's latest. The view has only its start, since undo keeps every view."""

    shading: Shading | None = None


def shading_of(context: StageContext) -> Shading | None:
    if context.view.reach_start is None:
        return None
    shading = context.memo(_Kept)().shading
    is_true = shading and shading.stage is context.document
    return shading if shading and is_true and shading.start == context.view.reach_start else None


def show(context: StageContext, shading: Shading | None) -> None:
    context.memo(_Kept)().shading = shading
    context.view = context.view._replace(reach_start=shading.start if shading else None)


def worked_out(stage: Stage, start: Start, progress: Progress) -> Shading:
    from tui_editor.core.stage.render.reach_shade import Shading
    from tui_editor.core.stage.walking.reach import reach_from

    return Shading(stage, start, reach_from(stage, start, progress))


def renewal(context: StageContext) -> AnyJob | None:
    """The search that follows an edit, while the shade is wanted."""
    stage, start = context.document, context.view.reach_start
    if start is None or shading_of(context):
        return None

    def work(progress: Progress) -> Shading | EditorError:
        try:
            return worked_out(stage, start, progress)
        except EditorError as error:
            return error

    def is_stale(now: StageContext) -> bool:
        return now.document is not stage or now.view.reach_start != start

    return Job("", work, _renewed, LANE, is_stale)


def _renewed(context: StageContext, result: Shading | EditorError) -> Reply:
    if isinstance(result, EditorError):
        show(context, None)
        return f"Put the shade of reach away: {result}"
    before = context.memo(_Kept)().shading
    show(context, result)
    is_news = not before or before.reach.summary != result.reach.summary
    return capitalised(result.reach.summary) if is_news else None
