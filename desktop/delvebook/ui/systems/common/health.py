"""Hit points left, wounds, healing and death."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from delvebook.records import Change
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.widgets import STRETCH, button, label, row
from delvebook.ui.systems.common.fields import number_field, show_value, tick_box


class HealthPanel(QWidget):
    def __init__(self, editor: CharacterEditor[Any], set_wounds: Callable[[str, int], object]) -> None:
        """`set_wounds` is given the name of the change and how many hit points are now lost."""
        super().__init__()
        self._editor, self._set_wounds = editor, set_wounds
        self._left = self._most = 0
        self.total = label(role="figure")
        self.amount = number_field("Hit points lost or regained", 1, 999, " hp", 1)
        self.dead = tick_box("Dead", self._mark_dead)
        wound = button("Wound", lambda: self._change("Wound", -self.amount.value()))
        heal = button("Heal", lambda: self._change("Heal", self.amount.value()))
        self.setLayout(row(self.total, STRETCH, self.amount, wound, heal, self.dead))

    def show_health(self, left: int, most: int) -> None:
        self._left, self._most = left, most
        self.total.setText(f"{left} of {most} hp")
        show_value(self.dead, self._editor.character.dead)

    def _change(self, verb: str, by: int) -> None:
        left = max(0, min(self._left + by, self._most))
        self._set_wounds(f"{verb} {self._editor.character.name}", max(0, self._most - left))

    def _mark_dead(self) -> None:
        dead = self.dead.isChecked()

        def marked() -> Change:
            character = replace(self._editor.character, dead=dead)
            return Change(f"Mark {character.name} as {'dead' if dead else 'living'}", [character])

        self._editor.workspace.edit(marked)
