"""Attacks and spells."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Choice, Depends, Param, Someone, any_number, unquote
from tracker.engine.core.state import Option
from tracker.engine.core.words import fold, unknown
from tracker.engine.zones import policy
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands.params import RIDER, actor
from tracker.engine.zones.content.describe import ability_text
from tracker.engine.zones.content.terms import Part, Status
from tracker.engine.zones.rules import attacks, strikes, turns
from tracker.engine.zones.rules.attacks import UNARMED, Key, ability_at, repertoire
from tracker.engine.zones.state import ZonesFighter

commands = Commands()


class SomeAbility(Param):
    """An attack or a spell: the actor's own before any other of that name."""

    name: str = "ABILITY"
    tables: tuple[str, ...] = ("attacks", "spells", "actions", "passives")

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Key:
        assert isinstance(battle, ZonesBattle)
        text = unquote(word)
        own = [key for key in (*repertoire(battle, earlier[0]), UNARMED) if key[0] in self.tables]
        by_id = {fold(key[1]): key for key in reversed(own)}
        by_name = {fold(ability_at(battle.content, key).name): key for key in reversed(own)}
        if key := ({"unarmed": UNARMED} | by_name | by_id).get(fold(text)):
            return key
        for table in (table for table in self.tables if table != "passives"):
            if text in battle.content.table(table) or battle.load_library().find(table, text):
                return table, battle.fetch(table, text)
        raise Refusal(f"{earlier[0].name}: " + unknown(self.name.lower(), text, (id for _, id in own)))

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        assert isinstance(battle, ZonesBattle)
        return [
            self._option(battle, earlier[0], key)
            for key in repertoire(battle, earlier[0])
            if key[0] in self.tables
        ]

    def _option(self, battle: ZonesBattle, fighter: ZonesFighter, key: Key) -> Option:
        ability, reason = ability_at(battle.content, key), attacks.unable(battle, fighter, key)
        return Option(key[1], ability.name, reason.text if reason else ability_text(ability))


def _targets(battle: ZonesBattle, fighter: ZonesFighter, key: Key | None = None) -> list[ZonesFighter]:
    return policy.ranked(battle, fighter, key or attacks.usual_attack(battle, fighter))


_ONE_OFFS = (
    any_number("What is added to the check?", "mod"),
    any_number("What is added to the damage?", "extra"),
    RIDER,
    Choice(name="0", ask="With HR 0?", among=("0",), keyword="hr", optional=True),
)


@commands.add(
    "attack",
    "Attack or cast; `mod`, `extra` and `inflict` add to this one's check, damage and effect, and "
    "`hr 0` leaves out the High Roll",
    actor("Who attacks?"),
    Someone(name="TARGET", ask="At whom?", several=True, among=_targets),
    SomeAbility(ask="With what?", optional=True),
    *_ONE_OFFS,
)
def attack(
    battle: ZonesBattle,
    fighter: ZonesFighter,
    targets: list[ZonesFighter],
    key: Key | None,
    plus: int | None,
    extra: int | None,
    rider: Status | Part | None,
    high_roll: str | None,
) -> None:
    key = key or attacks.usual_attack(battle, fighter, targets)
    ability = ability_at(battle.content, key)
    # A spell that needs no check, such as a healing one, is of use between fights too.
    with turns.turn_of(battle, fighter, optional=not ability.rolls):
        if key not in (*repertoire(battle, fighter), UNARMED):
            battle.forbid(f"{fighter.name} does not have {ability.name}.")
        one_off = strikes.OneOff(plus or 0, extra or 0, rider, no_high_roll=high_roll is not None)
        strikes.use(battle, fighter, key, targets, one_off)


@commands.add(
    "dual",
    "Attack with two weapons of one category: two attacks, each with HR 0, on one target or on two",
    actor("Who attacks?"),
    Someone(name="TARGET", ask="At whom?", several=True, among=_targets),
)
def dual(battle: ZonesBattle, fighter: ZonesFighter, targets: list[ZonesFighter]) -> None:
    if not (pair := attacks.two_weapons(battle, fighter)):
        raise Refusal(
            f"{fighter.name} needs two one-handed attacks with the same `category`, and no shield. "
            "For any other two, add `hr 0` to each `attack`, and put `free` before the second."
        )
    if len(targets) > 2:
        raise Refusal("Two weapons reach two targets at most.")
    with turns.turn_of(battle, fighter):
        battle.check(attacks.out_of_reach(battle, fighter, pair[1], targets[-1]))
        strikes.use(battle, fighter, pair[0], targets[:1], strikes.OneOff(no_high_roll=True))
        battle.then(strikes.SecondWeapon(fighter.id, pair[1][1], targets[-1].id))


def _target(battle: ZonesBattle, _: ZonesFighter, key: Key) -> Param:
    ability = ability_at(battle.content, key)
    hostile = ability.aim == "enemy"
    ask, optional = "At whom?" if hostile else "On whom?", ability.battlefield or not hostile
    return Someone(name="TARGET", ask=ask, several=True, optional=optional, among=_targets)


_TARGETS = Depends(name="TARGET", ask="On whom?", on=_target, optional=True)


@commands.add(
    "use",
    "`attack` with the attack or spell named first; with no target, on oneself or the whole battlefield",
    actor("Who acts?"),
    SomeAbility(ask="With what?"),
    _TARGETS,
    *_ONE_OFFS,
)
@commands.add(
    "cast",
    "Cast a spell; with no target, on oneself or the whole battlefield",
    actor("Who casts?"),
    SomeAbility(name="SPELL", ask="Which spell?", tables=("spells",)),
    _TARGETS,
    *_ONE_OFFS,
)
def use(
    battle: ZonesBattle, fighter: ZonesFighter, key: Key, targets: list[ZonesFighter] | None, *one_offs: Any
) -> None:
    ability = ability_at(battle.content, key)
    if not targets and ability.battlefield:
        targets = attacks.reachable(battle, fighter, key)
        if not targets:
            raise Refusal(f"There is nobody for {ability.name} to reach.")
    attack(battle, fighter, targets or [fighter], key, *one_offs)
