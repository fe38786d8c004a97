"""Keeps two writers off one campaign."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from delvebook.core.errors import Refusal
from delvebook.core.folders import data_folder


def lock_campaign(path: Path) -> FileLock:
    """The system frees the lock when its holder dies, and it never travels with a copied or synced folder.

    It is a courtesy, which says so early. What stops any writer that it cannot see, such as one on another
    computer, is the revision that each write checks.
    """
    lock = FileLock(data_folder() / "locks" / path_key(path), blocking=False, thread_local=False)
    with suppress(OSError):
        try:
            lock.acquire()
        except Timeout:
            raise Refusal(f"{path.name} is open in another Delvebook window. Close it there first.") from None
    return lock


def path_key(path: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:16]
