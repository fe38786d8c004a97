from PySide6.QtWidgets import QApplication

from delvebook.characters.character import Character
from delvebook.systems.searchers.plugin import RULES
from delvebook.ui.characters.refusal_bar import RefusalBar
from tests.support.dialogs import answering, click, file_named, message, throwing, toggle_own_dice
from tests.support.records import character
from tests.support.screens import (
    add,
    after_adventure,
    exported,
    field,
    filled,
    gear_action,
    open_wizard,
    pdf_text,
    pick,
    saved_heroes,
    tick,
    turn_to,
)
from tests.support.window import choose, on_disk
from tests.support.wizard import step

ODO = 'Odo the Lucky (T2 AC7 MV10" HD2d6 hp6 brigandine, sword, dagger)'


def take(wizard, *names):
    for name in names:
        pick(wizard, "Weaponry", name)
        click(wizard, "Take")


def test_through_the_wizard_to_a_pdf_and_back(window, open_window, tmp_path):
    wizard = open_wizard(window, "searchers")
    field(wizard, "Level").setValue(2)
    step(wizard, "Man", "Next", "Thief", "Next")
    take(wizard, "Sword", "Dagger", "Shield")
    assert "this thief has none left" in wizard.current.message_label.text()
    click(wizard, "Next")
    for name, text in {"Name": "Odo", "Appellation": "the Lucky", "Background": "Diced & lost"}.items():
        field(wizard, name).setText(text)
    field(wizard, "Hit point dice").setText("2 7")
    click(wizard, "Next")
    assert wizard.current.message_label.text() == "A d6 shows 1 to 6, not “7”."
    field(wizard, "Hit point dice").setText("2 4")
    step(wizard, "Next", "Finish")

    click(window.editor, "Copy stat line")
    assert QApplication.clipboard().text() == ODO
    [page] = exported(window, tmp_path / "Odo.pdf")
    for words in (ODO, "Man Thief 2", "Diced & lost", "16+", "Subterfuge 4+", "Lock picks"):
        assert words in page
    path = window.workspace.campaign.path
    window.close()
    later = open_window(path).workspace
    assert [RULES.facts(each, later.book)["stat_line"] for each in later.records.all(Character)] == [ODO]


def test_back_loses_and_re_rolls_nothing(window):
    wizard = open_wizard(window, "searchers")
    step(wizard, *("Elf", "Next", "Fighter", "Next", "Plate"))
    take(wizard, "Crossbow", "Axe")
    straight = RULES.draft_summary(wizard.drafting.draft, window.workspace.book)
    step(wizard, "Race", "Dwarf", "Next", "Wizard", "Next", "Sensible kit", "Next", "Fill with ideas")
    step(wizard, "Race", "Elf", "Next", "Fighter", "Next")
    assert RULES.draft_summary(wizard.drafting.draft, window.workspace.book) == straight
    click(wizard, "Finish for me")
    [hero] = saved_heroes(window)
    assert (hero.arms, hero.spells) == (["Plate", "Crossbow", "Axe"], ())


def test_a_day_on_the_living_sheet(window):
    add(window, character(race="Dwarf", character_class="Fighter", level=2, gear=("Mail", "Axe")))
    today = turn_to(window.editor, "Play")
    toggle_own_dice()
    with answering(throwing("6 5")):
        click(today, "New day")
    field(today, "Hit points lost or regained").setValue(4)
    click(today, "Wound")
    assert [(hero.today.faces, hero.today.adds, hero.wounds) for hero in saved_heroes(window)] == [
        ((6, 5), 4, 4)
    ]
    field(today, "Foe’s AC").setValue(5)
    assert (field(today, "Axe").face.value, field(today, "Axe").face.note[:5]) == ("12+", "2d6+1")
    pick(referee := turn_to(window.editor, "Referee"), "Numbers", "Axe")
    with answering(filled("Override", **{"The referee’s number": 6})):
        click(referee, "Override…")
    turn_to(window.editor, "Play")
    assert field(today, "Axe").face.value == "9+"
    with answering(lambda dialog: dialog.reject()):
        click(today, "New day")
    click(today, "Rest a turn")
    assert [(hero.today.faces, hero.wounds) for hero in saved_heroes(window)] == [((6, 5), 0)]


def test_gear_spells_and_the_ledger(window):
    add(window, character("Sael", character_class="Wizard", gear=("Staff",)), character("Wat", gear=()))
    gear = turn_to(window.editor, "Gear")
    click(gear, "Shop")
    field(gear, "Search the shop").setText("helm")
    pick(gear, "Shop", "Helm")
    click(gear, "Add")
    with answering(filled("Give")):
        gear_action(window, "Staff", "Give…")
    field(turn_to(window.editor, "Spells"), "Spells").setPlainText("Ash & <Ember>\n\nSleep")
    ledger = turn_to(window.editor, "Experience")

    def overspend(dialog):
        filled("Keep", Gold=-5)(dialog)
        assert "5 gp more than is in the purse" in dialog.findChild(RefusalBar).message_label.text()
        dialog.reject()

    with answering(filled("Keep", XP=30_000), filled("Keep", XP=3_000), overspend):
        click(ledger, "Add entry…")
        pick(ledger, "Ledger", "By the referee", column=1)
        click(ledger, "Correct…")
        click(ledger, "Add entry…")
    sael, wat = saved_heroes(window)
    assert (sael.arms, wat.arms) == (["Helm"], ["Staff"])
    assert (sael.spells, sael.level, sael.coin) == (("Ash & <Ember>", "Sleep"), 3, 0)


def test_after_the_adventure_is_previewed_printed_and_undone(window, tmp_path):
    after_adventure(window, "searchers", message("Make a character first"))
    add(window, *[character(name) for name in ("Ann", "Bea", "Col", "Dan", "Eve")])

    def play(dialog):
        turn_to(dialog, "Who went")
        tick(dialog.party.tree, 3, 1)
        tick(dialog.party.tree, 4, 0)
        turn_to(dialog, "Slain and taken")
        click(dialog, "Treasure…")
        click(dialog, "Monsters…")
        assert "1,066" in dialog.preview.toPlainText()
        assert {hero.xp for hero in saved_heroes(window)} == {0}
        click(dialog, "Export or print…")
        click(dialog, "Apply")

    after_adventure(
        *(
            window,
            "searchers",
            play,
            filled("Add", **{"Gold, or its value": 2_500}),
            filled("Add", Hit_dice="7"),
        ),
        *(lambda dialog: click(dialog, "Export PDF…"), file_named(tmp_path / "Shares.pdf")),
    )
    assert [hero.xp for hero in saved_heroes(window)] == [1_066, 1_066, 1_066, 0, 0]
    assert [each.name for each in on_disk(window).all(Character) if each.dead] == ["Dan"]
    assert "Ann +1,066 +833 1,066 Reaches level 2" in pdf_text(tmp_path / "Shares.pdf")[0]
    choose(window, "Edit", "Undo")
    assert {hero.xp for hero in saved_heroes(window)} == {0}
