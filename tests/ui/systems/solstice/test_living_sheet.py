import pytest

from delvebook.characters.character import Character
from delvebook.systems.solstice.plugin import RULES
from delvebook.ui.characters.gear_rows import GearRow
from delvebook.ui.play.widgets import RollButton
from tests.support.dialogs import answering, click, message, throwing, toggle_own_dice
from tests.support.screens import filled, gear_action, sheet_text
from tests.support.solstice import FM, MU, ac, hero, hp, saves
from tests.support.solstice_window import add, adopt, cells, filling, pick, tab
from tests.support.window import choose, on_disk


def saved(window, character_id):
    return RULES.hero(on_disk(window).get(Character, character_id))


def test_buy_stow_sell_and_give(window):
    friend = add(window, hero(), "Maud")
    ivo = add(window, hero(gp=200, gear=["Sword", "Arrows"]))
    gear = tab(window, "Gear")
    click(gear, "Shop")
    gear.shop.search.setText("chain")
    pick(gear.shop.wares, "Chain Mail")
    click(gear, "Buy")
    assert (gear.totals.figures["AC"].text(), saved(window, ivo).gp) == ("4", 100)
    gear_action(window, "Chain Mail", "At home")
    assert [figure.text() for figure in gear.totals.figures.values()] == ["100 gp", "8", "12 lb", "12"]
    with answering(filling("Sell")):
        gear_action(window, "Chain Mail", "Sell…")
    with answering(
        filling("Give", How_many=5), filling("Give", How_much=30), filling("Keep", "Leave all at home")
    ):
        for name, text in (("Arrows", "Give…"), ("Coins", "Give…"), ("Coins", "Count…")):
            gear_action(window, name, text)
    ivo, friend = saved(window, ivo), saved(window, friend)
    assert ([each.counted_name for each in ivo.items], ivo.gp, ivo.home_gp) == (
        ["Sword", "Arrows ×7"],
        0,
        120,
    )
    assert ([each.counted_name for each in friend.items], friend.gp) == (["Arrows ×5"], 30)


def test_an_illegal_choice_says_why_and_the_override_is_marked(window):
    cleric = add(window, hero("Human", "Cleric", gear=["Sword"]))
    gear = tab(window, "Gear")
    gear_action(window, "Sword", "In hand")
    assert (gear.refusal_bar.message_label.text()[:31], saved(window, cleric).items[0].place) == (
        "A Cleric cannot wield the Sword",
        "stowed",
    )
    click(gear, "The referee allows it")
    assert ac(saved(window, cleric)) == 8
    assert "Allowed by the referee" in sheet_text(window)
    referee = tab(window, "Referee")
    pick(referee.numbers, "Save: Poison")
    with answering(filling("Override", **{"The referee’s number": 3})):
        click(referee, "Override…")
    assert saves(saved(window, cleric)) == "3/14/15/16/16"
    assert "3*" in sheet_text(window)


def test_found_magic_is_unidentified_until_the_referee_says(window):
    add(window, hero())
    gear = tab(window, "Gear")
    with answering(filling("Add", Kind="Ring", Item="Ring of Protection", It_seems_to_be="a tin ring")):
        click(gear, "Magic item…")
    gear_action(window, "a tin ring", "Worn")
    assert (gear.totals.figures["AC"].text(), "Protection" in sheet_text(window)) == ("9", False)

    def edit(dialog):
        assert not dialog.true_name.isVisible()
        click(dialog, "Referee: show what it really is")
        assert dialog.true_name.isVisible()
        dialog.reject()

    with answering(edit):
        gear_action(window, "a tin ring", "Edit…")
    referee = tab(window, "Referee")
    assert ["AC", "8", "8 = unarmoured 9, Ring of Protection -1"] in cells(referee.numbers)
    pick(referee.unknown, "a tin ring")
    click(referee, "Identify")
    assert "Ring of Protection" in sheet_text(window)


def test_an_item_of_ones_own(window):
    ivo = add(window, hero())
    gear = tab(window, "Gear")
    with answering(
        filling(
            "Keep", "It is magic", Name="Old Faithful", It_works_as="Mace", Plus_of_the_weapon_or_armour=2
        )
    ):
        click(gear, "Own item…")
    assert "To hit: 2 = base 0, magic +2" in gear.findChild(GearRow).line.working
    before = saved(window, ivo)
    with answering(filling("Keep")):
        gear_action(window, "Old Faithful", "Edit…")
    assert saved(window, ivo) == before
    gear_action(window, "Old Faithful", "Drop")
    assert saved(window, ivo).items == ()


def test_an_item_of_ones_own_can_lend_dice_and_a_move(window):
    add(window, hero())
    gear = tab(window, "Gear")
    with answering(
        filling("Keep", "It is magic", Name="Hurry", It_works_as="Mace", Dice_of_damage=3, Moves_at=27)
    ):
        click(gear, "Own item…")
    gear_action(window, "Hurry", "In hand")
    assert "3d6" in sheet_text(window)
    assert "27" in sheet_text(window)


def test_the_spell_book(window):
    mage = add(window, hero("Human", MU))
    spells = tab(window, "Spells")
    with answering(filling("Add to book", Name="Ivo's Itch")):
        click(spells, "Own spell…")
    pick(spells.known, "Sleep")
    for text in ("Add to book", "Prepare", "Prepare"):
        click(spells, text)
    assert spells.refusal_bar.message_label.text() == "This caster prepares 1 spell of level 1 a day."
    assert [
        [each.name for each in part]
        for part in (saved(window, mage).spell_book, saved(window, mage).prepared)
    ] == [["Ivo's Itch", "Sleep"], ["Sleep"]]


def test_training_with_real_dice_a_style_point_and_undo(window):
    _, primary = adopt(window, hero(gp=100))
    window.editor.style_points.setValue(2)
    entourage = window.editor
    window.workspace.select(primary)
    levels = tab(window, "Experience")
    with answering(filling("Keep", XP=200, What_for="A typo")):
        click(levels, "Add entry…")
    click(levels, "Train early…")
    assert "1,800 to go" in levels.refusal_bar.message_label.text()
    pick(levels.ledger.entries, "A typo")
    with answering(filling("Keep", XP=2000)):
        click(levels, "Correct…")
    toggle_own_dice()
    with answering(throwing("4 5"), filled("Done"), throwing("6 5")):
        click(levels, f"Train as {FM}")
        assert hp(saved(window, primary)) == 9
        click(levels, "Re-roll for a Style Point")
    choose(window, "Edit", "Undo")
    choose(window, "Edit", "Redo")
    assert (hp(saved(window, primary)), saved(window, primary).gp) == (11, 80)
    with answering(message("Fighting Man 2", "Drained: lose the XP too")):
        click(levels, "Lose a level…")
    assert (hp(saved(window, primary)), saved(window, primary).xp_in(FM)) == (7, 0)
    window.workspace.select(window.editor.character.entourage_id)
    assert entourage.style_points.value() == 1


def test_wounds_rest_death_and_raising(window):
    ivo = add(window, hero(scores=(10, 10, 10, 13, 10, 10)))
    status = tab(window, "Play")
    status.amount.setValue(6)
    click(status, "Wound")

    def rest(dialog):
        dialog.form.fields["days"].setValue(4)
        dialog.roll.click()
        dialog.accept()

    with answering(rest):
        click(status, "Bed rest…")
    assert status.hp.text() == "4"
    with answering(filling("Only bury", How="A pit"), filling("Roll")):
        click(window.editor, "Died…")
        assert on_disk(window).get(Character, ivo).dead
        click(window.editor, "Raise…")
    assert (on_disk(window).get(Character, ivo).dead, status.hp.text()) == (False, "1")


@pytest.mark.parametrize("title", ["Gear", "Experience", "Play", "Referee"])
def test_each_tab_fits_and_shows_a_monster_that_has_joined(window, title):
    adopt(window, hero(gp=100))
    with answering(
        filling("Make the offer", Kind="Goblin", Name="Snag"),
        throwing("4", "5 5", "3 3 3"),
    ):
        toggle_own_dice()
        click(window.editor, "A monster…")
    [goblin] = window.editor.lineup.henchmen
    assert (goblin.hero.race_and_class, hp(goblin.hero), goblin.hero.loyalty.total) == (
        "Goblin, 1-1 HD",
        3,
        9,
    )
    window.workspace.select(goblin.id)
    assert tab(window, title).isVisible()
    assert window.editor.minimumSizeHint().width() <= 700
    assert window.editor.minimumSizeHint().height() <= 640


def test_henchmen_hired_with_real_dice_are_not_all_of_one_name(window):
    adopt(window, hero(gp=5_000))
    toggle_own_dice()
    names, entourage = set(), window.workspace.selected_id

    def roll_fives(dialog):
        while dialog.isVisible():
            dialog.field.setText(" ".join(str(min(5, dialog.question.sides)) * dialog.question.count))
            click(dialog, "Next")

    for _ in range(6):
        with answering(roll_fives):
            click(window.editor, "Hire one")
        names.add(window.editor.lineup.henchmen[0].name)
        window.workspace.undo()
        window.workspace.select(entourage)
    assert len(names) > 1


def test_the_play_tab_spells_out_fc(window):
    add(window, hero(gear=["Sword"]))
    notes = [each.face.note for each in tab(window, "Play").findChildren(RollButton)]
    assert any("fighting capability (FC) 1" in note for note in notes)
