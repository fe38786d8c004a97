"""A small dialog of labelled fields, which stays open until what it is for has worked."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QBoxLayout,
    QComboBox,
    QDialog,
    QFormLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from delvebook.core.errors import Refusal
from delvebook.ui.kit.dialogs import agrees_to_lose, run_dialog
from delvebook.ui.kit.fields import SearchField
from delvebook.ui.kit.focus import tab_stops
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.theme import GAP, MARGIN
from delvebook.ui.kit.widgets import STRETCH, Item, MessageLabel, button, caption, column, explain, label, row

Value = TypeVar("Value")


def form(*fields: QWidget | tuple[str, QWidget | QLayout]) -> QFormLayout:
    """A field that is given no label takes its accessible name. A tick box, which has none, labels itself."""
    made = QFormLayout()
    made.setSpacing(GAP)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for entry in fields:
        name, field = entry if isinstance(entry, tuple) else (entry.accessibleName(), entry)
        made.addRow(caption(name), field)
        if isinstance(shown := made.labelForField(field), QLabel):
            shown.setTextFormat(Qt.TextFormat.PlainText)
            shown.setToolTip(explain(name))
    return made


def labelled_above(field: QWidget) -> QBoxLayout:
    """A field under its accessible name, for a row of options."""
    return column(label(field.accessibleName(), "muted"), field, gap=2)


def typed_texts(dialog: QWidget) -> dict[str, str]:
    """What the user has written in its fields, by their names. A search is no work of his."""
    texts: dict[str, str] = {}
    fields: Iterable[QWidget] = dialog.findChildren(QWidget)
    for field in fields:
        text = ""
        if isinstance(field, QLineEdit) and field.isModified() and not isinstance(field, SearchField):
            text = "" if isinstance(field.parent(), QAbstractSpinBox) else field.text()
        elif (
            isinstance(field, QPlainTextEdit | QTextEdit)
            and field.document().isModified()
            and not field.isReadOnly()
        ):
            text = field.toPlainText()
        if text.strip() and field.window() is dialog:
            named = box if isinstance(box := field.parent(), QComboBox) else field
            texts[named.accessibleName() or f"field {len(texts) + 1}"] = text
    return texts


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(440)
        self.message_label = MessageLabel()

    def ask(
        self, verb: str, confirm: Callable[[], bool], *content: Item, others: tuple[Item, ...] = ()
    ) -> bool:
        """`confirm` says whether it worked, or raises a refusal. `others` go beside the buttons."""
        chosen = button(verb, lambda: self.attempt(confirm), primary=True)
        buttons = row(*others, STRETCH, button("Cancel", self.reject), chosen)
        heading = label(self.windowTitle(), "heading", wrap=True)
        self.setLayout(column(heading, *content, self.message_label, buttons, margin=MARGIN, gap=12))
        chosen.setDefault(True)
        return run_dialog(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Cancel) or self._may_discard():
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_discard():
            super().closeEvent(event)
        else:
            event.ignore()

    def _may_discard(self) -> bool:
        """Escape and the title bar's cross ask before they throw away any typing."""
        return not typed_texts(self) or agrees_to_lose(
            self, "Close this, and discard what you typed in it?", "Discard", "Keep typing"
        )

    def attempt(self, confirm: Callable[[], bool]) -> None:
        try:
            if confirm():
                self.accept()
        except Refusal as refusal:
            self.message_label.say(str(refusal))
        except Cancelled:
            return


def ask_form(parent: QWidget, title: str, verb: str, *body: Item, width: int = 460) -> bool:
    return bool(ask_value(parent, title, verb, *body, take=lambda: True, width=width))


def ask_value(
    parent: QWidget, title: str, verb: str, *body: Item, take: Callable[[], Value], width: int = 460
) -> Value | None:
    """What `take` reads from the fields, or None for Cancel. It stays open while that refuses."""
    taken: list[Value] = []

    def confirm() -> bool:
        taken.append(take())
        return True

    def select_number() -> None:
        # So that typing replaces it, as it does when Tab arrives there.
        if isinstance(field := next(tab_stops(dialog.layout())), QAbstractSpinBox):
            field.setFocus()
            field.selectAll()

    dialog = FormDialog(parent, title)
    QTimer.singleShot(0, dialog, select_number)
    dialog.setMinimumWidth(width)
    return taken[-1] if dialog.ask(verb, confirm, *body) else None
