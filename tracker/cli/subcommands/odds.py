from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tracker.analysis.loading import fight_in
from tracker.analysis.odds.calculate import calculate
from tracker.analysis.odds.matchup import supposed
from tracker.analysis.odds.outcomes import Odds
from tracker.cli.columns import columns
from tracker.cli.options import (
    FILE,
    campaign_option,
    chosen_campaign,
    json_option,
    print_json,
    rule_option,
    warn,
)
from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.commands.params import HeldCard
from tracker.engine.core.roster import find
from tracker.engine.core.words import shorten
from tracker.storage.files import refuse

if TYPE_CHECKING:
    from tracker.engine.clash.state import Fighter

NO_CARD = "-"


@click.command("odds")
@click.argument("file", type=FILE)
@click.argument("fighter")
@click.argument("card")
@click.argument("opponent")
@click.argument("answer")
@click.option("--now", is_flag=True, help="From the bars as they stand, and not from full ones.")
@rule_option
@json_option
@campaign_option
def command(
    file: Path,
    fighter: str,
    card: str,
    opponent: str,
    answer: str,
    now: bool,
    rules: tuple[str, ...],
    as_json: bool,
) -> None:
    """The odds of one clash: FIGHTER's CARD against OPPONENT's ANSWER, which is - for no card."""
    battle, warnings = fight_in(file, chosen_campaign(), rules)
    if not isinstance(battle, ClashBattle):
        why = f"A {battle.system.name} fight has no clashes. The app shows an attack's odds as you aim it"
        raise refuse(file, f"{why}, and `simulate` gives the whole fight's.")
    warn(warnings)
    first, second = find(battle, fighter), find(battle, opponent)
    cards = _card(battle, first, card), None if answer == NO_CARD else _card(battle, second, answer)
    odds = calculate(supposed(battle, first, cards[0], second, cards[1], full=not now))
    assert odds is not None
    result = {
        "fighters": [_side(odds, 0, first, cards[0]), _side(odds, 1, second, cards[1])],
        "exact": odds.samples is None,
        "samples": odds.samples,
        "reminders": sorted(odds.reminders),
    }
    if as_json:
        print_json(result)
    else:
        click.echo("\n".join(_report(battle, result, now)))


def _card(battle: ClashBattle, fighter: "Fighter", word: str) -> str:
    return HeldCard().read(battle, word, [fighter]).card or ""


def _side(odds: Odds, number: int, fighter: "Fighter", card: str | None) -> dict[str, Any]:
    losses = sorted(odds.bars[2 * number].losses.items())
    return {
        "name": fighter.name,
        "card": card,
        **odds.figures(number)._asdict(),
        "error": odds.errors(number)._asdict(),
        "hp_losses": {str(loss): round(chance, 12) for loss, chance in losses},
    }


def _report(battle: ClashBattle, result: dict[str, Any], now: bool) -> Iterator[str]:
    def figure(side: dict[str, Any], key: str) -> str:
        value, error = side[key], side["error"][key]
        if key.startswith("expected"):
            return f"{value:.2f}" + (f" ±{max(error, 0.01):.2f}" if error else "")
        shown = "<0.1%" if 0 < value < 0.001 else ">99.9%" if 0.999 < value < 1 else f"{value:.1%}"
        return shown + (f" ±{max(100 * error, 0.1):.1f}" if error else "")

    for side in result["fighters"]:
        card = battle.cards[side["card"]] if side["card"] else None
        dice = ", ".join(die.label for die in card.dice) if card else ""
        yield f"{side['name']}: {card.name if card else 'no card'}" + (f" ({dice})" if dice else "")
    yield ""
    rows = [
        [shorten(side["name"], 20), *(figure(side, key) for key in side["error"])]
        for side in result["fighters"]
    ]
    yield from columns(("Fighter", "Loses HP", "Loses Stagger", "Staggered", "Killed"), rows)
    yield ""
    bars = "the bars as they stand" if now else "full bars"
    if result["exact"]:
        yield f"Exact, from {bars}. A loss is the mean over every outcome."
    else:
        yield f"Sampled from {bars}, as there are too many outcomes to count."
        yield f"It played {result['samples']:,} clashes, and ± is the error at 95% confidence."
    yield from (f"Ignored the reminder: {text}" for text in result["reminders"])
