"""A fight's sentences, read once and indexed by the moment or the stat that they listen for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from tracker.engine.core.state import Granted, State
from tracker.engine.effects.dialect import Dialect
from tracker.engine.effects.governing import governed
from tracker.engine.effects.reading import Reading
from tracker.engine.effects.scripts.fitting import is_heard_by_fighters
from tracker.engine.effects.syntax import (
    STANDING,
    Condition,
    Effect,
    Grant,
    If,
    Joined,
    Modify,
    Not,
    Operation,
    Operations,
    Site,
    Target,
    Trigger,
    UsableIf,
    walk,
)

#: In `heard` once anything has a limit, whose count has to start again from time to time.
LIMITED = "limited"
_FOR_A_WHOLE_SIDE = ("battle start", "round start", "combat start", "round end", "ally death")
GROUPS = ("allies", "other allies", "enemies", "everyone", "others", "party", "other party")
#: Fighters go through only so many sets of statuses in a fight, but a simulation plays thousands.
_MAX_REMEMBERED = 5_000


@dataclass(frozen=True, slots=True)
class Sentence(State):
    """A text, and where it stands."""

    #: The name of what it stands on, which the log gives as the cause of what it does.
    label: str
    text: str
    site: Site
    #: The status whose stack is X.
    status: str = ""
    #: The one part of its entry that it is about, such as a card's second die.
    part: int | None = None
    #: The level of the skill that it is on, and the name of the fighter that has it.
    level: int | None = None
    owner: str = ""
    #: Its label is for those who know its owner, as a passive's is.
    private: bool = False
    #: Every fighter of a side has it, so what it does to whole sides is done once.
    shared: bool = False
    #: When its standing changes take effect, on an entry that has nothing for them to hold for.
    changes_at: Trigger = STANDING
    #: A reminder before it may govern it, so it is one too.
    governed: bool = False


#: An entry of the content, as (table, id), or a sentence that stands anywhere else.
EffectSource = tuple[str, str] | Sentence
#: The encounter's own sentences, and those of them that each fighter has as if they were its passives.
SCRIPT, SCRIPT_OF_FIGHTERS = ("script", ""), ("script", "fighters")


@dataclass(slots=True, eq=False)
class Listener:
    """What one sentence does at one moment, or to one stat. With nothing to do, it is a reminder."""

    sentence: Sentence
    #: Which of its sentence's listeners it is, so that a save can name it.
    number: int = 0
    #: At a moment: what it does. `tally` is the key in `Fighter.fired` of one with a limit.
    effect: Effect | None = None
    tally: str = ""
    #: On a stat: what must hold, and the change.
    tests: tuple[Condition, ...] = ()
    change: Modify | None = None
    #: As in Sentence, for this listener.
    part: int | None = None
    shared: bool = False
    #: It is part of an effect that its sentence leaves behind.
    granted: bool = False
    #: Its closures, made when it is first needed.
    compiled: Any = None


#: By a trigger, "reminder", "usable" or a stat. A stat such as "power" has the changes to their owner's own,
#: "power at" those to its target's, and "power around" those to whole sides.
Listeners = dict[str, list[Listener]]


class EffectIndex:
    def __init__(
        self,
        dialect: Dialect,
        reading: Callable[[str, Site, str], Reading],
        entries: Iterable[tuple[tuple[str, str], Iterable[Sentence]]],
    ) -> None:
        self._dialect, self._reading = dialect, reading
        self.asked_as = dialect.asked_as
        #: Every key that something listens for, and every stat that something may change.
        self.heard: set[str] = set()
        #: The stats that an effect may change as it fires, and not by standing.
        self.changed_by_triggers: set[str] = set()
        self.entries: dict[tuple[str, str], Listeners] = {}
        #: By the label, text and part of a `Granted`.
        self.grants: dict[tuple[str, str, int], Listeners] = {}
        self._sentences: dict[Sentence, list[tuple[str, Listener]]] = {}
        self._merged: dict[tuple[EffectSource, ...], Listeners] = {}
        for entry, sentences in entries:
            self.entries[entry] = _by_key(
                pair for sentence in self._marked(sentences) for pair in self._own(sentence)
            )
        script = [(key, one) for key, listeners in self.entries.get(SCRIPT, {}).items() for one in listeners]
        if for_fighters := _by_key(pair for pair in script if is_heard_by_fighters(pair[1].effect)):
            self.entries[SCRIPT_OF_FIGHTERS] = for_fighters

    def listeners(self, sources: tuple[EffectSource, ...]) -> Listeners:
        """Those of several sources, in that order."""
        found = self._merged.get(sources)
        if found is None:
            if len(self._merged) >= _MAX_REMEMBERED:
                self._merged.clear()
            found = self._merged[sources] = {}
            for source in sources:
                own = (
                    _by_key(self._own(source))
                    if isinstance(source, Sentence)
                    else self.entries.get(source, {})
                )
                for key, listeners in own.items():
                    found.setdefault(key, []).extend(listeners)
        return found

    def granted(self, grant: Granted) -> Listeners:
        key = grant.label, grant.text, grant.part
        if key not in self.grants and grant.site:
            private = grant.site == "passive"
            self._all(Sentence(grant.label, grant.text, grant.site, owner=grant.owner or "", private=private))
        return self.grants.get(key, {})

    def hear(self, left: Granted) -> None:
        """Adds to `heard` for a lasting effect, whose sentence the content may have lost since."""
        if not left.stat:
            self.granted(left)
        elif left.text:
            self.heard.add(self.asked_as.get(left.stat, left.stat))

    def find(self, sentence: Sentence, number: int) -> Listener | None:
        """The listener that a save names, unless its sentence has come to mean something else."""
        found = self._all(sentence)
        return found[number][1] if 0 <= number < len(found) else None

    def grants_in(self, sentence: Sentence) -> list[Grant]:
        effects = self._reading(sentence.text, sentence.site, sentence.owner).effects
        return [node for node in walk(effects) if isinstance(node, Grant)]

    def _marked(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        for _, group in groupby(sentences, key=lambda sentence: (sentence.site, sentence.part)):
            lines = list(group)
            readings = governed(self._reading(one.text, one.site, one.owner) for one in lines)
            for sentence, reading in zip(lines, readings, strict=True):
                yield sentence if reading.automatic else replace(sentence, governed=True)

    def _own(self, sentence: Sentence) -> list[tuple[str, Listener]]:
        return [(key, listener) for key, listener in self._all(sentence) if not listener.granted]

    def _all(self, sentence: Sentence) -> list[tuple[str, Listener]]:
        if sentence not in self._sentences:
            self._sentences[sentence] = found = list(self._read(sentence))
            for number, (key, listener) in enumerate(found):
                listener.number = number
                self.heard.add(key)
        return self._sentences[sentence]

    def _read(self, sentence: Sentence) -> Iterator[tuple[str, Listener]]:
        reading = self._reading(sentence.text, sentence.site, sentence.owner)
        if sentence.governed:
            reading = reading._replace(automatic=False, effects=())
        blank = Listener(sentence, part=sentence.part, shared=sentence.shared)
        if timed := () if reading.automatic else reading.timed_reminders:
            for effect in timed:
                yield from self._automatic(blank, effect, timed)
        elif not reading.automatic:
            moments = (self._dialect.reminder_moment(trigger, sentence.site) for trigger in reading.reminds)
            for key in dict.fromkeys(moments):
                yield key, replace(blank, shared=sentence.shared and key in (*_FOR_A_WHOLE_SIDE, "reminder"))
        for effect in reading.effects:
            yield from self._automatic(blank, effect, reading.effects)
        for part, grant in enumerate(self.grants_in(sentence)):
            found = list(self._automatic(Listener(sentence, granted=True), grant.effect, (grant.effect,)))
            for _, listener in found:
                listener.tally += f" ({part + 1})"
            self.grants[sentence.label, sentence.text, part] = _by_key(found)
            yield from found

    def _automatic(
        self, blank: Listener, effect: Effect, among: tuple[Effect, ...]
    ) -> Iterator[tuple[str, Listener]]:
        nodes = walk(effect.operations)
        asked_as = self.asked_as
        stats = [asked_as.get(node.stat, node.stat) for node in nodes if isinstance(node, Modify)]
        self.heard.update(stats)
        if effect.limit:
            self.heard.add(LIMITED)
        if effect.trigger != STANDING:
            self.changed_by_triggers.update(stats)
            # "On hit or clash win, once per round" is two effects with one limit.
            twin = next(n for n, other in enumerate(among) if other.operations == effect.operations)
            tally = f"{blank.sentence.label}: {blank.sentence.text}" + (f" #{twin + 1}" if twin else "")
            shared = blank.shared and _for_whole_sides(effect.trigger, nodes)
            yield effect.trigger, replace(blank, effect=effect, tally=tally, shared=shared)
            return
        for tests, leaf in _leaves(effect.operations, ()):
            if isinstance(leaf, UsableIf):
                yield "usable", replace(blank, tests=(leaf.condition,))
            elif blank.sentence.changes_at != STANDING and not blank.granted:
                guarded = If(Joined("and", tests), (leaf,)) if tests else leaf
                once = Effect(blank.sentence.changes_at, (guarded,))
                yield from self._automatic(blank, once, (once,))
            elif isinstance(leaf, Modify):
                stat, who = asked_as.get(leaf.stat, leaf.stat), leaf.to.who
                tests = (*tests, leaf.to.where) if leaf.to.where else tests
                part = blank.part if leaf.about_one_part() else None
                keys = {"self": [stat], "target": [f"{stat} at"], "both": [stat, f"{stat} at"]}
                for key in keys.get(who, [f"{stat} around"]):
                    yield key, replace(blank, tests=tests, change=leaf, part=part)


def joined(first: Listeners, second: Listeners) -> Listeners:
    """Neither is changed, so the result may share with them."""
    if not (first and second):
        return first or second
    both = first | second
    if len(both) < len(first) + len(second):
        for key in first.keys() & second.keys():
            both[key] = first[key] + second[key]
    return both


def _by_key(pairs: Iterable[tuple[str, Listener]]) -> Listeners:
    found: Listeners = {}
    for key, listener in pairs:
        found.setdefault(key, []).append(listener)
    return found


def _leaves(
    operations: Operations, tests: tuple[Condition, ...]
) -> Iterator[tuple[tuple[Condition, ...], Operation]]:
    for operation in operations:
        if isinstance(operation, If):
            yield from _leaves(operation.then, (*tests, operation.condition))
            yield from _leaves(operation.otherwise, (*tests, Not(operation.condition)))
        else:
            yield tests, operation


def _for_whole_sides(trigger: Trigger, nodes: list[object]) -> bool:
    """On a page, "All allies recover 2 HP" does not mean that each of them heals all the others."""
    targets = [node for node in nodes if isinstance(node, Target)]
    for grant in (node for node in nodes if isinstance(node, Grant)):
        if grant.to.who in GROUPS:  # what it gives them is each one's own
            settled = [node for node in walk(grant.effect) if isinstance(node, Target)]
        else:
            settled = [grant.to] if grant.effect.trigger in _FOR_A_WHOLE_SIDE else []
        for target in settled:
            if target in targets:
                targets.remove(target)
    for_all = trigger in (*_FOR_A_WHOLE_SIDE, "level up") or trigger.startswith(("ally ", "enemy ", "other "))
    return for_all and all(target.who in (*GROUPS, "picked") for target in targets)
