"""Possessions, item slots and the shop, on the living sheet."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu

from delvebook.characters.character import Character
from delvebook.characters.hero import AMOUNT
from delvebook.systems.gearing import gear
from delvebook.systems.gearing.hero import COIN, Adventurer, Place, Possession
from delvebook.systems.gearing.tables import Gear, Thing, Weapon
from delvebook.ui.characters.editor import CharacterEditor, CharacterTab
from delvebook.ui.kit.fields import number_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.row_list import RowList
from delvebook.ui.kit.widgets import STRETCH, MessageLabel, column, label, panel, row
from delvebook.ui.systems.common.gear_parts import NO_GEAR, ask_own_item, ways_to_add
from delvebook.ui.systems.common.giving import give
from delvebook.ui.systems.common.shop import Shop
from delvebook.ui.systems.common.tabs import lay_out
from delvebook.ui.systems.common.totals import Totals
from delvebook.ui.systems.gearing.wares import (
    COLUMNS,
    PLACES,
    SHOP_COLUMNS,
    TOTALS,
    possession_lines,
    shop_shelves,
    totals,
)


class GearTab(CharacterTab[Adventurer]):
    def __init__(self, editor: CharacterEditor[Adventurer]) -> None:
        super().__init__(editor)
        self.totals, self.message_label = Totals(TOTALS), MessageLabel()
        self.owned = RowList[Possession]("Belongings", COLUMNS, NO_GEAR)
        self.shop = Shop[Thing](SHOP_COLUMNS)
        self.count = number_field("How many", 1, 999, value=1)
        self.count.setPrefix("× ")
        self.move_menu = QMenu(self)
        self.move_menu.aboutToShow.connect(self._list_places)
        move = self.owned.button_for("Move", lambda _: None)
        move.setMenu(self.move_menu)
        till = row(
            label("Double-click to buy. What is grey is too dear.", "muted"),
            STRETCH,
            self.count,
            self.shop.wares.button_for("Add free", self._add),
            self.shop.wares.button_for("Buy", self._buy, default=True),
        )
        shop = panel(column((self.shop, 1), till))
        lay_out(
            self,
            self.totals,
            ways_to_add(self, shop, self._ask_own, lambda hero, loot: gear.add_find(hero, loot)),
            (shop, 6),
            (self.owned, 4),
            row(
                move,
                self.owned.button_for("Take in hand", self._wield, self._can_wield),
                self.owned.button_for("Use one", self._use, lambda each: isinstance(each.thing, Gear)),
                self.owned.button_for("Sell…", self._sell),
                self.owned.button_for("Give…", self._give),
                self.owned.button_for("Drop", self._drop),
                STRETCH,
            ),
            self.message_label,
        )

    def refresh(self, character: Character, hero: Adventurer) -> None:
        book = self.workspace.book
        self.totals.show_totals(totals(hero, book), gear.overload(hero, book))
        self.message_label.say("")
        self.owned.show_lines(possession_lines(hero))
        self.shop.show_shelves(shop_shelves(hero.coin, book))

    def _change(self, name: str, changed: Callable[[Adventurer], Adventurer]) -> bool:
        return self.editor.change(name, changed, self.message_label)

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

    def _add(self, thing: Thing) -> None:
        if self._change(f"Add {thing.name}", lambda hero: gear.acquire(hero, thing, self.count.value())):
            self.count.setValue(1)

    def _ask_own(self) -> None:
        count, slots = number_field("How many", 1, 999), number_field("Slots for each", 0, 24, value=1)
        ask_own_item(
            self,
            lambda hero, name: gear.acquire(hero, Gear(name, 0, slots.value()), count.value()),
            count,
            slots,
        )

    def _use(self, possession: Possession) -> None:
        self._change(f"Use {possession.thing.name}", lambda hero: gear.use_one(hero, possession))

    def _drop(self, possession: Possession) -> None:
        self._change(f"Drop {possession.thing.name}", lambda hero: gear.drop(hero, possession))

    def _sell(self, possession: Possession) -> None:
        title = f"Sell {possession.thing.name}"
        price = number_field("Price for one", 0, AMOUNT.high, f" {COIN}", gear.asking_price(possession.thing))
        hint = label("The rules set no price for used goods. This is a suggestion.", "muted", wrap=True)
        FormDialog(self, title).ask(
            "Sell",
            lambda: self._change(title, lambda hero: gear.sell(hero, possession, price.value())),
            form(price),
            hint,
        )

    def _give(self, possession: Possession) -> None:
        thing = possession.thing
        give(
            self.editor,
            thing.name,
            lambda giver, taker, _: (gear.drop(giver, possession), gear.acquire(taker, thing)),
        )
