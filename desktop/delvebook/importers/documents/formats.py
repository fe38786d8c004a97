"""Which reader a document is given to."""

import re

from delvebook.importers.documents.html import read_html
from delvebook.importers.documents.text import read_text_document
from delvebook.importers.documents.tree import Document, checked
from delvebook.importers.text import check_length, decoded, tidied, unfenced

MARKDOWN = (".md", ".markdown")
TEXT_DOCUMENTS = (".txt", *MARKDOWN, ".org", ".html", ".htm")
BINARY_DOCUMENTS = (".docx", ".odt", ".pdf")
DOCUMENTS = (*TEXT_DOCUMENTS, *BINARY_DOCUMENTS)

_WEB_PAGE = re.compile(
    r"(?is)\s*(?:<\?xml[^>]*>\s*)?(?:<!--.{0,2000}?-->\s*)?<(?:!doctype html|html|head|body|meta)\b"
)


def document_of(data: bytes, name: str, *, pages: str = "") -> Document:
    if data.startswith(b"%PDF") or name.lower().endswith(".pdf"):
        from delvebook.importers.documents.pdf import read_pdf

        return checked(read_pdf(data, name, pages), name)
    if name.lower().endswith(BINARY_DOCUMENTS):
        from delvebook.importers.documents.office import read_office

        return checked(read_office(data, name), name)
    return document_of_text(unfenced(tidied(decoded(data, name))), name)


def is_web_page(text: str, name: str) -> bool:
    return bool(_WEB_PAGE.match(text)) or (name.lower().endswith((".html", ".htm")) and "</" in text)


def document_of_text(text: str, name: str) -> Document:
    check_length(text, name)
    if is_web_page(text, name):
        return checked(read_html(text, name), name)
    return checked(
        read_text_document(_line_by_line(text), name, is_markdown=name.lower().endswith(MARKDOWN)), name
    )


def _line_by_line(text: str) -> str:
    """A pasted list may have lost its line ends on the way."""
    if "\n" in text.strip():
        return text
    wanted = 1

    def parted(found: re.Match[str]) -> str:
        nonlocal wanted
        if int(found[1]) != wanted:
            return found[0]
        wanted += 1
        return "\n" + found[0].lstrip()

    listed = re.sub(r"(?:^| )(\d{1,5})[.)] (?=[A-Z])", parted, text)
    return listed if wanted > 3 else text
