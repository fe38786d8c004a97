"""A small mapped dungeon to run, and using the Run screen on it."""

from io import BytesIO

from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from delvebook.core.records import Picture
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.layout import finished
from delvebook.dungeon.maps.level_map import PICTURE_ID, PINS_ID, Pins, stored_plan
from delvebook.dungeon.maps.plan import Area, Door, Plan, Stairs, StairsEnd
from tests.support.play import group

EAST = (1, 0)
SECRET_DOOR = (34, 1)


def row_of_rooms(count):
    """Each is 3 by 3. Between two are a door and three squares of passage. The fifth door is secret."""
    return finished(
        Plan(
            areas=tuple(Area(room=f"room-{n + 1}", x=7 * n, y=0, width=3, height=3) for n in range(count)),
            passages=tuple((7 * n + x, 1) for n in range(count - 1) for x in range(3, 7)),
            doors=tuple(Door((7 * n + 6, 1), EAST, "secret" if n == 4 else "door") for n in range(count - 1)),
        )
    )


def two_levels():
    """Fifteen kobolds are in room 6 of the first, with the stairs down, and two orcs in room 7."""
    records = []
    for depth, (level_id, count) in enumerate((("upper", 8), ("lower", 2)), 1):
        stairs = (
            Stairs((36, 0), (0, -1), "down", "s", StairsEnd("lower", "s"))
            if depth == 1
            else Stairs((0, 0), (0, -1), "up", "s", StairsEnd("upper", "s"))
        )
        wanderer = replace(group(1, name=("Rat", "Ghoul")[depth - 1]).monster, number="1")
        records += [
            Level(
                id=level_id, dungeon_id="pit", name=level_id.title(), depth=depth, seed=1, table=(wanderer,)
            ),
            *(Room(id=f"{level_id}/room-{n}", key=str(n), title=f"Hall {n}") for n in range(1, count + 1)),
            stored_plan(level_id, replace(row_of_rooms(count), stairs=(stairs,))),
        ]
    records[6] = replace(records[6], monsters=(group(*[1] * 15, name="Kobold", hd="1/2"),), has_monster=True)
    records[7] = replace(records[7], monsters=(group(3, 3),), has_monster=True)
    return records


def over_a_photo(*pins):
    """The lower level is a wide picture, with stairs up at (20, 10)."""
    Image.new("RGB", (840, 400), "white").save(data := BytesIO(), "PNG")
    stairs = Stairs((20, 10), (0, -1), "up", "s", StairsEnd("upper", "s"))
    return [
        *two_levels()[:-1],
        stored_plan("lower", Plan(passages=(stairs.cell,), stairs=(stairs,))),
        Picture(id=f"lower/{PICTURE_ID}", data=data.getvalue(), width=840, height=400),
        Pins(id=f"lower/{PINS_ID}", pins=pins),
    ]


def click_square(screen, x, y):
    view = screen.map.view
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.on_screen((x + 0.5, y + 0.5)).toPoint()
    )


def click_room(screen, number):
    click_square(screen, 7 * (number - 1) + 1, 2)
