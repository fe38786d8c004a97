"""The wizard's shop: shelves at the left, what has been bought at the right, and totals over both."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from delvebook.characters.inventory import Belonging, ShopItem
from delvebook.ui.characters.shop import Belongings, Shop, ShopTotals
from delvebook.ui.kit.fields import number_field
from delvebook.ui.kit.widgets import STRETCH, Item, button, column, label, row
from delvebook.ui.wizard.page import Draft, DraftPage

_MOST_AT_ONCE = 99


class ShopPage(DraftPage[Draft]):
    is_shop = True

    def hero(self) -> Any:
        """The character so far, with what he has bought."""
        raise NotImplementedError

    def buy(self, draft: Draft, item: ShopItem, count: int) -> Draft:
        raise NotImplementedError

    def put_back(self, draft: Draft, thing: Belonging) -> Draft:
        """One of them, or one bundle, for a full refund."""
        raise NotImplementedError

    def with_kit(self, draft: Draft) -> Draft:
        raise NotImplementedError

    def emptied(self, draft: Draft) -> Draft:
        raise NotImplementedError

    def move_item(self, thing: Belonging, place: str) -> None:
        """For a rule set whose gear can be placed in the wizard."""

    def beside_kit(self) -> Sequence[Item]:
        return ()

    def over_shelves(self) -> Sequence[Item]:
        return ()

    def build(self) -> None:
        inventory = self.drafting.rules.inventory
        self.totals, self.shop = ShopTotals(), Shop(inventory)
        self.count = number_field("How many", 1, _MOST_AT_ONCE)
        for each in (label("×"), self.count, self.shop.wares.button_for("Buy", self._buy, default=True)):
            self.shop.till.addWidget(each)
        self.belongings = Belongings(
            inventory, self.move_item, "Nothing yet. Buy from the shelves, or take the sensible kit."
        )
        put_back = self.belongings.button_for(
            "Put back", lambda thing: self.revise(lambda draft: self.put_back(draft, thing)), default=True
        )
        kit = button("Sensible kit", lambda: self.revise(self.with_kit), "sparkles")
        kit.setToolTip("Buy what is still lacking of a weapon, armour, light and food")
        bought = column(
            (self.belongings, 1), self.totals.caution, row(self.belongings.place, put_back, STRETCH, gap=4)
        )
        self.lay_out(
            row(kit, button("Put all back", lambda: self.revise(self.emptied)), STRETCH, *self.beside_kit()),
            self.totals,
            *self.over_shelves(),
            (row((self.shop, 2), (bought, 1), gap=12), 1),
        )

    def refresh(self) -> None:
        hero, inventory = self.hero(), self.drafting.rules.inventory
        purse, *others = inventory.totals(hero, self.book)
        purse = replace(purse, value=f"{hero.funds:,} {hero.coin_name}")
        self.totals.show_totals([purse, *others], inventory.cautions(hero, self.book))
        self.shop.show_shelves(inventory.shelves(hero, self.book), hero.funds)
        self.belongings.show_belongings(inventory.belongings(hero, self.book))

    def _buy(self, item: ShopItem) -> None:
        if self.revise(lambda draft: self.buy(draft, item, self.count.value())):
            self.count.setValue(1)
