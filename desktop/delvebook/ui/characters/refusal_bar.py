"""How a screen calls an operation on a character or entourage, and where its refusal appears."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtWidgets import QBoxLayout, QWidget

from delvebook.characters.editing import Editing
from delvebook.core.dice import Roller
from delvebook.core.errors import Illegal
from delvebook.core.records import Change
from delvebook.ui.kit.form import FormDialog
from delvebook.ui.kit.real_dice import roll
from delvebook.ui.kit.widgets import Item, MessageLabel, button, row
from delvebook.ui.workspace import Workspace

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class RefusalBar(QWidget):
    """Hidden until something is refused. If the referee may allow it, there is a button for him."""

    def __init__(
        self, workspace: Workspace, subject_id: Callable[[], str], overruled: Callable[[], object] = bool
    ) -> None:
        """`overruled` is called when the referee's word has carried a refused change."""
        super().__init__()
        self._workspace, self._subject_id = workspace, subject_id
        self._retry: Callable[[], bool] = bool
        self.message_label = MessageLabel()
        self.allow = button("The referee allows it", lambda: self._retry() and overruled())
        self._row = row((self.message_label, 1), self.allow)
        self.setLayout(self._row)
        workspace.selection_changed.connect(self.clear)
        workspace.changed.connect(self.clear)
        self.clear()

    def stack(self) -> None:
        """Puts the button under the words, for a narrow place."""
        self._row.setDirection(QBoxLayout.Direction.TopToBottom)

    def clear(self) -> None:
        self.message_label.say("")
        self.allow.hide()
        self.hide()

    def attempt(
        self,
        operation: Callable[Concatenate[Editing, Arguments], Change],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> bool:
        return self.attempt_then(lambda at: (operation(at, *args, **kwargs), None), bool)

    def bound(
        self, operation: Callable[Concatenate[Editing, Arguments], Change]
    ) -> Callable[Arguments, bool]:
        """The operation as a slot, to be given its other arguments."""
        return lambda *args, **kwargs: self.attempt(operation, *args, **kwargs)

    def attempt_then(
        self,
        operation: Callable[[Editing], tuple[Change, Result]],
        then: Callable[[Result], object],
        *,
        overrule: bool = False,
    ) -> bool:
        """For an operation that has a result, which `then` is given once the change is applied."""
        workspace, results = self._workspace, list[Result]()

        def rolled(roller: Roller) -> tuple[Change, Result]:
            return operation(
                Editing(workspace.records, workspace.book, self._subject_id(), roller, overrule=overrule)
            )

        def make_change() -> Change:
            try:
                change, result = roll(self.window(), rolled)
            except Illegal:
                self._retry = lambda: self.attempt_then(operation, then, overrule=True)
                self.allow.show()
                raise
            results.append(result)
            return change

        self.clear()
        done = workspace.edit(make_change, self.message_label)
        self.setVisible(bool(self.message_label.text()))
        if done:
            then(results[0])
        return done

    def ask(self, title: str, verb: str, operation: Callable[[Editing], Change], *content: Item) -> bool:
        """Runs it from a dialog, which stays open while it is refused."""
        dialog = FormDialog(self, title)
        bar = RefusalBar(self._workspace, self._subject_id, dialog.accept)
        return dialog.ask(verb, lambda: bar.attempt(operation), *content, bar)
