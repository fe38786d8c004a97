"""Adding and removing a row in such a way that a whole table stays whole."""

from delvebook.core.errors import Refusal
from delvebook.core.rulebook.editing import Editable
from delvebook.core.rulebook.editing_cells import Cells, columns_of


def _bands(cells: list[Cells]) -> list[list[int]] | None:
    """None while a number is still being mended."""
    try:
        return [[int(row["min"]), int(row["max"])] for row in cells]
    except ValueError:
        return None


def _banded(cells: list[Cells], bands: list[list[int]]) -> list[Cells]:
    return [{**row, "min": str(low), "max": str(high)} for row, (low, high) in zip(cells, bands, strict=True)]


def with_row_added(table: Editable, cells: list[Cells], after: int) -> tuple[list[Cells], int]:
    """The rows, and the place of the new one, which starts with what it must have of the row above it."""
    place = len(cells) if table.laddered or after < 0 else after + 1
    above = cells[place - 1] if cells else {}
    new = {c.key: above.get(c.key, "") if c.required else c.default for c in columns_of(table.row_type)}
    if "name" in new:
        new["name"] = ""
    if table.laddered:
        new |= {"level": str(place + 1), "xp": ""}
    added = [*cells[:place], new, *cells[place:]]
    bands = _bands(cells) if table.banded else None
    return (_banded(added, _with_room(bands, place)) if bands else added), place


def _with_room(bands: list[list[int]], place: int) -> list[list[int]]:
    """The new row gets one number from the nearest row that has one to spare. Those between move along."""
    spare = [number for number, (low, high) in enumerate(bands) if high > low]
    if not spare:
        raise Refusal("Every row has just one number, so none is left for another. Change or remove a row.")
    giver = min(spare, key=lambda number: abs(number - place + 0.5))
    if giver < place:
        face = bands[place - 1][1]
        for number in range(giver, place):
            bands[number] = [bands[number][0] - (number > giver), bands[number][1] - 1]
    else:
        face = bands[place][0]
        for number in range(place, giver + 1):
            bands[number] = [bands[number][0] + 1, bands[number][1] + (number < giver)]
    return [*bands[:place], [face, face], *bands[place:]]


def with_row_removed(table: Editable, cells: list[Cells], place: int) -> list[Cells]:
    """Its numbers go to the row above it or, for the first, below."""
    rest = cells[:place] + cells[place + 1 :]
    if table.laddered:
        return [{**row, "level": str(level)} for level, row in enumerate(rest, 1)]
    if table.banded and rest and (bands := _bands(cells)):
        low, high = bands.pop(place)
        if place and bands[place - 1][1] == low - 1:
            bands[place - 1][1] = high
        elif not place and bands[0][0] == high + 1:
            bands[0][0] = low
        return _banded(rest, bands)
    return rest
