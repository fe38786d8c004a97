"""How a dungeon's levels join: its stairs, pits and ways out, each with the room that it is in or near."""

from collections.abc import Sequence

from msgspec import Struct

from delvebook.core.records import Records
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.plan import Stairs, StairsKind
from delvebook.dungeon.maps.stairs import landing


class JoinEnd(Struct, frozen=True):
    """One end of a way between levels."""

    level_id: str
    depth: int
    room_id: str = ""
    key: str = ""
    """Of the room that it is in, or else of the nearest on foot."""
    inside: bool = False


class Join(Struct, frozen=True):
    kind: StairsKind
    start: JoinEnd
    end: JoinEnd | None

    @property
    def leads_up(self) -> bool:
        return self.kind in ("up", "entrance", "shaft")


def level_joins(levels: Sequence[Level], records: Records) -> list[Join]:
    """Each link once, from its upper end, and each way off a level that is linked to nothing."""
    ends = {
        (level.id, stairs.id): (level, stairs)
        for level in levels
        for stairs in plan_of(level.id, records).stairs
        if stairs.kind != "steps"
    }
    joins, told = [], set()
    for here, (level, stairs) in ends.items():
        if here not in told:
            there = (stairs.to.level_id, stairs.to.stairs_id) if stairs.to else here
            told.add(there)
            end = _end(*ends[there], records) if there != here and there in ends else None
            joins.append(Join(stairs.kind, _end(level, stairs, records), end))
    return joins


def _end(level: Level, stairs: Stairs, records: Records) -> JoinEnd:
    if not (room := landing(level, stairs, records).room):
        return JoinEnd(level.id, level.depth)
    inside = stairs.cell in layout_of(plan_of(level.id, records)).area_at
    return JoinEnd(level.id, level.depth, room.id, room.key, inside)
