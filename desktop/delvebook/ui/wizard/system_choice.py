"""Which rule set a new character is for."""

from PySide6.QtWidgets import QButtonGroup, QDialog, QRadioButton, QWidget

from delvebook.systems import SYSTEMS
from delvebook.ui.kit.dialogs import settings
from delvebook.ui.kit.theme import MARGIN, font_for
from delvebook.ui.kit.widgets import STRETCH, button, caption, card, column, label, row


def last_system() -> str:
    remembered = str(settings().value("system", ""))
    return remembered if remembered in SYSTEMS else next(iter(SYSTEMS))


class SystemChoice(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New character")
        self.setMinimumWidth(520)
        self.at_once = False
        self._choices = QButtonGroup(self)
        cards = []
        for number, system in enumerate(SYSTEMS.values()):
            choice = QRadioButton(caption(system.name))
            choice.setFont(font_for("strong"))
            choice.setChecked(system.id == last_system())
            self._choices.addButton(choice, number)
            cards.append(
                card(row(choice, STRETCH, label(system.author, "muted")), label(system.pitch, wrap=True))
            )
        start = button("Step by step", self.accept, primary=True)
        buttons = row(
            button("Cancel", self.reject), STRETCH, button("Roll one now", self._roll_now, "dice-5"), start
        )
        self.setLayout(column(label("Which rules?", "heading"), *cards, buttons, margin=MARGIN, gap=12))
        start.setDefault(True)

    @property
    def system_id(self) -> str:
        return list(SYSTEMS)[self._choices.checkedId()]

    def accept(self) -> None:
        settings().setValue("system", self.system_id)
        super().accept()

    def _roll_now(self) -> None:
        self.at_once = True
        self.accept()
