from pathlib import Path

import click

from tracker.cli.options import FILE, campaign_option, chosen_campaign
from tracker.engine.core.secrecy import GM, TABLE
from tracker.storage.files import refuse, replace
from tracker.table import Table
from tracker.writeup import markdown


@click.command("log")
@click.argument("save", type=FILE)
@click.option("--players", is_flag=True, help="Leave out what the players may not know.")
@click.option("--out", type=FILE, metavar="PATH", help="Write it to this new file, as UTF-8.")
@campaign_option
def command(save: Path, players: bool, out: Path | None) -> None:
    """Print a saved fight as Markdown."""
    campaign = chosen_campaign()
    with Table.watch(campaign.locate_save(save), campaign) as table:
        text = markdown(table.view(TABLE if players else GM))
    if out is None:
        click.echo(text, nl=False)
    elif out.exists():
        raise refuse(out, "It exists already, and is never written over. Choose another name.")
    else:
        try:
            replace(out, text)
        except OSError as error:
            raise refuse(out, f"It cannot be written: {error.strerror or error}.") from None
