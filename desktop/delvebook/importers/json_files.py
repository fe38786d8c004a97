"""JSON, with refusals that say where it went wrong."""

import re
from typing import TypeVar

import msgspec

from delvebook.core.errors import Refusal

Shape = TypeVar("Shape")


def parsed(text: str, shape: type[Shape], name: str, kind: str) -> Shape:
    try:
        return msgspec.json.decode(text, type=shape, strict=False)
    except RecursionError as error:
        raise Refusal(f"{name} is nested far too deeply to be {kind}.") from error
    except msgspec.ValidationError as error:
        cause = str(error).replace("`", "").replace(" - at $.", ", at ").replace(" - at $", ", at ")
        raise Refusal(f"{name} cannot be read as {kind}: {cause}. Export it again.") from error
    except msgspec.DecodeError as error:
        at = re.search(r"(?:malformed: )(.*) \(byte (\d+)\)", str(error))
        if at is None:
            line = text.rstrip().count("\n") + 1
            raise Refusal(f"{name} is JSON that is cut short at line {line}. Export it again.") from error
        line = text.encode().count(b"\n", 0, int(at[2])) + 1
        raise Refusal(f"{name} is not valid JSON at line {line}: {at[1]}.") from error
