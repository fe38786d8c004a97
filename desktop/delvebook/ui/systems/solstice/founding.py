"""Founding an entourage, and bringing into it someone who is already in the campaign."""

from PySide6.QtWidgets import QWidget

from delvebook.characters.character import Character, Entourage
from delvebook.characters.editing import Editing
from delvebook.core.errors import Refusal
from delvebook.core.records import Change, Records
from delvebook.systems.solstice import entourage_operations as operations
from delvebook.systems.solstice.lineup import SYSTEM, Lineup
from delvebook.systems.solstice.plugin import RULES
from delvebook.ui.characters.refusal_bar import RefusalBar
from delvebook.ui.kit.fields import choice_field, text_field
from delvebook.ui.kit.form import FormDialog, form
from delvebook.ui.kit.widgets import label
from delvebook.ui.workspace import Workspace


def _unattached(records: Records) -> dict[str, str]:
    return {
        each.id: f"{each.name}, {RULES.describe(each)}"
        for each in records.all(Character)
        if each.system == SYSTEM and not each.dead and not records.find(Entourage, each.entourage_id)
    }


def found_entourage(workspace: Workspace, parent: QWidget) -> None:
    name = text_field("Name", "House Thornwood")
    leaders = {"": "Someone new, from its block of stat lines", **_unattached(workspace.records)}
    primary = choice_field("Primary", leaders)
    primary.setCurrentIndex(max(0, primary.findData(workspace.selected_id)))
    bar = RefusalBar(workspace, str)
    hint = label("One player's stable: a Primary, Loyal Followers and henchmen.", "muted", wrap=True)
    FormDialog(parent, "Found an entourage").ask(
        "Found",
        lambda: bar.attempt_then(
            lambda at: operations.found(at, name.text(), primary.currentData()), workspace.select
        ),
        hint,
        form(name, primary),
        bar,
    )


def bring_in(bar: RefusalBar, workspace: Workspace, lineup: Lineup) -> None:
    who = choice_field("Who", _unattached(workspace.records))
    role = choice_field("As", ["Loyal Follower", "Henchman"] if lineup.primary else ["Primary"])

    def join(at: Editing) -> Change:
        if not who.count():
            raise Refusal("Every living Solstice character is in an entourage already.")
        return operations.bring_in(at, who.currentData(), henchman=role.currentIndex() == 1)

    bar.ask("Bring someone in", "Join", join, form(who, role))
