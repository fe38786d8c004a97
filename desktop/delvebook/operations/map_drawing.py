"""Drawing a level's map by hand. A room comes and goes with its entry in the key."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Record, Records, part_id
from delvebook.dungeon.details import HAZARDS
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps import drawing, fittings, rearranging, selection
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import LevelMap, Pin, plan_of, stored_plan
from delvebook.dungeon.maps.plan import (
    Area,
    Bounds,
    Cell,
    Door,
    Edge,
    MapLabel,
    Plan,
    Point,
    Prop,
    cell_at,
    edge,
    step,
)
from delvebook.dungeon.maps.selection import Selection
from delvebook.operations.maps import new_rooms, plan_change, unplaced
from delvebook.operations.rooms import rooms_named
from delvebook.play import exploring
from delvebook.play.exploring import Exploration
from delvebook.play.haul import keeping_winnings

LONGEST_LABEL = 60


def _rearranged(
    name: str,
    level: Level,
    records: Records,
    plan: Plan,
    *others: Record,
    carried: Mapping[Cell, Cell | None],
) -> Change:
    """`carried` has the passages that moved, each with where it went, if that is known."""

    def revise(seen: Exploration) -> Exploration:
        passages = {
            carried.get(cell, cell) for cell in seen.passages if cell in carried or cell not in landed
        }
        seen = replace(seen, passages=tuple(sorted(filter(None, passages))))
        dug = set(plan.passages).difference(plan_of(level.id, records).passages)
        return seen if carried else exploring.on_rejoined_map(seen, plan, dug)

    landed = set(carried.values())
    return plan_change(name, level, records, plan, *others, *exploring.revised(level.id, records, revise))


def start_blank(level: Level) -> Change:
    return Change("Start a blank map", [stored_plan(level.id, Plan())])


def room_for(level: Level, records: Records, area: Area, preferred_id: str = "") -> Room:
    """The room that a new shape stands for: one pinned there, the next with no place, or a new one."""
    floor = set(area.floor())
    for pin in LevelMap.of(level.id, records).pins.pins:
        room = records.find(Room, part_id(level.id, pin.room))
        if (
            room
            and cell_at((pin.x, pin.y)) in floor
            and pin.room not in layout_of(plan_of(level.id, records)).place_of
        ):
            return room
    waiting = unplaced(level, records)
    return (
        next((room for room in waiting if room.id == preferred_id), None)
        or (waiting or new_rooms(level, records, 1))[0]
    )


def draw_room(level: Level, records: Records, area: Area, preferred_id: str = "") -> Change:
    """The room is the first record that it puts."""
    room = room_for(level, records, area, preferred_id)
    plan = drawing.with_areas(plan_of(level.id, records), [replace(area, room=room.local_id)])
    return plan_change(
        f"Draw room {room.key}", level, records, plan, room, *_unpinned(level, records, {room.local_id})
    )


def draw_passage(level: Level, records: Records, path: Sequence[Cell]) -> Change:
    return plan_change(
        "Draw a passage", level, records, drawing.with_passage(plan_of(level.id, records), path)
    )


def widen_passage(level: Level, records: Records, cells: Collection[Cell]) -> Change:
    """It opens no wall."""
    plan = plan_of(level.id, records)
    dug = sorted(set(cells) - layout_of(plan).floor.keys())
    return plan_change(
        "Paint a passage", level, records, drawing.tidied(plan, passages=(*plan.passages, *dug))
    )


def paint(level: Level, records: Records, room: str, cells: Collection[Cell]) -> Change:
    """`room` is a local id."""
    name = _named(level, records, Selection(frozenset([room])))
    return plan_change(
        f"Reshape {name}", level, records, drawing.painted(plan_of(level.id, records), room, cells)
    )


def erase(level: Level, records: Records, cells: Collection[Cell]) -> Change:
    """A room that loses all its floor keeps its entry, unless nothing has been written or rolled there."""
    old = plan_of(level.id, records)
    plan = drawing.erased(old, cells)
    gone = _rooms(level, records, {area.room for area in old.areas} - {area.room for area in plan.areas})
    blank = [room for room in gone if room == Room(id=room.id, key=room.key)]
    return plan_change("Erase", level, records, plan, *_forgotten(level, records, plan, blank), remove=blank)


def _forgotten(level: Level, records: Records, left: Plan, rooms: Sequence[Room]) -> list[Record]:
    gone = {room.local_id for room in rooms}
    return exploring.revised(level.id, records, lambda seen: exploring.after_deleting(seen, left, gone))


def set_walls(level: Level, records: Records, sides: Collection[Edge], *, built: bool) -> Change:
    plan = drawing.with_walls(plan_of(level.id, records), sides, built=built)
    return plan_change("Build a wall" if built else "Knock through a wall", level, records, plan)


def set_door(level: Level, records: Records, door: Door) -> Change:
    """A new door if it has no id, and otherwise a change to the one that has."""
    plan = fittings.with_door(plan_of(level.id, records), door)
    return plan_change("Change a door" if door.id else "Add a door", level, records, plan)


def reverse_door(level: Level, records: Records, door: Door) -> Change:
    heading = (-door.heading[0], -door.heading[1])
    return set_door(level, records, replace(door, cell=door.squares[-1], heading=heading))


def move_door(level: Level, records: Records, door: Door, to: Point) -> Change:
    plan = fittings.without_door(plan_of(level.id, records), door)
    if not (site := fittings.door_site(plan, to)) or fittings.door_near(plan, site.middle, 0):
        raise Refusal("A door needs a bare wall to stand in.")
    if site.heading == (-door.heading[0], -door.heading[1]):
        site = replace(site, cell=site.squares[-1], heading=door.heading)
    moved = replace(door, cell=site.cell, heading=site.heading, in_wall=site.in_wall)
    return plan_change("Move a door", level, records, fittings.with_door(plan, moved))


def open_doorway(level: Level, records: Records, door: Door) -> Change:
    plan = plan_of(level.id, records)
    if door.in_wall:
        plan = drawing.with_walls(plan, [edge(*door.squares)], built=False)
    return plan_change(
        "Take out a door",
        level,
        records,
        replace(plan, doors=tuple([each for each in plan.doors if each != door])),
    )


def set_water(level: Level, records: Records, cells: Collection[Cell], *, wet: bool) -> Change:
    plan = drawing.with_water(plan_of(level.id, records), cells, wet=wet)
    return plan_change("Add water" if wet else "Drain water", level, records, plan)


def add_prop(level: Level, records: Records, prop: Prop) -> Change:
    plan = plan_of(level.id, records)
    _check_floor(plan, prop.cell)
    props = (*[each for each in plan.props if each.cell != prop.cell], prop)
    return plan_change(f"Place the {prop.kind}", level, records, replace(plan, props=props))


def add_columns(level: Level, records: Records, points: Sequence[Point]) -> Change:
    plan = plan_of(level.id, records)
    _check_floor(plan, cell_at(points[0]))
    return plan_change(
        "Place columns", level, records, drawing.tidied(plan, columns=(*plan.columns, *points))
    )


def _check_floor(plan: Plan, cell: Cell) -> None:
    if cell not in layout_of(plan).floor:
        raise Refusal("That needs floor to stand on.")


def write_label(level: Level, records: Records, cell: Cell, text: str) -> Change:
    """With no text, the label there is removed."""
    plan, words = plan_of(level.id, records), " ".join(text.split())
    if len(words) > LONGEST_LABEL:
        raise Refusal(f"A label can have up to {LONGEST_LABEL} characters. Put the rest in the room’s notes.")
    labels = [each for each in plan.labels if each.cell != cell] + ([MapLabel(cell, words)] if words else [])
    return plan_change("Write a label", level, records, replace(plan, labels=tuple(labels)))


def move(level: Level, records: Records, chosen: Selection, by: Point) -> Change:
    """Pins move by fractions of a square, and all else by whole ones."""
    level_map, name = LevelMap.of(level.id, records), f"Move {_named(level, records, chosen)}"
    pins = [
        Pin(pin.room, round(pin.x + by[0], 2), round(pin.y + by[1], 2)) if pin.room in chosen.rooms else pin
        for pin in level_map.pins.pins
    ]
    moved = [replace(level_map.pins, pins=tuple(pins))] if pins else []
    if not level_map.plan:
        return Change(name, moved)
    squares = round(by[0]), round(by[1])
    chosen = selection.with_alcoves(level_map.plan.plan, chosen, squares)
    plan = rearranging.moved(level_map.plan.plan, chosen, squares)
    carried = {cell: step(cell, squares) for cell in chosen.passages}
    return _rearranged(name, level, records, plan, *moved, carried=carried)


def turn(level: Level, records: Records, chosen: Selection) -> Change:
    name, plan = (
        f"Turn {_named(level, records, chosen)}",
        rearranging.turned(plan_of(level.id, records), chosen),
    )
    return _rearranged(name, level, records, plan, carried=dict.fromkeys(chosen.passages))


def resize(level: Level, records: Records, room: str, bounds: Bounds) -> Change:
    name = _named(level, records, Selection(frozenset([room])))
    plan = rearranging.resized(plan_of(level.id, records), room, bounds)
    return _rearranged(f"Resize {name}", level, records, plan, carried={})


def entries_of(level: Level, records: Records, piece: Plan) -> dict[str, Room]:
    """The rooms on part of the level's map, by their local ids."""
    return {room.local_id: room for room in _rooms(level, records, [area.room for area in piece.areas])}


def paste(level: Level, records: Records, piece: Plan, entries: Mapping[str, Room]) -> Change:
    """Each room in it gets the next number, and the words of its entry. Those are the first records put."""
    blanks = new_rooms(level, records, len(piece.areas)) if piece.areas else []
    rooms = [
        _with_words_of(entries[area.room], room) if area.room in entries else room
        for area, room in zip(piece.areas, blanks, strict=True)
    ]
    copy = selection.as_copy(
        piece, {area.room: room.local_id for area, room in zip(piece.areas, rooms, strict=True)}
    )
    name = f"Paste {rooms_named(rooms)}" if rooms else "Paste"
    return plan_change(name, level, records, selection.with_piece(plan_of(level.id, records), copy), *rooms)


def _with_words_of(original: Room, room: Room) -> Room:
    """A Major Room is one of a kind, and what tells of a door, a passage or another room would be untrue."""
    details = [
        each
        for each in original.details
        if each.kind in ("purpose", "detail", *HAZARDS) and not (each.door or each.cell or each.pointer)
    ]
    return replace(
        room,
        title=original.title,
        seen=original.seen,
        features=original.features,
        notes=original.notes,
        details=tuple(details),
    )


def delete(level: Level, records: Records, chosen: Selection) -> Change:
    """A room goes from the map and from the key."""
    name, rooms = f"Delete {_named(level, records, chosen)}", _rooms(level, records, chosen.rooms)
    return _off_the_map(name, level, records, chosen, rooms)


def _off_the_map(
    name: str, level: Level, records: Records, chosen: Selection, gone: Sequence[Room]
) -> Change:
    stored = LevelMap.of(level.id, records).plan
    plan = selection.deleted(stored.plan, chosen) if stored else Plan()
    others = [*_unpinned(level, records, chosen.rooms), *_forgotten(level, records, plan, gone)]
    change = (
        plan_change(name, level, records, plan, *others, remove=gone)
        if stored
        else Change(name, others, gone)
    )
    return keeping_winnings(change, records)


def delete_rooms(level: Level, records: Records, rooms: Sequence[Room]) -> Change:
    return delete(level, records, Selection(frozenset([room.local_id for room in rooms])))


def unplace(level: Level, records: Records, chosen: Selection) -> Change:
    return _off_the_map(f"Take {_named(level, records, chosen)} off the map", level, records, chosen, ())


def _rooms(level: Level, records: Records, local_ids: Collection[str]) -> list[Room]:
    return [room for each in sorted(local_ids) if (room := records.find(Room, part_id(level.id, each)))]


def _unpinned(level: Level, records: Records, local_ids: Collection[str]) -> list[Record]:
    pins = LevelMap.of(level.id, records).pins
    left = tuple([pin for pin in pins.pins if pin.room not in local_ids])
    return [] if left == pins.pins else [replace(pins, pins=left)]


def _named(level: Level, records: Records, chosen: Selection) -> str:
    if rooms := _rooms(level, records, chosen.rooms):
        return rooms_named(rooms)
    if (thing := chosen.lone_thing) is None:
        return "part of the map"
    if isinstance(thing, Prop):
        return f"the {thing.kind}"
    names: dict[type, str] = {Door: "a door", MapLabel: "a label", tuple: "a column"}
    return names.get(type(thing), "the stairs")
