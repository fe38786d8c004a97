"""Reading and writing users' files without harming them."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from delvebook import limits
from delvebook.errors import Refusal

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


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path beside `target`, and swap it in only if the block ends well."""
    # Beside the real file, since a swap cannot cross from one drive to another.
    draft = target.resolve().with_name(f".delvebook-{os.urandom(6).hex()}.part")
    try:
        if not target.parent.is_dir():
            raise Refusal(f"Cannot write {target}: there is no folder {target.parent}.")
        if target.is_dir():
            raise Refusal(f"Cannot write {target}: it is a folder.")
        draft.touch()
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target.resolve())
    except OSError as error:
        raise Refusal(f"Cannot write {target}: {error.strerror}. Choose another place.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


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
