"""The least OpenDocument spreadsheet that a reader accepts."""

from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def ods_row(cells, rows_alike=1, cells_alike=1):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return (
            f'<table:table-cell table:number-columns-repeated="{cells_alike}" office:value-type={kind}>'
            f"<text:p>{escape(str(value))}</text:p></table:table-cell>"
        )

    # Spreadsheet programs pad every row out to the edge of the sheet.
    padding = '<table:table-cell table:number-columns-repeated="1000"/>'
    inner = "".join(map(cell, cells)) + padding
    return f'<table:table-row table:number-rows-repeated="{rows_alike}">{inner}</table:table-row>'


def ods(path, rows):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {_SPACES}><office:body><office:spreadsheet>"
            f'<table:table table:name="Rooms">{rows}{ods_row([], 1_000_000)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path
