"""What lands on a target: damage through its modifiers and affinities, healing, statuses and Seals."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.engine.core.events import Did
from tracker.engine.zones.check_events import Aimed, Struck
from tracker.engine.zones.content.abilities import Ability, Payload
from tracker.engine.zones.content.terms import Affinity
from tracker.engine.zones.events import Drained
from tracker.engine.zones.moments import Situation, word_of
from tracker.engine.zones.rules import conditions, stats
from tracker.engine.zones.rules.counters import gain
from tracker.engine.zones.state import Term, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

_OF_THE_DEALER = ("type", "dealt", "dealt percent", "ignores", "no high roll")
_OF_DAMAGE = frozenset({*_OF_THE_DEALER, "taken", "taken percent", *stats.OF_AFFINITIES})
#: The moments that are about one blow.
_OF_A_BLOW = frozenset({"damaged", "crisis", "death", "kill"})


@dataclass(slots=True)
class Blow:
    """How damage is worked out for one target, whatever the dice show."""

    fixed: int
    adds_high_roll: bool
    type: str
    affinity: Affinity
    terms: list[Term]
    #: Percentages.
    factors: list[Term]
    #: An affinity that the target has, and that this goes through.
    ignored: Affinity | None = None

    def base(self, high_roll: int) -> int:
        """Before affinities."""
        amount = self.fixed + high_roll if self.adds_high_roll else self.fixed
        for term in self.terms:
            amount += term.amount
        for factor in self.factors:
            amount = amount * factor.amount // 100
        return amount if amount > 0 else 0

    def felt(self, high_roll: int) -> int:
        return after_affinity(self.base(high_roll), self.affinity)

    @property
    def forgone(self) -> bool:
        return any(factor.amount == 0 for factor in self.factors)


def after_affinity(amount: int, affinity: Affinity) -> int:
    """Damage as its target feels it: below 0 if it heals."""
    match affinity:
        case "vulnerable":
            return amount * 2
        case "resistant":
            return amount // 2
        case "immune":
            return 0
        case "absorbing":
            return -amount
    return amount


def _shares(changes: list[Term]) -> list[Term]:
    """From so many percent more, to so many percent of the whole."""
    return [Term(one.name, 100 + one.amount, one.secret) for one in changes]


def blow_of(
    battle: "ZonesBattle",
    fixed: int,
    kind: str,
    target: ZonesFighter,
    about: Situation,
    high_roll: bool = False,
) -> Blow:
    """Damage from `about`'s actor, if it has one, with every effect on either side."""
    if battle.heard.isdisjoint(_OF_DAMAGE):
        return Blow(fixed, high_roll, kind, stats.affinity(battle, target, kind), [], [])
    by = battle.by_id.get(about.actor or "")
    about = about.at([target.id])
    about.word = kind
    terms: list[Term] = []
    factors: list[Term] = []
    ignoring: list[str] = []
    if by and by is not target and not battle.heard.isdisjoint(_OF_THE_DEALER):
        for change in battle.modifiers("type", by, about=about):
            kind = about.word = word_of(change)
        terms += stats.terms(battle, "dealt", by, about)
        factors += _shares(stats.terms(battle, "dealt percent", by, about))
        ignoring += (word_of(one) for one in battle.modifiers("ignores", by, about=about))
        high_roll = high_roll and not battle.modifiers("no high roll", by, about=about)
    terms += stats.terms(battle, "taken", target, about)
    factors += _shares(stats.terms(battle, "taken percent", target, about))
    usual = stats.affinity(battle, target, kind, about)
    affinity = stats.affinity(battle, target, kind, about, ignoring) if ignoring else usual
    return Blow(fixed, high_roll, kind, affinity, terms, factors, None if affinity == usual else usual)


def blow_from(battle: "ZonesBattle", payload: Payload, target: ZonesFighter, about: Situation) -> Blow | None:
    if (damage := payload.damage) is None or not (damage > 0 or payload.deals_damage):
        return None
    high_roll = isinstance(payload, Ability) and payload.rolls and payload.high_roll
    blow = blow_of(battle, damage, payload.type, target, about, high_roll)
    return None if blow.factors and blow.forgone else blow


def deal(
    battle: "ZonesBattle", blow: Blow, target: ZonesFighter, about: Situation, aimed: Aimed | None = None
) -> None:
    """Deals damage, and notes in `about` the HP that it took."""
    by = battle.by_id.get(about.actor or "")
    high_roll = about.check.high_roll if about.check and blow.adds_high_roll else 0
    base = blow.base(high_roll)
    amount = after_affinity(base, blow.affinity)
    lost = target.hp_loss(amount)
    battle.emit(
        Struck(
            target.id,
            base,
            high_roll,
            blow.type,
            blow.affinity,
            amount,
            lost,
            target.hp - lost,
            about.actor,
            about.table,
            about.ability,
            aimed,
            blow.fixed,
            blow.terms,
            blow.factors,
            blow.ignored,
        )
    )
    if target.granted:
        battle.effects.use_up("next damage", target)
    if amount < 0 and target.hp:
        battle.heal(target, -amount)
    about.word = blow.type
    this_blow = None
    if not battle.heard.isdisjoint(_OF_A_BLOW):
        this_blow = about.at([target.id])
        this_blow.lost = {target.id: lost}
    lost = battle.hurt(target, amount, by, this_blow)
    about.lost[target.id] = about.lost.get(target.id, 0) + lost
    if amount > 0:
        bring_down(battle, target, blow.affinity)
        if this_blow:
            battle.announce("damaged", target, about=this_blow)


def bring_down(battle: "ZonesBattle", fighter: ZonesFighter, affinity: Affinity) -> None:
    """B19: damage to which a flier is vulnerable grounds it."""
    if affinity == "vulnerable":
        force_to_land(battle, fighter)


def force_to_land(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    if not fighter.down and stats.flying(battle, fighter):
        fighter.landed = True
        battle.emit(Did(fighter.id, "is forced to land for the rest of the round"))


def lose_hp(battle: "ZonesBattle", fighter: ZonesFighter, amount: int, by: ZonesFighter | None) -> int:
    """B24: this is no damage, so no affinity or modifier bears on it."""
    battle.emit(Drained(fighter.id, amount, fighter.hp - fighter.hp_loss(amount)))
    return battle.hurt(fighter, amount, None if by is fighter else by)


def recover_hp(battle: "ZonesBattle", fighter: ZonesFighter, amount: int, about: Situation) -> None:
    more = stats.terms(battle, "healing", fighter, about) if amount else []
    for term in more:
        change = f"{abs(term.amount)} {'more' if term.amount > 0 else 'less'}"
        battle.emit(
            Did(fighter.id, f"recovers {change if amount + term.amount > 0 else 'nothing'} for {term.name}")
        )
    battle.heal(fighter, max(0, amount + stats.total(more)))


def land(
    battle: "ZonesBattle",
    payload: Payload,
    target: ZonesFighter,
    about: Situation,
    aimed: Aimed | None = None,
) -> None:
    """Applies what an attack, a spell, a consumable or a hazard has in its keys to one target."""
    if blow := blow_from(battle, payload, target, about):
        stood = target.hp > 0
        deal(battle, blow, target, about, aimed)
        if stood and not target.hp:
            return
    elif aimed:
        battle.emit(aimed)
    if payload.heals:
        recover_hp(battle, target, payload.heals, about)
    if payload.restores:
        gain(battle, target, "mp", payload.restores)
    if payload.cures and not conditions.recover_from(battle, target, payload.cures):
        battle.emit(Did(target.id, "has nothing to be cured of"))
    for status in payload.inflicts:
        conditions.inflict(battle, target, status, about)
    for part in payload.seals:
        conditions.inflict_seal(battle, target, part, payload.seal_turns, about.actor)
