"""Office files, which are ZIP archives of XML, opened within the limits on size."""

import io
import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from delvebook.core import limits
from delvebook.core.errors import Refusal

MOST_UNPACKED = 3 * limits.IMPORT_BYTES
_MOST_TAGS = 4_000_000


class Archive:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._zip = ZipFile(io.BytesIO(data))
        self._members = {member.filename.lower(): member for member in self._zip.infolist()}
        self._bytes_read = self._tags_read = 0

    def __contains__(self, member: str) -> bool:
        return member.lower() in self._members

    def check_unpacked(self, size: int) -> None:
        if size > MOST_UNPACKED:
            raise self._too_large()

    def xml(self, member: str) -> Element:
        """The member's root element, which is empty if there is no such member."""
        if member not in self:
            return Element("absent")
        info = self._members[member.lower()]
        self._bytes_read += info.file_size
        self.check_unpacked(self._bytes_read)
        with self._zip.open(info) as file:
            content = file.read(info.file_size)
        self._tags_read += content.count(b"<")
        if self._tags_read > _MOST_TAGS or b"<!ENTITY" in content:
            raise self._too_large()
        return fromstring(content)

    def related(self, member: str) -> dict[str, tuple[str, str]]:
        """What a part of a Microsoft Office file points at, by id: its kind, such as `styles`, and member."""
        folder, file = posixpath.split(member)
        return {
            link.get("Id", ""): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in self.xml(posixpath.join(folder, "_rels", f"{file}.rels"))
        }

    def _too_large(self) -> Refusal:
        return Refusal(
            f"{self.name} unpacks to far more than the limit of {limits.IMPORT_BYTES // 1_000_000} MB. "
            "Copy what you need into a new file."
        )


@contextmanager
def opened_archive(data: bytes, name: str, kind: str) -> Iterator[Archive]:
    """Whatever a damaged file raises within the block becomes a refusal. `kind` is as `a spreadsheet`."""
    try:
        yield Archive(data, name)
    except RecursionError as error:
        raise Refusal(f"{name} is nested far too deeply to be {kind}.") from error
    except (BadZipFile, ParseError, zlib.error, ValueError, LookupError, RuntimeError, EOFError) as error:
        raise Refusal(
            f"{name} is not {kind} that can be read ({error}). "
            "If it opens in the program that made it, save it again, with no password."
        ) from error


def tag_of(element: Element) -> str:
    """Its tag without the namespace, which differs between editions of a format."""
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str, default: str = "") -> str:
    """An attribute in whatever namespace."""
    for key, value in element.items() if element is not None else ():
        if key.rpartition("}")[2] == name:
            return value
    return default
