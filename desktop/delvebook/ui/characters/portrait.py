"""A character's picture: click to choose one."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QIcon, QImage, QImageReader, QPainter, QPixmap
from PySide6.QtWidgets import QMenu, QToolButton

from delvebook.characters.character import PORTRAIT
from delvebook.core import limits
from delvebook.core.errors import Refusal
from delvebook.core.records import Picture, part_id
from delvebook.operations import characters
from delvebook.ui.kit.dialogs import choose_file_to_open
from delvebook.ui.kit.icons import icon, stored_image
from delvebook.ui.workspace import Workspace

_STORED_SIZE = QSize(600, 600)
"""Sharp at two inches on paper, and small in the file."""


class PortraitButton(QToolButton):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._picture_id = ""
        self._picture: Picture | None = None
        self.setAccessibleName("Portrait")
        self.setToolTip("Portrait")
        self.setFixedSize(64, 64)
        self.setAutoRaise(True)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(self)
        menu.addAction("Choose a portrait…", self.choose)
        self._remove = menu.addAction("Remove the portrait", self._take_away)
        self.setMenu(menu)

    def show_for(self, character_id: str) -> None:
        self._picture_id = part_id(character_id, PORTRAIT)
        self._picture = self._workspace.records.find(Picture, self._picture_id)
        pixmap = QPixmap.fromImage(stored_image(self._picture.data if self._picture else b""))
        self.setIcon(QIcon(pixmap) if self._picture else icon("photo", "muted"))
        self.setIconSize(QSize(58, 58) if self._picture else QSize(32, 32))
        self._remove.setEnabled(self._picture is not None)

    def choose(self) -> None:
        if path := choose_file_to_open(
            self, "Choose a portrait", "Pictures (*.png *.jpg *.jpeg *.bmp *.gif)"
        ):
            self._workspace.edit(lambda: characters.set_portrait(_read_portrait(path, self._picture_id)))

    def _take_away(self) -> None:
        self._workspace.edit(lambda: characters.remove_portrait(self._picture) if self._picture else None)


def _read_portrait(path: Path, picture_id: str) -> Picture:
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    size = reader.size()
    if size.width() * size.height() > limits.PICTURE_PIXELS:
        raise Refusal(
            f"{path.name} is larger than the limit of {limits.PICTURE_PIXELS // 1_000_000} megapixels."
        )
    if max(size.width(), size.height()) > _STORED_SIZE.width():
        reader.setScaledSize(size.scaled(_STORED_SIZE, Qt.AspectRatioMode.KeepAspectRatio))
    image = reader.read()
    if image.isNull():
        raise Refusal(f"{path.name} cannot be read as a picture: {reader.errorString()}.")
    on_paper = QImage(image.size(), QImage.Format.Format_RGB32)
    on_paper.fill(Qt.GlobalColor.white)
    with QPainter(on_paper) as painter:
        painter.drawImage(0, 0, image)
    data = QByteArray()
    QPixmap.fromImage(on_paper).save(QBuffer(data), "JPEG", 90)
    return Picture(id=picture_id, data=bytes(data.data()), width=image.width(), height=image.height())
