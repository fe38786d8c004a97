"""The steps that adjust numbers: prime requisite trades, and the hit dice of each level."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from delvebook.characters.sheet import Figures, Grid, Section, Sheet
from delvebook.core.dice import Breakdown
from delvebook.core.wording import counted, listed
from delvebook.systems.guide import topic
from delvebook.systems.solstice import legality, tables
from delvebook.systems.solstice.making import choices, scores
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.making.scores import Trade
from delvebook.systems.solstice.pages import blocks
from delvebook.ui.characters.sheet_view import SheetView
from delvebook.ui.kit.emblem_list import Emblem, EmblemList, EmblemRow
from delvebook.ui.kit.widgets import STRETCH, button, card, column, label, panel, row
from delvebook.ui.systems.solstice.wizard.page import Page
from delvebook.ui.wizard.score_tile import DiceField

_MOST_TRADES = 4
_TRADING_ADVICE = (
    "A trade pays only when it lifts the prime requisite into a higher column.",
    "INT and WIS do nothing else, so they are the cheapest to give up. STR sets what you can carry.",
)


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
        now = dict(zip(tables.ABILITIES, draft.final_scores, strict=True))
        steps = ((trade.lowered, -trade.cost), (trade.raised, 1))
        outcome = ", and ".join(f"{name} {now[name]} becomes {now[name] + by}" for name, by in steps)
        self._why.setText(fault or f"{outcome}.")
        self.make.setAccessibleName(f"Trade {words}")
        self.make.setEnabled(not fault)
        self.undo.setAccessibleName(f"Take back {words}")
        self.undo.setEnabled(bool(times))


class TradesPage(Page):
    step_name = "Trade scores"
    hint = "You may lower one score to raise your class’s prime requisite. No score can be traded below 9."

    def applies(self) -> bool:
        offers = scores.trades_open_to(self.book, self.draft.classes)
        return any(not scores.trade_fault(self.draft.untraded, (), trade) for trade in offers)

    def build(self) -> None:
        self._scores = SheetView()
        self._scores.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._rows = [_TradeRow(self) for _ in range(_MOST_TRADES)]
        self._advice = label(wrap=True)
        self._best = button(
            "Make the best trade", lambda: self.set(trades=tuple(self._best_trades)), "sparkles"
        )
        self.lay_out(
            card(row(Emblem(28, "sparkles"), (self._advice, 1), self._best)), *self._rows, (self._scores, 1)
        )

    @property
    def _best_trades(self) -> list[Trade]:
        draft = self.draft
        needed = scores.opening_trades(self.book, *draft.pairing, draft.untraded, draft.standing_trades)
        return scores.paying_trades(self.book, draft.classes, draft.untraded, needed or draft.standing_trades)

    def refresh(self) -> None:
        draft, who = self.draft, self.who
        offers = scores.trades_open_to(self.book, draft.classes)
        further = self._best_trades[len(draft.standing_trades) :]
        for place, each in enumerate(self._rows):
            each.setVisible(place < len(offers))
            if place < len(offers):
                each.show_trade(draft, offers[place])
        now = listed([f"a {each.name} {choices.fit_in_words(each.xp_percent.total)}" for each in who.careers])
        self._advice.setText(
            f"With these scores, {now}. Trading {scores.trades_in_words(further)} would earn more."
            if further
            else f"With these scores, {now}. No trade would earn more, so go on."
        )
        self._best.setEnabled(bool(further))
        figures = [
            replace(each, note=f"was {was}\n{each.note}".strip() if was != score else each.note)
            for each, was, score in zip(
                blocks.abilities(who, keyed=False).figures, draft.untraded, who.hero.scores, strict=True
            )
        ]
        bands = ("3 to 6", "7 or 8", "9 to 12", "13 or 14", "15 or more")
        percents = [tables.score_row(self.book, score).xp_percent for score in (6, 8, 12, 14, 15)]
        rows = (
            ("Bonus", *(f"{percent:+}%" if percent else "none" for percent in percents)),
            ("1,000 XP become", *(f"{1000 + 10 * percent:,}" for percent in percents)),
        )
        sections: tuple[Section, ...] = (
            Figures("Your scores now", tuple(figures)),
            Grid("What a prime requisite earns", ("Score", *bands), rows),
            *topic("Is it worth it?", *_TRADING_ADVICE),
        )
        self._scores.show_sheet(Sheet("", "", (), sections))

    def decided(self) -> str:
        return scores.trades_in_words(self.draft.standing_trades) or ("None" if self.layout() else "")

    def missing(self) -> str:
        if self.draft.overrule:
            return ""
        return legality.scores_fault(self.book, *self.draft.pairing, self.draft.final_scores)


class HitPointsPage(Page):
    step_name = "Hit points"
    hint = (
        "At each level all the hit dice are rolled again. The total never falls, and a level adds at least 1."
    )

    def applies(self) -> bool:
        return self.draft.level > 1 and not self.draft.kobold

    def decided(self) -> str:
        return f"{self.who.hit_points.total} hp" if self.has_calling else ""

    def build(self) -> None:
        self.history = EmblemList("Levels", 24, tallest=160)
        self.history.chosen.connect(self._show_dice)
        self._total, self._level = label(role="title"), label(role="strong")
        self.dice = DiceField("The hit dice of that level", self.message_label)
        self.dice.typed.connect(self._typed)
        self.again = DiceField("The dice of the re-roll", self.message_label)
        self.again.typed.connect(self._reroll)
        for each in (self.dice, self.again):
            each.setMaximumWidth(320)
        self._points = label(wrap=True)
        self._spend = button("Re-roll for a Style Point", self._spend_point, "dice-5")
        self._take_back = button("Take back", lambda: self._reroll(None))
        self._style = panel(column(row(self._spend, self.again, self._take_back), self._points))
        dice = row(
            self._level, (self.dice, 1), label("Type over them to use your own.", "muted"), STRETCH, gap=12
        )
        self._meaning = label(wrap=True)
        total = card(row(Emblem(56, "emblem-con"), self._total, (self._meaning, 1), gap=16))
        self.lay_out(total, (self.history, 1), card(dice, self._style))

    @property
    def _place(self) -> int:
        """Which of the levels gained is chosen."""
        return max(0, self.history.currentRow())

    def refresh(self) -> None:
        who = self.who
        first, *later = who.hit_points_by_level()
        self._total.setText(f"{who.hit_points.total} hp")
        self._meaning.setText(
            f"Hit points are the damage that you can take; a blow deals 1d6. "
            f"You had {first.total} at first level. "
            f"At 0 you are unconscious, and at {who.dead_at.total} you are dead."
        )
        steps = zip(who.hero.levels_gained, who.rolled_hit_points(), [first, *later], later, strict=False)
        rows = [
            EmblemRow(name, _gain(rolled, before.total, now.total), "heart-plus", f"{now.total} hp")
            for name, rolled, before, now in steps
        ]
        self.history.show_rows(rows, min(self._place, len(rows) - 1))
        self._show_dice()

    def _show_dice(self) -> None:
        hero = self.who.hero
        throws = hero.advances[self._place].throws
        self._level.setText(f"The dice of {hero.levels_gained[self._place]}")
        self.dice.show_faces(throws[0])
        lineup, rerolled = self.lineup, len(throws) > 1
        self._style.setVisible(lineup is not None)
        self._spend.setVisible(not rerolled)
        for each in (self._take_back, self.again):
            each.setVisible(rerolled)
        if rerolled:
            self.again.show_faces(throws[1])
        if lineup:
            left = lineup.company.style_points - drafts.style_points_spent(self.draft, self.book)
            self._spend.setEnabled(left > 0)
            self._points.setText(f"The better roll stands. {counted(left, 'point')} left.")

    def _spend_point(self) -> None:
        self._reroll(())
        self.again.setFocus()

    def _reroll(self, faces: tuple[int, ...] | None) -> None:
        place = self._place
        others = {each: typed for each, typed in self.draft.rerolls.items() if each != place}
        self.set(rerolls=others if faces is None else {**others, place: tuple(faces)})

    def _typed(self, faces: tuple[int, ...]) -> None:
        throws = [each.throws[0] for each in self.who.hero.advances]
        throws[self._place] = faces
        self.set(hit_dice=tuple(face for throw in throws for face in throw))


def _gain(rolled: Breakdown, before: int, now: int) -> str:
    if rolled.total == now:
        outcome = f"You had {before}, so you gain {now - before}."
    elif now > before:
        outcome = f"That does not beat the {before} that you had, so you gain just 1."
    else:
        outcome = f"You keep the {before} that you had."
    dice, *others = rolled.terms
    added = listed([f"{term.amount:+} for {term.reason}" for term in others])
    total = f" With {added}, that is {rolled.total}." if others else ""
    return f"The {dice.reason} make {dice.amount}.{total}\n{outcome}"
