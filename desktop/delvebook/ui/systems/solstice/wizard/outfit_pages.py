"""The last steps: gold and gear, spells, and a name."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from PySide6.QtWidgets import QTabBar

from delvebook.characters.hero import AMOUNT
from delvebook.characters.inventory import Belonging, ShopItem
from delvebook.core.dice import Roller
from delvebook.core.wording import counted, listed, times
from delvebook.systems.solstice import casting, delving, gear, tables
from delvebook.systems.solstice.hero import Hero, SpellName
from delvebook.systems.solstice.making import creation
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.wares import bundle_of
from delvebook.ui.kit.emblem_list import Emblem, EmblemList, EmblemRow
from delvebook.ui.kit.fields import choice_field, number_field, show_value
from delvebook.ui.kit.row_list import RowList
from delvebook.ui.kit.widgets import STRETCH, Item, button, card, column, label, panel, row
from delvebook.ui.systems.solstice.spells_tab import spell_lines
from delvebook.ui.systems.solstice.wizard.page import Page
from delvebook.ui.wizard.name_page import NamePage
from delvebook.ui.wizard.shop_page import ShopPage


class GearPage(Page, ShopPage[Draft]):
    step_name = "Gold and gear"
    hint = "Every weapon deals 1d6, so choose by its traits. A lower armour class (AC) is better."

    def beside_kit(self) -> Sequence[Item]:
        self.gold, self._dice = number_field("Starting gold", 0, AMOUNT.high, " gp"), label(role="muted")
        self.gold.valueChanged.connect(lambda gold: self.set(typed_gold=gold))
        return label("Starting gold"), self.gold, self._dice, self.override_box()

    def over_shelves(self) -> Sequence[Item]:
        self._useless, self._return = label(wrap=True), button("", self._return_useless)
        self._offer = card(row(Emblem(20, "alert-triangle"), (self._useless, 1), self._return))
        return [self._offer]

    def refresh(self) -> None:
        super().refresh()
        draft, roll = self.draft, self.draft.gold_roll
        show_value(self.overrule, draft.overrule)
        show_value(self.gold, roll.total if draft.typed_gold is None else draft.typed_gold)
        dice = f"({' + '.join(map(str, roll.faces))}) × 10" if self.gold.value() == roll.total else "typed in"
        saved = creation.savings_at(self.book, draft.pairing, draft.level)
        self._dice.setText(f"and {saved:,} gp saved" if saved else dice)
        useless = drafts.useless_gear(draft, self.book)
        self._offer.setVisible(bool(useless))
        self._useless.setText(
            f"{self.hero().race_and_class} cannot use the {listed([each.name for each in useless])}."
        )
        self._return.setText(f"Return for {creation.cost_of(useless):,} gp")

    def hero(self) -> Hero:
        return delving.coins_at_home(self.who.hero, self.book)

    def decided(self) -> str:
        draft = self.draft
        if draft.items:
            return f"{counted(len(draft.items), 'item')}, {draft.gold_left(self.book):,} gp left"
        return ""

    def missing(self) -> str:
        owed = -self.draft.gold_left(self.book)
        return f"This gear costs {owed:,} gp more than he has. Put something back." if owed > 0 else ""

    def buy(self, draft: Draft, item: ShopItem, count: int) -> Draft:
        return self._shopped(lambda hero: self.drafting.rules.inventory.buy(hero, self.book, item, count))

    def put_back(self, draft: Draft, thing: Belonging) -> Draft:
        return self._shopped(lambda hero: gear.remove(hero, thing.key, bundle_of(hero.item(thing.key).ware)))

    def with_kit(self, draft: Draft) -> Draft:
        return drafts.with_sensible_kit(draft, self.book)

    def emptied(self, draft: Draft) -> Draft:
        return replace(draft, items=())

    def move_item(self, thing: Belonging, place: str) -> None:
        inventory, overrule = self.drafting.rules.inventory, self.draft.overrule
        self.revise(
            lambda _: self._shopped(lambda hero: inventory.move(hero, self.book, thing.key, place, overrule))
        )

    def _shopped(self, change: Callable[[Hero], Hero]) -> Draft:
        return drafts.shopped(self.draft, self.book, change)

    def _return_useless(self) -> None:
        self.revise(lambda draft: drafts.returned(draft, drafts.useless_gear(draft, self.book)))


class SpellsPage(Page):
    step_name = "Spells"
    hint = "Click a spell to prepare it. Each is cast once a day, and you may choose afresh every morning."

    def applies(self) -> bool:
        return self.has_calling and bool(casting.spells_a_day(self.who))

    def prefilled(self, draft: Draft) -> Draft:
        return draft if self.who.hero.prepared else drafts.with_spells(draft, self.book)

    def decided(self) -> str:
        names = casting.prepared_names(self.who)
        return listed(names) if len(names) < 3 else counted(len(names), "spell")

    def build(self) -> None:
        self._known: list[SpellName] = []
        self.levels, self.spells = QTabBar(), EmblemList("Spells", 20, tallest=64)
        self.levels.setAccessibleName("Spell level")
        self.levels.setExpanding(False)
        self.levels.setDrawBase(False)
        self.levels.currentChanged.connect(lambda: self.refresh() if self.isVisible() else None)
        self.spells.clicked.connect(self._pick)
        self.spells.chosen.connect(lambda: self._pick() if self._slots_of_level == 1 else None)
        self.prepared = RowList[SpellName](
            "Prepared", ("Level", "Prepared today"), "Click a spell to prepare it."
        )
        self._slots = label(role="strong", wrap=True)
        take_back = self.prepared.button_for(
            "Take back",
            lambda spell: self.set(prepared=casting.unprepare(self.who.hero, spell).prepared),
            default=True,
        )
        for_me = button(
            "Fill the rest",
            lambda: self.revise(lambda draft: drafts.with_spells(draft, self.book)),
            "sparkles",
        )
        prepare = button("Prepare", self._prepare, "plus")
        prepare.setToolTip(
            "A spell may be prepared more than once. With no slot free, it replaces the first."
        )
        left = column(self.levels, (self.spells, 1), row(STRETCH, prepare), gap=4)
        self.lay_out(
            (row((left, 5), (column(self._slots, (self.prepared, 1), row(take_back, for_me)), 2), gap=16), 1)
        )

    def refresh(self) -> None:
        who = self.who
        hero, slots = who.hero, [each.total for each in casting.spells_a_day(who)]
        self.levels.blockSignals(True)
        while self.levels.count() > len(slots):
            self.levels.removeTab(len(slots))
        while self.levels.count() < len(slots):
            self.levels.addTab(f"Level {self.levels.count() + 1}")
        self.levels.blockSignals(False)
        self.levels.setVisible(len(slots) > 1)
        level = self.levels.currentIndex() + 1
        known = casting.known_spells(who, level)
        self._known = [SpellName(level, spell.name) for spell in known]
        rows = []
        for name, spell in zip(self._known, known, strict=True):
            as_cast, count = casting.as_cast(hero, spell), hero.prepared.count(name)
            title, mark = times(as_cast.name, count or 1), "circle-check" if count else "circle-dashed"
            reach = " · ".join(f"{what}: {text}" for what, text in spell.reach)
            rows.append(EmblemRow(title, as_cast.effect, mark, reach))
        place = min(self.spells.currentRow(), len(rows) - 1)
        if place < 0 or self._slots_of_level == 1:
            place = next((at for at, name in enumerate(self._known) if name in hero.prepared), max(0, place))
        self.spells.show_rows(rows, place)
        self.prepared.show_lines(spell_lines(who))
        self._slots.setText(f"{len(hero.prepared)} of {counted(sum(slots), 'spell')} prepared")

    @property
    def _slots_of_level(self) -> int:
        return casting.spells_a_day(self.who)[self.levels.currentIndex()].total

    def _pick(self) -> None:
        if self._known[self.spells.currentRow()] not in self.who.hero.prepared:
            self._prepare()

    def _prepare(self) -> None:
        if (place := self.spells.currentRow()) < 0:
            return
        spell, who = self._known[place], self.who
        hero, alike = who.hero, [each for each in who.hero.prepared if each.level == spell.level]
        if alike and len(alike) >= self._slots_of_level:
            hero = casting.unprepare(hero, alike[0])
        self.revise(lambda draft: replace(draft, prepared=casting.prepare(hero, self.book, spell).prepared))


class HeroNamePage(Page, NamePage[Draft]):
    def name_idea(self, roller: Roller) -> str:
        return creation.suggest_name(self.book, self.draft.race, roller)

    def usual_name(self) -> str:
        return drafts.usual_name(self.draft, self.book)

    def more(self) -> Sequence[Item]:
        self.language = choice_field("One more language", ["", *creation.LANGUAGES])
        self.language.setEditable(True)
        self.language.currentTextChanged.connect(lambda language: self.set(language=language))
        self._spoken = label(wrap=True)
        self._pick = panel(row(label("Change the second to", "muted"), self.language))
        return [card(row(label("Languages", "strong"), (self._spoken, 1), self._pick, gap=16))]

    def refresh(self) -> None:
        super().refresh()
        if self.language.currentText() != self.draft.language:
            show_value(self.language, self.draft.language)
        self._spoken.setText(self.who.hero.languages)
        self._pick.setVisible(tables.races(self.book)[self.draft.race].picks_language)
