"""Possessions, item slots and the shop, on the living sheet."""

from collections.abc import Callable

from PySide6.QtWidgets import QInputDialog, QMenu

from delvebook.systems.character import Character
from delvebook.systems.common.figures import figure
from delvebook.systems.common.ledger import AMOUNT
from delvebook.systems.gearing import gear, numbers
from delvebook.systems.gearing.hero import COIN, Adventurer, Place, Possession
from delvebook.systems.gearing.tables import Gear, Thing, Weapon
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit.widgets import STRETCH, Remark, button, label, row
from delvebook.ui.systems.common.fields import number_field, text_field
from delvebook.ui.systems.common.giving import give
from delvebook.ui.systems.common.row_list import RowList
from delvebook.ui.systems.common.shop import Shop
from delvebook.ui.systems.common.tabs import lay_out
from delvebook.ui.systems.gearing.wares import PLACES, SHOP_COLUMNS, possession_lines, shop_shelves, standing


class GearTab(CharacterTab[Adventurer]):
    def __init__(self, editor: CharacterEditor[Adventurer]) -> None:
        super().__init__(editor)
        self.standing, self.remark, self.warning = label(role="strong"), Remark(), Remark("warning")
        self.owned = RowList[Possession](
            "Possessions", ("Possessions", "", "Slots", ""), "Nothing at all. Buy something below."
        )
        self.shop = Shop[Thing](SHOP_COLUMNS)
        self.count = number_field("How many", 1, 999, value=1)
        self.count.setPrefix("× ")
        self.other = text_field("Another item", "Anything else")
        self.other_slots = number_field("Slots that it takes", 0, 24, value=1)
        self.other_slots.setPrefix("slots: ")
        self.other.returnPressed.connect(self._add_other)
        self.move_menu = QMenu(self)
        self.move_menu.aboutToShow.connect(self._list_places)
        move = self.owned.button_for("Move", lambda _: None)
        move.setMenu(self.move_menu)
        lay_out(
            self,
            row(self.standing, (self.warning, 3), STRETCH, button("Override slots…", self._override_slots)),
            (self.owned, 1),
            row(
                move,
                self.owned.button_for("Take in hand", self._wield, self._can_wield),
                self.owned.button_for("Give…", self._give),
                self.owned.button_for("Sell…", self._sell),
                self.owned.button_for("Drop or use one", self._drop),
                STRETCH,
            ),
            (self.shop, 1),
            row(
                self.count,
                self.shop.wares.button_for("Buy", self._buy, default=True),
                self.shop.wares.button_for("Add free", self._add),
                (self.other, 1),
                self.other_slots,
                button("Add item", self._add_other),
            ),
            self.remark,
        )

    def refresh(self, character: Character, hero: Adventurer) -> None:
        book = self.workspace.book
        self.standing.setText(standing(hero, book))
        self.warning.say(gear.overload(hero, book))
        self.remark.say("")
        self.owned.show_lines(possession_lines(hero))
        self.shop.show_shelves(shop_shelves(hero.coin, book))

    def _change(self, name: str, changed: Callable[[Adventurer], Adventurer]) -> bool:
        return self.editor.change(name, changed, self.remark)

    def _override_slots(self) -> None:
        self.editor.open_figure(
            figure("Item slots", numbers.item_slots(self.editor.hero, self.workspace.book), "slots")
        )

    def _list_places(self) -> None:
        self.move_menu.clear()
        if possession := self.owned.current:
            for place in gear.places_for(possession.thing):
                entry = self.move_menu.addAction(PLACES[place])
                entry.setEnabled(place != possession.place)
                entry.triggered.connect(lambda _=False, place=place: self._move(possession, place))

    def _move(self, possession: Possession, place: Place) -> None:
        self._change(f"Move {possession.thing.name}", lambda hero: gear.move(hero, possession, place))

    def _can_wield(self, possession: Possession) -> bool:
        thing = possession.thing
        melee = isinstance(thing, Weapon) and not thing.missile
        return melee and possession.place == "carried" and thing != self.editor.hero.in_hand

    def _wield(self, possession: Possession) -> None:
        self._change(
            f"Take {possession.thing.name} in hand", lambda hero: gear.take_in_hand(hero, possession)
        )

    def _buy(self, thing: Thing) -> None:
        if self._change(f"Buy {thing.name}", lambda hero: gear.buy(hero, thing, self.count.value())):
            self.count.setValue(1)

    def _add(self, thing: Thing) -> bool:
        added = self._change(f"Add {thing.name}", lambda hero: gear.acquire(hero, thing, self.count.value()))
        if added:
            self.count.setValue(1)
        return added

    def _add_other(self) -> None:
        if self._add(Gear(self.other.text().strip(), 0, self.other_slots.value())):
            self.other.clear()

    def _drop(self, possession: Possession) -> None:
        self._change(f"Drop {possession.thing.name}", lambda hero: gear.drop(hero, possession))

    def _sell(self, possession: Possession) -> None:
        question = f"The rules set no selling price. How many {COIN} does one fetch?"
        price, agreed = QInputDialog.getInt(
            self, "Sell", question, possession.thing.cost // 2, 0, AMOUNT.high
        )
        if agreed:
            self._change(f"Sell {possession.thing.name}", lambda hero: gear.sell(hero, possession, price))

    def _give(self, possession: Possession) -> None:
        thing = possession.thing
        give(
            self.editor,
            thing.name,
            lambda hero: gear.drop(hero, possession),
            lambda hero: gear.acquire(hero, thing),
        )
