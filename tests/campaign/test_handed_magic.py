"""Unidentified magic changes hands in the player's campaign, and its holders come back one at a time."""

from collections import Counter

import pytest

from delvebook.characters.magic import MagicItem
from delvebook.core.records import Change
from delvebook.exports.character_file import export_characters
from delvebook.operations import gear
from delvebook.operations.characters import hero_of
from delvebook.operations.returns import changes_nothing, update_characters
from delvebook.returning import read_homecoming
from delvebook.systems import SYSTEMS
from tests.campaign.test_both_sides_edit import CHARGES, party, things
from tests.support.records import BOOK, character

pytestmark = pytest.mark.parametrize("system", SYSTEMS)


def red(name):
    return MagicItem(name=f"SECRET {name}", apparent="a red potion", consumable=True)


class Table:
    """Odo, Bea and Ned have each a red potion of another kind. No history is kept."""

    def __init__(self, system, seed, path):
        (self.referee, self.player), self.path = party(system, seed), path / "one.delvechar"
        self.referee.apply(Change("", [character("Ned", system, 9, magic=0)]))
        for name in ("Odo", "Bea", "Ned"):
            self.referee.apply(gear.add_magic(self.referee.at(who(self.referee, name)), [red(name)]))
        self.player.receive(self.referee, self.path)

    def hand(self, giver, taker, look, side=None):
        side = side or self.player
        thing = next(each for each in things(who(side, giver)) if each.name == look)
        side.apply(gear.give(side.at(who(side, giver)), who(side, taker), thing, 1))

    def comes_back(self, name):
        self.path.write_bytes(
            export_characters(who(self.player, name), self.player.records, for_referee=False)
        )
        coming = read_homecoming(self.path, self.referee.records, BOOK)
        self.referee.apply(update_characters(coming))
        assert changes_nothing(read_homecoming(self.path, self.referee.records, BOOK), self.referee.records)
        assert b"SECRET" not in export_characters(
            self.referee.people, self.referee.records, for_referee=False
        )
        return coming

    def truths(self):
        return Counter(
            (person.name, each.magic.name)
            for person in self.referee.people
            for each in things(person)
            for _ in range(each.count if each.magic else 0)
        )


def who(side, name):
    return next(each for each in side.people if each.name == name)


@pytest.mark.parametrize("order", ["Odo Bea", "Bea Odo", "Bea"])
@pytest.mark.parametrize(
    ("look", "truth"),
    [("a rowan wand", "SECRET wand"), ("a red potion", "SECRET Odo"), ("a thin dagger", "SECRET daggers")],
)
def test_it_keeps_its_truth_and_is_not_doubled(tmp_path, system, order, look, truth):
    table = Table(system, 1, tmp_path)
    expected = table.truths() - Counter([("Odo", truth)]) + Counter([("Bea", truth)])
    table.hand("Odo", "Bea", look)
    for name in order.split():
        assert not table.comes_back(name).seems_older
    assert table.truths() == expected
    assert not hero_of(who(table.referee, "Odo")).gone_unknown


def test_a_week_after_the_giver_a_wand_still_has_its_charges(tmp_path, system):
    table = Table(system, 1, tmp_path)
    referee, player = table.referee, table.player
    table.hand("Odo", "Bea", "a rowan wand")
    [wand] = [each for each in things(who(player, "Bea")) if each.name == "a rowan wand"]
    player.apply(gear.use(player.at(who(player, "Bea")), wand))
    table.comes_back("Odo")
    other = MagicItem(name="SECRET other", apparent="a rowan wand", charges=5)
    referee.apply(gear.add_magic(referee.at(who(referee, "Odo")), [other]))
    for _ in range(4):
        referee.apply(gear.use(referee.at(who(referee, "Odo")), things_called(referee, "a rowan wand")))
    table.comes_back("Bea")
    wands = [things_called(referee, "a rowan wand", name).magic for name in ("Odo", "Bea")]
    assert [(each.name, each.charges) for each in wands] == [
        ("SECRET other", 1),
        ("SECRET wand", CHARGES - 1),
    ]


def things_called(side, look, name="Odo"):
    [thing] = [each for each in things(who(side, name)) if each.name == look]
    return thing


def test_one_that_was_identified_meanwhile_comes_back_known(tmp_path, system):
    table = Table(system, 1, tmp_path)
    referee = table.referee
    table.hand("Odo", "Bea", "a plain band")
    referee.apply(gear.identify(referee.at(who(referee, "Odo")), things_called(referee, "a plain band")))
    table.path.write_bytes(
        export_characters(who(table.player, "Bea"), table.player.records, for_referee=False)
    )
    referee.apply(update_characters(read_homecoming(table.path, referee.records, BOOK)))
    assert [each.name for each in referee.people if "SECRET ring" in [one.name for one in things(each)]] == [
        "Bea"
    ]


def test_one_that_the_referee_gave_to_another_is_a_caution(tmp_path, system):
    table = Table(system, 1, tmp_path)
    table.hand("Odo", "Bea", "a plain band")
    table.hand("Odo", "Ned", "a plain band", table.referee)
    assert "a plain band" in table.comes_back("Bea").returns[0].older


def test_a_file_from_before_the_gift_does_not_silently_bring_it_back(tmp_path, system):
    table, old = Table(system, 1, tmp_path), tmp_path / "old.delvechar"
    old.write_bytes(export_characters(who(table.player, "Odo"), table.player.records, for_referee=False))
    table.hand("Odo", "Bea", "a plain band")
    assert table.comes_back("Bea").returns[0].handed == "An update moves a plain band from Odo."
    assert "a plain band" in read_homecoming(old, table.referee.records, BOOK).returns[0].older


def test_the_truth_outlives_a_giver_who_was_deleted(tmp_path, system):
    table = Table(system, 1, tmp_path)
    table.hand("Odo", "Bea", "a plain band")
    table.referee.apply(Change("", remove=[who(table.referee, "Odo")]))
    table.referee.receive(table.player, table.path, [who(table.player, "Bea")])
    assert table.truths()["Bea", "SECRET ring"] == 1


@pytest.mark.parametrize("seed", [*range(10), 15, 30, 79, 85])
def test_however_it_is_passed_round_each_has_what_he_would_have_had_at_the_table(tmp_path, system, seed):
    """The same gifts are made in a twin of the referee's campaign, where nothing is masked."""
    table, twin = Table(system, seed, tmp_path), Table(system, seed, tmp_path)
    chance, names, whole = table.player.chance, ["Odo", "Bea", "Ned"], Counter()
    for (_, truth), many in table.truths().items():
        whole[truth] += many
    for _ in range(8):
        giver, taker = chance.sample(names, 2)
        held = things(who(twin.referee, giver))
        if places := [place for place, each in enumerate(held) if each.magic]:
            place = chance.choice(places)
            for side in (table.player, twin.referee):
                person = who(side, giver)
                side.apply(gear.give(side.at(person), who(side, taker), things(person)[place], 1))
        if chance.random() < 0.4:
            warned = table.comes_back(chance.choice(names)).returns[0].older
            now = Counter(truth for _, truth in table.truths().elements())
            assert now <= whole
            assert not warned
    for name in chance.sample(names, 3):
        assert not table.comes_back(name).returns[0].older
    assert (table.truths() - twin.truths(), twin.truths() - table.truths()) == ({}, {})
