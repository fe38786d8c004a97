"""The wizard's pages for a character under Gearing's rules."""

from functools import partial

from msgspec.structs import replace

from delvebook.characters.inventory import Belonging, ShopItem
from delvebook.characters.rows import suggest
from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.limits import CHARACTER_LEVEL
from delvebook.systems.gearing import creation, experience, numbers, tables
from delvebook.systems.gearing.creation import SILVER, SILVER_PER_PIP, Draft
from delvebook.systems.gearing.hero import COIN, SCORE, SCORE_NAMES
from delvebook.systems.gearing.plugin import RULES
from delvebook.ui.characters.shop import Belongings, Shop, Totals
from delvebook.ui.kit.fields import number_field, show_value, text_field
from delvebook.ui.kit.theme import font_for
from delvebook.ui.kit.widgets import STRETCH, button, card, label, row
from delvebook.ui.systems.common.dice import DiceField
from delvebook.ui.systems.common.tabs import captioned, section, suggest_button
from delvebook.ui.wizard.page import Drafting, DraftPage

_TITLES = dict(zip(SCORE_NAMES, ("Strength", "Dexterity", "Constitution"), strict=True)) | {
    SILVER: f"Silver (×{SILVER_PER_PIP})"
}


class RollsPage(DraftPage[Draft]):
    step_name = "Abilities"
    hint = "Each is 3d6, in order. Type over any number to use your own dice."

    def build(self) -> None:
        self.totals = {what: number_field(title, SCORE.low, SCORE.high) for what, title in _TITLES.items()}
        self._dice = {what: label(role="muted") for what in _TITLES}
        for what, field in self.totals.items():
            field.setFont(font_for("figure"))
            field.valueChanged.connect(partial(self._type, what))
        self.level = number_field("Level", CHARACTER_LEVEL.low, CHARACTER_LEVEL.high)
        self.level.valueChanged.connect(lambda level: self.revise(lambda draft: replace(draft, level=level)))
        self.hp, self._hp_total = DiceField("Hit point dice", self.message_label), label(wrap=True)
        self.hp.typed.connect(self._type_hp)
        rolled = button(
            "Use the rolled dice", lambda: self.revise(lambda draft: replace(draft, typed={}, typed_hp={}))
        )
        self.lay_out(
            row(
                *[(section(title, self.totals[what], self._dice[what]), 1) for what, title in _TITLES.items()]
            ),
            label(
                "There are no classes or races, and scores give no modifiers: they are rolled under.",
                "muted",
                wrap=True,
            ),
            section("Hit points", row(self.hp, (self._hp_total, 1))),
            section(
                "Start at level",
                row(self.level, (label("The replacement for one who died well starts at 2.", "muted"), 1)),
            ),
            row(rolled, STRETCH),
            STRETCH,
            gap=12,
        )

    def refresh(self) -> None:
        draft = self.draft
        for what, field in self.totals.items():
            total = creation.total_of(draft, what)
            show_value(field, total)
            dice = (
                "your dice" if what in draft.typed else " + ".join(map(str, creation.three_dice(draft, what)))
            )
            self._dice[what].setText(dice + (f": {total * SILVER_PER_PIP} {COIN}" if what == SILVER else ""))
        show_value(self.level, draft.level)
        hero = creation.hero_so_far(draft, self.book)
        self.hp.show_faces(hero.hit_rolls[-1].faces)
        best = (
            f" The best roll of any level stands: {numbers.hit_points(hero).total}."
            if draft.level > 1
            else ""
        )
        self._hp_total.setText(
            f"{tables.rank(draft.level, self.book).hit_dice} makes {hero.hit_rolls[-1].total}.{best}"
        )

    def missing(self) -> str:
        return self.hp.fault()

    def _type(self, what: str, total: int) -> None:
        self.revise(lambda draft: replace(draft, typed={**draft.typed, what: total}))

    def _type_hp(self, faces: tuple[int, ...]) -> None:
        self.revise(lambda draft: replace(draft, typed_hp={**draft.typed_hp, draft.level: tuple(faces)}))


class ShopPage(DraftPage[Draft]):
    step_name = "Silver and gear"
    hint = "You can carry as many items as your AC, so better armour leaves less room."

    def build(self) -> None:
        self.shop, self.totals = Shop(RULES.inventory), Totals()
        self.basket = Belongings(
            RULES.inventory, lambda *_: None, "Nothing yet. Buy from the shop, or take the sensible kit."
        )
        buttons = row(
            self.shop.wares.button_for("Buy", self._buy, default=True),
            button(
                "Sensible kit",
                lambda: self.revise(lambda draft: creation.sensible_kit(draft, self.book)),
                "sparkles",
            ),
            self.basket.button_for("Put back", self._put_back, default=True),
            STRETCH,
        )
        self.lay_out(self.totals, (self.shop, 7), buttons, (self.basket, 5))

    def refresh(self) -> None:
        hero = creation.hero_so_far(self.draft, self.book)
        inventory, book = RULES.inventory, self.book
        self.shop.show_shelves(inventory.shelves(hero, book), hero.coin)
        self.basket.show_belongings(inventory.belongings(hero, book))
        cautions = [short] if (short := self.missing()) else inventory.cautions(hero, book)
        self.totals.show_totals(inventory.totals(hero, book), cautions)

    def missing(self) -> str:
        short = -creation.silver_left(self.draft, self.book)
        return (
            f"This costs {short:,} {COIN} more than the starting silver. Put something back."
            if short > 0
            else ""
        )

    def _buy(self, item: ShopItem) -> None:
        self.revise(lambda draft: creation.add_to_basket(draft, item.ware, self.book))

    def _put_back(self, thing: Belonging) -> None:
        possession = creation.hero_so_far(self.draft, self.book).possessions[thing.key]
        self.revise(lambda draft: creation.put_back(draft, possession.thing))


class NamePage(DraftPage[Draft]):
    step_name = "Name and oath"
    hint = "An oath may be sworn now, later or never."

    def build(self) -> None:
        self.name, self.player = text_field("Name"), text_field("Player")
        self.oath = text_field("Oath", "One particular deed, worthy of a song")
        self.name.textChanged.connect(lambda text: self.revise(lambda draft: replace(draft, name=text)))
        self.player.textChanged.connect(lambda text: self.revise(lambda draft: replace(draft, player=text)))
        self.oath.textChanged.connect(lambda text: self.revise(lambda draft: replace(draft, oath=text)))
        self._terms = label(role="muted", wrap=True)
        name = suggest_button(
            self, "name", lambda: self.name.setText(creation.suggested_name(self.book, Roller(fresh_seed())))
        )
        oath = suggest_button(
            self,
            "oath",
            lambda: self.oath.setText(suggest("gearing_ideas.oaths", self.book, Roller(fresh_seed()))),
        )
        names = row((captioned(self.name, name), 2), (captioned(self.player), 1))
        self.lay_out(card(names), card(captioned(self.oath, oath), self._terms), STRETCH)

    def refresh(self) -> None:
        show_value(self.name, self.draft.name)
        self.name.setPlaceholderText(creation.completed(self.draft, self.book).name)
        show_value(self.player, self.draft.player)
        show_value(self.oath, self.draft.oath)
        self._terms.setText(experience.oath_terms(creation.hero_so_far(self.draft, self.book), self.book))

    def validatePage(self) -> bool:
        return self.revise(
            lambda draft: replace(draft, name=creation.completed(draft, self.book).name, final=True)
        )


def wizard_pages(drafting: Drafting[Draft]) -> list[DraftPage[Draft]]:
    return [page(drafting) for page in (RollsPage, ShopPage, NamePage)]
