"""Characters and levels in one PDF."""

from delvebook.exports.pages.character_pages import sheets
from delvebook.exports.pages.job import Job
from delvebook.exports.pages.level_pages import keys
from delvebook_printables.content import Part


def sheets_and_keys(job: Job) -> list[Part]:
    return [*sheets(job), *keys(job)]
