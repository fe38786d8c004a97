"""Sizes and exits, in the words of the key."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from delvebook.core.records import Records, part_id
from delvebook.core.wording import listed
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.exits import Way, Ways, size_of
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.dungeon.maps.plan import Plan


class Exit(Struct, frozen=True, gc=False):
    """`words`, then `key`, then `after` read as `north: secret door to 7`."""

    words: str
    key: str = ""
    room_id: str = ""
    """The nearest room that it leads to, if it leads to any."""
    after: str = ""

    def __str__(self) -> str:
        return f"{self.words} {self.key}".rstrip() + self.after


class RoomWays(Struct, frozen=True, gc=False):
    size: str
    exits: tuple[Exit, ...]

    def __str__(self) -> str:
        exits = "; ".join(map(str, self.exits)) or "none"
        return f"{self.size[0].upper()}{self.size[1:]}. Exits: {exits}."


def room_ways(level: Level, records: Records) -> dict[str, RoomWays]:
    """By room id, for the rooms that are on the level's plan."""
    rooms = records.all(Room, level.id) if LevelMap.of(level.id, records).plan else []
    return {room.id: ways for room in rooms if (ways := ways_of(room, records))}


def ways_of(room: Room, records: Records) -> RoomWays | None:
    if not (stored := LevelMap.of(room.owner_id, records).plan):
        return None
    plan = stored.plan
    ways, places = _walked(plan)
    if (place := places.get(room.local_id)) is None:
        return None

    def room_at(index: int) -> Room | None:
        return records.find(Room, part_id(room.owner_id, plan.areas[index].room))

    return RoomWays(size_of(plan.areas[place]), tuple([_exit(way, room_at) for way in ways.of(place)]))


@lru_cache(maxsize=2)
def _walked(plan: Plan) -> tuple[Ways, dict[str, int]]:
    return Ways(plan), {area.room: place for place, area in enumerate(plan.areas)}


def _exit(way: Way, room_at: Callable[[int], Room | None]) -> Exit:
    rooms = [room for index in way.areas if (room := room_at(index))]
    unkeyed = ["an unkeyed room"] if len(rooms) < len(way.areas) else []
    hidden = [room_at(index) for index in way.hidden]
    keys = [room.key + (" (secret)" if room in hidden else "") for room in rooms]
    goals = listed([*keys, *unkeyed, *way.further])
    words = f"{way.heading}: {way.through}"
    if not way.direct and way.through != "passage":
        words += ", then passage"
    if not goals:
        return Exit(words if way.direct else f"{words} to a dead end")
    if not rooms:
        return Exit(f"{words} to {goals}")
    return Exit(f"{words} to", rooms[0].key, rooms[0].id, goals.removeprefix(rooms[0].key))
