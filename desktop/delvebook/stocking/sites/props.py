"""Keeping the map in step with the rooms: what is described is drawn."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import cast

from msgspec.structs import replace

from delvebook.dungeon.level import Room
from delvebook.dungeon.maps.layout import Layout, layout_of
from delvebook.dungeon.maps.outlines import label_point
from delvebook.dungeon.maps.plan import Area, Cell, Plan, Prop, PropKind
from delvebook.stocking.sites.decks import Decks

_ROOMS_TO_A_LOCK = 16


def wanted_props(room: Room, *, shown: bool) -> list[tuple[str, Cell | None]]:
    details = [each for each in room.details if shown or each.edited]
    return [
        (kind, each.cell)
        for each in details
        for kind in each.props[: 1 if each.cell else None]
        if kind != "columns"
    ]


def with_props(plan: Plan, rooms: Iterable[Room], *, shown: bool) -> Plan:
    """These rooms' props, and no others of theirs. One that is there already stays where it is."""
    layout, wanted = layout_of(plan), {room.local_id: wanted_props(room, shown=shown) for room in rooms}
    there: defaultdict[str, list[Prop]] = defaultdict(list)
    props: list[Prop] = []
    for prop in plan.props:
        (there[prop.room] if prop.room in wanted else props).append(prop)
    taken = {*layout.stairs_at, *[prop.cell for prop in props]}
    for room, kinds in wanted.items():
        if room not in layout.place_of:
            continue
        free = _good_squares(plan.areas[layout.place_of[room]], layout) if kinds else []
        stay = {
            kind: old
            for kind, cell in kinds
            for old in there[room]
            if old.kind == kind and cell in (None, old.cell)
        }
        taken.update(each.cell for each in stay.values())
        for kind, cell in dict(kinds).items():
            if kind in stay:
                props.append(stay[kind])
            elif cell := (
                cell if cell in layout.floor else next((each for each in free if each not in taken), None)
            ):
                taken.add(cell)
                props.append(Prop(cast(PropKind, kind), cell, room=room))
    return plan if set(props) == set(plan.props) else replace(plan, props=tuple(props))


def _good_squares(area: Area, layout: Layout) -> list[Cell]:
    """Near the middle, but clear of the room's number and of its doorways."""
    x, y = label_point(area)

    def drawbacks(cell: Cell) -> tuple[bool, bool, float, int]:
        across, down = cell[0] + 0.5 - x, cell[1] + 0.5 - y
        in_doorway = any(layout.floor[near] != layout.floor[cell] for near in layout.steps(cell))
        return abs(across) < 0.9 and -0.9 < down < 1.1, in_doorway, 1.2 * across**2 + down**2, cell[1]

    return sorted(area.floor(), key=drawbacks)


def suited(plan: Plan, decks: Decks) -> Plan:
    """A newly generated map with as much water, and as many locks, as the site's tables can tell of."""
    wet = set(plan.water)
    areas = sorted(
        decks.shuffled(plan.areas[1:]),
        key=lambda area: (wet.isdisjoint(area.floor()), area.width * area.height < 9),
    )
    count = round(len(plan.areas) * decks.site.wet / 100)
    for area in [*plan.areas[:1], *areas[count:]]:
        wet.difference_update(area.floor())
    stairs = {each.cell for each in plan.stairs}
    for area in areas[:count]:
        # The room is described round its water, so that is no puddle in a corner.
        x, y = label_point(area)
        floor = sorted(area.floor(), key=lambda cell: (cell[0] + 0.5 - x) ** 2 + (cell[1] + 0.5 - y) ** 2)
        wet.difference_update(floor)
        wet.update(set(floor[: max(2, len(floor) * 2 // 3)]) - stairs)
    spare = set(
        decks.shuffled([door for door in plan.doors if door.kind == "locked"])[
            1 + len(plan.areas) // _ROOMS_TO_A_LOCK :
        ]
    )
    doors = tuple([replace(door, kind="door") if door in spare else door for door in plan.doors])
    return replace(plan, water=tuple(sorted(wet)), doors=doors)


def drained(plan: Plan, rooms: Collection[str]) -> Plan:
    dry = {cell for area in plan.areas if area.room in rooms for cell in area.floor()}
    return replace(plan, water=tuple([cell for cell in plan.water if cell not in dry]))
