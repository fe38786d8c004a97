"""The wizard's pages for a Searchers character."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent

from delvebook.characters.sheet import Sheet
from delvebook.core.dice import Roller
from delvebook.core.sequences import without
from delvebook.core.wording import counted
from delvebook.systems.guide import Choice
from delvebook.systems.searchers import creation, gear, guide, numbers, tables
from delvebook.systems.searchers.combat import attack
from delvebook.systems.searchers.creation import Draft
from delvebook.systems.searchers.tables import FIGHTER, HELM, SHIELD, WIZARD
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.kit.emblem_list import Emblem, EmblemList
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.theme import font_for
from delvebook.ui.kit.widgets import STRETCH, Item, button, card, column, is_enter, label, row
from delvebook.ui.systems.searchers.spell_names import SpellNames
from delvebook.ui.wizard.choice_page import ChoicePage, choice_row
from delvebook.ui.wizard.name_page import NamePage
from delvebook.ui.wizard.page import DraftPage, StartingLevel
from delvebook.ui.wizard.score_tile import DiceField

_LINES_A_SUIT = 5


class RacePage(ChoicePage[Draft]):
    step_name = "Race"
    hint = "There are no ability scores to roll. Any race may take any class."

    def below(self) -> Sequence[Item]:
        self.start = StartingLevel(self, lambda level: self.set(level=level))
        return [row(self.start, STRETCH)]

    def refresh(self) -> None:
        super().refresh()
        self.start.show_draft(self.draft)

    def choices(self) -> Sequence[Choice]:
        return guide.races(self.book)

    def choose(self, draft: Draft, name: str) -> Draft:
        return replace(draft, race=name)

    def prefilled(self, draft: Draft) -> Draft:
        return replace(draft, race=draft.race or next(iter(tables.races(self.book))))

    def decided(self) -> str:
        return self.draft.race


class ClassPage(ChoicePage[Draft]):
    step_name = "Class"
    hint = "Class is what you do in the dungeon."

    def choices(self) -> Sequence[Choice]:
        return guide.classes(self.draft, self.book)

    def choose(self, draft: Draft, name: str) -> Draft:
        return replace(draft, calling=name)

    def prefilled(self, draft: Draft) -> Draft:
        return replace(draft, calling=draft.calling or FIGHTER)

    def decided(self) -> str:
        return self.draft.calling


class ArmsPage(DraftPage[Draft]):
    step_name = "Arms"
    hint = "Armour is free. Weapons, a helm and a shield cost dice of weaponry."
    is_shop = True

    def build(self) -> None:
        self.armour = EmblemList("Armour")
        self.armour.chosen.connect(self._wear)
        self.rack = RowList[str]("Weaponry", ("Weaponry", "Cost", "Attack", "Damage and notes"))
        self.rack.setStyleSheet(self.rack.styleSheet() + "QTreeView::item { padding: 5px 4px; }")
        self.taken = RowList[int]("Taken", ("Taken",), "Double-click what you want.")
        self._budget, self._kit = label(role="strong"), label(role="muted", wrap=True)
        take = self.rack.button_for("Take", self._take, default=True)
        choose = button("Sensible kit", self._choose, "sparkles")
        put_back = self.taken.button_for("Put back", self._put_back, default=True)
        mine = column((self.armour, 3), (self.taken, 2), put_back)
        rack = column((self.rack, 1), row(take, choose, STRETCH, self._budget))
        self.lay_out((row((rack, 5), (mine, 2), gap=16), 1), card(label(guide.DAMAGE, wrap=True), self._kit))

    def refresh(self) -> None:
        draft, book = self.draft, self.book
        hero = creation.hero_so_far(draft, book)
        suits = guide.armours(draft, book)
        worn = next(
            (place for place, suit in enumerate(suits) if hero.armour and suit.name == hero.armour.name), 0
        )
        self.armour.show_rows(list(map(choice_row, suits)), worn)
        self.armour.setMaximumHeight(len(suits) * _LINES_A_SUIT * self.fontMetrics().height())
        lines = []
        rack: list[gear.Thing] = [*tables.weapons(book), tables.Guard(HELM), tables.Guard(SHIELD)]
        for thing in rack:
            bonus = f"{attack(hero, thing, book).bonus.total:+}" if isinstance(thing, tables.Weapon) else ""
            cells = (
                thing.name,
                str(creation.cost_of(thing.name, book)),
                bonus,
                gear.in_brief(thing, draft.race),
            )
            lines.append(Line(thing.name, cells, dimmed=bool(creation.why_not(draft, thing.name, book))))
        self.rack.show_lines(lines)
        self.taken.show_lines(Line(place, (name,)) for place, name in enumerate(draft.outfit.weaponry))
        self._budget.setText(f"{counted(creation.dice_left(draft, book), 'die', 'dice')} left")
        kit = ", ".join(map(gear.labelled, hero.kit)).lower()
        self._kit.setText(f"Dice that are not spent are lost. Free kit: {kit or 'none'}.")

    def missing(self) -> str:
        if creation.dice_left(self.draft, self.book) < 0:
            return "That is more than the dice of weaponry allow. Put something back."
        return ""

    def decided(self) -> str:
        return ", ".join(self.draft.outfit.weaponry)

    def _wear(self, place: int) -> None:
        armour = guide.armours(self.draft, self.book)[place].name
        self.revise(lambda draft: draft.wearing(replace(draft.outfit, armour=armour)))

    def _take(self, name: str) -> None:
        self.revise(lambda draft: creation.take(draft, name, self.book))

    def _put_back(self, place: int) -> None:
        outfit = replace(self.draft.outfit, weaponry=without(self.draft.outfit.weaponry, place))
        self.revise(lambda draft: draft.wearing(outfit))

    def _choose(self) -> None:
        self.revise(lambda draft: creation.sensibly_armed(draft, self.book))


class SpellsPage(DraftPage[Draft]):
    step_name = "Spells"
    hint = "There is no spell list. Keep these, take other ideas, or invent your own."

    def build(self) -> None:
        self.names = SpellNames()
        self.names.text.textChanged.connect(
            lambda: self.revise(lambda draft: replace(draft, spells=self.names.spells))
        )
        self.names.text.installEventFilter(self)
        self.names.text.setFont(font_for("heading"))
        lessons = SheetView()
        lessons.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        lessons.setMaximumHeight(12 * self.fontMetrics().height())
        lessons.show_sheet(Sheet("", "", (), guide.CASTING))
        self.names.mine.addWidget(card(row(Emblem(84, "emblem-magic-user"), (lessons, 1), gap=14)))
        self.lay_out((self.names, 1))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """With no room for another spell, Enter turns the page, unless it ends a line that was just typed."""
        text = self.names.text
        typing = text.document().isModified() and text.textCursor().block().text().strip()
        if isinstance(event, QKeyEvent) and is_enter(event) and self.names.is_full and not typing:
            event.ignore()
            return True
        return False

    def applies(self) -> bool:
        return self.draft.calling == WIZARD

    def refresh(self) -> None:
        if self.names.spells != self.draft.spells:
            with QSignalBlocker(self.names.text):
                self.names.text.setPlainText("\n".join(self.draft.spells))
        self.names.show_limit(
            numbers.spell_limit(creation.hero_so_far(self.draft, self.book)).total, self.book
        )

    def missing(self) -> str:
        return self.names.excess() if self.isVisible() else ""

    def prefilled(self, draft: Draft) -> Draft:
        return draft if draft.spells else creation.with_spells(draft, self.book)

    def decided(self) -> str:
        return ", ".join(creation.spells_of(self.draft))


class SearcherNamePage(NamePage[Draft]):
    def name_idea(self, roller: Roller) -> str:
        return creation.suggestion(self.draft, "name", self.book, roller)

    def usual_name(self) -> str:
        return creation.usual_name(self.draft, self.book)

    def beside_name(self) -> Sequence[Item]:
        return [
            self.line(
                "appellation",
                "Appellation",
                lambda roller: creation.suggestion(self.draft, "appellation", self.book, roller),
                3,
            )
        ]

    def more(self) -> Sequence[Item]:
        self.hp = DiceField("Hit point dice", self.message_label)
        self.hp.typed.connect(lambda faces: self.set(typed_hp=tuple(faces)))
        self._hp_total = label(wrap=True)
        self._rolled = button("Use the rolled dice", lambda: self.set(typed_hp=()))
        return [card(row(label("Today’s hit dice", "strong"), self.hp, (self._hp_total, 1), self._rolled))]

    def prefilled(self, draft: Draft) -> Draft:
        if not draft.description:
            idea = creation.suggestion(draft, "appellation", self.book, draft.dice("appellation"))
            draft = replace(draft, appellation=draft.appellation or idea)
        return super().prefilled(draft)

    def refresh(self) -> None:
        super().refresh()
        hero = creation.hero_so_far(self.draft, self.book)
        self.hp.show_faces(hero.today.faces)
        self._rolled.setVisible(bool(self.draft.typed_hp))
        dice, total = numbers.hit_dice(hero, self.book), numbers.hit_points(hero).total
        self._hp_total.setText(f"{dice} makes {total}. They are rolled afresh each day.")

    def missing(self) -> str:
        return self.hp.fault() if self.isVisible() else ""


PAGES = (RacePage, ClassPage, ArmsPage, SpellsPage, SearcherNamePage)
