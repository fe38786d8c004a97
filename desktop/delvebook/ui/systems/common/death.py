"""From "my character died" to a replacement's printed sheet."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from delvebook.characters.character import Character
from delvebook.core.records import Change
from delvebook.exports.printouts import Kind, Printout
from delvebook.ui.kit.dialogs import refusals_told
from delvebook.ui.kit.form import FormDialog
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.widgets import Item, button
from delvebook.ui.printing.choices import chosen_paper
from delvebook.ui.printing.output import export_pdf
from delvebook.ui.wizard.start import open_wizard
from delvebook.ui.workspace import Workspace

USUAL_OUTCOME = "A replacement is rolled and equipped at once, or made in the wizard."


def ask_about_death(
    workspace: Workspace,
    parent: QWidget,
    dead: Character,
    *content: Item,
    bury: Callable[[], Change],
    replace_now: Callable[[], tuple[Change, str]],
    replace_by_hand: Callable[[], tuple[Change, object]] | None,
) -> None:
    """The last two bury him as well, and give the newcomer's id or the wizard's draft."""
    dialog, window = FormDialog(parent, f"{dead.name} has died"), parent.window()
    next_steps: list[Callable[[], None]] = []

    def at_once() -> Change:
        change, newcomer_id = replace_now()
        next_steps.append(lambda: _export(workspace, window, newcomer_id))
        return change

    def by_hand() -> Change:
        assert replace_by_hand
        change, draft = replace_by_hand()
        next_steps.append(lambda: open_wizard(workspace, window, dead.system, draft))
        return change

    def other(text: str, change: Callable[[], Change]) -> Item:
        return button(text, lambda: dialog.attempt(lambda: workspace.edit(change, dialog.message_label)))

    others = (other("Only bury", bury), *([other("Use the wizard", by_hand)] if replace_by_hand else []))
    dialog.ask(
        "Replace and export PDF",
        lambda: workspace.edit(at_once, dialog.message_label),
        *content,
        others=others,
    )
    for step in next_steps:
        step()


def _export(workspace: Workspace, parent: QWidget, character_id: str) -> None:
    workspace.select(character_id)
    with refusals_told(parent), suppress(Cancelled):
        export_pdf(Printout(Kind.SHEETS, character_id, chosen_paper()), workspace, parent)
