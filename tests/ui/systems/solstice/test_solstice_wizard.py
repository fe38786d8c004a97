from random import Random

import pdfplumber
import pytest
from PySide6.QtWidgets import QWizard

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
from tests.support.solstice_window import adopt, pick
from tests.support.window import choose, on_disk


def begin(window, scores=None, seed=1):
    open_wizard(window.workspace, window, "solstice", Draft(seed=seed))
    wizard = window.findChildren(CharacterWizard)[-1]
    for box, score in zip(wizard.current.scores, scores or (), strict=False):
        box.setValue(score)
    return wizard


def step(wizard, *buttons):
    for text in buttons:
        click(wizard, text)


def newest(window):
    return window.workspace.records.all(Character)[-1]


def test_case_2_through_the_wizard_to_a_pdf_and_the_reopened_file(window, open_window, tmp_path):
    wizard = begin(window, (13, 13, 12, 15, 9, 10))
    step(
        wizard,
        "Next",
        "Human",
        "Next",
        "Fighting Man",
        "Next",
        *["Trade 2 INT for 1 STR"] * 2,
        "Trade 3 WIS for 1 STR",
    )
    assert not find_button(wizard, "Trade 2 INT for 1 STR").isEnabled()
    step(wizard, "Next", "Next", "Neutral")
    wizard.current.name.setText("Zośka <the Bold>")
    step(wizard, "Next")
    page = wizard.current
    page.gold.setValue(110)
    for name in ("Leather", "Shield", "Sword", "Adventurer's Pack", "Plate Mail"):
        page.shop.search.setText(name)
        pick(page.shop.wares, name)
        step(wizard, "Buy")
    assert "costs 500 gp" in page.message_label.text()
    assert [figure.text() for figure in page.totals.figures.values()] == ["40 gp", "5", "77 lb", "9"]
    step(wizard, "Finish")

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
        wizard, "Yes: roll 2d8", "No: roll 3d6", "Next", "Elf", "Next", "Back", "Dwarf", "Next", "Back", "Elf"
    )
    for _ in range(30):
        wizard.back() if chance.random() < 0.4 or wizard.nextId() < 0 else wizard.next()
    for _ in range(2):
        wizard.button(QWizard.WizardButton.CustomButton1).click()
    assert [(each.name, bytes(each.payload)) for each in on_disk(window).all(Character)] == [
        (straight.name, bytes(straight.payload))
    ] * 2


@pytest.mark.parametrize("pages", range(8))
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
    step(wizard, "Next", "Faun")
    assert wizard.current.message_label.text().startswith("A Faun needs DEX 12 (not 9)")
    step(wizard, "Human", "Next")
    assert "trades 4 INT for 2 STR" in find_button(wizard, "Barbarian").accessibleDescription()
    step(wizard, "Templar", "Next")
    assert wizard.current.step_name == "Class"
    step(wizard, "Referee’s override", "Templar", "Finish for me")
    assert RULES.hero(newest(window)).overruled == ("A Templar needs WIS 12 (not 9) and CHA 12 (not 8).",)


def test_a_higher_level_with_real_dice(window):
    wizard = begin(window, (9, 9, 9, 15, 9, 9))
    step(wizard, "Next", "Dwarf", "Next", "Next", "Next")
    page = wizard.current
    page.level.setValue(7)
    assert (page.level.value(), "stops at Fighting Man 6" in page.message_label.text()) == (1, True)
    page.level.setValue(2)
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
    for text in ("Next", "Dwarf", "Next", "Next", "Next"):
        click(wizard, text)
    page = wizard.current
    page.level.setValue(2)
    page.dice.setText("4 5")
    click(page, "Re-roll for a Style Point")
    for faces, total in (("1 1", 9), ("6 5", 11)):
        page.again.setText(faces)
        assert page.who.hit_points.total == total
    assert Lineup.get(on_disk(window), house_id).company.style_points == 1
    click(wizard, "Finish for me")
    lineup = Lineup.get(on_disk(window), house_id)
    assert (hp(lineup.followers[0].hero), lineup.company.style_points) == (11, 0)
