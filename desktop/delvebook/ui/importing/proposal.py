"""An import worked out in full, to be shown before it is applied."""

from collections import Counter
from collections.abc import Collection, Sequence
from operator import ne
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted, listed
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.stocking.imported import ImportedLevel, ImportedRoom, unknown_monsters_warning
from delvebook.stocking.merge import merged
from delvebook.stocking.written_contents import with_table_found, with_written_found
from delvebook.views.map import MapView, working_map

_NEW_LEVEL = Level(id="new", dungeon_id="", name="", depth=1, seed=0)


CardId = tuple[int, str, str]
"""The run, the room's key, and the card's text."""


class Fate(Struct, frozen=True, gc=False):
    """A room as it would be."""

    room: Room
    fate: str
    """`New`, `Was 3. Chapel`, or the name of its new level."""
    place: int
    """Among all the rooms that were read."""


class Card(Struct, frozen=True, gc=False):
    """Monsters, treasure or a wandering table that was found in the text, to be taken or left."""

    id: CardId
    kind: Literal["monsters", "treasure", "table"]
    text: str
    is_ticked: bool = True

    def is_taken(self, flipped: Collection[CardId]) -> bool:
        return self.is_ticked != (self.id in flipped)


class Proposal(Struct, frozen=True):
    levels: list[ImportedLevel]
    """With all that was found in them."""
    summary: str
    lines: list[Fate | Card]
    notes: str
    drawn: MapView | None
    meets_typed_text: bool
    warnings: list[str]

    def chosen(self, flipped: Collection[CardId], *, undiced: bool) -> list[ImportedLevel]:
        """The levels with only the cards that are ticked."""
        taken = {line.id for line in self.lines if isinstance(line, Card) and line.is_taken(flipped)}

        def kept(number: int, room: ImportedRoom) -> ImportedRoom:
            written = [each for each in room.written if (number, room.key, str(each)) in taken]
            return replace(room, written=tuple(written))

        return [
            replace(
                run,
                undiced=undiced,
                wandering=run.wandering if (number, "", "") in taken else (),
                rooms=tuple([kept(number, room) for room in run.rooms]),
            )
            for number, run in enumerate(self.levels, 1)
        ]


def _lines(run: ImportedLevel, number: int, fates: Sequence[Fate], level: Level) -> list[Fate | Card]:
    lines: list[Fate | Card] = []
    if run.wandering:
        names = ", ".join([row.name for row in run.wandering[:12]])
        text = f"Wandering table ({run.wandering_dice or f'd{len(run.wandering)}'}): {names}"
        lines.append(Card((number, "", ""), "table", text, not any(row.locked for row in level.table)))
    for fate, room in zip(fates, run.rooms, strict=True):
        lines.append(fate)
        lines += [Card((number, room.key, str(each)), each.kind, str(each)) for each in room.written]
    return lines


def propose(
    levels: Sequence[ImportedLevel],
    into: Sequence[Level | None],
    records: Records,
    *,
    keep_typed: bool,
    depth: int,
) -> Proposal:
    """`into` has the level that each revises, or None for a new one. The first is at `depth`."""
    book, rooms_read = Rulebook.of(records), 0
    lines: list[Fate | Card] = []
    found, sentences, warnings, results, at_stake = [], [], [], [], 0
    for number, (run, level) in enumerate(zip(levels, into, strict=True), 1):
        old = {room.id: room for room in records.all(Room, level.id)} if level else {}
        target = level or replace(_NEW_LEVEL, depth=(number > 1 and run.depth) or depth + number - 1)
        results.append(result := merged(target, run, records, keep_typed=keep_typed))
        name = (run.name or f"Run {number}") if levels[1:] else ""
        own = [
            Fate(room, _fate(room, old) if old else name, place)
            for place, room in enumerate(result.rooms, rooms_read)
        ]
        rooms_read += len(own)
        read, warning = with_table_found(run, target, book)
        read = with_written_found(read, [old.get(room.id) for room in result.rooms], target, book)
        found.append(read)
        warnings += [warning] if warning else []
        lines += _lines(read, number, own, target)
        if level and old and own:
            sentences.append(_changes(level.name, result.rooms, old))
            otherwise = merged(level, run, records, keep_typed=not keep_typed)
            at_stake += sum(map(ne, [result.level, *result.rooms], [otherwise.level, *otherwise.rooms]))
            warnings += [
                f"{old[room.id].heading} is not in this list, which gives its number to another room. "
                f"It is kept as {room.key}."
                for room in result.displaced
                if room.key != old[room.id].key
            ]
    if unknown := unknown_monsters_warning(found):
        warnings.insert(0, unknown)
    if sentences:
        sentences.append("What was stocked stays with its room.")
    if at_stake:
        typed = f"What you typed in {counted(at_stake, 'place')}"
        sentences.append(f"{typed} stays too." if keep_typed else f"{typed} is replaced.")
    first = results[0]
    if any(isinstance(line, Card) for line in lines):
        sentences.append("What is ticked is placed as you wrote it.")
    if rooms_read:
        sentences.insert(
            0, counted(rooms_read, "room") + (f", in {len(levels)} levels." if levels[1:] else ".")
        )
        if levels[0].picture:
            sentences.append("Next, click on the picture to pin each room.")
    else:
        sentences.append("A picture. Add its key too, or import it and click on it to pin each room.")
    drawn = None
    if level_map := LevelMap.of(first.level.id, Records.of(*first.map_parts)):
        drawn = working_map(level_map, first.rooms)
        if LevelMap.of(first.level.id, records):
            sentences.append("It takes the place of the level’s map.")
    return Proposal(
        found,
        " ".join(sentences),
        lines,
        "\n\n".join([each.notes for each in levels if each.notes]),
        drawn,
        bool(at_stake),
        warnings,
    )


def _change_to(room: Room, old: dict[str, Room]) -> str:
    if (before := old.get(room.id)) is None:
        return "New"
    if before.key != room.key:
        return "Renumbered"
    return "Unchanged" if replace(room, imported=before.imported) == before else "Updated"


def _fate(room: Room, old: dict[str, Room]) -> str:
    """Names the room whose monsters, treasure and notes it has, wherever that is not plain."""
    before = old.get(room.id)
    is_plain = before is None or (before.key == room.key and before.title in ("", room.title))
    return f"Was {before.heading}" if before and not is_plain else _change_to(room, old)


def _changes(name: str, rooms: list[Room], old: dict[str, Room]) -> str:
    counts = Counter(_change_to(room, old) for room in rooms)
    changes = [f"{count:,} {change.lower()}" for change, count in counts.items()]
    if others := len(old) - len(rooms) + counts["New"]:
        changes.append(f"{counted(others, 'other')} kept")
    return f"In {name}: {listed(changes)}."
