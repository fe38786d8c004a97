"""A dungeon's tables as shuffled decks, so that no row comes twice while any other would do."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import filterfalse, islice
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.dungeon.details import HAZARDS
from delvebook.dungeon.dungeon import Dungeon, levels_of
from delvebook.dungeon.level import Room
from delvebook.stocking.sites.pointers import dungeon_rooms
from delvebook.stocking.sites.tables import (
    DoingRow,
    GroundRow,
    HazardRoomRow,
    MajorRow,
    RoomRow,
    Row,
    TraceRow,
    items,
    site_called,
)

AnyRow = TypeVar("AnyRow", bound=Row)
Thing = TypeVar("Thing")
_COMMON_LATER = 0.9
"""How far back in a deck, as a share of it, the rows common to all sites are put."""
_CHOICE_OF_DEALT = 6


class Decks:
    def __init__(self, dungeon: Dungeon, records: Records, book: Rulebook, *seed: int | str) -> None:
        """Rows that the dungeon already shows count as dealt."""
        self.dungeon, self.book, self.site = dungeon, book, site_called(dungeon.site, book)
        self._random = Random(repr((dungeon.seed, *seed))).random
        self._texts = _texts(dungeon, records)
        self._shown = "\n".join(self._texts)
        self.hazards = {
            each.name
            for room in dungeon_rooms(dungeon.id, records)
            for each in room.details
            if each.kind in HAZARDS
        }
        """The names of the traps and tricks that it has."""
        self._titles = {room.title for room in dungeon_rooms(dungeon.id, records)}
        self._twins = set[str]()
        self._decks: dict[tuple[str, ...], tuple[list[Any], list[Any]]] = {}

    def chance(self, percent: float) -> bool:
        return self._random() * 100 < percent

    def pick(self, things: Sequence[Thing]) -> Thing:
        return things[int(self._random() * len(things))]

    def shuffled(self, things: Iterable[Thing]) -> list[Thing]:
        return sorted(things, key=lambda _: self._random())

    def own(self, table: str) -> str:
        return f"site_{self.site.id}.{table}"

    def deal(
        self,
        tables: str | tuple[str, ...],
        row_type: type[AnyRow],
        *wishes: Callable[[AnyRow], object],
        again: bool = False,
    ) -> AnyRow | None:
        """The first row that meets the first wish that any meets. With `again`, a dealt one may do."""
        fresh, dealt = self._deck((tables,) if isinstance(tables, str) else tables, row_type)
        for pile in (fresh, dealt) if again else (fresh,):
            for wish in wishes or (bool,):
                for place, row in enumerate(pile):
                    if wish(row) and self._can_come(row):
                        dealt.append(pile.pop(place))
                        return self._taken(dealt[-1])  # type: ignore[no-any-return]
        return None

    def deal_best(
        self,
        tables: tuple[str, ...],
        row_type: type[AnyRow],
        suits: Callable[[AnyRow], object],
        drawbacks: Sequence[Callable[[AnyRow], object]],
    ) -> AnyRow | None:
        """Of the rows that suit, the first that best escapes the drawbacks, which come worst first.

        A dealt one does if none is fresh.
        """
        fresh, dealt = self._deck(tables, row_type)
        for pile, most in ((fresh, None), (dealt, _CHOICE_OF_DEALT)):
            if rows := list(islice((row for row in pile if suits(row) and self._can_come(row)), most)):
                for drawback in drawbacks:
                    rows = list(filterfalse(drawback, rows)) or rows
                pile.remove(rows[0])
                dealt.append(rows[0])
                return self._taken(rows[0])  # type: ignore[no-any-return]
        return None

    def _can_come(self, row: Row) -> bool:
        if isinstance(row, RoomRow) and (
            row.title in self._twins or (row.twins and not self._titles.isdisjoint(items(row.twins)))
        ):
            return False
        return bool(self.dungeon.master) or not _needs_master(row)

    def _taken(self, row: AnyRow) -> AnyRow:
        if isinstance(row, RoomRow):
            self._titles.add(row.title)
            self._twins.update(items(row.twins))
        return self._named(row)

    def row_of(self, room: Room) -> RoomRow | None:
        """The row that an ordinary room's purpose was dealt from."""
        row = self._rooms.get(room.purpose.name) if room.purpose and not room.is_major else None
        return row and self._named(row)

    @cached_property
    def _rooms(self) -> dict[str, RoomRow]:
        tables: dict[str, type[RoomRow]] = {
            "places.rooms": RoomRow,
            "hazards.rooms": HazardRoomRow,
            self.own("hazards"): HazardRoomRow,
            self.own("traces"): TraceRow,
            self.own("rooms"): RoomRow,
        }
        rows = [row for table, row_type in tables.items() for row in self.book.rows(table, row_type)]
        return {row.title: row for row in rows if row.title and self._belongs(row)}

    @cached_property
    def tenants(self) -> dict[str, list[DoingRow]]:
        """By the title of their room. A site's own room has none of a common one's."""
        found = dict[str, list[DoingRow]]()
        tables: dict[str, type[RoomRow]] = {self.own("traces"): TraceRow, self.own("rooms"): RoomRow}
        own = {row.title for table, row_type in tables.items() for row in self.book.rows(table, row_type)}
        common = [row for row in self.book.rows("places.tenants", DoingRow) if row.room not in own]
        for row in (*self.book.rows(self.own("tenants"), DoingRow), *common):
            found.setdefault(row.room, []).append(row)
        return found

    def text(self, table: str, *, again: bool = True) -> str:
        row = self.deal(table, GroundRow, again=again)
        return row.text if row else ""

    def _deck(self, tables: tuple[str, ...], row_type: type[AnyRow]) -> tuple[list[Any], list[Any]]:
        if tables not in self._decks:
            rows = [row for table in tables for row in self.book.rows(table, row_type)]
            if issubclass(row_type, RoomRow):
                # A site's own room outranks a common one of its title.
                rows = list({row.title: row for row in reversed(rows) if isinstance(row, RoomRow)}.values())
            if issubclass(row_type, RoomRow) and not issubclass(row_type, MajorRow):
                rows = [row for row in rows if self._rooms.get(getattr(row, "title", "")) is row]
            common = set(self.book.rows(tables[-1], row_type)) if len(tables) > 1 else set()
            fresh, dealt = self._decks[tables] = [], []
            for row in sorted(rows, key=lambda row: self._random() + (_COMMON_LATER if row in common else 0)):
                if isinstance(row, RoomRow) and not (row.zone or row.place):
                    # Or else the rooms that suit any zone would crowd the site's own out of the first.
                    row = replace(row, zone=self.pick((1, 2, 3)))
                if self._belongs(row):
                    (dealt if self._is_shown(row) else fresh).append(row)
        return self._decks[tables]

    def _belongs(self, row: Row) -> bool:
        only = items(getattr(row, "sites", ""))
        return getattr(row, "ground", "") in ("", self.site.ground) and (not only or self.site.id in only)

    def _is_shown(self, row: Row) -> bool:
        mark: str = row.seen if isinstance(row, RoomRow) else getattr(row, row.__struct_fields__[0])
        # These have the longest decks, and are stored word for word.
        if isinstance(row, RoomRow | DoingRow) and "{" not in mark:
            return mark in self._texts
        longest = max(re.split(r"\{\w+\}", mark), key=len)
        return bool(longest) and longest in self._shown

    def _named(self, row: AnyRow) -> AnyRow:
        cells = {
            name: cell
            for name in row.__struct_fields__
            if isinstance(cell := getattr(row, name), str) and "{founder}" in cell
        }
        founder = self.dungeon.founder or "the founder"
        return (
            replace(row, **{name: cell.replace("{founder}", founder) for name, cell in cells.items()})
            if cells
            else row
        )


def _needs_master(row: Row) -> bool:
    return not getattr(row, "master", "") and "{master}" in repr(row)


def _texts(dungeon: Dungeon, records: Records) -> set[str]:
    texts = {
        dungeon.name,
        dungeon.origin,
        dungeon.approach,
        dungeon.fate,
        dungeon.hooks,
        *[each.text for each in dungeon.rumours],
    }
    for faction in dungeon.factions:
        texts.update((faction.name, faction.leader_text, faction.wants, faction.offers))
    for level in levels_of(dungeon.id, records):
        groups = list(level.rivals)
        texts.update([level.name, *[row.name for row in level.table]])
        for room in records.all(Room, level.id):
            groups += room.monsters
            texts.update([text for each in room.details for text in (each.seen, each.answer)])
            texts.add(room.protection.detail if room.protection else "")
        texts.update([text for group in groups for text in (group.doing, group.party)])
    return texts
