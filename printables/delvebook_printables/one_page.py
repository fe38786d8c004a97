"""A chart in the top corner of a page, with columns of text beside and beneath it."""

from collections.abc import Sequence
from typing import NamedTuple

from delvebook_printables import charts
from delvebook_printables.blocks import set_blocks
from delvebook_printables.content import Flow, OnePage
from delvebook_printables.drawing import MapDrawing
from delvebook_printables.forms import tightenings
from delvebook_printables.margins import full_page
from delvebook_printables.marks import Moved, Setting, Strip
from delvebook_printables.pager import Frame, Pager, take_columns
from delvebook_printables.paper import Paper, Unprintable

_COLUMNS = 3
_SPACE = 7.0
_SQUEEZED = 0.6
"""Times its least scale: how small a chart may be made sooner than give up. Its labels stay at 7 points."""


class _Fit(NamedTuple):
    scale: float
    columns_spanned: int
    chart: Strip
    columns: list[list[Strip]]


def one_page_frame(part: OnePage, paper: Paper) -> Frame:
    """Type is tightened until the chart has the scale that it asks for, or can be no tighter."""
    best = None
    for setting in tightenings(full_page(paper)):
        pager = Pager(setting).add([part.masthead])
        if part.chart is None:
            if not pager.add([Flow(part.blocks, _COLUMNS)]).frames[1:]:
                return pager.frames[0]
            continue
        pager.y += _SPACE
        strips = set_blocks(part.blocks, pager.column(_COLUMNS))
        fits = [_largest(part.chart, strips, pager, spanned) for spanned in range(1, _COLUMNS + 1)]
        fit = max(filter(None, fits), key=lambda each: each.scale, default=None)
        if fit and not pager.frames[1:] and (best is None or fit.scale > best[1].scale * 1.02):
            best = pager, fit
            if fit.scale >= charts.least_scale(part.chart.drawing):
                break
    if best is None:
        raise Unprintable(part.if_too_large)
    return _placed(*best)


def _largest(chart: MapDrawing, strips: Sequence[Strip], pager: Pager, spanned: int) -> _Fit | None:
    """The largest that the chart can be across that many columns, with all the text still on the page."""
    pitch = pager.pitch(_COLUMNS)
    setting = pager.setting.of_width(pager.setting.width - pitch * (_COLUMNS - spanned))
    drawing, legend = chart.drawing, charts.set_legend(chart, setting)
    beneath = legend.space + legend.height + _SPACE
    scale = charts.fitting_scale(drawing, setting.width, pager.room - beneath)
    least = max(charts.least_scale(drawing) * _SQUEEZED, scale / 4)
    while scale >= least > 0:
        left = pager.room - drawing.height * scale - beneath
        columns, end = take_columns(
            strips, 0, [pager.room] * (_COLUMNS - spanned) + [left] * spanned, forced=False
        )
        if end == len(strips):
            return _Fit(scale, spanned, _with_legend(chart, legend, scale, setting), columns)
        scale = max(scale * 0.98, least) if scale > least else 0
    return None


def _with_legend(chart: MapDrawing, legend: Strip, scale: float, setting: Setting) -> Strip:
    drawn = charts.centred(chart.drawing, scale, setting.width)
    top = drawn.height + legend.space
    return Strip(top + legend.height + _SPACE, [*drawn.marks, Moved(0, top, legend.marks)])


def _placed(pager: Pager, fit: _Fit) -> Frame:
    pitch, top, beside = pager.pitch(_COLUMNS), pager.y, _COLUMNS - fit.columns_spanned
    pager.place([(beside * pitch, [fit.chart])])
    for place, column in enumerate(fit.columns):
        pager.y = top if place < beside else top + fit.chart.height
        pager.place([(place * pitch, column)])
    return pager.frames[0]
