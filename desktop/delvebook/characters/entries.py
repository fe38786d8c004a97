"""The names of a fillable sheet's fields, which the PDF is written with and read back by."""

HP, XP, GOLD, SILVER = "hp", "xp", "gp", "sp"
GAINED, LOST, NOTES = "gained", "lost", "notes"
SUPPLY, SPELL = "supply", "spell"
ATTACHMENT = "characters.delvechar"
"""The file inside a sheet's PDF."""

Entries = dict[str, str]
"""One character's fields by name: what each holds, or `TICKED`. An empty one is left out."""

TICKED = "Yes"


def xp_entry(xp_class: str) -> str:
    return entry(XP, xp_class) if xp_class else XP


def entry(kind: str, name: object) -> str:
    """A full stop in a field's name would make it part of another field."""
    return f"{kind} {name}".replace(".", "")


def prefix(place: int) -> str:
    """Begins the names of the fields of one character, counted from 0, among those in the PDF."""
    return f"{place + 1}:"


def ticks(entries: Entries, name: str) -> int:
    """How many of a row of boxes are ticked. Each is named as the row is, and numbered."""
    return sum(each.rpartition(" ")[0] == name for each in entries)
