"""The odds in the GM's view: what would come of an action, before it is rolled."""

from collections.abc import Iterator, Sequence

from tracker.engine.core.narrator import Span, Words, joined
from tracker.engine.core.view import Told
from tracker.engine.core.words import percentage, signed
from tracker.engine.percent import policy
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.content.describe import ability_text, named
from tracker.engine.percent.rules.actions import Attack
from tracker.engine.percent.rules.checks import Check, dodge_check
from tracker.engine.percent.rules.damage import Strike, healing, strike_of, working
from tracker.engine.percent.rules.forecast import Forecast, forecast, forecast_strike
from tracker.engine.percent.state import PercentFighter
from tracker.engine.percent.view import Chance, Preview


class Previews:
    def __init__(self, battle: PercentBattle) -> None:
        self._battle, self._content, self._by_id = battle, battle.content, battle.by_id

    def against(self, fighter: str, ability: str, target: str) -> Chance:
        odds = forecast(self._battle, self._by_id[fighter], self._by_id[target], ability or None)
        return _chance(target, odds)

    def best(self, fighter: str, ability: str) -> Chance | None:
        """Against the likeliest target."""
        ranked = policy.ranked(self._battle, self._by_id[fighter], ability or None)
        return self.against(fighter, ability, ranked[0][1].id) if ranked else None

    def helps(self, fighter: str, ability: str) -> Told:
        """What it does for an ally. Empty for an attack."""
        used = self._content.abilities.get(ability)
        if used is None or not used.helps:
            return ()
        if used.heals:
            return (Span(f"heals {healing(self._content, self._by_id[fighter], used)}", "good"),)
        return (Span(named(self._content, "statuses", used.grants[0]) if used.grants else "cures", "status"),)

    def aimed(self, fighter: str, ability: str, targets: Sequence[str]) -> Preview:
        return self._preview(self._by_id[fighter], ability, targets, None)

    def waiting(self) -> Preview | None:
        task = next(iter(self._battle.fight.agenda), None)
        if not (isinstance(task, Attack) and task.fighter in self._by_id):
            return None
        targets = [id for id in task.targets if id in self._by_id]
        return (
            self._preview(self._by_id[task.fighter], task.ability or "", targets, task) if targets else None
        )

    def _preview(self, fighter: PercentFighter, id: str, ids: Sequence[str], given: Attack | None) -> Preview:
        battle, targets = self._battle, [self._by_id[one] for one in ids]
        ability = battle.content.abilities.get(id)
        chances: tuple[Chance, ...] = ()
        rows: list[tuple[str, Words]]
        if ability and ability.helps:
            amount = healing(battle.content, fighter, ability)
            healed = (f"{one.name} {one.hp} → {min(one.max_hp, one.hp + amount)} HP" for one in targets)
            rows = [("Does", ability_text(battle.content, ability))]
            rows += [("To", ", ".join(healed))] if amount else []
        else:
            modifier, bonus = (given.modifier, given.bonus) if given else (0, {})
            strike = strike_of(battle, fighter, ability, modifier, bonus)
            chances = tuple(_chance(one.id, forecast_strike(battle, fighter, strike, one)) for one in targets)
            rows = list(self._working(fighter, strike, targets[0]))
        say = battle.narrator().say
        told = tuple((label, tuple(say(words))) for label, words in rows)
        return Preview(fighter.id, id, chances, told, tuple(ids), given is not None)

    def _working(
        self, fighter: PercentFighter, strike: Strike, target: PercentFighter
    ) -> Iterator[tuple[str, Words]]:
        odds = forecast_strike(self._battle, fighter, strike, target)
        dodge = self._roll(target, dodge_check(self._battle, target))
        yield "Rolls", [self._roll(fighter, strike.check), " v ", dodge]
        leaves = target.hp - target.hp_loss(odds.damage)
        left = Span(" fells it", "alert") if odds.fells else Span(f" leaves {leaves}", "dim")
        yield "Damage", [f"{working(odds.parts)} = ", Span(str(odds.damage), "hp strong"), left]
        statuses: list[Words] = [
            [Span(named(self._content, "statuses", id), "status"), f" {percentage(likely)}"]
            for id, likely in odds.statuses.items()
        ]
        if statuses:
            yield "Status", joined(" · ", statuses)

    def _roll(self, fighter: PercentFighter, check: Check) -> Words:
        if fighter.total is not None:
            return [str(fighter.total), Span(" as given", "dim")]
        return [signed(check.plus), Span(f" {named(self._content, 'skills', check.skill)}", "dim")]


def _chance(target: str, odds: Forecast) -> Chance:
    return Chance(target, odds.chance, odds.damage, odds.fells)
