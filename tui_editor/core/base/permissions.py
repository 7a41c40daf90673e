"""Giving a file's replacement the same owner, mode, access list and other attributes."""

import contextlib
import os
import stat
from pathlib import Path

_ACCESS_LIST = "system.posix_acl_access"


def copy_permissions(old: Path, new: Path) -> None:
    """Raises OSError rather than change who may read or write the file."""
    status = old.stat()
    if hasattr(os, "chown"):
        for owner in ((-1, status.st_gid), (status.st_uid, -1)):
            with contextlib.suppress(OSError):  # only root may give a file away
                os.chown(new, *owner)
    if hasattr(os, "listxattr"):
        _copy_attributes(old, new)
    os.chmod(new, stat.S_IMODE(status.st_mode))


def _copy_attributes(old: Path, new: Path) -> None:
    try:
        names = os.listxattr(old)
    except OSError:  # a file system that has none
        return
    for name in set(names) - {_ACCESS_LIST}:
        with contextlib.suppress(OSError):  # some are the system's to set
            os.setxattr(new, name, os.getxattr(old, name))
    if _ACCESS_LIST in names:
        os.setxattr(new, _ACCESS_LIST, os.getxattr(old, _ACCESS_LIST))
    elif _ACCESS_LIST in os.listxattr(new):  # inherited from the folder
        os.removexattr(new, _ACCESS_LIST)
