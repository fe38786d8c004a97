"""What a rule set's wizard pages are built on."""

from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWizardPage

from delvebook.core.errors import Refusal
from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.widgets import STRETCH, Item, MessageLabel, column, row
from delvebook.ui.workspace import Workspace

Draft = TypeVar("Draft")
_TITLE_INDENT = 9


class Drafting(QObject, Generic[Draft]):
    """The one value that all the pages read and replace. The wizard saves it and shows its summary."""

    changed = Signal()

    def __init__(self, workspace: Workspace, draft: Draft) -> None:
        super().__init__()
        self.workspace = workspace
        self.draft = draft


class DraftPage(QWizardPage, Generic[Draft]):
    """A page keeps nothing of its own, so Back and Next cannot lose, double or re-roll anything."""

    step_name: ClassVar[str]
    hint: ClassVar[str]

    def __init__(self, drafting: Drafting[Draft]) -> None:
        super().__init__()
        self.drafting = drafting
        self.book = drafting.workspace.book
        self.message_label = MessageLabel()
        """Where a refusal appears."""
        self.footer = row((self.message_label, 1000), STRETCH)

    @property
    def draft(self) -> Draft:
        return self.drafting.draft

    def build(self) -> None:
        """Make the widgets, and end with `lay_out`. Called when the page is first reached."""
        raise NotImplementedError

    def lay_out(self, *items: Item, gap: int = GAP) -> None:
        layout = column(*items, self.footer, gap=gap)
        layout.setContentsMargins(_TITLE_INDENT, GAP, GAP, 0)
        self.setLayout(layout)

    def initializePage(self) -> None:
        if not self.layout():
            self.build()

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
            self.message_label.say(str(refusal))
            return False
        self.message_label.say("")
        self.drafting.changed.emit()
        return True
