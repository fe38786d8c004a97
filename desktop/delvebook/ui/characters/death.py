"""From "my character died" to a replacement's printed sheet."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from delvebook.characters.character import Character
from delvebook.characters.death import Death
from delvebook.characters.editing import Editing
from delvebook.core.dice import Roller
from delvebook.exports.printouts import Kind, Printout
from delvebook.operations import characters
from delvebook.systems import rule_set
from delvebook.ui.characters.refusal_bar import RefusalBar
from delvebook.ui.kit.dialogs import refusals_told
from delvebook.ui.kit.fields import text_field, tick_box
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.jobs import Cancelled
from delvebook.ui.kit.widgets import button, label
from delvebook.ui.printing.choices import chosen_paper
from delvebook.ui.printing.output import export_pdf
from delvebook.ui.wizard.start import open_wizard
from delvebook.ui.workspace import Workspace


def ask_about_death(workspace: Workspace, parent: QWidget, dead: Character) -> None:
    terms = rule_set(dead.system).deaths.terms(Editing(workspace.records, workspace.book, dead.id, Roller(0)))
    dialog, window = FormDialog(parent, f"{dead.name} has died"), parent.window()
    bar = RefusalBar(workspace, lambda: dead.id)
    cause = text_field("How", "Crushed by a falling block on the second level")
    well = tick_box(terms.good_death, ticked=terms.died_well)
    next_steps: list[Callable[[], None]] = []

    def death() -> Death:
        return Death(cause.text(), well.isChecked())

    def replace_now() -> bool:
        return bar.attempt_then(
            lambda at: characters.replace_the_dead(at, death()),
            lambda ids: next_steps.append(partial(_export, workspace, window, ids)),
        )

    def replace_by_hand() -> bool:
        return bar.attempt_then(
            lambda at: characters.begin_successor(at, death()),
            lambda draft: next_steps.append(partial(open_wizard, workspace, window, dead.system, draft)),
        )

    others = [button("Only bury", lambda: dialog.attempt(lambda: bar.attempt(characters.bury, death())))]
    if terms.has_wizard:
        others.append(button("Use the wizard", lambda: dialog.attempt(replace_by_hand)))
    questions = form(*([cause] if terms.asks_cause else []), *([well] if terms.good_death else []))
    dialog.ask(
        "Replace and export PDF",
        replace_now,
        questions,
        label(terms.outcome, wrap=True),
        bar,
        others=tuple(others),
    )
    for step in next_steps:
        step()


def _export(workspace: Workspace, parent: QWidget, ids: tuple[str, ...]) -> None:
    workspace.select(ids[0])
    with refusals_told(parent), suppress(Cancelled):
        export_pdf(Printout(Kind.SHEETS, "", chosen_paper(), only=ids), workspace, parent)
