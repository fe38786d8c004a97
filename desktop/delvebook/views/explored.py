"""The map so far: all that the players have been shown of a level, and nothing else."""

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.records import Records
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.plan import Cell, edge, only
from delvebook.dungeon.maps.players import as_seen, sealed_off
from delvebook.play.exploring import Exploration
from delvebook.views.map import MapView


class PlanSoFar(Struct, frozen=True):
    view: MapView
    squares: frozenset[Cell]
    """Those revealed. A way that goes on has one more square in the plan, for a screen to black out."""


def plan_so_far(level: Level, records: Records) -> PlanSoFar:
    seen, plan = Exploration.of(level.id, records), plan_of(level.id, records)
    known = only(plan, seen.squares(plan))
    known = sealed_off(known, [door for door in known.doors if seen.is_hidden(door)])
    squares = frozenset([*known.passages, *[cell for area in known.areas for cell in area.floor()]])
    ways = [(cell, beyond) for cell, beyond in seen.ways_on if cell in squares and beyond not in squares]
    unexplored = frozenset([beyond for _, beyond in ways])
    passages = {*known.passages, *unexplored}
    gaps = {edge(*way) for way in ways if way[0] not in passages}
    known = replace(known, passages=tuple(passages), openings=tuple({*known.openings, *gaps}))
    return PlanSoFar(MapView(as_seen(known), look=level.map_look, unexplored=unexplored), squares)
