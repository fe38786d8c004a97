"""Keyboard focus, and clicks that Qt's own widgets would take wrongly."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QWindow
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QRadioButton,
    QScrollArea,
    QTabWidget,
    QWidget,
)
from shiboken6 import isValid

_DEEPEST_NESTING = 8
_TAKING_TAB = (Qt.FocusPolicy.TabFocus, Qt.FocusPolicy.StrongFocus, Qt.FocusPolicy.WheelFocus)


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
    elif part and part.focusPolicy() in _TAKING_TAB:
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
        _discard(layout, old)
    new = list(widgets)
    for widget in new:
        layout.addWidget(widget)
    _take_in(layout, new)


def swap(layout: QBoxLayout, place: int, widget: QWidget) -> None:
    """As `refill`, for one of them."""
    _discard(layout, laid_out(layout)[place])
    layout.insertWidget(place, widget)
    _take_in(layout, [widget])


def _take_in(layout: QLayout, widgets: list[QWidget]) -> None:
    if holder := layout.parentWidget():
        with layout_paused(holder):
            # In a hidden holder they appear when it does.
            for widget in widgets if holder.isVisible() else ():
                widget.show()
        order_stops(holder)


@contextmanager
def layout_paused(holder: QWidget) -> Iterator[None]:
    """Lays it out once its parts have changed. Qt would do so each time that one is shown."""
    layout = holder.layout()
    assert layout is not None
    was_enabled = layout.isEnabled()
    layout.setEnabled(False)
    try:
        yield
    finally:
        layout.setEnabled(was_enabled)
    # Left to Qt's events, this would be done only after the parts had been painted out of place.
    part: QWidget | None = holder
    while part and part.isVisible() and (outer := part.layout()):
        outer.activate()
        part = None if part.isWindow() else part.parentWidget()


def lay_out_now() -> None:
    """Qt lays out one level of nesting at each turn of its loop, and would paint between them."""
    for _ in range(_DEEPEST_NESTING):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


class LaidOutFirst:
    """For a window to inherit, ahead of its Qt class: it finishes every layout before it paints."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            lay_out_now()
        return cast(QWidget, super()).event(event)


def _discard(layout: QLayout, old: QWidget | QLayout) -> None:
    if isinstance(old, QWidget):
        layout.removeWidget(old)
        old.hide()
        old.deleteLater()


class ClickToAct(QObject):
    """The label keeps it alive. Dragging still selects the text."""

    def __init__(self, text: QLabel, act: Callable[[], object]) -> None:
        super().__init__(text)
        self._act = act
        text.setCursor(Qt.CursorShape.PointingHandCursor)
        text.installEventFilter(self)

    def eventFilter(self, text: QObject, event: QEvent) -> bool:
        released = event.type() == QEvent.Type.MouseButtonRelease
        left = isinstance(event, QMouseEvent) and event.button() == Qt.MouseButton.LeftButton
        if released and left and isinstance(text, QLabel) and not text.hasSelectedText():
            # Afterwards, since the act may open a dialog or replace the label.
            QTimer.singleShot(0, self._act)
        return False


class SingleClicks(QObject):
    """Keeps the second half of a double click from pressing the button, which keeps it alive."""

    def __init__(self, button: QAbstractButton) -> None:
        super().__init__(button)
        button.installEventFilter(self)

    def eventFilter(self, button: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.MouseButtonDblClick


def drop_focus(control: QWidget) -> None:
    """For one that now does something else, which a stray space or Enter must not set off."""
    if control.window().focusWidget() is control:
        _park_focus(control)


def _is_usable(control: QWidget) -> bool:
    return control.isVisible() and control.isEnabled()


def _park_focus(control: QWidget) -> None:
    holder = control.parentWidget()
    while holder and not _is_usable(holder):
        holder = holder.parentWidget()
    if holder:
        holder.setFocus()


class NoInheritedFocus(QObject):
    """When the focused control is hidden or disabled, Qt picks the next. No button or box may be that one."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._moved)
        self._before_dialog: QWidget | None = None
        window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        """Behind a dialog, Qt hands the focus on and tells nobody."""
        if event.type() == QEvent.Type.WindowDeactivate:
            self._before_dialog = cast(QWidget, window).focusWidget()
        elif event.type() == QEvent.Type.WindowActivate:
            old, new = self._before_dialog, cast(QWidget, window).focusWidget()
            if old and isinstance(new, QAbstractButton) and not (isValid(old) and _is_usable(old)):
                _park_focus(new)
        return False

    def _moved(self, old: QWidget | None, new: QWidget | None) -> None:
        is_gone = old and old.window().isVisible() and not _is_usable(old)
        if old and is_gone and isinstance(new, QAbstractButton | QLineEdit) and new.window() is old.window():
            _park_focus(old)


class WholeDoubleClicks(QObject):
    """Keeps from each window a double click that began elsewhere, as on the button that closed a dialog."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._released: tuple[QObject | None, int, QPointF] = (None, 0, QPointF())
        cast(QApplication, QApplication.instance()).focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() == QEvent.Type.MouseButtonRelease:
            self._released = window, event.timestamp(), event.globalPosition()
        where, when, at = self._released
        is_soon = 0 <= event.timestamp() - when <= QApplication.doubleClickInterval()
        if event.type() == QEvent.Type.MouseButtonPress:
            # Later versions of Qt give a second click in another window as a plain one.
            is_near = (event.globalPosition() - at).manhattanLength() < QApplication.startDragDistance()
            return where not in (None, window) and is_soon and is_near
        return event.type() == QEvent.Type.MouseButtonDblClick and not (where is window and is_soon)


class SharedUndoKeys(QObject):
    """Gives the window the Undo and Redo keys while the focused box has no typing of its own to retrace.

    Qt's boxes keep them regardless, and the focus may fall into one when Undo closes an editor.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._watch)

    def _watch(self, _: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit | QAbstractSpinBox):
            focused.installEventFilter(self)

    def eventFilter(self, box: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
            return False
        line = box if isinstance(box, QLineEdit) else box.findChild(QLineEdit)
        return line is not None and (
            (event.matches(QKeySequence.StandardKey.Undo) and not line.isUndoAvailable())
            or (event.matches(QKeySequence.StandardKey.Redo) and not line.isRedoAvailable())
        )
