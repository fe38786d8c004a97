"""Monsters defeated that no cleared room accounts for."""

from delvebook.dungeon.level import Room


class Skirmish(Room, frozen=True, kw_only=True, omit_defaults=True):
    """A part of its level that is in no key. It is shaped like a cleared room, so a haul counts it alike."""

    kind = "skirmish"


def place_of(room: Room) -> str:
    return ", ".join(filter(None, (room.key and f"Room {room.key}", room.title)))
