"""Whatever the dice, the map or the numbering do to a level, what the referee typed in it is still there."""

import re
from contextlib import suppress
from functools import partial
from random import Random

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from delvebook.core.errors import Refusal
from delvebook.dungeon.details import Detail, Rumour
from delvebook.dungeon.level import Mode, rooms_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.map_styles import MapOptions
from delvebook.dungeon.trove import Trove
from delvebook.operations import levels, map_drawing, map_generation, maps, places, rooms
from delvebook.stocking.steps import DICED
from tests.support.places import SITES, Place
from tests.support.records import BOOK


def typings(place, room, level, word, dice):
    records, dungeon, chosen = (
        place.records,
        place.dungeon,
        rooms.ChosenRooms(level, [room], BOOK, place.records),
    )
    old = room.details[at := dice.randrange(len(room.details))] if room.details else None
    trove = room.trove or Trove(depth=level.depth)
    return [
        lambda: rooms.write(room, "title", f"{room.title} {word}"),
        lambda: rooms.write(room, "seen", f"{room.description} {word}"),
        lambda: rooms.write(room, "notes", f"{room.notes} {word}"),
        lambda: rooms.set_trove(chosen, replace(trove, notes=f"{trove.notes} {word}")),
        lambda: (
            places.write_detail(room, at, replace(old, answer=f"{old.answer} {word}"), records)
            if old
            else places.write_detail(room, 0, Detail(kind="trap", answer=word), records)
        ),
        lambda: levels.write_notes(level, f"{level.notes} {word}"),
        lambda: places.write_story(dungeon, "present", f"{dungeon.present} {word}"),
        lambda: places.write_rumour(dungeon, len(dungeon.rumours), Rumour(text=word), records),
    ]


def others(place, room, level, dice):
    records, dungeon, everyone = place.records, place.dungeon, rooms_of(level, place.records)
    one, every = (rooms.ChosenRooms(level, some, BOOK, records) for some in ([room], everyone))

    def new_map():
        request = map_generation.MapRequest.of(level, records, 0, MapOptions(), keep=True)
        return map_generation.use_map(level, records, request, request.plan(dice.randrange(99)))

    def erase():
        areas = [each for each in plan_of(level.id, records).areas if each.room == room.local_id]
        return map_drawing.erase(level, records, [cell for area in areas for cell in area.floor()])

    on_rooms = (
        rooms.reroll,
        rooms.reroll_monsters,
        rooms.reroll_trove,
        rooms.toggle_cleared,
        rooms.toggle_taken,
        rooms.restock,
        partial(rooms.roll_step, stage=dice.choice(list(DICED)), again=True),
        partial(rooms.set_mode, mode=dice.choice(list(Mode))),
    )
    return [
        *[partial(operation, dice.choice([one, every])) for operation in on_rooms],
        new_map,
        erase,
        lambda: maps.renumber_by_walking(level, records),
        lambda: levels.set_system(level, everyone, dice.choice(["solstice", "searchers"]), BOOK),
        lambda: places.furnish(dungeon, dice.choice([dungeon.site, *SITES[:2]]), [level.id], records),
        lambda: places.show_site(level, records, on=not level.dressing),
        lambda: places.reroll_purpose(room, records),
        lambda: places.make_major(room, dice.choice(["set", "recurring", "master"]), records),
        lambda: places.reroll_story(dungeon, dice.choice(["fate", "present"]), records),
    ]


@pytest.mark.parametrize("seed", range(6))
def test_no_edit_drops_a_typed_word(seed):
    place, dice, typed = Place(seed, levels=1, rooms=12), Random(seed), set()
    for turn in range(80):
        [level], room = place.levels, dice.choice(place.rooms)
        if dice.random() < 0.25:
            typed.add(word := f"mine{turn}")
            change = dice.choice(typings(place, room, level, word, dice))()
        else:
            change = None
            with suppress(Refusal):
                change = dice.choice(others(place, room, level, dice))()
        if change:
            place.records.apply(places.settled(change, level.id, place.records))
            stored = encode([place.dungeon, place.levels, place.rooms]).decode()
            assert set(re.findall(r"mine\d+", stored)) == typed, change.name
