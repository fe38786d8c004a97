"""Cases 1-13."""

from functools import reduce

import pytest
from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Illegal, Refusal
from delvebook.systems.solstice import casting, delving, entourage, gear
from delvebook.systems.solstice.gear import cautions
from delvebook.systems.solstice.making import creation, joining, scores
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.making.scores import Flourish
from delvebook.systems.solstice.tables import BINDING_ALIGNMENTS, FAUN_ANY_DEXTERITY
from delvebook.systems.solstice.wares import spellings
from tests.support.records import bought
from tests.support.solstice import (
    BOOK,
    FM,
    MU,
    Table,
    ac,
    attack,
    dice,
    hero,
    house,
    hp,
    item,
    load_and_move,
    profile,
    saves,
    tasks,
    wearing,
    xp_percents,
)


def drafted(rolls, race, *classes, trades=(), book=BOOK):
    """`trades` names the score that is lowered at each step."""
    draft = drafts.choose_race(Draft(seed=1, typed=rolls, kobold=race == "Kobold"), book, race)
    return reduce(trade, trades, replace(drafts.choose_class(draft, book, classes), trades=()))


def trade(draft, lowered):
    offers = scores.trades_open_to(BOOK, draft.classes)
    return drafts.make_trade(draft, [each for each in offers if each.lowered == lowered][-1])


def made(draft):
    return drafts.hero_so_far(draft, BOOK)


def wield(someone, name):
    someone = gear.receive(replace(someone, items=()), item(name))
    place = "both hands" if name == "Staff" else "worn" if name == "Plate Mail" else "in hand"
    return gear.put(someone, BOOK, 1, place)


def test_case_1_fifteen_pairings_and_their_hit_points():
    found = {
        (race, *classes): hp(
            made(drafted((12, 10, 12, 12 if "Barbarian" in classes else 10, 12, 12), race, *classes))
        )
        for race, classes in creation.pairings(BOOK)
    }
    humans = {FM: 7, MU: 6, "Cleric": 6, "Barbarian": 8, "Scout": 7, "Templar": 6, "Shaman": 6}
    assert found == {
        **{("Human", name): points for name, points in humans.items()},
        ("Dwarf", FM): 7,
        ("Elf", FM, MU): 7,
        ("Faun", "Scout", MU): 7,
        ("Hobbit", FM): 7,
        ("Hobbit", "Scout"): 7,
        **{("Kobold", name): 3 for name in (FM, MU, "Shaman")},
    }


@pytest.mark.parametrize(
    ("race", "calling"), [("Dwarf", "Cleric"), ("Faun", FM), ("Hobbit", MU), ("Kobold", "Scout")]
)
def test_case_1_illegal_pairings(race, calling):
    with pytest.raises(Illegal, match=f"A {race} cannot be a {calling}"):
        drafted((12,) * 6, race, calling)


def test_case_1_no_kobold_after_3d6():
    with pytest.raises(Refusal, match="rolls 2d8"):
        drafts.choose_race(Draft(seed=1, overrule=True), BOOK, "Kobold")


def test_case_2_human_fighting_man():
    gold = dice(4, 4, 3).roll(creation.STARTING_GOLD, "")
    draft = replace(
        drafted((13, 13, 12, 15, 9, 10), "Human", FM, trades=["INT", "INT", "WIS"]), typed_gold=gold
    )
    for name in ("Leather", "Shield", "Sword", "Adventurer's Pack"):
        draft = drafts.shopped(
            draft, BOOK, lambda each, name=name: bought("solstice", each, spellings(BOOK)[name])
        )
    man = made(draft)
    assert (man.scores, xp_percents(man), hp(man), saves(man)) == (
        (16, 9, 9, 15, 9, 10),
        [10],
        8,
        "14/15/16/17/18",
    )
    assert (tasks(man)["Stuck door"], tasks(man)["Locked door"], profile(man).raise_percent.total) == (
        3,
        2,
        100,
    )
    assert (gold, man.gp, ac(man), load_and_move(man)) == (110, 40, 5, (77, 9))
    assert delving.max_load(profile(man)).total == 270


@pytest.mark.parametrize(
    ("rolls", "lowered", "why"),
    [
        ((12, 10, 11, 9, 9, 9), "INT", "INT at 8"),
        ((12, 10, 11, 9, 9, 9), "WIS", "WIS at 8"),
        ((18, 14, 9, 9, 9, 9), "INT", "STR 19"),
    ],
)
def test_case_3_illegal_trades(rolls, lowered, why):
    with pytest.raises(Refusal, match=why):
        drafted(rolls, "Human", FM, trades=[lowered])


def test_case_3_only_three_scores_are_ever_traded():
    offers = [
        each for pairing in creation.pairings(BOOK) for each in scores.trades_open_to(BOOK, pairing.classes)
    ]
    assert {name for each in offers for name in (each.lowered, each.raised)} == {"STR", "INT", "WIS"}


def test_case_4_barbarian():
    begun = drafts.choose_race(Draft(seed=1, typed=(10, 13, 9, 12, 15, 8)), BOOK, "Human")
    man = wearing(
        made(drafts.choose_class(begun, BOOK, ("Barbarian",))), "Armor Kit", "Shield", "Sword", "Dagger"
    )
    assert (man.scores, xp_percents(man), hp(man), saves(man), ac(man)) == (
        (12, 9, 9, 12, 15, 8),
        [0],
        8,
        "12/13/14/15/16",
        5,
    )
    assert (attack(man, "Sword").hit.total, attack(man, "Sword").damage_dice) == (1, "1d6+1")
    assert (attack(man, "Dagger", "thrown").hit.total, attack(man, "Dagger", "thrown").damage_dice) == (
        1,
        "1d6",
    )
    chained = wearing(man, "Chain Mail", "Shield", "Sword")
    assert (ac(chained), saves(chained), attack(chained, "Sword").hit.total, hp(chained)) == (
        2,
        "14/15/16/17/18",
        0,
        8,
    )
    assert "loses his bonuses" in cautions(profile(chained))[0]
    with pytest.raises(Illegal, match="CON 12"):
        drafted((12, 13, 9, 11, 15, 8), "Human", "Barbarian")


def test_case_5_hobbit_scout():
    scout = wearing(made(drafted((15, 9, 10, 10, 13, 11), "Hobbit", "Scout")), "Leather", "Sword", "Sling")
    assert (xp_percents(scout), hp(scout), saves(scout)) == ([5], 7, "14/11/16/17/14")
    assert (attack(scout, "Sling", "shot").hit.total, ac(scout), ac(scout, foe="giants")) == (3, 5, 4)
    assert [tasks(scout)[name] for name in ("Hear noise", "Stuck door", "Locked door", "Sneak")] == [
        3,
        2,
        1,
        2,
    ]
    assert delving.max_load(profile(scout)).total == 180
    assert "twice" in profile(scout).race.abilities[0]
    shielded = wearing(scout, "Leather", "Sword", "Sling", "Shield")
    assert (ac(shielded), attack(shielded, "Sling", "shot").hit.total) == (4, 2)
    assert (tasks(shielded)["Hear noise"], tasks(shielded)["Sneak"]) == (2, 1)


def test_case_6_dwarf():
    dwarf = wearing(made(drafted((8, 9, 9, 6, 8, 12), "Dwarf", FM)), "Sling")
    assert (xp_percents(dwarf), hp(dwarf), saves(dwarf)) == ([-10], 6, "14/11/16/17/14")
    assert (
        attack(dwarf, "Sling", "shot").hit.total,
        tasks(dwarf)["Hear noise"],
        tasks(dwarf)["Stone traps"],
    ) == (-1, 2, 4)
    assert (profile(dwarf).raise_percent.total, delving.max_load(profile(dwarf)).total) == (30, 210)


def test_case_7_elf():
    draft = drafted((13, 14, 13, 10, 12, 9), "Elf", FM, MU, trades=["WIS"])
    with pytest.raises(Refusal, match="INT was raised"):
        trade(draft, "INT")
    elf = made(draft)
    assert (elf.scores, xp_percents(elf), hp(elf), saves(elf)) == (
        (13, 15, 11, 10, 12, 9),
        [5, 10],
        7,
        "14/15/16/17/17",
    )
    outfits = [["Shield"], [item("Chain Mail", bonus=1)], ["Leather"], [item("Plate Mail", bonus=1)]]
    assert [not casting.casting_fault(profile(wearing(elf, *each))) for each in outfits] == [
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(("suit", "casts"), [("Leather", True), ("Plate Mail", False)])
def test_an_elf_casts_in_unidentified_magic_armour_in_his_players_copy_too(suit, casts):
    elf = made(drafted((13, 14, 13, 10, 12, 9), "Elf", FM, MU))
    elf = wearing(elf, item(suit, bonus=1, identified=False, apparent="a black suit"))
    assert [not casting.casting_fault(profile(each)) for each in (elf, elf.as_players_know())] == [casts] * 2


def test_case_8_faun():
    faun = wearing(
        made(drafted((12, 12, 9, 9, 15, 10), "Faun", "Scout", MU, trades=["STR"])), "Sword", "Sling"
    )
    assert (faun.scores, xp_percents(faun), hp(faun), saves(faun)) == (
        (9, 13, 9, 9, 15, 10),
        [10, 5],
        7,
        "10/15/16/17/17",
    )
    assert (attack(faun, "Sling", "shot").hit.total, tasks(faun)["Hear noise"], ac(faun)) == (2, 3, 7)
    assert (profile(faun).race.wish_only, profile(faun).raise_percent.total) == (True, 60)
    suits = [item("Leather", bonus=1), item("Chain Mail", bonus=1)]
    assert [not casting.casting_fault(profile(wearing(faun, suit))) for suit in suits] == [True, False]
    with pytest.raises(Illegal, match="A Faun needs DEX 12"):
        drafted((12, 12, 9, 9, 11, 10), "Faun", "Scout", MU)
    assert drafted((12, 12, 9, 9, 11, 10), "Faun", "Scout", MU, book=house(FAUN_ANY_DEXTERITY)).race == "Faun"


def test_case_9_cleric():
    draft = drafted((12, 11, 13, 10, 10, 14), "Human", "Cleric", trades=["STR", "INT"])
    cleric = made(draft)
    assert (cleric.scores, xp_percents(cleric), hp(cleric), saves(cleric)) == (
        (9, 9, 15, 10, 10, 14),
        [10],
        6,
        "13/14/15/16/16",
    )
    assert casting.spells_a_day(profile(cleric)) == []
    assert casting.turning(profile(cleric)).needs["Skeleton"] == "7"
    with pytest.raises(Illegal, match="Lawful or Chaotic"):
        drafts.choose_alignment(draft, BOOK, "Neutral")
    for weapon in ("Sword", "Sling"):
        with pytest.raises(Illegal, match=f"cannot wield the {weapon}"):
            wield(cleric, weapon)
    assert casting.turning(profile(made(drafts.choose_alignment(draft, BOOK, "Chaotic")))) is None


def test_case_10_templar():
    draft = drafted((15, 9, 10, 13, 9, 12), "Human", "Templar", trades=["STR", "STR"])
    templar = wearing(made(draft), "Chain Mail", "Shield", "Sword")
    assert (templar.scores, hp(templar), saves(templar)) == ((9, 9, 12, 13, 9, 12), 6, "13/10/15/16/12")
    assert (ac(templar), ac(templar, foe="undead")) == (3, 1)
    slots = [casting.spells_a_day(profile(made(replace(draft, level=level)))) for level in (3, 4)]
    assert [[each.total for each in row] for row in slots] == [[], [1]]
    with pytest.raises(Illegal, match="CHA 12"):
        drafted((15, 9, 12, 13, 9, 11), "Human", "Templar")
    for side in ("Neutral", "Chaotic"):
        with pytest.raises(Illegal, match="must be Lawful"):
            drafts.choose_alignment(draft, BOOK, side)
    with pytest.raises(Illegal, match="cannot wield the Dagger"):
        wield(templar, "Dagger")


def test_case_11_magic_user():
    mage = wearing(
        made(drafted((15, 12, 13, 6, 10, 10), "Human", MU, trades=["STR", "STR", "WIS", "WIS"])), "Staff"
    )
    assert (mage.scores, xp_percents(mage), hp(mage), saves(mage)) == (
        (9, 16, 9, 6, 10, 10),
        [10],
        5,
        "15/16/17/18/17",
    )
    assert (tasks(mage)["Stuck door"], attack(mage, "Staff").damage_dice, len(mage.spell_book)) == (
        2,
        "1d6",
        8,
    )


def test_case_12_kobold():
    rolls = scores.roll_scores(dice(5, 4, 7, 6, 5, 5, 8, 7, 1, 1, 3, 4), kobold=True)
    shaman = wearing(made(drafted(rolls, "Kobold", "Shaman", trades=["INT", "INT"])), "Dagger")
    assert (shaman.scores, hp(shaman), ac(shaman), ac(shaman, foe="giants")) == (
        (9, 9, 12, 15, 2, 7),
        3,
        8,
        7,
    )
    assert (attack(shaman, "Dagger", "thrown").hit.total, saves(shaman), tasks(shaman)["Locked door"]) == (
        -1,
        "13/14/15/16/16",
        0,
    )
    with pytest.raises(Illegal, match="A Kobold cannot wield the Staff"):
        wield(shaman, "Staff")
    table = Table()
    assert table.lineup(table.found(shaman)[0]).company.style_points == 1
    with pytest.raises(Illegal, match="needs STR 12"):
        wield(hero("Kobold", FM, scores=(11, 9, 9, 9, 9, 9)), "Plate Mail")
    assert ac(wield(hero("Kobold", FM, scores=(12, 9, 9, 9, 9, 9)), "Plate Mail")) == 2


def test_case_13_style_points():
    table = Table()
    house_id = table.do(lambda pending: entourage.found(pending, BOOK, "House", "", Roller(1)))
    table.do(lambda pending: entourage.add_style_points(pending, house_id, 3))
    draft = Draft(seed=1, entourage_id=house_id, typed=(9, 16, 10, 11, 12, 8), chosen_race="Human")
    with pytest.raises(Illegal):
        drafts.choose_class(draft, BOOK, ("Barbarian",))
    draft = drafts.choose_class(
        replace(draft, flourishes=(Flourish("STR", "INT"), Flourish("CON"))), BOOK, ("Barbarian",)
    )
    assert table.lineup(house_id).company.style_points == 3
    assert table.do(lambda pending: joining.finish(pending, BOOK, draft)).hero.scores == (
        16,
        9,
        10,
        12,
        12,
        8,
    )
    assert table.lineup(house_id).company.style_points == 1


def test_racial_alignments_are_preselected_and_bind_only_by_house_rule():
    dwarf = drafted((12,) * 6, "Dwarf", FM)
    assert made(dwarf).alignment == "Lawful"
    assert made(drafts.choose_alignment(dwarf, BOOK, "Chaotic")).alignment == "Chaotic"
    with pytest.raises(Illegal, match="a Dwarf must be Lawful"):
        drafts.choose_alignment(dwarf, house(BINDING_ALIGNMENTS), "Chaotic")


def test_the_referee_may_allow_an_illegal_pairing_and_it_stays_on_record():
    draft = drafts.choose_race(Draft(seed=1, overrule=True), BOOK, "Dwarf")
    dwarf = made(drafts.completed(drafts.choose_class(draft, BOOK, ("Cleric",)), BOOK))
    assert dwarf.race_and_class == "Dwarf Cleric 1"
    assert dwarf.overruled[0].startswith("A Dwarf cannot be a Cleric")
