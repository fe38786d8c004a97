"""A record is one frozen value that is stored, and undone, as a whole."""

import os
from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct


def new_id() -> str:
    return os.urandom(8).hex()


def part_id(owner_id: str, local_id: str) -> str:
    """The id of a record that is part of another, as a room is of its level.

    Parts are deleted and duplicated with their owner, so they refer to each other by local id alone.
    """
    return f"{owner_id}/{local_id}"


def local_id_of(record_id: str) -> str:
    """A part's id without its owner's."""
    return record_id.split("/", 1)[-1]


class Record(Struct, frozen=True, kw_only=True):
    kind: ClassVar[str]
    """The name that the campaign file stores this type under. It never changes."""
    undoable: ClassVar[bool] = True
    """False for work in progress, which is saved but is no step of Undo."""

    id: str

    @property
    def owner_id(self) -> str:
        owner, slash, _ = self.id.partition("/")
        return owner if slash else ""

    @property
    def local_id(self) -> str:
        return local_id_of(self.id)


class Picture(Record, frozen=True, kw_only=True):
    """An image file, kept as a part of its own so that editing its owner does not write it again."""

    kind = "picture"

    data: bytes
    width: int
    height: int

    def __post_init__(self) -> None:
        if min(self.width, self.height) < 1:
            raise ValueError("it has no size")


class Change(Struct, frozen=True):
    """One step of Undo and one transaction on disk, however many records it touches."""

    name: str
    """As it reads after "Undo": `Re-roll room 12`."""
    put: Sequence[Record] = ()
    remove: Sequence[Record] = ()
    merge_key: str = ""
    """Changes in a row that share this key, such as pauses in typing one note, undo as one."""
    parts_from: tuple[str, str] | None = None
    """For a duplicate: the original's id and the copy's, which gets a copy of each part."""
    undoable: bool = True
    """False for what merely looking at a screen changes, which must not put an end to Redo."""
