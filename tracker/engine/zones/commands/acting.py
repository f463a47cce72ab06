"""Who acts, and the actions that are no attack."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tracker.engine.core import offers
from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands, Retake
from tracker.engine.core.commands.auto import auto_command
from tracker.engine.core.content.fields import SIDES
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.params import Choice, Number, Someone, Text, any_number
from tracker.engine.core.state import Option
from tracker.engine.core.turns import up_first
from tracker.engine.effects.turns import add_dismiss
from tracker.engine.zones import policy
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands.params import DAMAGE_TYPE, TwoAttributes, actor, allies, foes
from tracker.engine.zones.content.describe import effect_text
from tracker.engine.zones.content.terms import (
    DAMAGE_TYPES,
    SIMPLE_STATUSES,
    STATUS_ALIASES,
    TYPE_ALIASES,
    Status,
)
from tracker.engine.zones.events import Toward
from tracker.engine.zones.rules import actions, protection, retakes, turns
from tracker.engine.zones.state import ZonesFighter
from tracker.engine.zones.worths import best_pair

commands = Commands()


def _yet_to_act(battle: ZonesBattle) -> list[ZonesFighter]:
    """Whoever is up comes last, as it needs no picking."""
    ready = [fighter for fighter in up_first(battle) if fighter.turns_left]
    side = [fighter for fighter in ready[1:] if fighter.side == ready[0].side]
    return side + [fighter for fighter in ready[1:] if fighter.side != ready[0].side] + ready[:1]


@commands.add("turn", "Pick who acts now", Someone(ask="Who acts now?", among=_yet_to_act))
def turn(battle: ZonesBattle, fighter: ZonesFighter) -> None:
    turns.ready(battle)
    if not fighter.turns_left:
        raise Refusal(f"{fighter.name} has no turn left this round. `force` before an action gives it one.")
    battle.fight.chosen = fighter.id
    battle.emit(Did(fighter.id, "is up"))


@auto_command(commands, "Let the app take the enemies' next turn")
def auto(battle: ZonesBattle, fighters: list[ZonesFighter], by_name: bool) -> None:
    """One turn at a time, so that a villain can spend a point on any of its checks."""
    sides = [side for side in SIDES if any(fighter.side == side for fighter in fighters)]
    with retakes.prelude(battle):
        battle.fight.app_decides = list(sides)
        if taken := [side for side in sides if offers.take_wise_ones(battle, side)]:
            battle.settle()
    if battle.fight.question or battle.fight.result:
        return
    turns.ready(battle)
    up = battle.active()
    if up is None:
        raise Refusal("Everyone has acted. `next` ends the round.")
    fighter = up if any(one is up for one in fighters) else fighters[0] if by_name else None
    battle.fight.app_decides = list(sides)
    if fighter is None:
        if not taken:
            battle.note(f"It is {up.name}'s turn first.")
    elif fighter.turns_left and turns.lost_action(battle, fighter):
        battle.then(turns.Pass(fighter.id))
    else:
        with turns.turn_of(battle, fighter):
            policy.act(battle, fighter)


offers.add_accept(commands, retakes.with_offer)
add_dismiss(commands)


@commands.add(
    "guard",
    "Resist every damage type until the next turn, and cover an ally against melee",
    actor("Who guards?"),
    Someone(name="ALLY", ask="Covering whom?", among=allies, optional=True),
)
def guard(battle: ZonesBattle, fighter: ZonesFighter, ally: ZonesFighter | None) -> None:
    with turns.turn_of(battle, fighter):
        actions.guard(battle, fighter, None if ally is fighter else ally)


@commands.add(
    "protect",
    "Take the next attack or spell in an ally's place or, with `now`, the one just made; it takes no turn",
    actor("Who protects?"),
    Someone(name="ALLY", ask="Protecting whom?", among=allies),
    Choice(name="now", ask="From the attack just made?", among=("now",), optional=True),
)
def protect(battle: ZonesBattle, fighter: ZonesFighter, ally: ZonesFighter, now: str | None) -> Retake | None:
    if now:
        return protection.protect_now(battle, fighter, ally)
    battle.check(protection.against_protecting(fighter), protection.against_standing_by(fighter, ally))
    protection.stand_ready(battle, fighter, ally)
    battle.emit(Toward(fighter.id, "stands ready to protect", ally.id))
    return None


@commands.add(
    "hinder",
    f"Make a check against {actions.HINDER_DIFFICULTY} to give a status",
    actor("Who hinders?"),
    Someone(name="TARGET", ask="Hinder whom?", among=foes),
    Choice(name="STATUS", ask="With which status?", among=SIMPLE_STATUSES, aliases=STATUS_ALIASES),
    TwoAttributes(optional=True),
)
def hinder(
    battle: ZonesBattle, fighter: ZonesFighter, target: ZonesFighter, status: Status, pair: str | None
) -> None:
    with turns.turn_of(battle, fighter):
        battle.check(turns.out_of_the_fight(target), actions.forbidden(battle, fighter, "hinder"))
        battle.then(actions.Hinder(fighter.id, target.id, status, pair or best_pair(battle, fighter)))


def _least_known(battle: ZonesBattle, fighter: ZonesFighter) -> list[ZonesFighter]:
    return sorted(foes(battle, fighter), key=lambda foe: foe.known)


@commands.add(
    "study",
    "Roll INS + INS to show the players an enemy's numbers: more at 10, 13 and 16",
    actor("Who studies?"),
    Someone(name="TARGET", ask="Study whom?", among=_least_known),
)
def study(battle: ZonesBattle, fighter: ZonesFighter, target: ZonesFighter) -> None:
    with turns.turn_of(battle, fighter):
        battle.check(actions.forbidden(battle, fighter, "study"))
        battle.then(actions.Study(fighter.id, target.id))


def _consumables(battle: ZonesBattle, _: ZonesFighter) -> Iterator[Option]:
    held = battle.content.inventory
    yield from (Option(id, item.name, f"{item.ip} IP: {effect_text(item)}") for id, item in held.items())
    yield from (
        Option(id, name) for id, name in battle.load_library().names("consumables").items() if id not in held
    )


class _Consumable(Choice):
    """One from the library is fetched as it is named, so that the next prompts know what it does."""

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> str:
        id = super().read(battle, word, earlier)
        return battle.fetch("consumables", id) if battle.load_library().find("consumables", id) else id


def _recipients(battle: ZonesBattle, fighter: ZonesFighter, id: str) -> list[ZonesFighter]:
    item = battle.content.inventory[id]
    if actions.is_harmful(battle.content, id):
        return foes(battle, fighter)
    return sorted([fighter, *allies(battle, fighter)], key=lambda ally: -policy.need(battle, item, ally))


def _damage_types(battle: ZonesBattle, _: ZonesFighter, id: str, *__: object) -> list[Option]:
    item = battle.content.inventory[id]
    return [] if item.damage is None else [Option(kind, kind) for kind in item.types or DAMAGE_TYPES]


@commands.add(
    "inventory",
    "Spend IP on a remedy, an elixir, a tonic or an elemental shard, and use it",
    actor("Whose Inventory?"),
    _Consumable(name="ITEM", ask="Which item?", among=_consumables, aliases={"shard": "elemental_shard"}),
    Someone(name="TARGET", ask="On whom?", among=_recipients, optional=True),
    replace(
        DAMAGE_TYPE, among=_damage_types, aliases={str(kind): kind for kind in DAMAGE_TYPES} | TYPE_ALIASES
    ),
)
def inventory(
    battle: ZonesBattle, fighter: ZonesFighter, id: str, target: ZonesFighter | None, kind: str | None
) -> None:
    item = battle.content.inventory[id]
    if actions.is_harmful(battle.content, id) and not target:
        raise Refusal(f"TARGET is missing. Say whom {item.name} is used on.")
    with turns.turn_of(battle, fighter, optional=True):
        actions.consume(battle, fighter, id, target or fighter, kind)


@commands.add(
    "act",
    "Spend a turn on anything else",
    actor("Who acts?"),
    Text(ask="Doing what?", greedy=True, optional=True),
)
def act(battle: ZonesBattle, fighter: ZonesFighter, text: str | None) -> None:
    with turns.turn_of(battle, fighter):
        battle.emit(Did(fighter.id, f"acts: {text}" if text else "acts"))


@commands.add(
    "test",
    "Make a check of two attributes, against a DC if one is given; it takes no turn",
    Someone(ask="Who makes the check?", several=True, among=up_first),
    TwoAttributes(),
    Number(name="DC", ask="Against which DC?", optional=True),
    any_number("What is added?", "mod"),
)
def open_check(
    battle: ZonesBattle, fighters: list[ZonesFighter], pair: str, difficulty: int | None, plus: int | None
) -> None:
    if battle.fight.question:
        battle.require_play()
    battle.then(actions.OpenChecks([fighter.id for fighter in fighters], pair, difficulty, plus or 0))
