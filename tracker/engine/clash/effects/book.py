"""A fight's sentences, read once and indexed by the moment or the value that they listen for."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from tracker.engine.clash.effects.grammar.sight import WITH_A_DIE
from tracker.engine.clash.effects.lexicon import Lexicon
from tracker.engine.clash.effects.nodes import walk
from tracker.engine.clash.effects.reading import read, read_condition
from tracker.engine.clash.effects.syntax import (
    Action,
    Condition,
    Effect,
    Grant,
    If,
    Modify,
    Not,
    Place,
    Target,
    Trigger,
    UsableIf,
)

if TYPE_CHECKING:
    from tracker.engine.clash.content.cards import Card
    from tracker.engine.clash.content.tables import ClashContent
    from tracker.engine.clash.state import Fight, Fighter

#: The value that the rules ask for when they need each stat. The other stats are values of their own.
_VALUES = {
    "min": "limits",
    "max": "limits",
    "ignores power": "power",
    "dealt percent": "dealt",
    "taken percent": "taken",
}
_FOR_A_WHOLE_SIDE = ("battle start", "round start", "combat start", "round end", "ally death")
_GROUPS = ("allies", "other allies", "enemies", "everyone", "others")


def value_of(stat: str) -> str:
    return _VALUES.get(stat, stat)


@dataclass(slots=True, eq=False)
class Line:
    """What one sentence does at one moment, or to one value. With nothing to do, it is a reminder."""

    label: str
    text: str
    place: Place
    #: For an effect that a sentence leaves behind, where that sentence stands.
    granted_at: Place | None = None
    #: The status whose stack is X, or the position of the die that it is written on.
    status: str = ""
    die: int | None = None
    #: Its name is for those who know its owner, as a passive's is.
    private: bool = False
    #: A page's line that is meant once for its side, though every fighter there has it.
    shared: bool = False
    #: At a moment: what it does. `tally` is the key in `Fighter.fired` of one with a limit.
    effect: Effect | None = None
    tally: str = ""
    #: On a value: what must hold, and the change.
    tests: tuple[Condition, ...] = ()
    change: Modify | None = None


Lines = dict[str, list[Line]]


@dataclass(slots=True)
class Ears:
    """The lines that listen for one thing, by the id of the entry that they are on."""

    cards: Lines = field(default_factory=dict)
    passives: Lines = field(default_factory=dict)
    forms: Lines = field(default_factory=dict)
    own_pages: Lines = field(default_factory=dict)
    other_pages: Lines = field(default_factory=dict)
    statuses: Lines = field(default_factory=dict)
    #: By the label, text and part of a `Granted`.
    grants: dict[tuple[str, str, int], Line] = field(default_factory=dict)

    def of(self, fight: "Fight", fighter: "Fighter") -> list[Line]:
        """Those that a fighter has from its passives, form, pages and statuses, in that order."""
        found: list[Line] = []
        if lines := self.passives:
            for id in fighter.passives:
                if id in lines:
                    found += lines[id]
        if fighter.form and fighter.form.id in self.forms:
            found += self.forms[fighter.form.id]
        if self.own_pages or self.other_pages:
            for side, team in fight.sides.items():
                lines = self.own_pages if side == fighter.side else self.other_pages
                for id in team.pages:
                    if id in lines:
                        found += lines[id]
        if lines := self.statuses:
            for id in fighter.statuses:
                if id in lines:
                    found += lines[id]
        return found


class Book(dict[str, Ears]):
    """Has a key only if something listens for it: a trigger, "reminder", "usable", or a value.

    A value such as "power" holds the changes to their owner's own. "power at" holds those to its
    opponent's, and "power around" those to whole sides.
    """

    def __init__(self, content: "ClashContent") -> None:
        self._sentences = content.sentences
        self._lexicon = Lexicon(content.names("statuses").items(), content.names("cards").items())
        for id, card in content.cards.items():
            self._add_card(id, card)
        for id, status in content.statuses.items():
            self._add_all("statuses", id, status.effects, Line(status.name, "", "status", status=id))
        for id, passive in content.passives.items():
            self._add_all("passives", id, passive.effects, Line(passive.name, "", "passive", private=True))
        for id, ego in content.egos.items():
            self._add_all("forms", id, ego.effects, Line(ego.name, "", "passive"))
        for id, page in content.abnormality_pages.items():
            self._add_all("own_pages", id, page.allies, Line(page.name, "", "passive", shared=True))
            self._add_all("other_pages", id, page.enemies, Line(page.name, "", "passive", shared=True))

    def automatic(self, text: str, place: Place | None) -> bool:
        """Whether this fight runs a sentence. One with no place is a bare condition."""
        return bool(self.effects(text, place)) if place else self.condition(text) is not None

    def effects(self, text: str, place: Place) -> tuple[Effect, ...]:
        return read(text, self._lexicon, place).effects if self._sentences.get(text, True) else ()

    def condition(self, text: str) -> Condition | None:
        return read_condition(text, self._lexicon).condition if self._sentences.get(text, True) else None

    def _ears(self, key: str) -> Ears:
        if key not in self:
            self[key] = Ears()
        return self[key]

    def _add_card(self, id: str, card: "Card") -> None:
        diceless = not card.lineup and not card.counters
        self._add_all("cards", id, card.effects, Line(card.name, "", "card"), diceless)
        for index, die in enumerate(card.dice):
            self._add_all("cards", id, [die.text], Line(card.name, "", "die", die=index))

    def _add_all(self, source: str, id: str, texts: list[str], blank: Line, diceless: bool = False) -> None:
        for text in filter(None, texts):
            line = replace(blank, text=text)
            effects = self.effects(text, line.place)
            found = self._automatic(line, effects, diceless) if effects else self._reminder(line)
            for key, each in found:
                getattr(self._ears(key), source).setdefault(id, []).append(each)

    def _reminder(self, line: Line) -> Iterator[tuple[str, Line]]:
        """One that concerns a roll is shown before it, at "die up", when there is still time to apply it."""
        standing = {"die": "die up", "card": "use"}.get(line.place, "reminder")
        moments = {"standing": standing, "roll": "die up"}
        triggers = read(line.text, self._lexicon, line.place).reminds
        for key in dict.fromkeys(moments.get(trigger, trigger) for trigger in triggers):
            yield key, replace(line, shared=line.shared and key not in WITH_A_DIE)

    def _automatic(
        self, line: Line, effects: tuple[Effect, ...], diceless: bool
    ) -> Iterator[tuple[str, Line]]:
        for effect in effects:
            if effect.trigger != "standing":
                yield effect.trigger, self._triggered(line, effect, effects)
                continue
            for tests, leaf in _leaves(effect.actions, ()):
                if isinstance(leaf, UsableIf):
                    yield "usable", replace(line, tests=(leaf.condition,))
                elif isinstance(leaf, Modify) and diceless:  # it has no dice of its own to hold for
                    yield "use", self._triggered(line, _when_used(tests, leaf), effects)
                elif isinstance(leaf, Modify):
                    yield from self._standing(line, tests, leaf)
        for part, grant in enumerate(grants_in(effects)):
            later = replace(line, place="passive", granted_at=line.place, die=None, shared=False)
            later = self._triggered(later, grant.effect, (grant.effect,))
            later.tally += f" ({part + 1})"
            self._ears(grant.effect.trigger).grants[line.label, line.text, part] = later

    def _triggered(self, line: Line, effect: Effect, among: tuple[Effect, ...]) -> Line:
        nodes = list(walk(effect.actions))
        for node in nodes:
            if isinstance(node, Modify):  # the boost that it leaves will need a hearing
                self._ears(value_of(node.stat))
        # "On hit or clash win, once per round" is two effects with one limit.
        twin = next((n for n, other in enumerate(among) if other.actions == effect.actions), 0)
        tally = f"{line.label}: {line.text}" + (f" #{twin + 1}" if twin else "")
        shared = line.shared and _for_whole_sides(effect.trigger, nodes)
        return replace(line, effect=effect, tally=tally, shared=shared)

    def _standing(
        self, line: Line, tests: tuple[Condition, ...], change: Modify
    ) -> Iterator[tuple[str, Line]]:
        value, who = value_of(change.stat), change.to.who
        die = line.die if change.dice.which == "this" else None
        line = replace(line, tests=tests, change=change, die=die)
        self._ears(value)
        if who in ("self", "both"):
            yield value, line
        if who in ("target", "both"):
            yield f"{value} at", line
        if who in _GROUPS:
            yield f"{value} around", line


def grants_in(effects: tuple[Effect, ...]) -> list[Grant]:
    return [node for node in walk(effects) if isinstance(node, Grant)]


def _leaves(
    actions: tuple[Action, ...], tests: tuple[Condition, ...]
) -> Iterator[tuple[tuple[Condition, ...], Action]]:
    for action in actions:
        if isinstance(action, If):
            yield from _leaves(action.then, (*tests, action.condition))
            yield from _leaves(action.otherwise, (*tests, Not(action.condition)))
        else:
            yield tests, action


def _when_used(tests: tuple[Condition, ...], action: Action) -> Effect:
    for test in reversed(tests):
        action = If(test, (action,))
    return Effect("use", (action,))


def _for_whole_sides(trigger: Trigger, nodes: list[object]) -> bool:
    """On a page, "All allies recover 2 HP" does not mean that each of them heals all the others."""
    targets = [node for node in nodes if isinstance(node, Target)]
    return trigger in _FOR_A_WHOLE_SIDE and all(target.who in _GROUPS for target in targets)
