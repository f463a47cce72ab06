from pathlib import Path

import click

from tracker.api import Fight
from tracker.cli.options import FILE, campaign_option, chosen_campaign
from tracker.engine.core.words import plain
from tracker.table import Table


@click.command("recover")
@click.argument("save", type=FILE)
@campaign_option
def command(save: Path) -> None:
    """Make a new save from the last good state in a damaged save's history, and print its path."""
    campaign = chosen_campaign()
    table = Table.recover(campaign.locate_save(save), campaign)
    with Fight(table):
        click.echo(plain(str(table.record.path)))
