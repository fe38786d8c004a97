"""The rows of the sites' tables. A cell that is left empty asks for nothing, and a list has commas."""

from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct

from delvebook.core.rulebook import Rulebook
from delvebook.core.wording import match_name
from delvebook.dungeon.maps.plan import PropKind

Ground = Literal["", "built", "cave"]
Temper = Literal["", "folk", "dead", "beast"]
Target = Literal["lair", "trap", "hoard", "secret", "master", "empty"]


@lru_cache(maxsize=1_024)
def items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split(","))))


def _check_props(cell: str) -> None:
    known = (*get_args(PropKind), "columns")
    if unknown := set(items(cell)) - set(known):
        raise ValueError(f"“{min(unknown)}” cannot be drawn. Props are: {', '.join(known)}")


class Site(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    style: str
    ground: Ground
    kinds: str
    wet: int = 6


class Row(Struct, frozen=True, kw_only=True):
    """The first cell of each sort of row is one that tells it from the rest."""


class TextRow(Row, frozen=True, kw_only=True):
    text: str


class KindsRow(TextRow, frozen=True, kw_only=True):
    kinds: str = ""
    names: str = ""
    """With these, it is for those monsters alone. The word of a `SortRow` stands for all of its own."""


class SortRow(Row, frozen=True, kw_only=True):
    """One word for monsters that are alike in body and habits."""

    sort: str
    names: str


class LeaderRow(KindsRow, frozen=True, kw_only=True):
    name: str


class LevelRow(TextRow, frozen=True, kw_only=True):
    zone: int = 0


class FateRow(TextRow, frozen=True, kw_only=True):
    id: str


class GroundRow(TextRow, frozen=True, kw_only=True):
    ground: Ground = ""
    sites: str = ""


class FittingRow(GroundRow, frozen=True, kw_only=True):
    """A container, a hiding place, a lock or a trap, for a treasure."""

    grand: bool = False
    """It needs magic, or works in the walls."""
    dry: bool = False
    """It would not work in a room with water."""


class RumourRow(TextRow, frozen=True, kw_only=True):
    target: Target
    true: bool = False
    truth: str = ""
    kinds: str = ""


class SeenRow(Row, frozen=True, kw_only=True):
    seen: str
    answer: str = ""
    ground: Ground = ""
    water: bool = False


class ClueRow(Row, frozen=True, kw_only=True):
    answer: str
    seen: str = ""
    lead: str = ""
    """What the referee's line is headed, if nothing is seen."""
    target: Target
    holder: Literal["", "way", "sight", "folk", "cornered", "vassal", "rivals", "hides"] = ""
    """It is at the {way} to its target, or with those who talk here, or where the room {hides} things.

    Those who are `cornered` talk too, and have no way out but through the target. A room with `sight`
    opens straight into it. A `vassal` lives next to the master.
    """
    kinds: str = ""
    odds: str = ""
    """It is only for a band that is `stronger` than its target, `even` with it, or `weaker`."""
    ground: Ground = ""


class KeyPlaceRow(TextRow, frozen=True, kw_only=True):
    holder: Literal["folk", "dead", "beast", "hides", "spare"]
    """A `spare` tells how those who live behind a locked door come and go."""


class RoomRow(Row, frozen=True, kw_only=True):
    title: str
    seen: str
    answer: str = ""
    props: str = ""
    size: Literal["", "small", "roomy", "large", "any"] = ""
    shape: Literal["", "round", "long", "cave"] = ""
    place: Literal["", "entrance", "stairs", "hidden", "through", "end"] = ""
    near: str = ""
    twins: str = ""
    """The titles of rooms so like it that no dungeon should have both."""
    zone: int = 0
    shallow: bool = False
    """It needs daylight or the surface, and so is only for the top level."""
    empty: bool = False
    water: bool = False
    ground: Ground = ""
    sites: str = ""
    hides: str = ""
    """Where in its own fixtures a key, a paper or a treasure may be hidden."""
    chest: str = ""
    """What a locked or trapped treasure is kept in."""

    def __post_init__(self) -> None:
        _check_props(self.props)


class TraceRow(RoomRow, frozen=True, kw_only=True):
    """A room that shows what befell the place, or the hand of its master."""

    title: str = ""
    fate: str
    """The id of a fate, or the name of a master."""


class HazardRoomRow(RoomRow, frozen=True, kw_only=True):
    """A room that is built round a trap or trick."""

    kind: Literal["trap", "trick"] = "trap"
    name: str
    clue: str
    trigger: str = ""
    effect: str = ""
    bypass: str = ""


class MajorRow(RoomRow, frozen=True, kw_only=True):
    role: Literal["set", "recurring", "master"] = "set"
    rumour: str = ""
    prize: str = ""
    monster: str = ""
    source: str = ""
    master: str = ""
    monsters: str = ""
    doing: str = ""
    present: str = ""
    hoard: str = ""


class HazardRow(Row, frozen=True, kw_only=True):
    clue: str
    name: str
    trigger: str = ""
    effect: str = ""
    bypass: str = ""
    props: str = ""
    passage: bool = False
    water: bool = False
    ground: Ground = ""
    sites: str = ""

    def __post_init__(self) -> None:
        _check_props(self.props)


class KeyRow(Row, frozen=True, kw_only=True):
    lock: str
    key: str


class DoingRow(Row, frozen=True, kw_only=True):
    doing: str
    room: str = ""
    """The title of the room that it is written for, if it is a row of tenants."""
    sign: str = ""
    keeps: str = ""
    """Where their treasure is, if they have one."""
    kinds: str = ""
    names: str = ""
    wits: Literal["", "intelligent", "animal"] = ""
    fewest: int = 1
    most: int = 0
    through: bool = False
    """It needs a room that others pass through."""
    seat: bool = False
    """For the room of a faction's leader."""
    water: bool = False
    things: str = ""
    """One of these must be bold in the room's description. It is the row's {thing}."""
    crowded: bool = False
    """For a group that is too many for its room."""
    sealed: bool = False
    """For a group behind a secret door, or in a locked dead end."""
    small: bool = False
    """For a few small animals, which would fit in or under something."""
    preferred: bool = False
    """Dealt to the monsters that it names before any row for their whole kind."""
    comic: bool = False


_OF_A_SITE: dict[str, type] = {
    **dict.fromkeys(("names", "founders", "origins", "approaches", "hooks", "events"), TextRow),
    "levels": LevelRow,
    "fates": FateRow,
    "traces": TraceRow,
    "rooms": RoomRow,
    "tenants": DoingRow,
    "hazards": HazardRoomRow,
    "majors": MajorRow,
}
_SHARED: dict[str, type] = {
    "places.rooms": RoomRow,
    "places.tenants": DoingRow,
    "places.majors": MajorRow,
    "places.details": SeenRow,
    "hazards.rooms": HazardRoomRow,
    "hazards.traps": HazardRow,
    "hazards.tricks": HazardRow,
    "hazards.secret_doors": GroundRow,
    "hazards.keys": KeyRow,
    "hazards.key_places": KeyPlaceRow,
    "clues.clues": ClueRow,
    "clues.rumours": RumourRow,
    "inhabitants.sorts": SortRow,
    "inhabitants.doings": DoingRow,
    "inhabitants.commands": DoingRow,
    "inhabitants.leaders": LeaderRow,
    **{f"inhabitants.{table}": KindsRow for table in ("signs", "keeps", "faction_names", "wants", "offers")},
    **{
        f"inhabitants.{table}": TextRow
        for table in ("rival_names", "rival_motives", "rival_traits", "arrivals")
    },
}


def sites(book: Rulebook) -> dict[str, Site]:
    return {site.id: site for site in book.rows("sites.sites", Site)}


def site_called(typed: str, book: Rulebook) -> Site:
    """By its id or its name."""
    known = sites(book)
    named = {site.name.casefold().replace("’", "'"): site for site in known.values()}
    return named.get(typed.casefold().replace("’", "'")) or known[match_name(typed, known, "site")]


def editable_site_tables() -> dict[str, type]:
    own = {f"site_{site}.{table}": row for site in sites(Rulebook()) for table, row in _OF_A_SITE.items()}
    return {**_SHARED, **own}
