"""What an attack is made with, its roll to hit, and its potential damage (P2 to P4, P8)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tracker.engine.core.state import Modifier
from tracker.engine.percent.content.entries import Ability, Infliction
from tracker.engine.percent.content.fields import NORMAL, NORMAL_DEFENSES, quick
from tracker.engine.percent.content.tables import PercentRules
from tracker.engine.percent.moments import ActionDetails
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.rules.checks import Check, Term, skill_check
from tracker.engine.percent.state import PercentFighter

if TYPE_CHECKING:
    from tracker.engine.percent.battle import PercentBattle

_PLAIN = Ability.model_construct()


@dataclass(slots=True)
class Strike:
    """An attack, but for its roll and its target's dodge and defenses."""

    action: ActionDetails
    #: None when its `base` is a flat amount, as a quick attack's is.
    stat: str | None
    base: int
    percents: dict[str, int]
    #: The defense that its normal damage meets.
    meets: str
    inflicts: list[Infliction]
    #: By type: flat damage that is added, and the percentage by which all of it is multiplied.
    flat: dict[str, int] = field(default_factory=dict)
    times: list[Modifier] = field(default_factory=list)
    harmless: bool = False
    #: What a quick attack adds to hit.
    quick_to_hit: int = 0
    #: All that has changed its damage, besides its weapon and ability.
    changes: list[Modifier] = field(default_factory=list)

    @property
    def weapon(self) -> str | None:
        return self.action.get("weapon")

    def defense_met(self, kind: str) -> str:
        return self.meets if kind == NORMAL else kind

    def add(self, amounts: dict[str, int], kind: str, amount: int) -> None:
        """What names no type goes to its normal damage or, with none, to the type that it has most of."""
        if kind in NORMAL_DEFENSES:
            kind = NORMAL if kind == self.meets else kind
        elif not kind:
            has_normal = self.percents.get(NORMAL, 0) > 0 or not self.percents
            kind = NORMAL if has_normal else max(self.percents, key=self.percents.__getitem__)
        amounts[kind] = amounts.get(kind, 0) + amount

    def note_types(self) -> None:
        kinds = [kind for amounts in (self.percents, self.flat) for kind in amounts if amounts[kind] > 0]
        self.action["types"] = list(dict.fromkeys([*kinds, *map(self.defense_met, kinds)]))


def counts_as_unarmed(rules: PercentRules, weapon_stat: str, ability_stat: str | None) -> bool:
    if rules.counts_as_unarmed == "any mismatch":
        return ability_stat not in (None, weapon_stat)
    return weapon_stat == "pow" and ability_stat == "knw"


def strike_of(
    battle: "PercentBattle",
    attacker: PercentFighter,
    action: ActionDetails,
    target: PercentFighter | None = None,
    bonus: Mapping[str, int] | None = None,
) -> Strike:
    """`action` needs only its `by`, and its `ability` if it has one. `bonus` is the GM's."""
    content, action = battle.content, action.copy()
    ability = content.abilities[action["ability"]] if "ability" in action else _PLAIN
    weapon = content.weapons[attacker.weapon] if attacker.weapon else None
    changes = numbers.changes_for(battle, attacker, target, action=action)
    stated = changes("base")
    own_stat = weapon.stat if weapon else "pow"
    stat = next((one.qualifiers[1] for one in stated if one.qualifiers[1]), None) or ability.stat or own_stat
    unarmed = counts_as_unarmed(battle.fight.rules, own_stat, stat)
    if unarmed:
        weapon = None
    elif attacker.weapon:
        action["weapon"] = attacker.weapon
    action["skill"], action["stat"] = ability.skill or (weapon and weapon.skill) or content.unarmed, stat
    of_its_stat = numbers.changes_for(battle, attacker)(stat)
    strike = Strike(
        action,
        stat,
        max(0, getattr(attacker, stat) + numbers.total(of_its_stat)),
        dict(weapon.percent) if weapon else {NORMAL: battle.fight.rules.unarmed_percent},
        "energy" if stat == "knw" else "physical",
        [*(weapon.inflicts if weapon else ()), *ability.inflicts],
    )
    if attacker.attack and not (attacker.weapon or unarmed):
        damage, kind, strike.quick_to_hit = quick(attacker.attack)
        if not stated:
            _make_flat(strike, damage, kind)
    if stated:
        _restate(battle, attacker, strike, stated)
    for kind, percent in (*ability.percent.items(), *attacker.bonus.items(), *(bonus or {}).items()):
        strike.add(strike.percents, kind, percent)
    strike.meets = ability.defense or strike.meets
    strike.harmless = ability.damage == "none" or bool(changes("harmless"))
    _change_damage(strike, changes)
    if strike.stat:
        strike.changes += of_its_stat
    return strike


def roll_to_hit(
    battle: "PercentBattle", attacker: PercentFighter, strike: Strike, target: PercentFighter | None
) -> Check:
    content, action = battle.content, strike.action
    terms = [Term("mod", strike.quick_to_hit)]
    if strike.weapon:
        weapon = content.weapons[strike.weapon]
        terms += [Term(content.skills[id].name, numbers.rank(battle, attacker, id)) for id in weapon.advanced]
        terms.append(Term(weapon.name, weapon.to_hit))
    if ability := content.abilities.get(action.get("ability", "")):
        terms.append(Term(ability.name, ability.to_hit))
    check = skill_check(battle, attacker, action["skill"], "to hit", target, action=action)
    check.terms[:0] = [term for term in terms if term.amount]
    return check


def _make_flat(strike: Strike, damage: int, kind: str) -> None:
    if kind in NORMAL_DEFENSES:
        strike.meets, kind = kind, NORMAL
    strike.stat, strike.base, strike.percents = None, damage, {kind or NORMAL: 100}


def _restate(
    battle: "PercentBattle", attacker: PercentFighter, strike: Strike, stated: list[Modifier]
) -> None:
    """An ability's sentences give its damage, in place of the weapon's."""
    strike.percents = {}
    if not any(one.qualifiers[1] for one in stated):
        _make_flat(strike, stated[0].amount, numbers.about(stated[0]))
        stated = stated[1:]
    for one in stated:
        kind, stat = one.qualifiers
        if stat and stat == strike.stat:
            strike.add(strike.percents, kind or NORMAL, one.amount)
        else:
            amount = numbers.stat(battle, attacker, stat) * one.amount // 100 if stat else one.amount
            strike.add(strike.flat, kind or NORMAL, amount)


def _change_damage(strike: Strike, changes: numbers.Changes) -> None:
    strike.note_types()
    if meets := changes("meets")[-1:]:
        strike.meets = numbers.about(meets[0])
    if retyped := changes("type")[-1:]:
        percent, flat = sum(max(0, one) for one in strike.percents.values()), sum(strike.flat.values())
        strike.percents, strike.flat = {}, {}
        strike.add(strike.percents, numbers.about(retyped[0]), percent)
        strike.add(strike.flat, numbers.about(retyped[0]), flat)
    if meets or retyped:
        strike.note_types()
    strike.changes += meets + retyped
    for stat, amounts in (("bonus", strike.percents), ("boost", strike.percents), ("dealt", strike.flat)):
        found = numbers.only(changes(stat), *strike.action["types"]) if stat == "boost" else changes(stat)
        for one in found:
            strike.add(amounts, numbers.about(one), one.amount)
        if found:
            strike.changes += found
            strike.note_types()
    strike.times = numbers.only(changes("dealt times"), *strike.action["types"])
    if (share := strike.action.get("share", 100)) != 100:
        strike.times.append(Modifier(strike.action["given_by"] or "effect", "dealt times", share - 100))
    strike.changes += strike.times
