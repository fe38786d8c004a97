import pytest

from delvebook.characters.magic import MagicItem, SwordMind, item_text
from delvebook.core.dice import Roller
from delvebook.dungeon.trove import MAGIC_TYPES
from delvebook.stocking.editable import EDITABLE
from delvebook.stocking.treasure.magic import MagicRoller, item_rows
from delvebook.stocking.treasure.swords import roll_mind
from tests.support.records import BOOK
from tests.support.stocking import house_book, using


def found(magic_type, *faces, depth=1, book=BOOK):
    return using(faces, lambda roller: MagicRoller(depth, book, roller).find(magic_type)).items


@pytest.mark.parametrize("magic_type", MAGIC_TYPES)
def test_every_item_has_an_effect_and_a_look_that_gives_nothing_away(magic_type):
    for seed, row in enumerate(item_rows(magic_type, BOOK)):
        for item in MagicRoller(10, BOOK, Roller(seed)).find(magic_type, row).items:
            assert item.effect
            assert not any(
                tell in item.apparent.lower() for tell in ("+", "curse", "magic", item.name.lower())
            )
            assert "None" not in item_text(item)
            assert (item.xp == 0) == item.cursed


@pytest.mark.parametrize(
    ("magic_type", "faces", "expected"),
    [
        (
            "armor",
            (91, 3),
            [("Chain Mail +2", "Chain Mail", 2, 30, 1000), ("Shield +2", "Shield", 2, 15, 1000)],
        ),
        ("armor", (31, 6), [("Plate Mail +1", "Plate Mail", 1, 50, 500)]),
        ("armor", (98,), [("Shield +3", "Shield", 3, 15, 2000)]),
        ("weapon", (26, 4, 4, 4), [("12 Magic Arrows +1", "Arrows", 1, 2, 300)]),
        ("weapon", (56,), [("Dagger +2, +3 vs. Orcs, Goblins and Kobolds", "Dagger", 2, 2, 1000)]),
        ("ring", (22,), [("Ring of Weakness", "", 0, 0, 0)]),
        ("misc", (25,), [("Bag of Holding", "", 0, 1, 1500)]),
    ],
)
def test_mechanical_facts(magic_type, faces, expected):
    assert [
        (each.counted_name, each.base, each.bonus, each.weight_lb, each.xp)
        for each in found(magic_type, *faces)
    ] == expected


def test_protective_magic_that_is_not_armor():
    assert [(item.ac_bonus, item.save_bonus) for item in (*found("ring", 31), *found("misc", 36))] == [
        (1, 1),
        (2, 2),
    ]


def test_scrolls_hold_spells_or_a_curse():
    # A Cleric has no sixth level, so that die is rolled again.
    assert found("scroll", 21, 1, 6, 1, 1, 1, 1)[0].spells == ("Cure Light Wounds (Cleric 1)",) * 2
    assert found("scroll", 1, 2, 1, 1)[0].spells == ("Detect Magic (Magic User 1)",)
    [cursed] = found("scroll", 51, 8)
    assert (cursed.cursed, cursed.xp, "different planet" in cursed.effect) == (True, 0, True)


def test_one_check_makes_all_the_potions_of_a_trove_alike():
    first, second = using([1, 1, 41, 1, 1, 2], lambda roller: MagicRoller(1, BOOK, roller).finds(2))
    assert first.items == second.items
    assert first.names == ["Potion of Healing"]


def test_a_wand_is_rolled_until_it_is_no_staff():
    assert found("wand", 1, 1, 100, 71, 70)[0].name == "Wand of Negation"


@pytest.mark.parametrize("intelligence", range(1, 7))
def test_a_sword_of_intelligence_under_seven_has_neither_ego_nor_purpose(intelligence):
    minds = [roll_mind(intelligence, False, BOOK, Roller(seed)) for seed in range(60)]
    assert {(mind.ego, mind.purpose) for mind in minds} == {(None, "")}


def test_a_sword_with_a_purpose_keeps_its_intelligence():
    # Lawful, so Defeat Law is rolled again.
    mind = using([65, 1, 3, 91, 5, 6], lambda roller: roll_mind(7, False, BOOK, roller))
    assert (mind.intelligence, mind.alignment, mind.ego) == (7, "Lawful", 12)
    assert mind.purpose.startswith("Defeat Chaos")


@pytest.mark.parametrize(
    ("mind", "said"),
    [
        (SwordMind(intelligence=2, alignment="Lawful"), "costs the Chaotic 2d6 hp, and the Neutral 1d6."),
        (SwordMind(intelligence=2, alignment="Neutral"), "costs the Lawful or Chaotic 1d6 hp."),
        (SwordMind(intelligence=12, alignment="Chaotic", ego=9, extraordinary=1), "INT + STR is 16 or less"),
    ],
)
def test_the_key_says_what_a_sword_does_to_whoever_picks_it_up(mind, said):
    text = item_text(MagicItem(name="Sword +1", apparent="", mind=mind))
    assert (said in text, "will" in text) == (True, mind.ego is not None)


def test_a_sword_of_life_draining_is_worth_as_much_as_a_sword_plus_one():
    assert found("sword", 3, 83, 1)[0].xp == 500


def test_a_wise_sword():
    powers, abilities, languages = (31, 31, 96, 96, 41, 81, 100, 21), (21,), (100, 100, 1, 51)
    mind = found("sword", 6, 83, 1, *powers, *abilities, *languages, 9, 90, depth=10)[0].mind
    assert (mind.intelligence, mind.alignment, mind.ego, mind.communication) == (
        12,
        "Chaotic",
        9,
        "telepathy",
    )
    assert mind.powers == (
        "Locate secret doors",
        "Detect traps",
        "Detect magic",
        "ESP, 2 times as strong",
        "Reads magic",
    )
    assert len(set(mind.languages)) == 3


def test_a_holy_sword():
    [sword] = using([4, 2], lambda roller: MagicRoller(1, BOOK, roller).holy_sword()).items
    assert (sword.bonus, sword.mind.alignment, sword.mind.intelligence, sword.mind.templar_intelligence) == (
        1,
        "Lawful",
        4,
        8,
    )
    assert [power.split(" (")[0] for power in sword.mind.powers] == ["Healing", "Detect evil"]


def test_house_rules_may_leave_no_staves():
    book = house_book(magic_items__wands_and_staves=[{"min": 1, "max": 100, "name": "Rod of Eels"}])
    assert found("staff", 1, 1, 50, book=book)[0].name == "Rod of Eels"


@pytest.mark.parametrize("table", EDITABLE)
def test_the_books_own_rows_pass_the_checks_on_a_referees(table):
    assert len(BOOK.rows(table, EDITABLE[table])) == len(BOOK.plain_rows(table))
