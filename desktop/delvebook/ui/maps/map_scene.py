"""A map view as a graphics scene, in squares: its picture, its floor and its lettering."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, floor
from time import perf_counter

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGraphicsScene, QWidget

from delvebook.dungeon.maps import outlines
from delvebook.dungeon.maps.caches import in_runs
from delvebook.dungeon.maps.level_map import EMPTY_PLAN
from delvebook.dungeon.maps.plan import Bounds, Cell, MapLabel, Plan, cell_at
from delvebook.dungeon.maps.regions import around, differences, grown, overlap, unshared, within
from delvebook.exports.maps.chart import label_shapes
from delvebook.exports.maps.floor import floor_shapes
from delvebook.exports.maps.looks import look_named
from delvebook.exports.maps.symbols import caption_shapes, stairs_sign
from delvebook.ui.kit.theme import colours
from delvebook.ui.maps.layers import PATCH, Layer, patches_under
from delvebook.ui.maps.painting import ON_PAPER, Inks, Paint, colour_of, prepared
from delvebook.views.map import LINK_SIZE, MapView, RoomLabel, StairsLink
from delvebook_printables.drawing import Path, Photo, Shape

LEGIBLE_PIXELS = 11
"""The least height of a room's number on screen."""
_REACH = 3
"""How many squares away a change to the plan can alter the ink."""
_LEAST_HATCHED, _LEAST_NUMBERED, _MOST_NUMBERS_SHOWN = 7, 3, 400
_SECONDS_A_TURN = 0.003
_EXTENT = 110_000

Lettering = RoomLabel | StairsLink | MapLabel


class MapScene(QGraphicsScene):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(-_EXTENT, -_EXTENT, 2 * _EXTENT, 2 * _EXTENT, parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.view = MapView()
        self.bounds: Bounds | None = None
        """Of all that is shown."""
        self._scale = 1.0
        self._other = EMPTY_PLAN
        self._rows: dict[tuple[int, int, bool], Plan] = {}
        self._lettering_at: list[dict[Cell, list[Lettering]]] | None = None
        self._photo: list[Paint] = []
        self._picture, self._floor = Layer(self, 0, self._picture_in), Layer(self, 1, self._floor_in)
        self._beneath, self._letters = Layer(self, 2, self._other_in), Layer(self, 4, self._letters_in)
        self._beneath.set_opacity(0.4)
        self._layers = (self._picture, self._floor, self._beneath, self._letters)

    @property
    def inks(self) -> Inks:
        return (
            ON_PAPER
            if self.view.picture
            else look_named(self.view.look).inks or (colours().text, colours().card)
        )

    @property
    def rock(self) -> QColor:
        return colour_of(1 if self.view.picture else look_named(self.view.look).rock, self.inks)

    @property
    def number_size(self) -> float:
        """Numbers shrink with the map only once they have outgrown its rooms."""
        unit = self.view.number_size
        return next(
            (unit * by for by in (1, 1.4, 1.8) if unit * by * self._scale >= LEGIBLE_PIXELS), 2.2 * unit
        )

    def show_map(self, view: MapView) -> None:
        old, self.view = self.view, view
        if view.look != old.look or view.picture != old.picture:
            picture = view.picture
            placed = picture and Photo(picture.x, picture.y, picture.width, picture.height, picture.data)
            self._photo = [prepared(placed, ON_PAPER)] if placed else []
            self.paint_afresh()
        redrawn = []
        if view.plan is not old.plan:
            self._rows.clear()
            redrawn = [grown(each, _REACH) for each in differences(old.plan, view.plan)]
            self._floor.changed(redrawn, old.plan, view.plan)
        if changed := unshared(_lettering(old), _lettering(view)):
            self._lettering_at = None
        if view.number_size != old.number_size:
            self._letters.outdate()
        self._letters.changed(lettered := list(map(self._letter_bounds, changed)))
        self._floor.set_opacity(0.8 if view.picture else 1)
        is_inside = self.bounds and all(_is_within(each, self.bounds) for each in redrawn + lettered)
        if not is_inside or view.picture != old.picture:
            self._measure()

    def show_other_level(self, plan: Plan) -> None:
        """Faintly, for lining up."""
        if plan is not self._other:
            self._other = plan
            self._rows.clear()
            self._beneath.clear()
            self._measure()

    def fade_picture(self, faded: bool) -> None:
        self._picture.set_opacity(0.55 if faded else 1)

    def paint_afresh(self) -> None:
        for layer in self._layers:
            layer.clear()

    def set_scale(self, pixels_to_a_square: float, pixel_ratio: float) -> None:
        self._scale = pixels_to_a_square
        for layer in self._layers:
            layer.set_pixels(round(PATCH * pixels_to_a_square * pixel_ratio))

    def paint_some(self, in_view: Bounds) -> bool:
        """Paints for a few milliseconds, and says whether all that is in view is done."""
        deadline, patches = perf_counter() + _SECONDS_A_TURN, []
        if self.bounds and overlap(whole := grown(self.bounds, _REACH), in_view):
            patches = patches_under(
                (
                    max(whole[0], in_view[0]),
                    max(whole[1], in_view[1]),
                    min(whole[2], in_view[2]),
                    min(whole[3], in_view[3]),
                )
            )
        used = [self._floor, self._letters]
        used += [
            layer
            for layer, shown in ((self._picture, self._photo), (self._beneath, self._other.has_floor))
            if shown
        ]
        for patch in patches:
            for layer in used:
                if not layer.is_current(patch):
                    if perf_counter() > deadline:
                        return False
                    layer.paint(patch)
        for layer in self._layers:
            layer.keep_only(set(patches))
        return True

    def _measure(self) -> None:
        parts = [plan.bounds() for plan in (self.view.plan, self._other) if plan.has_floor or plan.labels]
        parts += [self._letter_bounds(each) for each in self.view.plan.labels]
        parts += map(self._letter_bounds, self.view.links)
        pinned = [cell_at(each.at) for each in self.view.labels if each.pinned]
        parts += [(x, y, x + 1, y + 1) for x, y in pinned]
        self.bounds = around(parts + self._picture_bounds()) if parts or self.view.picture else None

    def _picture_bounds(self) -> list[Bounds]:
        if not (placed := self.view.picture):
            return []
        return [
            (floor(placed.x), floor(placed.y), ceil(placed.x + placed.width), ceil(placed.y + placed.height))
        ]

    def _picture_in(self, bounds: Bounds) -> Sequence[Paint]:
        return self._photo if any(overlap(each, bounds) for each in self._picture_bounds()) else []

    def _near(self, bounds: Bounds, *, other: bool) -> Plan:
        """Items are painted a row at a time, so each is cut from its row and not from the whole plan."""
        plan, reach = self._other if other else self.view.plan, grown(bounds, _REACH)
        if bounds[3] - bounds[1] == PATCH:
            if (row := (reach[1], reach[3], other)) not in self._rows:
                self._rows[row] = within(plan, (-_EXTENT, reach[1], _EXTENT, reach[3]))
            plan = self._rows[row]
        return within(plan, reach)

    def _floor_in(self, bounds: Bounds) -> Sequence[Paint]:
        plan, look = self._near(bounds, other=False), self.view.look
        if self.view.picture or (look == "ink" and self._scale < _LEAST_HATCHED):
            look = "light"
        return _floor_strokes(plan, look, self.inks, bounds) if plan.has_floor else []

    def _other_in(self, bounds: Bounds) -> Sequence[Paint]:
        plan = self._near(bounds, other=True)
        rooms = [outline for area in plan.areas for outline in outlines.outlines_of(area)]
        shapes: list[Shape] = [Path((*rooms, *outlines.traced(set(plan.passages))), closed=True, width=0.09)]
        shapes += map(stairs_sign, plan.stairs)
        return (
            [prepared(each, (colours().warning, self.inks[1])) for each in shapes] if plan.has_floor else []
        )

    def _letter_bounds(self, each: Lettering) -> Bounds:
        x, y = each.cell if isinstance(each, MapLabel) else cell_at(each.at)
        text, size = (each.key, self.number_size) if isinstance(each, RoomLabel) else (each.text, 1)
        wide, high = ceil(size * max(1.5, 0.5 + len(text) / 3)), ceil(1.7 * size)
        return x - wide, y - high, x + wide + 1, y + high + 1

    def _letters_in(self, bounds: Bounds) -> Sequence[Paint]:
        if (
            len(self.view.labels) > _MOST_NUMBERS_SHOWN
            and self._scale * self.view.number_size < _LEAST_NUMBERED
        ):
            return []
        if self._lettering_at is None:
            self._lettering_at = _by_patch(_lettering(self.view))
        near = [
            each
            for patch in patches_under(grown(bounds, PATCH))
            for run in self._lettering_at
            for each in run.get(patch, ())
        ]
        size, inks = self.number_size, self.inks
        return [
            stroke
            for each in near
            if overlap(self._letter_bounds(each), bounds)
            for stroke in _letter_strokes(each, size, inks)
        ]


def _is_within(inner: Bounds, outer: Bounds) -> bool:
    return around([grown(inner, 1), outer]) == outer


def _lettering(view: MapView) -> list[Lettering]:
    return [*view.plan.labels, *view.links, *view.labels]


@in_runs
def _by_patch(lettering: Sequence[Lettering]) -> dict[Cell, list[Lettering]]:
    found = defaultdict(list)
    for each in lettering:
        x, y = each.cell if isinstance(each, MapLabel) else each.at
        found[int(x // PATCH), int(y // PATCH)].append(each)
    return found


@lru_cache(maxsize=600)
def _floor_strokes(plan: Plan, look: str, inks: Inks, bounds: Bounds) -> list[Paint]:
    return [prepared(shape, inks) for shape in floor_shapes(plan, look, bounds)]


@lru_cache(maxsize=2_048)
def _letter_strokes(each: Lettering, size: float, inks: Inks) -> list[Paint]:
    return [prepared(shape, inks) for shape in _letter_shapes(each, size)]


def _letter_shapes(each: Lettering, size: float) -> Iterator[Shape]:
    if isinstance(each, RoomLabel):
        yield from label_shapes(each, size)
    elif isinstance(each, StairsLink):
        yield from caption_shapes(each.at, each.text, LINK_SIZE)
    else:
        yield from caption_shapes((each.cell[0] + 0.5, each.cell[1] + 0.5), each.text, LINK_SIZE)
