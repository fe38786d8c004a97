"""The Searchers tables that house rules may change, and the shape of a row in each."""

from delvebook.characters.rows import Idea
from delvebook.systems.searchers.tables import Armour, Item, Weapon

EDITABLE: dict[str, type] = {
    "searchers.armour": Armour,
    "searchers.weapons": Weapon,
    "searchers.kit": Item,
    "searchers_ideas.spells": Idea,
}
