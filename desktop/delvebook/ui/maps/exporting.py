"""Saving a level's key as text, and its map as a picture or for a virtual tabletop."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QRadioButton, QWidget

from delvebook.core.files import json_bytes, safe_file_name
from delvebook.dungeon.dungeon import dungeon_of
from delvebook.dungeon.level import Level, rooms_of
from delvebook.exports.json_facts import level_facts
from delvebook.exports.maps import files
from delvebook.exports.text import key_text
from delvebook.operations import levels
from delvebook.ui.exporting import export_file
from delvebook.ui.kit.dialogs import refusals_told, tell
from delvebook.ui.kit.form import ask_form
from delvebook.ui.kit.jobs import run_job
from delvebook.ui.kit.widgets import column, label
from delvebook.ui.workspace import Workspace
from delvebook.views.level import level_view

KEY_FORMS = {".md": "Markdown", ".csv": "CSV", ".json": "JSON", ".txt": "Plain text"}
MAP_FORMS = {".png": "PNG", ".svg": "SVG"}
_TABLETOP_FORMS = (
    (
        ".dd2vtt",
        None,
        "Universal VTT",
        "Picture, walls and doors, for Owlbear Rodeo, Roll20, Fantasy Grounds or MapTool",
    ),
    (".zip", None, "Foundry", "A scene with its secret and locked doors, and the key as a journal"),
    (".png", 70, "Picture, 70 pixels a square", "Roll20’s size"),
    (".png", 100, "Picture, 100 pixels a square", "Foundry’s size"),
)


def export_key(workspace: Workspace, parent: QWidget, level_id: str, suffix: str = ".md") -> None:
    records, book = workspace.records, workspace.book
    level = records.get(Level, level_id)

    def written(suffix: str) -> bytes:
        view = level_view(level, records, book)
        return (
            json_bytes(level_facts(view)) if suffix == ".json" else key_text.BY_SUFFIX[suffix](view).encode()
        )

    if path := _save(
        workspace, parent, f"{dungeon_of(level, records).name} {level.name}", KEY_FORMS, suffix, written
    ):
        workspace.edit(lambda: levels.note_saved_key(level, rooms_of(level, records), str(path)))


def export_map(workspace: Workspace, parent: QWidget, level_id: str, suffix: str, *, players: bool) -> None:
    records = workspace.records
    level = records.get(Level, level_id)
    name = f"{files.map_title(level, records, players=players)} {'players’' if players else 'referee’s'} map"
    _save(
        workspace,
        parent,
        name,
        MAP_FORMS,
        suffix,
        lambda it: files.map_picture(level, records, it, players=players),
    )


def export_for_tabletop(workspace: Workspace, parent: QWidget, level_id: str) -> None:
    records, book = workspace.records, workspace.book
    level = records.get(Level, level_id)
    with refusals_told(parent):
        table = files.tabletop_of(level, records)
        buttons = [QRadioButton(name) for _, _, name, _ in _TABLETOP_FORMS]
        notes = [label(about, "muted") for *_, about in _TABLETOP_FORMS]
        buttons[0].setChecked(True)
        for note in notes:
            note.setIndent(22)
        about = label(
            "The picture has the secret rooms, for the tabletop to hide, but no numbers or traps.", wrap=True
        )
        choices = [column(*pair, gap=0) for pair in zip(buttons, notes, strict=True)]
        if not ask_form(parent, "Export for a virtual tabletop", "Export…", about, *choices, width=540):
            return
        suffix, pixels, kind, _ = _TABLETOP_FORMS[[each.isChecked() for each in buttons].index(True)]
        # Some tabletops read the grid from the name.
        name = f"{dungeon_of(level, records).name} {level.name} {table.width}x{table.height}"
        saved = _save(
            workspace,
            parent,
            name,
            {suffix: kind},
            suffix,
            lambda _: files.tabletop_file(level, records, book, suffix, pixels),
        )
        if saved and suffix == ".dd2vtt" and (where := files.secret_doors_note(level, records)):
            tell(parent, where)


def _save(
    workspace: Workspace,
    parent: QWidget,
    title: str,
    forms: dict[str, str],
    suffix: str,
    make: Callable[[str], bytes],
) -> Path | None:
    """The end of the name that is typed decides the form."""

    def data(path: Path) -> bytes:
        return run_job(parent, f"Writing {path.name}", lambda _: make(path.suffix.lower()))

    kind, name = forms[suffix], safe_file_name(title, suffix)
    return export_file(workspace, parent, f"Save as {kind}", f"{kind} (*{suffix})", name, data, forms)
