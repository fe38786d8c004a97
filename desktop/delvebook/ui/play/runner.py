"""Whose dice are thrown, and the one way in which play changes the campaign."""

from collections.abc import Callable
from typing import TypeVar

from delvebook.core.dice import Roller
from delvebook.core.records import Change
from delvebook.play.session import PlaySession
from delvebook.ui.kit.dialogs import settings
from delvebook.ui.kit.fields import show_value
from delvebook.ui.kit.real_dice import DiceChoice
from delvebook.ui.kit.widgets import MessageLabel
from delvebook.ui.workspace import Workspace

Result = TypeVar("Result")
_OWN_DICE = "play/own-dice"


class PlayRunner(DiceChoice):
    """The choice of real dice is remembered, and is the same wherever it is shown."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.message_label = workspace, MessageLabel()
        self.own.setText("My own dice")
        self.own.setToolTip("Ask for each roll, and use what your real dice show")
        self.own.toggled.connect(lambda own: settings().setValue(_OWN_DICE, int(own)))
        self.recall()

    def recall(self) -> None:
        show_value(self.own, str(settings().value(_OWN_DICE)) == "1")

    def session(self) -> PlaySession:
        return PlaySession(self.workspace.records, self.workspace.book)

    def act(
        self,
        name: str,
        act: Callable[[PlaySession, Roller], Result],
        session: PlaySession | None = None,
        merge_key: str = "",
        message_label: MessageLabel | None = None,
    ) -> list[Result]:
        """The act's result, or nothing if it was refused or a question about dice was cancelled."""
        results: list[Result] = []

        def make_change() -> Change:
            at = session or self.session()
            change, result = self.run(lambda roller: at.attempt(name, lambda: act(at, roller), merge_key))
            results.append(result)
            return change

        self.workspace.edit(make_change, message_label or self.message_label)
        return results
