"""A character who is sent to his player and comes back updates the original."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from delvebook.campaign.campaign import create_campaign, read_campaign
from delvebook.characters.character import Character, Entourage
from delvebook.characters.magic import MagicItem
from delvebook.core.records import Change, Records
from delvebook.exports.character_file import export_characters
from delvebook.exports.printouts import Kind
from delvebook.operations.returns import changes_nothing, keep_both, update_characters
from delvebook.returning import read_homecoming
from delvebook.systems import SYSTEMS, rule_set
from delvebook.views.character_changes import character_changes
from delvebook_resources import SAMPLE_CAMPAIGN
from tests.support.batch import batch, batch_json, refusal
from tests.support.dialogs import answering, click
from tests.support.forms import filled
from tests.support.pdfs import printed
from tests.support.records import BOOK, character

POISON = MagicItem(name="Poison", apparent="a cloudy potion", effect="Save or die.")
RING = MagicItem(name="Ring of Weakness", apparent="a plain band", cursed=True)


@pytest.fixture
def send(tmp_path):
    def run(subject, source, target):
        """As a players' file, from one campaign to another."""
        (path := tmp_path / "sent.delvechar").write_bytes(
            export_characters(subject, source, for_referee=False)
        )
        coming = read_homecoming(path, target, BOOK)
        target.apply(update_characters(coming))
        return coming

    return run


def edited(records, person_id, edit):
    person = records.get(Character, person_id)
    records.apply(Change("", [edit(rule_set(person.system).hero(person)).stored_in(person)]))
    return records.get(Character, person_id)


def magic_of(person):
    rules = rule_set(person.system)
    return [each.magic.name for each in rules.inventory.belongings(rules.hero(person), BOOK) if each.magic]


@pytest.mark.parametrize("system", SYSTEMS)
def test_he_is_updated_and_what_he_has_not_used_keeps_its_secret(send, system):
    inventory, referee, player = (
        rule_set(system).inventory,
        Records.of(odo := character("Odo", system)),
        Records(),
    )
    for item in (POISON, RING):
        odo = edited(referee, odo.id, lambda hero, item=item: inventory.add_magic(hero, BOOK, item))
    send(odo, referee, player)
    assert b"Weakness" not in bytes(player.get(Character, odo.id).payload)

    def drink(hero):
        [potion] = [each for each in inventory.belongings(hero, BOOK) if "cloudy" in each.name]
        return inventory.remove(hero, potion.key, 1).gaining("Loot", coin=300)

    send(edited(player, odo.id, drink), player, referee)
    [back] = referee.all(Character)
    assert magic_of(back) == ["Ring of Weakness"]
    assert rule_set(system).hero(back).gone_unknown == (POISON,)
    assert b"Poison" not in export_characters(back, referee, for_referee=False)
    assert rule_set(system).hero(back).coin == rule_set(system).hero(odo).coin + 300


@pytest.mark.parametrize("system", SYSTEMS)
def test_his_own_players_copy_is_no_news_and_kept_beside_him_it_has_his_secrets(tmp_path, system):
    referee = Records.of(odo := character("Odo", system))
    odo = edited(referee, odo.id, lambda hero: rule_set(system).inventory.add_magic(hero, BOOK, RING))
    (path := tmp_path / "Odo.delvechar").write_bytes(export_characters(odo, referee, for_referee=False))
    coming = read_homecoming(path, referee, BOOK)
    assert changes_nothing(coming, referee)
    referee.apply(keep_both(coming))
    assert [magic_of(each) for each in referee.all(Character)] == [["Ring of Weakness"]] * 2
    assert [each.name for each in referee.all(Character)] == ["Odo", "Odo (copy)"]


def test_everyone_who_goes_and_comes_back_unchanged_is_just_as_he_was(send):
    referee = read_campaign(SAMPLE_CAMPAIGN)
    before = referee.all(Character)
    assert any(each.entourage_id for each in before)
    assert any(b"loyalty" in bytes(each.payload) for each in before)
    for subject in (*before, *referee.all(Entourage)):
        send(subject, referee, player := Records())
        send(player.get(type(subject), subject.id), player, referee)
    for was, now in zip(before, referee.all(Character), strict=True):
        hero = rule_set(was.system).hero
        assert (replace(now, payload=was.payload, arrival=None), hero(now)) == (
            was,
            hero(was),
        )


def test_a_secret_follows_an_item_that_was_handed_to_a_companion(send):
    referee, player, inventory = read_campaign(SAMPLE_CAMPAIGN), Records(), rule_set("solstice").inventory
    entourage = referee.all(Entourage)[0]
    giver, taker, *_ = [each.id for each in referee.all(Character) if each.entourage_id == entourage.id]
    edited(referee, giver, lambda hero: inventory.add_magic(hero, BOOK, RING))
    send(entourage, referee, player)
    heroes = [rule_set("solstice").hero(player.get(Character, each)) for each in (giver, taker)]
    for each, hero in zip(
        (giver, taker), inventory.hand_over(*heroes, heroes[0].items[-1].id, 1, giver), strict=True
    ):
        edited(player, each, lambda _, hero=hero: hero)
    send(entourage, player, referee)
    assert ["Ring of Weakness" in magic_of(referee.get(Character, each)) for each in (giver, taker)] == [
        False,
        True,
    ]
    assert not rule_set("solstice").hero(referee.get(Character, giver)).gone_unknown


def test_the_command_lists_the_changes_refuses_an_older_copy_or_keeps_both(tmp_path):
    records, campaign = Records.of(odo := character("Odo")), tmp_path / "home.delve"
    old, new = tmp_path / "old.delvechar", tmp_path / "new.delvechar"
    odo = edited(records, odo.id, lambda hero: hero.gaining("Goblins", xp=2_196))
    create_campaign(campaign, records.rows())
    old.write_bytes(export_characters(odo, records, for_referee=False))
    odo = edited(records, odo.id, lambda hero: hero.gaining("The barrow", xp=900))
    new.write_bytes(export_characters(odo, records, for_referee=False))
    ran = batch("import", new, "--into", campaign)
    assert ran.out.startswith("Odo: updated\n")
    assert ("  XP 2,196 to 3,096\n" in ran.out, ran.err) == (True, "")
    assert batch_json("import", new, "--into", campaign) == [
        {"name": "Odo", "outcome": "unchanged", "changes": []}
    ]
    assert "lacks “The barrow”" in refusal("import", old, "--into", campaign)
    assert [replace(each, arrival=None) for each in read_campaign(campaign).all(Character)] == [odo]
    assert "XP 3,096 to 2,196" in batch("import", old, "--into", campaign, "--replace").out
    assert batch("import", new, "--into", campaign, "--keep-both").out.startswith("Odo (copy): added\n")
    assert [rule_set("searchers").hero(each).xp for each in read_campaign(campaign).all(Character)] == [
        2_196,
        3_096,
    ]


@pytest.mark.parametrize(("choice", "purses"), [("Update", [40]), ("Keep both", [5, 40]), ("Cancel", [5])])
def test_a_dropped_sheet_shows_its_changes_to_accept(window, tmp_path, choice, purses):
    workspace, odo = window.workspace, character("Odo", gold=5)
    workspace.add(lambda: Change("Add", [odo]))
    (sheet := tmp_path / "Odo.pdf").write_bytes(filled(printed(Kind.FILLABLE, odo).data, {"1:gp": "40"}))

    def answer(dialog):
        assert any("Gold carried 5 to 40" in each.text() for each in dialog.findChildren(QLabel))
        click(dialog, choice)

    with answering(answer):
        window.session.open_file(sheet)
    assert [rule_set("searchers").hero(each).gp for each in workspace.records.all(Character)] == purses


@pytest.mark.parametrize(("replacing", "xp"), [(False, [900, 0]), (True, [0])])
def test_enter_never_lets_an_older_copy_replace_the_newer(window, tmp_path, replacing, xp):
    workspace, odo = window.workspace, character("Odo")
    (old := tmp_path / "old.delvechar").write_bytes(
        export_characters(odo, Records.of(odo), for_referee=False)
    )
    newer = rule_set("searchers").hero(odo).gaining("The barrow", xp=900).stored_in(odo)
    workspace.add(lambda: Change("Add", [newer]))
    with answering(
        lambda dialog: (
            click(dialog, "Replace mine") if replacing else QTest.keyClick(dialog, Qt.Key.Key_Return)
        )
    ):
        window.session.open_file(old)
    assert [rule_set("searchers").hero(each).xp for each in workspace.records.all(Character)] == xp


@pytest.mark.parametrize("system", ["solstice", "searchers", "gearing"])
@pytest.mark.parametrize("for_referee", [False, True])
def test_a_copy_from_before_a_gift_is_older_though_the_ledger_is_the_same(
    window, tmp_path, system, for_referee
):
    workspace, odo, rules = window.workspace, character("Odo", system), rule_set(system)
    workspace.add(lambda: Change("Add", [odo]))
    (old := tmp_path / "old.delvechar").write_bytes(
        export_characters(odo, Records.of(odo), for_referee=for_referee)
    )
    gifted = rules.inventory.add(rules.hero(odo), BOOK, rules.inventory.own_ware("Iron crown", 1), 1)
    workspace.edit(lambda: Change("Give", [gifted.stored_in(odo)]))
    with answering(lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Return)):
        window.session.open_file(old)
    assert [rules.hero(each) == gifted for each in workspace.records.all(Character)] == [True, False]


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("made_by_player", [False, True])
@pytest.mark.parametrize("gift", [False, True])
def test_a_gift_made_while_he_was_away_is_told_from_a_thing_that_he_used(send, system, made_by_player, gift):
    inventory, referee, player = rule_set(system).inventory, Records(), Records()
    home, away = (player, referee) if made_by_player else (referee, player)
    home.apply(Change("", [odo := character("Odo", system)]))
    send(edited(home, odo.id, lambda hero: inventory.add_magic(hero, BOOK, POISON)), home, away)
    if gift:
        edited(referee, odo.id, lambda hero: inventory.add_magic(hero, BOOK, RING))

    def drink(hero):
        [potion] = [each for each in inventory.belongings(hero, BOOK) if "cloudy" in each.name]
        return inventory.remove(hero, potion.key, 1)

    [back] = send(edited(player, odo.id, drink), player, referee).returns
    assert (magic_of(back.updated), back.older) == ([RING.name] * gift, "")


def test_the_changes_name_what_was_moved():
    odo, rules = character("Odo", "gearing", gear=("Tent",)), rule_set("gearing")
    [tent] = rules.inventory.belongings(rules.hero(odo), BOOK)
    moved = rules.inventory.move(rules.hero(odo), BOOK, tent.key, "home").stored_in(odo)
    assert "Moved: Tent (at home)" in character_changes(odo, moved, BOOK)


def test_notes_that_were_added_since_he_left_are_kept(send):
    sent = replace(character("Odo"), notes="Owes the miller.")
    referee = Records.of(replace(sent, notes="Owes the miller.\nCursed by the hag."))
    send(sent, Records.of(sent), referee)
    assert referee.get(Character, sent.id).notes == "Owes the miller.\nCursed by the hag."


def test_an_earlier_file_does_not_cut_short_the_notes_of_a_later(send):
    odo, referee = character("Odo"), Records()
    for notes in ("Owes the miller.\nHas a dog.", "Owes the miller."):
        send(sent := replace(odo, notes=notes), Records.of(sent), referee)
    assert referee.get(Character, odo.id).notes == "Owes the miller.\nHas a dog."


def test_the_changes_quote_what_the_notes_would_lose():
    ours = replace(character("Odo"), notes="Owes the miller.\nCursed by the hag.")
    assert character_changes(ours, replace(ours, notes="Owes the miller.\nHas a dog."), BOOK) == [
        "Taken out of the notes: Cursed by the hag.",
        "Added to the notes: Has a dog.",
    ]


WAND = MagicItem(name="Wand of Cold", apparent="a rowan wand", charges=22)


def last_magic(person):
    rules = rule_set(person.system)
    return [each.magic for each in rules.inventory.belongings(rules.hero(person), BOOK) if each.magic][-1]


def key_of(inventory, hero, name):
    return next(each.key for each in inventory.belongings(hero, BOOK) if each.name == name)


def lent(send, system, item):
    """The referee's campaign and the player's, each with an Odo who has the item."""
    referee, player = Records.of(odo := character("Odo", system)), Records()
    inventory = rule_set(system).inventory
    send(edited(referee, odo.id, lambda hero: inventory.add_magic(hero, BOOK, item)), referee, player)
    return odo.id, inventory, referee, player


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize(("item", "left"), [(WAND, [21, 20, 19]), (RING, [None] * 3)])
def test_a_use_in_the_players_copy_costs_one_charge_and_never_the_thing(send, system, item, left):
    odo, inventory, referee, player = lent(send, system, item)
    for charges in left:
        used = edited(
            player, odo, lambda hero: inventory.use(hero, BOOK, key_of(inventory, hero, item.apparent))
        )
        for _ in range(2):
            [back] = send(used, player, referee).returns
            assert (last_magic(back.updated).charges, back.spent) == (charges, "")
        if charges == 20:
            send(back.updated, referee, player)


def test_a_thing_that_the_player_renames_keeps_its_secret(send):
    odo, _, referee, player = lent(send, "solstice", WAND)
    for name in ("wand (cold?)", "Frostbite"):

        def rename(hero, name=name):
            return replace(hero, items=(*hero.items[:-1], replace(hero.items[-1], label=name)))

        [back] = send(edited(player, odo, rename), player, referee).returns
        assert last_magic(back.updated) == WAND
        assert rule_set("solstice").hero(back.updated).items[-1].name == name


def test_a_searcher_wields_an_unidentified_sword_in_his_own_copy(send):
    sword = MagicItem(name="Cursed Sword -2", apparent="a black sword", base="Sword", bonus=-2)
    odo, inventory, referee, player = lent(send, "searchers", sword)
    armed = edited(
        player, odo, lambda hero: inventory.move(hero, BOOK, key_of(inventory, hero, sword.apparent), "hand")
    )
    [back] = send(armed, player, referee).returns
    assert rule_set("searchers").hero(back.updated).in_hand.find == sword


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_update_keeps_the_looks_rewritten_here_and_lists_those_rewritten_there(window, tmp_path, system):
    workspace, odo = window.workspace, character("Odo", system)
    hero = replace(rule_set(system).hero(odo), background="A miner.", quirk="Hums.")
    workspace.add(lambda: Change("Add", [hero.stored_in(odo)]))
    workspace.edit(lambda: Change("Write", [replace(hero, background="An exile.").stored_in(odo)]))
    sent = replace(hero, quirk="Spits.").stored_in(odo)
    (path := tmp_path / "Odo.delvechar").write_bytes(
        export_characters(sent, Records.of(sent), for_referee=False)
    )

    def answer(dialog):
        assert "Quirk: “Hums.” to “Spits.”" in [each.text() for each in dialog.findChildren(QLabel)]
        click(dialog, "Update")

    with answering(answer):
        window.session.open_file(path)
    now = rule_set(system).hero(workspace.records.get(Character, odo.id))
    assert (now.background, now.quirk) == ("An exile.", "Spits.")


@pytest.mark.parametrize("system", ["searchers", "gearing"])
def test_lasting_magic_survives_a_use_in_the_referees_copy_too(send, system):
    odo, inventory, referee, _ = lent(send, system, RING)
    used = edited(
        referee, odo, lambda hero: inventory.use(hero, BOOK, key_of(inventory, hero, RING.apparent))
    )
    assert magic_of(used) == [RING.name]
