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
        for each in laid_out(part):
            yield from tab_stops(each)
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


def laid_out(layout: QLayout) -> list[QWidget | QLayout]:
    """The widgets and layouts directly in a layout that is on a widget, in order.

    Not by `itemAt` or `takeAt`: PySide keeps their wrappers after Qt has freed the items, and then gives
    one to whatever Qt object is next made at that address.
    """
    holder = layout.parentWidget()
    parts = [each for each in (holder.children() if holder else ()) if isinstance(each, QWidget)]
    places: dict[int, QWidget | QLayout] = {layout.indexOf(each): each for each in parts}
    places |= {layout.indexOf(each): each for each in layout.children() if isinstance(each, QLayout)}
    return [places[place] for place in sorted(places) if place >= 0]


def refill(layout: QLayout, widgets: Iterable[QWidget]) -> None:
    """Replaces a layout's widgets, and sets the tab order again, since Qt puts late ones at its end."""
    for old in laid_out(layout):
        if isinstance(old, QWidget):
            layout.removeWidget(old)
            old.hide()
            old.deleteLater()
    for widget in widgets:
        layout.addWidget(widget)
        widget.show()
    if holder := layout.parentWidget():
        order_stops(holder)
