"""Whether a forecast between two fighters can be remembered: it can if their sentences read little else."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.core.state import Fighter
from tracker.engine.effects import syntax
from tracker.engine.effects.index import EffectIndex, Listener, Listeners
from tracker.engine.effects.run import Effects
from tracker.engine.effects.scripts.names import named_in

#: A memo is emptied when it has so many.
MAX_REMEMBERED = 5_000
_COMBINING = (syntax.Arithmetic, syntax.Compare, syntax.Joined, syntax.Not)


class Steady(NamedTuple):
    """What a sentence may ask about, and still give the same answer wherever a forecast is remembered."""

    nodes: tuple[type, ...]
    counts: frozenset[str]
    facts: frozenset[str]
    #: A fighter's own stats whose changes, unless qualified, are not read and so may depend on anything.
    unread: frozenset[str] = frozenset()

    def holds(self, effects: Effects, fighter: Fighter, using: Iterable[tuple[str, str]]) -> bool:
        """For its standing changes, and those of the entries that it is using."""
        index = effects.index
        sources = [effects.listeners(fighter), *(index.entries.get(entry, {}) for entry in using)]
        sources += [index.granted(left) for left in fighter.granted if left.stat is None]
        return not any(key.endswith(" around") for key in index.heard) and all(map(self._allows, sources))

    def _allows(self, listeners: Listeners) -> bool:
        return all(
            _allows_change(self, one)
            for key, found in listeners.items()
            for one in found
            if one.change and (key not in self.unread or any(one.change.qualifiers()))
        )

    def allows_node(self, node: object) -> bool:
        if named_in(node):
            return False
        if getattr(node, "of", None) == "giver":  # a third fighter, of whom the keys say nothing
            return isinstance(node, syntax.Count) and node.what in ("sl", "level")
        if isinstance(node, syntax.Count):
            return node.what in self.counts
        if isinstance(node, syntax.Is):
            return node.fact in self.facts
        return not isinstance(node, syntax.Condition | syntax.Value) or isinstance(
            node, _COMBINING + self.nodes
        )


@lru_cache(maxsize=1024)  # a table asks again after each correction
def _allows_change(steady: Steady, listener: Listener) -> bool:
    return all(map(steady.allows_node, syntax.walk((listener.tests, listener.change))))


def facts_read(index: EffectIndex) -> set[str]:
    """Those that any standing change depends on."""
    sources = (*index.entries.values(), *index.grants.values())
    tests = tuple(one.tests for own in sources for found in own.values() for one in found if one.tests)
    return {node.fact for node in syntax.walk(tests) if isinstance(node, syntax.Is)}


def lasting_key(fighter: Fighter, round: int) -> Hashable:
    """All that tells its lasting effects from others."""
    return tuple(
        (
            one.label,
            one.text,
            one.part,
            one.stat,
            one.amount,
            *one.qualifiers,
            one.stack,
            one.chosen,
            one.giver,
            one.ends,
            one.since > round,
        )
        for one in fighter.granted
    )
