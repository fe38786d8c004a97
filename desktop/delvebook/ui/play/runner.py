"""The one way in which play changes the campaign."""

from collections.abc import Callable
from typing import TypeVar

from delvebook.core.dice import Roller
from delvebook.core.records import Change
from delvebook.play.session import PlaySession
from delvebook.ui.kit.real_dice import roll
from delvebook.ui.kit.widgets import MessageLabel
from delvebook.ui.workspace import Workspace

Result = TypeVar("Result")


class PlayRunner:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.message_label = workspace, MessageLabel()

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
            change, result = roll(
                self.message_label.window(),
                lambda roller: at.attempt(name, lambda: act(at, roller), merge_key),
            )
            results.append(result)
            return change

        self.workspace.edit(make_change, message_label or self.message_label)
        return results
