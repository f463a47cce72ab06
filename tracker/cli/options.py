"""What the subcommands share."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from tracker.storage.campaign import Campaign

FILE = click.Path(path_type=Path, dir_okay=False, readable=False)


def _remember(ctx: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder is not None:
        ctx.meta["campaign"] = folder


#: It is taken before the subcommand or after it.
campaign_option = click.option(
    "--campaign",
    metavar="FOLDER",
    type=click.Path(path_type=Path, file_okay=False),
    callback=_remember,
    expose_value=False,
    help="The folder with content/ and saves/. By default this one if it has both, else your data folder.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
seed_option = click.option(
    "--seed", type=click.IntRange(-(2**63), 2**63 - 1), metavar="N", help="The same seed gives the same dice."
)
rule_option = click.option(
    "--rule", "rules", multiple=True, metavar="NAME=VALUE", help="Try one of the rules' switches. Repeatable."
)


def campaign_folder() -> Path | None:
    folder: Path | None = click.get_current_context().meta.get("campaign")
    return folder


def chosen_campaign() -> "Campaign":
    from tracker.storage.campaign import Campaign

    return Campaign.find(campaign_folder())


def print_json(result: object) -> None:
    click.echo(json.dumps(result, indent=2, ensure_ascii=False))


def warn(warnings: Iterable[object]) -> None:
    for warning in warnings:
        click.echo(f"warning: {warning}", err=True)
