"""An import worked out in full, to be shown before it is applied."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from delvebook.documents.maps.chart import Backdrop, Spot, backdrop_of, spots_of
from delvebook.maps.level_map import LevelMap
from delvebook.records import Records
from delvebook.stocking.imported import ImportedLevel
from delvebook.stocking.level import Level, Room
from delvebook.stocking.merge import merged
from delvebook.ui.importing.preview import Fate
from delvebook.wording import counted, listed

_NEW_LEVEL = Level(id="new", dungeon="", name="", depth=1, seed=0)


class Proposal(Struct, frozen=True):
    summary: str
    fates: list[Fate]
    notes: str
    drawn: tuple[Backdrop, list[Spot]] | None


def propose(
    levels: Sequence[ImportedLevel], into: Level | None, records: Records, *, keep_text: bool
) -> Proposal:
    """Only the first of `levels` goes `into` the open level. Any others are new."""
    level = into or _NEW_LEVEL
    old = {room.id: room for room in records.all(Room, level.id)}
    first = merged(level, levels[0], list(old.values()), keep_text=keep_text)
    names = [each.name or f"Run {number}" for number, each in enumerate(levels, 1)] if levels[1:] else [""]
    fates = [(room, _fate(room, old) if old else names[0]) for room in first.rooms]
    sentences = [_changes(fates, len(old))] if old and fates else []
    for name, later in zip(names[1:], levels[1:], strict=True):
        fates += [(room, name) for room in merged(_NEW_LEVEL, later).rooms]
    if fates:
        sentences.insert(
            0, counted(len(fates), "room") + (f", in {len(levels)} levels." if levels[1:] else ".")
        )
    else:
        sentences.append("A picture. Next, click on it to drop a numbered pin for each room.")
    drawn = None
    if level_map := LevelMap.of(level.id, Records.of(*first.map_parts)):
        backdrop = backdrop_of(level_map)
        drawn = backdrop, spots_of(level_map, backdrop, first.rooms)
        if LevelMap.of(level.id, records):
            sentences.append("It takes the place of the level’s map.")
    return Proposal(
        " ".join(sentences), fates, "\n\n".join([each.notes for each in levels if each.notes]), drawn
    )


def _fate(room: Room, old: dict[str, Room]) -> str:
    return "New" if room.id not in old else "Unchanged" if room == old[room.id] else "Updated"


def _changes(fates: list[Fate], rooms_before: int) -> str:
    counts = Counter(fate for _, fate in fates)
    others = rooms_before - len(fates) + counts["New"]
    kept = "What was stocked stays" + (
        f", and the level keeps its {counted(others, 'other room')}" if others else ""
    )
    changes = listed([f"{count:,} {fate.lower()}" for fate, count in counts.items()])
    return f"In the open level: {changes}. {kept}."
