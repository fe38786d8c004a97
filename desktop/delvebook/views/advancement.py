"""Who may take a new level, and what one changed, as a character's player may be told it."""

from typing import Any, NamedTuple

from delvebook.characters.character import Character
from delvebook.characters.hero import BaseHero
from delvebook.core.errors import Refusal
from delvebook.core.rulebook import Rulebook
from delvebook.systems import rule_set
from delvebook.systems.interface import RuleSet


class ChangedFigure(NamedTuple):
    label: str
    was: str
    now: str


def changed_figures(
    rules: RuleSet[Any, Any], before: BaseHero, after: BaseHero, book: Rulebook
) -> list[ChangedFigure]:
    """The load is left out: it changes only by the coins that paid for the training."""
    was = {each.label: each.value for each in rules.numbers(before.as_players_know(), book)}
    return [
        ChangedFigure(each.label, was.get(each.label, "–"), each.value)
        for each in rules.numbers(after.as_players_know(), book)
        if each.value != was.get(each.label) and each.key != "load"
    ]


def may_advance(character: Character, book: Rulebook) -> str:
    """The rule set's words for it, if he lives and has the XP."""
    try:
        rules = rule_set(character.system)
        due = any(career.may_advance for career in rules.upkeep.progress(rules.hero(character), book))
    except Refusal:
        return ""
    return rules.upkeep.advance_words if due and not character.dead else ""
