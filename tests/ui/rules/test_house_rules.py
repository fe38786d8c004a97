from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from delvebook.campaign.campaign import create_campaign
from delvebook.characters.character import Character
from delvebook.core.rulebook import Rulebook
from delvebook.stocking.monsters.bestiary import bestiary
from delvebook.ui.rules.reference import Reference
from tests.support.batch import batch_json
from tests.support.dialogs import answering, click, file_named, message
from tests.support.records import character
from tests.support.screens import add, lines, sheet_text, tick
from tests.support.window import choose, on_disk

TIES = "A test or save that rolls exactly its number passes"


def house_rules(window, *answers):
    with answering(*answers):
        choose(window, "Edit", "House rules")


def saved(window):
    return Rulebook.of(on_disk(window))


def type_in(dialog, text, row=None, key=None):
    """In the cell given, or else in the one that is open."""
    view, model = dialog.table.view, dialog.table.model
    if key:
        view.setCurrentIndex(model.index(row, [column.key for column in model.columns].index(key)))
        QTest.keyClick(view, Qt.Key.Key_F2)
    editor = view.indexWidget(view.currentIndex())
    editor.setText(text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    QTest.qWait(1)


def test_a_setting_says_whose_numbers_change_and_rolls_nothing(window, qtbot):
    add(
        window, character("Orm", "gearing", gear=("Light",)), character("Odo"), character("Brokk", "solstice")
    )
    before = on_disk(window).all(Character)

    def edit(dialog):
        click(dialog, TIES)
        qtbot.waitUntil(lambda: not dialog.effects.busy)
        assert lines(dialog.effects.changed) == [
            ["Orm", "Physique 13+ → 12+; Dodge 13+ → 12+; Warding 17+ → 16+"]
        ]
        click(dialog, "Undo")
        assert (saved(window).house_rules.settings, lines(dialog.effects.changed)) == ({}, [])
        click(dialog, "Redo")
        click(dialog, "Close")

    house_rules(window, edit)
    assert on_disk(window).all(Character) == before
    assert "12+" in sheet_text(window)


def test_a_gap_is_refused_and_the_edit_is_kept_until_it_is_mended(window):
    def spoil(dialog):
        dialog.contents.turn_to("treasure.gem_value")
        type_in(dialog, "5", 0, "max")
        assert dialog.table.fault.text().startswith(
            "Row 2, From: there is a gap before it: no row covers 6 to 9."
        )
        click(dialog, "Close")

    house_rules(window, spoil, message("“Gem value” have a fault", "Keep for later"))
    assert saved(window).house_rules.tables == {}

    def mend(dialog):
        dialog.contents.turn_to("treasure.gem_value")
        type_in(dialog, "6", 1, "min")
        assert [row["max"] for row in saved(window).plain_rows("treasure.gem_value")[:2]] == [5, 23]
        type_in(dialog, "lots", 1, "gp")
        click(dialog, "Discard these edits")
        assert dialog.table.model.cells[1] == {"min": "6", "max": "23", "gp": "50", "rare": ""}
        click(dialog, "Reset to the book")
        click(dialog, "Close")

    house_rules(window, mend)
    assert saved(window).house_rules.tables == {}


def test_the_referees_own_gear_magic_and_monsters_travel_to_another_campaign(window, open_window, tmp_path):
    def invent(dialog):
        for table, name in (("monsters.own", "Bog Wight"), ("magic_items.rings", "Ring of Toads")):
            dialog.contents.turn_to(table)
            click(dialog, "Add row")
            type_in(dialog, name)
        dialog.contents.turn_to("searchers.weapons")
        click(dialog, "Add row")
        type_in(dialog, "Whip, barbed")
        tick(
            dialog.table.view,
            12,
            [column.key for column in dialog.table.model.columns].index("thieves_weapon"),
        )
        click(dialog, "Export…")
        click(dialog, "Close")

    house_rules(window, invent, file_named(tmp_path / "Mine.delverules"))
    create_campaign(other := tmp_path / "Other.delve")
    second = open_window(other)
    house_rules(
        second,
        lambda dialog: (click(dialog, "Import…"), click(dialog, "Close")),
        file_named(tmp_path / "Mine.delverules"),
    )
    book = saved(second)
    assert book.house_rules == saved(window).house_rules
    assert "bog wight" in bestiary(book)
    assert book.plain_rows("magic_items.rings")[-1] == {"min": 100, "max": 100, "name": "Ring of Toads"}
    second.close()
    order = ("--system", "searchers", "--class", "thief", "--level", 4, "--gear", "whip, barbed")
    [thief] = batch_json("character", *order, "--into", other)
    assert thief["attacks"] == [{"weapon": "Whip, barbed", "bonus": 4, "damage": "1d6"}]


def test_a_cell_that_is_still_open_is_saved_on_closing(window):
    def leave_open(dialog):
        dialog.contents.turn_to("searchers_ideas.spells")
        click(dialog, "Add row")
        dialog.table.view.indexWidget(dialog.table.view.currentIndex()).setText("Rain of <Axolotls>")
        dialog.close()

    house_rules(window, leave_open)
    assert saved(window).plain_rows("searchers_ideas.spells")[-1] == {"name": "Rain of <Axolotls>"}
    choose(window, "Help", "Rules reference")
    reference = window.findChild(Reference)
    reference.search.setText("axolotls rain")
    assert "Rain of <Axolotls>" in reference.page.toPlainText()
    assert "This campaign’s house rules" in reference.page.toPlainText()
    choose(window, "Edit", "Undo")
    assert reference.page.toPlainText() == "Nothing matches. Try fewer words."


def test_the_reference_finds_a_reading_and_a_table_with_its_source(window):
    choose(window, "Help", "Rules reference")
    reference = window.findChild(Reference)
    reference.search.setText("hydra")
    assert {"readings.stocking", "monsters.book"} <= set(reference.contents.names)
    assert "Supplied by Delvebook: A creature of 1 hp" in reference.page.toPlainText()
    reference.contents.turn_to("monsters.book")
    assert "Source: OD&D (1974) Vol. II" in reference.page.toPlainText()
    assert "Goblin" not in reference.page.toPlainText()


def test_a_long_table_of_the_reference_shows_every_row_in_order(window, book):
    choose(window, "Help", "Rules reference")
    reference = window.findChild(Reference)
    reference.contents.turn_to("site_crypt.tenants")
    rooms = [row["room"] for row in book.plain_rows("site_crypt.tenants")]
    shown = iter(reference.page.toPlainText().splitlines())
    assert len(rooms) > 300
    assert all(room in shown for room in rooms)


def test_the_reference_closes_with_the_campaign_whose_rules_it_shows(window, tmp_path, qtbot):
    choose(window, "Help", "Rules reference")
    assert window.findChildren(Reference)
    create_campaign(other := tmp_path / "Other.delve")
    with answering(file_named(other)):
        choose(window, "File", "Open")
    qtbot.waitUntil(lambda: not window.findChildren(Reference), timeout=2000)
