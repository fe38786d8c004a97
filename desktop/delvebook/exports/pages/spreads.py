"""A level on two facing pages or, if it is larger, each of its areas on two."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from delvebook.core.records import local_id_of
from delvebook.dungeon.maps.outlines import box
from delvebook.dungeon.maps.plan import Bounds, bounds_of, cell_at, only
from delvebook.dungeon.maps.regions import area_bounds, grown, overlap
from delvebook.exports.maps.chart import map_drawing
from delvebook.exports.pages import level_tables
from delvebook.exports.pages.job import PrintJob
from delvebook.exports.pages.level_pages import linked_rooms
from delvebook.exports.pages.prose import paragraphs
from delvebook.exports.pages.room_entries import terse_entry
from delvebook.views.level import LevelView, level_name, level_view
from delvebook.views.map import MapView, referees_map
from delvebook_printables.content import Block, Bookmark, Entry, Masthead, Part, Spread, TitlePage
from delvebook_printables.drawing import MapDrawing, Path
from delvebook_printables.spread import spread_fits

_MOST_ROOMS, _MOST_ON_SMALL_PAPER, _LEAST_DIVIDED = 30, 12, 4
_SURROUNDINGS = 3
"""How many squares of the map are shown round an area."""


class _Area(Struct, frozen=True):
    places: tuple[int, ...]
    """Of its rooms among the level's, in order."""
    map: MapView | None
    """The level's, less much of what lies far from these rooms."""


def spreads(job: PrintJob) -> list[Part]:
    parts: list[Part] = []
    for level in job.levels:
        view = level_view(level, job.records, job.book)
        if job.printout.booklet and not parts:
            # The first page of a booklet faces nothing.
            parts.append(
                TitlePage(
                    view.names.dungeon or view.names.name,
                    tuple([level_name(each, job.records).title for each in job.levels[:8]]),
                    byline=job.printout.author,
                )
            )
        parts += _Level(view, job).spreads(referees_map(level, job.records))
    return parts


class _Level:
    def __init__(self, level: LevelView, job: PrintJob) -> None:
        self._level, self._paper = level, job.paper
        self._rooms = list(linked_rooms(level, job.records))
        self._entries: list[Entry] = list(map(terse_entry, self._rooms))
        self._credit = level_tables.credit(level)
        self._maps: dict[tuple[int, ...], MapDrawing | None] = {}
        """Each area's, drawn once to see that it fits and then kept for the page."""

    def spreads(self, level_map: MapView | None) -> list[Spread]:
        whole = _Area(tuple(range(len(self._entries))), level_map)
        most = _MOST_ON_SMALL_PAPER if self._paper.is_small else _MOST_ROOMS
        if len(whole.places) <= most and (spread := self._whole(whole)):
            return [spread]
        areas = [
            fitting
            for area in self._divided(whole, ceil(len(whole.places) / most))
            for fitting in self._fitting(area)
        ]
        areas.sort(key=lambda area: area.places[:1])
        return [self._spread(area, number if areas[1:] else 0) for number, area in enumerate(areas, 1)]

    def _whole(self, area: _Area) -> Spread | None:
        """Sooner than divide a level, its key is pared, and repeats no figures of the wandering table."""
        spread = self._spread(area, 0)
        if spread_fits(spread, self._paper):
            return spread
        tabled = {monster.kind for _, monster in self._level.wandering.rows}
        spread = replace(spread, key=tuple([terse_entry(room.pared, tabled) for room in self._rooms]))
        return spread if spread_fits(spread, self._paper) else None

    def _fitting(self, area: _Area) -> Iterator[_Area]:
        is_first = area.places[:1] == (0,)
        number = 0 if len(area.places) == len(self._entries) else 1 if is_first else 2
        if len(area.places) < _LEAST_DIVIDED or spread_fits(self._spread(area, number), self._paper):
            yield area
        else:
            for half in self._divided(area, 2):
                yield from self._fitting(half)

    def _divided(self, area: _Area, parts: int) -> Iterator[_Area]:
        """Into that many of like size, each cut across the longer side of its part of the map."""
        if parts < 2:
            yield area
            return
        points = {label.room_id: label.at for label in area.map.labels} if area.map else {}
        at = {
            place: points[room.id] for place in area.places if (room := self._level.rooms[place]).id in points
        }
        order = list(area.places)
        if at:
            spans = [max(axis) - min(axis) for axis in zip(*at.values(), strict=True)]
            order.sort(key=lambda place: (place not in at, at.get(place, (0, 0))[spans[1] > spans[0]]))
        cut = len(order) * (parts // 2) // parts
        for places, count in ((order[:cut], parts // 2), (order[cut:], parts - parts // 2)):
            half = _Area(tuple(sorted(places)), area.map)
            yield from self._divided(replace(half, map=self._near(half)), count)

    def _bounds(self, area: _Area) -> Bounds | None:
        if not area.map:
            return None
        ids = {self._level.rooms[place].id for place in area.places}
        local_ids = {local_id_of(each) for each in ids}
        cells = [cell_at(label.at) for label in area.map.labels if label.room_id in ids]
        for room in area.map.plan.areas:
            if room.room in local_ids:
                cells += [(room.x, room.y), (room.x + room.width - 1, room.y + room.height - 1)]
        return grown(bounds_of(cells), _SURROUNDINGS) if cells else None

    def _near(self, area: _Area) -> MapView | None:
        if not (area.map and (bounds := self._bounds(area))):
            return None
        # Two more squares, so that passages run off the edge of the page and do not seem to end there.
        near = grown(bounds, 2)
        across, down = range(near[0], near[2]), range(near[1], near[3])
        plan = area.map.plan
        squares = {
            cell
            for cell in (*plan.passages, *[each.cell for each in plan.labels])
            if cell[0] in across and cell[1] in down
        }
        for room in plan.areas:
            if overlap(area_bounds(room), near):
                squares.update(room.floor())
        labels = [
            each
            for each in area.map.labels
            if int(each.at[0] // 1) in across and int(each.at[1] // 1) in down
        ]
        return replace(area.map, plan=only(plan, squares), labels=tuple(labels))

    def _spread(self, area: _Area, number: int) -> Spread:
        """`number` is 0 for a whole level. The first area has all of the level's tables."""
        level, names = self._level, self._level.names
        wandering = level.wandering if number < 2 else replace(level.wandering, rivals=())
        tables: list[Block] = [level_tables.wandering_list(wandering)]
        if number < 2:
            tables = [*paragraphs(level.notes, 0), *tables, *level_tables.factions(level.factions)]
        if area.places not in self._maps:
            self._maps[area.places] = self._drawn(area, whole=not number)
        rooms = self._keys(area.places)
        return Spread(
            names.full_title,
            Masthead(
                names.name, " · ".join(filter(None, (names.depth_label, f"Area {number}" if number else "")))
            ),
            self._maps[area.places],
            (*tables, *self._credit),
            tuple([self._entries[place] for place in area.places]),
            rooms,
            Bookmark(f"{level.id} area {number}", f"{names.title}, area {number}: {rooms.lower()}")
            if number
            else Bookmark(level.id, names.title),
        )

    def _keys(self, places: Sequence[int]) -> str:
        """Such as `Rooms 1–7, 12`."""
        rooms = self._level.rooms
        runs = [
            [rooms[place].key for _, place in run]
            for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0])
        ]
        keys = ", ".join([f"{run[0]}–{run[-1]}" if run[1:] else run[0] for run in runs])
        return keys and f"{'Rooms' if places[1:] else 'Room'} {keys}"

    def _drawn(self, area: _Area, *, whole: bool) -> MapDrawing | None:
        if not area.map:
            return None
        if whole:
            return map_drawing(area.map)
        drawn = map_drawing(area.map, frame=self._bounds(area))
        width, height = drawn.drawing.width, drawn.drawing.height
        edge = Path((box(0, 0, width, height),), closed=True, width=max(width, height) / 400)
        return replace(drawn, drawing=replace(drawn.drawing, shapes=(*drawn.drawing.shapes, edge)))
