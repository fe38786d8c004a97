"""Progress towards the next level, gaining XP, what a new level changed, and the ledger."""

from collections.abc import Callable
from typing import Any, ClassVar

from PySide6.QtWidgets import QDialog, QWidget

from delvebook.characters.character import Character
from delvebook.characters.editing import Editing, Hero
from delvebook.characters.upkeep import LevelProgress
from delvebook.core.records import Change
from delvebook.operations import characters
from delvebook.ui.characters.ledger import Ledger
from delvebook.ui.characters.tab import CharacterTab, lay_out
from delvebook.ui.kit.dialogs import fit_to_screen, run_dialog
from delvebook.ui.kit.fields import choice_field, number_field, text_field
from delvebook.ui.kit.form import form
from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.row_list import Line, RowList
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, Gauge, button, card, column, label, row
from delvebook.views.character_changes import changed_figures

_MOST_CLASSES = 2


class _CareerRow(QWidget):
    def __init__(self, advance: Callable[[LevelProgress], object]) -> None:
        super().__init__()
        self._name, self._xp, self._bar = label(role="strong"), label(role="muted"), Gauge("Progress", 8)
        self.advance = button("", lambda: advance(self._career), "arrow-up")
        self.setLayout(
            row((column(row(self._name, STRETCH, self._xp), self._bar, gap=4), 1), self.advance, gap=16)
        )

    def show_career(self, career: LevelProgress, verb: str, allowed: bool) -> None:
        self._career: LevelProgress = career
        step = (career.goal or 0) - career.least
        self._name.setText(career.title)
        self._xp.setText(f"{career.xp:,} XP {'at the cap' if career.goal is None else f'of {career.goal:,}'}")
        self._bar.show_share(100 * (career.xp - career.least) // step if step > 0 else 100, 100)
        self._bar.setAccessibleName(f"Progress as {career.title}")
        self.advance.setText(verb)
        self.advance.setVisible(bool(verb))
        self.advance.setEnabled(allowed)
        self.advance.setAccessibleName(f"Train as {career.xp_class}" if career.xp_class else verb)
        self.advance.setProperty("role", "primary" if career.may_advance else "")
        self.advance.style().polish(self.advance)
        self.advance.setIcon(icon("arrow-up", "on_accent" if career.may_advance else "text"))


class ExperienceTab(CharacterTab[Hero]):
    spells_tab: ClassVar[type[CharacterTab[Any]] | None] = None
    """Shown after a new level that brings more spells."""
    referee_may_advance: ClassVar[bool] = False
    """Whether the referee can allow a level that has not been earned."""

    def build(self) -> None:
        self._careers = [_CareerRow(self.advance) for _ in range(_MOST_CLASSES)]
        self.about, self.ledger = label(role="muted", wrap=True), Ledger(self)
        self.buttons, self.more = row(button("Gain XP…", self._ask_xp, "plus")), column()
        self._levels = card(*self._careers, self.about, row(self.buttons, STRETCH))
        lay_out(self, self._levels, self.more, self.refusal_bar, (self.ledger, 1))

    def refresh(self, character: Character, hero: Hero) -> None:
        careers = sorted(self.rules.upkeep.progress(hero, self.book), key=lambda career: career.xp_class)
        self._levels.setVisible(bool(careers))
        for place, each in enumerate(self._careers):
            each.setVisible(place < len(careers))
            if place < len(careers):
                career = careers[place]
                each.show_career(
                    career, self.advance_verb(hero, career), career.may_advance or self.referee_may_advance
                )
        self.ledger.show_ledger(hero)

    def advance_verb(self, hero: Hero, career: LevelProgress) -> str:
        """For the button that takes a level. There is none where levels come with the XP."""
        return ""

    def advance(self, career: LevelProgress) -> None:
        raise NotImplementedError

    def has_spells_to_choose(self) -> bool:
        return False

    def take_level(self, operation: Callable[[Editing], Change]) -> None:
        """Shows what changed once the level is taken, which may wait for the referee's leave."""
        before = self.hero
        self.refusal_bar.attempt_then(lambda at: (operation(at), before), self._show_new_level)

    def _ask_xp(self) -> None:
        before = self.hero
        careers = self.rules.upkeep.progress(before, self.book)
        xp, reason = number_field("XP earned", 0, 99_999_999), text_field("What for", "The crypt, a rescue")
        chosen = choice_field("It goes to", [each.title for each in careers])
        total = label(role="strong", wrap=True)

        def reckon() -> None:
            career = careers[chosen.currentIndex()]
            bonus = (
                f", with {career.bonus_percent:+}% for {career.bonus_reason}" if career.bonus_percent else ""
            )
            gained = career.with_bonus(xp.value())
            total.setText(
                f"{self.character.name} gains {gained:,} XP{bonus}, and will have {career.xp + gained:,}."
            )

        xp.valueChanged.connect(reckon)
        chosen.currentIndexChanged.connect(reckon)
        reckon()
        xp.selectAll()
        fields = form(xp, reason, chosen)
        fields.setRowVisible(chosen, len(careers) > 1)
        self.refusal_bar.ask(
            "Gain XP",
            "Gain it",
            lambda at: characters.gain_xp(at, xp.value(), reason.text(), careers[chosen.currentIndex()]),
            fields,
            total,
        )
        self._show_new_level(before)

    def _show_new_level(self, before: Hero) -> None:
        had = {career.title for career in self.rules.upkeep.progress(before, self.book)}
        new = [
            career.title
            for career in self.rules.upkeep.progress(self.hero, self.book)
            if career.title not in had
        ]
        if not new:
            return
        dialog = QDialog(self)
        dialog.setWindowTitle(f"{self.character.name} is now {new[0]}")
        changes = RowList[str](
            "What changed", ("What changed", "Was", "Is now"), "No number changed.", wide=0
        )
        figures = changed_figures(self.rules, before, self.hero, self.book)
        changes.show_lines(Line(each.label, each) for each in figures)
        body = row((changes, 5), gap=MARGIN)
        choosing = self.has_spells_to_choose()
        if self.spells_tab and choosing:
            spells = self.spells_tab(self.workspace, self.rules)
            spells.follow(self.character_id)
            hint = label("There is room for more spells. Choose them now, or later.", "strong")
            body.addLayout(column(hint, (spells, 1), gap=0), 7)
        done = button("Done", dialog.accept, primary=True)
        dialog.setLayout(
            column(
                label(dialog.windowTitle(), "heading"), (body, 1), row(STRETCH, done), margin=MARGIN, gap=12
            )
        )
        done.setDefault(True)
        fit_to_screen(dialog, 1180 if choosing else 540, 600 if choosing else 400)
        run_dialog(dialog)
