"""What a referee can ask of a generated map, and what each style is made of."""

from msgspec import Struct

from delvebook.dungeon.maps import room_shapes as shapes
from delvebook.dungeon.maps.plan import DoorKind

SIZES = {"small": -1, "medium": 0, "large": 1}
LOOPS = {"none": 0, "few": 12, "some": 25, "many": 50}
"""For each hundred rooms."""
SECRETS = {"none": 0, "few": 17, "some": 34, "many": 67}
"""The percentage of loops that are secret. Small rooms are hidden half as often."""


class MapOptions(Struct, frozen=True, kw_only=True):
    style: str = "halls"
    size: str = "medium"
    """Of the rooms."""
    loops: str = "some"
    secrets: str = "some"
    furnished: bool = True
    """With statues, tombs and the like, of which the key says nothing."""


class Style(Struct, frozen=True, kw_only=True):
    chambers: tuple[shapes.Maker, ...]
    lengths: tuple[int, ...]
    """Of passages, to their first bend."""
    doors: tuple[DoorKind | None, ...]
    bends: int = 30
    """The percentage of passages that turn. `annexes` is that of rooms that share a wall with the last."""
    annexes: int = 0
    natural: bool = False
    niches: bool = False
    axis: tuple[shapes.Maker, ...] = ()
    """If it has these, they stand in a line, and the rest is the same on both hands."""


_BUILT: tuple[DoorKind | None, ...] = (*("door",) * 12, *("arch", None) * 3, "locked", "locked", "portcullis")

STYLES = {
    "halls": Style(
        chambers=(
            *[shapes.plain] * 11,
            *[shapes.closet] * 3,
            *(shapes.hall, shapes.rotunda, shapes.ell) * 2,
            *(shapes.octagon, shapes.cross, shapes.crypt, shapes.chapel, shapes.cave),
        ),
        lengths=(1, 1, 1, 2, 3, 3, 4, 5, 6, 7),
        doors=_BUILT,
        annexes=18,
    ),
    "caves": Style(
        chambers=(*[shapes.cave] * 4, *[shapes.grotto] * 3, shapes.cavern),
        lengths=(1, 2, 2, 3, 4, 5, 6),
        doors=(None,),
        natural=True,
    ),
    "catacombs": Style(
        chambers=(*[shapes.tomb] * 5, *[shapes.crypt] * 3, shapes.closet, shapes.rotunda, shapes.chapel),
        lengths=(1, 5, 5, 7, 7, 9),
        doors=("arch", "arch", "arch", None, None, "door", "door", "portcullis", "locked"),
        bends=20,
        niches=True,
    ),
    "temple": Style(
        chambers=(*[shapes.chapel] * 6, *[shapes.closet] * 2, shapes.rotunda, shapes.octagon, shapes.cross),
        lengths=(1, 1, 1, 3, 3, 5),
        doors=_BUILT,
        bends=25,
        annexes=15,
        axis=(shapes.nave, shapes.nave, shapes.cross, shapes.octagon, shapes.chapel),
    ),
}
