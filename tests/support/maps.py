"""A small map of our own, in both formats, and a level made from any import.

<..1 1 1 D 2 2 2        1 and 2 share a door; a passage runs from a secret door
   1 1 1   2 2 2        in the south of 1, round a bend, to an archway into 3,
   1 1 1   2 2 2        which is round.
     S
     .     3 3 3
     . . A 3 3 3
           3 3 3
"""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image

from delvebook.core.records import Change, Picture, Records
from delvebook.dungeon.level import Room
from delvebook.dungeon.maps.level_map import LevelPlan
from delvebook.stocking.levels import create_level
from delvebook.stocking.merge import generated_plan, merged
from delvebook.stocking.steps import Stocker


def _door(x, y, dx, dy, kind):
    return {"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": kind}


WATABOU = json.dumps(
    {
        "version": "9.9",
        "title": "Mole Barrow",
        "story": "Dug in a night.",
        "rects": [
            *[{"x": x, "y": y, "w": 3, "h": 3, "rotunda": y > 0} for x, y in ((1, 0), (5, 0), (5, 4))],
            *[{"x": x, "y": y, "w": 1, "h": 1} for x, y in ((0, 0), (4, 0), (2, 3), (2, 4), (4, 5))],
            {"x": 2, "y": 5, "w": 2, "h": 1},
        ],
        "doors": [_door(0, 0, 1, 0, 3), _door(4, 0, 1, 0, 5), _door(2, 3, 0, 1, 6), _door(4, 5, 1, 0, 2)],
        "notes": [{"text": "A cold hearth.", "ref": "1", "pos": {"x": 2.5, "y": 1.5}}],
        "columns": [],
        "water": [{"x": 5, "y": 2}, {"x": 30, "y": 30}],
    }
)


def donjon(bleed):
    bits = {"1": 2 | 1 << 6, "2": 2 | 2 << 6, ".": 4, "L": 4 | 0x40000, "#": 0}
    rows = ["#########", "#111L222#", "#111#222#", "#.#######", "#.#######"]
    cells = [[bits[mark] for mark in "#" * bleed + row + "#" * bleed] for row in ["#" * 9] * bleed + rows]
    detail = {"room_features": "A dry well", "monster": ["6 x Hobgoblin", "--", "Treasure: 9 gp"]}
    return json.dumps(
        {
            "cells": cells,
            "rooms": [None, {"id": 1, "contents": {"detail": detail}}, {"id": 2}],
            "settings": {"name": "Two Cells", "level": 3, **({"bleed": bleed} if bleed else {})},
            "stairs": [{"row": 4, "col": 1, "dir": "north", "key": "down"}],
        }
    )


def stocked(imported, book, depth=3):
    """The level and its records."""
    result = merged(create_level(book, dungeon_id="Barrow", name="Level 1", depth=depth, seed=5), imported)
    return result.level, Records.of(
        result.level, *Stocker(result.level, book).stock(result.rooms), *result.map_parts
    )


def stored_parts(level, records):
    return [
        level,
        *records.all(Room, level.id),
        *records.all(LevelPlan, level.id),
        *records.all(Picture, level.id),
    ]


def generate_for(level, workspace):
    workspace.edit(lambda: Change("Map", [generated_plan(level, workspace.records.all(Room, level.id), 1)]))


def universal_vtt(squares=(8, 5), pixels=30, **changes):
    Image.new("L", (squares[0] * pixels, squares[1] * pixels), "grey").save(picture := BytesIO(), "PNG")
    size = dict(zip("xy", squares, strict=True))
    resolution = {"map_origin": {"x": 2, "y": 12}, "map_size": size, "pixels_per_grid": pixels}
    whole = {"format": 0.3, "resolution": resolution, "image": b64encode(picture.getvalue()).decode()}
    return json.dumps(whole | changes).encode()
