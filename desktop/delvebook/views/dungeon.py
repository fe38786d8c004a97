"""A dungeon's page as the referee is told of it: its story, rumours, factions and levels."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from delvebook.core.marked_text import plain
from delvebook.core.records import Records
from delvebook.core.wording import capitalised, listed, plural
from delvebook.dungeon.details import Faction, Rumour
from delvebook.dungeon.dungeon import STORY, Dungeon, levels_of
from delvebook.dungeon.level import Room
from delvebook.stocking.room_text import Line
from delvebook.stocking.sites.pointers import belongs_to, dungeon_rooms, is_met, is_told, role_of, target_of
from delvebook.stocking.sites.templates import filled
from delvebook.views.details import RoomReference, reference, target_slots


class RumourView(Struct, frozen=True, kw_only=True):
    place: int
    text: str
    """What the players are told."""
    true: bool
    note: str
    """For the referee, as marked text: `True: Room 1:12.`"""
    stale: bool

    def __str__(self) -> str:
        return f"{self.text} ({plain(self.note).rstrip('.')})"


class FactionView(Struct, frozen=True, kw_only=True):
    place: int
    name: str
    members: str
    leader: str
    """His name and a few words."""
    leader_room: RoomReference | None
    wants: str
    offers: str
    enemy: str
    rooms: tuple[RoomReference, ...]

    @property
    def about(self) -> list[Line]:
        """All but its name and its members. One with none left has nothing to want or offer."""
        home = f" In Room {self.leader_room}." if self.leader_room else ""
        lines = (
            ("Leader", (self.leader + home).lstrip()),
            ("Wants", self.wants),
            ("Offers", self.offers),
            ("Enemy", self.enemy),
        )
        return [Line(lead, text) for lead, text in lines if text and self.rooms]

    @property
    def lines(self) -> list[Line]:
        """All but its name."""
        rooms = f"{self.members}, in {listed(list(map(str, self.rooms)))}." if self.rooms else "None is left."
        return [*self.about, Line("Members", rooms)]


class LevelSummary(Struct, frozen=True):
    id: str
    name: str
    depth: int
    rooms: int
    majors: tuple[tuple[RoomReference, str], ...]
    """Each Major Room, with its title."""


class DungeonView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    site: str
    seed: int
    story: tuple[Line, ...]
    """What it was built for, what befell it, who is here now, and the way in."""
    hooks: tuple[str, ...]
    notes: str
    """Marked text."""
    rumours: tuple[RumourView, ...]
    factions: tuple[FactionView, ...]
    levels: tuple[LevelSummary, ...]

    @property
    def background(self) -> str:
        return " ".join([line.text for line in self.story])

    @property
    def has_page(self) -> bool:
        return bool(self.story or self.hooks or self.notes or self.rumours or self.factions)


def dungeon_view(dungeon: Dungeon, records: Records) -> DungeonView:
    rooms = dungeon_rooms(dungeon.id, records)
    rumours = [_rumour_view(place, each, dungeon, records) for place, each in enumerate(dungeon.rumours)]
    majors = [(reference(room, records), room) for room in rooms if room.is_major]
    return DungeonView(
        id=dungeon.id,
        name=dungeon.name,
        site=dungeon.site,
        seed=dungeon.seed,
        story=tuple(_story(dungeon, majors)),
        hooks=tuple(filter(None, map(str.strip, dungeon.hooks.split("\n")))),
        notes=dungeon.notes,
        rumours=tuple(filter(None, rumours)),
        factions=faction_views(dungeon, rooms, records),
        levels=tuple(
            [
                LevelSummary(
                    level.id,
                    level.name,
                    level.depth,
                    records.count(Room, level.id),
                    tuple([(where, room.title) for where, room in majors if room.owner_id == level.id]),
                )
                for level in levels_of(dungeon.id, records)
            ]
        ),
    )


def _story(dungeon: Dungeon, majors: Sequence[tuple[RoomReference, Room]]) -> Iterator[Line]:
    """What is said of the master ends with what he is, and where."""
    lairs = [
        f"({room.monsters[0].monster.name}, Room {where})"
        for where, room in majors
        if role_of(room) == "master" and room.monsters
    ]
    for part, lead in STORY.items():
        if part != "hooks" and (text := getattr(dungeon, part)):
            yield Line(lead, " ".join([text, *lairs[:1]]) if part == "present" else text)


def _rumour_view(place: int, rumour: Rumour, dungeon: Dungeon, records: Records) -> RumourView | None:
    target = rumour.pointer and target_of(rumour.pointer, "", records)
    stale = bool(
        rumour.pointer and not (target and is_met(rumour.pointer, target, records, exactly=rumour.edited))
    )
    if not is_told(rumour, records):
        return None
    slots = {**target_slots(rumour.pointer, "", records), "master": dungeon.master}
    verdict = ("True" if rumour.true else "False") + (": {room}." if target else ".")
    note = (verdict, rumour.truth, "Check this: what it tells of has changed." if stale else "")
    return RumourView(
        place=place,
        text=plain(filled(rumour.text, slots)),
        true=rumour.true,
        note=filled(" ".join(filter(None, note)), slots),
        stale=stale,
    )


def faction_views(dungeon: Dungeon, rooms: Sequence[Room], records: Records) -> tuple[FactionView, ...]:
    return tuple(
        [_faction_view(place, each, dungeon, rooms, records) for place, each in enumerate(dungeon.factions)]
    )


def _faction_view(
    place: int, faction: Faction, dungeon: Dungeon, rooms: Sequence[Room], records: Records
) -> FactionView:
    own = [room for room in rooms if belongs_to(room, faction)]
    master = dungeon.master or "the master of the place"
    enemy = next((each.name for each in dungeon.factions if each.id == faction.enemy), master)
    slots = {
        "enemy": f"the {enemy[4:]}" if enemy.startswith("The ") else enemy,
        "master": master,
        "leader": faction.leader,
    }

    def told(text: str) -> str:
        words = plain(filled(text, slots))
        return words and capitalised(words) + ("" if words[-1] in ".!?”" else ".")

    home = next((room for room in own if room.id == faction.home), None)
    present = dict.fromkeys(plural(room.monsters[0].monster.name) for room in own if room.monsters)
    return FactionView(
        place=place,
        name=faction.name,
        members=listed(list(present)),
        leader=told(f"{faction.leader} {faction.leader_text}".strip()),
        leader_room=reference(home, records) if home else None,
        wants=told(faction.wants),
        offers=told(faction.offers),
        enemy=told(enemy),
        rooms=tuple([reference(room, records) for room in own]),
    )
