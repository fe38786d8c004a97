"""A chart in the top corner of a page, with columns of text beside and beneath it."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from delvebook_printables import charts
from delvebook_printables.blocks import set_blocks
from delvebook_printables.content import TABLE, Entry, Flow, OnePage
from delvebook_printables.drawing import MapDrawing
from delvebook_printables.forms import tightenings
from delvebook_printables.lines import LEADING
from delvebook_printables.margins import full_page
from delvebook_printables.marks import Moved, Setting, Strip, height_of
from delvebook_printables.pager import Frame, Pager, take_columns
from delvebook_printables.paper import Paper, Unprintable

_COLUMNS = 3
_SPACE = 7.0
SQUEEZED = 0.6
"""Times its least scale: how small a chart may be made sooner than give up. Its labels stay at 7 points."""


class _Fit(NamedTuple):
    scale: float
    columns_spanned: int
    chart: Strip
    columns: list[list[Strip]]


def one_page_frame(part: OnePage, paper: Paper) -> Frame:
    """Type is tightened until the map has the scale that it asks for, or can be no tighter."""
    best = None
    for setting in tightenings(full_page(paper)):
        pager = Pager(setting).add([part.masthead])
        columns = _columns(pager)
        if part.chart is None:
            if not pager.add([Flow(part.blocks, _COLUMNS)]).frames[1:]:
                return pager.frames[0]
            continue
        pager.y += _SPACE
        strips = set_blocks(part.blocks, pager.column(columns))
        fits = [_largest(part.chart, strips, pager, spanned) for spanned in range(1, columns + 1)]
        fit = max(filter(None, fits), key=lambda each: each.scale, default=None)
        if fit and not pager.frames[1:] and (best is None or fit.scale > best[1].scale * 1.02):
            best = pager, fit
            if fit.scale >= charts.least_scale(part.chart.drawing):
                break
    if best is None:
        raise Unprintable(_what_to_cut(part, setting))
    return _placed(*best)


def _columns(pager: Pager) -> int:
    return pager.most_columns(_COLUMNS, 145)


def _what_to_cut(part: OnePage, tightest: Setting) -> str:
    pager = Pager(tightest).add([part.masthead])
    columns = _columns(pager)
    column, spare = pager.column(columns), pager.room * columns
    if part.chart:
        drawing = part.chart.drawing
        scale = charts.least_scale(drawing) * SQUEEZED
        spanned = ceil(drawing.width * scale / pager.pitch(columns))
        if spanned > columns or drawing.height * scale > pager.room * 0.9:
            return part.if_map_too_large
        legend = charts.set_legend(part.chart, column.of_width(pager.pitch(columns) * spanned))
        spare -= (drawing.height * scale + legend.height + 3 * _SPACE) * spanned
    heights = {
        block.label: height_of(set_blocks([block], column))
        for block in part.blocks
        if isinstance(block, Entry) and block.label
    }
    # Some room is lost at the foot of each column.
    excess = height_of(set_blocks(part.blocks, column)) + 20 * columns - spare
    lines = max(2, ceil(excess / (tightest.size(TABLE) * LEADING)))
    longest = sorted(heights, key=lambda label: -heights[label])[:3]
    return part.if_too_large.format(lines=lines, longest=", ".join(longest) or "none")


def _largest(chart: MapDrawing, strips: Sequence[Strip], pager: Pager, spanned: int) -> _Fit | None:
    """The largest that the chart can be across that many columns, with all the text still on the page."""
    beside = _columns(pager) - spanned
    setting = pager.setting.of_width(pager.setting.width - pager.pitch(_columns(pager)) * beside)
    drawing, legend = chart.drawing, charts.set_legend(chart, setting)
    beneath = legend.space + legend.height + _SPACE
    scale = charts.fitting_scale(drawing, setting.width, pager.room - beneath)
    least = max(charts.least_scale(drawing) * SQUEEZED, scale / 4)
    while scale >= least > 0:
        left = pager.room - drawing.height * scale - beneath
        columns, end = take_columns(strips, 0, [pager.room] * beside + [left] * spanned, forced=False)
        if end == len(strips):
            return _Fit(scale, spanned, with_legend(chart, legend, scale, setting), columns)
        scale = max(scale * 0.98, least) if scale > least else 0
    return None


def with_legend(chart: MapDrawing, legend: Strip, scale: float, setting: Setting) -> Strip:
    drawn = charts.centred(chart.drawing, scale, setting.width)
    top = drawn.height + legend.space
    return Strip(top + legend.height + _SPACE, [*drawn.marks, Moved(0, top, legend.marks)])


def _placed(pager: Pager, fit: _Fit) -> Frame:
    pitch, top, beside = pager.pitch(_columns(pager)), pager.y, _columns(pager) - fit.columns_spanned
    pager.place([(beside * pitch, [fit.chart])])
    for place, column in enumerate(fit.columns):
        pager.y = top if place < beside else top + fit.chart.height
        pager.place([(place * pitch, column)])
    return pager.frames[0]
