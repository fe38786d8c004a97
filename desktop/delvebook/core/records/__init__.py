"""What a campaign is made of, and the changes that are the only way to edit it."""

from delvebook.core.records.pending import PendingChange
from delvebook.core.records.record import Change, Picture, Record, local_id_of, new_id, part_id
from delvebook.core.records.record_set import Edit, Records, Row, Step

__all__ = [
    "Change",
    "Edit",
    "PendingChange",
    "Picture",
    "Record",
    "Records",
    "Row",
    "Step",
    "local_id_of",
    "new_id",
    "part_id",
]
