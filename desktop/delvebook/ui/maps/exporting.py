"""Saving a level's key as text, and its map as a picture."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from delvebook.core.errors import Refusal
from delvebook.core.files import json_bytes, safe_file_name
from delvebook.dungeon.dungeon import dungeon_of, level_label
from delvebook.dungeon.level import Level, rooms_of
from delvebook.exports.json_facts import level_facts
from delvebook.exports.maps.chart import level_chart
from delvebook.exports.maps.map_sheet import map_sheet, svg
from delvebook.exports.text import key_text
from delvebook.operations import levels
from delvebook.ui.exporting import export_file
from delvebook.ui.kit.jobs import run_job
from delvebook.ui.maps.painting import png
from delvebook.ui.workspace import Workspace
from delvebook.views.level import level_view

KEY_FORMS = {".md": "Markdown", ".csv": "CSV", ".json": "JSON", ".txt": "Plain text"}
MAP_FORMS = {".png": "PNG", ".svg": "SVG"}


def export_key(workspace: Workspace, parent: QWidget, level_id: str, suffix: str = ".md") -> None:
    records, book = workspace.records, workspace.book
    level = records.get(Level, level_id)

    def written(suffix: str) -> bytes:
        view = level_view(level, records, book)
        return (
            json_bytes(level_facts(view)) if suffix == ".json" else key_text.BY_SUFFIX[suffix](view).encode()
        )

    if _save(
        workspace, parent, f"{dungeon_of(level, records).name} {level.name}", KEY_FORMS, suffix, written
    ):
        workspace.edit(lambda: levels.note_saved_key(level, rooms_of(level, records)))


def export_map(workspace: Workspace, parent: QWidget, level_id: str, suffix: str, *, players: bool) -> None:
    level = workspace.records.get(Level, level_id)
    dungeon = dungeon_of(level, workspace.records).name or "Map"
    title = dungeon if players else level_label(level, workspace.records)

    def drawn(suffix: str) -> bytes:
        if not (chart := level_chart(level, workspace.records, players)):
            raise Refusal(f"{level.name} has no map yet.")
        sheet = map_sheet(chart, title)
        return png(sheet) if suffix == ".png" else svg(sheet).encode()

    whose = "players’" if players else "referee’s"
    _save(workspace, parent, f"{title} {whose} map", MAP_FORMS, suffix, drawn)


def _save(
    workspace: Workspace,
    parent: QWidget,
    title: str,
    forms: dict[str, str],
    suffix: str,
    make: Callable[[str], bytes],
) -> bool:
    """The end of the name that is typed decides the form."""

    def data(path: Path) -> bytes:
        return run_job(parent, f"Writing {path.name}", lambda _: make(path.suffix.lower()))

    kind, name = forms[suffix], safe_file_name(title, suffix)
    return export_file(workspace, parent, f"Save as {kind}", f"{kind} (*{suffix})", name, data, forms)
