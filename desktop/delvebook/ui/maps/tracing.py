"""Choosing a picture to lay under a level's map."""

from PySide6.QtWidgets import QWidget

from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.dungeon.level import Level
from delvebook.importers.sources import read_source
from delvebook.operations import maps
from delvebook.ui.kit.dialogs import choose_file_to_open
from delvebook.ui.kit.jobs import interruptible, run_job
from delvebook.ui.workspace import Workspace

_PICTURES = (
    "Pictures (*.png *.jpg *.jpeg *.jfif *.heic *.heif *.avif *.webp *.gif *.bmp *.tif *.tiff "
    "*.dd2vtt *.df2vtt *.uvtt)"
)


def trace_picture(workspace: Workspace, parent: QWidget, level_id: str) -> None:
    if not (path := choose_file_to_open(parent, "Trace over a picture", _PICTURES)):
        return

    def change() -> Change:
        picture = (
            run_job(parent, f"Reading {path.name}", interruptible(lambda: read_source(path))).as_one().picture
        )
        if not picture:
            raise Refusal(
                f"{path.name} is not a picture. To bring in its rooms, use Dungeon ▸ Import rooms or a map."
            )
        return maps.lay_picture(workspace.records.get(Level, level_id), workspace.records, picture)

    workspace.edit(change)
