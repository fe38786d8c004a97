"""S61, and what a character who is made in one go must have."""

from collections import Counter

import pytest

from delvebook.characters.hero import LOOKS
from delvebook.core.dice import Roller
from delvebook.core.records import Records
from delvebook.exports.text.sheet_text import sheet_text
from delvebook.operations.party import PartyRequest, roll_party
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import delving, entourage, legality, tables
from delvebook.systems.solstice.gear import cautions
from delvebook.systems.solstice.lineup import Member
from delvebook.systems.solstice.profile import Profile
from tests.support.records import BOOK
from tests.support.solstice import house


def made(count, system="solstice", **request):
    rules = rule_set(system)
    return [rules.hero(rules.make(CharacterRequest(**request), BOOK, Roller(seed))) for seed in range(count)]


def fighters(level, count=40):
    return made(count, race="Human", character_class="Fighting Man", level=level)


def worn(hero):
    return {item.ware.name for item in hero.items if item.in_use}


def test_a_fighter_has_metal_armour_by_third_level_and_plate_by_sixth():
    assert all(worn(each) & {"Chain Mail", "Plate Mail"} for each in fighters(3))
    assert all("Plate Mail" in worn(each) for each in fighters(6))


def test_the_chance_of_magic_grows_with_level():
    novices, heroes, lords = (
        sum(bool(item.magic) for each in fighters(level) for item in each.items) for level in (1, 4, 9)
    )
    assert 0 == novices < heroes < lords
    assert sum(any(item.magic for item in each.items) for each in fighters(9)) >= 36


@pytest.mark.parametrize("level", [1, 4, 8, 14])
def test_nothing_that_he_is_given_is_useless_or_slows_him(level):
    for hero in made(60, level=level):
        who = Profile(hero, BOOK)
        assert cautions(who) == []
        assert not any(legality.magic_fault(who, item) for item in hero.items)
        assert not any(item.magic.xp or not item.magic.identified for item in hero.items if item.magic)
        assert delving.move(who).total >= 9
        assert hero.gp >= 0


def test_a_lord_s_gold_is_mostly_at_home():
    # A Lord has 240,000 XP, and his kit costs under 1,000 gp.
    assert all(23_000 < each.funds <= 24_180 and each.home_gp > each.gp for each in fighters(9, 10))


def test_the_class_suits_the_scores():
    for hero in made(200):
        primes = [hero.score(tables.classes(BOOK)[name].prime) for name in hero.classes]
        assert min(primes) >= min(9, max(hero.scores[: 2 if hero.race == "Kobold" else 3]))


def test_every_novice_has_a_weapon_a_light_the_means_to_light_it_and_food():
    for hero in made(200):
        names = {item.ware.name for item in hero.items}
        assert "Adventurer's Pack" in names or {"Torches", "Tinderbox", "Rations"} <= names
        assert hero.item_at("in hand", "both hands")
    for hero in made(200, "gearing"):
        names = {each.thing.name for each in hero.possessions}
        assert {"6 Torches", "Flint and Steel", "Trail Ration (1 day)"} <= names
        assert hero.weapons


def test_casters_differ_and_pick_what_a_player_would():
    first = Counter(each.prepared[0].name for each in made(80, race="Human", character_class="Magic User"))
    assert first.most_common(1)[0][0] == "Sleep"
    assert len(first) >= 3
    assert not first.keys() & {"Read Magic", "Read Languages"}
    assert len({each.prepared for each in made(20, race="Human", character_class="Cleric", level=6)}) > 10


@pytest.mark.parametrize(
    ("system", "request_"), [*((each, {}) for each in SYSTEMS), ("solstice", {"henchman": True})]
)
def test_everyone_has_a_look_a_background_and_a_quirk_on_his_sheet(system, request_):
    rules = rule_set(system)
    character = rules.make(CharacterRequest(**request_), BOOK, Roller(1))
    text = " ".join(sheet_text(rules.sheet(character, Records(), BOOK)).split())
    assert all((line := getattr(rules.hero(character), each)) and line in text for each in LOOKS)


def test_a_sheet_has_no_shorthand():
    rules = rule_set("solstice")
    elf = rules.make(CharacterRequest(race="Elf", abilities=(9, 9, 9, 15, 15, 9)), BOOK, Roller(1))
    text = " ".join(sheet_text(rules.sheet(elf, Records(), BOOK)).split())
    assert all(words in text for words in ("+1 hp per hit die", "1 and 1 (can reach 4 and 8)", "AC 1 better"))


@pytest.mark.parametrize("book", [BOOK, house(tables.BINDING_ALIGNMENTS)], ids=["book", "binding"])
@pytest.mark.parametrize("mix", rule_set("solstice").guide.mixes)
def test_a_party_can_adventure_together(mix, book):
    for seed in range(8):
        level = 1 + seed * seed % 9
        party = list(
            map(Member.of, roll_party(PartyRequest(system="solstice", mix=mix, level=level), book, seed))
        )
        assert entourage.company_warnings(party) == []
        assert {each.hero.level for each in party} == {level}
        assert "Chaotic" not in {each.hero.alignment for each in party}
        assert len({each.name.split()[0] for each in party}) == 6
        assert mix != "Humans only" or {each.hero.race for each in party} == {"Human"}


def test_a_balanced_party_of_four_has_one_of_each_calling():
    for seed in range(10):
        fighter, priest, magician, scout = (
            Member.of(each).hero for each in roll_party(PartyRequest(system="solstice", count=4), BOOK, seed)
        )
        assert {"Fighting Man", "Barbarian", "Templar"} & set(fighter.classes)
        assert {"Cleric", "Shaman"} & set(priest.classes)
        assert ("Magic User" in magician.classes, "Scout" in scout.classes) == (True, True)


@pytest.mark.parametrize("system", SYSTEMS)
def test_gold_and_magic_follow_the_request_and_the_kept_stay(system):
    guide = rule_set(system).guide

    def party(**request):
        return roll_party(PartyRequest(system=system, level=6, **request), BOOK, 1)

    def totals(characters):
        heroes = list(map(rule_set(system).hero, characters))
        glances = [guide.glance(each, BOOK) for each in heroes]
        return sum(each.funds for each in heroes), sum(len([*each.magic, *each.at_home]) for each in glances)

    (lean, none), (rich, plenty) = (
        totals(party(gold="Lean", magic="None")),
        totals(party(gold="Rich", magic="Plenty")),
    )
    assert (rich > 3 * lean, none, plenty > 6) == (True, 0, True)
    first = party()
    again = roll_party(PartyRequest(system=system, level=6), BOOK, 2, {1: first[1]})
    assert [each in first for each in again] == [False, True, False, False, False, False]
