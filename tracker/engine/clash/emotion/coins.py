"""Emotion coins (C20)."""

from collections import Counter
from typing import TYPE_CHECKING

from tracker.engine.clash.events import CoinsGained
from tracker.engine.clash.state import Clash, Fighter

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

FOR_A_DEATH = 3


def gain(
    battle: "ClashBattle",
    fighter: Fighter,
    amount: int,
    negative: bool = False,
    cause: str = "",
    fallen: str | None = None,
) -> int:
    """Adds coins, or takes them away if `amount` is below 0. Gives the change."""
    change = amount if amount > 0 else max(amount, -(fighter.negative if negative else fighter.positive))
    if not change:
        return 0
    if negative:
        fighter.negative += change
    else:
        fighter.positive += change
    fighter.earned += change
    battle.fight.sides[fighter.side].earned += change
    if battle.logged:
        battle.emit(CoinsGained(fighter.id, change, negative, cause, fallen))
    return change


def for_a_win(battle: "ClashBattle", winner: Fighter, loser: Fighter) -> None:
    """The line that says who won is all that the log needs."""
    sides = battle.fight.sides
    winner.positive += 1
    winner.earned += 1
    sides[winner.side].earned += 1
    loser.negative += 1
    loser.earned += 1
    sides[loser.side].earned += 1


def for_the_cards(battle: "ClashBattle", clash: Clash) -> None:
    """With `coins_per = "card"`: of two fighters, the one that won more pairs has won."""
    leads: Counter[tuple[str, str]] = Counter()
    for pair in clash.pairs:
        if pair.second and pair.won:
            leads[pair.first.fighter, pair.second.fighter] += 1 if pair.won == 1 else -1
    for ids, lead in leads.items():
        winner, loser = (battle.by_id.get(id) for id in (ids if lead > 0 else ids[::-1]))
        if lead and winner and loser:
            for_a_win(battle, winner, loser)


def for_a_death(battle: "ClashBattle", victim: Fighter, killer: Fighter | None) -> None:
    if killer and killer.side != victim.side:
        gain(battle, killer, FOR_A_DEATH, cause="a kill", fallen=victim.id)
    for ally in battle.standing(victim.side):
        gain(battle, ally, FOR_A_DEATH, negative=True, cause="an ally fell", fallen=victim.id)
