"""Handing something to another character of the same rule set."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QDialog

from delvebook.records import Change
from delvebook.systems.character import Character
from delvebook.ui.characters.editor import CharacterEditor
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, Remark, button, column, label, row
from delvebook.ui.systems.common.row_list import Line, RowList

Hero = TypeVar("Hero")


def give(
    editor: CharacterEditor[Hero], what: str, lose: Callable[[Hero], Hero], gain: Callable[[Hero], Hero]
) -> None:
    rules, records = editor.rules, editor.workspace.records
    dialog, remark = QDialog(editor), Remark()
    dialog.setWindowTitle("Give")

    def hand_over(taker_id: str) -> None:
        def change() -> Change:
            taker = records.get(Character, taker_id)
            both = [
                rules.with_hero(editor.character, lose(editor.hero)),
                rules.with_hero(taker, gain(rules.hero(taker))),
            ]
            return Change(f"Give {what} to {taker.name}", both)

        if editor.workspace.edit(change, remark):
            dialog.accept()

    others = RowList[str]("Who gets it", ("Name", "Who"), "Nobody else is alive under these rules.")
    others.show_lines(
        Line(each.id, (each.name, rules.describe(each)))
        for each in records.all(Character)
        if each.system == rules.id and not each.dead and each.id != editor.record_id
    )
    buttons = row(
        STRETCH, button("Cancel", dialog.reject), others.button_for("Give", hand_over, default=True)
    )
    dialog.setLayout(
        column(label(f"Give {what} to", "heading", wrap=True), others, remark, buttons, margin=MARGIN)
    )
    dialog.resize(420, 380)
    dialog.exec()
    dialog.deleteLater()
