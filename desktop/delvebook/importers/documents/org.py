"""Emacs's Org files, rewritten line for line as Markdown."""

import re

_SETTING = re.compile(r"(?i)#\+(\w+):? *(.*)")
_HEADING = re.compile(r"(\*{1,6}) +(.*?)(?: +:[\w@:]+:)?")
_DRAWER = re.compile(r":[A-Z][A-Z_]*:(?: .*)?")
_LINK = re.compile(r"\[\[[^\[\]]{1,300}\]\[([^\[\]]{1,300})\]\]")
_EMPHASIS = re.compile(r"(?<![^\s(])([*/])(?=[^\s*/])([^*/]{1,300})(?<=\S)\1(?![^\s.,;:!?)])")


def is_org(text: str, name: str) -> bool:
    return name.lower().endswith(".org") or bool(_SETTING.match(text.lstrip()))


def org_as_markdown(text: str) -> str:
    lines, is_quoted = [], False
    for line in text.split("\n"):
        if setting := _SETTING.fullmatch(line.strip()):
            is_quoted = setting[1].lower() == "begin_quote"
            lines.append(f"# {setting[2]}" if setting[1].lower() == "title" else "")
        elif _DRAWER.fullmatch(line.strip()):
            lines.append("")
        elif heading := _HEADING.fullmatch(line.rstrip()) if len(line) < 1000 else None:
            lines.append(f"#{'#' * len(heading[1])} {_inline(heading[2])}")
        else:
            lines.append(f"> {_inline(line.lstrip())}" if is_quoted else _inline(line))
    return "\n".join(lines)


def _inline(line: str) -> str:
    def marked(found: re.Match[str]) -> str:
        return f"**{found[2]}**" if found[1] == "*" else f"*{found[2]}*"

    return _EMPHASIS.sub(marked, _LINK.sub(r"\1", line))
