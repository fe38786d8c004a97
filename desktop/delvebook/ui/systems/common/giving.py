"""Handing something to another character of the same rule set."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from delvebook.characters.character import Character
from delvebook.core.errors import Refusal
from delvebook.core.records import Change
from delvebook.ui.characters.editor import CharacterEditor, Hero
from delvebook.ui.kit.fields import choice_field
from delvebook.ui.kit.form import FormDialog, form


def give(
    editor: CharacterEditor[Hero],
    what: str,
    pass_on: Callable[[Hero, Hero, str], tuple[Hero, Hero]],
    *fields: QWidget,
) -> None:
    """`pass_on` is given the giver, the taker and the taker's name, and returns the first two."""
    rules, records, own = editor.rules, editor.workspace.records, editor.character
    others = [each for each in records.all(Character) if each.system == rules.id and not each.dead]
    others = [each for each in others if each.id != own.id]
    others.sort(key=lambda each: (each.entourage_id != own.entourage_id, each.name.casefold()))
    dialog, chosen = FormDialog(editor, f"Give {what}"), choice_field("To", [each.name for each in others])

    def change() -> Change:
        if not others:
            raise Refusal("Nobody else is alive under these rules.")
        taker = others[chosen.currentIndex()]
        both = pass_on(editor.hero, rules.hero(taker), taker.name)
        return Change(
            f"Give {what} to {taker.name}", list(map(rules.with_hero, (editor.character, taker), both))
        )

    dialog.ask("Give", lambda: editor.workspace.edit(change, dialog.message_label), form(chosen, *fields))
