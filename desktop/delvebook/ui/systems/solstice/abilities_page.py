"""Step 1: the Kobold question, the six scores, and what an entourage can offer towards them."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QRadioButton

from delvebook.characters.character import Entourage
from delvebook.core.wording import counted, listed
from delvebook.systems.solstice import entourage, tables
from delvebook.systems.solstice.lineup import SYSTEM, Lineup
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making import joining, scores
from delvebook.systems.solstice.making.draft import Draft, StatLine
from delvebook.systems.solstice.making.scores import Flourish
from delvebook.systems.solstice.pages import blocks
from delvebook.systems.solstice.tables import ABILITIES
from delvebook.ui.kit.fields import choice_field, number_field, show_value
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.theme import font_for
from delvebook.ui.kit.widgets import STRETCH, Item, button, card, column, explain, label, panel, row
from delvebook.ui.systems.solstice.page import Page


class AbilitiesPage(Page):
    step_name = "Abilities"
    hint = "Rolled in order. To use real dice, type over the scores."

    def build(self) -> None:
        self.not_kobold, self.kobold = QRadioButton("No: roll 3d6"), QRadioButton("Yes: roll 2d8")
        self.kobold.toggled.connect(lambda kobold: self.set(kobold=kobold))
        self.scores = [number_field(ability, 0, 99) for ability in ABILITIES]
        self._effects = [label(role="caption", wrap=True) for _ in ABILITIES]
        question = row(label("Is this a Kobold?", "strong"), self.not_kobold, self.kobold, STRETCH)
        question.addWidget(button("Roll again", self._roll_again, "dice-5"))
        self._build_entourage()
        self.lay_out(
            question,
            row(*map(self._tile, range(len(ABILITIES)))),
            label(self._primes(), "muted", wrap=True),
            self._joining,
            (self._offers, 1000),
            STRETCH,
        )

    def _primes(self) -> str:
        callings = tables.classes(self.book).values()
        wanted = {ability: [each.name for each in callings if each.prime == ability] for ability in ABILITIES}
        primes = "; ".join(
            f"{ability} for a {listed(names, 'or')}" for ability, names in wanted.items() if names
        )
        return f"A high prime requisite earns more XP: {primes}."

    def _tile(self, place: int) -> Item:
        field, effect, name = self.scores[place], self._effects[place], label(ABILITIES[place], "strong")
        field.setFont(font_for("figure"))
        field.setToolTip(explain(ABILITIES[place]))
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        field.valueChanged.connect(self._typed)
        effect.setMinimumHeight(effect.fontMetrics().lineSpacing() * 3)
        name.setToolTip(field.toolTip())
        for each in (name, effect):
            each.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        return card(column(name, field, effect, gap=2)), 1

    def _build_entourage(self) -> None:
        self.entourage = choice_field("Entourage", ["None"])
        for each in self.drafting.workspace.records.all(Entourage):
            if each.system == SYSTEM:
                self.entourage.addItem(each.name, each.id)
        self.entourage.activated.connect(self._join)
        self._role = label(role="muted", wrap=True)
        self._joining = panel(row(label("Entourage", "strong"), self.entourage, (self._role, 1)))
        self._joining.setVisible(self.entourage.count() > 1)
        self.lines = RowList[StatLine]("Stat block", ("Line", *ABILITIES), "A Kobold rolls his own scores.")
        self.lines.itemSelectionChanged.connect(self._take_line)
        self.first, self.second = choice_field("Score", ABILITIES), choice_field("Other score", ABILITIES)
        self.second.setCurrentIndex(1)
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
        self._offers = panel(row((self.lines, 6), (style, 5)))

    def show_draft(self) -> None:
        draft, lineup = self.draft, self.lineup
        with QSignalBlocker(self.kobold):
            (self.kobold if draft.kobold else self.not_kobold).setChecked(True)
        for ability, field, effect, rolled, now in zip(
            ABILITIES, self.scores, self._effects, draft.rolled, draft.untraded, strict=True
        ):
            show_value(field, rolled)
            score = tables.score_row(self.book, now)
            effects = blocks.score_effects(ability, score)
            if score.xp_percent and any(each.prime == ability for each in tables.classes(self.book).values()):
                effects.insert(0, f"XP {score.xp_percent:+}% if prime")
            effect.setText(
                "\n".join(([f"now {now}"] if now != rolled else []) + effects) or "no bonus or penalty"
            )
        self.entourage.setCurrentIndex(max(0, self.entourage.findData(draft.entourage_id)))
        self._offers.setVisible(lineup is not None)
        self._role.setText(f"Joins as {entourage.role_for_newcomer(lineup)}." if lineup else "")
        if lineup:
            self._show_offers(lineup)
        self.message_label.say(self.missing())

    def _show_offers(self, lineup: Lineup) -> None:
        draft, company = self.draft, lineup.company
        unused = (
            [] if draft.kobold else [StatLine(each, company.block[each]) for each in company.unused_lines]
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
        return drafts.scores_fault(self.draft) or (
            joining.fault(lineup, replace(self.draft, level=1), self.book) if lineup else ""
        )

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
