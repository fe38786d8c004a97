"""The small map that a long key repeats on each page, showing where that page's rooms are."""

from collections.abc import Sequence
from itertools import product

from delvebook_printables.charts import centred
from delvebook_printables.content import LEAST, Face, Locator
from delvebook_printables.drawing import WHITE, Drawing, Group, Label, Packed, Path, Shape
from delvebook_printables.fonts import measurer
from delvebook_printables.marks import FAINT, Moved, Strip, box

_LEAST_SCALE, _MOST_SCALE = 1.6, 7.0
_BORDER = 3


def set_locator(locator: Locator, anchors: Sequence[str], width: float, height: float) -> Strip | None:
    """Nothing, if those rooms lie too far apart to be shown in that space."""
    rooms = {anchor: locator.rooms[anchor] for anchor in anchors if anchor in locator.rooms}
    if not rooms:
        return None
    own = Packed.joined([room.outlines for room in rooms.values()])
    numbers = own.coordinates()
    xs, ys = numbers[::2], numbers[1::2]
    wide, high = max(xs) - min(xs) + 2 * _BORDER, max(ys) - min(ys) + 2 * _BORDER
    scale = min(width / wide, height / high, _MOST_SCALE)
    if scale < _LEAST_SCALE:
        return None
    wide, high = width / scale, height / scale
    left, top = (max(xs) + min(xs) - wide) / 2, (max(ys) + min(ys) - high) / 2

    side = locator.patch
    patches = product(
        range(int(left // side), int((left + wide) // side) + 1),
        range(int(top // side), int((top + high) // side) + 1),
    )
    floor = [locator.floor[patch] for patch in patches if patch in locator.floor]
    labels: list[Label] = []
    for anchor, room in rooms.items():
        label = Label(room.at[0] - left, room.at[1] - top, room.key, (LEAST + 1) / scale, True, anchor)
        if not any(_touch(label, other) for other in labels):
            labels.append(label)
    shapes: tuple[Shape, ...] = (
        Group(-left, -top, (*floor, Path(own, closed=True, fill=WHITE, width=0.8 / scale))),
        *labels,
    )
    drawn = centred(Drawing(wide, high, shapes), scale, width)
    return Strip(height + 8, [Moved(0, 1, [*drawn.marks, box(-1, -1, width + 2, height + 2, 0.5, FAINT)])])


def _touch(one: Label, other: Label) -> bool:
    if abs(one.y - other.y) >= one.size:
        return False
    reach = sum([measurer(Face.SANS_BOLD)(each.text) * each.size / 2 for each in (one, other)])
    return abs(one.x - other.x) < reach + one.size / 4
