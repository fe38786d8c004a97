"""Words on a map, on a patch of bare paper."""

from delvebook.dungeon.maps.plan import Point
from delvebook_printables.drawing import WHITE, Label, Path, Shape


def caption_shapes(at: Point, text: str, size: float, link: str = "") -> list[Shape]:
    (x, y), half = at, max(len(text) - 1, 0.1) * size * 0.235
    return [
        Path((((x - half, y), (x + half, y)),), stroke=WHITE, width=1.1 * size),
        Label(x, y, text, size, link=link),
    ]
