"""What a rule set's wizard pages are built on."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QLayout, QWidget

from delvebook.characters.making import BaseDraft
from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.systems.interface import RuleSet
from delvebook.ui.kit.fields import limit_field, show_value, tick_box
from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.widgets import STRETCH, Item, MessageLabel, column, label, panel, row, scrolling
from delvebook.ui.workspace import Workspace

Draft = TypeVar("Draft", bound=BaseDraft)


class Drafting(QObject, Generic[Draft]):
    """The one value that all the pages read and replace. The wizard saves it and shows its summary."""

    changed = Signal()
    shop_wanted = Signal()

    def __init__(self, workspace: Workspace, rules: RuleSet[Any, Draft], draft: Draft) -> None:
        super().__init__()
        self.workspace, self.rules, self.draft = workspace, rules, draft
        self.message_label = MessageLabel()
        """Where a refusal appears."""


class DraftPage(QWidget, Generic[Draft]):
    """A step of the wizard. It keeps nothing of its own, so Back and Next cannot lose or re-roll anything."""

    step_name: ClassVar[str]
    hint: ClassVar[str]
    is_shop: ClassVar[bool] = False

    def __init__(self, drafting: Drafting[Draft]) -> None:
        super().__init__()
        self.drafting = drafting
        self.book = drafting.workspace.book
        self.message_label = drafting.message_label

    @property
    def draft(self) -> Draft:
        return self.drafting.draft

    def build(self) -> None:
        """Make the widgets, and end with `lay_out`. Called when the page is first reached."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Show the draft. Called on arrival, and after each change while this page is showing."""
        raise NotImplementedError

    def applies(self) -> bool:
        """Whether the page holds any decision for this character."""
        return True

    def prefilled(self, draft: Draft) -> Draft:
        """With a sensible first answer, if the page has none yet."""
        return draft

    def decided(self) -> str:
        """What has been chosen here, in a few words for the list of steps."""
        return ""

    def missing(self) -> str:
        """What must still be put right before Next, if anything. The page may not have been built."""
        return ""

    def lay_out(self, *items: Item, gap: int = GAP) -> None:
        heading = column(label(self.step_name, "title"), label(self.hint, "muted", wrap=True), gap=0)
        self.setLayout(column(heading, *items, gap=gap))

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

    def set(self, **fields: object) -> None:
        self.revise(lambda draft: replace(draft, **fields))


class StartingLevel(QWidget):
    """The level to start at and, above the first, whether to roll for magic items."""

    def __init__(self, page: DraftPage[Any], choose: Callable[[int], object], magic_from: int = 2) -> None:
        super().__init__()
        self._magic_from = magic_from
        self.level = limit_field("Level", limits.CHARACTER_LEVEL)
        self.level.setKeyboardTracking(False)
        self.level.valueChanged.connect(choose)
        self._magic = tick_box("Roll for magic items", lambda: page.set(with_magic=self._magic.isChecked()))
        self._magic.setToolTip(
            "A chance of each kind that he can use, which grows with level. See the last page."
        )
        self.setLayout(row(label("Start at level", "strong"), self.level, self._magic))

    def show_draft(self, draft: BaseDraft) -> None:
        show_value(self.level, draft.level)
        show_value(self._magic, draft.with_magic)
        self._magic.setVisible(draft.level >= self._magic_from)


def scrolled(*items: Item, gap: int = GAP) -> Item:
    """For a page that a small screen may have no room for."""
    content: QLayout = column(*items, gap=gap)
    if not any(isinstance(each, tuple) for each in items):
        content = column(content, STRETCH)
    area = scrolling(panel(content))
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area, 1
