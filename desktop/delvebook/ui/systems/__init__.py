"""Each rule set's own screens: `ui/systems/<id>/plugin.py`, loaded when first used."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtWidgets import QWidget

from delvebook.systems import rule_set
from delvebook.ui.editor import Editor
from delvebook.ui.workspace import Workspace

if TYPE_CHECKING:
    from delvebook.ui.wizard.page import DraftPage


class Command(NamedTuple):
    """An entry in the rule set's part of the Characters menu."""

    text: str
    run: Callable[[Workspace, QWidget], object]


class Screens(NamedTuple):
    wizard_pages: Sequence[type["DraftPage[Any]"]]
    character_editor: Callable[[Workspace], Editor]
    after_adventure: Callable[[Workspace, QWidget], object]
    entourage_editor: Callable[[Workspace], Editor] | None = None
    own_commands: Sequence[Command] = ()

    @property
    def commands(self) -> list[Command]:
        return [*self.own_commands, Command("After the adventure…", self.after_adventure)]


def screens(system_id: str) -> Screens:
    found: Screens = import_module(f"{__name__}.{rule_set(system_id).id}.plugin").SCREENS
    return found
