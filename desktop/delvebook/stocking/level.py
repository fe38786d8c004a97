"""A dungeon level and its rooms."""

from delvebook.records import Record


class Level(Record, frozen=True, kw_only=True):
    kind = "level"

    dungeon: str
    name: str
    depth: int
    seed: int
    notes: str = ""


class Room(Record, frozen=True, kw_only=True):
    """A part of its level. Its local id is made from its first key, and outlives renumbering."""

    kind = "room"

    key: str
    title: str = ""
    notes: str = ""
