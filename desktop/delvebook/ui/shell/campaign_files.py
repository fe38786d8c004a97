"""New, Open, Recent and Save a copy, and the banner that says when a campaign cannot be saved."""

from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import cast

from PySide6.QtWidgets import QFrame, QWidget

from delvebook.campaign.backups import Backups
from delvebook.campaign.campaign import SUFFIX, Campaign, create_campaign, read_campaign
from delvebook.campaign.file import DamagedCampaign
from delvebook.core.errors import Refusal
from delvebook.core.files import same_file
from delvebook.core.folders import data_folder
from delvebook.dungeon.level import Level
from delvebook.ui.kit.dialogs import ask, choose_file_to_open, choose_file_to_save, settings, tell
from delvebook.ui.kit.theme import GAP
from delvebook.ui.kit.typing import flush_edits
from delvebook.ui.kit.widgets import button, column, label, row
from delvebook.ui.workspace import Workspace
from delvebook_resources import SAMPLE_CAMPAIGN

_FILTER = f"Delvebook campaigns (*{SUFFIX})"
_RECENT = "campaigns/recent"
_MOST_RECENT = 10


def recent_campaigns() -> list[Path]:
    return [Path(str(name)) for name in cast(list[object], settings().value(_RECENT, [], list))]


class CampaignFiles:
    """Chooses which campaign the window shows. `show` puts one in it, and gives its workspace."""

    def __init__(self, window: QWidget, show: Callable[[Campaign], Workspace]) -> None:
        self._window, self._show_in_window = window, show
        self._workspace: Workspace | None = None

    @property
    def workspace(self) -> Workspace:
        assert self._workspace
        return self._workspace

    @staticmethod
    def is_campaign(path: Path) -> bool:
        return path.suffix.lower() == SUFFIX

    def may_leave(self) -> bool:
        """Saves what is being typed. If the file will not take it, the user decides."""
        flush_edits()
        if not self._workspace or self.workspace.confirm_saved():
            return True
        question = f"{self.workspace.campaign.save_failure}\n\nYour latest changes are not in the file."
        choice = ask(self._window, question, "Save a copy…", "Discard them")
        return choice == "Discard them" or (choice is not None and self.save_copy(switch=False))

    def open_at_start(self, asked_for: Path | None) -> None:
        """The file asked for, or else the last one used, or else one in the data folder."""
        for path in [asked_for] if asked_for and self.is_campaign(asked_for) else recent_campaigns()[:1]:
            if self.open_campaign(path):
                return
        try:
            self.show(_own_campaign())
        except Refusal as refusal:
            tell(self._window, str(refusal))
            if not self.new_campaign():
                self._window.close()

    def open_campaign(self, path: Path) -> bool:
        if self._workspace and same_file(self._workspace.campaign.path, path):
            return True
        if not self.may_leave():
            return False
        return self._switch_to(path)

    def choose_campaign(self) -> None:
        """A file of characters is imported into the one that is open."""
        from delvebook.campaign.transfer import SUFFIX as CHARACTERS

        kinds = f"Campaigns and characters (*{SUFFIX} *{CHARACTERS});;All files (*)"
        path = choose_file_to_open(self._window, "Open", kinds)
        if path and path.suffix.lower() == CHARACTERS:
            self.workspace.opener("shell.commands:import_file", self._window, path)()
        elif path:
            self.open_campaign(path)

    def new_campaign(self) -> bool:
        path = choose_file_to_save(
            self._window, "New campaign", _FILTER, f"New campaign{SUFFIX}", replaces=False
        )
        if path is None:
            return False
        try:
            if path.exists():
                raise Refusal(
                    f"{path.name} is there already, and was left as it is. Give the new one another name."
                )
            create_campaign(path)
        except Refusal as refusal:
            tell(self._window, str(refusal))
            return False
        return self.open_campaign(path)

    def open_sample(self) -> None:
        """The user's own copy of it, which keeps whatever he does to it."""
        path = data_folder() / SAMPLE_CAMPAIGN.name
        if not path.exists():
            create_campaign(path, read_campaign(SAMPLE_CAMPAIGN).rows())
        if self.open_campaign(path) and not self.workspace.selected_id:
            self.workspace.select(next((level.id for level in self.workspace.records.all(Level)), ""))

    def save_copy(self, *, switch: bool = True) -> bool:
        """If the campaign's own file has stopped taking changes, work goes on in the copy."""
        workspace = self.workspace
        campaign = workspace.campaign
        path = choose_file_to_save(
            self._window, "Save a copy", _FILTER, f"{campaign.path.stem} (copy){SUFFIX}"
        )
        if path is None:
            return False
        try:
            campaign.save_copy(path)
        except Refusal as refusal:
            tell(self._window, str(refusal))
            return False
        if campaign.save_failure and switch:
            selected_id = workspace.selected_id
            self._switch_to(path)
            self.workspace.select(selected_id)
        self.workspace.announced.emit(f"Saved a copy as {path}")
        return True

    def _switch_to(self, path: Path) -> bool:
        try:
            campaign = Campaign(path)
        except Refusal as refusal:
            return self._offer_backup(path, refusal)
        self.show(campaign)
        _remember(campaign.path)
        return True

    def _offer_backup(self, path: Path, refusal: Refusal) -> bool:
        lost = isinstance(refusal, DamagedCampaign) or not path.exists()
        backup = Backups.of_lost(path).newest_good() if lost else None
        if backup is None:
            tell(self._window, str(refusal))
            return False
        if not ask(
            self._window, f"{refusal}\n\nIts newest good backup is from {backup.when}.", "Open the backup"
        ):
            return False
        folder = path.parent if path.exists() else data_folder()
        restored = next(each for each in _numbered(folder, f"{path.stem} (restored)") if not each.exists())
        try:
            create_campaign(restored, backup.rows())
        except Refusal as failure:
            tell(self._window, str(failure))
            return False
        return self._switch_to(restored)

    def show(self, campaign: Campaign) -> None:
        self._workspace = self._show_in_window(campaign)


class SaveBanner(QFrame):
    """Stays above the editor for as long as changes cannot be written to the file."""

    def __init__(self, workspace: Workspace, save_copy: Callable[[], object]) -> None:
        super().__init__()
        self._workspace = workspace
        self.cause = label(wrap=True)
        self.setProperty("role", "alarm")
        words = column(
            label("Your changes are on screen, but not saved", "strong", wrap=True), self.cause, gap=2
        )
        buttons = button("Try again", self._retry), button("Save a copy…", save_copy, primary=True)
        self.setLayout(row((words, 1), *buttons, margin=GAP))
        for signal in (workspace.changed, workspace.save_checked):
            signal.connect(self.refresh)
        self.hide()

    def _retry(self) -> None:
        self._workspace.campaign.save_pending()
        self.refresh()

    def refresh(self) -> None:
        failure = self._workspace.campaign.save_failure
        self.cause.setText(str(failure or ""))
        self.setVisible(failure is not None)


def _own_campaign() -> Campaign:
    """The first in the data folder that opens. One may be in another window, or damaged."""
    for path in _numbered(data_folder(), "My campaign"):
        is_new = not path.exists()
        if is_new:
            create_campaign(path)
        try:
            campaign = Campaign(path)
        except Refusal:
            if is_new:
                raise
        else:
            break
    _remember(campaign.path)
    return campaign


def _numbered(folder: Path, stem: str) -> Iterator[Path]:
    return (folder / f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))


def _remember(path: Path) -> None:
    recent = [path, *(other for other in recent_campaigns() if other != path)]
    settings().setValue(_RECENT, [str(each) for each in recent[:_MOST_RECENT]])
