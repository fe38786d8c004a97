"""Maps from donjon's random dungeon generators."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct, field

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.wording import folded
from delvebook.dungeon.maps.layout import finished
from delvebook.dungeon.maps.plan import (
    EAST,
    HEADINGS,
    SOUTH,
    Area,
    Cell,
    Door,
    DoorKind,
    MapLabel,
    Plan,
    Stairs,
    area_of,
    check_floor,
    check_span,
    opposite,
    step,
)
from delvebook.importers.text import parsed
from delvebook.stocking.imported import ImportedLevel, ImportedRoom

_BITS = {
    "room": 0x2,
    "corridor": 0x4,
    "room_id": 0xFFC0,
    "arch": 0x10000,
    "door": 0x20000,
    "locked": 0x40000,
    "trapped": 0x80000,
    "secret": 0x100000,
    "portcullis": 0x200000,
}
_DOORS: tuple[DoorKind, ...] = ("secret", "portcullis", "trapped", "locked", "door", "arch")
_HEADING_NAMED = {name: heading for heading, name in HEADINGS.items()}
_Prose = str | list[str] | None


class _Spot(Struct):
    row: int
    col: int
    dir: str = ""
    key: str = ""

    @property
    def cell(self) -> Cell:
        return self.col, self.row


class _Door(_Spot):
    type: str = ""
    desc: str | None = ""
    trap: _Prose = ""
    secret: _Prose = ""


class _Detail(Struct):
    room_features: _Prose = ""
    monster: _Prose = ""
    trap: _Prose = ""
    hidden_treasure: _Prose = ""


class _Contents(Struct):
    detail: _Detail | None = None


class _Room(Struct):
    id: int
    shape: str | None = ""
    polygon: int | None = 0
    composite: int | bool | None = 0
    doors: dict[str, list[_Door]] | None = None
    contents: _Contents | None = None


class _Feature(Struct):
    detail: _Prose = ""
    summary: _Prose = ""
    marks: list[_Spot] = []


class _Settings(Struct):
    name: str | None = ""
    level: int | str | None = None
    bleed: int | None = 0
    dungeon_layout: str | None = ""


class _File(Struct):
    cells: list[list[int]]
    rooms: list[_Room | None]
    cell_bit: dict[str, int] = {}
    settings: _Settings = field(default_factory=_Settings)
    details: dict[str, _Prose] | None = None
    stairs: list[_Spot] | None = None
    egress: list[_Spot] | None = None
    corridor_features: dict[str, _Feature] | None = None
    wandering_monsters: dict[str, _Prose] | None = None


def read_donjon(text: str, name: str, *, with_contents: bool) -> ImportedLevel:
    """donjon's own monsters and treasure join the notes only `with_contents`."""
    file = parsed(text, _File, name, "a donjon map")
    rooms = list({room.id: room for room in file.rooms if room}.values())
    if not rooms:
        raise Refusal(f"The map in {name} has no rooms.")
    limits.ROOMS.check(len(rooms))
    check_span(max(map(len, file.cells), default=0), len(file.cells), name)
    depth = str(file.settings.level)
    return ImportedLevel(
        rooms=tuple([_room(room, with_contents) for room in rooms]),
        dungeon=(file.settings.name or "").strip(),
        notes="\n\n".join(filter(None, _level_notes(file, with_contents))),
        depth=int(depth) if depth in map(str, range(limits.DEPTH.low, limits.DEPTH.high + 1)) else None,
        plan=finished(_plan(file, rooms, name)),
    )


def _plan(file: _File, rooms: list[_Room], name: str) -> Plan:
    bits, bleed = _BITS | file.cell_bit, file.settings.bleed or 0
    open_floor = sum({bits[kind] for kind in ("room", "corridor", *_DOORS)})
    check_floor(sum(sum(1 for value in row if value & open_floor) for row in file.cells), name)
    # The grid is padded by `bleed`, but nothing else in the file is.
    floor = {
        (x, y): value
        for y, row in enumerate(file.cells, -bleed)
        for x, value in enumerate(row, -bleed)
        if value & open_floor
    }
    cells: defaultdict[int, list[Cell]] = defaultdict(list)
    for cell, value in floor.items():
        cells[(value & bits["room_id"]) >> 6 if value & bits["room"] else -1].append(cell)
    natural = file.settings.dungeon_layout == "Cavernous" or any(room.composite for room in rooms)
    areas = [_area(room, cells.pop(room.id), natural) for room in rooms if room.id in cells]
    if not areas:
        raise Refusal(f"The cells of {name} show none of its rooms. Export the map again.")
    passages = [cell for group in cells.values() for cell in group]
    doors = [
        Door(cell, EAST if step(cell, EAST) in floor and step(cell, EAST, -1) in floor else SOUTH, kind)
        for cell in passages
        if (kind := next((kind for kind in _DOORS if floor[cell] & bits[kind]), None))
    ]
    features = [
        MapLabel(mark.cell, letter)
        for letter, feature in (file.corridor_features or {}).items()
        for mark in feature.marks
        if mark.cell in floor
    ]
    stairs = tuple(_stairs(file, floor, name))
    return Plan(tuple(areas), tuple(passages), tuple(doors), stairs, labels=tuple(features), natural=natural)


def _area(room: _Room, cells: list[Cell], natural: bool) -> Area:
    area = area_of(str(room.id), cells, "cave" if natural else "irregular")
    if natural or len(cells) < area.width * area.height:
        return area
    box = (area.room, area.x, area.y, area.width, area.height)
    if room.shape == "polygon" and room.polygon and 3 <= room.polygon <= 12:
        return Area(*box, "polygon", room.polygon)
    return Area(*box, "round" if room.shape == "circle" else "box")


def _stairs(file: _File, floor: dict[Cell, int], name: str) -> Iterator[Stairs]:
    def facing(spot: _Spot) -> Cell:
        if spot.cell not in floor or folded(spot.dir) not in _HEADING_NAMED:
            raise Refusal(
                f"The stair at row {spot.row}, column {spot.col} of {name} is off the floor, or faces "
                f"no compass direction (“{spot.dir}”). Export the map again."
            )
        return _HEADING_NAMED[folded(spot.dir)]

    for spot in file.stairs or []:
        # `dir` points from the foot of a dead end back along its passage.
        yield Stairs(spot.cell, opposite(facing(spot)), "up" if folded(spot.key) == "up" else "down")
    for spot in file.egress or []:
        if folded(spot.dir) in _HEADING_NAMED and spot.cell in floor:
            cell, heading = spot.cell, facing(spot)
            while step(cell, heading) in floor:
                cell = step(cell, heading)
            yield Stairs(cell, heading, "entrance")


def _sentence(prose: _Prose, lead: str = "") -> str:
    parts = [prose] if isinstance(prose, str) else prose or []
    text = "; ".join([" ".join(part.split()) for part in parts if part.strip("- ")])
    return text and lead + text + ("" if text.endswith((".", "!", "?")) else ".")


def _room(room: _Room, with_contents: bool) -> ImportedRoom:
    detail = (room.contents and room.contents.detail) or _Detail()
    lines = [_sentence(detail.room_features), _sentence(detail.trap, "Trap: ")]
    for side, doors in (room.doors or {}).items():
        for door in doors:
            if door.trap or door.secret or "Stuck" in (door.desc or ""):
                words = [_sentence(door.desc), _sentence(door.secret), _sentence(door.trap, "Trap: ")]
                lines.append(f"{side.capitalize()}: {' '.join(filter(None, words))}")
    if with_contents:
        lines += [
            _sentence(detail.monster, "Monsters: "),
            _sentence(detail.hidden_treasure, "Hidden treasure: "),
        ]
    return ImportedRoom(str(room.id), notes="\n".join(filter(None, lines)))


def _level_notes(file: _File, with_contents: bool) -> Iterator[str]:
    details = dict(file.details or {})
    yield _sentence(details.pop("history", ""))
    yield " ".join(
        filter(None, [_sentence(text, f"{what.capitalize()}: ") for what, text in details.items()])
    )
    features = (file.corridor_features or {}).items()
    yield "\n".join(
        [_sentence(each.detail or each.summary, f"Passages marked {key}: ") for key, each in features]
    )
    if with_contents:
        wandering = (file.wandering_monsters or {}).items()
        yield "\n".join([_sentence(text, f"Wandering monsters {face}: ") for face, text in wandering])
