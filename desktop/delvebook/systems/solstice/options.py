"""The passages of Solstice that a campaign may read the other way."""

from delvebook.core.rulebook import Option

FAUN_ANY_DEXTERITY = Option("solstice.faun-any-dexterity", "A Faun does not need the Scout's DEX 12", False)
BINDING_ALIGNMENTS = Option(
    "solstice.binding-alignments", "Dwarves and Hobbits must be Lawful, and Elves and Fauns Neutral", False
)
BOOK_SAVES = Option(
    "solstice.book-saves", "Saving throws come from the 1974 table, not from d20 + level + modifier", False
)
PRIMARIES_PAY = Option(
    "solstice.primaries-pay",
    "Gold is divided among Primaries only, and each pays his entourage from his own share",
    False,
)
ONE_LEVEL_AN_ADVENTURE = Option(
    "solstice.one-level-an-adventure", "A character may train only one level after each adventure", False
)

OPTIONS = (FAUN_ANY_DEXTERITY, BINDING_ALIGNMENTS, BOOK_SAVES, PRIMARIES_PAY, ONE_LEVEL_AN_ADVENTURE)
