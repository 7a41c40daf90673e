"""Running git."""

import os
from pathlib import Path

from tui_editor.core.base.errors import EditorError

DRIVER = "tui-editor"  # our name in git's settings and attributes


def git(*arguments: str, folder: Path | None = None) -> str:
    """What a git command prints. Raises EditorError, with git's reason, if it fails."""
    return os.fsdecode(git_bytes(*arguments, folder=folder))


def git_bytes(*arguments: str, folder: Path | None = None, worst_status: int = 0) -> bytes:
    import subprocess

    try:
        done = subprocess.run(
            ["git", *arguments], cwd=folder, stdin=subprocess.DEVNULL, capture_output=True
        )
    except OSError as error:
        raise EditorError(f"can't run git: {(error.strerror or '').lower()}") from None
    if not 0 <= done.returncode <= worst_status:
        reason = os.fsdecode(done.stderr).strip().partition("\n")[0].removeprefix("fatal: ")
        raise EditorError(f"git: {reason or f'exit status {done.returncode}'}")
    return done.stdout


def blob_id(data: bytes, method: str) -> str:
    """Git's id for a file's content, in a repository that hashes by `method`."""
    import hashlib

    return hashlib.new(method, b"blob %d\0%s" % (len(data), data)).hexdigest()
