import pytest
from msgspec.structs import replace

from delvebook.core.dice import Roller
from delvebook.core.errors import Illegal
from delvebook.stocking.treasure.magic import MagicRoller, item_rows
from delvebook.systems.solstice import combat, delving, gear, magic
from delvebook.systems.solstice.legality import magic_fault
from tests.support.solstice import BOOK, FM, MU, attack, hero, load_and_move, profile


def holding(someone, kind, name, place="stowed", identified=True):
    [row] = [row for row in item_rows(kind, BOOK) if row.name == name]
    [found] = MagicRoller(1, BOOK, Roller(1)).find(kind, row).items
    someone = gear.receive(someone, magic.item_from(replace(found, identified=identified), BOOK))
    return gear.put(someone, BOOK, someone.items[-1].id, place)


@pytest.mark.parametrize(
    ("kind", "name", "users"),
    [
        ("wand", "Wand of Fear", {MU}),
        ("staff", "Staff of Healing", {"Cleric", "Shaman"}),
        ("staff", "Staff of Commanding", {MU, "Cleric", "Shaman"}),
        ("scroll", "Scroll of Protection from Undead", {FM, "Scout", MU, "Cleric", "Shaman"}),
    ],
)
def test_who_can_use_what(kind, name, users):
    for calling in (FM, "Scout", MU, "Cleric", "Shaman"):
        owner = holding(hero("Human", calling), kind, name)
        if calling in users:
            assert magic.use(owner, BOOK, 1) == magic.use_one(owner, 1)
        else:
            with pytest.raises(Illegal, match=f"can use the {name}"):
                magic.use(owner, BOOK, 1)


def test_the_referee_allows_a_wand_once_and_a_refusal_keeps_its_secret():
    fighter = holding(hero(), "wand", "Wand of Fear", identified=False)
    with pytest.raises(Illegal) as refused:
        magic.use(fighter, BOOK, 1)
    assert not {"Fear", "Users"} & set(str(refused.value).strip(".").split())
    twice = magic.use(magic.use(fighter, BOOK, 1, overrule=True), BOOK, 1)
    assert twice.item(1).magic.charges == fighter.item(1).magic.charges - 2


def test_a_staff_of_striking_deals_two_dice_for_a_caster_alone():
    staff = ("staff", "Staff of Striking", "both hands")
    assert attack(holding(hero("Human", MU), *staff), "Staff of Striking").damage_dice == "2d6"
    with pytest.raises(Illegal, match="Only Clerics and Magic Users"):
        holding(hero(), *staff)
    [unknowing] = combat.attacks(profile(holding(hero(), *staff, identified=False)))
    assert unknowing.damage_dice == "1d6"


def test_a_girdle_of_giant_strength_gives_a_hill_giants_blow_in_melee():
    giant = holding(hero(gear=["Dagger"]), "misc", "Girdle of Giant Strength", "worn")
    assert combat.fighting_capability(profile(giant)).total == 7
    assert [attack(giant, "Dagger", mode).damage_dice for mode in ("melee", "thrown")] == ["2d6", "1d6"]


def test_boots_of_speed_work_while_worn_and_are_secret_until_identified():
    assert load_and_move(holding(hero(), "misc", "Boots of Speed")) == (2, 12)
    shod = holding(hero(), "misc", "Boots of Speed", "worn", identified=False)
    assert (load_and_move(shod), load_and_move(shod.as_players_know())) == ((2, 24), (2, 12))


@pytest.mark.parametrize(("gp", "pounds"), [(200, 10), (300, 15), (10_000, 15), (10_020, 16)])
def test_a_bag_of_holding_makes_ten_thousand_coins_weigh_three_hundred(gp, pounds):
    def carrying(gp):
        return holding(hero(gp=gp), "misc", "Bag of Holding")

    assert load_and_move(carrying(gp)) == (1 + pounds, 12)
    more = delving.coins_to_slow(profile(carrying(gp)))
    assert [load_and_move(carrying(gp + each))[1] for each in (more - 1, more)] == [12, 9]


def test_a_scroll_is_read_by_the_class_whose_spells_it_holds():
    owners = [holding(hero("Human", name), "scroll", "Scroll of 1 Spell") for name in (FM, MU, "Cleric")]
    [reader] = [each for each in owners if not magic_fault(profile(each), each.item(1))]
    assert f"({reader.classes[0]} " in reader.item(1).magic.spells[0]


def test_a_small_bag_never_weighs_more_than_the_coins_in_it():
    owner = holding(hero(gp=1_000), "misc", "Bag of Holding")
    [bag] = owner.items
    small = gear.revise(owner, replace(bag, magic=replace(bag.magic, holds_coins=100)))
    assert load_and_move(small)[0] == 1 + 1_000 // 20


def test_an_item_keeps_its_powers_and_its_users_whatever_it_is_called_or_said_to_do():
    def renamed(kind, name):
        [row] = [row for row in item_rows(kind, BOOK) if row.name == name]
        [found] = MagicRoller(1, BOOK, Roller(1)).find(kind, row).items
        heirloom = replace(found, name="Old Faithful", effect="", identified=True)
        return gear.receive(hero(), magic.item_from(heirloom, BOOK))

    assert load_and_move(gear.put(renamed("misc", "Boots of Speed"), BOOK, 1, "worn"))[1] == 24
    with pytest.raises(Illegal, match="Only Magic Users can use the Old Faithful"):
        magic.use(renamed("wand", "Wand of Fear"), BOOK, 1)
