"""A referee's notes, plain or in Markdown, as rooms. No word of them is dropped."""

import re
from collections import Counter

from msgspec.structs import replace

from delvebook.core import limits
from delvebook.importers import prose
from delvebook.importers.keyed_lines import HEADING, LEVEL_NAME, KeyedLine, Rank, room_starts
from delvebook.importers.other_keys import other_starts
from delvebook.importers.other_markup import as_markdown
from delvebook.importers.runs import Heading, ListedRoom, levels_of
from delvebook.stocking.imported import ImportedLevel, ImportedRoom

_UNDERLINE = re.compile(r"={3,}|-{3,}")
_SHORT_LIST = 13
_BULLET = re.compile(r"[-*+•]\s+")
_BOLD = re.compile(r"(\*\*|__).+\1")


def read_room_list(text: str, name: str) -> list[ImportedLevel]:
    notes = _Notes(as_markdown(_line_by_line(text)))
    starts = notes.keyed_starts() or notes.unnumbered_starts()
    if len(starts) > limits.ROOMS.high:
        limits.ROOMS.check(len(starts))
    ends = [start.index for start in starts[1:]] + [len(notes.lines)]
    heading = notes.heading(0, starts[0].index if starts else len(notes.lines))
    entries = []
    for start, end, after in zip(starts, ends, [*starts[1:], None], strict=False):
        room_end = notes.end_of_room(start, end, after)
        entries.append(ListedRoom(notes.room(start, room_end), f"line {start.index + 1}", heading))
        heading = notes.heading(room_end, end)
    return levels_of(entries, name, heading.notes)


def _line_by_line(text: str) -> str:
    """A list may be quoted whole from a letter, or have lost its line ends on the way."""
    lines = [line for line in text.split("\n") if line.strip()]
    if all(line.startswith(">") for line in lines):
        return re.sub("(?m)^> ?", "", text)
    if len(lines) > 1:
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


class _Notes:
    def __init__(self, text: str) -> None:
        self.lines = [line.rstrip() for line in text.replace("\xa0", " ").split("\n")]
        self.fenced: set[int] = set()
        self._fences: set[int] = set()
        self._find_fences()
        self._rewrite_underlined_headings()
        self._is_markdown = bool(self._fences) or any(
            HEADING.match(line) or _BOLD.search(line, 0, 300) for line in self.lines
        )
        self._width = 0 if any(map(HEADING.match, self.lines)) else prose.wrap_width(self.lines)

    def _find_fences(self) -> None:
        """What lies between fences, such as a map in text, or front matter, holds no room."""
        fences = [index for index, line in enumerate(self.lines) if prose.FENCE.match(line)]
        if self.lines[0] == "---" and "---" in self.lines[1:] and re.match(r"[a-zA-Z_-]+:", self.lines[1]):
            fences = [0, self.lines.index("---", 1), *fences]
        for first, last in zip(fences[::2], fences[1::2], strict=False):
            self.fenced.update(range(first, last + 1))
            self._fences.update((first, last))

    def _rewrite_underlined_headings(self) -> None:
        lines = self.lines
        for index, line in enumerate(lines[1:]):
            text, alone = lines[index], index == 0 or not lines[index - 1]
            if (
                _UNDERLINE.fullmatch(line)
                and alone
                and 0 < len(text) <= len(line) + 2
                and index not in self.fenced
            ):
                marks = "" if HEADING.match(text) else "# " if line[0] == "=" else "## "
                lines[index : index + 2] = [marks + text, ""]

    def _depth(self, index: int) -> int:
        heading = None if index in self.fenced else HEADING.match(self.lines[index])
        return len(heading[1]) if heading else 0

    def keyed_starts(self) -> list[KeyedLine]:
        starts = room_starts(self.lines, self.fenced)
        # A short numbered list may lie inside a room that is keyed in another way.
        if len(starts) < _SHORT_LIST and len(others := other_starts(self.lines, self.fenced)) > len(starts):
            is_above = not starts or (others[0].index < starts[0].index and others[0].rank >= starts[0].rank)
            return others if is_above else starts
        if len(starts) > 2 and all((start.key, start.mark) == ("1", ".") for start in starts):
            # Markdown counts a list for its writer.
            return [replace(start, key=str(key), first=key, last=key) for key, start in enumerate(starts, 1)]
        return starts

    def unnumbered_starts(self) -> list[KeyedLine]:
        """Headings if there are any, else bold lines, bullets, the first lines of paragraphs, or lines."""
        lines = self.lines
        written = [index for index, line in enumerate(lines) if line and index not in self.fenced]
        depths = Counter(filter(None, map(self._depth, written)))
        if depth := min([depth for depth, count in depths.items() if count > 1], default=0):
            found = [(index, lines[index].lstrip("# ")) for index in written if self._depth(index) == depth]
        else:
            plain = [index for index in written if not self._depth(index) and prose.plain_line(lines[index])]
            found = [(index, _BULLET.sub("", lines[index].strip(), 1)) for index in self._titles(plain)]
        rank = Rank.HEADING if depth else Rank.BARE
        return [KeyedLine(index, "", rest, rank, "", depth, "", 0, 0, "") for index, rest in found]

    def _titles(self, written: list[int]) -> list[int]:
        lines = self.lines
        margin = min([len(lines[index]) - len(lines[index].lstrip()) for index in written], default=0)
        flush = [index for index in written if not lines[index][margin].isspace()]
        if len(bold := [index for index in flush if _BOLD.match(lines[index], margin, 300)]) > 1:
            return bold
        plain = [index for index in flush if not _BULLET.match(lines[index], margin)]
        if len(plain) < 2 <= len(flush) - len(plain):
            return sorted(set(flush) - set(plain))
        opening = {index for index in plain if index == 0 or not lines[index - 1]}
        described = any(lines[index].endswith((".", "!", "?")) for index in set(plain) - opening)
        # As in "Exits: north", under titles that have no colon.
        labelled = {index for index in plain if ": " in lines[index]}
        if len(opening) > 1 and (described or (labelled and labelled.isdisjoint(opening))):
            return sorted(opening)
        # Among titles, a sentence describes the one above it.
        titles = [index for index in plain if not lines[index].endswith((".", "!", "?"))]
        return titles if len(titles) > 1 and titles[0] == plain[0] else plain

    def end_of_room(self, start: KeyedLine, end: int, after: KeyedLine | None) -> int:
        """Where the text turns from this room to the level: at a higher heading, or a new level's name."""
        ends_run = after is None or (bool(after.key) and after.order <= start.order)
        depth = start.depth if start.rank == Rank.HEADING else 3
        for index in range(start.index + 1, end):
            line, level = self.lines[index], self._depth(index)
            if 0 < level < depth or (level == depth and ends_run and start.rank == Rank.HEADING):
                return index
            if after and ends_run and index not in self.fenced and LEVEL_NAME.fullmatch(line):
                return index
        return end

    def room(self, start: KeyedLine, end: int) -> ImportedRoom:
        if start.rank == Rank.HEADING:
            title, text = prose.heading_text(start.rest), ""
        else:
            after = self.lines[start.index + 1] if start.index + 1 < end else ""
            runs_on = prose.runs_into(self.lines[start.index], after, self._width)
            title, text = prose.title_and_text(start.rest, runs_on=runs_on)
        if self._is_markdown:
            title, text = prose.unmarked(title), prose.unmarked(text)
        return ImportedRoom(start.key, title, self._text(start.index + 1, end, text))

    def heading(self, first: int, end: int) -> Heading:
        names = [
            (self._depth(index), prose.plain_line(self.lines[index]) or "")
            for index in range(first, end)
            if index not in self.fenced and (self._depth(index) or LEVEL_NAME.fullmatch(self.lines[index]))
        ]
        level = next((name.strip(": ") for _, name in reversed(names) if LEVEL_NAME.fullmatch(name)), "")
        title = next((name for depth, name in names if depth == 1 and name != level), "")
        if first:
            return Heading("", level or (names[0][1] if names else ""), self._text(first, end))
        return Heading(title, level, self._text(first, end))

    def _text(self, first: int, end: int, opening: str = "") -> str:
        parts = [opening]
        for index in range(first, end):
            line: str | None = self.lines[index]
            if index in self._fences:
                line = self.lines[index].strip("-`~ ") or None
            elif self._is_markdown and index not in self.fenced:
                line = prose.plain_line(self.lines[index])
            if line is not None:
                joins = (index > first or opening) and prose.runs_into(
                    self.lines[index - 1], line, self._width
                )
                parts += [" " if parts[-1] else "", line.strip()] if joins else ["\n", line]
        return re.sub("\n{3,}", "\n\n", "".join(parts)).strip("\n")
