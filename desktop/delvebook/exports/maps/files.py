"""A level's map as a file, for the window and the command line alike."""

from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.core.records import Records, local_id_of
from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import counted, listed
from delvebook.dungeon.dungeon import level_label, players_label
from delvebook.dungeon.level import Level
from delvebook.dungeon.maps.grid_lines import strips
from delvebook.dungeon.maps.layout import Layout, layout_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.outlines import outlines_of
from delvebook.dungeon.maps.plan import Plan
from delvebook.exports.maps.chart import map_drawing
from delvebook.exports.maps.floor import floor_shapes
from delvebook.exports.maps.foundry import foundry_zip
from delvebook.exports.maps.looks import look_named
from delvebook.exports.maps.map_sheet import MapSheet, Piece, map_sheet, svg
from delvebook.exports.maps.raster import png
from delvebook.exports.maps.tabletop import Tabletop, universal_vtt
from delvebook.views.level import level_view
from delvebook.views.map import no_map_refusal, players_map, referees_map
from delvebook_printables.drawing import BLACK, WHITE, Path, Shape

_MOST_LISTED = 30
_LEAST_INKED_SCALE = 2
"""In pixels to a square. Any smaller, and only the floor's silhouette can be seen."""


def map_title(level: Level, records: Records, *, players: bool) -> str:
    return players_label(level, records) if players else level_label(level, records)


def map_picture(level: Level, records: Records, suffix: str, *, players: bool) -> bytes:
    """A `.png` or `.svg`, with its title and legend."""
    if (view := (players_map if players else referees_map)(level, records)) is None:
        raise no_map_refusal(level, records)
    title, inks = map_title(level, records, players=players), look_named(view.look).inks
    sheet = map_sheet(map_drawing(view, on_paper=False), title, None if view.picture else inks)
    return png(sheet) if suffix == ".png" else svg(sheet).encode()


def tabletop_of(level: Level, records: Records) -> Tabletop:
    if not (plan := plan_of(level.id, records)).has_floor:
        raise Refusal(
            f"{level.name} has no drawn map, so it has no walls. Generate, draw or trace one first."
        )
    return Tabletop.of(plan, level.map_look)


def tabletop_file(level: Level, records: Records, book: Rulebook, suffix: str, pixels: int | None) -> bytes:
    """A `.dd2vtt`, a `.zip` for Foundry, or a bare `.png`."""
    table = tabletop_of(level, records)
    pixels = pixels or table.usual_pixels()
    if suffix == ".zip":
        view = referees_map(level, records)
        return foundry_zip(table, level_view(level, records, book), view.labels if view else (), pixels)
    return universal_vtt(table, pixels) if suffix == ".dd2vtt" else table.picture(pixels)


def secret_doors_note(level: Level, records: Records) -> str:
    """Where they are in a Universal VTT file, which can hold them only as walls."""
    table, view = tabletop_of(level, records), referees_map(level, records)
    keys = {local_id_of(each.room_id): each.key for each in view.labels} if view else {}
    area_at, places = layout_of(table.plan).area_at, []
    for door in table.plan.doors:
        if door.kind == "secret":
            rooms = [
                keys.get(table.plan.areas[area_at[cell]].room) for cell in door.squares if cell in area_at
            ]
            near = f" (room {room})" if (room := next(filter(None, rooms), "")) else ""
            places.append(f"{door.middle[0]:g} across and {door.middle[1]:g} down{near}")
    more = [f"{len(places) - _MOST_LISTED:,} more"] if places[_MOST_LISTED:] else []
    where = listed([*places[:_MOST_LISTED], *more])
    return where and (
        f"Universal VTT has no secret doors, so the {counted(len(places), 'secret door')} of this level "
        f"went in as wall. Change each in the tabletop. In squares from the top left corner: {where}."
    )


def thumbnail(plan: Plan, shaded: Plan, width: int, height: int) -> bytes:
    """A small PNG of a plan, on which the rooms of `shaded` are grey."""
    west, north, east, south = plan.bounds()
    scale = min(width / (east - west + 4), height / (south - north + 4))
    if scale < _LEAST_INKED_SCALE:
        shapes: list[Shape] = [Path(tuple(strips(Layout(plan).floor)), True, 0.2, None)]
    else:
        # So small, a grid would only make the floor grey.
        shapes = list(floor_shapes(replace(plan, labels=()), replace(look_named("ink"), grid=WHITE)))
    shapes.append(
        Path(tuple([ring for area in shaded.areas for ring in outlines_of(area)]), True, 0.7, BLACK, 0.15)
    )
    at = (width - (west + east) * scale) / 2, (height - (north + south) * scale) / 2
    return png(MapSheet(width, height, (Piece(tuple(shapes), *at, scale),)))
