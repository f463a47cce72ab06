import click

from tracker.api import Fight
from tracker.cli.options import campaign_option, chosen_campaign, json_option
from tracker.cli.subcommands.run import play_input
from tracker.engine.core.errors import Refusal
from tracker.engine.core.words import unknown
from tracker.engine.systems import NAMES, system_named
from tracker.table import Table


@click.command("party")
@click.argument("party")
@click.option(
    "--system", type=click.Choice(NAMES, case_sensitive=False), help="If two systems have such a party."
)
@json_option
@campaign_option
def command(party: str, system: str | None, as_json: bool) -> None:
    """Apply typed commands from standard input to a party's sheet, between fights."""
    campaign = chosen_campaign()
    libraries = {name: campaign.library(system_named(name)) for name in ([system] if system else NAMES)}
    found = {name: draft for name, library in libraries.items() if (draft := library.find("parties", party))}
    if not found:
        raise Refusal(
            unknown("party", party, (id for one in libraries.values() for id in one.names("parties")))
        )
    if len(found) > 1:
        raise Refusal(f"{' and '.join(found)} each have such a party. Say which with --system.")
    [(name, draft)] = found.items()
    with Fight(Table.party_sheet(system_named(name), draft.id, campaign)) as sheet:
        play_input(sheet, as_json)
