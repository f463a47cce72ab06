"""Attacks and spells: who can be reached, what is rolled, and what a hit does."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import counted
from tracker.engine.zones.content.abilities import Ability, Attack, Spell
from tracker.engine.zones.content.tables import ZonesContent
from tracker.engine.zones.content.terms import Part, Status, Zone
from tracker.engine.zones.events import Aimed, Reminded, Toward, Used
from tracker.engine.zones.rules import field
from tracker.engine.zones.rules.checks import new_throw, record, roll_check
from tracker.engine.zones.rules.conditions import unable
from tracker.engine.zones.rules.hits import Hit, land, pay
from tracker.engine.zones.state import Check, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: An attack or a spell, as its content table and its id.
Key = tuple[str, str]

UNARMED: Key = ("attacks", "unarmed_strike")
_UNARMED = Attack.model_construct(name="Unarmed Strike", using="punch")


def ability_at(content: ZonesContent, key: Key) -> Ability:
    ability: Ability | None = content.table(key[0]).get(key[1])
    return ability or _UNARMED


def repertoire(fighter: ZonesFighter) -> list[Key]:
    """A fighter's attacks, then its spells. With no attack, it strikes unarmed."""
    attacks = [("attacks", id) for id in fighter.attacks] or [UNARMED]
    return attacks + [("spells", id) for id in fighter.spells]


def meant_for(battle: "ZonesBattle", user: ZonesFighter, ability: Ability) -> list[ZonesFighter]:
    """All whom an ability is the kind to be used on."""
    if ability.aim == "self":
        return [user]
    return battle.standing(OPPOSITE[user.side] if ability.aim == "enemy" else user.side)


def zone_for(user: ZonesFighter, ability: Ability, target: ZonesFighter) -> Zone:
    """Where an ability is used from: melee takes its user to the target."""
    return target.zone if ability.range == "melee" and not ability.battlefield else user.zone


def accuracy(user: ZonesFighter, ability: Ability, zone: Zone) -> int:
    """All that is added to the check. The opposing backline helps attacks, and not spells."""
    if isinstance(ability, Spell):
        return ability.accuracy + user.magic_bonus
    return ability.accuracy + user.accuracy_bonus + (user.footing(zone) < 0)


def defense_against(target: ZonesFighter, ability: Ability) -> int:
    return target.defense if ability.against == "defense" else target.magic_defense


def high_roll(ability: Ability, check: Check) -> int:
    return check.high_roll if ability.high_roll else 0


def bearer(battle: "ZonesBattle", user: ZonesFighter, target: ZonesFighter) -> ZonesFighter:
    """Who takes what is aimed at a target: its protector, if a foe aims it."""
    return (user.side != target.side and field.protector_of(battle, target)) or target


def out_of_reach(
    battle: "ZonesBattle", user: ZonesFighter, ability: Ability, target: ZonesFighter
) -> str | None:
    """Why an ability cannot be aimed at a target, if it cannot."""
    if target.down and battle.under_way:
        return f"{target.name} is out of the fight."
    if ability.aim == "self" and target is not user:
        return f"{ability.name} works on its user alone."
    if ability.range != "melee" or ability.battlefield:
        return None
    if reason := field.stuck(user, target.zone):
        return f"{target.name} is in the {target.zone}. {reason}"
    if user.side != target.side and (guard := field.cover_of(battle, target)):
        return f"{guard.name} covers {target.name} against melee."
    return None


def objection(
    battle: "ZonesBattle", user: ZonesFighter, ability: Ability, targets: Sequence[ZonesFighter]
) -> str | None:
    """What the rules have against this use of an ability, if anything."""
    if len(targets) > ability.most_targets:
        return f"{ability.name} takes {counted(ability.most_targets, 'target')} at most."
    if len({zone_for(user, ability, target) for target in targets}) > 1:
        return f"{ability.name} is melee, so its targets must share a zone."
    reasons = (out_of_reach(battle, user, ability, target) for target in targets)
    return unable(user, ability, len(targets)) or next(filter(None, reasons), None)


def use(
    battle: "ZonesBattle",
    user: ZonesFighter,
    key: Key,
    targets: Sequence[ZonesFighter],
    plus: int = 0,
    extra: int = 0,
    rider: Status | Part | None = None,
) -> None:
    """Moves, pays, and queues the roll."""
    ability = ability_at(battle.content, key)
    if reason := objection(battle, user, ability, targets):
        battle.forbid(reason)
    field.move(battle, user, zone_for(user, ability, targets[0]))
    pay(battle, user, "mp", ability.cost(len(targets)))
    battle.then(Strike(user.id, *key, [target.id for target in targets], plus, extra, rider))


@tagged("zones.strike")
class Strike(Task):
    """One roll against all of an ability's targets."""

    fighter: str
    table: str
    ability: str
    targets: list[str]
    #: For this use alone: added to the check, added to the damage, and a status or a Seal.
    plus: int = 0
    extra: int = 0
    rider: Status | Part | None = None

    def run(self, battle: "ZonesBattle") -> None:
        user = battle.by_id.get(self.fighter)
        targets = [battle.by_id[id] for id in self.targets if id in battle.by_id]
        if not (user and targets):
            return
        key = (self.table, self.ability)
        ability = ability_at(battle.content, key)
        rolls, ability = ability.rolls, ability.with_more(self.extra, self.rider)
        if rolls:
            landed = self._roll(battle, user, ability, targets)
        else:
            landed = True
            battle.emit(Used(user.id, *key))
            for target in targets:
                land(battle, ability, key, target, user)
        if landed:
            battle.events += (Reminded(text, user.id) for text in ability.reminders)
            if isinstance(ability, Spell) and ability.duration:
                battle.emit(Reminded(f"Duration: {ability.duration}", user.id))

    def _roll(
        self, battle: "ZonesBattle", user: ZonesFighter, ability: Ability, targets: list[ZonesFighter]
    ) -> bool:
        modifier = accuracy(user, ability, user.zone) + self.plus
        check = roll_check(battle, user, ability.roll, modifier, ability.name)
        seen = battle.fight.replay.seal_turns if battle.fight.replay else []
        new_throw(battle)
        verb = "casts" if isinstance(ability, Spell) else "attacks with"
        record(battle, check, verb, None, self.table, self.ability)
        landed, key = False, (self.table, self.ability)
        for aimed_at in targets:
            target = bearer(battle, user, aimed_at)
            if target.id in self.targets:  # nobody is hit twice by one roll
                target = aimed_at
            else:
                target.protecting = None
                battle.emit(Toward(target.id, "steps in for", aimed_at.id))
            defense = defense_against(target, ability)
            aimed = Aimed(target.id, check.meets(defense), ability.against, defense, user.id)
            if not aimed.hit or ability.damage is None:
                battle.emit(aimed)
            if aimed.hit:
                landed = True
                land(battle, ability, key, target, user, Hit(aimed, high_roll(ability, check), seen))
        return landed
