"""Step 8 and after: starting gold, the shop, and spells."""

from collections.abc import Callable

from msgspec.structs import replace

from delvebook.characters.inventory import Belonging, ShopItem
from delvebook.systems.solstice import casting, gear
from delvebook.systems.solstice.hero import Hero, SpellName
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.plugin import RULES
from delvebook.systems.solstice.wares import MOST, bundle_of
from delvebook.ui.characters.shop import Belongings, Shop, Totals
from delvebook.ui.kit.fields import number_field, show_value
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row
from delvebook.ui.systems.solstice.page import Page
from delvebook.ui.systems.solstice.spell_picker import SpellPicker


class ShopPage(Page):
    step_name = "Gold and gear"
    hint = "All weapons do 1d6. If you buy no weapon, the sensible kit is bought for you."

    def build(self) -> None:
        self.gold = number_field("Starting gold", 0, MOST, " gp")
        self.gold.valueChanged.connect(lambda gold: self.set(typed_gold=gold))
        self._dice = label(role="muted")
        self.totals, self.shop = Totals(), Shop(RULES.inventory)
        self.shop.till.addWidget(self.shop.wares.button_for("Buy", self._buy, default=True))
        self.belongings = own = Belongings(
            RULES.inventory, self._put, "Nothing yet. Buy from the shop, or take the sensible kit."
        )
        kit = button(
            "Sensible kit",
            lambda: self.revise(lambda draft: drafts.with_sensible_kit(draft, self.book)),
            "sparkles",
        )
        self.lay_out(
            row(
                label("Starting gold"),
                self.gold,
                self._dice,
                STRETCH,
                kit,
                button("Put all back", lambda: self.set(items=())),
            ),
            self.totals,
            (
                row(
                    (self.shop, 6),
                    (
                        column((own, 1), row(own.place, own.button_for("Put back", self._put_back), STRETCH)),
                        5,
                    ),
                    gap=12,
                ),
                1,
            ),
        )

    def show_draft(self) -> None:
        draft, who = self.draft, self.who
        show_value(self.gold, draft.gold(self.book))
        faces = " + ".join(map(str, draft.gold_roll.faces))
        self._dice.setText(
            f"({faces}) × 10" if draft.gold(self.book) == draft.gold_roll.total else "typed in"
        )
        inventory, book = RULES.inventory, self.book
        self.totals.show_totals(inventory.totals(who.hero, book), inventory.cautions(who.hero, book))
        self.shop.show_shelves(inventory.shelves(who.hero, book), draft.gold_left(self.book))
        self.belongings.show_belongings(inventory.belongings(who.hero, book))

    def missing(self) -> str:
        owed = -self.draft.gold_left(self.book)
        return (
            f"This gear costs {owed:,} gp more than the starting gold. Put something back."
            if owed > 0
            else ""
        )

    def _shop(self, change: Callable[[Hero], Hero]) -> None:
        self.revise(lambda draft: drafts.shopped(draft, self.book, change))

    def _buy(self, item: ShopItem) -> None:
        self._shop(lambda hero: RULES.inventory.buy(hero, self.book, item, 1))

    def _put(self, thing: Belonging, place: str) -> None:
        self._shop(lambda hero: RULES.inventory.move(hero, self.book, thing.key, place, self.draft.overrule))

    def _put_back(self, thing: Belonging) -> None:
        self._shop(lambda hero: gear.remove(hero, thing.key, bundle_of(hero.item(thing.key).ware)))


class SpellsPage(Page):
    step_name = "Spells"
    hint = "Choose what is prepared today. Any slot left empty is filled for you."

    def build(self) -> None:
        self.picker = SpellPicker(self._prepare, self._drop, "Take back")
        self.lay_out((self.picker, 1))
        self.overrule.hide()

    def applies(self) -> bool:
        return bool(self.draft.race and self.draft.classes and casting.spells_a_day(self.who))

    def show_draft(self) -> None:
        self.picker.show_spells(self.who, unknown_too=False)

    def _prepare(self, spell: SpellName) -> None:
        self.revise(
            lambda draft: replace(draft, prepared=casting.prepare(self.who.hero, self.book, spell).prepared)
        )

    def _drop(self, spell: SpellName) -> None:
        self.set(prepared=casting.unprepare(self.who.hero, spell).prepared)
