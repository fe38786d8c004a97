"""What a rule set's wizard pages are built on."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWizardPage

from delvebook.errors import Refusal
from delvebook.ui.kit.widgets import Remark
from delvebook.ui.workspace import Workspace

Draft = TypeVar("Draft")


class Drafting(QObject, Generic[Draft]):
    """The one value that all the pages read and replace. The wizard saves it and shows its summary."""

    changed = Signal()

    def __init__(self, workspace: Workspace, draft: Draft) -> None:
        super().__init__()
        self.workspace = workspace
        self.draft = draft


class DraftPage(QWizardPage, Generic[Draft]):
    """A page keeps nothing of its own, so Back and Next cannot lose, double or re-roll anything."""

    def __init__(self, drafting: Drafting[Draft], title: str, hint: str) -> None:
        super().__init__()
        self.drafting = drafting
        self.book = drafting.workspace.book
        self.step_name, self.hint = title, hint
        self.remark = Remark()
        """Where a refusal appears. The page puts it beside its fields."""

    @property
    def draft(self) -> Draft:
        return self.drafting.draft

    def refresh(self) -> None:
        """Show the draft. Called on arrival, and after each change while this page is showing."""
        raise NotImplementedError

    def applies(self) -> bool:
        """Whether this character needs the page at all."""
        return True

    def missing(self) -> str:
        """What must still be decided before Next, if anything."""
        return ""

    def revise(self, revised: Callable[[Draft], Draft]) -> bool:
        try:
            self.drafting.draft = revised(self.draft)
        except Refusal as refusal:
            self.refresh()
            self.remark.say(str(refusal))
            return False
        self.remark.say("")
        self.drafting.changed.emit()
        return True
