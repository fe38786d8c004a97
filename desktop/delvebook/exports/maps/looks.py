"""The styles in which a map can be drawn. A level stores the name of one."""

from msgspec import Struct

from delvebook_printables.drawing import BLACK, WHITE


class Look(Struct, frozen=True, kw_only=True):
    name: str
    rock: float = WHITE
    """The grey of all that is not floor. Whoever shows the map fills its ground with this."""
    inks: tuple[str, str] | None = None
    """The colours that stand for black and for white, if they are not just those."""
    inked: bool = False
    """With hatching, shadows and pebbles."""
    band: float | None = None
    """The grey of a strip of rock along the walls."""
    wall: float = 0.15
    grid: float = 0.66
    water: float = 0.8


LOOKS = {
    "ink": Look(name="Inked", inked=True, band=0.8),
    "light": Look(name="Light, to save toner", band=0.93, wall=0.1, grid=0.78, water=0.95),
    "blue": Look(
        name="Classic blue", rock=BLACK, inks=("#2f74b5", "#ffffff"), wall=0.12, grid=0.45, water=0.72
    ),
}


def look_named(name: str) -> Look:
    return LOOKS.get(name, LOOKS["ink"])
