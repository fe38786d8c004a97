import subprocess
import sys

import pdfplumber
import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QListWidget

from delvebook.characters.character import Character
from delvebook.characters.haul import Haul, Slain
from delvebook.core.records import Change
from delvebook.dungeon.level import Room
from delvebook.dungeon.monster import Coins
from delvebook.dungeon.trove import Trove
from delvebook.play import haul
from delvebook.play.delve import Delve
from delvebook.play.exploring import Exploration
from delvebook.play.log import RollLog
from delvebook.systems import rule_set
from delvebook.ui.play.run import RunScreen
from tests.support.dialogs import answering, click, file_named, throwing, toggle_own_dice
from tests.support.play import group, lair, solstice
from tests.support.records import character
from tests.support.screens import field, lines, pick, sheet_text
from tests.support.window import choose, on_disk


def put(window, *records, select=""):
    window.workspace.edit(lambda: Change("Set up", records))
    window.workspace.select(select or records[0].id)


def run_screen(window):
    return RunScreen.of(window.workspace, window)


def dice(*throws):
    return answering(throwing(*throws))


def pressing(*texts):
    return lambda dialog: [click(dialog, text) for text in texts]


def enter(dialog):
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)


def click_figure(window, label):
    sheet_text(window)
    view = window.editor.tab.view
    view.anchorClicked.emit(QUrl(str([figure.label for figure in view._figures].index(label))))


def cells(screen):
    sides = [screen.party, screen.encounter.monsters] if screen.encounter.isVisible() else [screen.party]
    return [[name, hp, state] for side in sides for name, _, hp, state in lines(side.rows)]


def test_from_a_stocked_room_through_a_fight_and_a_restart_to_xp_on_the_sheet(open_window):
    window, brokk = open_window(), solstice(gold=0)
    put(window, *lair(group(3, 2, sp=20), trove=Trove(depth=1, coins=Coins(gp=50)), has_treasure=True), brokk)
    choose(window, "Play", "Run")
    screen = run_screen(window)
    with answering(pressing("All", "Set the party")):
        click(screen, "Choose…")
    toggle_own_dice()
    pick(screen, "Rooms", "1")
    click(screen, "Run the encounter")
    with dice(4, 5, "2 3", "1 2"):
        click(screen, "Roll surprise")
    assert screen.encounter.story.text() == "No surprise. 50 ft apart. Reaction negative."
    with dice(2, 5):
        click(screen, "Begin the fight")
    click(screen, "Next phase")
    click(screen, "Next phase")

    def strike(name, throws, enters):
        def answer(dialog):
            for _ in range(enters):
                enter(dialog)
            assert not dialog.isVisible()

        side = screen.party if name == "Brokk" else screen.encounter.monsters
        pick(side, side.rows.accessibleName(), name)
        with answering(answer, throwing(*throws)):
            click(side, "Roll…")

    strike("Orc 1", (11, 4), enters=2)
    path = window.workspace.campaign.path
    window.close()

    window = open_window(path)
    screen = run_screen(window)
    assert (screen.encounter.title.text(), screen.encounter.story.text()[:13]) == (
        "Round 1: the monsters first",
        "3 of 5. Melee",
    )
    assert "Hits Brokk for 4" in screen.log.view.toPlainText()
    strike("Brokk", (13, 5), enters=3)
    assert cells(screen) == [["Brokk", "3/7", ""], ["Orc 1", "0/3", "slain"], ["Orc 2", "0/2", "slain"]]
    with answering(pressing("End it")):
        screen.encounter.next.click()
    with dice(1, 2):
        click(screen.log, "Stanch wounds")
    assert (cells(screen), on_disk(window).get(Room, "den/1").cleared) == ([["Brokk", "6/7", ""]], True)

    def settle(dialog):
        dialog.party.items[brokk.id].setCheckState(0, Qt.CheckState.Checked)
        click(dialog, "Apply")

    with answering(settle):
        choose(window, "Characters", "Solstice", "After the adventure")
    window.workspace.select(brokk.id)
    hero = rule_set("solstice").hero(on_disk(window).get(Character, brokk.id))
    # Two orcs, 20 sp from their pockets and 50 gp from the trove.
    assert (hero.xp_in("Fighting Man"), hero.gp) == (252, 52)
    assert "252" in sheet_text(window)


@pytest.mark.parametrize(
    ("system", "order", "figures"),
    [
        (
            "solstice",
            {
                "race": "Human",
                "character_class": "Cleric",
                "alignment": "Lawful",
                "gear": ("Mace", "Silver Cross"),
            },
            ("Mace", "Poison", "Search", "Turn undead"),
        ),
        (
            "searchers",
            {"character_class": "Wizard", "gear": ("Dagger",)},
            ("Dagger", "Save", "Initiative", "Lore 4+", "Casting"),
        ),
        ("gearing", {"gear": ("Sword",)}, ("Sword", "Attack", "Dodge", "STR")),
    ],
)
def test_a_click_on_the_sheet_and_enter_rolls_and_logs(window, system, order, figures):
    put(window, character("<b>Odo", system, **order))
    for number, label in enumerate(figures, 1):
        with answering(lambda dialog: (enter(dialog), click(dialog, "Close"))):
            click_figure(window, label)
        assert len(RollLog.of(on_disk(window)).entries) == number
    choose(window, "Play", "Run")
    assert run_screen(window).log.view.toPlainText().count("<b>Odo: ") == len(figures)


def test_a_figure_can_still_be_overridden_and_the_roll_follows(window):
    put(window, solstice())

    def set_to_5(dialog):
        field(dialog, "The referee’s number").setValue(5)
        click(dialog, "Override")

    def override_then_roll(dialog):
        click(dialog, "Override…")
        click(dialog, "Use my own dice")
        dialog.form.fields["modifier"].setValue(1)
        click(dialog, "Roll")
        assert (dialog.verdict.text(), dialog.working.text()) == (
            "Saved",
            "5 = rolled 4, situation +1; needs 5",
        )
        dialog.accept()

    with answering(override_then_roll, set_to_5, throwing(4)):
        click_figure(window, "Poison")
    with answering(set_to_5):
        click_figure(window, "AC")
    assert window.editor.hero.overrides == {"save:Poison": 5, "ac": 5}


def test_the_dice_box_stays_out_of_undo_and_says_what_is_wrong(window):
    put(window, solstice())
    choose(window, "Play", "Roll dice")
    screen = run_screen(window)
    for text in ("2d1", "3d1x10", "3d"):
        screen.dice.setText(text)
        QTest.keyClick(screen.dice, Qt.Key.Key_Return)
    assert "is not a dice expression" in screen.runner.message_label.text()
    assert [entry.verdict for entry in RollLog.of(on_disk(window)).entries] == ["2", "30"]
    assert screen.log.view.toPlainText().splitlines() == [
        "30",
        "3d1x10 = 30 (1, 1, 1)",
        "2",
        "2d1 = 2 (1, 1)",
    ]
    assert window.workspace.campaign.history.undo_name == "Set up"


def test_cancelling_a_question_about_real_dice_changes_nothing_and_undo_takes_back_a_turn(window):
    put(window, *lair())
    choose(window, "Play", "Run")
    screen = run_screen(window)
    toggle_own_dice()
    click(screen, "Torch")
    with answering(pressing("Cancel")):
        click(screen, "Next turn")
    assert screen.time.now.text() == "Day 1, hour 1, turn 1"
    with dice(6, "3 4", 7):
        click(screen, "Next turn")
    assert screen.encounter.story.text() == "2 Orcs, hunting the party"
    assert (screen.encounter.party_can.isChecked(), screen.encounter.monsters_can.isChecked()) == (
        True,
        False,
    )
    choose(window, "Edit", "Undo")
    delve = Delve.of(on_disk(window))
    assert (delve.fight, delve.clock.lights["Torch"].turns_left, screen.isVisible()) == (
        None,
        6,
        True,
    )


@pytest.mark.parametrize(("system", "xp"), [("solstice", 100), ("searchers", 100), ("gearing", 0)])
def test_a_fight_by_hand_in_each_rule_set_leaves_the_survivor_and_offers_the_slain(window, system, xp):
    put(window, *lair(group(3, 2), system=system), odo := character(system=system), Delve(party=(odo.id,)))
    click(window.editor, "Run encounter")
    screen = run_screen(window)
    for _ in range(8):
        screen.encounter.next.click()
    assert screen.encounter.title.text().startswith("Round ")
    orcs = screen.encounter.monsters
    orcs.amount.setValue(9)
    pick(orcs, "Monsters", "Orc 1")
    click(orcs, "Wound")
    pick(orcs, "Monsters", "Orc 2")
    next(each for each in orcs.marks.actions() if each.text() == "Fled").trigger()
    assert cells(screen)[1:] == [["Orc 1", "0/3", "slain"], ["Orc 2", "2/2", "fled"]]
    with answering(pressing("Mark room 1 cleared", "End it")):
        screen.encounter.next.click()
    records = on_disk(window)
    taken = haul.pulled(Haul(), haul.offers(records, Haul()), system, window.workspace.book)
    assert (records.get(Room, "den/1").monsters[0].hp, taken.slain) == ((2,), (Slain("Orc", 1, xp),))


def test_rolling_from_the_key_begins_no_encounter(window):
    put(window, *lair(group(3, 2)))
    with answering(pressing("Roll", "Close")):
        choose(window, "Room", "Roll for its monsters")
    assert RollLog.of(on_disk(window)).entries[0].heading == "Room 1: Orc: Attack"
    assert Delve.of(on_disk(window)).fight is None


def test_a_party_of_two_rule_sets_is_refused(window):
    put(window, solstice(), character())
    choose(window, "Play", "Run")

    def mix(dialog):
        pressing("All", "Set the party")(dialog)
        assert "one rule set" in dialog.message_label.text()
        dialog.findChild(QListWidget).item(0).setCheckState(Qt.CheckState.Unchecked)
        click(dialog, "Set the party")

    with answering(mix):
        click(run_screen(window), "Choose…")
    assert run_screen(window).runner.session().system == "searchers"


def test_the_pages_are_exported_from_the_play_menu(window, tmp_path):
    def encounters(dialog):
        [row] = dialog.what.findItems("Encounters rolled ahead", Qt.MatchFlag.MatchContains)
        dialog.what.setCurrentItem(row)
        click(dialog, "Export PDF…")

    put(window, *lair())
    for words, answer in (("referee’s screen", pressing("Export PDF…")), ("2 orcs", encounters)):
        with answering(answer, file_named(path := tmp_path / f"{words}.pdf")):
            choose(window, "Play", "Print aids")
        with pdfplumber.open(path) as pdf:
            assert words in pdf.pages[0].extract_text().casefold()


def test_one_undo_takes_back_both_the_fight_and_the_entering_of_its_room(window):
    level, room = lair(group(3))
    put(window, level, room)
    click(window.editor, "Run encounter")
    assert Exploration.of(level.id, on_disk(window)).entered == {room.id}
    assert Delve.of(on_disk(window)).fight
    choose(window, "Edit", "Undo")
    assert Exploration.of(level.id, on_disk(window)).entered == set()
    assert not Delve.of(on_disk(window)).fight


def test_the_screen_fits_the_window_and_goes_with_its_campaign(qtbot, window, campaign):
    put(window, *lair(group(*[3] * 30, name="Very long name " * 9)))
    choose(window, "Room", "Run the encounter")
    qtbot.wait(20)
    assert (window.width(), window.height()) == (1280, 720)
    assert window.minimumSizeHint().width() <= 960
    assert window.minimumSizeHint().height() <= 540
    window.files.show(campaign)
    qtbot.waitUntil(lambda: not window.findChildren(RunScreen))


def test_launch_loads_no_screen_of_play():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([]);"
        "from tests.support.window import started_window; started_window().close();"
        "print([name for name in sys.modules if name.startswith('delvebook.ui.play')])"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
        == "[]\n"
    )


def test_a_click_on_a_stat_line_rolls_for_that_monster(window, qtbot):
    put(window, *lair(group(3), group(9, name="Ogre", hd="4+1")))
    [line] = [each for each in window.editor.findChildren(QLabel) if "HD&nbsp;4+1" in each.text()]
    opened = []
    with answering(lambda dialog: (opened.append(dialog.heading.text()), dialog.accept())):
        QTest.mouseClick(line, Qt.MouseButton.LeftButton)
        qtbot.waitUntil(lambda: bool(opened))
    assert opened == ["Ogre: Attack"]


def test_the_large_button_stays_put_and_leads_to_the_end_and_the_party_s_shares(window, qtbot):
    went, stayed = solstice(), solstice("Idle")
    put(window, *lair(group(1)), went, stayed, Delve(party=(went.id,)))
    click(window.editor, "Run encounter")
    tab, places = run_screen(window).encounter, set()
    for _ in range(8):
        qtbot.wait(1)
        places.add(tab.next.pos().toTuple())
        tab.next.click()
    assert len(places) == 1
    tab.monsters.rows.choose("monster 0 0")
    click(tab, "Wound")
    with answering(pressing("End it")):
        tab.next.click()

    def look(dialog):
        assert [participant.id for participant in dialog.party.party] == [went.id]
        assert [each.count for each in dialog.adventure.haul.slain] == [1]
        dialog.reject()

    with answering(look):
        click(run_screen(window), "End the evening…")


def test_percentile_dice_may_show_00(window):
    put(window, solstice())
    choose(window, "Play", "Roll dice")
    screen = run_screen(window)
    toggle_own_dice()
    screen.dice.setText("d100")
    with dice("00"):
        QTest.keyClick(screen.dice, Qt.Key.Key_Return)
    assert RollLog.of(on_disk(window)).entries[-1].verdict == "100"
