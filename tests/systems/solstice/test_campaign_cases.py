"""Cases 23-35."""

import pytest
from msgspec.structs import replace

from delvebook.characters.editing import Editing
from delvebook.characters.haul import Haul, Loot, Slain, Treasure
from delvebook.characters.hero import LedgerEntry
from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.core.errors import Illegal, Refusal
from delvebook.systems.requests import CharacterRequest
from delvebook.systems.solstice import entourage, gear, hiring, levels, magic, mortality, operations, tables
from delvebook.systems.solstice.adventure import Adventure, Participant, settle
from delvebook.systems.solstice.entourage_operations import promote
from delvebook.systems.solstice.lineup import put_member
from delvebook.systems.solstice.making import creation, joining, kits
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.tables import ONE_LEVEL_AN_ADVENTURE, PRIMARIES_PAY
from tests.support.records import bought
from tests.support.solstice import (
    BOOK,
    FM,
    MU,
    Table,
    ac,
    dice,
    hero,
    house,
    hp,
    item,
    load_and_move,
    profile,
)


def scoring(**named):
    return tuple(named.get(ability, 10) for ability in tables.ABILITIES)


def rich(race, *classes, **named):
    awards = [LedgerEntry(text="Riches", xp=10**7, xp_class=name, gp=10**7) for name in classes]
    return hero(race, *classes, scores=scoring(**named)).noting(*awards)


def totals_after(someone, *steps):
    totals = []
    for name, *faces in steps:
        someone = levels.train(someone, BOOK, name, dice(*faces))
        totals.append(hp(someone))
    return totals


def adventure(table, ids, *, xp=0, gp=0, loot=(), **more):
    haul = Haul(slain=(Slain("Orc", 1, xp),), treasure=(Treasure("Coins", gp),), magic=loot)
    party = tuple(Participant(each) if isinstance(each, str) else each for each in ids)
    return table.do(lambda pending: settle(pending, table.book, Adventure(party=party, haul=haul, **more)))


def test_case_23_fighting_man_hit_points():
    steps = (FM, 5, 4), (FM, 1, 2, 3), (FM, 2, 2, 2, 2), (FM, 6, 5, 4, 3, 2)
    assert totals_after(rich("Human", FM, CON=15), *steps) == [11, 12, 13, 26]


def test_case_24_barbarian_and_low_constitution():
    assert totals_after(rich("Human", "Barbarian", CON=12), ("Barbarian", 4, 5), ("Barbarian", 6, 3, 2)) == [
        11,
        14,
    ]
    assert totals_after(rich("Human", MU, CON=6), (MU, 6), (MU, 1, 6), (MU, 6, 6)) == [6, 7, 11]


def test_case_25_elf_hit_points():
    steps = (MU, 3), (FM, 2, 3), (MU, 6, 4), (FM, 5, 5, 4)
    assert totals_after(rich("Elf", FM, MU), *steps) == [8, 8, 10, 14]
    with pytest.raises(Illegal, match="An Elf stops at Fighting Man 4"):
        totals_after(rich("Elf", FM, MU), *steps, (FM, 1, 1, 1, 1), (FM,))


@pytest.mark.parametrize(("name", "totals"), [(FM, [6, 9, 12]), ("Shaman", [6, 9, 12]), (MU, [4, 6, 7])])
@pytest.mark.parametrize("constitution", [3, 16])
def test_case_26_kobold_hit_points(name, totals, constitution):
    kobold = rich("Kobold", name, CON=constitution)
    assert totals_after(kobold, *[(name,)] * 3) == totals
    with pytest.raises(Illegal, match="stops at"):
        totals_after(kobold, *[(name,)] * 4)


@pytest.mark.parametrize("constitution", [3, 10, 18])
@pytest.mark.parametrize("pairing", creation.pairings(BOOK), ids=str)
def test_every_pairing_trains_to_its_cap_and_no_further(pairing, constitution):
    someone, roller = rich(pairing.race, *pairing.classes, CON=constitution), Roller(constitution)
    caps = {
        "Dwarf": [6],
        "Elf": [4, 8],
        "Faun": [4, 6],
        "Hobbit": [6 if "Scout" in pairing.classes else 4],
        "Kobold": [4],
        "Human": [36],
    }
    for name, cap in zip(pairing.classes, caps[pairing.race], strict=True):
        for _ in range(cap - 1):
            before, someone = hp(someone), levels.train(someone, BOOK, name, roller)
            assert hp(someone) >= before + (len(pairing.classes) == 1)
        assert someone.level_in(name) == cap
        with pytest.raises(Illegal, match="stops at"):
            levels.train(someone, BOOK, name, roller)


def test_past_the_table_its_last_step_repeats():
    row = tables.level_row(BOOK, FM, 15)
    assert (row.xp, row.hit_dice) == (1_680_000, "11+7")


def test_a_style_point_rerolls_once_and_the_better_total_stands():
    table = Table()
    house_id, primary = table.found(levels.train(rich("Human", FM), BOOK, FM, dice(5, 5)))
    with pytest.raises(Refusal, match="has 0 Style Points"):
        table.edit(operations.reroll_hit_dice, primary, dice(6, 6))
    assert hp(levels.reroll_hit_dice(table.hero(primary), dice(1, 1))) == 10
    table.do(lambda pending: entourage.add_style_points(pending, house_id, 2))
    table.edit(operations.reroll_hit_dice, primary, dice(6, 6))
    assert (hp(table.hero(primary)), table.lineup(house_id).company.style_points) == (12, 1)
    with pytest.raises(Refusal, match="once"):
        table.edit(operations.reroll_hit_dice, primary, dice(6, 6))


@pytest.mark.parametrize(("orcs", "each", "name"), [(75, 1500, "Cleric"), (100, 2000, FM), (125, 2500, MU)])
def test_case_27_orcs(orcs, each, name):
    table = Table()
    reckoning = adventure(table, [table.add(hero("Human", name, gp=50)) for _ in range(5)], xp=orcs * 100)
    assert [award.xp for award in reckoning.awards] == [each] * 5
    assert f"may train to {name} 2" in reckoning.news[0]


@pytest.mark.parametrize(("charisma", "each"), [(10, 300), (15, 360)])
def test_case_28_five_hirelings(charisma, each):
    table = Table()
    _, *ids = table.found(hero(scores=scoring(CHA=charisma)), henchmen=[hero()] * 5)
    adventure(table, ids, xp=3000)
    assert [table.hero(id_).xp_in(FM) for id_ in ids] == [1500, *[each] * 5]


def mixed_party(table):
    _, *first = table.found(hero(scores=scoring(STR=15, CHA=13)), followers=[hero(scores=scoring(STR=13))])
    _, *second = table.found(hero(scores=scoring(STR=8, CHA=9)), henchmen=[hero()] * 3)
    return [
        *first,
        *second,
        Participant(table.add(hero("Elf", FM, MU, scores=(13, 15, 11, 10, 12, 9))), xp_class=FM),
    ]


def test_case_29_mixed_party():
    table = Table()
    party = mixed_party(table)
    assert [award.xp for award in adventure(table, party, xp=5000).awards] == [
        1222,
        638,
        1000,
        370,
        370,
        370,
        1166,
    ]
    assert [career.xp for career in profile(table.hero(party[-1].id)).careers] == [1166, 0]


def test_case_30_gold():
    table = Table()
    reckoning = adventure(table, mixed_party(table), gp=1000)
    assert ([award.gp for award in reckoning.awards], reckoning.left_over_gp) == (
        [250, 62, 250, 62, 62, 62, 250],
        2,
    )
    for count, each, left_over in ((4, 125, 0), (6, 83, 2)):
        reckoning = adventure(table, table.found(hero(), henchmen=[hero()] * count)[1:], gp=1000)
        assert ([award.gp for award in reckoning.awards], reckoning.left_over_gp) == (
            [500, *[each] * count],
            left_over,
        )


def test_by_house_rule_primaries_pay_from_their_own_shares():
    table = Table(house(PRIMARIES_PAY))
    assert [award.gp for award in adventure(table, mixed_party(table), gp=1200).awards] == [
        300,
        100,
        100,
        100,
        100,
        100,
        400,
    ]


def test_the_dead_get_nothing_and_a_stand_in_counts_as_primary():
    table = Table()
    _, primary, follower, henchman = table.found(hero(), [hero()], [hero(scores=scoring(CHA=15))])
    reckoning = adventure(
        table,
        [Participant(primary, died=True), follower, Participant(henchman, stands_in=True)],
        xp=3000,
        xp_percent=50,
    )
    assert [table.hero(each).xp_in(FM) for each in (primary, follower, henchman)] == [0, 600, 1000]
    assert table.member(primary).character.dead
    assert "Loyal Follower 1 is heir" in reckoning.news[0]


def test_case_31_training():
    assert levels.train(hero(level=5, xp=17_000, gp=1000), BOOK, FM, Roller(1)).gp == 680
    man = levels.train(hero(xp=4100, gp=50), BOOK, FM, Roller(1))
    assert (man.level, man.gp, man.xp_in(FM)) == (2, 30, 4100)
    with pytest.raises(Illegal, match="costs 40 gp, and there is only 30"):
        levels.train(man, BOOK, FM, Roller(1))
    with pytest.raises(Illegal, match="1 to go"):
        levels.train(hero(xp=1999, gp=50), BOOK, FM, Roller(1))


def test_by_house_rule_one_level_is_gained_after_each_adventure():
    book = house(ONE_LEVEL_AN_ADVENTURE)
    man = levels.train(rich("Human", FM), book, FM, Roller(1))
    with pytest.raises(Illegal, match="only one level"):
        levels.train(man, book, FM, Roller(1))
    assert (
        levels.train(man.noting(LedgerEntry(text="A delve", xp=1, xp_class=FM)), book, FM, Roller(1)).level
        == 3
    )


def test_case_32_tithe():
    table = Table()
    templar = table.add(hero("Human", "Templar", scores=scoring(WIS=12, CHA=12)))
    [award] = adventure(table, [templar], gp=1501).awards
    assert (award.xp, award.tithe, table.hero(templar).gp) == (1501, 751, 750)
    trained = levels.train(table.hero(templar), BOOK, "Templar", Roller(1))
    assert (trained.level, trained.gp) == (2, 735)


@pytest.mark.parametrize(
    ("pairing", "faces", "gold", "things", "numbers"),
    [
        (("Dwarf", FM), (4, 5, 2, 3), 30, "Leather, Shield, Dagger, Sword, Hammer", (5, 83, 9)),
        (("Human", FM), (6, 6, 5, 5), 60, "Chain Mail, Shield, Dagger, Spear", (4, 95, 9)),
        (("Human", "Cleric"), (5, 5), 50, "Bronze Lamellar, Shield, Mace, Wooden Cross", (5, 97, 9)),
        (("Kobold", FM), (), 10, "Leather, Shield, Dagger, Javelin ×3", (5, 78, 9)),
        (("Hobbit", "Scout"), (3, 4), 20, "Leather, Dagger, Sling, Stones ×12", (6, 60, 12)),
        (("Faun", "Scout", MU), (), 40, "Dagger, Sword, Short Bow, Shield, Arrows ×12", (8, 69, 12)),
    ],
)
def test_case_33_henchman_kits(pairing, faces, gold, things, numbers):
    bare = hero(*pairing, scores=scoring(DEX=12), gp=gold)
    kitted = gear.outfit(bare, BOOK, kits.henchman_kit(bare, BOOK, dice(*faces)))
    assert {each.counted_name for each in kitted.items} == {*things.split(", "), "Adventurer's Pack"}
    assert (ac(kitted), *load_and_move(kitted)) == numbers


def hire(table, house_id, count, roller, overrule=False):
    order, pay = CharacterRequest(race="Human", character_class=MU), hiring.pay_offers(BOOK)[0]
    change, outcome = hiring.hire(
        Editing(table.records, BOOK, house_id, roller, overrule=overrule), count, order, pay
    )
    table.records.apply(change)
    return outcome


def test_case_34_loyalty_and_morale():
    table = Table()
    house_id, primary = table.found(hero(scores=scoring(CHA=13), gp=150))
    refuses, eager, abilities, gold, loyalty = (2, 2), (6, 6), [3] * 18, [4], (4, 4, 3)
    outcome = hire(table, house_id, 1, dice(*refuses, *eager, *abilities, *gold, *loyalty))
    [henchman] = outcome.hired
    assert (outcome.refusals, table.hero(primary).gp, henchman.hero.gp) == (["hostile"], 50, 40)
    assert (henchman.hero.loyalty.total, hiring.loyalty_row(BOOK, 15).morale) == (15, 2)
    checks = [
        hiring.check_morale(BOOK, score, 0, dice(*faces))
        for score, faces in ((15, (2, 2)), (15, (6, 6)), (5, (1, 2)))
    ]
    assert [(roll.total, result.split()[0]) for roll, result in checks] == [
        (6, "Hesitates;"),
        (12, "Holds,"),
        (2, "Hostile:"),
    ]
    assert [hiring.check_morale(BOOK, score, 0, dice())[1][:5] for score in (3, 19)] == ["Deser", "Never"]


def test_hiring_stops_at_the_charisma_limit_or_an_empty_purse():
    table = Table()
    house_id, primary = table.found(hero(gp=550))
    outcome = hire(table, house_id, 6, Roller(1))
    assert (len(outcome.hired), outcome.stopped) == (4, "With CHA 10, Primary may have 4 henchmen.")
    with pytest.raises(Illegal):
        hire(table, house_id, 1, Roller(1))
    outcome = hire(table, house_id, 6, Roller(2), overrule=True)
    assert (len(outcome.hired), outcome.stopped) == (1, "The fee is 100 gp, and Primary has 50.")
    assert "over Primary's limit" in entourage.warnings(table.lineup(house_id), BOOK)[-1]
    assert table.hero(primary).gp == 50


def test_case_35_followers_and_succession():
    assert [profile(hero(level=level)).follower_limit for level in (3, 4, 7)] == [1, 2, 3]
    table = Table()
    leader = hero(level=3, gp=80, gear=["Sword"]).noting(LedgerEntry(text="Savings", home_gp=1255))
    house_id, primary, heir, proud, modest = table.found(
        leader, [hero(level=2)], [hero(level=3), hero(level=2)]
    )
    table.do(lambda pending: entourage.add_style_points(pending, house_id, 2))
    table.do(lambda pending: mortality.bury(pending, primary, "A pit"))
    assert mortality.will_of(table.lineup(house_id)).tax == 126
    table.do(lambda pending: mortality.succeed(pending, BOOK, house_id, Roller(1)))
    lineup = table.lineup(house_id)
    assert ([each.id for each in lineup.living], [each.id for each in lineup.dead]) == (
        [heir, modest],
        [primary],
    )
    assert (
        table.hero(heir).funds,
        table.hero(primary).funds,
        lineup.company.style_points,
    ) == (1209, 0, 2)
    assert ([each.name for each in table.hero(heir).items], table.member(proud).character.entourage_id) == (
        ["Sword"],
        "",
    )


def test_a_member_who_outgrows_the_leader_leaves():
    table = Table()
    house_id, _, follower = table.found(hero(), [hero(xp=2000, gp=20)])
    assert "would outgrow" in entourage.warnings(table.lineup(house_id), BOOK)[0]
    table.edit(operations.train, follower, Roller(1), FM)
    assert (table.lineup(house_id).followers, table.hero(follower).level) == ([], 2)


def test_promotion_goes_up_the_ranks():
    table = Table()
    house_id, _, first, henchman, last = table.found(hero(level=4), [hero()], [hero(), hero()])
    for _ in range(2):
        table.edit(promote, house_id, Roller(1), henchman)
    assert [each.id for each in table.lineup(house_id).followers] == [henchman, first]
    with pytest.raises(Illegal, match="may have 2 Loyal Followers"):
        table.edit(promote, house_id, Roller(1), last)


def test_company_rules_warn():
    table = Table()
    templar, rogue = table.add(hero("Human", "Templar")), table.add(hero(alignment="Neutral"), "Rogue")
    kobold, shaman = table.add(hero("Kobold", FM)), table.add(hero("Kobold", "Shaman"))
    assert "not Lawful: Rogue" in adventure(table, [templar, rogue]).warnings[0]
    assert "disband" in adventure(table, [kobold]).warnings[0]
    assert adventure(table, [kobold, shaman]).warnings == adventure(table, [kobold, rogue]).warnings == []


def test_raising_the_dead():
    table = Table()
    house_id, hobbit = table.found(hero("Hobbit", FM))
    table.do(lambda pending: mortality.bury(pending, hobbit, ""))

    def raised(by_wish, roll):
        table.edit(operations.raise_the_dead, hobbit, dice(roll), by_wish=by_wish)
        return not table.member(hobbit).character.dead

    with pytest.raises(Illegal, match="only by a Wish"):
        raised(False, 1)
    assert (raised(True, 71), table.lineup(house_id).primary) == (False, None)
    assert (raised(True, 70), table.lineup(house_id).primary.id) == (True, hobbit)


def test_every_stat_line_is_used_before_more_are_rolled():
    table = Table()
    house_id = table.do(lambda pending: entourage.found(pending, BOOK, "House", "", Roller(1)))
    block = table.lineup(house_id).company.block
    for number in range(10):
        assert table.lineup(house_id).company.block == block
        draft = joining.draft_for(table.lineup(house_id), Draft(seed=number, overrule=True))
        made = table.do(lambda pending, draft=draft: joining.finish(pending, BOOK, draft))
        assert made.hero.scores[3:] == block[number][3:]
    company = table.lineup(house_id).company
    assert (company.block != block, len(company.unused_lines)) == (True, 10)


def test_magic_earns_its_xp_once_when_identified_or_used():
    table = Table()
    man = table.add(hero())
    wand, ring = (
        Loot(MagicItem(name="Wand of Fear", apparent="a stick", xp=500)),
        Loot(MagicItem(name="Ring", apparent="a band", xp=1000, identified=True)),
    )
    potion = Loot(MagicItem(name="Potion of Speed", apparent="a cloudy potion", xp=150, consumable=True))
    assert adventure(table, [man], loot=(wand, ring, potion, replace(potion, used_up=True))).pot.total == 1150
    assert [each.name for each in table.hero(man).items] == ["a stick", "Ring", "a cloudy potion"]
    table.do(
        lambda pending: put_member(
            pending, table.member(man).character, magic.use_one(magic.identify(table.hero(man), 1), 3)
        )
    )
    assert [adventure(table, [man]).pot.total for _ in range(2)] == [650, 0]


def test_a_ledger_line_can_be_put_right_but_not_into_debt():
    man = bought("solstice", hero(gp=100, xp=500), item("Sword").ware)
    mended = man.correcting(0, replace(man.ledger[0], gp=30, xp=50))
    assert (mended.gp, mended.xp_in(FM)) == (20, 50)
    with pytest.raises(Refusal, match="10 gp more than is in the purse"):
        man.correcting(0, None)
    with pytest.raises(Refusal, match="costs 500 gp"):
        bought("solstice", man, item("Plate Mail").ware)
