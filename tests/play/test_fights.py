"""What many do at once: attacks, saves, breath, a hydra's heads and monster morale."""

import pytest
from msgspec.structs import replace

from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.core.dice.real import RealDice
from delvebook.core.errors import Refusal
from delvebook.core.records import Records
from delvebook.core.rulebook import Rulebook
from delvebook.core.rulebook.rulebook import HouseRules
from delvebook.play import encounters, fights
from delvebook.play.delve import Delve
from delvebook.play.session import PlaySession
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.solstice.tables import MONSTER_MORALE
from tests.support.play import group, lair
from tests.support.records import BOOK, character


def fight(monsters, system="solstice", book=BOOK, **traits):
    party = [
        character(
            name,
            system,
            level=9,
            magic=0,
            **({"character_class": "Fighting Man"} if system == "solstice" else {}),
        )
        for name in ("Ann", "Bea")
    ]
    monsters = replace(monsters, monster=replace(monsters.monster, **traits))
    records = Records.of(
        *lair(monsters, system=system), *party, Delve(party=tuple(each.id for each in party))
    )
    session = PlaySession(records, book)
    encounters.enter_room(session, "den/1", Roller(1))
    return session


def dice(*faces):
    return RealDice(faces).roller("", 1)


def lost(session):
    return [each.most_hp - each.hp for each in session.party]


def ids(side):
    return [each.id for each in side]


def test_blows_are_spread_over_the_foes_or_aimed_at_those_selected():
    session = fight(group(3, 3, 3), damage="1")
    fights.all_attack(session, ids(session.monsters), [], dice(20, 20, 20))
    assert lost(session) == [2, 1]
    fights.all_attack(session, ids(session.monsters), ids(session.party)[1:], dice(20, 1, 20))
    assert lost(session) == [2, 3]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_party_that_all_attacks_wins_in_the_end_and_the_sleeping_do_not_strike(system):
    session = fight(group(2, 2, 2), system)
    session.set_state(session.monsters[0], "asleep")
    assert "Orc 1: " not in fights.all_attack(session, ids(session.monsters), [], Roller(1)).working
    for seed in range(60):
        if not session.is_won:
            fights.all_attack(session, ids(session.party), [], Roller(seed))
    assert [each.out for each in session.monsters] == ["asleep", "slain", "slain"]


def test_a_hydra_bites_with_each_head_that_it_has_left():
    session = fight(group(30, name="Hydra", hd="5"), build="hydra")
    session.harm(session.monsters[0], 13)
    assert fights.all_attack(session, ids(session.monsters), [], dice(1, 1, 1)).working.count("Misses") == 3


def test_a_dragon_breathes_its_full_hit_points_three_times_a_day_and_a_save_halves_it():
    session = fight(group(6, name="Dragon", hd="6"), build="dragon")
    session.harm(session.monsters[0], 2)
    fights.all_attack(session, ids(session.monsters), [], dice(3, 4, 20, 1))
    assert lost(session) == [3, 6]
    for _ in range(2):
        fights.breathe(session, session.monsters[0].id, [], dice(20, 20))
    with pytest.raises(Refusal, match="3 times today"):
        fights.breathe(session, session.monsters[0].id, [], dice())


@pytest.mark.parametrize(
    ("notes", "of_group", "breathes"),
    [
        ("breath petrifies", {}, True),
        ("Breathes fire for 2d6", {}, True),
        ("knows Water Breathing", {}, False),
        ("", {"spells": ("Water Breathing",)}, False),
        ("", {"doing": "waking at the first damp breath"}, False),
    ],
)
def test_only_a_monsters_own_entry_gives_it_a_breath_weapon(notes, of_group, breathes):
    session = fight(replace(group(9), **of_group), notes=notes)
    assert fights.has_breath(session.monsters[0]) is breathes


def test_the_dice_of_a_partys_attack_name_each_weapon():
    session = fight(group(90))
    ann = session.party[0]
    weapon = next(each for each in session.checks(ann.id) if each.group == "Attacks").label
    assert fights.all_attack(session, [ann.id], [], Roller(1)).working.startswith(f"Ann ({weapon}): ")


def test_another_breath_rolls_the_dice_in_its_notes():
    session = fight(group(9, name="Chimera"), notes="three heads; fire breath for 3d6")
    fights.breathe(session, session.monsters[0].id, ids(session.party)[:1], dice(2, 3, 4, 1))
    assert lost(session) == [9, 0]


@pytest.mark.parametrize(
    ("notes", "result"),
    [("", "flees or surrenders"), ("+2 morale", "wavers"), ("no morale checks", "never checks")],
)
def test_monster_morale_is_an_option_that_counts_what_the_key_prints(notes, result):
    plain = fight(group(3))
    assert "morale" not in [each.key for each in plain.rules.encounter_checks(plain)]
    session = fight(group(3), book=Rulebook(HouseRules(settings={MONSTER_MORALE.key: True})), notes=notes)
    [check] = [each for each in session.rules.encounter_checks(session) if each.key == "morale"]
    assert check.roll(dice(2, 2)).verdict == f"Orc: {result}"


@pytest.mark.parametrize("notes", ["drains 1 level; needs silver or magic to hit", "needs magic to hit"])
def test_all_attack_leaves_damage_to_the_referee_if_the_foe_needs_magic_to_hit(notes):
    def after_a_hit(notes):
        session = fight(group(40, name="Wight"), notes=notes)
        outcome = fights.all_attack(session, ids(session.party)[:1], [], dice(19, 4, *[2] * 20))
        return session.monsters[0].hp, outcome.verdict

    plain, _ = after_a_hit("-1 to hit in daylight")
    hp, verdict = after_a_hit(notes)
    assert plain < hp == 40
    assert verdict.startswith(f"Deal {40 - plain} to Wight if Ann’s weapon (")


@pytest.mark.parametrize("system", ["solstice", "searchers", "gearing"])
@pytest.mark.parametrize(
    ("notes", "is_dealt"), [("needs magic to hit", True), ("needs magic to hit, at half damage", False)]
)
def test_all_attack_deals_the_damage_of_a_magic_weapon_unless_it_must_be_halved(system, notes, is_dealt):
    session = fight(group(400), system, notes=notes)
    ann, inventory = session.character(session.party[0].id), rule_set(system).inventory
    hero = rule_set(system).hero_type.of(ann)
    for each in reversed(inventory.belongings(hero, BOOK)):
        hero = inventory.remove(hero, each.key, each.count)
    hero = inventory.add_magic(hero, BOOK, MagicItem(name="Sword +1", base="Sword", bonus=1, identified=True))
    [sword] = inventory.belongings(hero, BOOK)
    if sword.quick_move:
        hero = inventory.move(hero, BOOK, sword.key, sword.quick_move[0], overrule=True)
    session.put(hero.stored_in(ann))
    for seed in range(10):
        fights.all_attack(session, [ann.id], [], Roller(seed))
    assert (session.monsters[0].hp < 400) is is_dealt


def test_damage_that_is_carried_over_is_told():
    session = fight(group(1, 40, hd="8"))
    outcome = fights.all_attack(session, ids(session.party)[:1], [], dice(19, 6, *[1] * 20))
    carried = 40 - session.monsters[1].hp
    assert carried >= 5
    assert f"Carried over: Orc 2 takes {carried} " in outcome.working


def test_a_lone_monster_turns_to_another_foe_each_round():
    session = fight(group(30), damage="1")
    for _ in range(4):
        encounters.next_round(session, Roller(1))
        fights.all_attack(session, ids(session.monsters), [], dice(20))
    assert lost(session) == [2, 2]
