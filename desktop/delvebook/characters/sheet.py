"""A character as neutral blocks: what the page, the wizard's summary and the text output all show."""

from msgspec import Struct


class Figure(Struct, frozen=True):
    label: str
    value: str
    note: str = ""
    """A few words printed with it."""
    working: str = ""
    """How it came to be, for a tooltip."""
    pencil: bool = False
    """It changes in play: it gets room for a pencil, and the pencil version leaves it out."""
    overridden: bool = False
    key: str = ""
    """Names the number to its rule set, if it can be overridden or rolled."""
    span: int = 1
    """How many shares of its row it takes on paper: more for a long value or a large pencil box."""
    shield: bool = False
    """It is printed in a shield, as Armor Class is by custom."""
    entry: str = ""
    """Names its field on a fillable sheet, if it has one. See `entries`."""
    number: int | None = None
    """What `value` shows, if it can be overridden."""


class Figures(Struct, frozen=True):
    """Numbers to find at a glance."""

    title: str
    figures: tuple[Figure, ...]
    footnote: str = ""
    listed: bool = False
    """On paper, a line for each (label, note, value) in place of a row of large numbers."""


class Grid(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    blank_rows: int = 0
    footnote: str = ""
    pencil: bool = False
    """Its rows change in play, so the pencil version has blank rows in their place."""
    keys: tuple[str, ...] = ()
    """For each row, names it to its rule set if it can be rolled."""


class Slot(Struct, frozen=True):
    """A spell for the day, with a box to tick when it is cast."""

    name: str = ""
    """Empty, if none is prepared in it."""
    cast: bool = False
    entry: str = ""


class Note(Struct, frozen=True):
    lead: str
    text: str
    """If there is none, a line to write on is printed."""
    key: str = ""
    """Names it to its rule set, if it can be rolled."""
    slots: tuple[Slot, ...] = ()
    """On paper, these are printed in place of the text."""


class Notes(Struct, frozen=True):
    title: str
    notes: tuple[Note, ...]
    blank_lines: int = 0


class Tally(Struct, frozen=True):
    label: str
    boxes: int


class Tallies(Struct, frozen=True):
    """Things that are ticked off: torches, rations, arrows."""

    title: str
    tallies: tuple[Tally, ...]
    owned: bool = True
    """The boxes count what is carried. Otherwise they are only there to be ticked."""

    @property
    def in_words(self) -> str:
        """For where there are no tick boxes."""
        return ", ".join(f"{each.label} ×{each.boxes:,}" for each in self.tallies) if self.owned else ""


Section = Figures | Grid | Notes | Tallies


class Columns(Struct, frozen=True):
    """Stacks of sections that belong side by side."""

    stacks: tuple[tuple[Section, ...], ...]
    shares: tuple[int, ...] = ()
    """Each stack's share of the width. Left out, they are equal."""


class Sheet(Struct, frozen=True):
    name: str
    subtitle: str
    """Such as `Dwarf Fighting Man 1`."""
    identity: tuple[Figure, ...]
    """Labelled lines under the name: player, alignment, languages."""
    blocks: tuple[Section | Columns, ...]
    credit: str = ""
    half_page: bool = False

    @property
    def sections(self) -> list[Section]:
        """Its blocks in reading order, for the forms that have no columns."""
        return [
            section
            for block in self.blocks
            for stack in (block.stacks if isinstance(block, Columns) else [[block]])
            for section in stack
        ]


class Card(Struct, frozen=True):
    front: Sheet
    back: Sheet
