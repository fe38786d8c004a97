"""The one door through which the window writes a file for the user."""

from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from delvebook.core.errors import Refusal
from delvebook.core.files import same_file, write_file
from delvebook.ui.kit.dialogs import choose_file_to_save, refusals_told
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.workspace import Workspace


def export_file(
    workspace: Workspace,
    parent: QWidget,
    title: str,
    name_filter: str,
    name: str,
    make: Callable[[Path], bytes],
    others: Collection[str] = (),
) -> bool:
    """Asks where, suggesting `name`, and writes what `make` gives for that place. Says whether it did."""
    if target := choose_file_to_save(parent, title, name_filter, name, others):
        with refusals_told(parent), suppress(Cancelled):
            write_export(workspace, target, make(target))
            return True
    return False


def write_export(workspace: Workspace, target: Path, data: bytes) -> None:
    if same_file(target, workspace.campaign.path):
        raise Refusal(f"{target.name} is the campaign that is open. Choose another name.")
    write_file(target, data)
    workspace.announced.emit(f"Exported {target}")
