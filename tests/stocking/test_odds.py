"""Seeded runs of each table, against odds that are written out here from the rules."""

from collections import Counter
from itertools import pairwise, product
from math import sqrt

import pytest
from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.dungeon.level import Mode
from delvebook.dungeon.monster import Monster
from delvebook.dungeon.room_list import added
from delvebook.stocking.steps import Stocker
from delvebook.stocking.treasure.magic import MagicRoller
from delvebook.stocking.treasure.magic_tables import ITEM_TABLES
from delvebook.stocking.treasure.rolling import roll_gem, roll_jewel, roll_magic_quantity, roll_trove
from delvebook.stocking.treasure.swords import roll_intelligence
from tests.support.records import BOOK
from tests.support.stocking import a_level

RUNS = 6_000


def assert_odds(results, odds):
    """Nothing impossible, and each result within four standard deviations of its share."""
    seen = Counter(results)
    assert sum(odds.values()) == pytest.approx(1)
    assert set(seen) <= {result for result, chance in odds.items() if chance}
    for result, chance in odds.items():
        expected = seen.total() * chance
        assert abs(seen[result] - expected) <= 4 * sqrt(expected * (1 - chance)) + 1, result


def runs(procedure, count=RUNS):
    roller = Roller(2024)
    return [procedure(roller) for _ in range(count)]


def die(sides, times=1, plus=0):
    return {face * times + plus: 1 / sides for face in range(1, sides + 1)}


def either(chance):
    return {True: chance, False: 1 - chance}


def mixed(*parts):
    odds = Counter()
    for chance, inner in parts:
        for result, share in inner.items():
            odds[result] += chance * share
    return odds


def percentile(bonus, *rows):
    """Each row is its highest total, and a result or the odds of further dice. The last is open-ended."""
    hits = [next((to for top, to in rows if face + bonus <= top), rows[-1][1]) for face in range(1, 101)]
    return mixed(*[(0.01, to if isinstance(to, dict) else {to: 1}) for to in hits])


@pytest.mark.parametrize(
    ("depth", "silver", "gold", "gems", "gem_die", "magic"),
    [
        (1, die(6, 100), 10, 1 / 20, 6, 1 / 20),
        (2, die(12, 100), 100, 1 / 10, 6, 1 / 20),
        (3, die(12, 100), 100, 1 / 10, 6, 1 / 20),
        (4, die(6, 1000), 200, 2 / 10, 6, 1 / 10),
        (5, die(6, 1000), 200, 2 / 10, 6, 1 / 10),
        (6, die(6, 2000), 500, 3 / 10, 6, 3 / 20),
        (7, die(6, 2000), 500, 3 / 10, 6, 3 / 20),
        (8, die(6, 5000), 1000, 4 / 10, 12, 2 / 10),
        (9, die(6, 5000), 1000, 4 / 10, 12, 2 / 10),
        (10, die(6, 5000), 2000, 3 / 6, 12, 5 / 20),
        (12, die(6, 5000), 2000, 3 / 6, 12, 5 / 20),
        (13, die(6, 10_000), 5000, 3 / 6, 12, 3 / 10),
    ],
)
def test_master_tables(depth, silver, gold, gems, gem_die, magic):
    troves = runs(lambda roller: roll_trove(depth, BOOK, roller), 3_000)
    most = 5 if gem_die == 6 else 10
    pieces = {(min(face, most), max(0, face - most)): 1 / gem_die for face in range(1, gem_die + 1)}
    assert_odds([trove.coins.sp for trove in troves], silver)
    assert_odds([trove.coins.gp for trove in troves], mixed((0.5, {0: 1}), (0.5, die(6, gold))))
    assert_odds([bool(trove.gems) for trove in troves], either(gems))
    assert_odds([(len(trove.gems), len(trove.jewelry)) for trove in troves if trove.gems], pieces)
    assert_odds([bool(trove.magic) for trove in troves], either(magic))


@pytest.mark.parametrize("depth", [1, 6, 10, 40])
def test_percentile_tables(depth):
    bonus = min(depth, 10)
    rarest = percentile(
        bonus + 10, (110, 10_000), (117, 25_000), (118, 50_000), (119, 100_000), (120, 500_000)
    )
    rare = percentile(bonus, (85, 1000), (99, 5000), (108, 10_000), (110, rarest))
    gems = percentile(bonus, (9, 10), (23, 50), (68, 100), (88, 500), (99, 750), (100, rare))
    assert_odds(runs(lambda roller: roll_gem(depth, BOOK, roller).value), gems)

    many = percentile(bonus + 10, (110, die(4)), (118, die(4, plus=1)), (120, die(6, plus=1)))
    quantity = percentile(bonus, (75, 1), (97, die(3)), (99, die(4)), (110, many))
    assert_odds(runs(lambda roller: roll_magic_quantity(depth, BOOK, roller)), quantity)

    rods = {"wand": 4 / 6, "staff": 2 / 6}
    types = [
        (39, "potions"),
        (59, "scroll"),
        (69, rods),
        (74, "ring"),
        (84, "armor"),
        (92, "weapon"),
        (99, "misc"),
        (100, "sword"),
    ]
    assert_odds(runs(lambda roller: MagicRoller(depth, BOOK, roller).roll_type()), percentile(bonus, *types))

    bottles = percentile(
        bonus, (39, 1), (79, 2), (89, die(3, plus=1)), (99, die(4, plus=1)), (100, die(6, plus=1))
    )
    assert_odds(runs(lambda roller: MagicRoller(depth, BOOK, roller).roll_potion_count()), bottles)


@pytest.mark.parametrize(("depth", "kind", "sides"), [(1, "wand", 6), (7, "staff", 10), (15, "wand", 6)])
def test_charges(depth, kind, sides):
    rows = [
        (top, die(sides, depth, base)) for top, base in ((39, 10), (69, 20), (89, 30), (97, 40), (100, 50))
    ]
    assert_odds(
        runs(lambda roller: MagicRoller(depth, BOOK, roller).roll_charges(kind)),
        percentile(min(depth, 10), *rows),
    )


@pytest.mark.parametrize(
    ("depths", "odds"),
    [
        ((1,), die(8)),
        ((2, 3), die(10)),
        ((4, 5), die(12)),
        ((6, 7), die(10, plus=2)),
        ((8, 9), die(8, plus=4)),
        ((10, 100), die(6, plus=6)),
    ],
)
def test_sword_intelligence(depths, odds):
    for depth in depths:
        assert_odds(runs(lambda roller, depth=depth: roll_intelligence(depth, BOOK, roller), 2_000), odds)


def test_jewelry():
    three_dice = mixed(*[(1 / 216, {100 * sum(faces): 1}) for faces in product(range(1, 7), repeat=3)])
    odds = percentile(0, (20, three_dice), (80, die(6, 1000)), (100, die(10, 1000)))
    assert_odds(runs(lambda roller: roll_jewel(BOOK, roller).value), odds)


def test_potions_are_alike_two_times_in_six():
    finds = runs(lambda roller: MagicRoller(5, BOOK, roller).find("potions"))
    # Four bottles all but never match by chance.
    assert_odds([len(set(find.names)) == 1 for find in finds if len(find.items) >= 4], either(2 / 6))


def test_rooms():
    table = tuple(Monster(name=str(number)) for number in range(10))
    level = a_level(table=table, special=Monster(name="special"))
    rooms = Stocker(level, BOOK).stock(added(level, [], RUNS))
    assert_odds([bool(room.monsters) for room in rooms], either(2 / 6))
    assert_odds([bool(room.trove) for room in rooms if room.monsters], either(3 / 6))
    assert_odds([bool(room.trove) for room in rooms if not room.monsters], either(1 / 6))
    names = {"special": 1 / 20, **{monster.name: 19 / 200 for monster in table}}
    assert_odds([room.monsters[0].monster.name for room in rooms if room.monsters], names)
    protections = {"hidden": 2 / 6, "locked": 1 / 6, "trapped": 2 / 6, "locked and trapped": 1 / 6}
    assert_odds([room.protection.kind for room in rooms if room.trove and not room.monsters], protections)
    assert not any(room.protection for room in rooms if room.monsters or not room.trove)


@pytest.mark.parametrize(
    ("mode", "monster", "treasure"),
    [
        ("exempt", 0, 0),
        ("recurring", 0, 0),
        ("no-monster", 0, 1 / 6),
        ("placed-monster", 0, 3 / 6),
        ("placed-treasure", 2 / 6, 0),
    ],
)
def test_modes(mode, monster, treasure):
    level = a_level()
    rooms = Stocker(level, BOOK).stock(replace(room, mode=Mode(mode)) for room in added(level, [], 1_200))
    assert_odds([bool(room.monsters) for room in rooms], either(monster))
    assert_odds([bool(room.trove) for room in rooms], either(treasure))


# The highest d100 roll of each row, in the order of the 1974 tables.
ITEM_ROWS = {
    "potions": "4 8 12 16 20 24 28 32 36 38 40 44 48 52 55 60 64 68 72 76 80 84 88 92 96 100",
    "scroll": "20 35 45 50 60 70 80 90 100",
    "ring": "9 15 21 30 39 49 60 70 80 85 90 92 94 96 98 99 100",
    "armor": "30 60 75 83 90 97 100",
    "weapon": "25 40 55 60 65 70 80 85 89 90 96 99 100",
    "misc": "4 6 7 12 15 18 24 29 30 31 32 33 35 38 47 52 57 62 67 72 75 76 87 88 89 90 97 99 100",
    "sword": "35 40 45 50 60 65 70 75 78 80 82 83 100",
    "wand": "15 20 25 30 35 40 45 50 55 60 65 70 80 85 90 95 97 99 100",
    "staff": "15 20 25 30 35 40 45 50 55 60 65 70 80 85 90 95 97 99 100",
}


@pytest.mark.parametrize("magic_type", ITEM_ROWS)
def test_item_names(magic_type):
    tops = [0, *map(int, ITEM_ROWS[magic_type].split())]
    names = [row.name for row in BOOK.rows(*ITEM_TABLES[magic_type])]
    shares = Counter()
    for name, (below, top) in zip(names, pairwise(tops), strict=True):
        if magic_type not in ("wand", "staff") or ("Staff" in name) == (magic_type == "staff"):
            shares[name] += top - below

    def first_named(roller):
        rolls = MagicRoller(1, BOOK, roller).find(magic_type).rolls
        return next(roll.outcome for roll in rolls if roll.outcome in names)

    assert_odds(runs(first_named, 2_500), {name: share / shares.total() for name, share in shares.items()})
