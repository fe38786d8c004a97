"""What the Solstice wizard's pages have in common."""

from msgspec.structs import replace

from delvebook.characters.character import Entourage
from delvebook.systems.solstice.lineup import Lineup
from delvebook.systems.solstice.making import draft as drafts
from delvebook.systems.solstice.making.draft import Draft
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.kit.fields import show_value, tick_box
from delvebook.ui.wizard.page import Drafting, DraftPage


class Page(DraftPage[Draft]):
    def __init__(self, drafting: Drafting[Draft]) -> None:
        super().__init__(drafting)
        self.overrule = tick_box("Referee’s override", self._set_overrule)
        self.overrule.setToolTip("Allow what the rules forbid. Each such choice is marked on the sheet.")
        self.footer.addWidget(self.overrule)

    @property
    def who(self) -> Profile:
        return Profile(drafts.hero_so_far(self.draft, self.book), self.book)

    @property
    def lineup(self) -> Lineup | None:
        records = self.drafting.workspace.records
        known = records.find(Entourage, self.draft.entourage_id)
        return Lineup.get(records, known.id) if known else None

    def refresh(self) -> None:
        show_value(self.overrule, self.draft.overrule)
        self.show_draft()

    def show_draft(self) -> None:
        raise NotImplementedError

    def set(self, **fields: object) -> None:
        self.revise(lambda draft: replace(draft, **fields))

    def _set_overrule(self) -> None:
        self.set(overrule=self.overrule.isChecked())
