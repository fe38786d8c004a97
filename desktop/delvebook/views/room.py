"""A room as the referee is told of it. The card and every kind of key only lay this out."""

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.dice import Roll
from delvebook.core.records import Records
from delvebook.core.wording import listed
from delvebook.dungeon.level import Level, Mode, Room
from delvebook.stocking.room_text import (
    MODE_NAMES,
    Line,
    RoomText,
    awaited_monster,
    awaited_treasure,
    chance_text,
    sentences,
)
from delvebook.stocking.sites.templates import filled
from delvebook.views.contents import (
    GroupView,
    TableMonsterView,
    TroveView,
    group_view,
    table_monster_view,
    trove_view,
)
from delvebook.views.details import DetailView, RoomReference, detail_views
from delvebook.views.exits import RoomExits, room_exits


class RecurringView(Struct, frozen=True):
    heading: Line
    monsters: tuple[TableMonsterView, ...]

    @property
    def lines(self) -> list[Line]:
        return [self.heading, *[monster.line for monster in self.monsters]]


class RoomView(Struct, frozen=True, kw_only=True):
    id: str
    key: str
    title: str
    heading: str
    seen: str
    """Marked text, as `notes` is."""
    notes: str
    mode: Mode
    major: bool
    details: tuple[DetailView, ...]
    """The referee's lines: answers, doors, traps and tricks."""
    monster_signs: tuple[tuple[int, str], ...]
    """What the room shows of its groups, each with its place among them."""
    traces: str
    """What our own tables add to `seen`, but for the clues of traps and tricks. Marked text."""
    ways: RoomExits | None
    """Its size and exits, if it is on the map."""
    stocked: tuple[GroupView, ...]
    """The monsters that it was given, even if they have gone. `groups` has those that are there."""
    cleared: bool
    recurring: RecurringView | None
    trove: TroveView | None
    protection: Line | None
    kept: Line | None
    """Where its monsters have the trove."""
    taken: bool
    awaited_monster: str
    """Says so, if the steps or the referee have still to put one here."""
    awaited_treasure: str
    is_dressed: bool
    """Some of its text is from Delvebook's own tables."""
    rolls: tuple[Roll, ...]

    @property
    def first_sight(self) -> str:
        """Marked text to read out: what is seen at once, and the signs of what is there."""
        return " ".join(filter(None, (self.seen, self.signs)))

    @property
    def pared(self) -> "RoomView":
        """Without the signs of its monsters, or the lines of sight that the map shows."""
        details = tuple([each for each in self.details if each.kind != "sight"])
        traces = " ".join([each.seen for each in details if each.seen and not each.is_hazard])
        return replace(self, details=details, traces=traces, monster_signs=())

    @property
    def hazards(self) -> list[DetailView]:
        return [each for each in self.details if each.is_hazard]

    @property
    def signs(self) -> str:
        """All that is read aloud after `seen`."""
        return " ".join(
            filter(None, [self.traces, *[each.seen for each in self.hazards if not each.in_passage]])
        )

    @property
    def leads_to(self) -> list[RoomReference]:
        return list(dict.fromkeys(each.leads_to for each in self.details if each.leads_to))

    @property
    def groups(self) -> tuple[GroupView, ...]:
        return () if self.cleared else self.stocked

    @property
    def cleared_text(self) -> str:
        """Stands in place of monsters that are no longer there."""
        if not self.cleared:
            return ""
        return f"Cleared of {listed([group.name for group in self.stocked])}." if self.stocked else "Cleared."

    @property
    def awaited(self) -> list[str]:
        return list(filter(None, (self.awaited_monster, self.awaited_treasure)))

    @property
    def monster_lines(self) -> list[Line]:
        """Who is here, for where there are no tick boxes."""
        lines = [Line(self.cleared_text, "")] if self.cleared else [group.line for group in self.groups]
        return lines + self.recurring.lines if self.recurring else lines

    @property
    def keeping(self) -> Line | None:
        """Where the trove is, guarded or not."""
        return self.protection or self.kept

    @property
    def treasure_lines(self) -> list[Line]:
        if not self.trove:
            return []
        total = Line("Treasure", f"{self.trove.total} (taken)" if self.taken else self.trove.total)
        return [total, *filter(None, [self.keeping]), *self.trove.lines]


def room_view(room: Room, records: Records, words: RoomText) -> RoomView:
    furnished = room.trove and room.protection and room.protection.detail and not room.protection.typed
    rolls = [roll for part in room.rolls.values() for roll in part]
    groups, details = room.monsters, []
    level = records.find(Level, room.owner_id)
    if level and (level.site or room.details):
        details = detail_views(room, level, records)
        if not (level.dressing or room.monsters_locked):
            groups = tuple([group.idle() for group in groups])
    traces = [each.seen for each in details if not each.is_hazard]
    signs = [
        (place, filled(group.sign, {}))
        for place, group in enumerate(groups)
        if group.sign and not room.cleared
    ]
    traces += [sign for _, sign in signs]
    return RoomView(
        major=room.is_major,
        monster_signs=tuple(signs),
        details=tuple(details),
        traces=" ".join(filter(None, traces)),
        id=room.id,
        key=room.key,
        title=room.title,
        heading=room.heading,
        seen=room.description,
        notes=room.notes,
        mode=room.mode,
        ways=room_exits(room, records),
        stocked=tuple([group_view(group, words) for group in groups]),
        cleared=room.cleared,
        recurring=_recurring_view(room, words),
        trove=trove_view(room.trove, words) if room.trove else None,
        protection=words.protection_line(room),
        kept=Line("Guarded", sentences(groups[0].keeps))
        if room.trove and not room.trove.notes and groups and groups[0].keeps
        else None,
        taken=room.taken,
        awaited_monster=awaited_monster(room),
        awaited_treasure=awaited_treasure(room),
        is_dressed=bool(
            furnished or any(each.kind != "history" for each in details) or (room.features and not room.seen)
        ),
        rolls=(*rolls, *room.trove.all_rolls) if room.trove else tuple(rolls),
    )


def _recurring_view(room: Room, words: RoomText) -> RecurringView | None:
    if room.mode is not Mode.RECURRING:
        return None
    if not (recurring := room.recurring):
        return RecurringView(Line(MODE_NAMES[room.mode], ""), ())
    return RecurringView(
        Line(MODE_NAMES[room.mode], sentences(chance_text(recurring), recurring.source)),
        tuple([table_monster_view(monster, words) for monster in recurring.monsters]),
    )
