"""The one door through which the window writes a file for the user."""

from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from textwrap import shorten

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from delvebook.core.errors import Refusal
from delvebook.core.files import same_file, write_file
from delvebook.ui.kit.dialogs import choose_file_to_save, refusals_told
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.timers import one_shot_timer
from delvebook.ui.kit.widgets import button, caption, row
from delvebook.ui.workspace import Workspace

_OFFERED_MS = 60_000
_OPENED_ELSEWHERE = (".pdf", ".png", ".svg", ".md", ".txt", ".csv", ".json")


def export_file(
    workspace: Workspace,
    parent: QWidget,
    title: str,
    name_filter: str,
    name: str,
    make: Callable[[Path], bytes],
    others: Collection[str] = (),
) -> Path | None:
    """Asks where, suggesting `name`, and writes what `make` gives for that place. Says where, if it did."""
    if target := choose_file_to_save(parent, title, name_filter, name, others):
        with refusals_told(parent), suppress(Cancelled):
            write_export(workspace, target, make(target))
            return target
    return None


def write_export(workspace: Workspace, target: Path, data: bytes) -> None:
    if same_file(target, workspace.campaign.path):
        raise Refusal(f"{target.name} is the campaign that is open. Choose another name.")
    write_file(target, data)
    workspace.announced.emit(f"Exported {target}")
    workspace.exported.emit(target)


class OpenExported(QWidget):
    """Buttons for the status bar, which offer for a while to open the file that was last written."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._path = Path()
        self._open = button("Open", lambda: _open(self._path), "eye")
        self.setLayout(
            row(self._open, button("Show its folder", lambda: _open(self._path.parent), "folder-open"))
        )
        self._timer = one_shot_timer(self, self.hide, _OFFERED_MS)
        workspace.exported.connect(self._offer)
        self.hide()

    def _offer(self, path: Path) -> None:
        self._path = path
        self._open.setText(caption(f"Open {shorten(path.name, 48, placeholder='…')}"))
        self._open.setVisible(path.suffix.lower() in _OPENED_ELSEWHERE)
        self.show()
        self._timer.start()


def _open(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(path.absolute()))
