import pdfplumber
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from delvebook.characters.character import Character, Entourage
from delvebook.characters.magic import MagicItem
from delvebook.core.records import Change, PendingChange
from delvebook.dungeon.level import Level, Room
from delvebook.dungeon.monster import Coins, Group, Monster
from delvebook.dungeon.trove import Find, Trove
from delvebook.systems.solstice.lineup import Lineup, Member
from delvebook.ui.wizard.wizard import CharacterWizard
from tests.support.dialogs import answering, click, file_named, throwing, toggle_own_dice
from tests.support.screens import filled, gear_action
from tests.support.solstice import FM, MU, hero
from tests.support.solstice_window import add, adopt, cells, filling, pick, select, tab
from tests.support.window import choose, on_disk

WAND = MagicItem(name="Wand of Fear", apparent="an ash wand", xp=500, charges=12)
CRYPT = (
    Level(id="crypt", dungeon_id="The Barrow", name="Crypt", depth=1, seed=1),
    Room(
        id="crypt/room-1",
        key="1",
        monsters=(Group(Monster(name="Orc"), hp=(3,) * 10),),
        trove=Trove(depth=1, coins=Coins(sp=5000, gp=1000), magic=(Find("wand", (WAND,)),)),
        cleared=True,
    ),
)


def state(window):
    records = on_disk(window)
    return [
        records.row(each.id) for kind in (Character, Entourage) for each in records.all(kind)
    ], records.all(Room, "crypt")


def pdf_text(path):
    with pdfplumber.open(path) as pdf:
        return " ".join(page.extract_text() for page in pdf.pages)


def test_found_hire_return_train_die_succeed_and_undo_it_all(window):
    window.workspace.edit(lambda: Change("Stock", CRYPT))
    ivo = add(window, hero(gp=150, gear=["Sword"]))
    before = state(window)

    with answering(filling("Found", Name="House Thornwood")):
        choose(window, "Characters", "Solstice", "Found an entourage")
    editor, house_id = window.editor, window.editor.record_id
    click(editor, "New member…")
    click(window.findChild(CharacterWizard), "Finish for me")
    heir = window.workspace.selected_id
    window.workspace.select(house_id)
    click(editor, "Hire six")
    assert "The fee is 100 gp, and Ivo has 50." in tab(window, "Members").hiring.news.text()
    assert [row[1] for row in cells(tab(window, "Members").members)] == [
        "Primary",
        "Loyal Follower",
        "Henchman",
    ]

    def come_home(dialog):
        click(dialog, "Cleared rooms…")
        assert "2,500" in dialog.preview.toPlainText()
        assert Member.get(on_disk(window), ivo).hero.xp_in(FM) == 0
        click(dialog, "Treasure…")
        click(dialog, "Apply")

    with answering(come_home, filling("Pull these"), filling("Add", **{"Gold, or its value": 1500})):
        click(editor, "After the adventure…")
    leader = editor.lineup.primary.hero
    assert (leader.xp_in(FM), leader.funds, leader.items[-1].name) == (2000, 2050, "an ash wand")

    window.workspace.select(ivo)
    with answering(filled("Done")):
        click(tab(window, "Experience"), f"Train as {FM}")
    assert (window.editor.hero.level, window.editor.hero.funds) == (2, 2030)
    with answering(filling("Keep", "Leave all at home"), filling("Only bury", How="A pit")):
        gear_action(window, "Coins", "Count…")
        click(window.editor, "Died…")
    window.workspace.select(house_id)
    own_gold = Member.get(on_disk(window), heir).hero.funds
    click(editor, "Let the heir succeed")
    lineup = Lineup.get(on_disk(window), house_id)
    assert (lineup.primary.id, lineup.primary.hero.funds) == (heir, own_gold + 2030 - 203)
    assert "an ash wand" in [item.name for item in lineup.primary.hero.items]
    assert cells(tab(window, "Graveyard").graves)[0][2].endswith("A pit")

    after = state(window)
    for _ in range(8):
        choose(window, "Edit", "Undo")
    assert state(window) == before
    for _ in range(8):
        choose(window, "Edit", "Redo")
    assert state(window) == after


@pytest.mark.parametrize(
    ("who", "role"), [(1, "Loyal Follower"), (2, "Loyal Follower"), (3, "Henchman"), (None, "Primary")]
)
def test_from_a_death_to_the_replacements_pdf_in_three_clicks(window, tmp_path, who, role):
    dead = adopt(window, hero(gp=100), [hero()], [hero()])[who] if who else add(window, hero())
    window.workspace.select(dead)
    with answering(lambda dialog: click(dialog, "Replace and export PDF"), file_named(tmp_path / "new.pdf")):
        click(window.editor, "Died…")
    newcomer = window.editor.character
    assert (on_disk(window).get(Character, dead).dead, newcomer.dead, window.editor.hero.role) == (
        True,
        False,
        role,
    )
    assert all(
        words in pdf_text(tmp_path / "new.pdf")
        for words in (newcomer.name, window.editor.hero.items[0].name, "Torches")
    )


def test_the_adventure_is_kept_until_applied_is_printable_and_comes_back_on_undo(window, tmp_path):
    _, elf, henchman = adopt(window, hero("Elf", FM, MU), henchmen=[hero()])

    def begin(dialog):
        dialog.name.setText("The Warrens")
        dialog.party.items[henchman].setCheckState(1, Qt.CheckState.Checked)
        dialog.party.tree.setCurrentItem(dialog.party.items[elf])
        select(dialog.xp_class, MU)
        click(dialog, "Monsters…")
        click(dialog, "Magic…")
        click(dialog, "Close")

    def finish(dialog):
        click(dialog, "Export or print…")
        click(dialog, "Apply")

    def reopen(*answers):
        with answering(*answers):
            choose(window, "Characters", "Solstice", "After the adventure")

    def named(name):
        def look(dialog):
            assert dialog.name.text() == name
            dialog.reject()

        return look

    reopen(
        begin, filling("Add", Monster="Ogre", How_many=2), filling("Add", Kind="Wand", Item="Wand of Cold")
    )
    reopen(finish, lambda dialog: click(dialog, "Export PDF…"), file_named(tmp_path / "shares.pdf"))
    text = pdf_text(tmp_path / "shares.pdf")
    assert ("800 as Magic User" in text, "wand" in text, "Cold" in text) == (True, True, False)
    pending = PendingChange(on_disk(window))
    assert (Member.get(pending, elf).hero.xp_in(MU), Member.get(pending, henchman).character.dead) == (
        800,
        True,
    )
    reopen(named(""))
    choose(window, "Edit", "Undo")
    reopen(named("The Warrens"))


def test_morale_promotion_and_bringing_someone_in(window):
    add(window, hero(), "Maud")
    adopt(window, hero(), henchmen=[hero()])
    members = tab(window, "Members")
    with answering(filling("Join")):
        click(members, "Bring in…")
    pick(members.members, "Henchman 1")
    click(members, "Promote")
    assert "may have 1 Loyal Follower" in members.refusal_bar.message_label.text()
    click(members.refusal_bar, "The referee allows it")
    click(members, "Promote")
    assert [row[:2] for row in cells(members.members)[1:]] == [
        ["Henchman 1", "First Loyal Follower"],
        ["Maud", "Second Loyal Follower"],
    ]
    referee = tab(window, "Referee")
    pick(referee.members, "Maud")
    toggle_own_dice()
    with answering(throwing("6 6 4")):
        click(referee, "Roll loyalty anew")
    assert cells(referee.members)[1][:3] == ["Maud", "16", "+2"]
    toggle_own_dice()
    click(referee, "Check everyone")
    assert [line.split(":")[0] for line in tab(window, "Referee").result.toPlainText().splitlines()] == [
        "Henchman 1",
        "Maud",
    ]


def test_raising_a_primary_who_was_succeeded_says_what_he_will_not_get_back(window, tmp_path):
    _, primary, _ = adopt(window, hero(level=3), followers=[hero()])
    window.workspace.select(primary)
    with answering(lambda dialog: click(dialog, "Replace and export PDF"), file_named(tmp_path / "new.pdf")):
        click(window.editor, "Died…")
    window.workspace.select(primary)
    said = []
    with answering(
        lambda dialog: (said.extend(each.text() for each in dialog.findChildren(QLabel)), dialog.reject())
    ):
        click(window.editor, "Raise…")
    assert ("keeps what was inherited" in str(said), "will leave the entourage" in str(said)) == (True, True)
