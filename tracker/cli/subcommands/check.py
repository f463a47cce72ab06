from pathlib import Path

import click

from tracker.cli.options import campaign_option, chosen_campaign, json_option, print_json, warn
from tracker.engine.core.words import counted, plain
from tracker.storage.checking import Findings, check


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--read-back", is_flag=True, help="Say how each automatic sentence was understood.")
@json_option
@campaign_option
def command(paths: tuple[Path, ...], read_back: bool, as_json: bool) -> None:
    """Report every error and warning in files or folders, and which effects are automatic."""
    findings = check(paths, chosen_campaign())
    warn(findings.warnings)
    for error in findings.errors:
        click.echo(f"error: {error}", err=True)
    if as_json:
        print_json(_report(findings))
    else:
        _print(findings, read_back)
    click.get_current_context().exit(1 if findings.errors else 0)


def _report(findings: Findings) -> dict[str, object]:
    return {
        "errors": [str(error) for error in findings.errors],
        "warnings": [str(warning) for warning in findings.warnings],
        "effects": [
            {
                "text": verdict.text,
                "automatic": verdict.automatic,
                "reads_as": verdict.reads_as(),
                "hint": verdict.hint,
                "file": file,
                "place": place,
            }
            for file, place, verdict in findings.effects
        ],
    }


def _print(findings: Findings, read_back: bool) -> None:
    for _, place, verdict in findings.effects:
        click.echo(plain(f"{'automatic' if verdict.automatic else 'reminder '}  {place}: {verdict.text}"))
        if read_back and (understood := verdict.reads_as()):
            click.echo(plain(f"           reads as: {understood}"))
    automatic = sum(verdict.automatic for _, _, verdict in findings.effects)
    counts = [counted(len(findings.errors), "error"), counted(len(findings.warnings), "warning")]
    if findings.effects:
        counts.append(f"{automatic} of {counted(len(findings.effects), 'effect')} automatic")
    click.echo(f"{counted(findings.files, 'file')}: {', '.join(counts)}.")
