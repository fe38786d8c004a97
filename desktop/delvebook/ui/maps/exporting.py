"""Saving a level's key as text, and its map as a picture."""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from PySide6.QtWidgets import QWidget

from delvebook.documents.maps.chart import level_chart
from delvebook.documents.maps.map_sheet import map_sheet, svg
from delvebook.documents.text import key_text
from delvebook.errors import Refusal
from delvebook.files import safe_file_name, write_file
from delvebook.stocking.facts import level_facts
from delvebook.stocking.level import Level, rooms_of
from delvebook.ui.kit.dialogs import choose_file_to_save, refusals_told
from delvebook.ui.kit.jobs import Cancelled, run_job
from delvebook.ui.maps.painting import png
from delvebook.ui.workspace import Workspace

KEY_FORMS = {".md": "Markdown", ".csv": "CSV", ".json": "JSON", ".txt": "Plain text"}
MAP_FORMS = {".png": "PNG", ".svg": "SVG"}


def export_key(workspace: Workspace, parent: QWidget, level_id: str, suffix: str = ".md") -> None:
    workspace.typing_wanted.emit()
    records, book = workspace.records, workspace.book
    level = records.get(Level, level_id)

    def written(suffix: str) -> bytes:
        if suffix == ".json":
            facts = level_facts(level, rooms_of(level, records), book)
            return msgspec.json.format(msgspec.json.encode(facts), indent=2) + b"\n"
        write = {".md": key_text.markdown, ".csv": key_text.csv, ".txt": key_text.text}[suffix]
        return write(level, records, book).encode()

    _save(workspace, parent, f"{level.dungeon} {level.name}", KEY_FORMS, suffix, written)


def export_map(workspace: Workspace, parent: QWidget, level_id: str, suffix: str, *, players: bool) -> None:
    workspace.typing_wanted.emit()
    level = workspace.records.get(Level, level_id)

    def drawn(suffix: str) -> bytes:
        if not (chart := level_chart(level, workspace.records, players)):
            raise Refusal(f"{level.name} has no map yet.")
        sheet = map_sheet(chart, key_text.title(level))
        return png(sheet) if suffix == ".png" else svg(sheet).encode()

    whose = "players’" if players else "referee’s"
    _save(workspace, parent, f"{level.dungeon} {level.name} {whose} map", MAP_FORMS, suffix, drawn)


def _save(
    workspace: Workspace,
    parent: QWidget,
    title: str,
    forms: dict[str, str],
    suffix: str,
    make: Callable[[str], bytes],
) -> None:
    """The end of the name that is typed decides the form."""
    path = choose_file_to_save(
        parent, f"Save as {forms[suffix]}", f"{forms[suffix]} (*{suffix})", safe_file_name(title, suffix)
    )
    if path:
        with refusals_told(parent), suppress(Cancelled):
            chosen = path.suffix.lower() if path.suffix.lower() in forms else suffix
            write_file(path, run_job(parent, f"Writing {path.name}", lambda _: make(chosen)))
            workspace.announced.emit(f"Saved {path}")
