"""A small dialog of labelled fields, which stays open until what it is for has worked."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from delvebook.errors import Refusal
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.theme import GAP, MARGIN
from delvebook.ui.kit.widgets import STRETCH, Item, Remark, button, column, label, row


def form(*fields: QWidget) -> QFormLayout:
    """Each field is labelled with its accessible name. A tick box, which has none, labels itself."""
    made = QFormLayout()
    made.setSpacing(GAP)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for field in fields:
        made.addRow(field.accessibleName(), field)
    return made


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(440)
        self.remark = Remark()

    def ask(
        self, verb: str, confirm: Callable[[], bool], *content: Item, others: tuple[Item, ...] = ()
    ) -> bool:
        """`confirm` says whether it worked, or raises a refusal. `others` go beside the buttons."""
        chosen = button(verb, lambda: self.attempt(confirm), primary=True)
        buttons = row(*others, STRETCH, button("Cancel", self.reject), chosen)
        heading = label(self.windowTitle(), "heading", wrap=True)
        self.setLayout(column(heading, *content, self.remark, buttons, margin=MARGIN, gap=12))
        chosen.setDefault(True)
        accepted = bool(self.exec())
        self.deleteLater()
        return accepted

    def attempt(self, confirm: Callable[[], bool]) -> None:
        try:
            if confirm():
                self.accept()
        except Refusal as refusal:
            self.remark.say(str(refusal))
        except Cancelled:
            return
