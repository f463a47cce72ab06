from pathlib import Path

import click

from tracker.cli.options import FILE, campaign_option, chosen_campaign
from tracker.cli.subcommands.open import require_terminal


@click.command("view")
@click.argument("save", type=FILE, required=False)
@campaign_option
def command(save: Path | None) -> None:
    """Show the players' screen, read-only, following SAVE live; by default, whichever fight the GM plays."""
    from tracker.ui.launch import launch
    from tracker.ui.screens.watch import WatchPage

    campaign = chosen_campaign()
    if save is None and not campaign.saved_fights():
        raise click.UsageError(f"There is no save in {campaign.saves}. Start a fight first, or name a save.")
    page = WatchPage(campaign.locate_save(save) if save else None, campaign)
    require_terminal()
    launch(campaign, page)
