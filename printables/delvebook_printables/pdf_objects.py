"""What ReportLab has no call for: fonts addressed by glyph, form fields in any alphabet, and attachments."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from reportlab.pdfbase.pdfdoc import (
    PDFArray,
    PDFDictionary,
    PDFName,
    PDFStream,
    PDFString,
    PDFZCompress,
)

from delvebook_printables.content import Face
from delvebook_printables.fonts import font, measurer, shaper
from delvebook_printables.marks import Field

if TYPE_CHECKING:
    from delvebook_printables.shaping import Glyph

_FIELD_FACE = Face.SANS
_PRINTED, _MULTILINE, _NO_SPELL_CHECK = 4, 1 << 12, 1 << 22


def _table(**entries: Any) -> PDFDictionary:
    return PDFDictionary(entries)


def _stream(document: Any, data: bytes | str, **entries: Any) -> Any:
    return document.Reference(PDFStream(_table(**entries), data, filters=[PDFZCompress]))


def _glyph_font(document: Any, name: str, data: bytes, texts: Mapping[int, str], tag: str = "") -> Any:
    """A font whose codes are its glyphs' numbers. `texts` says what each glyph stands for."""
    face: Any = font(name).face
    rows = [f"<{glyph:04X}> <{text.encode('utf-16-be').hex()}>" for glyph, text in sorted(texts.items())]
    parts = [rows[start : start + 100] for start in range(0, len(rows), 100)]
    to_unicode = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /U def /CMapType 2 def",
        "1 begincodespacerange <0000> <FFFF> endcodespacerange",
        *[line for part in parts for line in (f"{len(part)} beginbfchar", *part, "endbfchar")],
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    full_name = PDFName(tag + face.name.decode())
    descriptor = _table(
        Type=PDFName("FontDescriptor"),
        FontName=full_name,
        Flags=4,
        FontBBox=PDFArray(face.bbox),
        ItalicAngle=0,
        Ascent=face.ascent,
        Descent=face.descent,
        CapHeight=face.capHeight,
        StemV=80,
        FontFile2=_stream(document, data, Length1=len(data)),
    )
    glyphs = _table(
        Type=PDFName("Font"),
        Subtype=PDFName("CIDFontType2"),
        BaseFont=full_name,
        CIDSystemInfo=_table(Registry=PDFString("Adobe"), Ordering=PDFString("Identity"), Supplement=0),
        CIDToGIDMap=PDFName("Identity"),
        FontDescriptor=document.Reference(descriptor),
        W=PDFArray([0, PDFArray([_glyph_width(face, glyph) for glyph in range(max(texts) + 1)])]),
    )
    return document.Reference(
        _table(
            Type=PDFName("Font"),
            Subtype=PDFName("Type0"),
            BaseFont=full_name,
            Encoding=PDFName("Identity-H"),
            ToUnicode=_stream(document, "\n".join(to_unicode)),
            DescendantFonts=PDFArray([document.Reference(glyphs)]),
        )
    )


def _glyph_width(face: Any, glyph: int) -> int:
    width: float = face.hmetrics[glyph][0] * 1000 / face.unitsPerEm
    return round(width)


class ShapedText:
    """Writes shaped runs, and then the fonts that they used."""

    def __init__(self) -> None:
        self._used: dict[str, dict[int, str]] = {}

    def shown(self, text: str, name: str, size: float, backwards: bool) -> str:
        glyphs: Sequence[Glyph] = shaper().glyphs(text, name, backwards)
        used, face = self._used.setdefault(name, {}), font(name).face
        steps = []
        for glyph in glyphs:
            used.setdefault(glyph.id, glyph.text or "\N{ZERO WIDTH SPACE}")
            after = _glyph_width(face, glyph.id) + glyph.x_offset - glyph.advance
            steps.append(
                f"{glyph.y_offset * size / 1000:.2f} Ts [{-glyph.x_offset:.1f}<{glyph.id:04X}>{after:.1f}] TJ"
            )
        # Poppler and PDFium both turn a right-to-left run round again.
        actual = (text[::-1] if backwards else text).encode("utf-16-be").hex()
        return f"/Span <</ActualText <FEFF{actual}>>> BDC /{name} {size:g} Tf {' '.join(steps)} 0 Ts EMC"

    def finish(self, document: Any) -> None:
        for name, used in self._used.items():
            if used:
                data = shaper().subset(name, set(used))
                document.idToObject["BasicFonts"].dict[name] = _glyph_font(
                    document, name, data, used, "SHAPED+"
                )


class FormFields:
    """Fields with their own appearance, in a font that is embedded whole, since anything may be typed."""

    def __init__(self, canvas: Any) -> None:
        self._canvas, self._document = canvas, canvas._doc
        self._widgets: list[Any] = []
        self._font: Any = None
        self._tick_looks: dict[float, Any] = {}

    def add(self, field: Field, left: float, top: float) -> None:
        """`top` is measured up from the foot of the page."""
        entries = self._tick(field) if field.kind == "tick" else self._text(field)
        widget = self._document.Reference(
            _table(
                Type=PDFName("Annot"),
                Subtype=PDFName("Widget"),
                F=_PRINTED,
                T=PDFString(field.name),
                Rect=PDFArray([left, top - field.height, left + field.width, top]),
                **entries,
            )
        )
        self._canvas._annotationrefs.append(widget)
        self._widgets.append(widget)

    def finish(self) -> None:
        if self._widgets:
            fonts = _table(Font=_table(Body=self._body_font()))
            self._document.Catalog.AcroForm = _table(Fields=PDFArray(self._widgets), DR=fonts)

    def _body_font(self) -> Any:
        if self._font is None:
            face: Any = font(_FIELD_FACE).face
            texts = {
                glyph: chr(code) for code, glyph in sorted(face.charToGlyph.items(), reverse=True) if glyph
            }
            self._font = _glyph_font(self._document, _FIELD_FACE, face._ttf_data, texts)
        return self._font

    def _look(self, field: Field, operators: str, **more: Any) -> Any:
        area = PDFArray([0, 0, field.width, field.height])
        return _stream(
            self._document, operators, Type=PDFName("XObject"), Subtype=PDFName("Form"), BBox=area, **more
        )

    def _text(self, field: Field) -> dict[str, Any]:
        glyph_of = font(_FIELD_FACE).face.charToGlyph
        codes = "".join([f"{glyph_of.get(ord(each), 0):04X}" for each in field.value])
        x = (field.width - measurer(_FIELD_FACE)(field.value) * field.size) / 2
        y = field.height / 2 - field.size * 0.3
        operators = f"/Tx BMC BT /Body {field.size:g} Tf {x:.2f} {y:.2f} Td <{codes}> Tj ET EMC"
        return {
            "FT": PDFName("Tx"),
            "Ff": _MULTILINE if field.kind == "lines" else _NO_SPELL_CHECK,
            "Q": int(field.kind == "figure"),
            "V": PDFString(field.value),
            "DV": PDFString(field.value),
            "DA": PDFString(f"/Body {field.size:g} Tf 0 g"),
            "AP": _table(
                N=self._look(field, operators, Resources=_table(Font=_table(Body=self._body_font())))
            ),
        }

    def _tick(self, field: Field) -> dict[str, Any]:
        if (looks := self._tick_looks.get(field.width)) is None:
            far = field.width - 1
            cross = f"0.9 w 1 1 m {far:.2f} {far:.2f} l 1 {far:.2f} m {far:.2f} 1 l S"
            looks = self._tick_looks[field.width] = {
                "Yes": self._look(field, cross),
                "Off": self._look(field, "q Q"),
            }
        off = PDFName("Off")
        return {"FT": PDFName("Btn"), "V": off, "AS": off, "AP": _table(N=_table(**looks))}


def attach(document: Any, name: str, data: bytes) -> None:
    body = _stream(document, data, Type=PDFName("EmbeddedFile"), Params=_table(Size=len(data)))
    file = _table(Type=PDFName("Filespec"), F=PDFString(name), UF=PDFString(name), EF=_table(F=body))
    names = PDFArray([PDFString(name), document.Reference(file)])
    document.Catalog.Names = _table(EmbeddedFiles=_table(Names=names))
