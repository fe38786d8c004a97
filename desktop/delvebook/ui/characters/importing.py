"""Bringing characters in from a file or a PDF sheet, with their changes shown first."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from delvebook.campaign.transfer import SUFFIX
from delvebook.core.records import Change
from delvebook.operations.returns import Homecoming, Return, changes_nothing, keep_both, update_characters
from delvebook.returning import read_homecoming
from delvebook.ui.kit.dialogs import ask, choose_file_to_open, refusals_told
from delvebook.ui.kit.form import FormDialog
from delvebook.ui.kit.jobs import Cancelled, run_job
from delvebook.ui.kit.widgets import STRETCH, button, card, column, label, panel, row, scrolling
from delvebook.ui.workspace import Workspace
from delvebook.views.character_changes import character_changes

_FILES = f"Characters and PDF sheets (*{SUFFIX} *.pdf)"
_MOST_SHOWN = 60


def import_characters(workspace: Workspace, parent: QWidget, path: Path | None = None) -> None:
    if not (path := path or choose_file_to_open(parent, "Import characters", _FILES)):
        return
    records, book, source = workspace.records.copy(), workspace.book, path
    history = workspace.campaign.history.copy()

    def read(_: object) -> tuple[Homecoming, list[list[str]]]:
        coming = read_homecoming(source, records, book, history)
        return coming, [
            character_changes(each.original or each.sent, each.updated, book) for each in coming.returns
        ]

    with refusals_told(parent), suppress(Cancelled):
        coming, changes = run_job(parent, f"Reading {path.name}", read)
        unread = any(each.unread for each in coming.returns)
        if not unread and changes_nothing(coming, records):
            if ask(parent, f"{path.name} has no changes.", "Keep mine", "Keep both") == "Keep both":
                workspace.add(lambda: keep_both(coming))
        elif coming.knows_anyone or any(changes) or unread:
            _ask(workspace, parent, coming, changes)
        else:
            workspace.add(lambda: update_characters(coming))


def _ask(workspace: Workspace, parent: QWidget, coming: Homecoming, changes: list[list[str]]) -> None:
    [first, *others] = [each.name for each in coming.entourages] or [
        each.sent.name for each in coming.returns
    ]
    who = f"{len(others) + 1:,} characters" if others else first
    verb = "Update" if coming.knows_anyone else "Add"
    dialog = FormDialog(parent, f"{verb} {who}?")
    # Those with changes come first, in case there are too many to show.
    ranked = sorted(zip(coming.returns, changes, strict=True), key=lambda pair: not pair[1])
    cards = [_card(each, lines) for each, lines in ranked[:_MOST_SHOWN]]
    if ranked[_MOST_SHOWN:]:
        cards.append(label(f"And {len(ranked) - _MOST_SHOWN:,} more.", "muted"))
    content = panel(column(*cards, STRETCH))
    area = scrolling(content)
    area.setMinimumHeight(min(content.heightForWidth(400) + 8, 300))
    about = (
        "Entourages and the referee’s secrets stay as they are. Undo will take it back."
        if coming.knows_anyone
        else "This is what was filled in on the sheet."
    )
    ways = [(verb, update_characters), ("Keep both", keep_both)][: 1 + coming.knows_anyone]
    if coming.seems_older:
        ways = [("Keep both", keep_both), ("Replace mine", update_characters)]
        about = f"Keep both adds a copy, and leaves yours as it is. Replace mine makes these changes. {about}"

    def take(way: Callable[[Homecoming], Change]) -> bool:
        return workspace.add(lambda: way(coming), dialog.message_label)

    [(usual, way), *rest] = ways
    dialog.ask(
        usual,
        partial(take, way),
        (area, 1),
        label(about, "muted", wrap=True),
        others=tuple(button(text, partial(dialog.attempt, partial(take, other))) for text, other in rest),
    )


def _card(each: Return, changes: list[str]) -> QWidget:
    lines = []
    for text in changes:
        lines.append(line := row(bullet := label("•"), (label(text, wrap=True), 1), gap=6))
        line.setAlignment(bullet, Qt.AlignmentFlag.AlignTop)
    listed = (
        column(*lines, gap=2)
        if lines
        else label(
            "No change that a player would see." if each.original else "New to this campaign.", "muted"
        )
    )
    cautions = [
        label(text, "warning", wrap=True)
        for text in (each.older, *each.unread, each.spent, each.handed)
        if text
    ]
    return card(label(each.updated.name, "strong", wrap=True), *cautions, listed)
