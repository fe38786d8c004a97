"""Dice in a wizard, which real ones can be typed over."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from delvebook.core.dice.faces import faces_in
from delvebook.core.errors import Refusal
from delvebook.ui.kit.fields import show_value
from delvebook.ui.kit.widgets import MessageLabel


class DiceField(QLineEdit):
    """Shows the faces of some d6, and lets real ones be typed over them."""

    typed = Signal(tuple)

    def __init__(self, name: str, message_label: MessageLabel) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setToolTip("Type over these to use your own dice")
        self.setMaximumWidth(130)
        self._message_label, self._faces = message_label, tuple[int, ...]()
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
        self._message_label.say(self.fault())
        if not self.fault():
            self._faces = faces_in(self.text(), len(self._faces), 6)
            self.typed.emit(self._faces)
