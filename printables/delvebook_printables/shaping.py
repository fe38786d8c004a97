"""Scripts whose letters join, stack or run right to left. Only a page that has one loads this."""

from functools import cache, lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import uharfbuzz
from bidi import algorithm
from bidi.mirror import MIRRORED

from delvebook_resources import FONTS


class Glyph(NamedTuple):
    """Its distances are in thousandths of the size of the type."""

    id: int
    advance: float
    x_offset: float
    y_offset: float
    text: str
    """The characters that it stands for."""


@cache
def _font(name: str) -> Any:
    return uharfbuzz.Font(uharfbuzz.Face((FONTS / f"{name}.ttf").read_bytes()))


@lru_cache(maxsize=4_096)
def glyphs(text: str, font_name: str, backwards: bool = False) -> tuple[Glyph, ...]:
    """Text of one direction and one font, as its glyphs from left to right."""
    font, buffer = _font(font_name), uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.direction = "rtl" if backwards else "ltr"
    buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.guess_segment_properties()
    uharfbuzz.shape(font, buffer)
    scale = 1000 / font.face.upem
    placed = list(zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True))
    starts = sorted({info.cluster for info, _ in placed})
    ends = dict(zip(starts, [*starts[1:], len(text)], strict=False))
    made = []
    for start, cluster in groupby(placed, lambda each: each[0].cluster):
        members = list(cluster)
        texts = _shared_out(text[start : ends[start]], [info.codepoint for info, _ in members], font)
        made += [
            Glyph(info.codepoint, at.x_advance * scale, at.x_offset * scale, at.y_offset * scale, own)
            for (info, at), own in zip(members, texts, strict=True)
        ]
    return tuple(made)


def _shared_out(characters: str, glyph_ids: list[int], font: Any) -> list[str]:
    """Each plain glyph of a syllable has its own character, and the first joined one has those left over."""
    left, texts = list(characters), []
    for glyph in glyph_ids:
        own = next((each for each in left if font.get_nominal_glyph(ord(each)) == glyph), "")
        texts.append(own)
        if own:
            left.remove(own)
    texts[texts.index("") if "" in texts else 0] += "".join(left)
    return texts


def subset(font_name: str, glyph_ids: set[int]) -> bytes:
    """The font's file with those glyphs alone, which keep their numbers."""
    wanted = uharfbuzz.SubsetInput()
    wanted.glyph_set.update(glyph_ids)
    wanted.flags = uharfbuzz.SubsetFlags.RETAIN_GIDS | uharfbuzz.SubsetFlags.NO_LAYOUT_CLOSURE
    return bytes(uharfbuzz.subset(_font(font_name).face, wanted).blob.data)


def in_visual_order(text: str, right_to_left: bool) -> list[tuple[str, bool]]:
    """A line as stretches of one direction, from left to right, each with whether it runs backwards."""
    pairs = zip(_levels(text, right_to_left), text, strict=True)
    runs = [
        (level, "".join([each for _, each in run])) for level, run in groupby(pairs, lambda pair: pair[0])
    ]
    for depth in range(max([level for level, _ in runs]), 0, -1):
        stretches = [(deep, list(run)) for deep, run in groupby(runs, lambda run: run[0] >= depth)]  # noqa: B023
        runs = [run for deep, stretch in stretches for run in (stretch[::-1] if deep else stretch)]
    return [(words, level % 2 == 1) for level, words in runs]


def mirrored(text: str) -> str:
    """Spaces and punctuation as they stand in a line that runs right to left."""
    return "".join([MIRRORED.get(each, each) for each in reversed(text)])


def _levels(text: str, right_to_left: bool) -> list[int]:
    """Each character's depth in Unicode's bidirectional algorithm."""
    state = algorithm.get_empty_storage()
    state["base_level"], state["base_dir"] = (1, "R") if right_to_left else (0, "L")
    algorithm.get_embedding_levels(text, state)
    characters = list(state["chars"])  # The next step drops joiners from its own list.
    for step in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
    ):
        step(state, False)
    opened: list[Any] = []
    for place, each in enumerate(characters):
        if place and each["orig"] == "BN":
            each["level"] = characters[place - 1]["level"]
        elif each["ch"] in "([":
            opened.append(each)
        elif each["ch"] in ")]" and opened:
            # The library does not pair brackets, and one of a pair could end up at the far end of the line.
            first = opened.pop()
            first["level"] = each["level"] = min(first["level"], each["level"])
    return [each["level"] for each in characters]
