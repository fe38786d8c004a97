"""`--into`: a command's result, made under a campaign's house rules and added to it."""

from argparse import Namespace
from pathlib import Path

from delvebook.campaign.campaign import Campaign, create_campaign
from delvebook.cli.delivery import deliver
from delvebook.cli.output import Result
from delvebook.core.errors import Refusal
from delvebook.core.files import is_writable
from delvebook.core.records import Change, Records
from delvebook.core.rulebook import Rulebook
from delvebook.operations.dungeons import joining_namesakes


def run_into(options: Namespace) -> None:
    path: Path = options.into
    if not is_writable(path):
        cause = (
            "it, or its folder, is read-only" if path.parent.is_dir() else f"there is no folder {path.parent}"
        )
        raise Refusal(f"Cannot save to {path}: {cause}.")
    if not path.exists():
        records = options.records = Records()
        options.history = None
        result = options.run(options, Rulebook())
        records.apply(_change(result, options, records))
        deliver(result, options, save=lambda: create_campaign(path, records.rows()))
        return
    with Campaign(path) as campaign:
        options.records, options.history = campaign.records, campaign.history
        result = options.run(options, campaign.book)
        change = _change(result, options, campaign.records)
        deliver(result, options, save=lambda: _save(campaign, change))


def _change(result: Result, options: Namespace, records: Records) -> Change:
    if result.change is None:
        raise Refusal(f"The result of “{options.command}” cannot be added to a campaign. Leave out --into.")
    return joining_namesakes(result.change(), records)


def _save(campaign: Campaign, change: Change) -> None:
    campaign.apply(change)
    if campaign.save_failure:
        raise campaign.save_failure
