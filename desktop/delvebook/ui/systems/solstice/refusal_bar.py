"""Where a refusal appears, with a button for the referee if it is one that he may overrule."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from delvebook.core.dice import Roller
from delvebook.core.records import Change, PendingChange
from delvebook.systems.solstice.hero import Hero, Illegal
from delvebook.systems.solstice.lineup import Member, put_member
from delvebook.ui.kit import real_dice
from delvebook.ui.kit.widgets import MessageLabel, button, row
from delvebook.ui.workspace import Workspace

Deed = Callable[[PendingChange, bool], object]
"""Given the characters to change, and whether the referee has overruled the rules."""


class RefusalBar(QWidget):
    def __init__(self, workspace: Workspace, overruled: Callable[[], object] = lambda: None) -> None:
        """`overruled` is called when the referee's word has carried a refused change."""
        super().__init__()
        self._workspace = workspace
        self._refused: Callable[[], bool] = lambda: False
        self.message_label = MessageLabel()
        self.allow = button("The referee allows it", lambda: self._refused() and overruled())
        self.setLayout(row((self.message_label, 1), self.allow))
        workspace.selection_changed.connect(self.clear)
        workspace.changed.connect(self.clear)
        self.clear()

    def clear(self) -> None:
        self.message_label.say("")
        self.allow.hide()
        self.hide()

    def attempt(self, name: str, deed: Deed, overrule: bool = False) -> bool:
        def change() -> Change:
            pending = PendingChange(self._workspace.records)
            try:
                deed(pending, overrule)
            except Illegal:
                self._refused = lambda: self.attempt(name, deed, overrule=True)
                self.allow.show()
                raise
            return pending.change(name)

        self.clear()
        done = self._workspace.edit(change, self.message_label)
        self.setVisible(bool(self.message_label.text()))
        return done

    def attempt_with(self, name: str, deed: Callable[[PendingChange, Roller, bool], object]) -> bool:
        def rolled(pending: PendingChange, overrule: bool) -> None:
            def afresh(roller: Roller) -> None:
                # Real dice run the deed again for each answer.
                pending.clear()
                deed(pending, roller, overrule)

            real_dice.roll(self, afresh)

        return self.attempt(name, rolled)

    def revise(self, name: str, character_id: str, revised: Callable[[Hero, bool], Hero]) -> bool:
        def deed(pending: PendingChange, overrule: bool) -> None:
            character, hero = Member.get(pending, character_id)
            put_member(pending, character, revised(hero, overrule))

        return self.attempt(name, deed)
