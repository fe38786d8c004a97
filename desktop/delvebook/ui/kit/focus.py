"""The order in which Tab visits a panel whose widgets were made at different times."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QRadioButton, QScrollArea, QTabWidget, QWidget


def order_stops(panel: QWidget, *then: QWidget) -> list[QWidget]:
    """Makes Tab follow the panel's layout, and go on to `then`."""
    stops = [*_stops(panel), *then]
    for earlier, later in pairwise(stops):
        panel.setTabOrder(earlier, later)
    return stops


def focus_first(panel: QWidget, stops: list[QWidget]) -> None:
    for stop in stops:
        chosen_instead = isinstance(stop, QRadioButton) and stop.group() and stop.group().checkedButton()
        if stop.isEnabled() and stop.isVisibleTo(panel):
            (chosen_instead or stop).setFocus()
            return


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from _stops(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from _stops(part.widget())
    elif isinstance(part, QTabWidget):
        yield part.tabBar()
        for page in map(part.widget, range(part.count())):
            yield from _stops(page)
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part:
        yield from _stops(part.layout())
