"""New, Open, Recent, Save a copy and Restore."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, cast

from delvebook.campaign import transfer
from delvebook.campaign.backups import Backups
from delvebook.campaign.campaign import SUFFIX, Campaign, create_campaign, read_campaign
from delvebook.campaign.file import DamagedCampaign
from delvebook.core.errors import Refusal
from delvebook.core.files import same_file
from delvebook.core.folders import data_folder
from delvebook.dungeon.level import Level
from delvebook.ui.kit.dialogs import ask, choose_file_to_open, choose_file_to_save, settings, tell
from delvebook_resources import SAMPLE_CAMPAIGN

if TYPE_CHECKING:
    from delvebook.ui.shell.window import MainWindow

_FILTER = f"Delvebook campaigns (*{SUFFIX})"
_RECENT = "campaigns/recent"
_MOST_RECENT = 10


def recent_campaigns() -> list[Path]:
    return [Path(str(name)) for name in cast(list[object], settings().value(_RECENT, [], list))]


def open_at_start(window: "MainWindow", asked_for: Path | None) -> None:
    """The file asked for, or else the last one used, or else one in the data folder. It needs no dialog."""
    if asked_for and asked_for.suffix.lower() != SUFFIX:
        open_at_start(window, None)
        open_any_file(window, asked_for)
        return
    for path in [asked_for] if asked_for else recent_campaigns()[:1]:
        if open_campaign(window, path):
            return
    try:
        window.show_campaign(_own_campaign())
    except Refusal as refusal:
        tell(window, str(refusal))
        if not new_campaign(window):
            window.close()


def open_campaign(window: "MainWindow", path: Path) -> bool:
    if window.session and same_file(window.workspace.campaign.path, path):
        return True
    if not window.may_leave():
        return False
    return _switch_to(window, path)


def open_any_file(window: "MainWindow", path: Path) -> None:
    """A file that was dropped on the window, or named on the command line."""
    if path.suffix.lower() == SUFFIX:
        open_campaign(window, path)
    elif window.session:
        window.session.menus.commands.import_file(path, characters=path.suffix.lower() == transfer.SUFFIX)


def choose_campaign(window: "MainWindow") -> None:
    if path := choose_file_to_open(window, "Open a campaign", f"{_FILTER};;All files (*)"):
        open_campaign(window, path)


def new_campaign(window: "MainWindow") -> bool:
    path = choose_file_to_save(window, "New campaign", _FILTER, f"New campaign{SUFFIX}")
    if path is None:
        return False
    try:
        if path.exists():
            raise Refusal(
                f"{path.name} is there already, and was left as it is. Give the new one another name."
            )
        create_campaign(path)
    except Refusal as refusal:
        tell(window, str(refusal))
        return False
    return open_campaign(window, path)


def open_sample(window: "MainWindow") -> None:
    """The user's own copy of it, which keeps whatever he does to it."""
    path = data_folder() / SAMPLE_CAMPAIGN.name
    if not path.exists():
        create_campaign(path, read_campaign(SAMPLE_CAMPAIGN).rows())
    if open_campaign(window, path) and not window.workspace.selected_id:
        window.workspace.select(next((level.id for level in window.workspace.records.all(Level)), ""))


def save_copy(window: "MainWindow", *, switch: bool = True) -> bool:
    """If the campaign's own file has stopped taking changes, work goes on in the copy."""
    workspace = window.workspace
    campaign = workspace.campaign
    path = choose_file_to_save(window, "Save a copy", _FILTER, f"{campaign.path.stem} (copy){SUFFIX}")
    if path is None:
        return False
    try:
        campaign.save_copy(path)
    except Refusal as refusal:
        tell(window, str(refusal))
        return False
    if campaign.save_failure and switch:
        selected_id = workspace.selected_id
        _switch_to(window, path)
        window.workspace.select(selected_id)
    window.workspace.announced.emit(f"Saved a copy as {path}")
    return True


def _switch_to(window: "MainWindow", path: Path) -> bool:
    try:
        campaign = Campaign(path)
    except Refusal as refusal:
        return _offer_backup(window, path, refusal)
    window.show_campaign(campaign)
    _remember(campaign.path)
    return True


def _offer_backup(window: "MainWindow", path: Path, refusal: Refusal) -> bool:
    lost = isinstance(refusal, DamagedCampaign) or not path.exists()
    backup = Backups.of_lost(path).newest_good() if lost else None
    if backup is None:
        tell(window, str(refusal))
        return False
    if not ask(window, f"{refusal}\n\nIts newest good backup is from {backup.when}.", "Open the backup"):
        return False
    folder = path.parent if path.exists() else data_folder()
    restored = next(each for each in _numbered(folder, f"{path.stem} (restored)") if not each.exists())
    try:
        create_campaign(restored, backup.rows())
    except Refusal as failure:
        tell(window, str(failure))
        return False
    return _switch_to(window, restored)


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
