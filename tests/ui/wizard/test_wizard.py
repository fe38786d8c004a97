import pytest

from delvebook.characters.character import Character, UnfinishedCharacter
from delvebook.systems import SYSTEMS
from delvebook.ui.wizard.wizard import CharacterWizard
from tests.support.dialogs import answering, click, message
from tests.support.window import choose, on_disk


def begin(window, system):
    def pick(dialog):
        click(dialog, SYSTEMS[system].name.replace("&", ""))
        click(dialog, "Step by step")

    with answering(pick):
        click(window.editor, "New character")
    return window.findChild(CharacterWizard)


def half_made(window):
    wizard = begin(window, "searchers")
    for text in ("Elf", "Thief", "Next"):
        click(wizard, text)
    return wizard


@pytest.mark.parametrize("system", SYSTEMS)
def test_finish_for_me_clicked_twice_makes_one_character(window, system):
    wizard = begin(window, system)
    finish = wizard.button(wizard.WizardButton.CustomButton1)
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
    assert (resumed.drafting.draft, resumed.currentId()) == (draft, 1)
    click(resumed, "Finish for me")
    assert "Elf Thief 1" in later.session.campaign_list.entries[later.editor.record_id].detail


@pytest.mark.parametrize(("choice", "kept"), [("Discard", 0), ("Keep for later", 1)])
def test_cancel_asks_before_it_discards(window, choice, kept):
    wizard = half_made(window)
    with answering(message("half-made", choose=choice)):
        click(wizard, "Cancel")
    assert not wizard.isVisible()
    assert len(on_disk(window).rows()) == kept


def test_next_says_what_is_missing(window):
    wizard = begin(window, "searchers")
    click(wizard, "Next")
    assert wizard.currentId() == 0
    assert "race" in wizard.current.message_label.text()
    wizard.close()


def test_cancel_still_asks_after_going_back_to_the_first_page(window):
    wizard = half_made(window)
    click(wizard, "Back")
    with answering(message("half-made", choose="Keep for later")):
        click(wizard, "Cancel")
    assert len(on_disk(window).all(UnfinishedCharacter)) == 1
