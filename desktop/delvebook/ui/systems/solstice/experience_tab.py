"""Training, and the ledger of XP and gold."""

from PySide6.QtWidgets import QWidget

from delvebook.characters.character import Character
from delvebook.systems.solstice import entourage, levels, operations
from delvebook.systems.solstice.hero import Hero
from delvebook.systems.solstice.profile import Career, Profile
from delvebook.ui.characters.ledger import Ledger, Progress
from delvebook.ui.characters.tab import CharacterTab
from delvebook.ui.kit.dialogs import ask
from delvebook.ui.kit.widgets import STRETCH, button, card, label, row, tooltip
from delvebook.ui.systems.common.tabs import lay_out


class _CareerRow(QWidget):
    def __init__(self, tab: "ExperienceTab") -> None:
        super().__init__()
        self._class_name = ""
        self._progress = Progress()
        self.train = button("", lambda: tab.train(self._class_name), "arrow-up")
        self.setLayout(row((self._progress, 1), self.train, gap=16))

    def show_career(self, career: Career) -> None:
        self._class_name, bonus = career.name, f", {career.xp_percent.total:+}%"
        self._progress.show_progress(
            f"{career.name} {career.level}", career.xp, career.row.xp, career.next_xp, bonus
        )
        self.train.setText("Train" if career.next_xp is None else f"Train for {career.training_cost:,} gp")
        self.train.setToolTip("Training costs 1% of the new level's XP, rounded up")
        self._progress.xp.setToolTip(tooltip(f"XP percent: {career.xp_percent}"))
        self.train.setAccessibleName(f"Train as {career.name}")


class ExperienceTab(CharacterTab[Hero]):
    def build(self) -> None:
        self._careers = [_CareerRow(self), _CareerRow(self)]
        self.hit_points = label(wrap=True)
        self._reroll = button(
            "Re-roll for a Style Point", lambda: self.attempt(operations.reroll_hit_dice), "dice-5"
        )
        self._lose = button("Lose a level…", self._lose_level)
        self._training = card(*self._careers, self.hit_points, row(self._reroll, self._lose, STRETCH))
        self.ledger = Ledger(self)
        lay_out(self, self._training, self.refusal_bar, (self.ledger, 1))

    def refresh(self, character: Character, hero: Hero) -> None:
        who = Profile(hero, self.book)
        self._training.setVisible(bool(who.careers))
        for place, each in enumerate(self._careers):
            each.setVisible(place < len(who.careers))
            if place < len(who.careers):
                each.show_career(who.careers[place])
        self.hit_points.setText(f"Hit points: {who.hit_points}")
        history = zip(["First level", *hero.levels_gained], who.hit_points_by_level(), strict=True)
        self.hit_points.setToolTip(tooltip("\n".join(f"{level}: {total}" for level, total in history)))
        self._reroll.setEnabled(levels.may_reroll(hero))
        self._lose.setEnabled(bool(hero.advances))
        self.ledger.show_ledger(hero)

    def train(self, class_name: str) -> None:
        level = self.hero.level_in(class_name) + 1
        warning = entourage.outgrowing(self.workspace.records, self.character, level)
        if not warning or ask(self, warning, "Train and leave"):
            self.attempt(operations.train, class_name)

    def _lose_level(self) -> None:
        question, drained = (
            f"Take back {self.hero.levels_gained[-1]}, with its hit points?",
            "Drained: lose the XP too",
        )
        if choice := ask(self, question, drained, "A mistake: keep the XP"):
            self.attempt(operations.lose_level, drained=choice == drained)
