"""No edit of a level's map shows the players a place that they have not been shown."""

from io import BytesIO
from itertools import pairwise

import pytest
from msgspec.structs import replace
from PIL import Image

from delvebook.core.records import Change, Records
from delvebook.dungeon.dungeon import new_dungeon
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import LevelMap, plan_of
from delvebook.dungeon.maps.selection import Selection
from delvebook.exports.maps.chart import MARGIN
from delvebook.exports.maps.chart import map_drawing as map_drawing_of
from delvebook.exports.maps.looks import look_named
from delvebook.exports.maps.so_far import printed_so_far
from delvebook.importers.photos import WHOLE, Tidying, tidied_picture
from delvebook.operations import map_drawing, maps, photos
from delvebook.operations.importing import import_levels
from delvebook.play.exploring import Exploration, Patch, enter, find_door, on_moved_picture
from delvebook.stocking.imported import ImportedLevel, ImportedPicture, ImportedRoom
from delvebook.views.explored import plan_so_far
from tests.support.run import SECRET_DOOR, row_of_rooms, two_levels

KNOWN, SECRET = (0, 0, 255), (255, 0, 0)
LEVEL = Level(id="upper", dungeon_id="pit", name="Upper", depth=1, seed=1)
RECTANGLE, STROKE = Patch(((14, 14), (4, 4))), Patch(((5, 5), (14, 14)), 3)


def scan(known_box=(0, 0, 200, 200)):
    """Ten pixels to the square."""
    image = Image.new("RGB", (420, 420), SECRET)
    image.paste(KNOWN, known_box)
    image.save(data := BytesIO(), "PNG")
    return ImportedPicture(data.getvalue(), 420, 420)


def revealed(patch):
    records = Records.of(LEVEL, Exploration(id="upper/exploration", patches=(patch,)))
    records.apply(Change("", maps.lay_picture(LEVEL, Records(), scan()).put))
    return records


def colours_shown(records):
    if not (view := printed_so_far(LEVEL, records)):
        return set()
    pixels = [colour for _, colour in Image.open(BytesIO(view.picture.data)).getcolors(10**6)]
    return {SECRET if red > blue else KNOWN for red, _, blue in pixels if abs(red - blue) > 100}


def imported(records, **parts):
    return import_levels([ImportedLevel(**parts)], LEVEL, [], new_dungeon("Pit"), records, keep_typed=True)


@pytest.mark.parametrize("patch", [RECTANGLE, STROKE])
@pytest.mark.parametrize(
    "corners",
    [(*WHOLE[1:], WHOLE[0]), (*WHOLE[2:], *WHOLE[:2]), ((0.25, 0.2), (1, 0.1), (0.9, 1), (0.2, 0.9))],
    ids=["turned", "upside down", "cropped"],
)
def test_what_was_revealed_follows_a_tidied_photo(patch, corners):
    records, how = revealed(patch), Tidying(corners, 0)
    old = LevelMap.of(LEVEL.id, records)
    records.apply(photos.tidy_photo(old, records, tidied_picture(old.picture, how), how.moved))
    assert colours_shown(records) == {KNOWN}


def test_a_patch_across_the_horizon_of_a_steep_photo_is_hidden_again():
    how = Tidying(((0.45, 0.5), (0.55, 0.5), (1, 1), (0, 1)), 0)
    seen = Exploration(id="upper/exploration", patches=(Patch(((0, 0), (0.3, 0.6))),))
    assert on_moved_picture(seen, how.moved, 1).patches == ()


@pytest.mark.parametrize("patch", [RECTANGLE, STROKE])
def test_what_was_revealed_follows_a_picture_that_is_lined_up(patch):
    records = revealed(patch)
    records.apply(maps.line_up_picture(LEVEL, records, (0, 0), 0.2))
    assert colours_shown(records) == {KNOWN}


@pytest.mark.parametrize(
    "bring",
    [
        lambda records, new: maps.lay_picture(LEVEL, records, new),
        lambda records, new: imported(records, picture=new),
    ],
    ids=["traced", "imported"],
)
def test_another_picture_starts_hidden(bring):
    records = revealed(RECTANGLE)
    records.apply(bring(records, scan((220, 220, 420, 420))))
    assert colours_shown(records) == set()


def test_the_same_picture_imported_again_stays_revealed():
    records = revealed(RECTANGLE)
    records.apply(imported(records, picture=scan()))
    assert colours_shown(records) == {KNOWN}


@pytest.fixture
def walked():
    """The party has found the secret door, and gone through every room."""
    records = Records.of(*two_levels())
    plan = plan_of("upper", records)
    seen = find_door(Exploration.of("upper", records), plan, plan.doors[4])
    for area in plan.areas:
        seen = enter(seen, plan, area.room)
    assert SECRET_DOOR in seen.passages
    records.apply(Change("", [seen]))
    return records


def test_a_new_room_is_not_revealed_by_the_deleted_one_whose_number_it_takes(walked):
    walked.apply(map_drawing.delete_rooms(LEVEL, walked, [walked.get(Room, "upper/room-8")]))
    [new], seen = maps.new_rooms(LEVEL, walked, 1), Exploration.of("upper", walked)
    assert new.key == "8"
    assert new.local_id not in (seen.here, *seen.rooms, *seen.visited)
    assert len(seen.rooms) == 7


def test_a_deleted_door_and_an_erased_passage_are_forgotten(walked):
    door = plan_of("upper", walked).doors[4]
    walked.apply(map_drawing.delete(LEVEL, walked, Selection(things=frozenset([door]))))
    walked.apply(map_drawing.erase(LEVEL, walked, [(4, 1)]))
    seen = Exploration.of("upper", walked)
    assert (seen.found, (4, 1) in seen.passages, (11, 1) in seen.passages) == ((), False, True)


@pytest.mark.parametrize("is_removed", [True, False])
def test_the_passages_and_secret_doors_of_another_map_are_unseen(walked, is_removed):
    plan = row_of_rooms(7)
    plan = replace(plan, areas=tuple(replace(area, room=area.room[5:]) for area in plan.areas))
    rooms = tuple(ImportedRoom(area.room) for area in plan.areas)
    walked.apply(maps.remove_map(LEVEL, walked) if is_removed else imported(walked, plan=plan, rooms=rooms))
    seen = Exploration.of("upper", walked)
    assert (seen.found, (32, 1) in seen.passages) == ((), False)


@pytest.mark.parametrize("by", [(-2, 0), (2, 0), (0, -5)])
def test_a_visited_room_that_is_moved_stays_joined_for_the_players(walked, by):
    walked.apply(map_drawing.move(LEVEL, walked, Selection(frozenset(["room-1"])), by))
    shown = plan_so_far(LEVEL, walked)
    assert (shown.squares, shown.view.unexplored) == (set(layout_of(plan_of("upper", walked)).floor), set())


def test_an_unexplored_passage_is_printed_open():
    records = Records.of(*two_levels())
    records.apply(Change("", [enter(Exploration.of("upper", records), plan_of("upper", records), "room-1")]))
    shapes = map_drawing_of(printed_so_far(LEVEL, records)).drawing.shapes
    walls = [each for each in shapes if getattr(each, "width", 0) == look_named("ink").wall]
    # The room is 3 squares wide and the passage's mouth is 1. Nothing joins its two sides.
    lines = [line for wall in walls for line in wall.outlines]
    assert max(x for line in lines for x, _ in line) == MARGIN + 4
    assert not any(a[0] == b[0] == MARGIN + 4 for line in lines for a, b in pairwise(line))
