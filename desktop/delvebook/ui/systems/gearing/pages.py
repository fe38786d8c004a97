"""The wizard's pages for a character under Gearing's rules."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker

from delvebook.characters.inventory import Belonging, ShopItem
from delvebook.characters.rows import suggest
from delvebook.core.dice import Roller
from delvebook.core.wording import counted
from delvebook.systems.gearing import creation, experience, numbers, tables
from delvebook.systems.gearing.creation import GOOD_DEATH_LEVEL, SILVER, Draft
from delvebook.systems.gearing.guide import GUIDE, passing_percent
from delvebook.systems.gearing.hero import COIN, SCORE, SCORE_NAMES, Adventurer
from delvebook.ui.kit.emblem_list import Emblem
from delvebook.ui.kit.fields import number_field
from delvebook.ui.kit.widgets import STRETCH, Item, button, card, column, label, row
from delvebook.ui.wizard.name_page import NamePage
from delvebook.ui.wizard.page import DraftPage, StartingLevel, scrolled
from delvebook.ui.wizard.score_tile import DiceField, ScoreTile, tile_grid
from delvebook.ui.wizard.shop_page import ShopPage

_SAVES = (
    "Everyone starts alike in all else: +2 to attack at level 1, and three saves, which are Physique "
    "against poison, Dodge against sudden peril and Warding against magic. "
    "What sets you apart is what you carry."
)
_TASKS = {2: "an easy", 3: "a challenging", 4: "a hard"}


class DicePage(DraftPage[Draft]):
    step_name = "The dice"
    hint = "There are no classes. To pass a test, roll under your score. Type over any to use real dice."

    def build(self) -> None:
        self.tiles = {
            what: ScoreTile(GUIDE.about(what, self.book), SCORE.low, SCORE.high, partial(self._type, what))
            for what in (*SCORE_NAMES, SILVER)
        }
        self.start = StartingLevel(self, lambda level: self.set(level=level), GOOD_DEATH_LEVEL + 1)
        self.hp = DiceField("Hit point dice", self.message_label)
        self._hp_level = number_field("Hit points of level", 1, 1)
        self._hp_level.setPrefix("Level ")
        self._hp_level.valueChanged.connect(self.refresh)
        self._rolled_for = (0, 0)
        self._hp_total = label(role="muted", wrap=True)
        self.hp.typed.connect(
            lambda faces: self.set(typed_hp={**self.draft.typed_hp, self._hp_level.value(): tuple(faces)})
        )
        self._makes, self._hp = label(role="muted"), label(role="figure")
        words = column(label("Hit points", "strong"), self._hp_total, gap=0)
        hit_points = card(
            row(
                Emblem(36, "heart-plus"),
                (words, 1),
                self._hp_level,
                label("Rolled", "muted"),
                self.hp,
                self._makes,
                self._hp,
                gap=12,
            )
        )
        self._rolled = button("Use the rolled dice", lambda: self.set(typed={}, typed_hp={}), "dice-5")
        self.lay_out(
            scrolled(
                (tile_grid(list(self.tiles.values()), 2), 1), hit_points, card(label(_SAVES, wrap=True))
            ),
            row(self.start, STRETCH, self._rolled, button("Roll again", self._roll_again, "dice-5")),
        )

    def refresh(self) -> None:
        draft, book = self.draft, self.book
        prices = [
            (f"{each.cost:,} {COIN}", f"buys {each.name.lower()}", False)
            for each in tables.suits_for_sale(book)
            if each.cost
        ]
        for what, tile in self.tiles.items():
            total = creation.total_of(draft, what)
            dice = (
                "your dice" if what in draft.typed else " + ".join(map(str, creation.three_dice(draft, what)))
            )
            odds = [
                (f"{passing_percent(total, count, book)}%", f"to pass {task} test, on {count}d6", count == 3)
                for count, task in _TASKS.items()
            ]
            tile.show_score(
                total,
                dice,
                [(f"{creation.silver(draft, book):,} {COIN}", "to spend", True), *prices]
                if what == SILVER
                else odds,
            )
        self.start.show_draft(draft)
        self._rolled.setVisible(bool(draft.typed or draft.typed_hp))
        hero = creation.hero_so_far(draft, book)
        best = numbers.best_level(hero)
        if self._rolled_for != (draft.level, draft.attempt):
            self._rolled_for = draft.level, draft.attempt
            with QSignalBlocker(self._hp_level):
                self._hp_level.setMaximum(draft.level)
                self._hp_level.setValue(best)
        self._hp_level.setVisible(draft.level > 1)
        shown = self._hp_level.value()
        self.hp.show_faces(hero.hit_rolls[shown - 1].faces)
        self._makes.setText("best of all" if draft.level > 1 else "makes")
        self._hp.setText(str(numbers.hit_points(hero).total))
        stands = f" Level {best} rolled best." if draft.level > 1 else ""
        self._hp_total.setText(
            f"The damage that you can take, rolled on {tables.rank(shown, book).hit_dice}.{stands}"
        )

    def decided(self) -> str:
        return " ".join(str(creation.total_of(self.draft, name)) for name in SCORE_NAMES)

    def missing(self) -> str:
        return self.hp.fault() if self.isVisible() else ""

    def _type(self, what: str, total: int) -> None:
        if total != creation.total_of(self.draft, what):
            self.set(typed={**self.draft.typed, what: total})

    def _roll_again(self) -> None:
        self.set(attempt=self.draft.attempt + 1, typed={}, typed_hp={})


class GearPage(ShopPage[Draft]):
    step_name = "Silver and gear"
    hint = "You can carry as many items as your armour class (AC), so better armour leaves less room."

    def build(self) -> None:
        super().build()
        self.belongings.place.hide()

    def hero(self) -> Adventurer:
        return creation.hero_so_far(self.draft, self.book)

    def decided(self) -> str:
        basket, left = self.draft.basket, creation.silver_left(self.draft, self.book)
        purse = f"{abs(left):,} {COIN} {'short' if left < 0 else 'left'}"
        return f"{counted(len(set(basket)), 'item')}, {purse}" if basket else ""

    def missing(self) -> str:
        short = -creation.silver_left(self.draft, self.book)
        return f"This costs {short:,} {COIN} more than he has. Put something back." if short > 0 else ""

    def buy(self, draft: Draft, item: ShopItem, count: int) -> Draft:
        return creation.add_to_basket(draft, item.ware, self.book, count)

    def put_back(self, draft: Draft, thing: Belonging) -> Draft:
        return creation.put_back(draft, self.hero().possessions[thing.key].thing)

    def with_kit(self, draft: Draft) -> Draft:
        return creation.sensible_kit(draft, self.book)

    def emptied(self, draft: Draft) -> Draft:
        return replace(draft, basket=())


class AdventurerNamePage(NamePage[Draft]):
    def name_idea(self, roller: Roller) -> str:
        return creation.suggested_name(self.book, roller)

    def usual_name(self) -> str:
        return self.name_idea(self.draft.dice("name"))

    def more(self) -> Sequence[Item]:
        oath = self.line("oath", "Oath", partial(suggest, "gearing_ideas.oaths", self.book))
        oath.field.setPlaceholderText("One particular deed, sworn now, later or never")
        self._terms = label(role="muted", wrap=True)
        return [card(oath, self._terms)]

    def refresh(self) -> None:
        super().refresh()
        self._terms.setText(experience.oath_terms(creation.hero_so_far(self.draft, self.book), self.book))


PAGES = (DicePage, GearPage, AdventurerNamePage)
