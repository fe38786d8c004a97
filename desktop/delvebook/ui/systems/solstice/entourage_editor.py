"""An entourage: its name and Style Points, the succession if one is due, and its tabs."""

from PySide6.QtWidgets import QTabWidget

from delvebook.core.records import Step
from delvebook.systems.solstice import entourage, mortality
from delvebook.systems.solstice import entourage_operations as operations
from delvebook.systems.solstice.lineup import Lineup
from delvebook.systems.solstice.profile import Profile
from delvebook.ui.characters.refusal_bar import RefusalBar
from delvebook.ui.editor import Editor
from delvebook.ui.kit.fields import number_field, show_value
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import MessageLabel, button, card, column, label, row, title_field
from delvebook.ui.saved_text import SavedText
from delvebook.ui.systems.solstice.adventure import SolsticeAdventure
from delvebook.ui.systems.solstice.editor import raise_the_dead
from delvebook.ui.systems.solstice.entourage_tabs import (
    BlockTab,
    EntourageTab,
    GraveyardTab,
    MembersTab,
    MoraleTab,
)
from delvebook.ui.workspace import Workspace

_TABS = {"Members": MembersTab, "Stat block": BlockTab, "Graveyard": GraveyardTab, "Referee": MoraleTab}


class EntourageEditor(Editor):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.name = title_field("Name")
        self._name = SavedText(
            self.name, workspace, lambda name: operations.rename(self.lineup.entourage, name)
        )
        self._subtitle = label(role="muted", wrap=True)
        self._subtitle.setIndent(3)
        self.refusal_bar = RefusalBar(workspace, lambda: self.record_id)
        self.style_points = number_field("Style Points", 0, 999)
        self.style_points.setKeyboardTracking(False)
        self.style_points.valueChanged.connect(self.refusal_bar.bound(operations.set_style_points))
        self.warnings = MessageLabel("warning")
        self._will = label(wrap=True)
        self._succeed = button(
            "Let the heir succeed",
            lambda: self.refusal_bar.attempt(operations.let_heir_succeed),
            primary=True,
        )
        self._mourning = card(
            row((self._will, 1), column(self._succeed, button("Raise the Primary…", self._raise)))
        )
        self.tabs = QTabWidget()
        for title, tab in _TABS.items():
            self.tabs.addTab(tab(self), title)
        self.tabs.currentChanged.connect(self._show_lineup)
        header = row(
            (self._subtitle, 1),
            label("Style Points"),
            self.style_points,
            button("After the adventure…", lambda: SolsticeAdventure.run(workspace, self), "coins"),
        )
        self.setLayout(
            column(
                self.name,
                header,
                self._mourning,
                self.warnings,
                self.refusal_bar,
                (self.tabs, 1),
                margin=MARGIN,
            )
        )

    @property
    def lineup(self) -> Lineup:
        return Lineup.get(self.workspace.records, self.record_id)

    def refresh(self, step: Step | None) -> None:
        if step is None and isinstance(self.tabs.currentWidget(), MoraleTab):
            self.tabs.setCurrentIndex(0)
        else:
            self._show_lineup()

    def _show_lineup(self) -> None:
        lineup = self.lineup
        self._name.show(lineup.entourage.name)
        self._subtitle.setText(self._strength(lineup))
        show_value(self.style_points, lineup.company.style_points)
        notices = entourage.warnings(lineup, self.workspace.book)
        if lineup.company.style_points >= entourage.LORDSHIP_POINTS:
            notices.append("With ten Style Points, it may claim Lordship for a session.")
        self.warnings.say(" ".join(notices))
        fallen, will = lineup.fallen_primary, mortality.will_of(lineup)
        self._mourning.setVisible(fallen is not None)
        self._succeed.setVisible(will is not None)
        if fallen:
            no_heir = "There is no Loyal Follower to inherit. Promote a henchman, or make a new Primary."
            self._will.setText(f"{fallen.name} is dead. {will or no_heir}")
        if isinstance(tab := self.tabs.currentWidget(), EntourageTab):
            tab.show_lineup(lineup)

    def _strength(self, lineup: Lineup) -> str:
        if not (leader := lineup.primary):
            return "It has no Primary."
        book = self.workspace.book
        return (
            f"Loyal Followers {len(lineup.followers)} of {Profile(leader.hero, book).follower_limit}, "
            f"henchmen {len(lineup.henchmen)} of {entourage.hireling_limit(lineup, book)}, "
            f"{leader.hero.funds:,} gp"
        )

    def _raise(self) -> None:
        if fallen := self.lineup.fallen_primary:
            raise_the_dead(self.workspace, self, fallen.id)
