"""Founding an entourage, and bringing into it someone who is already in the campaign."""

from PySide6.QtWidgets import QComboBox, QWidget

from delvebook.characters.character import Character, Entourage
from delvebook.core.dice import Roller, fresh_seed
from delvebook.core.errors import Refusal
from delvebook.core.records import PendingChange
from delvebook.systems.solstice import entourage
from delvebook.systems.solstice.lineup import SYSTEM, Lineup, Member
from delvebook.systems.solstice.making import joining
from delvebook.systems.solstice.plugin import RULES
from delvebook.ui.kit.fields import choice_field, text_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.widgets import label
from delvebook.ui.systems.solstice.refusal_bar import RefusalBar
from delvebook.ui.workspace import Workspace


def _unattached(workspace: Workspace, name: str) -> QComboBox:
    field, records = choice_field(name, []), workspace.records
    for each in records.all(Character):
        if each.system == SYSTEM and not each.dead and not records.find(Entourage, each.entourage_id):
            field.addItem(f"{each.name}, {RULES.describe(each)}", each.id)
    return field


def found_entourage(workspace: Workspace, parent: QWidget) -> None:
    name, primary = text_field("Name", "House Thornwood"), _unattached(workspace, "Primary")
    primary.insertItem(0, "Someone new, from its block of stat lines", "")
    primary.setCurrentIndex(max(0, primary.findData(workspace.selected_id)))
    refusal_bar, founded = RefusalBar(workspace), list[str]()

    def found(pending: PendingChange, _: bool) -> None:
        founded.append(
            entourage.found(pending, workspace.book, name.text(), primary.currentData(), Roller(fresh_seed()))
        )

    hint = label("One player's stable: a Primary, Loyal Followers and henchmen.", "muted", wrap=True)
    dialog = FormDialog(parent, "Found an entourage")
    if dialog.ask(
        "Found",
        lambda: refusal_bar.attempt(f"Found {name.text().strip()}", found),
        hint,
        form(name, primary),
        refusal_bar,
    ):
        workspace.select(founded[0])


def bring_in(workspace: Workspace, parent: QWidget, entourage_id: str) -> None:
    dialog, who = FormDialog(parent, "Bring someone in"), _unattached(workspace, "Who")
    led = Lineup.get(workspace.records, entourage_id).primary is not None
    role = choice_field("As", ["Loyal Follower", "Henchman"] if led else ["Primary"])
    refusal_bar = RefusalBar(workspace, dialog.accept)

    def join(pending: PendingChange, overrule: bool) -> None:
        if not who.count():
            raise Refusal("Every living Solstice character is in an entourage already.")
        joining.check_no_heir_waits(Lineup.get(pending, entourage_id))
        as_role = (
            entourage.role_for_newcomer(Lineup.get(pending, entourage_id))
            if role.currentIndex() == 0
            else "Henchman"
        )
        member = Member.get(pending, who.currentData())
        entourage.enrol(
            pending, workspace.book, entourage_id, member, as_role, Roller(fresh_seed()), overrule
        )

    dialog.ask(
        "Join", lambda: refusal_bar.attempt("Add to the entourage", join), form(who, role), refusal_bar
    )
