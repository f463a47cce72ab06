import sys
from pathlib import Path

import click

from tracker.cli.options import campaign_option, chosen_campaign, json_option, print_json
from tracker.engine.core.words import plain, unknown
from tracker.importers.decoding import ENCODINGS, is_encoding
from tracker.importers.importing import import_files, usual_folder
from tracker.importers.report import HEADINGS, Report
from tracker.importers.sheets.template import TEMPLATE_NAME, write_template
from tracker.storage.campaign import Campaign

_STEPS = 100
_STAGES_SHOWN = 10


@click.command("import")
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--out",
    metavar="FOLDER",
    type=click.Path(path_type=Path, file_okay=False),
    help="Where the content files go. By default, content/imported in the campaign.",
)
@click.option(
    "--party", metavar="ID", help="The party that stages are played against. By default, the first."
)
@click.option(
    "--encoding",
    metavar="NAME",
    help=f"Read text files in this encoding, in place of a guess: {', '.join(ENCODINGS)} or another.",
)
@click.option(
    "--template",
    metavar="[FILE]",
    type=click.Path(path_type=Path),
    is_flag=False,
    flag_value=TEMPLATE_NAME,
    help=f"Write a spreadsheet to fill in, by default {TEMPLATE_NAME}, and import nothing.",
)
@json_option
@campaign_option
def command(
    paths: tuple[Path, ...],
    out: Path | None,
    party: str | None,
    encoding: str | None,
    template: Path | None,
    as_json: bool,
) -> None:
    """Turn spreadsheets of cards, Library of Ruina's XML and Fultimator exports into content files."""
    if bool(paths) == bool(template):
        raise click.UsageError("Give the files or folders to import, or else --template.")
    if encoding is not None and not is_encoding(encoding):
        raise click.BadParameter(unknown("encoding", encoding, ENCODINGS), param_hint="--encoding")
    if template:
        click.echo(plain(f"Wrote {write_template(template)}. Fill it in, and import it."))
        return
    campaign = chosen_campaign()
    with click.progressbar(
        length=_STEPS, label="Importing", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        report = import_files(
            paths,
            out or usual_folder(campaign),
            campaign,
            party,
            lambda share, _: bar.update(int(share * _STEPS) - bar.pos),
            dict.fromkeys(paths, encoding) if encoding else None,
        )
        bar.update(_STEPS - bar.pos)
    # What matters most comes last, where the eye is when the command ends.
    for note in sorted(report.notes, key=lambda note: [*reversed(HEADINGS)].index(note.kind)):
        click.echo(f"warning: {note}", err=True)
    for error in report.errors:
        click.echo(f"error: {error}", err=True)
    if as_json:
        print_json(report.as_json())
    else:
        _print(report, campaign)
    click.get_current_context().exit(1 if report.errors else 0)


def _print(report: Report, campaign: Campaign) -> None:
    lines = report.summary()
    lines += [f"Warnings: {report.tally()}."] if report.notes else []
    lines += [f"Stages are set against {report.party}. --party chooses another."] if report.party else []
    lines += ["An encoding was guessed. --encoding NAME overrules it."] if report.guessed_encodings else []
    lines += [f"The files are in {report.out}."] if report.files else []
    if report.files and not report.out.resolve().is_relative_to(campaign.content):
        lines.append(f"To use them in fights, move that folder into {campaign.content}.")
    lines += [
        f"To play {stage.name}: battle-tracker {stage.path.stem}" for stage in report.stages[:_STAGES_SHOWN]
    ]
    click.echo("\n".join(map(plain, lines)))
