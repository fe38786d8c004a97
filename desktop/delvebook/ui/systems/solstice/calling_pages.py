"""Steps 2 to 4: race, class and prime requisite trades."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from delvebook.characters.sheet import Sheet
from delvebook.systems.solstice import legality, tables
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making import scores
from delvebook.systems.solstice.making.creation import Pairing
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.making.scores import Trade
from delvebook.systems.solstice.pages import blocks, power_blocks
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.kit.widgets import STRETCH, Item, button, card, column, label, panel, row, scrolling
from delvebook.ui.systems.common.choice_cards import ChoiceCards
from delvebook.ui.systems.solstice.page import Page

_MOST_TRADES = 4


def _scrolled(*items: Item) -> Item:
    area = scrolling(panel(column(*items, STRETCH)))
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area, 1


class RacePage(Page):
    step_name = "Race"
    hint = "Race decides which classes are open, and how far they go."

    def build(self) -> None:
        self.cards = ChoiceCards()
        self.cards.chosen.connect(
            lambda race: self.revise(lambda draft: drafts.choose_race(draft, self.book, race))
        )
        self._about = label(wrap=True)
        self.lay_out(_scrolled(self.cards, self._about))

    def show_draft(self) -> None:
        choices, closed = {}, []
        for name, race in tables.races(self.book).items():
            caps = [f"{each} to level {cap}" for each, cap in race.caps.items() if cap]
            joined = (" and " if race.both_classes else ", or ").join(caps)
            if fault := drafts.race_fault(self.draft, self.book, name):
                closed.append(name)
            choices[name] = "\n".join(
                filter(None, (race.pitch, f"Closed. {fault}" if fault else joined and f"{joined}."))
            )
        self.cards.show_choices(choices, self.draft.race, closed)
        chosen = tables.races(self.book).get(self.draft.race)
        self._about.setText(
            "\n".join(f"•  {fact}" for fact in power_blocks.race_in_brief(chosen)) if chosen else ""
        )

    def missing(self) -> str:
        if not self.draft.race:
            return "Choose a race."
        return "" if self.draft.overrule else drafts.race_fault(self.draft, self.book, self.draft.race)


class ClassPage(Page):
    step_name = "Class"
    hint = "A class that needs higher scores may be opened by a trade."

    def build(self) -> None:
        self.cards = ChoiceCards()
        self.cards.chosen.connect(self._choose)
        self.lay_out(_scrolled(self.cards))

    def show_draft(self) -> None:
        draft, race = self.draft, tables.races(self.book)[self.draft.race]
        offered = race.pairings if race.both_classes else [(name,) for name in tables.classes(self.book)]
        choices, closed = {}, []
        for classes in offered:
            title = " / ".join(classes)
            if fault := drafts.pairing_fault(draft, self.book, Pairing(draft.race, classes)):
                closed.append(title)
            pitch = " ".join(tables.classes(self.book)[name].pitch for name in classes)
            if race.both_classes:
                one = legality.with_article(race.name)
                pitch = f"{one} always has both. Each award of XP goes to one of them."
            choices[title] = f"Closed. {fault}" if fault else f"{pitch}\n{self._prospects(classes)}"
        self.cards.show_choices(choices, " / ".join(draft.classes), closed)

    def _prospects(self, classes: tuple[str, ...]) -> str:
        draft = self.draft
        if opening := scores.opening_trades(self.book, draft.race, classes, draft.untraded):
            lacking = legality.scores_fault(self.book, draft.race, classes, draft.untraded)
            return f"{lacking} Choosing it trades {scores.trades_in_words(opening)}."
        primes = [tables.classes(self.book)[name].prime for name in classes]
        had = {prime: draft.untraded[tables.ABILITIES.index(prime)] for prime in primes}
        return " ".join(
            f"{prime} {score}: XP {tables.score_row(self.book, score).xp_percent:+}%."
            for prime, score in had.items()
        )

    def _choose(self, title: str) -> None:
        self.revise(lambda draft: drafts.choose_class(draft, self.book, tuple(title.split(" / "))))

    def missing(self) -> str:
        if not self.draft.classes:
            return "Choose a class."
        return "" if self.draft.overrule else drafts.pairing_fault(self.draft, self.book, self.draft.pairing)


class _TradeRow(QWidget):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._trade = Trade("", 0, "")
        self._what, self._why = label(role="strong"), label(role="muted", wrap=True)
        self.make = button("Trade", lambda: page.revise(lambda draft: drafts.make_trade(draft, self._trade)))
        self.undo = button(
            "Take back", lambda: page.revise(lambda draft: drafts.take_back_trade(draft, self._trade))
        )
        self._what.setMinimumWidth(
            self._what.fontMetrics().horizontalAdvance("3 WIS for 1 STR, made 3 times")
        )
        self.setLayout(column(card(row(self._what, (self._why, 1), self.make, self.undo))))

    def show_trade(self, draft: Draft, trade: Trade) -> None:
        self._trade, made = trade, draft.standing_trades
        times, fault = made.count(trade), scores.trade_fault(draft.untraded, made, trade)
        words = scores.trades_in_words([trade])
        self._what.setText(words + (f", made {'once' if times == 1 else f'{times} times'}" if times else ""))
        self._why.setText(fault)
        self.make.setAccessibleName(f"Trade {words}")
        self.make.setEnabled(not fault)
        self.undo.setAccessibleName(f"Take back {words}")
        self.undo.setEnabled(bool(times))


class TradesPage(Page):
    step_name = "Prime requisite"
    hint = "Lower one score to raise the prime requisite: 13 earns 5% more XP, and 15 earns 10%."

    def build(self) -> None:
        self._scores = SheetView()
        self._scores.setMinimumHeight(110)
        self._scores.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._rows = [_TradeRow(self) for _ in range(_MOST_TRADES)]
        self.lay_out(
            *self._rows, row(button("Trade for the best XP bonus", self._best), STRETCH), (self._scores, 1)
        )

    def show_draft(self) -> None:
        self._scores.show_sheet(Sheet("", "", (), (blocks.abilities(self.who, keyed=False),)))
        offers = scores.trades_open_to(self.book, self.draft.classes)
        for place, each in enumerate(self._rows):
            each.setVisible(place < len(offers))
            if place < len(offers):
                each.show_trade(self.draft, offers[place])

    def _best(self) -> None:
        draft = self.draft
        trades = scores.sensible_trades(self.book, draft.classes, draft.untraded, draft.standing_trades)
        self.set(trades=tuple(trades))
        if trades == draft.standing_trades:
            self.message_label.say(
                "No further trade would raise the XP bonus without costing a bonus elsewhere."
            )

    def missing(self) -> str:
        return (
            ""
            if self.draft.overrule
            else legality.scores_fault(self.book, *self.draft.pairing, self.draft.final_scores)
        )
