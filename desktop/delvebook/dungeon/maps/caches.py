"""What is worked out from a plan and kept for the next edit. For a vast map it is tens of megabytes."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar, cast

from delvebook.core.recent import Recent

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")
_RUN = 128
former_layouts = Recent[Any, Any](400_000)
"""For Undo, up to so many squares of floor in all."""
_clearers: list[Callable[[], None]] = [former_layouts.clear]


def kept_for_plans(count: int) -> Callable[[Function], Function]:
    def keep(function: Function) -> Function:
        cached = lru_cache(maxsize=count)(function)
        _clearers.append(cached.cache_clear)
        return cast(Function, cached)

    return keep


def in_runs(work: Callable[[Sequence[Item]], Result]) -> Callable[[Sequence[Item]], list[Result]]:
    """Does the work on a long sequence a run at a time, and not again on runs that are as they last were.

    An edit leaves most items the very same objects, so those compare at no cost.
    """
    kept: dict[int, tuple[Sequence[Item], Result]] = {}
    _clearers.append(kept.clear)

    def of_each_run(items: Sequence[Item]) -> list[Result]:
        if len(items) <= _RUN:
            return [work(items)] if items else []
        results = []
        for start in range(0, len(items), _RUN):
            run, last = items[start : start + _RUN], kept.get(start)
            if not last or last[0] != run:
                last = kept[start] = run, work(run)
            results.append(last[1])
        return results

    return of_each_run


def forget_plans() -> None:
    for clear in _clearers:
        clear()
