"""The odds in the GM's view: what would come of an action, before it is rolled."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from tracker.engine.core.narrator import Span, Who, Words, joined
from tracker.engine.core.view import Told
from tracker.engine.core.words import percentage, signed
from tracker.engine.percent import policy
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.content.describe import ability_text, named
from tracker.engine.percent.moments import STATS, Foreseen
from tracker.engine.percent.rules.attacks import Attack
from tracker.engine.percent.rules.checks import Check
from tracker.engine.percent.rules.forecast import Forecast, forecast, forecast_damage, forecast_help
from tracker.engine.percent.state import PercentFighter
from tracker.engine.percent.view import Chance, Preview
from tracker.engine.percent.working import named_factors


class Previews:
    def __init__(self, battle: PercentBattle) -> None:
        self._battle, self._content, self._by_id = battle, battle.content, battle.by_id
        #: Each key asks again, until the fight moves on.
        self.against, self.best = cache(self._against), cache(self._best)

    def _against(self, fighter: str, ability: str, target: str) -> Chance:
        odds = forecast_damage(self._battle, self._by_id[fighter], self._by_id[target], ability or None)
        return _chance(target, odds)

    def _best(self, fighter: str, ability: str) -> Chance | None:
        """Against the likeliest target."""
        ranked = policy.ranked(self._battle, self._by_id[fighter], ability or None)
        return self.against(fighter, ability, ranked[0][1].id) if ranked else None

    def helps(self, fighter: str, ability: str) -> Told:
        """What it does, in a word or two. Empty for an attack."""
        if self._content.aims.get(ability, "enemy") == "enemy":
            return ()
        helper = self._by_id[fighter]
        outcomes = forecast_help(self._battle, helper, helper, ability)
        first = min(outcomes, key=lambda one: (one.what != "hp", one.what == "cure"), default=None)
        return (self._briefly(first) if first else Span("no roll", "dim"),)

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
        chances: tuple[Chance, ...] = ()
        if self._content.aims.get(id, "enemy") == "enemy":
            odds = [forecast(battle, fighter, one, id or None, given) for one in targets]
            chances = tuple(map(_chance, ids, odds))
            rows = list(self._working(fighter, odds[0], targets[0]))
        else:
            rows = list(self._help(fighter, id, targets))
        say = battle.narrator().say
        told = tuple((label, tuple(say(words))) for label, words in rows)
        return Preview(fighter.id, id, chances, told, tuple(ids), given is not None)

    def _help(
        self, fighter: PercentFighter, id: str, targets: list[PercentFighter]
    ) -> Iterator[tuple[str, Words]]:
        ability = self._content.abilities[id]
        yield "Does", ability_text(self._content, ability) or " ".join(ability.effects)
        healed = []
        for one in targets:
            outcomes = forecast_help(self._battle, fighter, one, id)
            if gain := sum(x.amount for x in outcomes if (x.what, x.fighter, x.chance) == ("hp", one.id, 1)):
                healed.append(f"{one.name} {one.hp} → {max(0, min(one.max_hp, one.hp + gain))} HP")
        if healed:
            yield "To", ", ".join(healed)

    def _working(
        self, fighter: PercentFighter, odds: Forecast, target: PercentFighter
    ) -> Iterator[tuple[str, Words]]:
        dodge: Words = self._roll(target, odds.dodge) if odds.dodge else "no dodge"
        yield "Rolls", [self._roll(fighter, odds.to_hit), " v ", dodge]
        leaves = target.hp - target.hp_loss(odds.damage)
        left = Span(" fells it", "alert") if odds.fells else Span(f" leaves {leaves}", "dim")
        sums = odds.blow.working + (f" + {odds.extra}" if odds.extra else "")
        if odds.hits > 1:
            sums = f"{sums} = {odds.damage // odds.hits}, × {odds.hits} hits"
        total: Words = [
            f"{sums} = ",
            Span(str(odds.damage), "hp strong"),
            left,
            named_factors(odds.blow.factors),
        ]
        yield "Damage", total if odds.blow.parts or odds.extra else Span("none", "dim")
        statuses: list[Words] = [
            [Span(named(self._content, "statuses", id), "status"), f" {percentage(likely)}"]
            for id, likely in odds.statuses.items()
        ]
        if statuses:
            yield "Status", joined(" · ", statuses)
        if also := list(self._also(odds.also)):
            yield "Also", joined(" · ", also)

    def _also(self, outcomes: Iterable[Foreseen]) -> Iterator[Words]:
        for one in outcomes:
            likely = f" {percentage(one.chance)}" if 0 < one.chance < 1 else ""
            yield [Who(one.fighter), " ", self._briefly(one), Span(likely, "dim")]

    def _briefly(self, outcome: Foreseen) -> Span:
        amount = outcome.amount
        match outcome.what:
            case "hp" if amount >= 0:
                return Span(f"heals {amount}", "good")
            case "hp" | "damage":
                return Span(f"−{abs(amount)} HP", "hp")
            case "mp":
                return Span(f"{signed(amount)} MP", "mp")
            case "ward":
                return Span(f"ward {amount}", "good")
            case "status":
                return Span(named(self._content, "statuses", outcome.qualifiers[0]), "status")
            case "cure":
                return Span("cures", "status")
            case "attack":
                return Span("free attack", "attack")
        return Span(outcome.label if outcome.what in STATS else "lasting effect", "status")

    def _roll(self, fighter: PercentFighter, check: Check) -> Words:
        if fighter.total is not None:
            return [str(fighter.total), Span(" as given", "dim")]
        return [signed(check.plus), Span(f" {named(self._content, 'skills', check.skill)}", "dim")]


def _chance(target: str, odds: Forecast) -> Chance:
    return Chance(target, odds.chance, odds.damage, odds.expected, odds.fells)
