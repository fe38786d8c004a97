"""A level for Foundry VTT: a scene with its walls and doors, its picture, and the key as a journal."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from io import BytesIO
from itertools import groupby, pairwise
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from delvebook.core import marked_text
from delvebook.core.files import json_bytes
from delvebook.core.marked_text import Span
from delvebook.dungeon.maps.outlines import Outline
from delvebook.dungeon.maps.plan import FEET
from delvebook.exports.maps.tabletop import Tabletop
from delvebook.exports.text.key_text import room_lines, wandering_lines
from delvebook.stocking.room_text import Line
from delvebook.views.level import LevelView
from delvebook.views.map import RoomLabel
from delvebook.views.room import RoomView

_STATS = {"coreVersion": "12.331"}
"""Foundry refuses data from a later version than its own, and brings an earlier one up to date."""
_DOOR, _SECRET_DOOR, _LOCKED, _FREE = 1, 2, 2, 0
_DOORS: dict[str, dict[str, int]] = {
    "secret": {"door": _SECRET_DOOR},
    "locked": {"ds": _LOCKED},
    "barred": {"ds": _LOCKED},
    "portcullis": {"sight": _FREE, "light": _FREE, "sound": _FREE},
}
_READ_ME = """1. Upload {picture} to the top of Foundry's User Data folder.
2. Make an empty scene, right-click it, choose Import Data, and pick scene.json.
   If it is blank, choose the picture as its background.
3. Make an empty journal entry, and import journal.json in the same way. It holds every secret.
"""


def foundry_zip(table: Tabletop, level: LevelView, labels: Sequence[RoomLabel], pixels: int) -> bytes:
    # Players can see the scene's name, and even a level's name may give something away.
    name = f"{level.names.dungeon or 'Map'}, level {level.names.depth}"
    stem = "-".join(re.findall(r"[a-z0-9]+", name.lower()))
    picture = f"{stem}-{table.width}x{table.height}.png"
    files = {
        picture: table.picture(pixels),
        "scene.json": json_bytes(_scene(table, name, picture, labels, pixels)),
        "journal.json": json_bytes(_journal(level)),
        "README.txt": _READ_ME.format(picture=picture).encode(),
    }
    with ZipFile(saved := BytesIO(), "w") as archive:
        for file_name, data in files.items():
            archive.writestr(ZipInfo(file_name), data, ZIP_DEFLATED, 1)
    return saved.getvalue()


def _scene(
    table: Tabletop, name: str, picture: str, labels: Sequence[RoomLabel], pixels: int
) -> dict[str, Any]:
    def segments(line: Outline) -> Iterator[list[int]]:
        points = [(round(x * pixels), round(y * pixels)) for x, y in line]
        return ([*start, *end] for start, end in pairwise(points) if start != end)

    walls: list[dict[str, Any]] = [
        {"c": ends} for line in (*table.walls(), *table.columns()) for ends in segments(line)
    ]
    walls += [
        {"c": next(segments(ends)), "door": _DOOR, "ds": 0} | _DOORS.get(door.kind, {})
        for door, ends in table.doors()
    ]
    dx, dy = table.moved_by
    places = [(each.at[0] + dx, each.at[1] + dy, each.key) for each in labels]
    return {
        "name": name,
        "width": table.width * pixels,
        "height": table.height * pixels,
        "padding": 0,
        "backgroundColor": "#000000",
        "background": {"src": picture},
        "tokenVision": True,
        "grid": {"type": 1, "size": pixels, "distance": FEET, "units": "ft"},
        "walls": walls,
        "notes": [
            {"x": round(x * pixels), "y": round(y * pixels), "text": key, "iconSize": 40}
            for x, y, key in places
            if 0 <= x <= table.width and 0 <= y <= table.height
        ],
        "_stats": _STATS,
    }


def _journal(level: LevelView) -> dict[str, Any]:
    rows = [
        Line(" ".join(filter(None, (roll, line.lead))), line.text)
        for roll, line in wandering_lines(level.wandering)
    ]
    pages = [
        ("About the level", _marked(level.notes) + _lines([*level.totals, Line("", level.credit)])),
        ("Wandering monsters", _lines([Line("", level.wandering.how_to_roll), *rows])),
        *[(room.heading, _room(room)) for room in level.rooms],
    ]
    return {
        "name": level.names.full_title or "Key",
        "pages": [
            {
                "_id": f"page{number:012}",
                "name": name,
                "type": "text",
                "sort": number,
                "title": {"show": True, "level": 2},
                "text": {"format": 1, "content": content},
            }
            for number, (name, content) in enumerate(pages, 1)
        ],
        "_stats": _STATS,
    }


def _room(room: RoomView) -> str:
    seen = _marked(room.first_sight)
    return "".join(
        [
            _lines([Line("", str(room.ways or ""))]),
            f"<blockquote>{seen}</blockquote>" if seen else "",
            _marked(room.notes),
            _lines(room_lines(room)),
        ]
    )


def _lines(lines: Iterable[Line]) -> str:
    return "".join(
        f"<p>{f'<strong>{escape(line.lead)}</strong> ' if line.lead else ''}{escape(line.text)}</p>"
        for line in lines
        if line.lead or line.text
    )


def _marked(text: str) -> str:
    html = ""
    for kind, blocks in groupby(marked_text.blocks(text), lambda block: block.kind.removeprefix("header-")):
        if kind == "row":
            rows = ["".join(f"<td>{_spans(cell)}</td>" for cell in each.cells) for each in blocks]
            html += f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
        else:
            tag = {"heading": "h3", "bullet": "li", "numbered": "li"}.get(kind, "p")
            items = "".join(f"<{tag}>{words}</{tag}>" for each in blocks if (words := _spans(each.spans)))
            html += {"bullet": f"<ul>{items}</ul>", "numbered": f"<ol>{items}</ol>"}.get(kind, items)
    return html


def _spans(spans: Iterable[Span]) -> str:
    html = ""
    for span in spans:
        words = f"<em>{escape(span.text)}</em>" if span.italic else escape(span.text)
        html += f"<strong>{words}</strong>" if span.bold else words
    return html
