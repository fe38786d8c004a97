"""What a new level changed, as a character's player may be told it."""

from typing import Any, NamedTuple

from delvebook.characters.hero import BaseHero
from delvebook.core.rulebook import Rulebook
from delvebook.systems.interface import RuleSet


class ChangedFigure(NamedTuple):
    label: str
    was: str
    now: str


def changed_figures(
    rules: RuleSet[Any, Any], before: BaseHero, after: BaseHero, book: Rulebook
) -> list[ChangedFigure]:
    was = {each.label: each.value for each in rules.numbers(before.as_players_know(), book)}
    return [
        ChangedFigure(each.label, was.get(each.label, "–"), each.value)
        for each in rules.numbers(after.as_players_know(), book)
        if each.value != was.get(each.label)
    ]
