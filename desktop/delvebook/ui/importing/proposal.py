"""An import worked out in full, ready to be shown and then applied."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from delvebook.documents.map_chart import Backdrop, Spot, backdrop_of, spots_of
from delvebook.maps.level_map import LevelMap
from delvebook.records import Records
from delvebook.stocking.imported import ImportedLevel
from delvebook.stocking.level import Level, Room
from delvebook.stocking.merge import merged
from delvebook.ui.importing.preview import Fate
from delvebook.wording import counted, listed


class Proposal(Struct, frozen=True):
    summary: str
    fates: list[Fate]
    notes: str
    drawn: tuple[Backdrop, list[Spot]] | None


def propose(
    levels: Sequence[ImportedLevel], into: Level | None, records: Records, *, keep_text: bool
) -> Proposal:
    level = into or Level(id="new", dungeon="", name="", depth=1, seed=0)
    old = {room.id: room for room in records.all(Room, level.id)}
    results = [merged(level, each, list(old.values()), keep_text=keep_text) for each in levels]
    if into:
        fates = [
            (room, "New" if room.id not in old else "Unchanged" if room == old[room.id] else "Updated")
            for room in results[0].rooms
        ]
        counts = Counter(fate for _, fate in fates)
        parts = [f"{count:,} {fate.lower()}" for fate, count in counts.items()]
        summary = f": {listed(parts)}. What was stocked stays."
        if others := len(old) - len(fates) + counts["New"]:
            summary += f" So {'does' if others == 1 else 'do'} the level’s {counted(others, 'other room')}."
    else:
        names = (
            [each.name or f"Run {number}" for number, each in enumerate(levels, 1)]
            if len(levels) > 1
            else [""]
        )
        fates = [(room, name) for name, result in zip(names, results, strict=True) for room in result.rooms]
        summary = f", in {len(levels):,} levels." if len(levels) > 1 else "."
    summary = (
        counted(len(fates), "room") + summary
        if fates
        else "A picture. Next, click on it to drop a numbered pin for each room."
    )
    drawn = None
    if level_map := LevelMap.of(level.id, Records.of(*results[0].map_parts)):
        backdrop = backdrop_of(level_map)
        drawn = backdrop, spots_of(level_map, backdrop, results[0].rooms)
        if LevelMap.of(level.id, records):
            summary += " It takes the place of the level’s map."
    return Proposal(summary, fates, "\n\n".join([each.notes for each in levels if each.notes]), drawn)
