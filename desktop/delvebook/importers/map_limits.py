"""The sizes past which a map is refused."""

from delvebook.core.errors import Refusal
from delvebook.dungeon.maps.plan import LONGEST_SIDE, MOST_FLOOR


def check_span(width: int, height: int, name: str) -> None:
    if max(width, height) > LONGEST_SIDE:
        raise Refusal(
            f"The map in {name} is {width:,} by {height:,} squares. The limit is {LONGEST_SIDE:,} each way."
        )


def check_floor(squares: int, name: str) -> None:
    if squares > MOST_FLOOR:
        raise Refusal(f"The map in {name} has more than the limit of {MOST_FLOOR:,} squares of floor.")
