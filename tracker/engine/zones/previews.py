"""The odds in the GM's view: what would come of an attack or a spell, before it is rolled."""

from collections.abc import Iterator, Sequence

from tracker.engine.core.narrator import Span, Who, Words, joined
from tracker.engine.core.view import Told
from tracker.engine.core.words import percentage, signed
from tracker.engine.zones import policy
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands.striking import usual_attack
from tracker.engine.zones.content.abilities import Ability
from tracker.engine.zones.content.describe import effect_text
from tracker.engine.zones.events import DEFENSE_NAMES, WORKINGS
from tracker.engine.zones.rules import attacks, field
from tracker.engine.zones.rules.checks import sizes_of
from tracker.engine.zones.rules.forecast import forecast
from tracker.engine.zones.state import ZonesFighter
from tracker.engine.zones.view import AFFINITY_ROLES, Chance, Preview

_MAX_OTHERS = 8
#: To rank a crowd would slow every key, so its first stands for it until a target is chosen.
_MAX_RANKED = 24


def dice_text(fighter: ZonesFighter, pair: str, plus: int) -> str:
    """`d10 + d8 + 1`."""
    first, second = sizes_of(fighter, pair)
    return f"d{first} + d{second}" + (f" {signed(plus)[0]} {abs(plus)}" if plus else "")


class Previews:
    def __init__(self, battle: ZonesBattle) -> None:
        self._battle, self._by_id = battle, battle.by_id

    def best(self, fighter: str, ability: attacks.Key) -> Chance | Told:
        """Against the likeliest target; or in words, if there is no check or no target."""
        battle, user = self._battle, self._by_id[fighter]
        used = attacks.ability_at(battle.content, ability)
        if not used.rolls:
            return (Span(effect_text(used), "good"),)
        foes = attacks.meant_for(battle, user, used)
        foe = next(iter(foes if len(foes) > _MAX_RANKED else policy.ranked(battle, user, used)), None)
        if foe is None or attacks.out_of_reach(battle, user, used, foe):
            return (Span("no target", "dim"),)
        return self._chance(user, used, foe)

    def aimed(self, fighter: str, ability: attacks.Key | None, targets: Sequence[str]) -> Preview:
        """With no ability, it is the attack that `attack` would use."""
        battle, user, aimed_at = self._battle, self._by_id[fighter], [self._by_id[id] for id in targets]
        key = ability or usual_attack(battle, user, aimed_at)
        used = attacks.ability_at(battle.content, key)
        rest = [one for one in attacks.meant_for(battle, user, used) if one.id not in targets]
        return self._preview(user, key, used, aimed_at)._replace(
            title=f"{len(targets)} of {used.targets} targets" if used.targets > 1 else used.name,
            objection=attacks.objection(battle, user, used, aimed_at) or "",
            others=self._say(self._briefly(user, used, rest[:_MAX_OTHERS])),
            costs=self._say(joined(" · ", self._costs(user, used, aimed_at))),
        )

    def waiting(self) -> Preview | None:
        """The attack that is paid for, and waits for a real die."""
        task = next(iter(self._battle.fight.agenda), None)
        if not (isinstance(task, attacks.Strike) and task.fighter in self._by_id):
            return None
        targets, key = (
            [self._by_id[id] for id in task.targets if id in self._by_id],
            (task.table, task.ability),
        )
        used = attacks.ability_at(self._battle.content, key).with_more(task.extra, task.rider)
        used = used.model_copy(update={"accuracy": used.accuracy + task.plus})
        return self._preview(self._by_id[task.fighter], key, used, targets) if targets else None

    def _preview(
        self, user: ZonesFighter, key: attacks.Key, ability: Ability, targets: Sequence[ZonesFighter]
    ) -> Preview:
        target = targets[0]
        rows = list(self._rows(user, ability, target))
        rows += [("Also", self._briefly(user, ability, targets[1:]))] if targets[1:] else []
        chance = self._chance(user, ability, target) if ability.rolls else None
        told = tuple((label, self._say(words)) for label, words in rows)
        return Preview(user.id, target.id, key, ability.name, "", chance, told, (), ())

    def _rows(
        self, user: ZonesFighter, ability: Ability, target: ZonesFighter
    ) -> Iterator[tuple[str, Words]]:
        if not ability.rolls:
            yield "Does", effect_text(ability) or "; ".join(ability.reminders)
            yield "To", self._unrolled(user, ability, target)
            return
        bearer = attacks.bearer(self._battle, user, target)
        plus = attacks.accuracy(user, ability, attacks.zone_for(user, ability, target))
        defense = f" v {DEFENSE_NAMES[ability.against]} {attacks.defense_against(bearer, ability)}"
        steps_in: Words = "" if bearer is target else [", ", Who(bearer.id), " steps in"]
        yield "Check", [dice_text(user, ability.roll, plus), defense, steps_in]
        affinity = bearer.affinity(ability.type)
        noted = Span(f" · {affinity} {WORKINGS.get(affinity, '')}".rstrip(), AFFINITY_ROLES[affinity])
        yield "Does", [effect_text(ability), "" if ability.damage is None or affinity == "neutral" else noted]

    def _chance(self, user: ZonesFighter, ability: Ability, target: ZonesFighter) -> Chance:
        odds = forecast(self._battle, user, ability, target)
        return Chance(target.id, odds.hit, odds.damage, odds.fall)

    def _unrolled(self, user: ZonesFighter, ability: Ability, target: ZonesFighter) -> Words:
        lost = round(forecast(self._battle, user, ability, target).hp_loss)
        hp = min(target.max_hp, target.hp - lost + ability.heals)
        mp = min(target.max_mp, target.mp + ability.restores)
        changes = [(target.hp, hp, "HP"), (target.mp, mp, "MP")]
        return [Who(target.id), *(f" {old} → {new} {bar}" for old, new, bar in changes if new != old)]

    def _briefly(self, user: ZonesFighter, ability: Ability, targets: Sequence[ZonesFighter]) -> Words:
        if not ability.rolls:
            return joined(" · ", (self._unrolled(user, ability, one) for one in targets))
        return joined(
            " · ", ([Who(one.id), f" {percentage(self._chance(user, ability, one).hit)}"] for one in targets)
        )

    def _costs(
        self, user: ZonesFighter, ability: Ability, targets: Sequence[ZonesFighter]
    ) -> Iterator[Words]:
        """The MP, and where melee will leave its user standing."""
        if cost := ability.cost(len(targets)):
            yield Span(f"{cost} of {user.mp} MP", "mp")
        zone = attacks.zone_for(user, ability, targets[0])
        if zone != user.zone:
            hazards = [one.name for one in self._battle.fight.hazards if field.threatens(one, user, zone)]
            danger = Span(f" ≈ {', '.join(hazards)}", "alert") if hazards else ""
            yield [f"→ {zone}, Def {user.defense_in(zone)}", danger]

    def _say(self, words: Words) -> Told:
        return tuple(self._battle.narrator().say(words))
