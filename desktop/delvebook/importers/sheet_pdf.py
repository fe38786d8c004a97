"""What a PDF sheet of ours carries: its characters, and whatever has been filled in."""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2
from msgspec import Struct
from pypdfium2 import raw

from delvebook.characters import entries
from delvebook.characters.entries import Entries
from delvebook.core.errors import Refusal
from delvebook.core.pdfium import opened_pdf


class CarriedSheets(Struct, frozen=True):
    character_file: bytes
    fields: dict[str, str]
    """By their whole names. Those that are empty, or as they were printed, are left out."""
    fillable: bool

    def entries_of(self, place: int) -> Entries:
        start = entries.prefix(place)
        return {
            name.removeprefix(start): value for name, value in self.fields.items() if name.startswith(start)
        }


def read_sheet_pdf(data: bytes, file_name: str) -> CarriedSheets | None:
    """Nothing, if it carries no character."""
    try:
        with opened_pdf(data) as document:
            document.init_forms()
            attached = map(document.get_attachment, range(document.count_attachments()))
            ours = next((each for each in attached if each.get_name() == entries.ATTACHMENT), None)
            if ours is None:
                return None
            fields = dict(_filled_fields(document)) if document.formenv else {}
            return CarriedSheets(bytes(ours.get_data()), fields, bool(document.formenv))
    except pypdfium2.PdfiumError as error:
        raise Refusal(f"{file_name} cannot be read as a PDF. It is damaged, or needs a password.") from error


def _filled_fields(document: Any) -> Iterator[tuple[str, str]]:
    form = document.formenv
    for page in document:
        for place in range(raw.FPDFPage_GetAnnotCount(page)):
            widget = raw.FPDFPage_GetAnnot(page, place)
            if raw.FPDFAnnot_GetFormFieldType(form, widget) == raw.FPDF_FORMFIELD_CHECKBOX:
                value = entries.TICKED if raw.FPDFAnnot_IsChecked(form, widget) else ""
            else:
                value = _text(raw.FPDFAnnot_GetFormFieldValue, form, widget).strip()
            if value and value != _text(raw.FPDFAnnot_GetStringValue, widget, b"DV"):
                yield _text(raw.FPDFAnnot_GetFormFieldName, form, widget), "\n".join(value.splitlines())
            raw.FPDFPage_CloseAnnot(widget)
        page.close()


def _text(read: Any, *arguments: Any) -> str:
    """PDFium first says how long a text is, and then writes it in UTF-16."""
    buffer = ctypes.create_string_buffer(length := read(*arguments, None, 0))
    read(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), length)
    return buffer.raw[:-2].decode("utf-16-le", "replace")
