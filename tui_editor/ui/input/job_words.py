"""What the status line says of a job that is running."""

from tui_editor.core.base.text import shortened
from tui_editor.core.editor.jobs import RunningJob
from tui_editor.core.editor.keymap import keys_for

PROGRESS_EVERY = 0.1  # seconds


def job_report(job: RunningJob, keys: dict[str, str], *more: str) -> str:
    progress = job.progress
    counted = f" {progress.done + 1:,} of {progress.total:,}" if progress.total else ""
    ways_out = [f"{key} cancels" for key in keys_for(keys, "cancel")[:1]]
    return " · ".join([f"{shortened(job.title)}…{counted}", *more, *ways_out])
