"""Filling in a PDF form as a viewer does: by clicking and typing in PDFium, and saving."""

import ctypes
from io import BytesIO

import pypdfium2
from pypdfium2 import raw

from tests.support.pdfs import ReadPdf


def fields_of(data):
    """Each field's page, middle and value, by its name."""
    return {
        each["title"]: (
            page.page_number - 1,
            ((each["x0"] + each["x1"]) / 2, (each["y0"] + each["y1"]) / 2),
            each["data"]["V"],
        )
        for page in ReadPdf(data).pages
        for each in page.annots
        if "FT" in each["data"]
    }


def filled(data, entries):
    """Each entry is a field's name, with the text to type over it, or True to tick it."""
    fields = fields_of(data)
    with pypdfium2.PdfDocument(data) as document:
        document.init_forms()
        form = document.formenv
        for name, text in entries.items():
            number, (x, y), _ = fields[name]
            page = document[number]
            raw.FORM_OnMouseMove(form, page, 0, x, y)
            raw.FORM_OnLButtonDown(form, page, 0, x, y)
            raw.FORM_OnLButtonUp(form, page, 0, x, y)
            if text is not True:
                raw.FORM_SelectAllText(form, page)
                typed = ctypes.create_string_buffer((text + "\0").encode("utf-16-le"))
                raw.FORM_ReplaceSelection(form, page, ctypes.cast(typed, raw.FPDF_WIDESTRING))
            raw.FORM_ForceToKillFocus(form)
            page.close()
        document.save(saved := BytesIO())
    return saved.getvalue()
