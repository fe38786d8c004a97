"""Text made ready for a narrow column."""

import re

from delvebook_printables.content import Span, Text

_LEAST_WRAPPED_LINE = 40
_LIST_ITEM = re.compile(r"\s*(?:[-*+•>#|]|\w{1,3}[.)]\s|.{0,40} \| )")
_BULLET = re.compile(r"\s*[-*+•]\s+(?=\S)")
_BULLET_ROOM = 8.0
_SPACE_IN_FIGURE = re.compile(
    r" (?:(?<=HD )|(?<=AC )|(?<=FC )|(?<=hp )|(?<=move )|(?<=damage )|(?<=attack ))(?=[-+\d])"
    r"| (?<=\d )(?=(?:XP|gp|sp|lb)\b)"
)


def unwrapped(text: str) -> list[str]:
    """Its paragraphs. Text pasted from a page breaks in mid-sentence, and those breaks are not kept."""
    found: list[list[str]] = []
    runs_on = False
    for line in text.splitlines():
        line = line.rstrip()
        if runs_on and line and not _LIST_ITEM.match(line):
            found[-1].append(line.strip())
        elif line:
            found.append([line])
        runs_on = len(line) >= _LEAST_WRAPPED_LINE and (line[-1].isalpha() or line[-1] in ",;")
    return [" ".join(lines) for lines in found]


def paragraph(line: str, space: float, indent: float = 0) -> Text:
    """An item of a list hangs from its bullet."""
    if bullet := _BULLET.match(line):
        item = (Span(line[bullet.end() :]),)
        return Text(item, space=space, indent=indent + _BULLET_ROOM, marker=Span("•"), marker_indent=indent)
    return Text((Span(line),), space=space, indent=indent)


def paragraphs(text: str, space_above: float = 3) -> list[Text]:
    return [paragraph(line, 3 if place else space_above) for place, line in enumerate(unwrapped(text))]


def unbreakable(figures: str) -> str:
    """Each figure stays on a line with its name or unit: `AC 5`, `300 gp`."""
    return _SPACE_IN_FIGURE.sub("\N{NO-BREAK SPACE}", figures)
