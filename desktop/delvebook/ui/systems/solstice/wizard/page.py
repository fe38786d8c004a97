"""What the Solstice wizard's pages have in common."""

from PySide6.QtWidgets import QCheckBox

from delvebook.systems.solstice.lineup import Lineup
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.kit.fields import tick_box
from delvebook.ui.wizard.page import DraftPage


class Page(DraftPage[Draft]):
    @property
    def has_calling(self) -> bool:
        return bool(self.draft.race and self.draft.classes)

    @property
    def who(self) -> Profile:
        """It needs a race and class."""
        return Profile(drafts.hero_so_far(self.draft, self.book), self.book)

    @property
    def lineup(self) -> Lineup | None:
        return Lineup.find(self.drafting.workspace.records, self.draft.entourage_id)

    def override_box(self) -> QCheckBox:
        self.overrule = tick_box("Referee’s override", self.set_override)
        self.overrule.setToolTip("Allow what the rules forbid. Each such choice is marked on the sheet.")
        return self.overrule

    def set_override(self) -> None:
        self.set(overrule=self.overrule.isChecked())
