"""A level as the referee is told of it: its rooms, and the tables that go with them."""

import re
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from delvebook.characters.sheet import Grid
from delvebook.core.marked_text import plain
from delvebook.core.records import Records
from delvebook.core.rulebook import Band, Rulebook
from delvebook.core.rulebook.tables import book_table
from delvebook.dungeon.dungeon import Dungeon, dungeon_of
from delvebook.dungeon.level import Level, rooms_of
from delvebook.stocking.monsters.table_odds import dice_of, table_rows
from delvebook.stocking.room_text import Line, RoomText, table_dice
from delvebook.stocking.sites.pointers import belongs_to, dungeon_rooms
from delvebook.stocking.sites.templates import filled
from delvebook.views.contents import GroupView, TableMonsterView, group_view, table_monster_view
from delvebook.views.dungeon import FactionView, faction_views
from delvebook.views.exits import Connection, level_connections
from delvebook.views.room import RoomView, room_view

_CREDIT = "Rolled room features, containers, locks and traps are Delvebook's own, not Solstice's."
_SITE_CREDIT = (
    "The site, with its rooms, Major Rooms, traps, clues and factions, is Delvebook's own, not Solstice's."
)


class LevelName(Struct, frozen=True):
    dungeon: str
    name: str
    depth: int

    @property
    def depth_label(self) -> str:
        """`Level 2`, unless the name already says it."""
        says_it = re.match(rf"level {self.depth}\b", self.name, re.IGNORECASE)
        return "" if says_it else f"Level {self.depth}"

    @property
    def title(self) -> str:
        """`Level 2: Crypts`."""
        return ": ".join(filter(None, (self.depth_label, self.name)))

    @property
    def full_title(self) -> str:
        return " · ".join(filter(None, (self.dungeon, self.title)))


class WanderingView(Struct, frozen=True, kw_only=True):
    how_to_roll: str
    attack_heading: str
    dice: str
    rows: tuple[tuple[str, TableMonsterView], ...]
    """Each with the roll that gives it."""
    totals: tuple[tuple[int, int], ...]
    """Each row's least and greatest."""
    special: TableMonsterView | None
    rivals: tuple[GroupView, ...]
    rival_note: str
    """The rival party's name and motive."""

    def labelled(self, special_label: str) -> list[tuple[str, TableMonsterView]]:
        return [*self.rows, (special_label, self.special)] if self.special else list(self.rows)


class LevelView(Struct, frozen=True, kw_only=True):
    id: str
    names: LevelName
    system: str
    seed: int
    notes: str
    """Marked text."""
    rooms: tuple[RoomView, ...]
    wandering: WanderingView
    reactions: Grid
    totals: tuple[Line, ...]
    connections: Callable[[], dict[str, list[Connection]]]
    """Walks the whole map, so it is called only where it is wanted."""
    factions: tuple[FactionView, ...]
    """Those with rooms on this level."""

    @property
    def credit(self) -> str:
        """So that our own tables are not taken for Solstice's."""
        if any(room.major for room in self.rooms):
            return _SITE_CREDIT
        return _CREDIT if any(room.is_dressed for room in self.rooms) else ""


def level_name(level: Level, records: Records) -> LevelName:
    return LevelName(dungeon_of(level, records).name, level.name, level.depth)


def level_view(level: Level, records: Records, book: Rulebook) -> LevelView:
    words, rooms = RoomText(level.system, book), rooms_of(level, records)
    dungeon = dungeon_of(level, records)
    factions = (
        faction_views(dungeon, dungeon_rooms(dungeon.id, records), records)
        if dungeon.factions and level.dressing
        else ()
    )
    return LevelView(
        factions=tuple(
            [
                each
                for each in factions
                if any(belongs_to(room, dungeon.factions[each.place]) for room in rooms)
            ]
        ),
        id=level.id,
        connections=partial(level_connections, level.id, records),
        names=level_name(level, records),
        system=level.system,
        seed=level.seed,
        notes=level.notes,
        rooms=tuple([room_view(room, records, words) for room in rooms]),
        wandering=_wandering_view(level, dungeon, words),
        reactions=_reactions(words),
        totals=tuple(words.total_lines(rooms)),
    )


def _wandering_view(level: Level, dungeon: Dungeon, words: RoomText) -> WanderingView:
    party = level.rivals[0].party if level.rivals and level.dressing else ""
    return WanderingView(
        rival_note=plain(filled(party, {"master": dungeon.master})),
        how_to_roll=table_dice(level),
        dice=dice_of(level),
        totals=tuple([(row.low, row.high) for row in table_rows(level)]),
        attack_heading=words.attack_heading,
        rows=tuple([(row.label, table_monster_view(row.monster, words)) for row in table_rows(level)]),
        special=table_monster_view(level.special, words) if level.special else None,
        rivals=tuple([group_view(group, words) for group in level.rivals]),
    )


class _Reaction(Band, frozen=True):
    result: str
    meaning: str = ""


def _reactions(words: RoomText) -> Grid:
    table = book_table(words.rules.reaction_table)
    found = words.book.rows(words.rules.reaction_table, _Reaction)
    columns = 3 if any(row.meaning for row in found) else 2
    rows = [
        (f"{row.min}–{row.max}" if row.max > row.min else str(row.min), row.result.capitalize(), row.meaning)
        for row in found
    ]
    headings = (table.die, "Result", "The monster")
    return Grid("Reaction", headings[:columns], tuple([row[:columns] for row in rows]), footnote=table.note)
