"""The campaign list, the preview and the status bar, which fold away in a small window."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from delvebook.ui.kit.icons import icon
from delvebook.ui.kit.theme import GAP, text_size
from delvebook.ui.kit.widgets import label

_ROOM_FOR_BOTH, _ROOM_FOR_STATUS = 1120, 560
_MESSAGE_MS = 6000


class SidePanels(QObject):
    """A narrow window has room for one of them, so the preview folds, and showing either hides the other."""

    def __init__(self, window: QMainWindow, campaign_list: QWidget, preview: QDockWidget) -> None:
        super().__init__(campaign_list)
        self._window, self._preview = window, preview
        self._was_narrow = self._preview_is_folded = False
        self._given_way = (False, False)
        self.show_list = QAction(icon("layout-sidebar"), "&Campaign list", self)
        self.show_list.setShortcut(QKeySequence("Shift+F9"))
        self.show_list.setCheckable(True)
        self.show_list.setChecked(True)
        self.show_list.toggled.connect(campaign_list.setVisible)
        self.show_list.toggled.connect(self._list_toggled)
        self.show_preview = preview.toggleViewAction()
        self.show_preview.setShortcut(QKeySequence("F9"))
        self.show_preview.setIcon(icon("layout-sidebar-right"))
        self.show_preview.triggered.connect(self._preview_toggled)
        self.notice = label(role="notice")
        """Floats over a short window with what the status bar would say."""
        self.notice.setParent(window)
        self.notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.notice.hide()
        window.statusBar().messageChanged.connect(self._show_notice)
        window.installEventFilter(self)

    def announce(self, message: str) -> None:
        self._window.statusBar().showMessage(message, _MESSAGE_MS)

    def fit(self) -> None:
        self._window.statusBar().setVisible(self._window.height() >= _ROOM_FOR_STATUS * text_size() / 100)
        is_narrow = self._window.width() < _ROOM_FOR_BOTH * text_size() / 100
        if is_narrow == self._was_narrow:
            return
        self._was_narrow = is_narrow
        if not is_narrow:
            self._unfold()
        elif self.show_list.isChecked() and not self._preview.isHidden():
            self._fold_preview()

    def give_way(self, preview: bool, campaign_list: bool) -> None:
        """Hides them for an editor that wants the room, or brings back those that it hid."""
        hid_preview, hid_list = self._given_way
        hides_preview = preview and (hid_preview or not self._preview.isHidden())
        hides_list = campaign_list and (hid_list or self.show_list.isChecked())
        self._given_way = hides_preview, hides_list
        if hides_preview or hid_preview:
            self._preview.setVisible(not hides_preview)
        if hides_list or hid_list:
            self.show_list.setChecked(not hides_list)

    def put_away(self) -> None:
        """Back to what the user chose, which is what is remembered."""
        self.give_way(False, False)
        self._window.removeEventFilter(self)
        self._window.statusBar().messageChanged.disconnect(self._show_notice)
        self.notice.deleteLater()
        self._unfold()

    def _unfold(self) -> None:
        self._was_narrow = False
        self.show_list.setChecked(True)
        if self._preview_is_folded:
            self._preview_is_folded = False
            self._preview.show()

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.fit()
        return False

    def _show_notice(self, message: str) -> None:
        notice, room = self.notice, self._window.size()
        notice.setText(
            notice.fontMetrics().elidedText(message, Qt.TextElideMode.ElideRight, room.width() - 60)
        )
        notice.adjustSize()
        notice.move((room.width() - notice.width()) // 2, room.height() - notice.height() - GAP)
        notice.setVisible(bool(message) and self._window.statusBar().isHidden())
        notice.raise_()

    def _fold_preview(self) -> None:
        self._preview_is_folded = True
        self._preview.hide()

    def _list_toggled(self, shown: bool) -> None:
        if shown and self._was_narrow and not self._preview.isHidden():
            self._fold_preview()

    def _preview_toggled(self, shown: bool) -> None:
        self._preview_is_folded = False
        if self._was_narrow:
            self.show_list.setChecked(not shown)
