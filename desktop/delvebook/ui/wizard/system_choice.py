"""Which rule set a new character is for."""

from PySide6.QtWidgets import QDialog, QWidget

from delvebook.systems import SYSTEMS
from delvebook.ui.kit.dialogs import settings
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row
from delvebook.ui.systems.common.choice_cards import ChoiceCards


def last_system() -> str:
    remembered = str(settings().value("system", ""))
    return remembered if remembered in SYSTEMS else next(iter(SYSTEMS))


class SystemChoice(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New character")
        self.setMinimumWidth(600)
        self.at_once = False
        self.system_id = last_system()
        ids = {system.name: system.id for system in SYSTEMS.values()}
        cards = ChoiceCards(across=1)
        pitches = {system.name: f"{system.pitch}\nBy {system.author}." for system in SYSTEMS.values()}
        cards.show_choices(pitches, SYSTEMS[self.system_id].name)
        cards.chosen.connect(lambda name: setattr(self, "system_id", ids[name]))
        start = button("Step by step", self.accept, primary=True)
        buttons = row(
            button("Cancel", self.reject), STRETCH, button("Roll one now", self._roll_now, "dice-5"), start
        )
        self.setLayout(column(label("Which rules?", "heading"), cards, buttons, margin=MARGIN, gap=12))
        start.setDefault(True)
        cards.focus_chosen()

    def accept(self) -> None:
        settings().setValue("system", self.system_id)
        super().accept()

    def _roll_now(self) -> None:
        self.at_once = True
        self.accept()
