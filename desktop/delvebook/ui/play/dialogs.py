"""Who is in the party, and how an encounter ended."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from delvebook.characters.character import Character
from delvebook.core.wording import counted
from delvebook.operations import play
from delvebook.play import ending
from delvebook.play.ending import Ending
from delvebook.systems import rule_set
from delvebook.ui.kit.fields import SearchField, tick_box
from delvebook.ui.kit.form import FormDialog
from delvebook.ui.kit.widgets import button, column, label
from delvebook.ui.play.runner import PlayRunner

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_NOBODY = "There are no characters yet. Characters ▸ Roll a party makes some at once."


def choose_party(runner: PlayRunner, parent: QWidget) -> None:
    party = {each.id for each in runner.session().members}
    characters = [each for each in runner.workspace.records.all(Character) if not each.dead]
    names, search = QListWidget(), SearchField("Find", "Find a name")
    names.setAccessibleName("Characters")
    names.setUniformItemSizes(True)
    names.setStyleSheet("QListView::item { padding: 3px; }")
    items = []
    for each in characters:
        items.append(QListWidgetItem(f"{each.name}  –  {rule_set(each.system).describe(each)}", names))
        items[-1].setCheckState(_TICKED if each.id in party else _UNTICKED)

    def narrow(text: str) -> None:
        for item in items:
            item.setHidden(text.casefold() not in item.text().casefold())

    def tick_all(state: Qt.CheckState) -> None:
        for item in items:
            item.setCheckState(item.checkState() if item.isHidden() else state)

    def confirm() -> bool:
        going = [each for each, item in zip(characters, items, strict=True) if item.checkState() == _TICKED]
        return PlayRunner(runner.workspace, dialog.message_label).act(play.choose_party, going)

    search.textChanged.connect(narrow)
    hint = "Their wounds, missiles, torches and rations are kept on their own sheets."
    dialog = FormDialog(parent, "Who is in the party?")
    dialog.resize(460, 480)
    dialog.ask(
        "Set the party",
        confirm,
        label(hint if characters else _NOBODY, "muted", wrap=True),
        search,
        (names, 1),
        others=(button("All", lambda: tick_all(_TICKED)), button("None", lambda: tick_all(_UNTICKED))),
    )


def end_encounter(runner: PlayRunner, parent: QWidget) -> None:
    session = runner.session()
    room, likely = ending.lair(session), ending.likely_ending(session)
    alive = sum(each.hp > 0 for each in session.monsters)
    offered = {
        "cleared": (room, f"Mark {f'room {room.key}' if room and room.key else 'the room'} cleared"),
        "taken": (room and room.trove, "The party takes its trove"),
        "all_defeated": (alive, f"Count {counted(alive, 'survivor')} as defeated too"),
        "chased": (True, "It ended in a chase"),
    }
    boxes = {
        field: tick_box(text, lambda: None, ticked=getattr(likely, field))
        for field, (applies, text) in offered.items()
        if applies
    }

    def confirm() -> bool:
        chosen = Ending(**{field: box.isChecked() for field, box in boxes.items()})
        return runner.act(play.end_encounter, chosen)

    slain = len(session.monsters) - alive
    hint = (
        f"{slain} of {len(session.monsters)} slain. The defeated and the taken are offered after the "
        f"adventure."
    )
    FormDialog(parent, "End the encounter").ask(
        "End it", confirm, label(hint, "muted", wrap=True), column(*boxes.values())
    )
