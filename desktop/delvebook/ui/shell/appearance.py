"""The View menu's choices of theme and text size."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from delvebook.ui.kit import theme
from delvebook.ui.kit.dialogs import settings
from delvebook.ui.kit.widgets import action

_THEMES = {"system": "As the &system", "light": "&Light", "dark": "&Dark"}
_SIZES = {"90": "&Small", "100": "&Normal", "115": "&Large", "130": "La&rger", "150": "Larges&t"}


def add_appearance_menus(view: QMenu, rebuild: Callable[[], object]) -> None:
    """`rebuild` makes the window's contents anew, since widgets keep the sizes they were made with."""

    def choose(setting: str, value: str) -> None:
        settings().setValue(setting, value)
        theme.apply_appearance()
        rebuild()

    def add(title: str, setting: str, choices: Mapping[str, str], chosen: str) -> None:
        group = QActionGroup(menu := view.addMenu(title))
        for value, text in choices.items():
            each = group.addAction(action(menu, text, partial(choose, setting, value)))
            each.setCheckable(True)
            each.setChecked(value == chosen)

    add("&Theme", theme.THEME, _THEMES, str(settings().value(theme.THEME, "system")))
    add("Text si&ze", theme.TEXT_SIZE, _SIZES, str(theme.text_size()))
