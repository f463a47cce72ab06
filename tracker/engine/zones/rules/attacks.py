"""Attacks, spells and actions: what a fighter has, what they cost, and whom they can reach."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.errors import Reason
from tracker.engine.core.state import Modifier
from tracker.engine.core.words import counted
from tracker.engine.zones.content.abilities import Ability, Attack
from tracker.engine.zones.content.tables import ZonesContent
from tracker.engine.zones.content.terms import Defense, Zone
from tracker.engine.zones.moments import Situation, Stat, WiderReach, word_of
from tracker.engine.zones.rules import field, stats
from tracker.engine.zones.rules.conditions import sealed_against
from tracker.engine.zones.rules.counters import too_dear
from tracker.engine.zones.rules.protection import protector_of
from tracker.engine.zones.state import ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

#: An attack, a spell or an action, as its content table and its id.
Key = tuple[str, str]

UNARMED: Key = ("attacks", "unarmed_strike")
_UNARMED = Attack.model_construct(name="Unarmed Strike", using="punch", category="brawling")
#: No skill raises multi past this, though an attack may have more of its own.
MAX_GAINED_MULTI = 3
#: Only what listens for one of these can give an ability more targets.
OF_TARGETS = frozenset({"multi", "more targets", "use"})


def ability_at(content: ZonesContent, key: Key) -> Ability:
    """With what its sentences say of its damage, its cost and its targets."""
    ability: Ability | None = content.abilities_met.get(key)
    if ability is None:
        profile = content.profile(*key)
        ability = content.abilities_met[key] = profile.entry if profile else _UNARMED
    return ability


def used_in(battle: "ZonesBattle", about: Situation) -> Ability:
    table = about.table if about.table in ("attacks", "spells", "actions", "passives") else "attacks"
    return ability_at(battle.content, (table or "attacks", about.ability or ""))


def weapons(fighter: ZonesFighter) -> list[Key]:
    """With no attack, it strikes unarmed."""
    return [("attacks", id) for id in fighter.attacks] or [UNARMED]


def repertoire(battle: "ZonesBattle", fighter: ZonesFighter) -> list[Key]:
    """A fighter's attacks, its spells, its actions, and those of its skills that take an action."""
    keys = weapons(fighter) + [("spells", id) for id in fighter.spells]
    keys += [("actions", id) for id in fighter.actions]
    return keys + [("passives", id) for id in fighter.passives if battle.content.profile("passives", id)]


def situation(user: ZonesFighter, key: Key, targets: Sequence[ZonesFighter] = ()) -> Situation:
    ids = [target.id for target in targets]
    return Situation(user.id, key[0], key[1], ids, ids)


def _changes(battle: "ZonesBattle", stat: Stat, user: ZonesFighter, key: Key) -> list[Modifier]:
    """Those that bear on any use of an ability."""
    return battle.modifiers(stat, user, about=situation(user, key)) if stat in battle.heard else []


def meant_for(battle: "ZonesBattle", user: ZonesFighter, ability: Ability) -> list[ZonesFighter]:
    """All whom an ability is the kind to be used on."""
    if ability.aim == "self":
        return [user]
    return battle.standing(OPPOSITE[user.side] if ability.aim == "enemy" else user.side)


def zone_for(user: ZonesFighter, ability: Ability, target: ZonesFighter) -> Zone:
    """Where an ability is used from: melee takes its user to the target."""
    return target.zone if ability.range == "melee" and not ability.battlefield else user.zone


def accuracy(user: ZonesFighter, ability: Ability, zone: Zone) -> int:
    """What is added to the check, but for effects. The opposing backline helps attacks alone."""
    if ability.TABLE == "attacks":
        return ability.accuracy + user.accuracy_bonus + (1 if user.footing(zone) < 0 else 0)
    return ability.accuracy + (user.magic_bonus if ability.TABLE == "spells" else 0)


def aimed_against(battle: "ZonesBattle", user: ZonesFighter, ability: Ability, about: Situation) -> Defense:
    if "against" in battle.heard and (changes := battle.modifiers("against", user, about=about)):
        return "defense" if word_of(changes[0]) == "defense" else "magic defense"
    return ability.against


def bearer(battle: "ZonesBattle", user: ZonesFighter, target: ZonesFighter) -> ZonesFighter:
    """Who takes what is aimed at a target: its protector, if a foe aims it."""
    protector = protector_of(battle, target) if user.side != target.side else None
    return protector or target


def usual_targets(battle: "ZonesBattle", user: ZonesFighter, key: Key) -> int:
    """The most targets that one use can have at no further price."""
    most = ability_at(battle.content, key).most_targets
    if "multi" not in battle.heard and "more targets" not in battle.heard:
        return most
    about = situation(user, key)
    multi = [most, *(one.amount for one in battle.modifiers("multi", user, about=about))]
    return _raised(max(multi), sum(one.amount for one in battle.modifiers("more targets", user, about=about)))


def _raised(multi: int, by: int) -> int:
    return max(multi, min(multi + by, MAX_GAINED_MULTI))


def most_targets(battle: "ZonesBattle", user: ZonesFighter, key: Key) -> int:
    """The same with a skill that it can pay for. Naming that many targets takes the skill."""
    most = usual = usual_targets(battle, user, key)
    if "use" in battle.heard:
        for option in battle.effects.wider_reach(user, situation(user, key)):
            most = max(most, option.multi, _raised(usual, option.more))
    return most


def reach_taken(battle: "ZonesBattle", user: ZonesFighter, key: Key, targets: int) -> WiderReach | None:
    """The skill that so many targets call for, if they call for one."""
    if targets < 2 or targets <= (usual := usual_targets(battle, user, key)):
        return None
    options = battle.effects.wider_reach(user, situation(user, key))
    return next((one for one in options if max(one.multi, _raised(usual, one.more)) >= targets), None)


def cost(battle: "ZonesBattle", user: ZonesFighter, key: Key, targets: int = 1) -> int:
    own = ability_at(battle.content, key).cost(targets)
    if own and "cost" in battle.heard:
        return max(0, own + stats.total(stats.terms(battle, "cost", user, situation(user, key))))
    return own


def is_hampered(battle: "ZonesBattle", user: ZonesFighter) -> bool:
    """If not, it is `unable` to use only what has a printed cost above its MP."""
    return bool(user.seals) or "unusable" in battle.heard or "cost" in battle.heard


def unable(battle: "ZonesBattle", user: ZonesFighter, key: Key, targets: int = 1) -> Reason | None:
    """Why a fighter cannot use an ability at all, if it cannot."""
    ability = ability_at(battle.content, key)
    if user.seals and (reason := sealed_against(user, ability)):
        return reason
    for bar in _changes(battle, "unusable", user, key):
        if word_of(bar) != "on the target":
            why = "by its own rule" if bar.label == ability.name else f"for {bar.label_for(user.id)}"
            return Reason("unusable", f"{user.name} cannot use {ability.name} now, {why}.", "not now")
    return too_dear(user, "mp", cost(battle, user, key, targets)) if ability.mp else None


def out_of_reach(battle: "ZonesBattle", user: ZonesFighter, key: Key, target: ZonesFighter) -> Reason | None:
    """Why an ability cannot be aimed at a target, if it cannot."""
    ability = ability_at(battle.content, key)
    if target.down and battle.under_way:
        return Reason("target", f"{target.name} is out of the fight.")
    if ability.aim == "self" and target is not user:
        return Reason("target", f"{ability.name} works on its user alone.")
    if ability.aim == "enemy" and target is user:
        return Reason("target", f"{user.name} would be its own target.")
    about = situation(user, key, [target])
    if any(word_of(bar) == "on the target" for bar in battle.modifiers("unusable", user, about=about)):
        return Reason("target", f"{ability.name} cannot be used on {target.name}.")
    if user.side != target.side and battle.modifiers("untargetable", target, about=about):
        return Reason("target", f"{target.name} cannot be targeted by {ability.name}.")
    melee = ability.range == "melee" and not ability.battlefield
    if target is not user and stats.flying(battle, target):
        grounded = melee and not (
            stats.flying(battle, user) or battle.modifiers("reaches flying", user, about=about)
        )
        if grounded or battle.modifiers("misses flying", user, about=about):
            return Reason("flying", f"{target.name} is Flying, out of the reach of {ability.name}.")
    if not melee:
        return None
    if reason := field.stuck(user, target.zone):
        return reason._replace(text=f"{target.name} is in the {target.zone}. {reason.text}")
    if user.side != target.side and (guard := field.cover_of(battle, target)):
        return Reason("cover", f"{guard.name} covers {target.name} against melee.")
    return None


def required_target(battle: "ZonesBattle", user: ZonesFighter, key: Key) -> ZonesFighter | None:
    """Whom it has to include among its targets, as long as it can."""
    for order in _changes(battle, "must target", user, key):
        target = battle.able(word_of(order))
        hostile = ability_at(battle.content, key).aim == "enemy"
        if target and hostile and not out_of_reach(battle, user, key, target):
            return target
    return None


def reachable(battle: "ZonesBattle", user: ZonesFighter, key: Key) -> list[ZonesFighter]:
    meant = meant_for(battle, user, ability_at(battle.content, key))
    return [target for target in meant if not out_of_reach(battle, user, key, target)]


def objection(
    battle: "ZonesBattle", user: ZonesFighter, key: Key, targets: Sequence[ZonesFighter]
) -> Reason | None:
    """What the rules have against this use of an ability, if anything."""
    ability = ability_at(battle.content, key)
    if len(targets) > 1 and len(targets) > (most := most_targets(battle, user, key)):
        return Reason("target", f"{ability.name} takes {counted(most, 'target')} at most.")
    if len({zone_for(user, ability, target) for target in targets}) > 1:
        return Reason("target", f"{ability.name} is melee, so its targets must share a zone.")
    reasons = (out_of_reach(battle, user, key, target) for target in targets)
    if reason := unable(battle, user, key, len(targets)) or next(filter(None, reasons), None):
        return reason
    required = required_target(battle, user, key)
    if required and targets and all(target is not required for target in targets):
        return Reason("provoked", f"{user.name} must include {required.name} among its targets.")
    return None


def usual_attack(battle: "ZonesBattle", user: ZonesFighter, targets: Sequence[ZonesFighter] = ()) -> Key:
    """Its first attack that the rules allow, or else its first."""
    keys = weapons(user)
    return next((key for key in keys if not objection(battle, user, key, targets)), keys[0])


def two_weapons(battle: "ZonesBattle", fighter: ZonesFighter) -> tuple[Key, Key] | None:
    """B16: its first two one-handed weapons of one category, if it holds no shield. They may be alike."""
    spec = battle.spec_of(fighter)
    held: dict[str, Key] = {}
    if not spec.shield:
        for id in spec.attacks:
            weapon = battle.content.attacks[id]
            if weapon.category and weapon.hands == 1:
                if weapon.category in held:
                    return held[weapon.category], ("attacks", id)
                held[weapon.category] = ("attacks", id)
    return None
