from random import Random

import pdfplumber
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from delvebook.characters.character import Character
from delvebook.systems.solstice.lineup import Lineup
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.plugin import RULES
from delvebook.systems.solstice.tables import ABILITIES
from delvebook.ui.wizard.start import open_wizard
from delvebook.ui.wizard.wizard import CharacterWizard
from tests.support.dialogs import answering, click, file_named, find_button
from tests.support.screens import field
from tests.support.solstice import BOOK, hero, hp
from tests.support.solstice_window import adopt, cells, pick
from tests.support.window import choose, on_disk
from tests.support.wizard import snags, step, step_names


def begin(window, scores=None, seed=1):
    open_wizard(window.workspace, window, "solstice", Draft(seed=seed))
    wizard = window.findChildren(CharacterWizard)[-1]
    for box, score in zip(wizard.current.scores, scores or (), strict=False):
        box.setValue(score)
    return wizard


def newest(window):
    return window.workspace.records.all(Character)[-1]


def test_case_2_through_the_wizard_to_a_pdf_and_the_reopened_file(window, open_window, tmp_path):
    wizard = begin(window, (13, 13, 12, 15, 9, 10))
    step(wizard, "Next", "Human", "Next", "Fighting Man", "Next")
    step(wizard, *["Trade 2 INT for 1 STR"] * 2, "Trade 3 WIS for 1 STR")
    assert not find_button(wizard, "Trade 2 INT for 1 STR").isEnabled()
    step(wizard, "Next", "Neutral", "Name and look")
    field(wizard, "Name").setText("Zośka <the Bold>")
    step(wizard, "Gold and gear")
    page = wizard.current
    page.gold.setValue(110)
    for name in ("Leather", "Shield", "Sword", "Adventurer's Pack", "Plate Mail"):
        page.shop.search.setText(name)
        pick(page.shop.wares, name)
        step(wizard, "Buy")
    assert "costs 500 gp" in page.message_label.text()
    assert [figure.text() for figure in page.totals.figures.values()] == ["40 gp", "5", "77 lb", "9"]
    step(wizard, "The sheet", "Finish")

    with answering(lambda dialog: click(dialog, "Export PDF…"), file_named(tmp_path / "sheet.pdf")):
        choose(window, "File", "Export PDF")
    with pdfplumber.open(tmp_path / "sheet.pdf") as pdf:
        [text] = [page.extract_text() for page in pdf.pages]
    assert all(
        words in text
        for words in ("Zośka <the Bold>", "16 9 9 15 9 10", "leather 7, shield -1", "14 15 16 17 18")
    )
    path = window.workspace.campaign.path
    window.close()
    found = RULES.facts(newest(open_window(path)), BOOK)
    assert [found[key] for key in ("alignment", "hp", "ac", "gold", "load_lb")] == ["Neutral", 8, 5, 40, 77]


def test_back_neither_loses_doubles_nor_rerolls(window):
    step(begin(window), "Next", "Elf", "Finish for me")
    straight = newest(window)
    wizard, chance = begin(window), Random(1)
    step(
        wizard,
        "Roll as a Kobold",
        "Roll as a Kobold",
        "Next",
        "Elf",
        "Next",
        "Back",
        "Dwarf",
        "Next",
        "Back",
        "Elf",
    )
    for _ in range(30):
        wizard.back() if chance.random() < 0.4 or wizard.steps[-2] is wizard.current else wizard.next()
    finish = find_button(wizard, "Finish for me")
    for _ in range(2):
        finish.click()
    assert [(each.name, bytes(each.payload)) for each in on_disk(window).all(Character)] == [
        (straight.name, bytes(straight.payload))
    ] * 2


@pytest.mark.parametrize("pages", range(7))
def test_finish_for_me_on_any_page(window, pages):
    wizard = begin(window, (9, 14, 9, 9, 9, 9))
    for choices in [(), ("Human",), ("Magic User",), (), (), (), ()][:pages]:
        step(wizard, *choices, "Next")
    step(wizard, "Finish for me")
    found = RULES.facts(newest(window), BOOK)
    assert (found["abilities"]["cha"], bool(found["attacks"]), window.editor.record_id) == (
        9,
        True,
        newest(window).id,
    )


def test_closed_choices_say_why_and_the_referee_may_open_them(window):
    wizard = begin(window, (19, 13, 9, 12, 9, 8))
    step(wizard, "Next")
    assert "STR must be from 3 to 18, not 19" in wizard.current.message_label.text()
    wizard.current.scores[0].setValue(10)
    step(wizard, "Next", "Faun", "Next")
    assert wizard.current.why_closed.text().startswith("A Faun needs DEX 12 (not 9)")
    assert wizard.current.message_label.text() == "Faun is closed to this character. Choose another."
    step(wizard, "Human", "Next", "Barbarian")
    assert "trades 4 INT for 2 STR" in wizard.current.meaning.toPlainText()
    step(wizard, "Templar", "Next")
    assert wizard.current.step_name == "Class"
    step(wizard, "Referee’s override", "Finish for me")
    assert RULES.hero(newest(window)).overruled == ("A Templar needs WIS 12 (not 9) and CHA 12 (not 8).",)


def test_a_choice_says_what_it_means_in_play_and_the_best_fit_is_marked(window):
    wizard = begin(window, (9, 9, 15, 9, 9, 13))
    step(wizard, "Class")
    best = [row.title for row in wizard.current.options.rows if "best" in row.badge]
    assert (best, wizard.current.title.text()) == (["Cleric", "Templar", "Shaman"], "Cleric")
    step(wizard, "Templar")
    said = wizard.current.meaning.toPlainText()
    for words in (
        "+2 to hit undead",
        "Sword or two handed sword",
        "Tithes half",
        "1,500",
        "no spells until level 4",
    ):
        assert words in said


@pytest.mark.parametrize(
    ("choices", "between"),
    [
        (("Race", "Dwarf"), ["Race", "Alignment", "Gold and gear"]),
        (("Class", "Templar"), ["Race", "Class", "Gold and gear"]),
        (
            ("Class", "Fighting Man", "Back", "Elf"),
            ["Race", "Trade scores", "Alignment", "Gold and gear", "Spells"],
        ),
        (("Roll as a Kobold",), ["Class", "Alignment", "Gold and gear"]),
    ],
)
def test_a_page_that_holds_no_decision_is_skipped(window, choices, between):
    wizard = begin(window, (11, 9, 11, 9, 9, 13) if "Templar" not in choices else (11, 9, 12, 9, 9, 13))
    step(wizard, *choices)
    assert step_names(wizard) == ["The dice", *between, "Name and look", "The sheet"]


def buy(wizard, *names):
    for name in names:
        wizard.current.shop.search.setText(name)
        pick(wizard.current.shop.wares, name)
        step(wizard, "Buy")


def test_the_shop_has_groups_quantities_and_traits(window):
    wizard = begin(window, (12, 9, 9, 9, 9, 9))
    step(wizard, "Gold and gear")
    shop, shelves = wizard.current.shop, {}
    for place in range(shop.shelf.count()):
        shop.shelf.setCurrentIndex(place)
        shelves |= {row[0]: (shop.shelf.tabText(place), row[-1]) for row in cells(shop.wares)}
    assert (shelves["Torches ×6"][0], shelves["Large Galley"][0]) == ("Supplies", "Transport")
    assert "2d6 if set against a charge" in shelves["Spear"][1]
    wizard.current.count.setValue(3)
    shop.search.setText("Torches")
    pick(shop.wares, "Torches ×6")
    step(wizard, "Buy")
    assert cells(wizard.current.belongings)[0][0] == "Torches ×18"


def test_gear_that_a_change_of_class_makes_useless_is_offered_back(window):
    wizard = begin(window, (12, 12, 9, 9, 9, 9))
    step(wizard, "Class", "Fighting Man", "Gold and gear")
    wizard.current.gold.setValue(100)
    buy(wizard, "Leather", "Dagger", "Short Bow")
    step(wizard, "Class", "Magic User", "Gold and gear", "Return for 40 gp")
    assert [row[0] for row in cells(wizard.current.belongings)] == ["Dagger"]
    assert wizard.current.totals.figures["Gold"].text() == "97 gp"


def test_what_is_amiss_is_mended_from_the_last_page(window):
    wizard = begin(window, (12, 9, 9, 9, 9, 9))
    step(wizard, "Gold and gear")
    wizard.current.gold.setValue(100)
    buy(wizard, "Short Bow")
    step(wizard, "The sheet")
    assert snags(wizard) == ["A short bow with no arrows.", "No light.", "No food."]
    step(wizard, "Buy arrows, 1 gp", "Buy torches, 1 gp", "Buy rations, 5 gp")
    assert snags(wizard) == ["A light, and nothing to light it with."]
    step(wizard, "Buy tinderbox, 1 gp")
    assert snags(wizard) == []
    step(wizard, "Finish")
    assert RULES.facts(newest(window), BOOK)["gold"] == 67


def test_a_spell_shows_its_range_and_takes_the_place_of_the_one_that_was_picked_for_him(window):
    wizard = begin(window, (9, 14, 9, 9, 9, 9))
    step(wizard, "Class", "Spells", "Read Magic")
    charm = next(row for row in wizard.current.spells.rows if row.title == "Charm Person")
    assert (charm.badge, "obeys" in charm.caption) == ("Range: 120 ft · Duration: until dispelled", True)
    step(wizard, "Finish for me")
    assert RULES.facts(newest(window), BOOK)["spells"] == ["Read Magic"]


def test_with_one_slot_the_spell_that_is_lit_is_the_one_prepared(window):
    wizard = begin(window, (9, 14, 9, 9, 9, 9))
    step(wizard, "Class", "Spells")
    page = wizard.current
    for _ in range(3):
        assert page.spells.currentItem().text() == page.decided()
        QTest.keyClick(page.spells, Qt.Key.Key_Up)


def test_each_click_on_a_spell_fills_a_slot_and_prepare_repeats_it(window):
    wizard = begin(window, (9, 14, 9, 9, 9, 9))
    field(wizard, "Level").setValue(2)
    step(wizard, "Class", "Spells", "Read Languages", "Read Magic", "Read Magic")
    assert wizard.current.decided() == "Read Languages and Read Magic"
    step(wizard, "Prepare", "Finish for me")
    assert [each.name for each in RULES.hero(newest(window)).prepared] == ["Read Magic"] * 2


def test_a_bonus_that_needs_a_trade_says_so(window):
    wizard = begin(window, (14, 9, 12, 8, 13, 11))
    step(wizard, "Class")
    fits = {row.title: row.caption.split("\n")[-1] for row in wizard.current.options.rows}
    assert (fits["Fighting Man"], fits["Scout"]) == ("Earns 10% more XP by trading", "Earns 5% more XP")


def test_every_shelf_of_the_shop_shows_on_a_small_screen(window):
    wizard = begin(window)
    step(wizard, "Gold and gear")
    wizard.resize(944, 492)
    QTest.qWait(20)
    shelf = wizard.current.shop.shelf
    assert (wizard.width(), shelf.tabRect(shelf.count() - 1).right() < shelf.width()) == (944, True)


def test_a_higher_level_with_real_dice(window):
    wizard = begin(window, (9, 9, 9, 15, 9, 9))
    field(wizard, "Level").setValue(7)
    step(wizard, "Next", "Dwarf")
    assert "stops at Fighting Man 6" in wizard.current.why_closed.text()
    step(wizard, "Back")
    field(wizard, "Level").setValue(2)
    step(wizard, "Next", "Dwarf", "Hit points")
    page = wizard.current
    page.dice.setText("5 4")
    step(wizard, "Finish for me")
    assert RULES.facts(newest(window), BOOK)["hp"] == 11


@pytest.mark.parametrize(("ending", "points", "lines"), [("Finish for me", 1, 9), ("Cancel", 2, 10)])
def test_a_stat_line_and_style_point_are_spent_only_on_finishing(window, ending, points, lines):
    house_id, _ = adopt(window, hero())
    window.editor.style_points.setValue(2)
    editor = window.editor
    click(editor, "New member…")
    wizard = window.findChild(CharacterWizard)
    pick(wizard.current.lines, "4")
    wizard.current.first.setCurrentText("CHA")
    block = editor.lineup.company.block
    step(wizard, "Add 1", ending)
    window.workspace.select(house_id)
    company = editor.lineup.company
    assert (company.style_points, len(company.unused_lines)) == (points, lines)
    assert [each.hero.score("CHA") for each in editor.lineup.followers] == [block[3][5] + 1] * (2 - points)


def test_a_style_point_rerolls_a_levels_hit_dice_and_is_spent_on_finish(window):
    house_id, _ = adopt(window, hero(level=3))
    window.editor.style_points.setValue(1)
    click(window.editor, "New member…")
    wizard = window.findChild(CharacterWizard)
    for ability in ABILITIES:
        field(wizard, ability).setValue(10)
    field(wizard, "Level").setValue(2)
    step(wizard, "Next", "Dwarf", "Hit points")
    page = wizard.current
    page.dice.setText("4 5")
    click(page, "Re-roll for a Style Point")
    for faces, total in (("1 1", 9), ("6 5", 11)):
        page.again.setText(faces)
        assert page.who.hit_points.total == total
    assert Lineup.get(on_disk(window), house_id).company.style_points == 1
    click(wizard, "Finish for me")
    lineup = Lineup.get(on_disk(window), house_id)
    assert (hp(lineup.followers[0].hero), lineup.company.style_points) == (11, 0)


@pytest.mark.parametrize(
    ("rolled", "chosen", "traded"),
    [
        ((12, 14, 10, 14, 10, 11), ("Elf",), (9, 15, 10)),
        ((15, 14, 9, 9, 9, 9), ("Human", "Class", "Magic User"), (12, 15, 9)),
        ((13, 14, 10, 9, 9, 9), ("Elf",), (13, 14, 10)),
    ],
)
def test_the_best_trade_is_offered_whenever_one_earns_more_for_no_loss_of_xp(window, rolled, chosen, traded):
    wizard = begin(window, rolled)
    step(wizard, "Race", *chosen, "Trade scores")
    assert find_button(wizard, "Make the best trade").isEnabled() == (traded != rolled[:3])
    find_button(wizard, "Make the best trade").click()
    assert wizard.current.who.hero.scores[:3] == traded


def test_undo_brings_back_a_look_that_the_die_replaced(window):
    wizard = begin(window)
    step(wizard, "Name and look")
    line = wizard.current.lines["description"]
    line.field.setText("My own words.")
    line.roll()
    assert line.field.text() != "My own words."
    QTest.keyClick(wizard.focusWidget(), Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert line.field.text() == "My own words."
