"""JSON files that carry a part of one campaign to another."""

from codecs import BOM_UTF8
from typing import ClassVar, Self

import msgspec
from msgspec import Struct

from delvebook.core.errors import Refusal


class ExchangeFile(Struct, frozen=True):
    """The first field of each kind is the version of its format."""

    newest_version: ClassVar[int]
    described_as: ClassVar[str]

    @classmethod
    def decoded(cls, data: bytes, file_name: str) -> Self:
        data = data.removeprefix(BOM_UTF8)  # Notepad adds one.
        # The version is read alone, since a newer file may have any other shape.
        envelope = msgspec.defstruct("Envelope", [(version_field := cls.__struct_fields__[0], int)])
        try:
            if getattr(msgspec.json.decode(data, type=envelope), version_field) > cls.newest_version:
                raise Refusal(
                    f"{file_name} is from a newer release of Delvebook. Update Delvebook to import it."
                )
            return msgspec.json.decode(data, type=cls)
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            raise Refusal(f"{file_name} is not {cls.described_as}: {error}.") from error
