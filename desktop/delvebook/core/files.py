"""Reading and writing users' files without harming them."""

import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from delvebook.core import limits
from delvebook.core.errors import Refusal

Result = TypeVar("Result")

_RETRY_PAUSES = (0.02, 0.05, 0.1, 0.15, 0.2, 0.2, 0.3)
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def read_file(path: Path, most_bytes: int = limits.IMPORT_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > most_bytes:
        raise Refusal(f"{path.name} is larger than the limit of {most_bytes // 1_000_000} MB.")
    return data


class FileInUse(Refusal):
    """Another program holds the file. Backup, sync and antivirus tools let go of it in a moment."""


def with_retries(action: Callable[[], Result]) -> Result:
    """Run `action`, and again for about a second for as long as its file is in use."""
    for pause in _RETRY_PAUSES:
        with suppress(FileInUse):
            return action()
        time.sleep(pause)
    return action()


def same_file(one: Path, other: Path) -> bool:
    """Whether two paths name one file, by whatever link or letter case."""
    try:
        return one.samefile(other)
    except OSError:
        return one.resolve() == other.resolve()


def is_writable(path: Path) -> bool:
    """Whether the permissions of the file, if it is there, and of its folder allow a change."""
    places = [path.parent, path] if path.exists() else [path.parent]
    effective = os.access in os.supports_effective_ids
    return all(os.access(place, os.W_OK, effective_ids=effective) for place in places)


def flush_to_disk(path: Path) -> None:
    """Return once the file would outlast a power cut."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
        if sys.platform == "darwin":
            import fcntl

            # There, fsync stops at the drive's own cache. Network drives refuse to go further.
            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path beside `target`, and swap it in only if the block ends well.

    A file that is replaced keeps its permissions.
    """
    real = target.resolve()
    # Beside the real file, since a swap cannot cross from one drive to another.
    draft = real.with_name(f".delvebook-{os.urandom(6).hex()}.part")
    try:
        if not target.parent.is_dir():
            raise Refusal(f"Cannot write {target}: there is no folder {target.parent}.")
        if target.is_dir():
            raise Refusal(f"Cannot write {target}: it is a folder.")
        is_new = not real.exists()
        if not is_new and is_writable(real):
            # Found out now, before the block does anything that cannot be taken back.
            _once_free(real, lambda: real.open("rb+").close())
        draft.touch(0o666 if is_new else 0o600)
        yield draft
        flush_to_disk(draft)
        if not is_new:
            _copy_permissions(real, draft)
        _once_free(real, lambda: draft.replace(real))
    except OSError as error:
        raise Refusal(f"Cannot write {target}: {error.strerror}. Choose another place.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _once_free(path: Path, action: Callable[[], object]) -> None:
    def attempt() -> None:
        try:
            action()
        except PermissionError as error:
            # Windows reports a file that is open elsewhere as it does a read-only one.
            if not is_writable(path):
                raise
            raise FileInUse(
                f"Cannot write {path.name}: it is open in another program. Close it there, and try again."
            ) from error

    with_retries(attempt)


def _copy_permissions(original: Path, draft: Path) -> None:
    # A memory stick has no permissions to set, and only a member may give a file to a group.
    with suppress(OSError):
        shutil.copymode(original, draft)
        if sys.platform != "win32":
            os.chown(draft, -1, original.stat().st_gid)


def write_file(target: Path, data: bytes) -> None:
    with replacing(target) as draft:
        draft.write_bytes(data)


def safe_file_name(title: str, suffix: str) -> str:
    """A name that every desktop system accepts, as near to `title` as may be."""
    stem = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", title).split())
    stem = stem.encode()[:160].decode(errors="ignore").strip(". ") or "Untitled"
    return f"_{stem}{suffix}" if _WINDOWS_DEVICE.fullmatch(stem) else stem + suffix


def json_bytes(value: object) -> bytes:
    """Indented, for people to read."""
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"
