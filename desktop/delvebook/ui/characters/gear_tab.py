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
from delvebook.core.wording import coin_words, listed
from delvebook.operations import gear
from delvebook.stocking.options import SILVER_TO_GOLD
from delvebook.ui.characters.gear_rows import Action, GearLine, GearRows
from delvebook.ui.characters.shop import Shop, ShopTotals
from delvebook.ui.characters.tab import CharacterTab, lay_out
from delvebook.ui.haul.loot_dialog import LootDialog
from delvebook.ui.kit.fields import choice_field, number_field, text_field
from delvebook.ui.kit.form import form
from delvebook.ui.kit.widgets import STRETCH, Item, button, column, label, row

_PLAIN_PLACES = ("In hand", "Worn", "Stowed", "Carried", "At home")
"""Those that say no more than the heading that they stand under."""


class GearTab(CharacterTab[Hero]):
    def build(self) -> None:
        self.inventory = inventory = self.rules.inventory
        self.totals, self.shop, self.rows = ShopTotals(), Shop(inventory), GearRows()
        self.count = number_field("How many to get", 1, 999, value=1)
        self.count.setPrefix("× ")
        self.shop.till.addWidget(self.count)
        ways = (
            {"Add free": gear.add_free, "Buy": gear.buy} if inventory.has_prices else {"Add": gear.add_free}
        )
        for text, operation in ways.items():
            self.shop.till.addWidget(
                self.shop.wares.button_for(text, partial(self._get, operation), default=True)
            )
        self.shop.hide()
        self._opener = button("Shop", lambda: self.refresh(self.character, self.hero), "shopping-cart")
        self._opener.setCheckable(True)
        adders = row(
            self._opener,
            button("Own item…", self.ask_own_item, "plus"),
            button("Magic item…", self._ask_magic, "wand"),
            STRETCH,
        )
        self.refusal_bar.stack()
        owned = column((self.rows, 1), self.totals.caution, self.refusal_bar)
        lay_out(self, self.totals, adders, (row((self.shop, 3), (owned, 2), gap=12), 1))

    def refresh(self, character: Character, hero: Hero) -> None:
        inventory, book = self.inventory, self.book
        self.totals.show_totals(inventory.totals(hero, book), inventory.cautions(hero, book))
        self.rows.show_lines([*map(self._line, inventory.belongings(hero, book)), *self._coin_lines(hero)])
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

    def actions_for(self, thing: Belonging) -> list[Action]:
        return [
            *((place_name, partial(self._move, thing, place)) for place, place_name in thing.moves.items()),
            *([("Use one", partial(self._use, thing))] if thing.usable else []),
            ("Sell…", partial(self._sell, thing)),
            ("Give…", partial(self._give, thing)),
            ("Drop" if thing.count == 1 else "Drop…", partial(self._drop, thing)),
        ]

    def _line(self, thing: Belonging) -> GearLine:
        quick: Action | None = None
        if thing.quick_move:
            quick = thing.quick_move[1], partial(self._move, thing, thing.quick_move[0])
        elif thing.unpackable:
            quick = "Unpack", lambda: self.attempt(gear.unpack, thing)
        elif thing.usable and (thing.is_expended or thing.count > 1):
            quick = "Use one", partial(self._use, thing)
        place = "" if thing.place in _PLAIN_PLACES else f"{thing.place}."
        notes = f"{place} {thing.notes}".strip()
        bulk, actions = self._bulk(thing.bulk), self.actions_for(thing)
        return GearLine(thing.group, thing.counted_name, notes, bulk, quick, actions, thing.working)

    def _bulk(self, bulk: str) -> str:
        unit = self.inventory.bulk_title.lower()
        return f"{bulk} {unit.removesuffix('s') if bulk == '1' else unit}" if bulk else ""

    def _coin_lines(self, hero: Hero) -> list[GearLine]:
        def move(gp: int, sp: int) -> bool:
            home = {"home_gp": hero.home_gp + gp, "home_sp": hero.home_sp + sp}
            return self.attempt(gear.count_coins, gp=hero.gp - gp, sp=hero.sp - sp, **home)

        actions: list[Action] = [("Count…", self._count_coins), ("Give…", self._give_coins)]
        carried, quick = listed(coin_words(hero.gp, hero.sp)), actions[0]
        if carried and "home_gp" in self.inventory.coins:
            quick = "Leave", partial(move, hero.gp, hero.sp)
        bulk = self._bulk(self.inventory.coin_bulk(hero, self.book))
        lines = [GearLine("pack", "Coins", carried or "none", bulk, quick, actions)]
        if at_home := listed(coin_words(hero.home_gp, hero.home_sp)):
            carry = "Carry", partial(move, -hero.home_gp, -hero.home_sp)
            lines.append(GearLine("home", "Coins at home", at_home, "", carry, actions))
        return lines

    def _use(self, thing: Belonging) -> None:
        self.attempt(gear.use, thing)

    def _get(self, operation: Callable[[Editing, ShopItem, int], Change], item: ShopItem) -> None:
        if self.attempt(operation, item, self.count.value()):
            self.count.setValue(1)

    def _move(self, thing: Belonging, place: str) -> None:
        self.attempt(gear.move, thing, place)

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
        count = _how_many(thing)
        price = number_field("Price for the lot", 0, MOST_COINS, f" {self.hero.coin_name}")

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
        content: list[Item] = [form(*fields.values())]
        if "home_gp" in fields:
            moves = row(
                button("Leave all at home", lambda: move(1, gp="home_gp", sp="home_sp")),
                button("Carry all", lambda: move(1, home_gp="gp", home_sp="sp")),
                button("Change silver to gold", lambda: move(rate, sp="gp", home_sp="home_gp")),
            )
            hint = "Every 20 coins carried weigh a pound. An heir is taxed on those at home."
            content += [moves, label(hint, "muted", wrap=True)]
        self.refusal_bar.ask(
            "Coins",
            "Keep",
            lambda at: gear.count_coins(at, **{coin: field.value() for coin, field in fields.items()}),
            *content,
        )


def _how_many(thing: Belonging) -> QSpinBox:
    return number_field("How many", 1, thing.count, value=thing.count)
