"""Properties of whole dungeons, over every site and many seeds (T26)."""

import re
import subprocess
import sys
from collections import Counter
from math import sqrt

import pytest
from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.records import Records
from delvebook.core.rulebook.tables import book_table, table_names
from delvebook.dungeon.details import HAZARDS
from delvebook.dungeon.level import Mode, Room
from delvebook.dungeon.maps.layout import layout_of
from delvebook.dungeon.maps.level_map import plan_of
from delvebook.dungeon.maps.plan import cell_at
from delvebook.stocking.monsters.bestiary import beast_called
from delvebook.stocking.sites.making import DungeonRequest, make_dungeon
from delvebook.stocking.sites.pointers import target_of
from delvebook.stocking.sites.tables import DoingRow, editable_site_tables, items
from delvebook.stocking.steps import Stocker
from delvebook.stocking.treasure.hoards import hoard_worth
from delvebook.stocking.valuer import LevelValuer
from tests.support.batch import batch, batch_json, refusal
from tests.support.places import SITES, Place, named_by, rows_of, tenants_of
from tests.support.records import BOOK
from tests.support.stocking import house_book


def made(site, number):
    return Place(10 * SITES.index(site) + number, site=site, rooms=34, depth=number * number)


@pytest.fixture(params=[(site, seed) for site in SITES for seed in (1, 2)], ids=str)
def place(request):
    site, seed = request.param
    return made(site, seed)


def reachable(plan, shut=()):
    """The rooms that can be walked to from the way in, with those doors shut."""
    layout = layout_of(plan)

    def passes(one, other):
        return getattr(layout.door_between(one, other), "id", None) not in shut

    return {
        plan.areas[layout.area_at[cell]].room
        for cell in layout.walk(layout.ways_in()[:1], passes)
        if cell in layout.area_at
    }


def test_no_sentence_comes_twice_in_a_hundred_rooms(place):
    assert [text for text, count in Counter(place.sentences()).items() if count > 1] == []
    assert len({room.title for room in place.rooms}) == len(place.rooms) == 102
    assert not re.search(
        r"\{\w+\}|\*\*",
        " ".join([*place.sentences(), *place.facts()["rumours"], place.facts()["background"]]),
    )


@pytest.mark.parametrize("site", SITES)
def test_two_dungeons_of_a_site_share_under_half_their_sentences(site):
    one, other = (set(made(site, seed).sentences()) for seed in (1, 2))
    assert len(one & other) < min(len(one), len(other)) / 2


def test_each_level_has_three_to_five_major_rooms_and_the_last_has_the_master(place):
    for level in place.levels:
        majors = [room for room in place.rooms if room.is_major and room.owner_id == level.id]
        assert 3 <= len(majors) <= 5
        assert not [room for room in majors if room.mode is Mode.RANDOM or room.rolls]
    assert any(room.recurring and room.recurring.source and room.recurring.monsters for room in place.rooms)
    [(lair, _, _)] = place.details("hoard")
    assert (lair.owner_id, bool(lair.monsters), bool(lair.trove.magic)) == (place.levels[-1].id, True, True)
    assert place.dungeon.master.lower() in place.dungeon.present.lower()


def test_no_text_is_at_odds_with_the_map(place):
    rows = rows_of(place)
    for room in place.rooms:
        plan, row = plan_of(room.owner_id, place.records), rows[room.title]
        area = next(area for area in plan.areas if area.room == room.local_id)
        floor = set(area.floor())
        drawn = {prop.kind for prop in plan.props if prop.cell in floor}
        drawn |= {"columns" for point in plan.columns if cell_at(point) in floor}
        assert set(items(row.props)) <= drawn, room.title
        assert row.water == bool(floor.intersection(plan.water))
        assert {"small": len(floor) <= 9, "roomy": len(floor) > 9, "large": len(floor) >= 20}.get(
            row.size, True
        )
        assert not (row.empty and room.monsters)
        assert row.shape != "round" or area.shape == "round"
        secret = [door.id for door in plan.doors if door.kind == "secret"]
        assert row.place != "hidden" or room.local_id not in reachable(plan, secret)
        marks = sorted(
            prop.kind for prop in plan.props if prop.room == room.local_id and prop.kind in HAZARDS
        )
        assert marks == sorted(each.kind for each in room.details if each.kind in HAZARDS and not each.door)


def test_every_group_does_what_suits_it(place):
    doings = [*BOOK.rows("inhabitants.doings", DoingRow), *tenants_of(place)]
    assert all(group.doing for room in place.rooms for group in room.monsters)
    for room in place.rooms:
        rows = {row.doing: row for row in doings if row.room in ("", room.title)}
        for group, row in [(group, rows[group.doing]) for group in room.monsters if group.doing in rows]:
            assert row.fewest <= group.count <= (row.most or group.count)
            assert row.wits in ("", "intelligent" if group.monster.wits == "intelligent" else "animal")
            assert group.monster.name in named_by(row.names) or (
                not row.names and group.monster.kind in (row.kinds or group.monster.kind)
            )


def test_every_door_is_told_of_and_every_key_can_be_reached_without_its_door(place):
    for level in place.levels:
        plan = plan_of(level.id, place.records)
        details = [(room, each) for room in place.rooms if room.owner_id == level.id for each in room.details]
        assert sorted(each.door for _, each in details if each.door) == sorted(
            door.id for door in plan.doors if door.kind in ("locked", "secret", "trapped")
        )
        keys = {each.pointer.about: room.local_id for room, each in details if each.kind == "key"}
        shut = {door.id for door in plan.doors if door.kind == "locked"}
        assert keys.keys() == shut
        while shut:
            within = reachable(plan, shut)
            opened = {door for door in shut if keys[door] in within}
            assert opened
            shut -= opened


def test_every_clue_and_rumour_has_a_target_that_can_be_reached(place):
    within = {
        f"{level.id}/{room}" for level in place.levels for room in reachable(plan_of(level.id, place.records))
    }
    clues, views = place.details("clue"), place.views()
    assert len(clues) >= 12
    for room, _, clue in clues:
        target = target_of(clue.pointer, room.owner_id, place.records)
        kinds = {each.kind for each in target.details}
        is_so = {
            "lair": target.monsters or target.recurring,
            "hoard": target.trove,
            "trap": "trap" in kinds,
            "secret": "secret door" in kinds,
            "master": "hoard" in kinds,
        }
        assert (target.id in within, bool(is_so[clue.pointer.needs])) == (True, True)
        assert target.id in [each.id for each in views[room.id].leads_to]
    rumours = place.dungeon.rumours
    assert {each.true for each in rumours} == {True, False}
    assert len(place.facts()["rumours"]) == len({each.pointer.room for each in rumours} & within) == 10


def test_stairs_join_the_levels_and_factions_hold_real_rooms(place):
    for upper, lower in zip(place.levels, place.levels[1:], strict=False):
        assert lower.id in [each.to.level_id for each in plan_of(upper.id, place.records).stairs if each.to]
    facts = place.facts()
    rooms = {f"{level['depth']}:{room['key']}": room for level in facts["levels"] for room in level["rooms"]}
    assert 2 <= len(facts["factions"]) <= 3
    for faction in facts["factions"]:
        assert all(faction[key] for key in ("name", "leader", "wants", "offers", "enemy", "rooms"))
        assert all(rooms[each]["monsters"] for each in faction["rooms"])
    assert all(level.rivals[0].party and all(each.doing for each in level.rivals) for level in place.levels)


def as_diced(room):
    return repr((room.rolls, room.trove, [(each.monster, each.hp) for each in room.monsters]))


def test_ordinary_rooms_are_diced_just_as_they_would_be_anywhere(place):
    for level in place.levels:
        rooms = [each for each in place.records.all(Room, level.id) if not each.is_major]
        plain = [
            Stocker(replace(level, site=""), BOOK).roll(Room(id=room.id, key=room.key)) for room in rooms
        ]
        # Lairs may change hands, each group with its own treasure. No other room differs at all.
        for room, diced in zip(rooms, plain, strict=True):
            assert room.has_monster == diced.has_monster
            assert room.monsters or (diced.rolls, diced.trove) == (room.rolls, room.trove)
        assert Counter(map(as_diced, rooms)) == Counter(map(as_diced, plain))


def test_the_odds_over_all_of_them():
    places = [made(site, seed) for site in SITES for seed in (1, 2)]
    rooms = [room for place in places for room in place.rooms]
    ordinary = [room for room in rooms if not room.is_major]
    lairs, empty = (
        [each for each in ordinary if each.monsters],
        [each for each in ordinary if not each.monsters],
    )
    for some, among, chance in (
        (lairs, ordinary, 2 / 6),
        ([each for each in lairs if each.trove], lairs, 3 / 6),
        ([each for each in empty if each.trove], empty, 1 / 6),
        ([each for each in rooms if any(detail.kind in HAZARDS for detail in each.details)], rooms, 1 / 6),
    ):
        assert abs(len(some) / len(among) - chance) < 3.5 * sqrt(chance * (1 - chance) / len(among))


@pytest.mark.parametrize("gp", [10, 750, 5_000, 123_456])
def test_a_hoard_is_worth_about_what_was_asked(gp):
    values = [
        LevelValuer("solstice", BOOK).value(hoard_worth(gp, 3, BOOK, Roller(seed))) for seed in range(20)
    ]
    assert all(abs(value - gp) <= max(1, gp / 20) for value in values)


def test_the_tables_name_only_monsters_and_slots_that_exist():
    known = {
        "founder",
        "master",
        "harm",
        "sting",
        "dodge",
        "poison",
        "magic",
        "room",
        "title",
        "monsters",
        "key",
        "thing",
        "hides",
        "way",
        "own",
        "enemy",
        "leader",
        "trap",
        "secret",
        "lair",
        "hoard",
    }
    for table in editable_site_tables():
        for row in book_table(table).rows:
            assert set(re.findall(r"\{(\w+)\}", " ".join(map(str, row.values())))) <= known
            names = [
                name for cell in ("monster", "monsters", "names") for name in named_by(row.get(cell, ""))
            ]
            assert all(beast_called(name, BOOK) for name in names), names
    assert all(len(book_table(name).rows) >= 8 for name in table_names() if name.endswith(".majors"))


def test_a_referees_own_row_is_dealt_and_empty_tables_do_no_harm():
    own = [{"title": "Jam Store", "seen": "Pots of **jam** for {founder}."}]
    tables = {name.replace(".", "__"): [] for name in editable_site_tables()} | {"site_mine__rooms": own}
    made = make_dungeon(DungeonRequest(seed=1, site="mine", levels=1, rooms=4), house_book(**tables))
    assert (
        "Pots of jam for the founder."
        in Place(records=Records.of(*made)).facts()["levels"][0]["rooms"][0]["seen"]
    )


@pytest.mark.parametrize(
    ("levels", "rooms", "depth", "system"),
    [(1, 1, 1, "solstice"), (2, 2, 99, "gearing"), (7, 5, 1, "searchers"), (1, 260, 9, "solstice")],
)
def test_extreme_sizes(levels, rooms, depth, system):
    facts = batch_json(
        "dungeon", "--levels", levels, "--rooms", rooms, "--depth", depth, "--system", system, "--seed", 3
    )
    assert [len(level["rooms"]) for level in facts["levels"]] == [rooms] * levels
    assert all(room["title"] and room["seen"] for level in facts["levels"] for room in level["rooms"])


def test_the_command_repeats_for_a_seed_and_loads_one_site(tmp_path):
    asked = ("dungeon", "--rooms", 8, "--seed", 7, "--site", "Wizard's works", "--name", "Glass")
    facts = batch_json(*asked)
    assert facts == batch_json(*asked)
    assert (facts["name"], facts["site"], facts["seed"], [each["depth"] for each in facts["levels"]]) == (
        "Glass",
        "wizard",
        7,
        [1, 2, 3],
    )
    assert batch(*asked, "--into", tmp_path / "a.delve").code == 0
    assert batch_json("export", tmp_path / "a.delve")["levels"] == facts["levels"]
    assert "temple" in refusal("dungeon", "--site", "moon")
    assert "100" in refusal("dungeon", "--depth", 99)
    opened = (
        "import sys; from delvebook.cli.main import run; "
        "sys.addaudithook(lambda event, about: event == 'open' and print(about[0], file=sys.stderr)); "
        "run('dungeon --rooms 3 --site mine'.split())"
    )
    said = subprocess.run(
        [sys.executable, "-c", opened], capture_output=True, encoding="utf-8", check=True
    ).stderr
    assert set(re.findall(r"site_(\w+)\.toml", said)) == {"mine"}


def test_a_site_adds_to_the_referees_own_rooms_and_replaces_nothing(tmp_path):
    listing = tmp_path / "rooms.md"
    rooms = [
        f"## {key}. Cell {key}\n" + (f"My own words, {key}.\n" if key % 2 else "") for key in range(1, 25)
    ]
    listing.write_text("\n".join(rooms), encoding="utf-8")
    plain, sited = (
        batch_json("stock", listing, "--seed", 2, *more)["rooms"] for more in ((), ("--site", "prison"))
    )
    assert [(each["title"], each["notes"]) for each in sited] == [
        (each["title"], each["notes"]) for each in plain
    ]
    assert 3 <= sum(each["major"] for each in sited) <= 5
    assert not any(each["major"] for each in sited if each["notes"])
    assert any(each["hazards"] for each in sited)
    assert any(each["leads_to"] for each in sited)
