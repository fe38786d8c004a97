"""The furniture of a character sheet: numbers in boxes, and values on ruled lines."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import ceil

from delvebook_printables.content import (
    BODY,
    FIGURE,
    HEADING,
    LEAST,
    SMALL,
    Face,
    Fields,
    Span,
    Text,
    Tile,
    Tiles,
    plain,
)
from delvebook_printables.drawing import Path, Point
from delvebook_printables.lines import set_text, text_widths
from delvebook_printables.marks import (
    FAINT,
    Field,
    Mark,
    Moved,
    Setting,
    Strip,
    abreast,
    box,
    joined,
    remembered,
    rule,
    unbroken,
)
from delvebook_printables.tables import share_out

_GAP = 5.0
_NARROWEST_SHARE = 34.0
_WIDEST_BOX = 56.0
_SHIELD_WIDTH = 36.0
_FIELD_GAP = 9.0
_FIELD_SHARES = 6


def set_tiles(block: Tiles, setting: Setting) -> list[Strip]:
    gap = _GAP * setting.scale
    total = sum(tile.shares for tile in block.tiles)
    most_shares = max(1, int((setting.width + gap) / (_NARROWEST_SHARE * setting.scale + gap)))
    rows = list(_rows(block.tiles, ceil(total / ceil(total / most_shares)))) if total else []
    across = max((sum(tile.shares for tile in row) for row in rows), default=1)
    pitch = (setting.width + gap) / across
    # Among pencil boxes, which take all their room, a narrow one would look stranded.
    widest = setting.width if any(tile.shape == "pencil" for tile in block.tiles) else _WIDEST_BOX
    return [_tile_row(row, pitch, gap, widest, setting) for row in rows]


def set_fields(block: Fields, setting: Setting) -> list[Strip]:
    return [strip for row in _rows(block.fields, _FIELD_SHARES) for strip in _field_row(tuple(row), setting)]


def _rows(tiles: Sequence[Tile], most_shares: int) -> Iterator[list[Tile]]:
    row: list[Tile] = []
    shares = 0
    for tile in tiles:
        if row and shares + tile.shares > most_shares:
            yield row
            row, shares = [], 0
        row.append(tile)
        shares += tile.shares
    if row:
        yield row


def _tile_row(row: list[Tile], pitch: float, gap: float, widest: float, setting: Setting) -> Strip:
    columns = {shares: setting.of_width(shares * pitch - gap) for shares in {tile.shares for tile in row}}
    labels, values, notes = zip(*[_words(tile, columns[tile.shares], widest) for tile in row], strict=True)
    top = max([label.height for label in labels]) + 0.5
    height = max(27 * setting.scale**2, *[value.height + 2 for value in values])
    marks: list[Mark] = []
    x = 0.0
    for tile in row:
        column = columns[tile.shares]
        marks.append(Moved(x, 0, _framed(tile, column, widest, top, height)))
        x += column.width + gap
    return Strip(top + height + 1.5 + max([note.height for note in notes]), marks, space=2)


@remembered
def _words(tile: Tile, column: Setting, widest: float) -> tuple[Strip, Strip, Strip]:
    """Its label, value and note."""
    return (
        _fitted(tile.label, Face.SANS_BOLD, SMALL + 0.5, LEAST, column),
        _value(tile, column, widest),
        _fitted(tile.note, Face.SANS, SMALL, SMALL, column) if tile.note else Strip(0, []),
    )


@remembered
def _framed(tile: Tile, column: Setting, widest: float, top: float, height: float) -> list[Mark]:
    label, value, note = _words(tile, column, widest)
    marks: list[Mark] = [
        Moved(0, top - 0.5 - label.height, label.marks),
        _frame(tile.shape, _box_width(tile, column.width, widest), column.width, top, height),
        Moved(0, top + _drop(tile, height - value.height), value.marks),
        Moved(0, top + height + 1.5, note.marks),
    ]
    if tile.entry:
        size = min(column.size(FIGURE - 2), column.width / (len(tile.value) + 1) * 1.8)
        size = max(LEAST, round(size, 1))
        marks.append(Field(1, top + 1, column.width - 2, height - 2, tile.entry, "figure", tile.value, size))
    return marks


def _drop(tile: Tile, spare: float) -> float:
    return {"plain": spare / 2, "shield": spare / 2 - 1.5, "pencil": 1}[tile.shape]


@remembered
def _fitted(text: str, face: Face, size: float, least_size: float, setting: Setting) -> Strip:
    """Centred, and on one line if a smaller size allows it."""
    _, widest = text_widths(plain(text, face, size), setting)
    if widest > setting.width:
        size = max(least_size, size * setting.width / widest - 0.2)
    return joined(set_text(plain(text, face, size, "centre"), setting))


def _box_width(tile: Tile, room: float, widest: float) -> float:
    return min(room, _SHIELD_WIDTH if tile.shape == "shield" else widest * tile.shares)


def _value(tile: Tile, column: Setting, widest: float) -> Strip:
    inside = column.of_width(_box_width(tile, column.width, widest) - 6)
    if tile.entry:
        return Strip(0, [])
    if tile.shape == "pencil":
        # Small and to one side, so that it can be struck out and written after.
        value = joined(set_text(plain(tile.value, Face.BOLD, HEADING), inside))
    else:
        value = _fitted(tile.value, Face.BOLD, FIGURE, BODY, inside)
    return Strip(value.height, [Moved((column.width - inside.width) / 2, 0, value.marks)])


@remembered
def _frame(shape: str, width: float, room: float, top: float, height: float) -> Path:
    if shape == "shield":
        return _shield(room / 2, top, min(width, height * 1.3) / 2, height + 1)
    if shape == "pencil":
        return box(0, top, width, height, 0.5)
    return box((room - width) / 2, top, width, height, 0.9, cut=3.5)


def _shield(middle: float, top: float, half: float, height: float) -> Path:
    steps = [step / 8 for step in range(9)]
    side: list[Point] = [(half, top), *((half * (1 - t**2.2), top + height * (0.4 + 0.6 * t)) for t in steps)]
    outline = [(middle + x, y) for x, y in side] + [(middle - x, y) for x, y in reversed(side)]
    return Path((tuple(outline),), closed=True, width=1.3)


@remembered
def _field_row(row: tuple[Tile, ...], setting: Setting) -> list[Strip]:
    values = [
        Text(
            (
                Span(f"{field.value}: " if field.value and field.note else field.value),
                Span(field.note, Face.ITALIC),
            ),
            HEADING - 0.5,
        )
        for field in row
    ]
    labels = tuple([plain(field.label, Face.SANS, LEAST + 0.5) for field in row])
    room = setting.width - _FIELD_GAP * (len(row) - 1)
    least, most = [], []
    for field, value, label in zip(row, values, labels, strict=True):
        narrowest, widest = text_widths(value, setting)
        # An empty field keeps room for handwriting.
        floor = max(text_widths(label, setting)[1], 0 if field.value else 45 * field.shares)
        least.append(max(floor, min(narrowest, room / 3)))
        most.append(max(floor, widest))
    # On the same grid as the rows above and below, unless a value needs more than its shares.
    pitch = (setting.width + _FIELD_GAP) / sum(field.shares for field in row)
    widths = [field.shares * pitch - _FIELD_GAP for field in row]
    if any(wanted > width for wanted, width in zip(most, widths, strict=True)):
        widths = share_out(least, most, [field.shares for field in row], room)
    lefts = tuple(accumulate([width + _FIELD_GAP for width in widths[:-1]], initial=0.0))
    cells = [_set_value(value, setting.of_width(width)) for value, width in zip(values, widths, strict=True)]
    depth = max(map(len, cells))
    # Every value sits on the line, so a short one starts lower than a long one.
    cells = [[Strip(0, [])] * (depth - len(cell)) + cell for cell in cells]
    lines = abreast(list(zip(lefts, cells, strict=True)), setting.height / 4)
    lines[0].space, lines[-1].keep = 3 * setting.scale**3, True
    return unbroken([*lines, _captions(labels, lefts, tuple(widths), setting)], setting.height / 3)


_set_value = remembered(set_text)


@remembered
def _captions(
    labels: tuple[Text, ...], lefts: tuple[float, ...], widths: tuple[float, ...], setting: Setting
) -> Strip:
    """The lines that a row of fields is written on, with their labels beneath."""
    cells = [set_text(label, setting.of_width(width)) for label, width in zip(labels, widths, strict=True)]
    foot = joined(abreast(list(zip(lefts, cells, strict=True)), setting.height))
    foot.marks += [rule(x, x + width, 0, ink=FAINT) for x, width in zip(lefts, widths, strict=True)]
    return foot
