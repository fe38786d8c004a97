"""A map sheet as a PNG, with no Qt. PDFium paints the same operators that a printed page has."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw, ImageFont

from delvebook.core.pdfium import opened_pdf
from delvebook.core.records.pictures import opened_picture
from delvebook.exports.maps.map_sheet import MapSheet, Piece
from delvebook_printables import operators
from delvebook_printables.drawing import Label, Photo
from delvebook_resources import FONTS


def png(sheet: MapSheet) -> bytes:
    photos = [(piece, each) for piece in sheet.pieces for each in piece.shapes[:1] if isinstance(each, Photo)]
    image = _painted(sheet, see_through=bool(photos))
    for piece, photo in photos:
        image = _over_photo(image, photo, piece)
    pen = ImageDraw.Draw(image)
    for piece in sheet.pieces:
        for label in piece.shapes:
            if isinstance(label, Label):
                _write(pen, label, piece)
    if sheet.inks and not photos:
        dark, light = map(ImageColor.getrgb, sheet.inks)
        image.putpalette(
            [a + (b - a) * grey // 255 for grey in range(256) for a, b in zip(dark, light, strict=True)]
        )
    image.save(saved := BytesIO(), "PNG", compress_level=2)
    return saved.getvalue()


def _painted(sheet: MapSheet, *, see_through: bool) -> Image.Image:
    content = [f"1 0 0 -1 0 {sheet.height} cm 1 j 1 J"]
    for piece in sheet.pieces:
        content.append(f"q {piece.scale:f} 0 0 {piece.scale:f} {piece.x:f} {piece.y:f} cm")
        content += [*map(operators.drawn, piece.shapes), "Q"]
    with opened_pdf(_one_page(sheet, "\n".join(content))) as document:
        ground = (255, 255, 255, 0 if see_through else 255)
        bitmap = document[0].render(grayscale=not see_through, fill_color=ground)
        image: Image.Image = bitmap.to_pil().copy()
        bitmap.close()
    return image


def _one_page(sheet: MapSheet, content: str) -> bytes:
    """Written here, since loading ReportLab would take longer than painting a small map."""
    objects = (
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {sheet.width} {sheet.height}] /Contents 4 0 R >>",
        f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
    )
    text, index = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    return f"{text}{index}trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF".encode()


def _over_photo(ink: Image.Image, photo: Photo, piece: Piece) -> Image.Image:
    size = round(photo.width * piece.scale), round(photo.height * piece.scale)
    with opened_picture(photo.data) as opened:
        opened.thumbnail(size)
        picture = opened.convert("RGBA").resize(size)
    page = Image.new("RGB", ink.size, "white")
    page.paste(
        picture, (round(piece.x + photo.x * piece.scale), round(piece.y + photo.y * piece.scale)), picture
    )
    page.paste(ink, mask=ink)
    return page


def _write(pen: ImageDraw.ImageDraw, label: Label, piece: Piece) -> None:
    size = max(round(label.size * piece.scale), 1)
    runs = [(_font(name, size), text) for name, text in _runs(label)]
    x = piece.x + label.x * piece.scale - sum(font.getlength(text) for font, text in runs) / 2
    for font, text in runs:
        pen.text((x, piece.y + label.y * piece.scale + 0.31 * size), text, "black", font, "ls")
        x += font.getlength(text)


def _runs(label: Label) -> Iterator[tuple[str, str]]:
    """Its text in pieces that one font each can draw, with that font's name."""
    face = "AlegreyaSans-Bold" if label.bold else "AlegreyaSans-Regular"
    text = "".join(filter(str.isprintable, label.text))
    if text.isascii():
        yield face, text
    else:
        from delvebook_printables.fonts import font_runs

        yield from font_runs(text, face)


@lru_cache(maxsize=32)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / f"{name}.ttf", size, layout_engine=ImageFont.Layout.BASIC)
