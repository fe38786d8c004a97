"""Gear and coins on the living sheet, in any rule set."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSpinBox, QWidget

from delvebook.characters.character import Character
from delvebook.characters.editing import Editing, Hero
from delvebook.characters.hero import MOST_COINS
from delvebook.characters.inventory import COIN_NAMES, Belonging, ShopItem
from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.operations import gear
from delvebook.stocking.options import SILVER_TO_GOLD
from delvebook.ui.characters.shop import Belongings, Shop, Totals
from delvebook.ui.characters.tab import CharacterTab
from delvebook.ui.haul.loot_dialog import LootDialog
from delvebook.ui.kit.fields import choice_field, number_field, text_field
from delvebook.ui.kit.form import form
from delvebook.ui.kit.widgets import STRETCH, Item, MessageLabel, button, label, row
from delvebook.ui.systems.common.tabs import lay_out


class GearTab(CharacterTab[Hero]):
    def build(self) -> None:
        self.inventory = inventory = self.rules.inventory
        self.totals, self.shop, self.about = Totals(), Shop(inventory), MessageLabel("muted")
        self.belongings = own = Belongings(
            inventory, self._move, "Nothing at all. Open the shop, or add an item."
        )
        own.itemSelectionChanged.connect(self._describe)
        self.count = number_field("How many to get", 1, 999, value=1)
        self.count.setPrefix("× ")
        self.shop.till.addWidget(self.count)
        for text, operation in (
            {"Add free": gear.add_free, "Buy": gear.buy}.items()
            if inventory.has_prices
            else [("Add", gear.add_free)]
        ):
            self.shop.till.addWidget(
                self.shop.wares.button_for(text, partial(self._get, operation), default=True)
            )
        self.shop.hide()
        self._opener = button("Shop", lambda: self.refresh(self.character, self.hero), "shopping-cart")
        self._opener.setCheckable(True)
        self.row_buttons = row(
            own.place,
            own.button_for("Use one", self.refusal_bar.bound(gear.use), lambda thing: thing.usable),
            own.button_for("Sell…", self._sell),
            own.button_for("Give…", self._give),
            own.button_for("Drop", self._drop),
            gap=4,
        )
        adders = row(
            self._opener,
            button("Own item…", self.ask_own_item, "plus"),
            button("Magic item…", self._ask_magic, "wand"),
            button("Coins…", self._count_coins, "coins"),
            button("Give coins…", self._give_coins),
            STRETCH,
        )
        lists = row((self.shop, 6), (own, 5), gap=12)
        lay_out(
            self,
            self.totals,
            adders,
            (lists, 1),
            self.about,
            row(self.row_buttons, STRETCH),
            self.refusal_bar,
        )

    def refresh(self, character: Character, hero: Hero) -> None:
        inventory, book = self.inventory, self.book
        self.totals.show_totals(inventory.totals(hero, book), inventory.cautions(hero, book))
        self.belongings.show_belongings(inventory.belongings(hero, book))
        self._describe()
        self.shop.setVisible(self._opener.isChecked())
        if self._opener.isChecked():
            self.shop.show_shelves(inventory.shelves(hero, book), hero.funds)

    def ask_own_item(self) -> None:
        name, count = text_field("Name", "As the players know it"), number_field("How many", 1, 999)
        bulk = number_field(f"{self.inventory.bulk_title} for each", 0, 24, value=1)
        fields = form(name, count, *([bulk] if self.inventory.bulk_title else []))
        self.refusal_bar.ask(
            "Add an item",
            "Keep",
            lambda at: gear.add_own(at, name.text(), count.value(), bulk.value()),
            fields,
        )

    def _describe(self) -> None:
        self.about.say(thing.notes if (thing := self.belongings.current) else "")

    def _get(self, operation: Callable[[Editing, ShopItem, int], Change], item: ShopItem) -> None:
        if self.attempt(operation, item, self.count.value()):
            self.count.setValue(1)

    def _move(self, thing: Belonging, place: str) -> None:
        if not self.attempt(gear.move, thing, place):
            self.belongings.place.setCurrentIndex(0)

    def _ask_magic(self) -> None:
        if found := LootDialog(self, self.book).choose():
            self.attempt(gear.add_magic, found)

    def _drop(self, thing: Belonging) -> None:
        if thing.count == 1:
            self.attempt(gear.drop, thing, 1)
            return
        count = _how_many(thing)
        self.refusal_bar.ask(
            f"Drop {thing.name}", "Drop", lambda at: gear.drop(at, thing, count.value()), form(count)
        )

    def _sell(self, thing: Belonging) -> None:
        count, price = (
            _how_many(thing),
            number_field("Price for the lot", 0, MOST_COINS, f" {self.hero.coin_name}"),
        )

        def suggest() -> None:
            price.setValue(min(MOST_COINS, self.inventory.asking_price(self.hero, thing.key, count.value())))

        count.valueChanged.connect(suggest)
        suggest()
        self.refusal_bar.ask(
            f"Sell {thing.name}",
            "Sell",
            lambda at: gear.sell(at, thing, count.value(), price.value()),
            form(count, price),
            label("The rules set no price for used goods. This is a suggestion.", "muted", wrap=True),
        )

    def _give(self, thing: Belonging) -> None:
        count = _how_many(thing)
        self._ask_taker(thing.name, lambda at, taker: gear.give(at, taker, thing, count.value()), count)

    def _give_coins(self) -> None:
        coins = number_field("How much", 1, MOST_COINS, f" {self.hero.coin_name}")
        self._ask_taker("coins", lambda at, taker: gear.give_coins(at, taker, coins.value()), coins)

    def _ask_taker(self, what: str, give: Callable[[Editing, Character], Change], amount: QWidget) -> None:
        takers = gear.takers(self.character, self.workspace.records)
        chosen = choice_field("To", [each.name for each in takers])

        def given(at: Editing) -> Change:
            if not takers:
                raise Refusal("Nobody else is alive under these rules.")
            return give(at, takers[chosen.currentIndex()])

        self.refusal_bar.ask(f"Give {what}", "Give", given, form(chosen, amount))

    def _count_coins(self) -> None:
        fields = {
            coin: number_field(
                COIN_NAMES[coin], 0, MOST_COINS, value=min(MOST_COINS, getattr(self.hero, coin))
            )
            for coin in self.inventory.coins
        }

        def move(rate: int, **targets: str) -> None:
            for source, target in targets.items():
                moved, kept = divmod(fields[source].value(), rate)
                fields[target].setValue(min(MOST_COINS, fields[target].value() + moved))
                fields[source].setValue(kept)

        rate = self.book.setting(SILVER_TO_GOLD)
        at_home: list[Item] = (
            [
                row(
                    button("Leave all at home", lambda: move(1, gp="home_gp", sp="home_sp")),
                    button("Carry all", lambda: move(1, home_gp="gp", home_sp="sp")),
                    button("Change silver to gold", lambda: move(rate, sp="gp", home_sp="home_gp")),
                ),
                label(
                    "Every 20 coins carried weigh a pound. An heir is taxed on those at home.",
                    "muted",
                    wrap=True,
                ),
            ]
            if "home_gp" in fields
            else []
        )
        self.refusal_bar.ask(
            "Coins",
            "Keep",
            lambda at: gear.count_coins(at, **{coin: field.value() for coin, field in fields.items()}),
            form(*fields.values()),
            *at_home,
        )


def _how_many(thing: Belonging) -> QSpinBox:
    return number_field("How many", 1, thing.count, value=thing.count)
