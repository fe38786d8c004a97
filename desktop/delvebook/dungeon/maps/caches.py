"""What is worked out from a plan and kept for the next edit. For a vast map it is tens of megabytes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_caches: list[Any] = []


def kept_for_plans(count: int) -> Callable[[Function], Function]:
    def keep(function: Function) -> Function:
        _caches.append(cached := lru_cache(maxsize=count)(function))
        return cast(Function, cached)

    return keep


def forget_plans() -> None:
    for cached in _caches:
        cached.cache_clear()
