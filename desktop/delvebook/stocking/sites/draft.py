"""A level while it is being furnished."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property, lru_cache

from msgspec.structs import replace

from delvebook.dungeon.details import Detail
from delvebook.dungeon.level import Level, Mode, Room, in_order
from delvebook.dungeon.maps.exits import Exit, exits_of
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.plan import Plan
from delvebook.stocking.sites.decks import Decks
from delvebook.stocking.sites.survey import Place, Survey, survey_of


class LevelDraft:
    def __init__(
        self, level: Level, rooms: Sequence[Room], plan: Plan, decks: Decks, number: int, of: int
    ) -> None:
        """It is level `number`, counted from 0, `of` so many in its dungeon."""
        self.level, self.plan, self.decks = level, plan, decks
        self.rooms = {room.local_id: room for room in in_order(rooms)}
        self.redrawn: set[str] = set()
        """The ids of rooms whose props are to be put on the map again, changed or not."""
        self.spared: Collection[str] = ()
        """The ids of rooms that are left exactly as they are, though they are not locked."""
        self.entered: Collection[str] = ()
        """The ids of rooms that keep what the party saw, but are still told how new doors open."""
        self._number, self._of = number, of

    @cached_property
    def survey(self) -> Survey:
        return survey_of(replace(self.plan, props=()), tuple(self.rooms), is_top=not self._number)

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {room: rank for rank, room in enumerate(self.survey.order)}

    def rank(self, room: Room) -> int:
        """How many rooms a party comes to first, or -1 if it cannot be reached."""
        return self._ranks.get(room.local_id, -1)

    def place(self, room: Room) -> Place:
        return self.survey.places[room.local_id]

    def zone(self, room: Room | None = None) -> int:
        """1 to 3, from the outer part of the dungeon to the inner."""
        within = max(0, self.rank(room)) / len(self.rooms) if room else 0.5
        return 1 + min(2, int(3 * (self._number + within) / self._of))

    def ways(self, room: Room) -> list[Exit]:
        layout = layout_of(self.plan)
        return exits_of(layout, layout.place_of[room.local_id]) if room.local_id in layout.place_of else []

    def things_near(self, room: Room) -> set[str]:
        """What is bold in the rooms round it, and so should not be in it as well."""
        near = [self.rooms[each].purpose for each in self.survey.near(room.local_id, 2)]
        return {thing for purpose in near if purpose for thing in things_in(purpose.seen)}

    def put(self, room: Room) -> Room:
        self.rooms[room.local_id] = room
        return room

    def add(self, room: Room, *details: Detail) -> Room:
        room = self.rooms[room.local_id]
        return self.put(replace(room, details=(*room.details, *details)))

    def is_held(self, room: Room) -> bool:
        return room.locked or room.id in self.spared

    def is_fixed(self, room: Room) -> bool:
        """Whether what is in it stays, since it is held or the party has been there."""
        return self.is_held(room) or room.visited or room.id in self.entered

    def is_open(self, room: Room) -> bool:
        return is_open(room) and not self.is_fixed(room)

    def open_rooms(self, wanted: Callable[[Room], object]) -> list[Room]:
        """Ordinary rooms that may take one more thing, the barest first."""
        rooms = [room for room in self.rooms.values() if self.is_open(room) and wanted(room)]
        return sorted(self.decks.shuffled(rooms), key=lambda room: len(room.details))


def is_open(room: Room) -> bool:
    """Whether our tables may add to it, as far as the room itself tells. A draft may know more."""
    return not (room.locked or room.visited or room.is_major or room.mode is Mode.EXEMPT)


def clashes(seen: str, room: Room) -> bool:
    """Whether it would put a second thing of one name in the room, such as two skeletons with two answers."""
    there = " ".join(
        [room.seen, *[each.seen for each in room.details], *[each.sign for each in room.monsters]]
    ).lower()
    return any(thing in there for thing in things_in(seen))


@lru_cache(maxsize=2_048)
def things_in(seen: str) -> list[str]:
    return [thing.lower().split()[-1].removesuffix("s") for thing in seen.split("**")[1::2] if thing.strip()]
