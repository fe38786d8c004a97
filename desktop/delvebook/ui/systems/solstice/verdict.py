"""Where a refusal appears, with a button for the referee if it is one that he may overrule."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from delvebook.dice import Roller
from delvebook.records import Change
from delvebook.systems.solstice.hero import Hero, Illegal
from delvebook.systems.solstice.lineup import Stable
from delvebook.ui.kit.widgets import Remark, button, row
from delvebook.ui.systems.common.dice import DiceChoice
from delvebook.ui.workspace import Workspace

Deed = Callable[[Stable, bool], object]
"""Given the characters to change, and whether the referee has overruled the rules."""


class Verdict(QWidget):
    def __init__(self, workspace: Workspace, overruled: Callable[[], object] = lambda: None) -> None:
        """`overruled` is called when the referee's word has carried a refused change."""
        super().__init__()
        self._workspace = workspace
        self._refused: Callable[[], bool] = lambda: False
        self.remark = Remark()
        self.allow = button("The referee allows it", lambda: self._refused() and overruled())
        self.setLayout(row((self.remark, 1), self.allow))
        workspace.selection_changed.connect(self.clear)
        workspace.changed.connect(self.clear)
        self.clear()

    def clear(self) -> None:
        self.remark.say("")
        self.allow.hide()
        self.hide()

    def attempt(self, name: str, deed: Deed, overrule: bool = False) -> bool:
        def change() -> Change:
            stable = Stable(self._workspace.records)
            try:
                deed(stable, overrule)
            except Illegal:
                self._refused = lambda: self.attempt(name, deed, overrule=True)
                self.allow.show()
                raise
            return stable.change(name)

        self.clear()
        done = self._workspace.edit(change, self.remark)
        self.setVisible(bool(self.remark.text()))
        return done

    def attempt_with(
        self, dice: DiceChoice, name: str, deed: Callable[[Stable, Roller, bool], object]
    ) -> bool:
        def rolled(stable: Stable, overrule: bool) -> None:
            def afresh(roller: Roller) -> None:
                # Real dice run the deed again for each answer.
                stable.forget()
                deed(stable, roller, overrule)

            dice.run(afresh)

        return self.attempt(name, rolled)

    def revise(self, name: str, character_id: str, revised: Callable[[Hero, bool], Hero]) -> bool:
        def deed(stable: Stable, overrule: bool) -> None:
            character, hero = stable.member(character_id)
            stable.put(character, revised(hero, overrule))

        return self.attempt(name, deed)
