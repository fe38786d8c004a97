"""One palette, type scale and spacing, in light and dark."""

from functools import cache
from typing import NamedTuple, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication, QMainWindow

from delvebook.ui.kit.dialogs import settings
from delvebook_resources import FONTS, ICONS

GAP = 8
MARGIN = 16
THEME, TEXT_SIZE = "view/theme", "view/text-size"
QT_ARGUMENTS = ["delvebook", "-style", "Fusion"]
"""For the application. `setStyle` would have PySide build the hundreds of constants of `QStyle`."""
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


class Colours(NamedTuple):
    window: str
    card: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    wash: str
    """A tint of the accent, behind what is selected."""
    error: str
    warning: str


LIGHT = Colours(
    "#f4f1ea",
    "#fffefb",
    "#d6d0c2",
    "#26231e",
    "#6b6558",
    "#1f6463",
    "#ffffff",
    "#d9e8e4",
    "#b3261e",
    "#8a5a00",
)
DARK = Colours(
    "#1f1e1c",
    "#2b2a27",
    "#48453f",
    "#ece8de",
    "#a9a395",
    "#6fc1b8",
    "#10201f",
    "#2d4644",
    "#ff9a8f",
    "#e8b85c",
)

# A widget with a style sheet of its own is restyled each time that it, or what holds it, joins a layout.
_STYLE = """
QToolTip {{ color: {text}; background: {card}; border: 1px solid {line}; padding: 4px; }}
QLabel[role="muted"], QLabel[role="caption"] {{ color: {muted}; }}
QLabel[role="error"] {{ color: {error}; }}
QLabel[role="warning"] {{ color: {warning}; }}
QLabel[role="notice"] {{ background: {text}; color: {window}; border-radius: 5px; padding: 5px 12px; }}
QFrame[role="card"] {{ background: {card}; border: 1px solid {line}; border-radius: 6px; }}
QFrame[role="alarm"] {{ background: {card}; border: 2px solid {error}; border-radius: 6px; }}
QPushButton {{ background: {card}; border: 1px solid {line}; border-radius: 5px; padding: 5px 12px; }}
QPushButton:hover, QPushButton:focus {{ border-color: {accent}; }}
QPushButton:pressed, QPushButton:checked {{ background: {wash}; border-color: {accent}; }}
QPushButton[role="primary"] {{ background: {accent}; border-color: {accent}; color: {on_accent}; }}
QPushButton[role="primary"]:hover, QPushButton[role="primary"]:focus {{ border-color: {text}; }}
QPushButton:disabled, QPushButton[role="primary"]:disabled {{
    background: {window}; border-color: {line}; color: {muted}; }}
QPushButton[role="menu"] {{ padding-right: 20px; }}
QPushButton[role="menu"]::menu-indicator {{ subcontrol-position: right; left: -4px; }}
QToolButton[role="menu"]::menu-indicator {{ image: none; }}
QLineEdit, QPlainTextEdit, MarkedEdit {{
    background: {card}; border: 1px solid {line}; border-radius: 4px; padding: 3px; }}
QLineEdit:focus, QPlainTextEdit:focus, MarkedEdit:focus {{ border-color: {accent}; }}
QLineEdit:disabled, QPlainTextEdit:disabled {{ background: {window}; }}
QAbstractSpinBox QLineEdit, QComboBox QLineEdit {{ border: none; padding: 0; }}
QAbstractItemView QLineEdit {{ padding: 0; border-radius: 0; }}
QCheckBox::indicator, QAbstractItemView::indicator, QRadioButton::indicator {{
    width: 14px; height: 14px; background: {card}; border: 1px solid {muted}; border-radius: 3px; }}
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
    background: {accent}; border-color: {accent}; image: url("{tick}"); }}
QCheckBox::indicator:indeterminate, QAbstractItemView::indicator:indeterminate {{
    width: 8px; height: 8px; background: {accent}; border: 4px solid {wash}; }}
QAbstractItemView::indicator {{ width: 11px; height: 11px; border-radius: 3px; }}
QRadioButton::indicator {{ border-radius: 8px; }}
QRadioButton::indicator:checked {{ width: 6px; height: 6px; border: 5px solid {accent}; }}
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled {{ border-color: {line}; }}
QCheckBox::indicator:checked:disabled {{ background: {muted}; }}
QLineEdit[role="title"] {{ background: transparent; border: 1px solid transparent; padding: 0; }}
QLineEdit[role="title"]:hover, QLineEdit[role="title"]:focus {{ background: {card}; border-color: {line}; }}
QToolBar {{ border: none; border-bottom: 1px solid {line}; padding: 3px; spacing: 2px; }}
QLineEdit[invalid="true"] {{ border-color: {error}; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {line}; }}
QTabBar::tab {{ background: none; border: none; border-bottom: 2px solid transparent; padding: 6px 12px;
    color: {muted}; }}
QTabBar::tab:selected {{ border-bottom-color: {accent}; color: {text}; }}
QTabBar::tab:focus {{ background: {wash}; }}
QHeaderView::section {{ background: {window}; color: {muted}; border: none; border-bottom: 1px solid {line};
    padding: 4px 6px; }}
/* Fusion's own frame loses a side or two at a scale of 1.5. */
RowList {{ border: 1px solid {line}; }}
RowList::item {{ padding: 2px 4px; }}
RowList QHeaderView::section {{ padding: 4px 3px; }}
TopicList::item {{ padding: 2px; }}
EmblemList {{ background: transparent; }}
QSplitter::handle {{ background: none; }}
QSplitter[role="panes"]::handle, QMainWindow::separator {{ background: {line}; width: 1px; height: 1px; }}
QScrollBar {{ background: transparent; border: none; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {line}; border-radius: 4px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {muted}; }}
_Scrolling QScrollBar::handle:disabled {{ background: transparent; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QAbstractScrollArea::corner {{ background: transparent; border: none; }}
QStatusBar {{ border-top: 1px solid {line}; color: {muted}; }}
QProgressBar {{ background: {line}; border: none; border-radius: 3px; text-align: center; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 3px; }}
"""

_SCALE = {"banner": 3.8, "title": 2.1, "heading": 1.3, "figure": 1.6, "caption": 0.9}
_current = LIGHT


def colours() -> Colours:
    return _current


@cache
def font_for(role: str) -> QFont:
    """`banner`, `title`, `heading`, `figure`, `strong` or `caption`; any other role is body text.

    It is shared, so only a copy may be changed.
    """
    font = QApplication.font()
    if role in ("banner", "title"):
        font.setFamilies([*_display_families(), font.family()])
    font.setPointSizeF(font.pointSizeF() * _SCALE.get(role, 1))
    font.setBold(role in ("banner", "title", "heading", "figure", "strong"))
    return font


@cache
def metrics_for(role: str) -> QFontMetrics:
    return QFontMetrics(font_for(role))


@cache
def _display_families() -> list[str]:
    """Titles are set in the face that the printed pages use."""
    return QFontDatabase.applicationFontFamilies(
        QFontDatabase.addApplicationFont(str(FONTS / "AlegreyaSC-Bold.ttf"))
    )


def text_size() -> int:
    """As a percentage of the system's."""
    chosen = str(settings().value(TEXT_SIZE, ""))
    return min(max(int(chosen), 50), 300) if chosen.isdecimal() else 100


def follow_system_theme(app: QApplication) -> None:
    """Unless the user has chosen light or dark."""
    app.styleHints().colorSchemeChanged.connect(lambda: apply_appearance())
    apply_appearance()


def apply_appearance() -> None:
    """Puts the chosen theme and text size in force."""
    app = cast(QApplication, QApplication.instance())
    chosen = _SCHEMES.get(str(settings().value(THEME)), Qt.ColorScheme.Unknown)
    # For the title bar and the system's own dialogs. Not every desktop heeds it.
    app.styleHints().setColorScheme(chosen)
    scheme = app.styleHints().colorScheme() if chosen == Qt.ColorScheme.Unknown else chosen
    font = app.font()
    font.setPointSizeF(_system_point_size() * text_size() / 100)
    if font.pointSizeF() != app.font().pointSizeF():
        app.setFont(font)
        font_for.cache_clear()
        metrics_for.cache_clear()
    apply_theme(app, DARK if scheme == Qt.ColorScheme.Dark else LIGHT)


@cache
def _system_point_size() -> float:
    return QApplication.font().pointSizeF()


def apply_theme(app: QApplication, theme: Colours) -> None:
    global _current
    _current = theme
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.card), QColor(theme.window))
    for colour, roles in (
        (theme.text, (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)),
        (theme.card, (role.Base, role.ToolTipBase)),
        (theme.window, (role.AlternateBase,)),
        (theme.wash, (role.Highlight,)),
        (theme.accent, (role.Link, role.Accent)),
        (theme.muted, (role.PlaceholderText,)),
        (theme.line, (role.Mid,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.muted))
    app.setPalette(palette)
    for window in app.topLevelWidgets():
        if isinstance(window, QMainWindow):
            style_window(window)


def style_window(window: QMainWindow) -> None:
    """With all that it holds, and its dialogs. So a widget has its true size only once it is in the window.

    Under a style sheet of the whole application, Qt would restyle a widget each time that something which
    holds it joined a layout, and a screen would take over twice as long to build.
    """
    tick = ICONS / ("tick-dark.svg" if _current is DARK else "tick-light.svg")
    window.setStyleSheet(_STYLE.format(**_current._asdict(), tick=tick.as_posix()))
