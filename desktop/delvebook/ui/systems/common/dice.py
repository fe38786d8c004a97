"""Rolls that are made by the program, or typed in from real dice."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from delvebook.dice import DiceNeeded, Question, Roller, fresh_seed
from delvebook.dice.faces import faces_in
from delvebook.errors import Refusal
from delvebook.ui.kit.fields import show_value, text_field, tick_box
from delvebook.ui.kit.form import FormDialog
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.widgets import Remark, row

Outcome = TypeVar("Outcome")


class DiceField(QLineEdit):
    """Shows the faces of some d6, and lets real ones be typed over them."""

    typed = Signal(tuple)

    def __init__(self, name: str, remark: Remark) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip("Type over these to use your own dice")
        self.setMaximumWidth(130)
        self._remark, self._faces = remark, tuple[int, ...]()
        self.textChanged.connect(self._read)

    def show_faces(self, faces: Sequence[int]) -> None:
        if tuple(faces) != self._faces or not self.hasFocus():
            self._faces = tuple(faces)
            show_value(self, " ".join(map(str, faces)))

    def fault(self) -> str:
        try:
            faces_in(self.text(), len(self._faces), 6)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _read(self) -> None:
        self._remark.say(self.fault())
        if not self.fault():
            self._faces = faces_in(self.text(), len(self._faces), 6)
            self.typed.emit(self._faces)


def _ask_faces(parent: QWidget, question: Question) -> list[int]:
    faces: list[int] = []
    field = text_field("Faces", "What each die shows")

    def confirm() -> bool:
        faces.extend(faces_in(field.text(), question.count, question.sides))
        return True

    title = f"{question.label}: roll {question.count}d{question.sides}"
    if not FormDialog(parent, title).ask("Use these", confirm, field):
        raise Cancelled
    return faces


class DiceChoice(QWidget):
    """A tick box that decides whose dice the buttons beside it use."""

    def __init__(self) -> None:
        super().__init__()
        self.own = tick_box("Use my own dice", lambda: None)
        self.setLayout(row(self.own))

    def run(self, procedure: Callable[[Roller], Outcome]) -> Outcome:
        """Raises `Cancelled` if a question about real dice is not answered."""
        if not self.own.isChecked():
            return procedure(Roller(fresh_seed()))
        typed: list[int] = []
        while True:
            try:
                return procedure(Roller(typed=typed))
            except DiceNeeded as needed:
                typed += _ask_faces(self, needed.question)
