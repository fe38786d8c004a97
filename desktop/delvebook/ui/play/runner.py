"""How the screens of play call its operations."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from delvebook.core.dice import Roller
from delvebook.core.records import Change
from delvebook.operations import play
from delvebook.play.session import PlaySession
from delvebook.systems.play_checks import Answers, Check, Outcome
from delvebook.ui.kit.real_dice import roll
from delvebook.ui.kit.widgets import MessageLabel
from delvebook.ui.workspace import Workspace

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class PlayRunner:
    def __init__(self, workspace: Workspace, message_label: MessageLabel | None = None) -> None:
        self.workspace, self.message_label = workspace, message_label or MessageLabel()

    def session(self) -> PlaySession:
        return PlaySession(self.workspace.records, self.workspace.book)

    def act(
        self,
        operation: Callable[Concatenate[PlaySession, Roller, Arguments], Change],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> bool:
        """Says whether it was done: it may be refused, or a question about real dice cancelled."""
        return self._edit(lambda roller: operation(self.session(), roller, *args, **kwargs))

    def result_of(self, operation: Callable[[Roller], tuple[Change, Result]]) -> Result | None:
        results = []

        def rolled(roller: Roller) -> Change:
            change, result = operation(roller)
            results.append(result)
            return change

        return results[-1] if self._edit(rolled) else None

    def roll_check(self, session: PlaySession, whose: str, check: Check, answers: Answers) -> Outcome | None:
        return self.result_of(lambda roller: play.roll_check(session, roller, whose, check, answers))

    def _edit(self, procedure: Callable[[Roller], Change]) -> bool:
        return self.workspace.edit(lambda: roll(self.message_label.window(), procedure), self.message_label)
