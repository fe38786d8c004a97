"""Generating a level's map round what the referee has drawn or locked, and choosing how it looks."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core import limits
from delvebook.core.records import Change, Record, Records
from delvebook.dungeon.level import Level, Room, in_order
from delvebook.dungeon.maps.generator import generate
from delvebook.dungeon.maps.layout import PASSAGE, Layout, layout_of
from delvebook.dungeon.maps.level_map import LevelMap, plan_of, stored_plan
from delvebook.dungeon.maps.map_styles import MapOptions
from delvebook.dungeon.maps.plan import Cell, Plan, Progress, only, unused_ids
from delvebook.dungeon.room_list import added
from delvebook.operations.places import refitted
from delvebook.play import exploring


class MapRequest(Struct, frozen=True):
    """All that a new map is made from, so that candidates can be made off the window's thread."""

    old: Plan
    keep: Plan
    rooms: tuple[Room, ...]
    """Those that need a shape, in order. `new_rooms` are the last of them."""
    new_rooms: tuple[Room, ...]
    options: MapOptions

    @classmethod
    def of(
        cls, level: Level, records: Records, count: int, options: MapOptions, *, keep: bool
    ) -> "MapRequest":
        """The level is to have `count` rooms, or as many as it has if that is more."""
        rooms, old = in_order(records.all(Room, level.id)), plan_of(level.id, records)
        more = limits.ROOMS.check(max(count, len(rooms))) - len(rooms)
        new = added(level, rooms, more) if more else []
        kept = kept_rooms(old, rooms) if keep else set()
        shapeless = [room for room in (*rooms, *new) if room.local_id not in kept]
        options = replace(options, furnished=False) if level.site else options
        return cls(old, _part_with(old, kept) if kept else Plan(), tuple(shapeless), tuple(new), options)

    def plan(self, seed: int, progress: Progress | None = None) -> Plan:
        """Labels stay, and stairs that lead to another level still do. No new door takes an old one's id."""
        keep = self.keep
        linked = [each for each in self.old.stairs if each.to and each not in keep.stairs]
        plan = generate(len(self.rooms), seed, progress, options=self.options, keep=keep, stairs=linked)
        areas = [
            replace(area, room=room.local_id)
            for area, room in zip(plan.areas[len(keep.areas) :], self.rooms, strict=True)
        ]
        ids = unused_ids("d", self.old.doors)
        doors = [replace(door, id=next(ids)) for door in plan.doors[len(keep.doors) :]]
        return replace(plan, areas=(*keep.areas, *areas), doors=(*keep.doors, *doors), labels=self.old.labels)


def kept_rooms(plan: Plan, rooms: Sequence[Room]) -> set[str]:
    """The local ids of the rooms on the plan that were drawn by hand, or are locked."""
    locked = {room.local_id: room.locked for room in rooms}
    return {area.room for area in plan.areas if area.room in locked and (area.drawn or locked[area.room])}


def use_map(level: Level, records: Records, request: MapRequest, plan: Plan) -> Change:
    """A picture stays only under rooms that were traced from it. Every room now has a shape, so pins go."""
    old = LevelMap.of(level.id, records)
    gone: list[Record] = [old.pins] if request.keep.has_floor else old.parts()
    put: list[Record] = [stored_plan(level.id, plan), *request.new_rooms]
    put += exploring.revised(level.id, records, lambda seen: exploring.on_new_map(seen, plan, request.keep))
    change = Change("Generate a map", put, gone)
    return refitted(change, level, records)


def set_look(level: Level, look: str) -> Change:
    return Change("Change the map’s look", [replace(level, map_look=look)])


def _part_with(plan: Plan, rooms: Collection[str]) -> Plan:
    """Those rooms, and the passages that are theirs: not those that only lead to the rest."""
    layout = layout_of(plan)
    kept = {place for place, area in enumerate(plan.areas) if area.room in rooms}
    squares = {cell for cell, place in layout.area_at.items() if place in kept}
    seen: set[Cell] = set()
    for start in plan.passages:
        if start not in seen:
            network = set(layout.walk([start], lambda _, other: layout.floor[other] == PASSAGE))
            seen |= network
            squares |= _still_needed(network, layout, kept)
    part = only(plan, squares)
    doors = [door for door in part.doors if squares.issuperset(door.squares)]
    return replace(part, doors=tuple(doors), labels=plan.labels)


def _still_needed(network: set[Cell], layout: Layout, kept: set[int]) -> set[Cell]:
    """What is left of some joined passages, once their branches to rooms that are going are filled in."""
    mouths = [
        (cell, layout.floor[near]) for cell in network for near in layout.steps(cell) if near not in network
    ]
    ends = [cell for cell, place in mouths if place not in kept]
    if ends and len({place for _, place in mouths} & kept) < 2:
        return set()
    while ends:
        cell = ends.pop()
        onward = [near for near in layout.steps(cell) if near in network or layout.floor[near] in kept]
        if cell in network and len(onward) < 2:
            network.remove(cell)
            ends += onward
    return network
