"""What is shown while nothing is selected: where to begin."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from delvebook.characters.character import UnfinishedCharacter
from delvebook.core.records import Step
from delvebook.ui.editor import Editor
from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, button, card, column, label, panel, row, scrolling, tooltip
from delvebook.ui.shell.campaign_files import CampaignFiles
from delvebook.ui.workspace import Workspace


class Welcome(Editor):
    def __init__(self, workspace: Workspace, files: CampaignFiles, window: QWidget) -> None:
        super().__init__(workspace)
        self._unfinished = _starting_point(
            "pencil",
            "A half-made character",
            "It is just as you left it.",
            "Carry on",
            workspace.opener("wizard.start:resume_character", window),
        )
        where = label(
            f"Every change is saved as you make it, in {workspace.campaign.path.name}.", "muted", wrap=True
        )
        where.setToolTip(tooltip(str(workspace.campaign.path)))
        middle = panel(
            column(
                label("Delvebook", "banner"),
                label(
                    "Characters and stocked dungeons for old-school D&D, ready to print.", "muted", wrap=True
                ),
                label(),
                self._unfinished,
                _starting_point(
                    "user-plus",
                    "For the player",
                    "Roll up a character step by step, with our dice or your own, and print the sheet.",
                    "New character",
                    workspace.opener("wizard.start:new_character", window),
                ),
                _starting_point(
                    "users",
                    "For a table of players",
                    "A party at any level, equipped, with sheets, name tents and a page on how to play.",
                    "Roll a party",
                    workspace.opener("characters.party:open_party", window),
                ),
                _starting_point(
                    "map-2",
                    "For a game tonight",
                    "A whole dungeon, mapped and stocked, with its story, traps and factions.",
                    "New dungeon",
                    workspace.opener("dungeons.new_dungeon:new_dungeon", window),
                ),
                _starting_point(
                    "stairs-down",
                    "For the referee",
                    "Bring your rooms or a map, fill them with monsters and treasure, and print the key.",
                    "Stock a level",
                    workspace.opener("stocking.new_level:new_level", window),
                ),
                _starting_point(
                    "book-2",
                    "For a look around",
                    "An entourage, a character of each rule set, and a small dungeon that is ready to run.",
                    "Open the sample campaign",
                    files.open_sample,
                    primary=False,
                ),
                where,
            )
        )
        middle.setMaximumWidth(640)
        centred = column(STRETCH, row(STRETCH, (middle, 100), STRETCH), STRETCH, margin=MARGIN)
        self.setLayout(column(scrolling(panel(centred))))

    def refresh(self, step: Step | None) -> None:
        self._unfinished.setVisible(self.workspace.records.count(UnfinishedCharacter) > 0)


def _starting_point(
    icon_name: str, heading: str, about: str, verb: str, begin: Callable[[], object], *, primary: bool = True
) -> QFrame:
    picture = QLabel()
    picture.setPixmap(icon(icon_name, "accent").pixmap(36))
    picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
    go = button(verb, begin, primary=primary)
    go.setMinimumWidth(go.fontMetrics().averageCharWidth() * 28)
    words = column(label(heading, "heading"), label(about, "muted", wrap=True), gap=2)
    return card(row(picture, (words, 1), go, gap=MARGIN))
