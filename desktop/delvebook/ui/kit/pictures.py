"""Pictures that come out of a campaign or character file, which may be someone else's."""

from PySide6.QtGui import QImage

_PNG_OR_JPEG = (b"\x89PNG", b"\xff\xd8")


def stored_image(data: bytes) -> QImage:
    """Blank unless it is of a kind that we store. Qt would also take SVG, which can draw in other files."""
    return QImage.fromData(data) if data.startswith(_PNG_OR_JPEG) else QImage()
