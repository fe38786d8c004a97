"""Classed men, retinues, dragons, rival parties, and what each rule set's key may say (T5, T22-T25)."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.records import Records
from delvebook.core.rulebook.tables import book_table, table_names
from delvebook.core.wording import plural
from delvebook.dungeon.monster import BAND, PARTY, Coins, Group
from delvebook.dungeon.room_list import added
from delvebook.dungeon.trove import Trove, Valuable
from delvebook.play import encounters
from delvebook.stocking.monsters.bestiary import beast_called, bestiary
from delvebook.stocking.monsters.groups import GroupRoller
from delvebook.stocking.monsters.wandering import THEMES, rival_party, with_new_table
from delvebook.stocking.room_text import RoomText
from delvebook.stocking.steps import Stocker
from delvebook.stocking.workbench import Workbench
from delvebook.systems.solstice.tables import SPELLS, Spell
from delvebook.views.contents import trove_view
from delvebook.views.level import level_view
from tests.support.play import Table, solstice
from tests.support.records import BOOK
from tests.support.stocking import a_level, using

SOLSTICE = RoomText("solstice", BOOK)


def entry(name):
    return replace(beast_called(name, BOOK).at_depth(5), number="1", coins="")


def rolled(monster, seed=1, **level):
    return GroupRoller(a_level(**level), BOOK).groups(monster, Roller(seed))


def test_gearing_reads_a_trove_of_80_gp_as_80_sp():
    gearing = RoomText("gearing", BOOK)
    assert trove_view(Trove(depth=1, coins=Coins(sp=800)), gearing).total == "Worth 80 sp, 80 XP"
    assert gearing.value(Trove(depth=1, coins=Coins(gp=80), gems=(Valuable("opal", 5),))) == 85


@pytest.mark.parametrize(
    ("name", "fc", "damage"),
    [
        ("Wizard", "6", "1d6"),
        ("Lord", "6", "1d6"),
        ("Superhero", "6", "1d6"),
        ("Hero", "3", "1d6"),
        ("Warrior", "1", "1d6"),
        ("Enchanter", "3", "1d6"),
        ("Evil High Priest", "3", "1d6"),
        ("Hydra", "6 to 11", "1d6 a head"),
    ],
)
def test_classed_men_fight_by_class_and_level_and_a_hydra_by_the_head(name, fc, damage):
    assert SOLSTICE.stats(entry(name))[3:5] == (fc, damage)


@pytest.mark.parametrize(
    ("name", "poison"), [("Wizard", 20 - 11 - 4), ("Evil Priest", 20 - 4 - 6), ("Ogre", 20 - 4 - 5)]
)
def test_classed_men_save_by_class_and_level(name, poison):
    table = Table(solstice(), foes=[Group(entry(name), (20,))])
    label = next(each.label for each in table.checks(name) if "Poison" in each.label)
    assert table.roll(name, label, poison).verdict == "Saved"
    assert table.roll(name, label, poison - 1).verdict == "Failed"


def test_only_the_hydra_has_several_attacks():
    several = [
        each.name
        for each in bestiary(BOOK).values()
        if re.search("(two|three) attacks|attack per", each.notes)
    ]
    assert several == ["Hydra"]


@pytest.mark.parametrize(("name", "on_sight"), [("Purple Worm", True), ("Ghoul", True), ("Orc", False)])
def test_the_dim_and_the_mindless_attack_on_sight(name, on_sight):
    met = [
        each.opening
        for each in encounters.rolled_ahead(a_level(table=(entry(name),), special=None), BOOK, 40, 1)
    ]
    assert {each.attacks_on_sight for each in met} == {on_sight}
    assert ({each.reaction for each in met} == {"negative"}) is on_sight
    assert ("attacks on sight" in SOLSTICE.entry_notes(entry(name))) is on_sight


@pytest.mark.parametrize(("build", "seeds"), [(BAND, 200), (PARTY, 30)])
def test_a_rival_party_is_of_one_side_and_of_the_depth(build, seeds):
    sides = set()
    for seed in range(seeds):
        depth = (1, 4, 15)[seed % 3]
        party = rolled(rival_party(depth, build), seed, depth=depth)
        [side] = {each.monster.alignment for each in party} - {"Neutral"}
        sides.add(side)
        assert all(abs(each.level - depth) <= 1 for each in party)
        names = " ".join(each.monster.name for each in party)
        assert not re.search("Templar" if side == "Chaotic" else "Evil|Anti", names)
    assert sides == {"Lawful", "Chaotic"}


def test_a_caster_has_a_spell_for_each_slot():
    level_of = {spell.name: spell.level for spell in BOOK.rows(SPELLS, Spell) if spell.caster == "Magic User"}
    lists = {rolled(entry("Enchanter"), seed)[0].spells for seed in range(10)}
    assert len(lists) > 5
    for spells in lists:
        assert Counter(map(level_of.get, spells)) == {1: 4, 2: 3, 3: 2, 4: 1}
    assert "spells: Sleep, Charm Person" in SOLSTICE.entry_notes(entry("Enchanter"))
    assert "Finger of Death" in SOLSTICE.entry_notes(entry("Evil High Priest"))


def test_a_wizard_comes_with_his_retinue():
    for seed in range(20):
        wizard, *retinue = rolled(entry("Wizard"), seed)
        apprentices = sum(each.count for each in retinue if each.monster.name == "Enchanter" and each.spells)
        guards = [each for each in retinue if each.monster.character_class == "Fighting Man"]
        assert 1 <= apprentices <= 4
        assert 1 <= sum(each.count for each in guards) <= 6
        assert {each.monster.level for each in guards} <= {4, 5, 6}
        assert all(map(SOLSTICE.group_xp, retinue))
        assert "1d4" not in SOLSTICE.specials(wizard)


@pytest.mark.parametrize(
    ("faces", "detail", "spells"),
    [
        ([85, 15, 21], "adult, talks, awake", 6),
        ([85, 16, 20], "adult, talks, asleep", 0),
        ([86, 1], "adult, does not talk, asleep", 0),
    ],
)
def test_a_red_dragon_talks_85_casts_15_and_sleeps_20_in_100(faces, detail, spells):
    [dragon] = using(
        [5, 4, *faces], lambda dice: GroupRoller(a_level(), BOOK).groups(entry("Red Dragon"), dice)
    )
    assert (dragon.detail, len(dragon.spells)) == (detail, spells)
    assert "%" not in SOLSTICE.specials(dragon)


def test_no_table_is_drawn_with_sailors_riders_or_a_blank_to_fill_in():
    drawn = {
        monster.name
        for theme in ("", *THEMES)
        for depth in range(1, 13)
        for monster in with_new_table(a_level(depth, seed=depth), BOOK, theme).table
    }
    assert not [name for name in drawn if re.search("Pirate|Buccaneer|Nomad|Dervish| or ", name)]
    assert plural("Small Insect or Animal") == "Small Insects or Animals"


@pytest.mark.parametrize("system", ["gearing", "searchers"])
def test_a_key_names_no_class_that_its_rule_set_lacks(system):
    words = RoomText(system, BOOK)
    texts = [words.entry_notes(beast.at_depth(1)) for beast in bestiary(BOOK).values()]
    for table in table_names():
        if table.startswith(("magic_items.", "swords.")):
            texts += [words.rules.reworded(str(row)) for row in book_table(table).rows]
    level = a_level(14, system=system)
    for room in Stocker(level, BOOK).stock(added(level, [], 300)):
        texts += map(
            str,
            [
                *map(words.group_line, room.monsters),
                *(trove_view(room.trove, words).lines if room.trove else ()),
            ],
        )
    assert not [text for text in texts if re.search("Magic User|Cleric|Fighting M|Templar", text)]


def test_a_trove_that_is_rolled_again_is_no_longer_taken_or_counted():
    level = a_level()
    bench = Workbench(level, BOOK)
    hauled = replace(bench.reroll_trove(added(level, [], 1)[0]), taken=True, trove_hauled=True)
    again = bench.reroll_trove(hauled)
    assert again.trove != hauled.trove
    assert (again.taken, again.trove_hauled) == (False, False)


@pytest.mark.parametrize(
    ("system", "results"), [("solstice", {"Uncertain"}), ("gearing", {"Hostile", "Indifferent", "Friendly"})]
)
def test_a_key_prints_its_own_reaction_table(system, results):
    printed = repr(level_view(a_level(system=system), Records(), BOOK).reactions)
    assert set(re.findall("Uncertain|Hostile|Indifferent|Friendly", printed)) == results
