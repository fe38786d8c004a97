"""A small store of what was lately replaced, for Undo to take back instead of working it out again."""

from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """The oldest values are forgotten when their sizes add up to more than `most`."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[Key, tuple[Value, int]] = {}

    def keep(self, key: Key, value: Value, size: int) -> None:
        self._kept.pop(key, None)
        self._kept[key] = value, size
        while sum(size for _, size in self._kept.values()) > self._most:
            del self._kept[next(iter(self._kept))]

    def get(self, key: Key) -> Value | None:
        found = self._kept.get(key)
        return found[0] if found else None

    def clear(self) -> None:
        self._kept.clear()
