"""The manual and the About box."""

from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QDialog, QLabel, QListWidget, QTextBrowser, QWidget

from delvebook import __version__
from delvebook.systems import SYSTEMS
from delvebook.ui.kit.dialogs import fit_to_screen
from delvebook.ui.kit.theme import MARGIN
from delvebook.ui.kit.widgets import STRETCH, button, column, label, row
from delvebook.ui.workspace import Workspace
from delvebook_resources import MANUAL

PAGES = (
    "first-steps",
    "dungeons",
    "drawing-maps",
    "generated-maps",
    "maps-and-imports",
    "stocking",
    "writing-and-finding",
    "characters",
    "other-rule-sets",
    "printing",
    "play-aids",
    "house-rules",
    "rules-index",
    "campaign-file",
    "command-line",
    "notices",
)
_PICTURE_WIDTH = 640


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        """Left to itself, Qt shrinks a picture by dropping pixels, which ruins its lettering."""
        loaded = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value or not loaded:
            return loaded
        ratio = self.devicePixelRatioF()
        smooth = Qt.TransformationMode.SmoothTransformation
        picture = QImage.fromData(loaded).scaledToWidth(round(_PICTURE_WIDTH * ratio), smooth)
        picture.setDevicePixelRatio(ratio)
        return picture


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Delvebook manual")
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.setFixedWidth(220)
        self.contents.setSpacing(3)
        self.contents.setWordWrap(True)
        self.page = _Page()
        self.page.setAccessibleName("Page")
        self.page.setOpenLinks(False)
        self.page.document().setDocumentMargin(MARGIN)
        self.page.anchorClicked.connect(self._follow)
        for name in PAGES:
            first_line = (MANUAL / f"{name}.md").read_text(encoding="utf-8").partition("\n")[0]
            self.contents.addItem(first_line.removeprefix("# "))
        self.contents.currentRowChanged.connect(self._turn_to)
        self.contents.setCurrentRow(0)
        self.setLayout(row(self.contents, self.page, margin=MARGIN))
        fit_to_screen(self, 980, 640)

    def _turn_to(self, place: int) -> None:
        self.page.setSource(QUrl.fromLocalFile(str(MANUAL / f"{PAGES[place]}.md")))

    def _follow(self, link: QUrl) -> None:
        if (name := link.fileName().removesuffix(".md")) in PAGES:
            self.contents.setCurrentRow(PAGES.index(name))


def open_manual(workspace: Workspace, parent: QWidget, page: str = "") -> None:
    manual = parent.findChild(Manual) or Manual(parent)
    assert isinstance(manual, Manual)
    if page:
        manual.contents.setCurrentRow(PAGES.index(page))
    manual.show()
    manual.raise_()


def open_about(workspace: Workspace, parent: QWidget) -> None:
    about = QDialog(parent)
    about.setWindowTitle("About Delvebook")
    about.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    emblem = QLabel()
    emblem.setPixmap(parent.windowIcon().pixmap(72))
    credits = "\n".join(f"{system.name}, by {system.author}" for system in SYSTEMS.values())
    words = column(
        label("Delvebook", "title"),
        label(f"Version {__version__} · MIT licence", "muted"),
        label("It plays by other people’s rules:", "strong"),
        label(f"{credits}\nDungeons & Dragons (1974), by Gary Gygax and Dave Arneson"),
        label(
            "This is an unofficial fan tool, which neither those authors nor Wizards of the Coast endorse. "
            "Dungeons & Dragons is a trademark of Wizards of the Coast.",
            "muted",
            wrap=True,
        ),
    )

    def show_notices() -> None:
        about.accept()
        open_manual(workspace, parent, "notices")

    buttons = row(
        button("Fonts and libraries", show_notices), STRETCH, button("Close", about.accept, primary=True)
    )
    about.setLayout(
        column(row(column(emblem, STRETCH), (words, 1), gap=MARGIN), buttons, margin=MARGIN, gap=MARGIN)
    )
    about.exec()
