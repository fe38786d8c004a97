"""Two facing pages: a map and its tables at the left, and a terse key at the right."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from delvebook_printables import charts
from delvebook_printables.blocks import set_blocks
from delvebook_printables.content import LEAST, TABLE, Section, Spread
from delvebook_printables.forms import tightenings
from delvebook_printables.margins import HEAD, full_page
from delvebook_printables.marks import Setting, Strip, height_of
from delvebook_printables.one_page import with_legend
from delvebook_printables.pager import Frame, Pager, evened, take_columns
from delvebook_printables.paper import Paper

_COLUMNS = 2
_SPACE = 7.0
_MOST_SQUEEZED = 0.55
"""Times its least scale: how small a map is made sooner than divide a level."""
_LEAST_MAP_SHARE = 0.3
"""Of the left page."""


class _Attempt:
    """A spread in one size of type."""

    def __init__(self, part: Spread, setting: Setting) -> None:
        self.part, self.left, self.right = part, Pager(setting).add([part.masthead]), Pager(setting)
        self.left.y += _SPACE
        column = self.left.column(_COLUMNS)
        self.tables, self.key = set_blocks(part.tables, column), set_blocks(part.key, column)
        self.legend = charts.set_legend(part.map, setting) if part.map else Strip(0, [])
        self.beneath_map = self.legend.space + self.legend.height + _SPACE

    def map_scale(self, text_height: float) -> float:
        """What is left for the map above that much text."""
        if not self.part.map:
            return 0
        room = self.left.room - text_height - self.beneath_map
        return charts.fitting_scale(self.part.map.drawing, self.left.setting.width, room)

    def most_text(self, squeeze: float) -> float:
        """The height of text that the left page takes, with the map at that share of its least scale."""
        if not self.part.map:
            return self.left.room
        drawing, whole = self.part.map.drawing, self.map_scale(0)
        scale = max(
            charts.least_scale(drawing) * squeeze,
            min(whole, self.left.room * _LEAST_MAP_SHARE / drawing.height),
        )
        return self.left.room - self.beneath_map - drawing.height * scale if scale <= whole else -1

    def apart(self, squeeze: float) -> list[Frame] | None:
        """With all of the key at the right."""
        key, room = evened(self.key, 0, [self.right.room] * _COLUMNS), self.most_text(squeeze)
        if key is None or room < 0 or (tables := evened(self.tables, 0, [room] * _COLUMNS)) is None:
            return None
        return self._placed(tables, key)

    def run_together(self, squeeze: float) -> list[Frame] | None:
        """With the text running from the left page to the right, and the map as large as that allows."""
        strips, high, best = self._one_run(), self.most_text(squeeze), None
        # The map gives way to the tables, which belong beside it.
        tables = evened(self.tables, 0, [high] * _COLUMNS)
        low, trying = max(map(height_of, tables)) if tables else high, high
        while trying >= 0 and (best is None or high - low > 3):
            columns, end = take_columns(strips, 0, [trying] * _COLUMNS + [self.right.room] * _COLUMNS, False)
            if end == len(strips):
                best, high = columns, trying
            elif best is None:
                return None
            else:
                low = trying
            trying = (low + high) / 2
        return self._placed(best[:_COLUMNS], best[_COLUMNS:]) if best else None

    def run_beside(self) -> list[Frame] | None:
        """With the map no wider than the first column, and the text running beneath and beside it."""
        if not (chart := self.part.map):
            return None
        column, strips = self.left.column(_COLUMNS), self._one_run()
        legend, least = charts.set_legend(chart, column), charts.least_scale(chart.drawing) * _MOST_SQUEEZED
        scale = charts.fitting_scale(chart.drawing, column.width, self.left.room / 2)
        while scale >= least:
            drawn = with_legend(chart, legend, scale, column)
            rooms = [self.left.room - drawn.height, self.left.room, *[self.right.room] * _COLUMNS]
            (first, *columns), end = take_columns(strips, 0, rooms, False)
            if end == len(strips):
                return self._filled([[drawn, *first], columns[0]], columns[1:])
            scale *= 0.93
        return None

    def run_on(self) -> list[Frame]:
        """Over as many pages as it takes."""
        self._add_map(self.left.room / 2)
        self.left.pour(self._one_run(), _COLUMNS)
        return self.left.frames

    def _one_run(self) -> list[Strip]:
        """The tables and then the key, with a heading between them."""
        column = self.left.column(_COLUMNS)
        return [
            *self.tables,
            *set_blocks([Section("Key", self.part.key[:1])], column),
            *set_blocks(self.part.key[1:], column),
        ]

    def _placed(self, left: Sequence[list[Strip]], right: Sequence[list[Strip]]) -> list[Frame]:
        self._add_map(max(map(height_of, left)))
        return self._filled(left, right)

    def _filled(self, left: Sequence[list[Strip]], right: Sequence[list[Strip]]) -> list[Frame]:
        for pager, columns in ((self.left, left), (self.right, right)):
            pager.place([(place * pager.pitch(_COLUMNS), column) for place, column in enumerate(columns)])
            if pager.room > 70:
                pager.rule_the_rest("Notes")
        return [self.left.frames[0], self.right.frames[0]]

    def _add_map(self, text_height: float) -> None:
        if self.part.map and (scale := self.map_scale(text_height)) > 0:
            self.left.place([(0, [with_legend(self.part.map, self.legend, scale, self.left.setting)])])


def _settings(paper: Paper) -> list[Setting]:
    """Down to the least type there is, since a level is better kept whole."""
    whole = full_page(paper, HEAD)
    looser = [each for each in tightenings(whole) if each.size(TABLE) > LEAST]
    return [*looser, replace(whole, scale=LEAST / TABLE)]


def spread_fits(part: Spread, paper: Paper) -> bool:
    attempt = _Attempt(part, _settings(paper)[-1])
    return bool(attempt.run_together(_MOST_SQUEEZED) or attempt.run_beside())


def spread_frames(part: Spread, paper: Paper) -> list[Frame]:
    """Two, unless it does not fit. Type is tightened before the key is allowed onto the left page."""
    attempts = []
    for setting in _settings(paper):
        attempts.append(attempt := _Attempt(part, setting))
        if frames := attempt.apart(1):
            return frames
    for squeeze, attempt in product((0.8, 0.65, _MOST_SQUEEZED), attempts[2:]):
        if frames := attempt.apart(squeeze):
            return frames
    # A key that runs onto the left page anyway need not be in the least type.
    roomy = attempts[-2].run_together(0.75) if attempts[1:] else None
    last = attempts[-1]
    return roomy or last.run_together(_MOST_SQUEEZED) or last.run_beside() or last.run_on()
