import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from delvebook.characters.character import Character, UnfinishedCharacter
from delvebook.characters.hero import LOOKS
from delvebook.core.records import Picture
from delvebook.systems import SYSTEMS
from delvebook.ui.rules.reference import Reference
from delvebook.ui.shell.help import Manual
from delvebook.ui.wizard.wizard import CharacterWizard
from tests.support.dialogs import answering, click, file_named, find_button, message
from tests.support.screens import field, open_wizard, saved_heroes
from tests.support.window import choose, on_disk
from tests.support.wizard import snags, step


def begin(window, system):
    def pick(dialog):
        step(dialog, SYSTEMS[system].name)
        click(dialog, "Step by step")

    with answering(pick):
        click(window.editor, "New character")
    return window.findChild(CharacterWizard)


def activate(wizard, qtbot):
    QApplication.processEvents()
    wizard.activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is wizard)


def half_made(window):
    wizard = begin(window, "searchers")
    step(wizard, "Elf", "Next", "Thief")
    return wizard


@pytest.mark.parametrize("system", SYSTEMS)
def test_finish_for_me_clicked_twice_makes_one_character(window, system):
    wizard = begin(window, system)
    finish = find_button(wizard, "Finish for me")
    finish.click()
    finish.click()
    [made] = on_disk(window).all(Character)
    assert (made.system, window.editor.record_id) == (system, made.id)
    assert on_disk(window).all(UnfinishedCharacter) == []
    choose(window, "Edit", "Undo")
    assert on_disk(window).rows() == []


def test_a_half_made_character_survives_a_crash(window, open_window, tmp_path):
    wizard = half_made(window)
    (tmp_path / "As found.delve").write_bytes(window.workspace.campaign.path.read_bytes())
    draft = wizard.drafting.draft
    wizard.close()

    later = open_window(tmp_path / "As found.delve")
    click(later.editor, "Carry on")
    resumed = later.findChild(CharacterWizard)
    assert (resumed.drafting.draft, resumed.current.step_name) == (draft, "Class")
    click(resumed, "Finish for me")
    assert "Elf Thief 1" in later.session.campaign_list.entries[later.editor.record_id].detail


@pytest.mark.parametrize(("choice", "kept"), [("Discard", 0), ("Keep for later", 1)])
def test_cancel_asks_before_it_discards(window, choice, kept):
    wizard = half_made(window)
    with answering(message("half-made", choose=choice)):
        click(wizard, "Cancel")
    assert not wizard.isVisible()
    assert len(on_disk(window).rows()) == kept


def test_cancel_still_asks_after_going_back_to_the_first_page(window):
    wizard = half_made(window)
    click(wizard, "Back")
    with answering(message("half-made", choose="Keep for later")):
        click(wizard, "Cancel")
    assert len(on_disk(window).all(UnfinishedCharacter)) == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_character_is_made_by_keyboard_alone(window, system, qtbot):
    wizard = open_wizard(window, system)
    activate(wizard, qtbot)
    assert wizard.focusWidget().accessibleName() == ("Race" if system == "searchers" else "STR")

    def press(*keys):
        for key in keys:
            QTest.keyClick(wizard.focusWidget(), key)
            QApplication.processEvents()

    while wizard.current is not wizard.pages[-1]:
        page = wizard.current
        assert page.isAncestorOf(wizard.focusWidget()) or find_button(wizard, "Next").hasFocus()
        if page.step_name == "Name and look":
            QTest.keyClicks(wizard.focusWidget(), "Keys")
        if page.step_name == "Alignment":
            press(Qt.Key.Key_Home)
        QTest.keyClick(wizard.focusWidget(), Qt.Key.Key_N, Qt.KeyboardModifier.AltModifier)
        qtbot.waitUntil(lambda left=page: wizard.current is not left)
    assert snags(wizard)
    press(Qt.Key.Key_Tab, Qt.Key.Key_Space)
    assert snags(wizard) == []
    press(Qt.Key.Key_Return, Qt.Key.Key_Return)
    assert [each.name.split()[0] for each in on_disk(window).all(Character)] == ["Keys"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_enter_turns_every_page_and_presses_nothing_on_it(window, system, qtbot):
    wizard = open_wizard(window, system)
    activate(wizard, qtbot)
    while (page := wizard.current) is not wizard.pages[-1]:
        QTest.keyClick(wizard.focusWidget(), Qt.Key.Key_Return)
        assert wizard.current is not page, page.step_name


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_last_page_is_the_printed_sheet_and_finish_keeps_just_what_it_shows(window, system, qtbot):
    wizard = open_wizard(window, system)
    step(wizard, "The sheet")
    assert any("weapon" in text for text in snags(wizard))
    qtbot.waitUntil(lambda: bool(wizard.current.view.images), timeout=30_000)
    shown = [getattr(wizard.drafting.draft, line) for line in LOOKS]
    step(wizard, "Finish")
    [hero] = saved_heroes(window)
    assert [getattr(hero, line) for line in LOOKS] == shown
    assert all(shown)
    assert not (hero.items if system == "solstice" else hero.weapons)


def test_a_name_that_is_left_empty_is_the_one_that_was_shown(window):
    wizard = open_wizard(window, "gearing")
    step(wizard, "Name and look")
    shown = field(wizard, "Name").placeholderText()
    step(wizard, "Roll another quirk")
    quirk = field(wizard, "Quirk").text()
    step(wizard, "Next", "Finish")
    assert [each.name for each in on_disk(window).all(Character)] == [shown] != [""]
    assert saved_heroes(window)[0].quirk == quirk


def test_a_portrait_that_is_chosen_in_the_wizard_comes_with_the_character(window, tmp_path):
    Image.new("RGB", (80, 120), "red").save(tmp_path / "Face.png")
    wizard = open_wizard(window, "gearing")
    step(wizard, "Name and look")
    with answering(file_named(tmp_path / "Face.png"), lambda dialog: click(dialog, "Keep")):
        wizard.current.portrait.choose()
    step(wizard, "Finish for me")
    [picture] = on_disk(window).all(Picture, window.editor.record_id)
    assert (picture.width, picture.height) == (80, 80)


@pytest.mark.parametrize(("modifier", "help_type"), [("NoModifier", Manual), ("ShiftModifier", Reference)])
def test_help_opens_over_the_wizard(window, modifier, help_type, qtbot):
    wizard = open_wizard(window, "solstice")
    activate(wizard, qtbot)
    QTest.keyClick(wizard.focusWidget(), Qt.Key.Key_F1, Qt.KeyboardModifier[modifier])
    assert wizard.findChild(help_type).isVisible()
    wizard.findChild(help_type).close()
    wizard.close()


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_page_fits_a_small_screen(window, system):
    wizard = open_wizard(window, system)
    while wizard.current is not wizard.pages[-1]:
        step(wizard, "Next")
    least = wizard.minimumSizeHint()
    assert (least.width() <= 944, least.height() <= 492) == (True, True), least
    wizard.close()


def test_enter_gives_a_searcher_a_line_for_a_spell_until_his_memory_is_full(window):
    wizard = begin(window, "searchers")
    step(wizard, "Next", "Wizard", "Spells")
    (text := field(wizard, "Spells")).clear()
    for spell in ("Ash", "Ember"):
        assert wizard.current.step_name == "Spells"
        QTest.keyClicks(text, spell)
        QTest.keyClick(text, Qt.Key.Key_Return)
    assert wizard.current.step_name == "Spells"
    QTest.keyClick(text, Qt.Key.Key_Return)
    assert (wizard.current.step_name, wizard.drafting.draft.spells) == ("Name and look", ("Ash", "Ember"))


def test_gearings_dice_can_be_rolled_again(window):
    wizard = begin(window, "gearing")
    field(wizard, "STR").setValue(3 if field(wizard, "STR").value() != 3 else 4)
    seen = set()
    for _ in range(6):
        step(wizard, "Roll again")
        seen.add(wizard.current.decided())
    assert (len(seen) > 1, wizard.drafting.draft.typed) == (True, {})


def test_the_offer_to_discard_a_half_made_character_says_who_it_is(window):
    wizard = half_made(window)
    with answering(message("half-made", choose="Keep for later")):
        click(wizard, "Cancel")
    with answering(message("Elf Thief", choose="Cancel")):
        choose(window, "Characters", "Solstice", "New character")
