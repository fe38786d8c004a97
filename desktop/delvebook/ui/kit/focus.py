"""The order in which Tab visits a panel whose widgets were made at different times."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QRadioButton, QScrollArea, QTabWidget, QWidget


def order_stops(panel: QWidget, *then: QWidget) -> list[QWidget]:
    """Makes Tab follow the panel's layout, and go on to `then`."""
    stops = [*tab_stops(panel), *then]
    for earlier, later in pairwise(stops):
        panel.setTabOrder(earlier, later)
    return stops


def focus_first(panel: QWidget, stops: list[QWidget]) -> None:
    for stop in stops:
        chosen_instead = isinstance(stop, QRadioButton) and stop.group() and stop.group().checkedButton()
        if stop.isEnabled() and stop.isVisibleTo(panel):
            (chosen_instead or stop).setFocus()
            return


def tab_stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for item in filter(None, map(part.itemAt, range(part.count()))):
            yield from tab_stops(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from tab_stops(part.widget())
    elif isinstance(part, QTabWidget):
        yield part.tabBar()
        for page in map(part.widget, range(part.count())):
            yield from tab_stops(page)
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part:
        yield from tab_stops(part.layout())


def refill(layout: QLayout, widgets: Iterable[QWidget]) -> None:
    """Qt puts a widget that is added late at the end of the window's tab order, so that is set again."""
    while item := layout.takeAt(0):
        if old := item.widget():
            old.hide()
            old.deleteLater()
    for widget in widgets:
        layout.addWidget(widget)
        widget.show()
    if holder := layout.parentWidget():
        order_stops(holder)
