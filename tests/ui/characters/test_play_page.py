"""The page to play from, and what follows an adventure on the living sheet."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from delvebook.characters.character import Character
from delvebook.characters.magic import MagicItem
from delvebook.characters.sheet import Figure, Grid, Sheet
from delvebook.core.records import Change
from delvebook.operations import play
from delvebook.operations.characters import apply_adventure
from delvebook.systems import SYSTEMS, rule_set
from delvebook.systems.play import WanderingCheck
from delvebook.systems.solstice import delving
from delvebook.systems.solstice.adventure import Adventure, Participant
from delvebook.systems.solstice.burden import unburdened
from delvebook.systems.solstice.gear import receive
from delvebook.systems.solstice.hero import Hero, SpellName
from delvebook.systems.solstice.operations import prepare_spell
from delvebook.systems.solstice.pages.report import settlement
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.characters.gear_rows import GearRow
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.kit.theme import metrics_for
from delvebook.ui.play import widgets
from delvebook.ui.play.runner import PlayRunner
from delvebook.ui.play.widgets import Face, RollButton
from tests.support.dialogs import answering, click, file_named, find_button, throwing, toggle_own_dice
from tests.support.records import BOOK, character
from tests.support.screens import add, field, filled, lines, pdf_text, pick, saved_heroes, turn_to
from tests.support.solstice import hero, item
from tests.support.solstice_window import adopt
from tests.support.window import choose, on_disk
from tests.ui.wizard.test_wizard import activate

every_system = pytest.mark.parametrize("system", SYSTEMS)
CASTERS = {"solstice": {"character_class": "Magic User"}, "searchers": {"character_class": "Wizard"}}
POTION = MagicItem(name="Potion of Healing", apparent="a red potion", heals="1d6+1", consumable=True)


def revise(window, **fields):
    editor = window.editor
    window.workspace.edit(lambda: Change("Set", [replace(editor.hero, **fields).stored_in(editor.character)]))


def caster(window, name, level, *spells):
    add(
        window,
        character("Ann", "solstice", character_class=name, race="Human", alignment="Lawful", level=level),
    )
    revise(window, prepared=spells)
    return window.editor.tab


@every_system
@pytest.mark.parametrize(("size", "level"), [((1366, 740), 9), ((960, 540), 1)])
def test_the_page_needs_no_scrolling_on_a_laptop(window, qtbot, system, size, level):
    # The smallest window is just enough for lines of 14 pixels, and a taller font needs more.
    window.resize(size[0], max(size[1], 540 * window.fontMetrics().height() // 14))
    add(window, character("Ann", system, level=level, **CASTERS.get(system, {})))
    QTest.qWait(20)
    area = window.editor.tab.area
    qtbot.waitUntil(lambda: area.verticalScrollBar().maximum() == area.horizontalScrollBar().maximum() == 0)


@pytest.mark.parametrize("width", [1366, 1500, 1726])
def test_no_button_of_the_sample_s_characters_is_cut(window, monkeypatch, width):
    """The widest leaves the page what a laptop does with the preview shut."""
    choose(window, "File", "Open the sample campaign")
    window.resize(width, 740)
    painted = []
    monkeypatch.setattr(widgets, "paint_line", lambda _, box, *words: painted.append((box.width(), *words)))
    for each in window.workspace.records.all(Character):
        window.workspace.select(each.id)
        page = window.editor.tab
        click(page, "Wound")
        if each.name == "Ilvane":
            click(page, "Sling")
            assert find_button(page, "Gather missiles")
        page.refresh(window.editor.character, window.editor.hero)
        QTest.qWait(20)
        painted.clear()
        page.grab()
        assert len(painted) > 20
        cut = [text for room, text, role, _ in painted if metrics_for(role).horizontalAdvance(text) > room]
        assert (each.name, cut) == (each.name, [])


def test_casting_a_spell_moves_no_other(qtbot):
    qtbot.addWidget(grid := widgets.Grid("Spells", lambda: RollButton("line"), 10))
    grid.show()
    names = ("Sleep", "Protection from Evil", "Light")
    for width in range(200, 500, 7):
        places = []
        for value in ("1", "cast"):
            grid.show_faces([Face(name, name, value) for name in names])
            grid.resize(width, 200)
            QTest.qWait(1)
            places.append([each.geometry() for each in grid.cells(3)])
        assert places[0] == places[1]
        grid.show_faces([Face(name, "Another's") for name in names])


@every_system
def test_a_wound_a_torch_and_an_attack_are_one_click_each(window, system):
    add(
        window,
        made := character(
            "Ann",
            system,
            gear=("Sword",),
            **({"character_class": "Fighting Man"} if system == "solstice" else {}),
        ),
    )
    page, upkeep = window.editor.tab, rule_set(system).upkeep
    most = int(page.hp.text())
    for text in ("Wound", "Wound", "Heal", *["Torches: one more"] * 3, "Torches: one less", "Sword"):
        click(page, text)
    [saved] = saved_heroes(window)
    had = upkeep.supplies(rule_set(system).hero(made), BOOK)["Torches"]
    assert (int(page.hp.text()), upkeep.supplies(saved, BOOK)["Torches"]) == (
        most - min(2, most) + 1,
        had + 2,
    )
    result = field(page, "Sword").face.result
    assert result.startswith(("Hits AC 9 for", "Misses AC 9"))
    assert result in page.log.view.toPlainText()


def test_a_torch_comes_out_of_the_adventurers_pack_and_none_from_nothing(window):
    add(window, character("Ann", "solstice", gear=("Adventurer's Pack",)))
    for _ in range(7):
        click(window.editor.tab, "Torches: one less")
    assert [field(window.editor.tab, name).face.value for name in ("Torches", "Rations")] == ["0", "7"]


def test_the_last_flask_of_a_lantern_s_oil_can_be_counted_back(window):
    add(window, character("Ann", "solstice", gear=("Lantern", "Flask of Oil")))
    click(window.editor.tab, "Oil: one less")
    assert window.editor.tab.rules.upkeep.supplies(saved_heroes(window)[0], BOOK)["Oil"] == 0
    click(window.editor.tab, "Oil: one more")
    assert field(window.editor.tab, "Oil").face.value == "1"


def test_wounds_are_stanched_once_until_there_is_a_new_one(window):
    page = caster(window, "Cleric", 9)
    page.amount.setValue(8)
    click(page, "Wound")
    toggle_own_dice()
    for wounds in (5, 10):
        with answering(throwing(2)):
            click(page, "Stanch wounds")
        assert saved_heroes(window)[0].wounds == wounds
        assert page.care.isHidden()
        click(page, "Wound")
    add(window, character("Bob", "solstice"))
    assert window.editor.tab.amount.value() == 1


def test_casting_greys_one_slot_rolls_its_dice_and_a_new_day_restores_it(window):
    ball = SpellName(3, "Fire Ball")
    page = caster(window, "Magic User", 6, ball, ball)
    first, second = page.spells.findChildren(RollButton)[:2]
    toggle_own_dice()
    with answering(throwing("1 2 3 4 5 6")):
        first.click()
    assert (first.face.spent, first.face.result, second.face.spent) == (True, "21 damage", False)
    first.click()
    assert saved_heroes(window)[0].cast == (ball,)
    click(page, "New day")
    assert (first.face.spent, saved_heroes(window)[0].prepared) == (False, (ball, ball))


def test_a_cure_is_offered_to_whoever_is_hurt(window):
    page = caster(window, "Cleric", 4, SpellName(1, "Cure Light Wounds"))
    revise(window, wounds=6)
    toggle_own_dice()
    with answering(throwing(3)):
        click(page, "Cure Light Wounds")
    [heal] = [each for each in page.log.findChildren(RollButton) if each.isVisible()]
    heal.click()
    assert saved_heroes(window)[0].wounds == 2


@every_system
def test_a_healing_potion_heals_and_only_the_referee_learns_its_name(window, system):
    rules, made = rule_set(system), character("Ann", system, level=9, magic=0)
    add(window, replace(rules.inventory.add_magic(rules.hero(made), BOOK, POTION), wounds=8).stored_in(made))
    toggle_own_dice()
    with answering(throwing(4)):
        click(window.editor.tab, "a red potion")
    assert saved_heroes(window)[0].wounds == 3
    assert window.editor.tab.potions.isHidden()
    assert "Potion of Healing" not in window.editor.tab.log.view.toPlainText()
    turn_to(window.editor, "Referee")
    assert "a red potion. Really Potion of Healing." in window.editor.tab.used.text()
    window.workspace.undo()
    assert window.editor.tab.used.isHidden()


@every_system
def test_a_wound_moves_no_button(window, system):
    window.resize(1366, 740)
    add(window, character("Ann", system, level=3))
    page = window.editor.tab
    QTest.qWait(20)
    tops = page.attacks.y(), page.rest.y()
    click(page, "Wound")
    QTest.qWait(20)
    assert (page.attacks.y(), page.rest.y()) == tops


def test_a_follower_is_wounded_from_his_leaders_page(window):
    _, primary, henchman = adopt(window, hero(), henchmen=[hero()])
    window.workspace.select(primary)
    click(window.editor.tab, "Henchman 1: one less")
    assert Hero.of(on_disk(window).get(Character, henchman)).wounds == 1


def test_gear_is_grouped_and_coins_are_weighed(window):
    add(window, rule_set("solstice").new_character("Ann", hero(gp=400, gear=["Sword", "Leather", "Dagger"])))
    tab = turn_to(window.editor, "Gear")
    click(tab, "Wield Dagger")
    rows = {each.line.name: each.line for each in tab.findChildren(GearRow) if each.isVisible()}
    assert {name: line.group for name, line in rows.items()} == {
        "Dagger": "hand",
        "Leather": "worn",
        "Sword": "pack",
        "Coins": "pack",
    }
    assert rows["Coins"].bulk == "20 lb"
    click(tab, "Leave Coins")
    assert (saved_heroes(window)[0].gp, saved_heroes(window)[0].home_gp) == (0, 400)


def test_gaining_xp_adds_the_bonus_and_training_shows_what_changed_and_offers_spells(window):
    mage = hero("Human", "Magic User", scores=(10, 15, 10, 10, 10, 10), gp=100)
    add(
        window,
        made := rule_set("solstice").new_character("Ann", replace(mage, spell_book=(SpellName(1, "Sleep"),))),
    )
    tab, listing = turn_to(window.editor, "Experience"), window.session.campaign_list
    assert listing.advancement(listing.entries[made.id]) == ""
    with answering(filled("Gain it", XP_earned=2_300)):
        click(tab, "Gain XP…")
    assert (saved_heroes(window)[0].xp, listing.advancement(listing.entries[made.id])) == (2_530, "May train")

    def trained(dialog):
        assert ["Level 1 spells a day", "1", "2"] in lines(field(dialog, "What changed"))
        assert "Puts to sleep" in lines(field(dialog, "Spells"))[0][2]
        pick(dialog, "Spells", "Sleep", column=1)
        click(dialog, "Prepare")
        click(dialog, "Done")

    with answering(trained):
        click(tab, "Train as Magic User")
    assert saved_heroes(window)[0].prepared == (SpellName(1, "Sleep"),)


@pytest.mark.parametrize("gp", [0, 30, 900, 50_000])
@pytest.mark.parametrize("suits", [0, 3])
def test_what_would_slow_him_stays_at_home_and_nothing_is_lost(gp, suits):
    before = hero(gear=["Sword", "Leather"])
    laden = before.gaining("Loot", coin=gp)
    for _ in range(suits):
        laden = receive(laden, replace(item("Plate Mail"), place="stowed"))
    after, _ = unburdened(before, laden, BOOK)

    def move(each):
        return delving.move(Profile(each, BOOK)).total

    assert (move(after), after.funds, sum(each.count for each in after.items)) == (12, gp, 2 + suits)
    assert not after.home_gp or move(after.gaining("One more", coin=1)) < 12


def test_after_a_death_the_pdf_has_the_heir_who_can_still_move(window, tmp_path):
    _, primary, heir = adopt(window, hero(gp=9_000, gear=["Plate Mail"]), [hero()])
    window.workspace.select(primary)
    with answering(filled("Replace and export PDF"), file_named(tmp_path / "new.pdf")):
        click(window.editor, "Died…")
    records, text = on_disk(window), " ".join(pdf_text(tmp_path / "new.pdf")).casefold()
    assert all(each.name.casefold() in text for each in records.all(Character)[1:])
    assert len(pdf_text(tmp_path / "new.pdf")) >= 2
    inheritor = Hero.of(records.get(Character, heir))
    assert (inheritor.funds, delving.move(Profile(inheritor, BOOK)).total) == (9_000, 12)


@every_system
def test_a_players_copy_lists_an_unidentified_potion_and_no_ring(window, system):
    rules, made = rule_set(system), character("Ann", system)
    own = rules.hero(made)
    for each in (POTION, MagicItem(name="Ring of Weakness", apparent="a plain band")):
        own = rules.inventory.add_magic(own, BOOK, each)
    copy = rules.players_copy(own.stored_in(made))
    assert b"Healing" not in bytes(copy.payload)
    assert rules.hero(copy).with_secrets_of(own, []) == own
    add(window, copy)
    assert [each.face.name for each in window.editor.tab.potions.findChildren(RollButton)] == ["a red potion"]
    click(window.editor.tab, "a red potion")
    assert "a red potion" not in [
        each.name for each in rules.inventory.belongings(saved_heroes(window)[0], BOOK)
    ]


@every_system
def test_every_check_shows_its_figure(window, system):
    add(window, character("Ann", system))
    faces = [each.face for each in window.editor.tab.checks.findChildren(RollButton)]
    assert faces
    assert [face.name for face in faces if not face.value] == []


def test_a_task_with_no_chance_of_its_own_shows_the_one_that_a_click_rolls(window):
    add(window, rule_set("solstice").new_character("Ann", hero("Dwarf")))
    page = window.editor.tab
    shown = [field(page, name).face.value for name in ("Climb", "Hide", "Sneak")]
    assert shown == ["≈3 in 6", "≈2 in 6", "≈5 in 6"]
    toggle_own_dice()
    with answering(throwing(3)):
        click(page, "Climb")
    assert "Rolled 3; needs 3 or less (base 2, Dwarf +1)" in page.log.view.toPlainText()


@pytest.mark.parametrize(
    ("system", "weapon", "told"),
    [
        ("gearing", "Dagger", "Damage, lower of 2d6: rolled 5, 2."),
        ("searchers", "Sword", "Damage: rolled 5, 2; dice that match add up, and the best is 5."),
    ],
)
def test_the_log_says_how_damage_came_from_the_dice(window, system, weapon, told):
    add(window, character("Ann", system, gear=(weapon,)))
    toggle_own_dice()
    with answering(throwing(19, "5 2")):
        click(window.editor.tab, weapon)
    assert told in window.editor.tab.log.view.toPlainText()


@pytest.mark.parametrize("width", [100, 180, 360])
def test_a_long_result_leaves_the_name_of_its_button_whole(qtbot, monkeypatch, width):
    qtbot.addWidget(made := RollButton("line"))
    rooms = {}
    monkeypatch.setattr(widgets, "paint_line", lambda _, box, text, *__: rooms.update({text: box.width()}))
    made.show_face(Face("", "New day", result="Every spell is ready again"))
    made.resize(width, 24)
    made.grab()
    assert rooms["New day"] >= made.fontMetrics().horizontalAdvance("New day")
    assert ("Every spell is ready again" in rooms) == (width > 100)


@every_system
def test_powers_have_room_to_be_read(window, qtbot, system):
    window.resize(1366, 740)
    add(window, character("Ann", system, **CASTERS.get(system, {})))
    page = window.editor.tab
    qtbot.waitUntil(lambda: min(page.powers.height(), page.log.height()) > 6 * page.fontMetrics().height())
    assert page.powers.verticalScrollBar().value() == 0
    assert page.powers.toPlainText().count("\n") > 2


def test_an_attack_row_grows_to_hold_a_long_note(qtbot):
    qtbot.addWidget(made := RollButton("row"))
    made.resize(240, 40)
    made.show_face(Face("", "Spear", note="1d6"))
    one_line = made.sizeHint().height()
    made.show_face(Face("", "Spear", note="The attack may wait for a foe to come near. " * 3))
    assert made.sizeHint().height() > one_line + made.fontMetrics().height()


def test_a_table_breaks_no_name_in_the_middle(qtbot):
    qtbot.addWidget(view := SheetView())
    view.resize(300, 300)
    grid = Grid("Shares", ("Name", *"ABCDE"), (("Ann Featherstonehaugh", *["100 200"] * 5),))
    view.show_sheet(Sheet("", "", (), (grid,)))
    view.show()
    QTest.qWait(1)
    block = view.document().find("Feather").block()
    assert block.layout().lineForTextPosition(block.length() - 2).textStart() in (0, len("Ann "))


def test_a_new_scratch_does_not_open_old_wounds_to_stanching(window):
    page = caster(window, "Cleric", 9)
    toggle_own_dice()
    for points, left in ((8, 4), (1, 4)):
        page.amount.setValue(points)
        click(page, "Wound")
        with answering(throwing(3)):
            click(page, "Stanch wounds")
        assert saved_heroes(window)[0].wounds == left


def test_wounds_that_he_came_with_cannot_be_stanched(window):
    ann = character("Ann", "solstice", level=9)
    add(window, replace(Hero.of(ann), wounds=5).stored_in(ann))
    page = window.editor.tab
    assert page.care.isHidden()
    click(page, "Wound")
    click(page, "Stanch wounds")
    assert saved_heroes(window)[0].wounds == 5


def test_it_is_too_late_to_stanch_or_gather_arrows_after_the_adventure(window):
    add(
        window,
        character(
            "Ann", "solstice", character_class="Fighting Man", race="Human", gear=("Long Bow", "Arrows")
        ),
    )
    page = window.editor.tab
    click(page, "Wound")
    click(page, "Long Bow")
    assert not page.care.isHidden()
    went, records = Adventure(party=(Participant(page.character_id),)), window.workspace.records
    window.workspace.edit(lambda: apply_adventure(went, settlement(went, records, BOOK), records))
    assert page.care.isHidden()


@pytest.mark.parametrize("later", ["turn", "night", "new day"])
def test_the_chance_to_stanch_is_lost_if_it_is_not_taken(window, later):
    page, act = caster(window, "Cleric", 9, SpellName(1, "Light")), PlayRunner(window.workspace).act
    act(play.choose_party, [page.character])
    act(play.set_wandering_check, WanderingCheck(every=1, chance=0))
    click(page, "Wound")
    assert not page.care.isHidden()
    if later == "new day":
        click(page, "New day")
    else:
        act(play.pass_turn if later == "turn" else play.camp)
    assert page.care.isHidden()


def test_a_double_click_or_a_second_enter_begins_no_second_day(window, qtbot):
    add(window, character("Ann", "searchers"))
    page = window.editor.tab
    activate(window, qtbot)
    find_button(page, "New day").setFocus()
    for _ in range(2):
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return)
    QTest.mouseDClick(find_button(page, "New day"), Qt.MouseButton.LeftButton)
    QTest.mouseRelease(find_button(page, "New day"), Qt.MouseButton.LeftButton)
    assert page.log.view.toPlainText().count("New day") == 1


@pytest.mark.parametrize("key", ["bed rest", "stanch", "cast:0"])
def test_enter_closes_the_roll_dialog_after_what_is_done_once(window, key):
    page = caster(window, "Cleric", 9, *[SpellName(1, "Light")] * 2)
    click(page, "Wound")
    closed = []

    def enter_twice(dialog):
        for _ in range(2):
            QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
        closed.append(dialog.isHidden())
        dialog.accept()

    with answering(enter_twice):
        page.roll_figure(Figure("", "", key=key))
    assert (closed, page.log.view.toPlainText().count("Ann:")) == ([True], 1)


def test_undo_takes_a_bed_rest_and_a_spell_with_no_dice_out_of_the_last_rolls(window):
    page = caster(window, "Cleric", 9, SpellName(1, "Light"))
    click(page, "Light")
    with answering(lambda dialog: (dialog.roll.click(), dialog.accept())):
        click(page, "Bed rest…")
    for listed in (2, 1):
        assert page.log.view.toPlainText().count("Ann:") == listed
        choose(window, "Edit", "Undo")
    assert page.log.view.toPlainText() == ""


def test_a_spell_that_is_not_in_the_book_is_refused_with_the_way_to_add_it(window):
    caster(window, "Magic User", 3)
    revise(window, spell_book=(SpellName(1, "Sleep"),))
    turn_to(window.editor, "Spells")
    spells = window.editor.tab
    spells.attempt(prepare_spell, SpellName(2, "Levitate"))
    assert "use Add to book" in spells.refusal_bar.message_label.text()
    click(spells, "The referee allows it")
    assert spells.hero.overruled[-1] == "Levitate is not among the spells that this caster knows."


@pytest.mark.parametrize("system", ["solstice", "gearing"])
def test_no_warning_or_refusal_moves_the_shop(window, system):
    add(window, character("Ann", system))
    turn_to(window.editor, "Gear")
    tab = window.editor.tab
    click(tab, "Shop")
    pick(tab, "Shop", "Dagger")
    QTest.qWait(20)
    place = tab.shop.geometry()
    for way, message in (("Add free", tab.totals.caution), ("Buy", tab.refusal_bar.message_label)):
        tab.count.setValue(999)
        click(tab, way)
        QTest.qWait(20)
        assert (message.isVisible(), tab.shop.geometry()) == (True, place)
