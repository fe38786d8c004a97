"""An import worked out in full, to be shown before it is applied."""

from collections import Counter
from collections.abc import Sequence
from operator import ne

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.records import Records
from delvebook.core.wording import counted, listed
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.level_map import LevelMap
from delvebook.stocking.imported import ImportedLevel
from delvebook.stocking.merge import merged
from delvebook.ui.importing.preview import Fate
from delvebook.views.map import MapView, working_map

_NEW_LEVEL = Level(id="new", dungeon_id="", name="", depth=1, seed=0)


class Proposal(Struct, frozen=True):
    summary: str
    fates: list[Fate]
    notes: str
    drawn: MapView | None
    meets_typed_text: bool
    warnings: list[str]


def propose(
    levels: Sequence[ImportedLevel], into: Sequence[Level | None], records: Records, *, keep_typed: bool
) -> Proposal:
    """`into` has the level that each revises, or None where it is a new one."""
    fates: list[Fate] = []
    sentences, warnings, results, at_stake = [], [], [], 0
    for number, (run, level) in enumerate(zip(levels, into, strict=True), 1):
        old = {room.id: room for room in records.all(Room, level.id)} if level else {}
        results.append(result := merged(level or _NEW_LEVEL, run, records, keep_typed=keep_typed))
        name = (run.name or f"Run {number}") if levels[1:] else ""
        own = [(room, _fate(room, old) if old else name) for room in result.rooms]
        fates += own
        if level and old and own:
            sentences.append(_changes(level.name, result.rooms, old))
            otherwise = merged(level, run, records, keep_typed=not keep_typed)
            at_stake += sum(map(ne, [result.level, *result.rooms], [otherwise.level, *otherwise.rooms]))
            warnings += [
                f"{_named(old[room.id])} is not in this list, which gives its number to another room. "
                f"It is kept as {room.key}."
                for room in result.displaced
                if room.key != old[room.id].key
            ]
    if sentences:
        sentences.append("What was stocked stays with its room.")
    if at_stake:
        typed = f"What you typed in {counted(at_stake, 'place')}"
        sentences.append(f"{typed} stays too." if keep_typed else f"{typed} is replaced.")
    first = results[0]
    if fates:
        sentences.insert(
            0, counted(len(fates), "room") + (f", in {len(levels)} levels." if levels[1:] else ".")
        )
    else:
        sentences.append("A picture. Next, click on it to drop a numbered pin for each room.")
    drawn = None
    if level_map := LevelMap.of(first.level.id, Records.of(*first.map_parts)):
        drawn = working_map(level_map, first.rooms)
        if LevelMap.of(first.level.id, records):
            sentences.append("It takes the place of the level’s map.")
    return Proposal(
        " ".join(sentences),
        fates,
        "\n\n".join([each.notes for each in levels if each.notes]),
        drawn,
        bool(at_stake),
        warnings,
    )


def _named(room: Room) -> str:
    return f"{room.key}. {room.title}" if room.title else f"Room {room.key}"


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
    return f"Was {_named(before)}" if before and not is_plain else _change_to(room, old)


def _changes(name: str, rooms: list[Room], old: dict[str, Room]) -> str:
    counts = Counter(_change_to(room, old) for room in rooms)
    changes = [f"{count:,} {change.lower()}" for change, count in counts.items()]
    if others := len(old) - len(rooms) + counts["New"]:
        changes.append(f"{counted(others, 'other')} kept")
    return f"In {name}: {listed(changes)}."
