"""Gives a fight's scripts their moments, and says which of them are still to come."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tracker.engine.core.encounters.scripts import Scripts, Upcoming
from tracker.engine.core.state import Fighter
from tracker.engine.effects.compile import Compiler, Test
from tracker.engine.effects.index import SCRIPT, SCRIPT_OF_FIGHTERS, EffectIndex, Listener, Sentence
from tracker.engine.effects.scripts import execute  # noqa: F401  (it registers the closures)
from tracker.engine.effects.scripts.fitting import ONCE, trigger_of
from tracker.engine.effects.scripts.names import ENCOUNTER, answers_to
from tracker.engine.effects.scripts.reminders import AT_THE_START
from tracker.engine.effects.scripts.syntax import (
    CHANGE,
    FALL,
    WOULD_FALL,
    Concerns,
    HeardBy,
    RoundIs,
    Scripted,
    Threshold,
)
from tracker.engine.effects.syntax import (
    Between,
    ByChance,
    Compare,
    Condition,
    Count,
    If,
    May,
    Spend,
    contains,
)

if TYPE_CHECKING:
    from tracker.engine.effects.run import Effects

_ROUND_TAG = re.compile(r"(?i)^\s*(\[round [0-9]+\]|round [0-9]+:|(in|on|at the start of) round [0-9]+,?)\s+")
_NUMBER = re.compile(r" [0-9]+$")
_WHEN = re.compile(r"(?i)\s*((?:when|if|once|the first time) [^,]+), (.+)")


class RunningScripts(Scripts):
    def __init__(self, effects: "Effects") -> None:
        self.effects, self.battle = effects, effects.battle
        #: The ids that the encounter's thresholds are for, and the sentences and names that they go by.
        self._named: set[str] = set()
        self._named_by: tuple[EffectIndex, list[str]] | None = None

    def _in_play(self) -> bool:
        fight = self.battle.fight
        return fight.round > 0 and not (fight.result or fight.camp)

    def has_thresholds(self) -> bool:
        return CHANGE in self.effects.index.heard

    def test_thresholds(self) -> bool:
        effects, fired = self.effects, False
        if self._in_play():
            scripted = _only_in_the_script(effects.index)
            for owner in self._named_by_the_script() if scripted else effects.everyone():
                if (owner.granted and not scripted) or self._any_is_crossed(owner):
                    spent = len(owner.fired_ever)  # each fires once a fight
                    effects.tell(CHANGE, effects.context(effects, owner))
                    fired |= len(owner.fired_ever) > spent
        return fired

    def _any_is_crossed(self, owner: Fighter) -> bool:
        """They are tested after every blow. Most have fired, are for someone else or do not hold yet."""
        effects, ctx = self.effects, None
        for listener in effects.listeners(owner).get(CHANGE, ()):
            who, once, crossed = _watch_of(listener, effects.compiler)
            if once and listener.tally in owner.fired_ever:
                continue
            if who is None or (owner.id and answers_to(owner, who)):
                ctx = ctx or effects.context(effects, owner)
                ctx.start(listener)
                if crossed is None or crossed(ctx):
                    return True
        return False

    def _named_by_the_script(self) -> list[Fighter]:
        """Those who may have one of the encounter's thresholds."""
        effects, fighters = self.effects, self.battle.fighters
        if (named_by := (effects.index, [one.name for one in fighters])) != self._named_by:
            theirs = effects.index.entries.get(SCRIPT_OF_FIGHTERS, {}).get(CHANGE, [])
            whom = [_watch_of(listener, effects.compiler).who for listener in theirs]
            self._named_by = named_by
            self._named = {one.id for one in fighters for who in whom if not who or answers_to(one, who)}
        named = [one for one in fighters if one.id in self._named and not one.down]
        return [*self.battle.fight.script_owners, *sorted(named, key=lambda one: one.side != "party")]

    def would_fall(self, fighter: Fighter) -> None:
        if WOULD_FALL in self.effects.index.heard and self._in_play():
            with self.effects.at_once():
                self._tell(WOULD_FALL, fighter)

    def fell(self, fighter: Fighter) -> None:
        if FALL in self.effects.index.heard and self._in_play():
            self._tell(FALL, fighter)

    def _tell(self, moment: str, faller: Fighter) -> None:
        """Until it has HP again, so that two lives are not spent on one blow."""
        effects = self.effects
        for owner in (faller, *effects.everyone()):
            ctx = effects.context(effects, owner, faller)
            ctx.dying = owner is faller
            for heard in effects.hearing(moment, ctx):
                if not faller.hp:
                    effects.fire([heard])

    def opening_effects(self, fighter: Fighter) -> list[Sentence]:
        return [one.sentence for one in self.effects.listeners(fighter).get("battle start", ())]

    def open_phase(self, fighter: Fighter, done: Collection[object]) -> None:
        effects = self.effects
        if self._in_play() and not fighter.down:
            new = [
                one for one in effects.listeners(fighter).get("battle start", ()) if one.sentence not in done
            ]
            effects.fire([(one, effects.context(effects, fighter)) for one in new])

    def foretelling(self, fighter: Fighter) -> set[str]:
        return {one.sentence.text for one in self._passives(fighter)}

    def upcoming(self) -> Iterator[Upcoming]:
        """The encounter's sentences, and those of the enemies' that would change the fight's course."""
        seen: set[tuple[str, str]] = set()
        alike: set[object] = set()
        script = [one for found in self.effects.index.entries.get(SCRIPT, {}).values() for one in found]
        for owner in (*self.battle.fight.script_owners, *self.battle.standing("enemies")):
            own = self._passives(owner) if owner.id else script
            # One of a crowd has nothing to add, unless its sentences or its tallies differ.
            if not own or (likeness := (owner.origin, *own, *owner.fired_ever.items())) in alike:
                continue
            alike.add(likeness)
            kind = _NUMBER.sub("", owner.name)
            for listener in own:
                if (kind, listener.sentence.text) not in seen and (
                    coming := self._coming(owner, listener, kind)
                ):
                    seen.add((kind, listener.sentence.text))
                    yield coming

    def _passives(self, owner: Fighter) -> list[Listener]:
        """Those of its own that are scripts."""
        return [
            one
            for found in self.effects.listeners(owner).values()
            for one in found
            if _is_a_fighters_script(one)
        ]

    def _coming(self, owner: Fighter, listener: Listener, kind: str) -> Upcoming | None:
        effect, now, text = listener.effect, self.battle.fight.round, listener.sentence.text
        if effect is AT_THE_START:
            return Upcoming("Remember", text.lstrip("! "))
        first = effect.operations[0] if effect else None
        test = first.condition if isinstance(first, If) else next(iter(listener.tests), None)
        if rounds := _rounds_of(test):
            if effect is None and rounds.holds(now):
                return None  # a standing change that has begun
            ends = effect is not None and effect.trigger == "round end"
            due = rounds.next_from(max(1, now if ends else now + 1))
            what = _ROUND_TAG.sub("", text)
            return Upcoming(f"Round {due}", f"{kind}: {what}" if kind else what, due) if due else None
        if effect is None:
            return None
        about = trigger_of(first) if first else None
        named = about.who if isinstance(about, Concerns | HeardBy) and about.who != "self" else None
        subjects = [one for one in self.battle.fighters if named and answers_to(one, named)]
        if subjects and all(one.down for one in subjects):
            return None
        owners = [one for one in subjects if not one.down] if isinstance(about, HeardBy) else [owner]
        fired = min((one.fired_ever.get(listener.tally, 0) for one in owners), default=0)
        if effect.limit and fired >= effect.limit.times:
            return None
        parted = None if kind else _WHEN.fullmatch(text)
        return Upcoming(parted[1], parted[2]) if parted else Upcoming(kind or "Waiting", text)


@lru_cache(maxsize=1024)  # the GM's view asks at every step
def _is_a_fighters_script(listener: Listener) -> bool:
    if listener.sentence.owner == ENCOUNTER:
        return False
    if (effect := listener.effect) and effect.trigger in (CHANGE, WOULD_FALL):
        return True
    return contains(effect, Scripted)


@lru_cache(maxsize=2)
def _only_in_the_script(index: EffectIndex) -> bool:
    others = [own for source, own in index.entries.items() if source not in (SCRIPT, SCRIPT_OF_FIGHTERS)]
    return not any(CHANGE in own for own in (*others, *index.grants.values()))


class _Watch(NamedTuple):
    #: The name of those who have an encounter's sentence as their own.
    who: str | None
    once: bool
    #: If this is false, firing would do nothing. None where that is not known.
    crossed: Test | None


@lru_cache(maxsize=256)
def _watch_of(listener: Listener, compiler: Compiler) -> _Watch:
    operations = listener.effect.operations if listener.effect else ()
    only = operations[0] if len(operations) == 1 else None
    trigger = trigger_of(only) if only else None
    who, test = (trigger.who, trigger.only) if isinstance(trigger, HeardBy) else (None, trigger)
    once = bool(listener.effect and listener.effect.limit == ONCE)
    if isinstance(test, Threshold) and isinstance(only, If) and not only.otherwise:
        draws = contains(test, ByChance | Between | May | Spend)
        return _Watch(who, once, None if draws else compiler.condition(test))
    return _Watch(who, once, None)


def _rounds_of(test: Condition | None) -> RoundIs | None:
    match test:
        case Compare(Count("round"), "=", int(number)):
            return RoundIs((number,))
        case Compare(Count("round"), ">=", int(number)):
            return RoundIs(first=number)
    return test if isinstance(test, RoundIs) else None
