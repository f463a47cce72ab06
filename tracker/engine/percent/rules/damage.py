"""What damage comes to against a fighter's defenses, with its working (P9 to P11)."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from tracker.engine.core.state import Modifier, State
from tracker.engine.percent.content.fields import NORMAL
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.rules.strikes import Strike
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle


@dataclass(slots=True)
class Part(State):
    """One type of an attack's damage: `percent` of `base`, of which the target takes `taken` percent."""

    #: Empty for damage of no type.
    defense: str
    base: int
    percent: int
    taken: int
    #: Flat damage that is added before the defense, and a percentage by which all of it is multiplied.
    flat: int = 0
    times: int = 100

    @property
    def potential(self) -> str:
        whole, hundredths = divmod(self.base * self.percent, 100)
        return f"{whole}.{hundredths:02}".rstrip("0").rstrip(".")

    @property
    def millionths(self) -> int:
        """Worked in whole numbers, so that the one rounding is exact."""
        return max(0, self.base * self.percent + 100 * self.flat) * self.taken * self.times

    @property
    def working(self) -> str:
        said = self.potential
        if self.flat:
            said = f"({said}{added(self.flat)})" if self.percent else str(self.flat)
        return f"{said} × {self.taken}%" + (f" × {self.times}%" if self.times != 100 else "")


@dataclass(slots=True)
class Factor(State):
    """A modifier of some damage, for the working to name."""

    name: str
    stat: str
    amount: int
    #: The damage type that it is for, and the fighter that one must know to read its name.
    type: str = ""
    secret: str = ""


@dataclass(slots=True)
class Damage:
    parts: list[Part] = field(default_factory=list)
    #: Added after the defenses.
    flat: int = 0
    factors: list[Factor] = field(default_factory=list)
    total: int = 0

    @property
    def working(self) -> str:
        return working(self.parts, self.flat)

    def name(self, changes: list[Modifier]) -> None:
        if changes:
            new = (Factor(one.label, one.stat, one.amount, numbers.about(one), one.secret) for one in changes)
            self.factors += [factor for factor in new if factor.amount and factor not in self.factors]


def added(number: int) -> str:
    return f" {'−' if number < 0 else '+'} {abs(number)}"


def working(parts: Iterable[Part], flat: int = 0) -> str:
    return (" + ".join(part.working for part in parts) or "0") + (added(flat) if flat else "")


def damage_of(
    battle: "PercentBattle", attacker: PercentFighter, strike: Strike, target: PercentFighter
) -> Damage:
    damage, action = Damage(), strike.action
    if strike.harmless:
        return damage
    for kind in strike.percents | strike.flat:
        percent, flat = max(0, strike.percents.get(kind, 0)), strike.flat.get(kind, 0)
        if percent or flat > 0:
            defense = strike.defense_met(kind)
            times = numbers.product(numbers.against(strike.times, defense))
            damage.parts.append(Part(defense, strike.base, percent, 100, flat, times))
    ignored = battle.modifiers("ignores", attacker, target, action=action)
    no_armor = battle.modifiers("ignores armor", attacker, target, action=action) if target.armor else []
    damage.name(strike.changes + no_armor)
    _defend(battle, damage, target, attacker, ignored, bool(no_armor), action=action)
    return damage


def flat_damage(
    battle: "PercentBattle",
    target: PercentFighter,
    amount: int,
    kind: str | None,
    by: PercentFighter | None = None,
) -> Damage:
    """Damage that comes from no attack. With no type, it meets only what guards against all."""
    damage = Damage([Part("physical" if kind == NORMAL else kind or "", amount, 100, 100)])
    _defend(battle, damage, target, by, [], False)
    if not kind and not damage.factors:
        damage.parts, damage.flat = [], amount
    return damage


def _defend(
    battle: "PercentBattle",
    damage: Damage,
    target: PercentFighter,
    by: PercentFighter | None,
    ignored: list[Modifier],
    no_armor: bool,
    **details: Any,
) -> None:
    armor = battle.content.armors[target.armor].name if no_armor and target.armor else None

    def counted(changes: list[Modifier]) -> list[Modifier]:
        return [one for one in changes if one.label != armor] if armor else changes

    guards = numbers.changes_for(battle, target, by, **details)
    times = counted(guards("taken times"))
    for part in damage.parts:
        changes = counted(numbers.defense_changes(battle, target, part.defense, guards))
        part.taken = max(0, target.defenses.get(part.defense, 100) + numbers.total(changes))
        if part.taken < 100 and (piercing := numbers.against(ignored, part.defense)):
            part.taken, changes = 100, piercing
        own_times = numbers.against(times, part.defense)
        part.times = part.times * numbers.product(own_times) // 100
        damage.name(changes + own_times)
    for one in counted(guards("taken")):
        met = sum(part.millionths for part in damage.parts if numbers.against([one], part.defense))
        if met:
            damage.flat += max(one.amount, -(met // 1_000_000))
            damage.name([one])
    damage.total = max(0, sum(part.millionths for part in damage.parts) // 1_000_000 + damage.flat)
