"""Attacks and spells."""

from collections.abc import Sequence
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Depends, Param, Someone, unquote
from tracker.engine.core.state import Option
from tracker.engine.core.words import fold, unknown
from tracker.engine.zones import policy
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands.params import RIDER, actor, signed_number
from tracker.engine.zones.content.describe import ability_text
from tracker.engine.zones.content.terms import Part, Status
from tracker.engine.zones.rules import attacks, turns
from tracker.engine.zones.rules.attacks import UNARMED, Key, ability_at, repertoire
from tracker.engine.zones.rules.conditions import unable
from tracker.engine.zones.state import ZonesFighter

commands = Commands()


class SomeAbility(Param):
    """An attack or a spell: the actor's own before any other of that name."""

    name: str = "ABILITY"
    tables: tuple[str, ...] = ("attacks", "spells")

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Key:
        assert isinstance(battle, ZonesBattle)
        text = unquote(word)
        own = [key for key in (*repertoire(earlier[0]), UNARMED) if key[0] in self.tables]
        by_id = {fold(key[1]): key for key in reversed(own)}
        by_name = {fold(ability_at(battle.content, key).name): key for key in reversed(own)}
        if key := ({"unarmed": UNARMED} | by_name | by_id).get(fold(text)):
            return key
        for table in self.tables:
            if text in battle.content.table(table) or battle.shelf().find(table, text):
                return table, battle.fetch(table, text)
        raise Refusal(f"{earlier[0].name}: " + unknown(self.name.lower(), text, (id for _, id in own)))

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        assert isinstance(battle, ZonesBattle)
        fighter = earlier[0]
        own = {
            key[1]: ability_at(battle.content, key) for key in repertoire(fighter) if key[0] in self.tables
        }
        return [Option(id, one.name, unable(fighter, one) or ability_text(one)) for id, one in own.items()]


def usual_attack(battle: ZonesBattle, fighter: ZonesFighter, targets: Sequence[ZonesFighter] = ()) -> Key:
    """Its first attack that the rules allow, or else its first."""
    keys = [key for key in repertoire(fighter) if key[0] == "attacks"]
    allowed = (
        k for k in keys if not attacks.objection(battle, fighter, ability_at(battle.content, k), targets)
    )
    return next(allowed, keys[0])


def _targets(battle: ZonesBattle, fighter: ZonesFighter, key: Key | None = None) -> list[ZonesFighter]:
    return policy.ranked(battle, fighter, ability_at(battle.content, key or usual_attack(battle, fighter)))


_ONE_OFFS = (
    signed_number("What is added to the check?", "mod"),
    signed_number("What is added to the damage?", "extra"),
    RIDER,
)


@commands.add(
    "attack",
    "Attack, or cast a spell; `mod`, `extra` and `inflict` add to this one's check, damage and effect",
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
) -> None:
    key = key or usual_attack(battle, fighter, targets)
    ability = ability_at(battle.content, key)
    # A spell that needs no check, such as a healing one, is of use between fights too.
    with turns.turn_of(battle, fighter, optional=not ability.rolls):
        if key not in (*repertoire(fighter), UNARMED):
            battle.forbid(f"{fighter.name} does not have {ability.name}.")
        if ability.aim == "enemy" and any(target is fighter for target in targets):
            battle.forbid(f"{fighter.name} would be its own target.")
        attacks.use(battle, fighter, key, targets, plus or 0, extra or 0, rider)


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
        targets = attacks.meant_for(battle, fighter, ability)
        if not targets:
            raise Refusal(f"There is nobody for {ability.name} to reach.")
    attack(battle, fighter, targets or [fighter], key, *one_offs)
