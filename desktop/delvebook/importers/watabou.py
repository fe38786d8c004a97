"""Maps from Watabou's One Page Dungeon."""

from itertools import count
from math import floor
from typing import Annotated

from msgspec import Meta, Struct

from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.dungeon.maps.layout import finished
from delvebook.dungeon.maps.plan import (
    HEADINGS,
    Area,
    Cell,
    Door,
    DoorKind,
    MapLabel,
    Plan,
    Stairs,
    check_floor,
    check_span,
    opposite,
)
from delvebook.importers.runs import letters
from delvebook.importers.text import parsed
from delvebook.stocking.imported import ImportedLevel, ImportedRoom

_Place = Annotated[int, Meta(ge=-100_000, le=100_000)]
_Length = Annotated[int, Meta(ge=1)]

_DOORS: dict[int, DoorKind] = {1: "door", 2: "arch", 4: "portcullis", 5: "locked", 6: "secret", 7: "barred"}
_OPEN, _STAIRS_IN, _STAIRS_OUT, _STEPS = 0, 3, 8, 9


class _Point(Struct, gc=False):
    x: Annotated[float, Meta(ge=-100_000, le=100_000)]
    y: Annotated[float, Meta(ge=-100_000, le=100_000)]

    @property
    def cell(self) -> Cell:
        return floor(self.x), floor(self.y)


class _Door(_Point, gc=False):
    dir: _Point
    type: int = _OPEN


class _Rect(Struct, gc=False):
    x: _Place
    y: _Place
    w: _Length
    h: _Length
    rotunda: bool | None = False

    def area(self, room: str = "") -> Area:
        return Area(room, self.x, self.y, self.w, self.h, "round" if self.rotunda else "box")


class _Note(Struct):
    pos: _Point
    text: str | None = ""
    ref: str | int | None = ""


class _File(Struct):
    rects: list[_Rect]
    title: str | None = ""
    story: str | None = ""
    doors: list[_Door] | None = None
    notes: list[_Note] | None = None
    columns: list[_Point] | None = None
    water: list[_Point] | None = None


def read_watabou(text: str, name: str) -> ImportedLevel:
    file = parsed(text, _File, name, "a Watabou map")
    rects = [rect for rect in file.rects if rect.w > 1 and rect.h > 1]
    _check_size(file.rects, len(rects), name)
    room_at = {cell: index for index, rect in enumerate(rects) for cell in rect.area().floor()}
    passages = {cell for rect in file.rects for cell in rect.area().floor()} - room_at.keys()
    rooms, outside = _rooms(file.notes or [], room_at, len(rects))
    features = [MapLabel(note.pos.cell, letter) for note, letter in zip(outside, letters(), strict=False)]
    remarks = [
        f"{feature.text} (note {note.ref}, outside the rooms): {note.text}"
        for feature, note in zip(features, outside, strict=True)
    ]
    doors, stairs, warnings = _ways([door for door in file.doors or [] if door.cell in passages], name)
    on_floor = passages | room_at.keys()
    plan = Plan(
        tuple([rect.area(room.key) for rect, room in zip(rects, rooms, strict=True)]),
        tuple(sorted(passages)),
        doors,
        stairs,
        tuple(sorted({point.cell for point in file.water or []} & on_floor)),
        tuple([(point.x, point.y) for point in file.columns or [] if point.cell in on_floor]),
        tuple([feature for feature in features if feature.cell in on_floor]),
    )
    return ImportedLevel(
        rooms=tuple(sorted(rooms, key=lambda room: (len(room.key), room.key))),
        dungeon=(file.title or "").strip(),
        notes="\n\n".join(filter(None, [(file.story or "").strip(), *remarks])),
        plan=finished(plan),
        warnings=warnings,
    )


def _check_size(rects: list[_Rect], rooms: int, name: str) -> None:
    if not rooms:
        raise Refusal(f"The map in {name} has no rooms.")
    limits.ROOMS.check(rooms)
    width = max(rect.x + rect.w for rect in rects) - min(rect.x for rect in rects)
    check_span(width, max(rect.y + rect.h for rect in rects) - min(rect.y for rect in rects), name)
    check_floor(sum(rect.w * rect.h for rect in rects), name)


def _rooms(
    notes: list[_Note], room_at: dict[Cell, int], rooms: int
) -> tuple[list[ImportedRoom], list[_Note]]:
    """A room for each rectangle, and the notes that lie in none."""
    keys, texts, outside = [""] * rooms, [""] * rooms, []
    refs: set[str] = set()
    for note in notes:
        ref, index = str(note.ref or "").strip(), room_at.get(note.pos.cell)
        if index is None:
            outside.append(note)
        else:
            keys[index] = keys[index] or ("" if ref in refs else ref)
            texts[index] = f"{texts[index]}\n{note.text or ''}".strip()
        refs.add(ref)
    numbers = count(max([int(ref) for ref in refs if ref.isdecimal() and len(ref) < 10], default=0) + 1)
    made = [
        ImportedRoom(key or str(next(numbers)), notes=text) for key, text in zip(keys, texts, strict=True)
    ]
    return made, outside


def _ways(records: list[_Door], name: str) -> tuple[tuple[Door, ...], tuple[Stairs, ...], tuple[str, ...]]:
    doors, stairs, unknown = [], [], set()
    for record in records:
        cell, heading = record.cell, record.dir.cell
        if heading not in HEADINGS:
            raise Refusal(f"The door at {cell} in {name} faces no compass direction. Export the map again.")
        if record.type == _STAIRS_IN:
            stairs.append(Stairs(cell, opposite(heading), "up"))
        elif record.type in (_STAIRS_OUT, _STEPS):
            stairs.append(Stairs(cell, heading, "steps" if record.type == _STEPS else "down"))
        elif record.type != _OPEN:
            doors.append(Door(cell, heading, _DOORS.get(record.type, "door")))
            unknown |= {record.type} - _DOORS.keys()
    warnings = [
        f"{name} has doors of type {kind}, which are shown as plain doors." for kind in sorted(unknown)
    ]
    return tuple(doors), tuple(stairs), tuple(warnings)
