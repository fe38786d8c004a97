"""A small store of what was lately replaced, for Undo to take back instead of working it out again."""

from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """Up to 64 values, whose sizes add up to `most` or less. The oldest go first. Threads may share it."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[Key, tuple[Value, int]] = {}

    def keep(self, key: Key, value: Value, size: int) -> None:
        self._kept.pop(key, None)
        self._kept[key] = value, max(size, self._most // 64)
        total = 0
        for each, (_, taken) in reversed(self._kept.copy().items()):
            if (total := total + taken) > self._most:
                self._kept.pop(each, None)

    def get(self, key: Key) -> Value | None:
        found = self._kept.get(key)
        return found[0] if found else None

    def clear(self) -> None:
        self._kept.clear()
