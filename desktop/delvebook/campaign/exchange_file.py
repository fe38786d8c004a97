"""JSON files that carry a part of one campaign to another."""

from codecs import BOM_UTF8
from typing import ClassVar, Self

import msgspec
from msgspec import Struct

from delvebook import FORMAT
from delvebook.campaign.upgrade.records import Json
from delvebook.core.errors import Refusal


class ExchangeFile(Struct, frozen=True):
    """The first field of each kind is the version of its format."""

    described_as: ClassVar[str]

    @classmethod
    def decoded(cls, data: bytes, file_name: str) -> Self:
        try:
            # Notepad adds a BOM.
            fields = msgspec.json.decode(data.removeprefix(BOM_UTF8), type=Json)
            # The version is read alone, since a newer file may have any other shape.
            version = fields[cls.__struct_fields__[0]]
            if type(version) is not int:
                raise Refusal(f"{file_name} is not {cls.described_as}: its version is not a whole number.")
            if version > FORMAT:
                raise Refusal(
                    f"{file_name} is from a newer release of Delvebook. Update Delvebook to import it."
                )
            if version < FORMAT:
                fields |= cls.upgraded(fields)
            return msgspec.json.decode(msgspec.json.encode(fields), type=cls)
        except KeyError as error:
            raise Refusal(f"{file_name} is not {cls.described_as}: it lacks {error}.") from error
        except (msgspec.DecodeError, RecursionError, UnicodeError, TypeError, AttributeError) as error:
            raise Refusal(f"{file_name} is not {cls.described_as}: {error}.") from error

    @classmethod
    def upgraded(cls, fields: Json) -> Json:
        """The fields of a format 1 file that have changed since, as they are today."""
        raise NotImplementedError
