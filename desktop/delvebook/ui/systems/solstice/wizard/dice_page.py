"""The first step: the six scores, the starting level, and what an entourage can offer towards them."""

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from delvebook.characters.character import Entourage
from delvebook.core.wording import counted
from delvebook.systems.solstice import entourage
from delvebook.systems.solstice.guide import GUIDE
from delvebook.systems.solstice.lineup import SYSTEM, Lineup
from delvebook.systems.solstice.making import choices, creation, joining, scores
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.draft import Draft, ScoreLine
from delvebook.systems.solstice.making.scores import Flourish
from delvebook.systems.solstice.tables import ABILITIES
from delvebook.ui.kit.emblem_list import Emblem
from delvebook.ui.kit.fields import choice_field, show_value, tick_box
from delvebook.ui.kit.focus import order_stops
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.widgets import STRETCH, button, card, column, label, panel, row
from delvebook.ui.systems.solstice.wizard.page import Page
from delvebook.ui.wizard.page import StartingLevel, scrolled
from delvebook.ui.wizard.score_tile import ScoreTile, tile_grid

_SUGGESTIONS = 3


class DicePage(Page):
    step_name = "The dice"
    hint = "Three dice for each ability, in order. Most are 9 to 12. To use real dice, type over the scores."

    def build(self) -> None:
        self._tiles = [
            ScoreTile(GUIDE.about(each, self.book), 0, 99, lambda _: self._typed()) for each in ABILITIES
        ]
        self.scores = [tile.field for tile in self._tiles]
        self.start = StartingLevel(
            self, lambda level: self.revise(lambda draft: drafts.choose_level(draft, self.book, level))
        )
        self.kobold = tick_box(
            "Roll as a Kobold", lambda: self.set(kobold=self.kobold.isChecked(), typed=None)
        )
        self.kobold.setToolTip("A Kobold is chosen before the dice, and rolls 2d8 in place of these scores")
        self._suits = [
            (Emblem(36), label(role="strong", wrap=True), label(role="muted", wrap=True))
            for _ in range(_SUGGESTIONS)
        ]
        suits = [
            (row(emblem, (column(STRETCH, name, why, STRETCH, gap=0), 1)), 1)
            for emblem, name, why in self._suits
        ]
        self._suited = card(row(label("These scores suit", "muted"), *suits, gap=20))
        self._build_entourage()
        options = row(
            self.start, STRETCH, self.kobold, button("Roll again", self._roll_again, "dice-5"), gap=16
        )
        self.lay_out(
            scrolled((tile_grid(self._tiles, 3), 3), self._joining, (self._offers, 2), self._suited), options
        )

    def _build_entourage(self) -> None:
        entourages = self.drafting.workspace.records.all(Entourage)
        names = {each.id: each.name for each in entourages if each.system == SYSTEM}
        self.entourage = choice_field("Entourage", {"": "None", **names})
        self.entourage.activated.connect(self._join)
        self._role = label(role="muted", wrap=True)
        self._joining = panel(row(label("Entourage", "strong"), self.entourage, (self._role, 1)))
        self._joining.setVisible(self.entourage.count() > 1)
        self._offers = QWidget()

    def _build_offers(self) -> None:
        """Only once an entourage is joined."""
        self.lines = RowList[ScoreLine]("Stat block", ("Line", *ABILITIES), "A Kobold rolls his own scores.")
        self.lines.itemSelectionChanged.connect(self._take_line)
        self.first, self.second = (
            choice_field("Score", ABILITIES),
            choice_field("Other score", ABILITIES, ABILITIES[1]),
        )
        self._points = label(wrap=True)
        self._spenders = [
            button("Add 1", lambda: self._spend(Flourish(self.first.currentText()))),
            button(
                "Swap with",
                lambda: self._spend(Flourish(self.first.currentText(), self.second.currentText())),
            ),
        ]
        self._take_back = button("Take back", lambda: self.set(flourishes=tuple(self.draft.styled[1][:-1])))
        style = card(
            label("Style Points", "strong"),
            self._points,
            row(self.first, *self._spenders, self.second, gap=4),
            row(self._take_back, STRETCH),
            STRETCH,
        )
        self._offers.setLayout(row((self.lines, 6), (style, 5)))
        order_stops(self)

    def refresh(self) -> None:
        draft, lineup = self.draft, self.lineup
        show_value(self.kobold, draft.kobold)
        self.start.show_draft(draft)
        roller = drafts.score_roller(draft.seed, draft.attempt)
        scores.roll_scores(roller, draft.kobold)
        for ability, tile, roll, shown, now in zip(
            ABILITIES, self._tiles, roller.log, draft.rolled, draft.untraded, strict=True
        ):
            dice = " + ".join(map(str, roll.faces)) if roll.total == shown else "your dice"
            source = "from the block" if draft.line_used else dice
            tile.brief = lineup is not None
            tile.show_score(
                shown, source if now == shown else f"now {now}", choices.score_ladder(ability, now, self.book)
            )
        self.entourage.setCurrentIndex(max(0, self.entourage.findData(draft.entourage_id)))
        self._offers.setVisible(lineup is not None)
        self._suited.setVisible(lineup is None)
        self._role.setText(f"Joins as {entourage.role_for_newcomer(lineup)}." if lineup else "")
        if lineup:
            self._show_offers(lineup)
        elif not drafts.scores_fault(draft):
            self._show_suits()

    def decided(self) -> str:
        return " ".join(map(str, self.draft.untraded)) + (
            f", level {self.draft.level}" if self.draft.level > 1 else ""
        )

    def _show_suits(self) -> None:
        ranked = choices.ranked_pairings(self.draft, self.book)
        best = {pairing.classes: (pairing, percent) for pairing, percent in reversed(ranked)}
        ranked = [each for each in ranked if best[each[0].classes] == each]
        ranked = [each for each in ranked if each[1] >= 0] or ranked[:1]
        for place, (emblem, name, why) in enumerate(self._suits):
            pairing, percent = ranked[place] if place < len(ranked) else (creation.Pairing("", ()), 0)
            title = pairing.classes[0] if len(pairing.classes) == 1 else pairing.race
            emblem.show_icon(title and f"emblem-{GUIDE.about(title, self.book).emblem}")
            name.setText(title)
            why.setText(title and choices.fit_of(self.draft, self.book, pairing, percent))

    def _show_offers(self, lineup: Lineup) -> None:
        if not self._offers.layout():
            self._build_offers()
        draft, company = self.draft, lineup.company
        unused = (
            [] if draft.kobold else [ScoreLine(each, company.block[each]) for each in company.unused_lines]
        )
        self.lines.show_lines(Line(each, (str(each.number + 1), *map(str, each.scores))) for each in unused)
        if self.lines.current != draft.line_used:
            self.lines.clearSelection()
            if draft.line_used:
                self.lines.choose(draft.line_used)
        spent = draft.styled[1]
        left = company.style_points - drafts.style_points_spent(draft, self.book)
        so_far = f" Spent: {', '.join(map(str, spent))}." if spent else ""
        self._points.setText(f"{counted(left, 'point')} left. One adds 1 to a score, or swaps two.{so_far}")
        for each in self._spenders:
            each.setEnabled(left > 0)
        self._take_back.setEnabled(bool(spent))

    def missing(self) -> str:
        lineup = self.lineup
        draft = self.draft
        if fault := drafts.scores_fault(draft):
            return fault
        if draft.kobold and not draft.overrule and not choices.ranked_pairings(draft, self.book):
            return f"No Kobold reaches level {draft.level}."
        return joining.fault(lineup, draft, self.book) if lineup else ""

    def _typed(self) -> None:
        self.set(typed=scores.as_scores(field.value() for field in self.scores), line=None)

    def _take_line(self) -> None:
        if self.lines.current not in (None, self.draft.line):
            self.set(line=self.lines.current)

    def _roll_again(self) -> None:
        self.set(attempt=self.draft.attempt + 1, typed=None, line=None)

    def _join(self) -> None:
        if chosen := self.entourage.currentData():
            self.revise(
                lambda draft: joining.draft_for(Lineup.get(self.drafting.workspace.records, chosen), draft)
            )
        else:
            self.set(entourage_id="", line=None, flourishes=(), rerolls={})

    def _spend(self, flourish: Flourish) -> None:
        def spent(draft: Draft) -> Draft:
            scores.flourished(draft.untraded, flourish)
            return replace(draft, flourishes=(*draft.styled[1], flourish))

        self.revise(spent)
