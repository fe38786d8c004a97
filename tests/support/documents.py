"""A key written out as each kind of file that a referee might bring."""

import io
from html import escape
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_OPEN = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "style", "fo")
)


class Part(NamedTuple):
    """`kind` is title, heading, text, quote, bullet, or numbered for an item that the program counts."""

    kind: str
    text: str
    bold: str = ""
    """Words before the text."""


def archive(**members):
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            zipped.writestr(name, content)
    return data.getvalue()


def _counted(parts):
    number = 0
    for part in parts:
        number += part.kind == "numbered"
        yield part, number


def as_markdown(parts):
    leads = {"title": "# ", "heading": "## ", "text": "", "quote": "> ", "bullet": "- "}
    lines = [
        leads.get(part.kind, f"{number}. ") + (part.bold and f"**{part.bold}** ") + part.text
        for part, number in _counted(parts)
    ]
    return "\n\n".join(lines).encode()


def as_html(parts):
    tags = {
        "title": "<h1>{}</h1>",
        "heading": "<h2 id=a>{}</h2>",
        "text": "<p>{}",
        "quote": "<blockquote>{}</blockquote>",
        "bullet": "<ul><li>{}</ul>",
    }
    lines = [
        tags.get(part.kind, f"<ol start={number}><li>{{}}</ol>").format(
            (part.bold and f"<b>{part.bold}</b> ") + escape(part.text)
        )
        for part, number in _counted(parts)
    ]
    return ("<!DOCTYPE html><body><nav>Home</nav>" + "\n".join(lines)).encode()


def docx(body):
    levels = (("decimal", "%1."), ("bullet", "o"))
    numbering = "".join(
        f'<w:abstractNum w:abstractNumId="{at}"><w:lvl w:ilvl="0"><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl></w:abstractNum>'
        f'<w:num w:numId="{at}"><w:abstractNumId w:val="{at}"/></w:num>'
        for at, (style, text) in enumerate(levels, 1)
    )
    return archive(
        **{
            "word/document.xml": f"<w:document {_WORD}><w:body>{body}</w:body></w:document>",
            "word/numbering.xml": f"<w:numbering {_WORD}>{numbering}</w:numbering>",
            "word/_rels/document.xml.rels": '<r><r Id="1" Type="x/numbering" Target="numbering.xml"/></r>',
        }
    )


def as_docx(parts):
    styles = {"title": "Title", "heading": "Heading1", "text": "Normal", "quote": "Quote"}

    def paragraph(part):
        listed = f'<w:numPr><w:numId w:val="{1 if part.kind == "numbered" else 2}"/></w:numPr>'
        style = f'<w:pStyle w:val="{styles[part.kind]}"/>' if part.kind in styles else listed
        bold = part.bold and f"<w:r><w:rPr><w:b/></w:rPr><w:t>{part.bold} </w:t></w:r>"
        return f"<w:p><w:pPr>{style}</w:pPr>{bold}<w:r><w:t>{escape(part.text)}</w:t></w:r></w:p>"

    return docx("".join(map(paragraph, parts)))


def as_odt(parts):
    item = (
        '<text:list text:style-name="%s" text:continue-numbering="true">'
        "<text:list-item><text:p>{}</text:p></text:list-item></text:list>"
    )
    forms = {
        "title": '<text:p text:style-name="Title">{}</text:p>',
        "heading": '<text:h text:outline-level="1">{}</text:h>',
        "text": "<text:p>{}</text:p>",
        "quote": '<text:p text:style-name="Quotations">{}</text:p>',
        "bullet": item % "Dots",
        "numbered": item % "Numbers",
    }
    body = "".join(
        forms[part.kind].format(
            (part.bold and f'<text:span text:style-name="T1">{part.bold}</text:span> ') + escape(part.text)
        )
        for part in parts
    )
    styles = (
        '<style:style style:name="T1"><style:text-properties fo:font-weight="bold"/></style:style>'
        '<text:list-style style:name="Numbers">'
        '<text:list-level-style-number text:level="1" style:num-suffix="." style:num-format="1"/>'
        "</text:list-style>"
    )
    content = (
        f"<office:document-content {_OPEN}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return archive(**{"content.xml": content})


def as_pdf(parts):
    """With a running head and page numbers."""

    def margins(canvas, document):
        canvas.drawString(72, 810, "Draft for the club")
        canvas.drawString(72, 30, f"Page {document.page}")

    styles, data = getSampleStyleSheet(), io.BytesIO()
    names = {"title": "Title", "heading": "Heading2"}
    flow = [
        Paragraph(
            {"numbered": f"{number}. ", "bullet": "- "}.get(part.kind, "")
            + (part.bold and f"<b>{part.bold}</b> ")
            + escape(part.text),
            styles[names.get(part.kind, "BodyText")],
        )
        for part, number in _counted(parts)
    ]
    SimpleDocTemplate(data).build(flow, onFirstPage=margins, onLaterPages=margins)
    return data.getvalue()


WRITERS = {".md": as_markdown, ".html": as_html, ".docx": as_docx, ".odt": as_odt, ".pdf": as_pdf}
