"""The odds in the GM's view: what would come of an attack or a spell, before it is rolled."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tracker.engine.core.narrator import Span, Who, Words, joined
from tracker.engine.core.view import Told
from tracker.engine.core.words import percentage, signed
from tracker.engine.zones import policy
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.check_events import DEFENSE_NAMES, WORKINGS, added, all_added, times
from tracker.engine.zones.content.abilities import Ability
from tracker.engine.zones.content.describe import effect_text
from tracker.engine.zones.rules import attacks, field, stats, strikes
from tracker.engine.zones.rules.checks import sizes_of
from tracker.engine.zones.rules.forecast import Forecast, forecast
from tracker.engine.zones.state import ZonesFighter
from tracker.engine.zones.view import AFFINITY_ROLES, Chance, Preview

_MAX_OTHERS = 8
#: To rank a crowd would slow every key, so its first stands for it until a target is chosen.
_MAX_RANKED = 24


def dice_text(battle: ZonesBattle, fighter: ZonesFighter, pair: str, plus: int) -> str:
    """`d10 + d8 + 1`."""
    first, second = sizes_of(battle, fighter, pair)
    return f"d{first} + d{second}{added(plus)}"


class _Use(NamedTuple):
    user: ZonesFighter
    key: attacks.Key
    ability: Ability


class Previews:
    def __init__(self, battle: ZonesBattle) -> None:
        self._battle, self._by_id = battle, battle.by_id
        #: Each key asks again, until the fight moves on.
        self.best = cache(self._best)

    def _use(self, fighter: str, key: attacks.Key) -> _Use:
        return _Use(self._by_id[fighter], key, attacks.ability_at(self._battle.content, key))

    def _best(self, fighter: str, ability: attacks.Key) -> Chance | Told:
        """Against the likeliest target; or in words, if there is no check or no target."""
        battle, use = self._battle, self._use(fighter, ability)
        if not use.ability.rolls:
            return (Span(effect_text(use.ability), "good"),)
        foes = attacks.meant_for(battle, use.user, use.ability)
        foe = next(iter(foes if len(foes) > _MAX_RANKED else policy.ranked(battle, use.user, ability)), None)
        if foe is None or attacks.out_of_reach(battle, use.user, ability, foe):
            return (Span("no target", "dim"),)
        return self._chance(use, foe)

    def aimed(self, fighter: str, ability: attacks.Key | None, targets: Sequence[str]) -> Preview:
        """With no ability, it is the attack that `attack` would use."""
        battle, user, aimed_at = self._battle, self._by_id[fighter], [self._by_id[id] for id in targets]
        use = self._use(fighter, ability or attacks.usual_attack(battle, user, aimed_at))
        rest = [
            one
            for one in attacks.meant_for(battle, user, use.ability)
            if one.id not in targets and not attacks.out_of_reach(battle, user, use.key, one)
        ]
        most, reason = (
            attacks.most_targets(battle, user, use.key),
            attacks.objection(battle, user, use.key, aimed_at),
        )
        several = most > 1 and not use.ability.battlefield
        return self._preview(use, aimed_at)._replace(
            title=f"{len(targets)} of {most} targets" if several else use.ability.name,
            objection=reason.text if reason else "",
            others=self._say(self._briefly(use, rest[:_MAX_OTHERS])),
            costs=self._say(joined(" · ", self._costs(use, aimed_at))),
        )

    def waiting(self) -> Preview | None:
        """The attack that is paid for, and waits for a real die."""
        task = next(iter(self._battle.fight.agenda), None)
        if not (isinstance(task, strikes.Strike) and task.fighter in self._by_id):
            return None
        targets = [self._by_id[id] for id in task.targets if id in self._by_id]
        use = _Use(self._by_id[task.fighter], (task.table, task.ability), task.changed(self._battle))
        return self._preview(use, targets) if targets else None

    def _preview(self, use: _Use, targets: Sequence[ZonesFighter]) -> Preview:
        target = targets[0]
        rows = list(self._rows(use, target))
        rows += [("Also", self._briefly(use, targets[1:]))] if targets[1:] else []
        chance = self._chance(use, target) if use.ability.rolls else None
        told = tuple((label, self._say(words)) for label, words in rows)
        return Preview(use.user.id, target.id, use.key, use.ability.name, "", chance, told, (), ())

    def _rows(self, use: _Use, target: ZonesFighter) -> Iterator[tuple[str, Words]]:
        ability, odds = use.ability, self._forecast(use, target)
        if ability.rolls:
            yield "Check", self._check(use, target, odds)
        yield "Does", self._does(use, odds)
        if not ability.rolls:
            yield "To", self._unrolled(use, target)

    def _check(self, use: _Use, target: ZonesFighter, odds: Forecast) -> Words:
        own = odds.accuracy.total - stats.total(odds.accuracy.terms)
        dice = dice_text(self._battle, use.user, use.ability.roll, own) + all_added(odds.accuracy.terms)
        if odds.contest:
            return f"{dice} v {dice_text(self._battle, target, use.ability.roll, 0)}"
        named = ", ".join(f"{signed(term.amount)} {term.name}" for term in odds.defense.terms)
        defense = f" v {DEFENSE_NAMES[odds.against]} {odds.defense.total}{f' ({named})' if named else ''}"
        return [dice, defense, "" if odds.bearer is target else [", ", Who(odds.bearer.id), " steps in"]]

    def _does(self, use: _Use, odds: Forecast) -> Words:
        ability, blow = use.ability, odds.blow
        sentences = "; ".join([*self._battle.effects.on_a_hit(use.user, use.key), *ability.reminders])
        if blow is None:
            return "; ".join(
                filter(None, (effect_text(ability.model_copy(update={"damage": None})), sentences))
            )
        keys = {"type": blow.type, "high_roll": blow.adds_high_roll}
        changes = [all_added(blow.terms).strip(), *map(times, blow.factors)]
        noted = f" · {blow.affinity} {WORKINGS.get(blow.affinity, '')}".rstrip()
        return [
            " ".join(filter(None, (effect_text(ability.model_copy(update=keys)), *changes))),
            "" if blow.affinity == "neutral" else Span(noted, AFFINITY_ROLES[blow.affinity]),
            f" · {sentences}" if sentences else "",
        ]

    def _forecast(self, use: _Use, target: ZonesFighter) -> Forecast:
        return forecast(self._battle, use.user, use.key, target, use.ability)

    def _chance(self, use: _Use, target: ZonesFighter) -> Chance:
        odds = self._forecast(use, target)
        return Chance(target.id, odds.hit, odds.damage, odds.fall)

    def _unrolled(self, use: _Use, target: ZonesFighter) -> Words:
        lost = round(self._forecast(use, target).hp_loss)
        hp = min(target.max_hp, target.hp - lost + use.ability.heals)
        mp = min(target.max_mp, target.mp + use.ability.restores)
        changes = [(target.hp, hp, "HP"), (target.mp, mp, "MP")]
        return [Who(target.id), *(f" {old} → {new} {bar}" for old, new, bar in changes if new != old)]

    def _briefly(self, use: _Use, targets: Sequence[ZonesFighter]) -> Words:
        if not use.ability.rolls:
            return joined(" · ", (self._unrolled(use, one) for one in targets))
        return joined(" · ", ([Who(one.id), f" {percentage(self._chance(use, one).hit)}"] for one in targets))

    def _costs(self, use: _Use, targets: Sequence[ZonesFighter]) -> Iterator[Words]:
        """The MP, a skill that so many targets take, and where melee will leave its user standing."""
        battle, user = self._battle, use.user
        if cost := attacks.cost(battle, user, use.key, len(targets)):
            yield Span(f"{cost} of {user.mp} MP", "mp")
        if skill := attacks.reach_taken(battle, user, use.key, len(targets)):
            yield Span(skill.price, "mp")
        zone = attacks.zone_for(user, use.ability, targets[0])
        if zone != user.zone:
            hazards = [one.name for one in battle.fight.hazards if field.threatens(one, user, zone)]
            danger = Span(f" ≈ {', '.join(hazards)}", "alert") if hazards else ""
            yield [f"→ {zone}, Def {stats.defense(battle, user, zone=zone).total}", danger]

    def _say(self, words: Words) -> Told:
        return tuple(self._battle.narrator().say(words))
