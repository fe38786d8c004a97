"""Turning a detail's template into marked text."""

import re
from collections.abc import Mapping

from delvebook.core.marked_text import Block, Span, stored
from delvebook.core.wording import capitalised
from delvebook.systems import rule_set

_PART = re.compile(r"\*\*(.+?)\*\*")
_SLOT = re.compile(r"\{(\w+)\}")


def filled(template: str, slots: Mapping[str, str | Span]) -> str:
    """Braces round any other word stay as they were typed."""
    if "*" not in template and "{" not in template:
        return template
    return stored([Block("paragraph", (_spans(line, slots),)) for line in template.split("\n")])


def expanded(template: str, slot: str, words: str) -> str:
    """Still a template, with `words` for one `{slot}`. They may have slots of their own."""
    return re.sub(re.escape(slot), lambda found: _following(template[: found.start()], words), template)


def _following(before: str, words: str) -> str:
    return capitalised(words) if not before or before.endswith((". ", "! ", "? ")) else words


def _spans(line: str, slots: Mapping[str, str | Span]) -> tuple[Span, ...]:
    spans: list[Span] = []
    for place, part in enumerate(_PART.split(line)):
        for at, piece in enumerate(_SLOT.split(part)):
            value = slots.get(piece, f"{{{piece}}}") if at % 2 else piece
            if at % 2 and isinstance(value, str):
                value = _following("".join([span.text for span in spans]), value)
            spans.append(Span(value, bold=bool(place % 2)) if isinstance(value, str) else value)
    return tuple(spans)


def harm_slots(system: str, depth: int) -> dict[str, str]:
    """Damage and saves in that rule set's words, at that depth."""
    rules = rule_set(system).dungeon
    damage = rules.trap_damage(depth)
    return {
        "harm": f"{damage} damage" if damage[-1].isdigit() else f"{damage} of damage",
        "sting": "1 damage" if depth < 3 else "1d3 damage" if depth < 7 else "1d6 damage",
        **{slot: f"a {save}" for slot, save in rules.saves._asdict().items()},
    }
