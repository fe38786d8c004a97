from msgspec.structs import replace

from delvebook.characters.character import Character
from delvebook.systems.gearing import gear, operations
from delvebook.systems.gearing.delve import all_heroes
from delvebook.systems.gearing.experience import xp_unmourned
from delvebook.systems.gearing.plugin import RULES
from delvebook.ui.characters.gear_tab import GearTab
from delvebook.ui.characters.shop import Shop
from delvebook.ui.kit import theme
from delvebook.ui.kit.fields import number_field
from delvebook.ui.wizard.wizard import CharacterWizard
from tests.support.dialogs import answering, click, file_named, find_button, throwing, toggle_own_dice
from tests.support.records import bare_level, character, editing
from tests.support.screens import (
    add,
    after_adventure,
    exported,
    field,
    filled,
    gear_action,
    lines,
    open_wizard,
    pick,
    saved_heroes,
    tick,
    turn_to,
)
from tests.support.solstice_window import filling
from tests.support.window import choose, on_disk
from tests.support.wizard import step


def adventurer(name, level=1, gold=0, gear=(), **fields):
    made = character(name, "gearing", level=level, gold=gold, gear=gear)
    return RULES.with_hero(made, replace(RULES.hero(made), **fields))


def buy(parent, *names):
    for name in names:
        field(parent, "Search the shop").setText(name)
        pick(parent, "Shop", name)
        click(parent, "Buy")


def test_case_48_through_the_wizard_to_a_pdf(window, tmp_path):
    wizard = open_wizard(window, "gearing")
    for name, total in {"STR": 12, "DEX": 9, "CON": 14, "Silver": 12}.items():
        field(wizard, name).setValue(total)
    field(wizard, "Hit point dice").setText("4")
    click(wizard, "Next")
    buy(wizard, "Light Armour", "Shield", "Sword", "Tent", "Heavy Armour")
    assert wizard.current.message_label.text() == "That costs 150 sp, and there is 63 sp left."
    pick(wizard, "Belongings", "Tent")
    click(wizard, "Put back")
    assert [each.text() for each in wizard.current.totals.figures.values()] == ["78 sp", "6", "1 of 6", "–"]
    click(wizard, "Back")
    field(wizard, "Silver").setValue(4)
    click(wizard, "Next")
    click(wizard, "Next")
    assert "2 sp more than he has" in wizard.current.message_label.text()
    click(wizard, "Back")
    field(wizard, "Silver").setValue(12)
    click(wizard, "Next")
    click(wizard, "Next")
    field(wizard, "Name").setText("Zośka")
    field(wizard, "Oath").setText("To ring the <drowned> bell")
    step(wizard, "Next", "Finish")

    [made] = on_disk(window).all(Character)
    facts = RULES.facts(made, window.workspace.book)
    assert [facts[key] for key in ("name", "hp", "ac", "gold")] == ["Zośka", 6, 6, 78]
    [page] = exported(window, tmp_path / "Zośka.pdf")
    for words in ("Zośka", "d20+2 over 14", "To ring the <drowned> bell", "1 Sword 2 3 4 5 6 ", "riposte"):
        assert words in page


def test_gear_levels_and_oaths_on_the_living_sheet(window):
    add(window, adventurer("Orm", gold=100, gear=("Heavy", "Shield", "Sword"), oath="Revenge"))
    tab = turn_to(window.editor, "Gear")
    click(tab, "Shop")
    buy(tab, "Tent", "Mule")
    shown = tab.findChild(GearTab)
    assert shown.totals.caution.text() == "1 item over the limit of item slots."
    gear_action(window, "Tent", "On the beasts")
    click(turn_to(window.editor, "Play"), "Break the shield")
    tab = turn_to(window.editor, "Experience")
    click(tab, "Fulfilled")
    assert not any(find_button(tab, text).isEnabled() for text in ("Fulfilled", "Advance a level"))
    assert not window.session.campaign_list.advancement(
        window.session.campaign_list.entries[window.editor.record_id]
    )
    with answering(filled("Keep", XP=1_000)):
        click(tab, "Add entry…")
    toggle_own_dice()
    with answering(throwing("6, 6"), filled("Done")):
        click(tab, "Advance a level")
    [orm] = on_disk(window).all(Character)
    facts = RULES.facts(orm, window.workspace.book)
    assert [facts[key] for key in ("hp", "ac", "gold", "slots_used", "attack_bonus", "oath")] == [
        13,
        3,
        65,
        1,
        3,
        None,
    ]
    assert gear.pack_used(RULES.hero(orm)) == 2


def test_hirelings_and_a_good_deaths_replacement(window):
    add(window, orm := adventurer("Orm"))
    tab = turn_to(window.editor, "Hirelings")
    field(tab, "How many to hire").setValue(3)
    click(tab, "Hire")
    pick(tab, "Hirelings", "")
    click(tab, "Dismiss")
    assert len(lines(field(tab, "Hirelings"))) == 2
    assert [hero.employer_id for hero in saved_heroes(window) if hero.hireling] == ["", orm.id, orm.id]
    with answering(filling("Use the wizard", "A good death: the replacement starts at level 2")):
        click(window.editor, "Died…")
    click(window.findChild(CharacterWizard), "Finish for me")
    assert (saved_heroes(window)[-1].level, saved_heroes(window)[-1].xp) == (2, 2_000)


def test_every_source_of_xp_after_a_delve(window):
    party = [adventurer("Una", gold=400), adventurer("Orm", oath="Revenge"), adventurer("Bran", oath="Theft")]
    add(window, *party, adventurer("Bega", hireling=True), adventurer("Einar", level=2), *bare_level(7))

    def first_delve(dialog):
        turn_to(dialog, "Who went")
        tick(dialog.party.tree, 2, 1)
        tick(dialog.party.tree, 4, 3)
        turn_to(dialog, "Slain and taken")
        click(dialog, "Treasure…")
        click(dialog, "Monsters…")
        rooms = field(turn_to(dialog, "Explored"), "Rooms entered")
        for row in range(5):
            tick(rooms, row, 0)
        turn_to(dialog, "Funerals")
        click(dialog, "Hold a funeral…")
        click(dialog, "Apply")

    def funeral(dialog):
        filled("Add", Spent=686)(dialog)
        assert "Una cannot pay for the funeral" in dialog.message_label.text()
        filled("Add", Spent=600)(dialog)

    after_adventure(
        window, "gearing", first_delve, filled("Add", Silver=1_000), filled("Add", XP_each=200), funeral
    )
    earned = [(635 + 600, 85), (492, 285), (635 + 1_000, 285), (142, 142), (2_000, 0)]
    *party, heir = saved_heroes(window)
    assert [(hero.xp, hero.coin) for hero in party] == earned
    heroes = all_heroes(window.workspace.records)
    assert (party[4].xp - xp_unmourned(list(heroes)[4], heroes), heir.level) == (600, 2)

    def second_delve(dialog):
        rooms = field(turn_to(dialog, "Explored"), "Rooms entered")
        for row in range(7):
            tick(rooms, row, 0)
        click(dialog, "Apply")

    after_adventure(window, "gearing", second_delve)
    assert saved_heroes(window)[1].xp == 492 + 30
    choose(window, "Edit", "Undo")
    choose(window, "Edit", "Undo")
    assert [hero.xp for hero in saved_heroes(window)] == [0, 0, 0, 0, 2_000]


def test_with_my_own_dice_a_new_level_waits_for_them(window):
    add(window, adventurer("Orm"))
    toggle_own_dice()

    def delve(dialog):
        click(dialog, "Treasure…")
        click(dialog, "Apply")

    after_adventure(window, "gearing", delve, filled("Add", Silver=2_000))
    assert [(hero.xp, hero.level) for hero in saved_heroes(window)] == [(2_000, 1)]


def test_silver_that_was_kept_back_is_not_spent_by_finish(window):
    wizard = open_wizard(window, "gearing")
    field(wizard, "Silver").setValue(12)
    while wizard.current is not wizard.pages[-1]:
        click(wizard, "Next")
    click(wizard, "Finish")
    assert [(hero.coin, hero.possessions) for hero in saved_heroes(window)] == [(120, ())]


def test_a_dead_hireling_is_replaced_by_another_of_the_same_employer(window, tmp_path):
    master = character("Hrolf", "gearing")
    hiring = operations.hire(editing(master), 1)
    add(window, *reversed(hiring.put))
    window.workspace.select(hiring.put[-1].id)
    with answering(lambda dialog: click(dialog, "Replace and export PDF"), file_named(tmp_path / "new.pdf")):
        click(window.editor, "Died…")
    newcomer = window.editor.hero
    assert (newcomer.hireling, newcomer.employer_id, window.editor.character.dead) == (True, master.id, False)


def test_the_play_tab_counts_a_poleaxe_and_hands_its_foe_to_the_roll(window):
    add(window, character("Hrolf", "gearing", gear=("Poleaxe", "Dagger")))
    (tab := window.editor.tab).foe_ac.setValue(3)
    assert [field(tab, name).face.value for name in ("Dagger", "Poleaxe")] == ["15+", "11+"]
    click(tab, "Poleaxe")
    assert "AC 3" in field(tab, "Poleaxe").face.result


def test_each_row_of_the_shop_is_tall_enough_for_its_notes(qtbot, window):
    add(window, adventurer("Orm"))
    click(tab := turn_to(window.editor, "Gear"), "Shop")
    wares = tab.findChild(Shop).wares
    wares.setFixedWidth(420)
    qtbot.waitUntil(lambda: wares.columnWidth(3) < 420)
    wares.executeDelayedItemsLayout()
    metrics, items = wares.fontMetrics(), [wares.topLevelItem(at) for at in range(wares.topLevelItemCount())]
    needed = [-(-metrics.horizontalAdvance(each.text(3)) // wares.columnWidth(3)) for each in items]
    assert max(needed) > 1
    for item, count in zip(items, needed, strict=True):
        assert wares.visualItemRect(item).height() >= count * metrics.height()


def test_shelves_that_are_stocked_out_of_sight_still_get_their_tabs(qtbot, window):
    shop = Shop(RULES.inventory)
    qtbot.addWidget(shop)
    shop.show()
    shop.hide()
    shop.show_shelves(RULES.inventory.shelves(RULES.hero(adventurer("Orm")), window.workspace.book), 0)
    shop.show()
    qtbot.waitUntil(lambda: shop.shelf.height() >= shop.shelf.tabRect(0).height() > 0, timeout=1000)


def test_a_number_box_has_a_text_field_s_border_in_the_dark(qapp, qtbot):
    theme.apply_theme(qapp, theme.DARK)
    try:
        qtbot.addWidget(box := number_field("Level", 1, 9))
        assert box.grab().toImage().pixelColor(8, 0).name() == theme.DARK.line
    finally:
        theme.apply_theme(qapp, theme.LIGHT)


def test_the_hit_point_dice_of_every_level_can_be_seen_and_typed(window):
    wizard = open_wizard(window, "gearing")
    dice = field(wizard, "Hit point dice")
    dice.setText("6")
    field(wizard, "Level").setValue(2)
    whose = field(wizard, "Hit points of level")
    whose.setValue(2)
    dice.setText("1 2")
    assert wizard.current._hp_total.text().endswith("on 2d6+1. Level 1 rolled best.")
    whose.setValue(1)
    assert dice.text() == "6"
    dice.setText("1")
    click(wizard, "Finish for me")
    assert [each.total for each in saved_heroes(window)[0].hit_rolls] == [3, 4]
