"""A sensible turn for either side: each possible action is priced in HP, and the dearest is taken.

It spends no Fabula or Ultima Points, and draws nothing from the fight's chance, so a step that it took
can be taken again for a point.
"""

from typing import TYPE_CHECKING

from tracker.engine.core import offers
from tracker.engine.core.content.fields import SIDES
from tracker.engine.core.encounters import patterns
from tracker.engine.core.encounters.events import PassedOver
from tracker.engine.core.events import Did
from tracker.engine.zones import choices, worths
from tracker.engine.zones.content.abilities import Payload
from tracker.engine.zones.prospects import Means, Outlook, prospect_if_reached
from tracker.engine.zones.rules import attacks, turns
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle


def play_sensibly(battle: "ZonesBattle") -> None:
    """One turn of a simulated fight, with every "you may" of both sides decided as it comes."""
    battle.fight.app_decides = list(SIDES)
    if battle.fight.offers and any([offers.take_wise_ones(battle, side) for side in SIDES]):  # noqa: C419
        return
    if battle.under_way and (fighter := turns.up(battle)):
        take_turn(battle, fighter)


def take_turn(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    if "actions" in battle.heard and turns.lost_action(battle, fighter):
        battle.then(turns.Pass(fighter.id))
        return
    turns.begin_turn(battle, fighter)
    act(battle, fighter)
    turns.finish_turn(battle, fighter)


def ranked(battle: "ZonesBattle", fighter: ZonesFighter, key: attacks.Key) -> list[ZonesFighter]:
    """Whom an ability could be meant for, the best target first and those out of its reach last."""
    means, required = Means.of(battle, key), attacks.required_target(battle, fighter, key)
    ability, outlook = means.ability, Outlook(battle, fighter)
    # With `force`, it may be an ability that the fighter lacks.
    place = next((at for at, one in enumerate(outlook.means) if one.key == key), None)

    def worth(target: ZonesFighter) -> tuple[bool, bool, float]:
        if means.hostile:
            known = outlook[target.id][place] if outlook.remembers and place is not None else None
            odds = known or prospect_if_reached(battle, fighter, means, target)
            price = worths.of_a_blow(battle, fighter, means, target, odds)
        else:
            price = need(battle, ability, target) + battle.effects.worth_of_hit(fighter, key, target)
        return not attacks.out_of_reach(battle, fighter, key, target), target is required, price

    return sorted(attacks.meant_for(battle, fighter, ability), key=worth, reverse=True)


def need(battle: "ZonesBattle", payload: Payload, ally: ZonesFighter) -> float:
    """How much good something would do, however slight the wound."""
    healed, restored = min(payload.heals, ally.max_hp - ally.hp), min(payload.restores, ally.max_mp - ally.mp)
    return sum(worth for worth, _ in worths.of_help(battle, payload, [ally])) + healed + restored


def act(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    if fighter.down:  # to something that came with the start of its turn
        return
    entry = patterns.entry_due(battle, fighter)
    if entry is None or (entry and not patterns.follow(battle, fighter, entry)):
        take = choices.best_choice(battle, fighter)
        take()
    elif not entry:
        battle.emit(Did(fighter.id, "passes"))


def play_part(battle: "ZonesBattle", fighter: ZonesFighter, id: str) -> bool:
    """One word of a pattern (E8): an attack, a spell, an action, or Guard."""
    tables = ("attacks", "spells", "actions")
    table = next((table for table in tables if id in battle.content.table(table)), None)
    if table is None:
        choices.guard(battle, fighter)
        return True
    if take := choices.best_use(battle, fighter, (table, id)):
        take()
        return True
    reason = attacks.unable(battle, fighter, (table, id))
    why_not = reason.text if reason else "There is nobody in reach to use it on."
    battle.emit(PassedOver(fighter.id, attacks.ability_at(battle.content, (table, id)).name, why_not))
    return False
