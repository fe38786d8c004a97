"""What sleep, coming home and death put an end to."""

import pytest

from delvebook.characters.editing import Editing
from delvebook.characters.magic import MagicItem
from delvebook.core.dice import Roller
from delvebook.core.errors import Refusal
from delvebook.operations import gear
from delvebook.operations.characters import apply_adventure
from delvebook.play import clock
from delvebook.systems.solstice.adventure import Adventure, Participant
from delvebook.systems.solstice.hero import SpellName
from delvebook.systems.solstice.pages.report import settlement
from delvebook.systems.solstice.plugin import RULES
from tests.support.play import Table, changed, solstice
from tests.support.records import BOOK

LIGHT = (SpellName(1, "Light"),)


def elf(name="Brokk", **fields):
    return changed(solstice(name, "Elf", gear=("Short Bow", "Arrows")), prepared=LIGHT, **fields)


def go_on(table, turns):
    for _ in range(turns):
        table.do(clock.pass_turn, 1)


def needs(table, character):
    """Against AC 9, as the Play tab's button says it. The roll must agree."""
    attack = table.session.checks(character.id)[0]
    least = attack.hits_on(9)
    assert table.do(lambda at, dice: attack.roll(dice), least - 1).verdict.startswith("Misses")
    assert table.do(lambda at, dice: attack.roll(dice), least, 3).verdict.startswith("Hits")
    return least


@pytest.mark.parametrize("sleep", ["New day", "Bed rest", "camp"])
def test_yesterday_s_arrows_cannot_be_gathered(sleep):
    table = Table(elf(), elf("Ann"))
    for name in ("Brokk", "Ann"):
        table.roll(name, "Short Bow", 2)
    table.do(clock.camp) if sleep == "camp" else table.roll("Brokk", sleep)
    offered = [any(each.key == "gather" for each in table.checks(name)) for name in ("Brokk", "Ann")]
    assert offered == [False, sleep != "camp"]


def test_the_run_screen_does_not_stanch_the_wounds_of_one_who_has_slept_on_them():
    table = Table(elf(wounds=3))
    table.do(lambda at, dice: at.mark(f"hurt {table.who('Brokk').id}", 3))
    assert [each.key for each in table.checks("aftermath")] == ["stanch"]
    table.roll("Brokk", "New day")
    assert table.checks("aftermath") == []


def test_only_those_underground_are_taxed_and_the_button_says_so():
    brokk, at_home = solstice(), solstice("Ann")
    table = Table(brokk, more=[at_home])
    go_on(table, 6)
    assert (needs(table, brokk), needs(table, at_home)) == (11, 10)


def test_one_who_has_slept_is_fresh_until_he_misses_a_break_again():
    brokk, ann = solstice(), solstice("Ann")
    table = Table(brokk, ann)
    go_on(table, 73)
    table.roll("Brokk", "Bed rest")
    go_on(table, 5)
    assert (needs(table, brokk), needs(table, ann)) == (10, 13)
    go_on(table, 1)
    assert needs(table, brokk) == 11
    table.do(clock.camp)
    go_on(table, 6)
    assert needs(table, brokk) == 11


@pytest.mark.parametrize(("comes_home", "least"), [(0, 10), (1, 11)])
def test_a_party_that_has_come_home_is_no_longer_taxed(comes_home, least):
    both = solstice(), solstice("Ann")
    table = Table(both[0], more=both[1:])
    go_on(table, 6)
    went, records = Adventure(party=(Participant(both[comes_home].id),)), table.records
    records.apply(apply_adventure(went, settlement(went, records, BOOK), records))
    assert needs(table, both[0]) == least


@pytest.mark.parametrize(("wounds", "lives"), [(8, True), (9, False)])
def test_neither_bed_nor_potion_heals_a_first_level_character_at_minus_2(wounds, lives):
    potion = MagicItem(
        name="Potion of Healing", apparent="a red potion", heals="1d6+1", consumable=True, identified=True
    )
    hero = RULES.inventory.add_magic(RULES.hero(brokk := elf(wounds=wounds)), BOOK, potion)
    table = Table(RULES.with_hero(brokk, hero))
    assert any(each.label == "Bed rest" for each in table.checks("Brokk")) == lives
    at = Editing(table.records, BOOK, brokk.id, Roller(typed=[3]))
    thing = RULES.inventory.belongings(hero, BOOK)[-1]
    if lives:
        table.records.apply(gear.use(at, thing))
        assert table.who("Brokk").hp == 3
    else:
        with pytest.raises(Refusal, match="slain, and past healing"):
            gear.use(at, thing)


def test_the_unconscious_cast_nothing():
    assert Table(elf(wounds=6)).roll("Brokk", "Light").verdict == "Cast"
    with pytest.raises(Refusal, match="unconscious"):
        Table(elf(wounds=7)).roll("Brokk", "Light")
