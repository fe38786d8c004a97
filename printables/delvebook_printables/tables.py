"""Ruled tables. A row is a strip, so any number of rows takes linear time and breaks anywhere."""

from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from delvebook_printables.content import Table, Text
from delvebook_printables.lines import set_text, text_widths
from delvebook_printables.marks import (
    FAINT,
    Mark,
    Moved,
    Setting,
    Strip,
    abreast,
    joined,
    remembered,
    rule,
    unbroken,
    upright,
)

_GUTTER = 8.0
_SHIFTS = {"left": 0, "centre": 0.5, "right": 1}
_SHORT_CELL = 56.0
_WRITING_HEIGHT = 14.5


def set_table(table: Table, setting: Setting) -> list[Strip]:
    every_row = [table.headings, *table.rows] if table.headings else list(table.rows)
    if not every_row:
        return []
    if table.indent:
        strips = set_table(replace(table, indent=0), setting.of_width(setting.width - table.indent))
        for strip in {id(each): each for row in strips for each in (row, row.resume) if each}.values():
            strip.marks = [Moved(table.indent, 0, strip.marks)]
        return strips
    gutter = _GUTTER * setting.scale**2 * (0.4 if table.boxed else 1)
    widths = _column_widths(table, every_row, setting, gutter)
    lefts = list(accumulate([width + gutter for width in widths[:-1]], initial=gutter / 2 * table.boxed))
    walls = [0, *(left - gutter / 2 for left in lefts[1:]), setting.width] if table.boxed else []

    def set_row(cells: Sequence[Text], padding: float, line: Mark) -> list[Strip]:
        own = (
            [*widths[: len(cells) - 1], setting.width - lefts[len(cells) - 1]]
            if _runs_on(cells, len(widths))
            else widths
        )
        places = zip(lefts, own, cells, strict=False)
        lines = abreast(
            [_set_cell(cell, left, width, setting) for left, width, cell in places],
            setting.height / 4,
        )
        if (
            len(lines) == 1
            and not any(span.text or span.pencil for cell in cells[1:] for span in cell.spans)
            and cells[1:]
        ):
            padding = max(padding, (writing_line(setting).height - lines[0].height) / 2)
        strips = unbroken([Strip(padding, [], keep=True), *lines, Strip(padding, [])], setting.height / 3)
        strips[-1].marks.append(Moved(0, strips[-1].height, [line]))
        for strip in strips:
            strip.marks += [upright(x, 0, strip.height) for x in walls]
        return strips

    hairline = rule(0, setting.width, 0) if table.boxed else rule(0, setting.width, 0, 0.3, FAINT)
    strips = [strip for row in table.rows for strip in set_row(row, 1.2 * setting.scale**3, hairline)]
    if len(strips) > 2:
        strips[0].keep = strips[-2].keep = True
    if table.blank_rows:
        strips += writing_lines(table.blank_rows, setting)
    if table.headings:
        head = joined(set_row(table.headings, 0.6, rule(0, setting.width, 0, 0.5)))
        head.keep = bool(strips)
        for strip in strips:
            strip.resume = head
        strips.insert(0, head)
    if table.boxed:
        strips[0].marks.append(hairline)
        strips[0].space = 2
    return strips


def _set_cell(cell: Text, left: float, width: float, setting: Setting) -> tuple[float, list[Strip]]:
    """Where its lines start, and the lines. A single line is set the same for a column of any width."""
    _, widest = text_widths(cell, setting)
    if widest > width or cell.writing_line or cell.marker:
        return left, set_text(cell, setting.of_width(width))
    return left + (width - widest) * _SHIFTS[cell.align], _one_line_cell(cell, setting.of_width(widest))


_one_line_cell = remembered(set_text)


def _runs_on(cells: Sequence[Text], columns: int) -> bool:
    return 0 < len(cells) < columns and cells[-1].align == "left"


def writing_lines(count: int, setting: Setting) -> list[Strip]:
    """Even with none asked for, it marks the place where some can go."""
    lines = [writing_line(setting) for _ in range(min(count, setting.most_blank_lines))]
    return lines or [Strip(0, [], blank=True)]


def writing_line(setting: Setting) -> Strip:
    height = _WRITING_HEIGHT * max(setting.scale, 0.9)
    return Strip(height, [rule(0, setting.width, height, 0.3, FAINT)], blank=True)


def share_out(
    least: Sequence[float], most: Sequence[float], weights: Sequence[float], room: float
) -> list[float]:
    """Widths that add up to `room`: what each would like if there is enough, else what each needs."""
    if sum(most) <= room:
        spare = (room - sum(most)) / sum(weights)
        return [width + spare * weight for width, weight in zip(most, weights, strict=True)]
    if sum(least) < room:
        # The root keeps one very long cell from starving the other columns.
        wants = [(high - low) ** 0.6 for low, high in zip(least, most, strict=True)]
        return _topped_up(list(least), most, wants, room)
    return _topped_up([0.0] * len(least), least, [1.0] * len(least), room)


def _topped_up(
    widths: list[float], most: Sequence[float], wants: Sequence[float], room: float
) -> list[float]:
    growing = [column for column, want in enumerate(wants) if want]
    growing.sort(key=lambda column: (most[column] - widths[column]) / wants[column])
    for place, column in enumerate(growing):
        share = (room - sum(widths)) * wants[column] / sum(wants[other] for other in growing[place:])
        widths[column] = min(most[column], widths[column] + share)
    return widths


def _column_widths(
    table: Table, rows: list[tuple[Text, ...]], setting: Setting, gutter: float
) -> list[float]:
    count = max(map(len, rows))
    least, most = [0.0] * count, [0.0] * count
    # A short cell such as `6 to 8` is not broken, if there is room for every column to be that wide.
    unbroken_width = min(_SHORT_CELL, setting.width / count)
    weights = [1.0] * count
    first_words = next((column for column, cell in enumerate(rows[0]) if cell.align == "left"), 0)
    for row in rows:
        for column, cell in enumerate(row[:-1] if _runs_on(row, count) else row):
            narrowest, widest = text_widths(cell, setting)
            least[column] = max(
                least[column], widest if widest <= unbroken_width else min(narrowest, setting.width / 3)
            )
            most[column] = max(most[column], widest)
            if cell.align == "left" and not table.boxed:
                weights[column] = 7 if column == first_words else 4
    return share_out(least, most, weights, setting.width - gutter * (count - 1 + table.boxed))
