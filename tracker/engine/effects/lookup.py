"""Which sentences a fighter has, and what they make of its stats. Nothing here changes a fight."""

from abc import ABC, abstractmethod
from copy import copy
from typing import Any, ClassVar

from tracker.engine.core.battle import Battle
from tracker.engine.core.state import Fighter, Modifier
from tracker.engine.effects import lasting
from tracker.engine.effects.compile import Compiler
from tracker.engine.effects.context import Context, includes
from tracker.engine.effects.index import (
    SCRIPT,
    SCRIPT_OF_FIGHTERS,
    EffectIndex,
    EffectSource,
    Listener,
    Listeners,
    Sentence,
)
from tracker.engine.effects.syntax import parts, walk


class EffectLookup(ABC):
    """The half of `Effects` that only answers."""

    compiler: ClassVar[Compiler]
    battle: Battle[Any]
    index: EffectIndex

    @abstractmethod
    def sources(self, fighter: Any) -> tuple[EffectSource, ...]:
        """What a fighter has all the time. Its listeners are gathered again only when this changes."""

    def everyone(self) -> list[Any]:
        """Whoever hears a moment that is nobody's own: first the encounter, if it has sentences."""
        battle = self.battle
        return [*battle.fight.script_owners, *battle.standing("party"), *battle.standing("enemies")]

    def owner(self, id: str) -> Any:
        """Whose effect a saved one is."""
        return self.battle.by_id.get(id) if id else self.battle.fight.script_owner

    def listeners(self, fighter: Any) -> Listeners:
        index = self.index
        if not fighter.id:
            return index.entries[SCRIPT]
        sources = self.sources(fighter)
        return index.listeners(
            (*sources, SCRIPT_OF_FIGHTERS) if SCRIPT_OF_FIGHTERS in index.entries else sources
        )

    def those_with(self, key: str) -> list[Any]:
        """Everyone who has a listener for it, the fallen and the encounter included."""
        everyone = (*self.battle.fighters, *self.battle.fight.script_owners)
        return [one for one in everyone if key in self.listeners(one)]

    def hearing(self, key: str, ctx: Context) -> list[tuple[Listener, Context]]:
        """A fighter's listeners: those of what it is using, then its own, then those left for later."""
        found = []
        for listener in ctx.in_play(key):
            found.append((listener, ctx))
        for listener in self.listeners(ctx.me).get(key, ()):
            found.append((listener, ctx))
        for grant in ctx.me.granted:
            if grant.stat is None and grant.since <= ctx.round:
                for listener in self.index.granted(grant).get(key, ()):
                    own = copy(ctx)
                    own.target, own.stack = (
                        ctx.target or self.battle.by_id.get(grant.target or ""),
                        grant.stack,
                    )
                    if grant.giver and grant.giver != ctx.me.id:
                        own.giver = self.battle.everyone().get(grant.giver)
                    found.append((listener, own))
        return found

    def modifiers_in(self, stat: str, ctx: Context) -> list[Modifier]:
        me, heard = ctx.me, self.index.heard
        found: list[Modifier] = []
        for listener, own in self.hearing(stat, ctx):
            self._weigh(listener, own, me, found)
        if ctx.target and f"{stat} at" in heard:
            for listener, own in self.hearing(f"{stat} at", ctx.opposite()):
                self._weigh(listener, own, me, found)
        if f"{stat} around" in heard:
            self._weigh_sides(f"{stat} around", ctx, found)
        for left in me.granted:
            if (
                left.stat
                and left.since <= ctx.round
                and self.index.asked_as.get(left.stat, left.stat) == stat
            ):
                found.append(lasting.as_modifier(self.battle, me, left, left.stat))
        return found

    def _weigh(self, listener: Listener, ctx: Context, affected: Any, found: list[Modifier]) -> None:
        if listener.compiled is None:
            listener.compiled = self.compiler.standing(listener)
        ctx.listener, ctx.each = listener, affected
        if (amount := listener.compiled(ctx)) and (change := listener.change):
            label, secret = credit(listener.sentence, ctx.giver or ctx.me, affected)
            found.append(Modifier(label, change.stat, amount, secret, change.qualifiers()))

    def _weigh_sides(self, key: str, own: Context, found: list[Modifier]) -> None:
        """Sentences such as "All allies gain +1 Power", whoever has them. A shared one counts once."""
        me = own.me
        counted_for: set[tuple[Listener, str]] = set()
        for owner in sorted(self.those_with(key), key=lambda one: one is not me):
            if owner.down and owner is not me:
                continue
            for listener in self.listeners(owner).get(key, ()):
                if (listener, owner.side) in counted_for:
                    continue
                if listener.change and includes(listener.change.to.who, owner, me):
                    if listener.shared:
                        counted_for.add((listener, owner.side))
                    target = own.target if owner.side == me.side else me
                    self._weigh(listener, own.seen_by(owner, target), me, found)

    def unmet(self, ctx: Context) -> str | None:
        """The "usable only if" that keeps a fighter from what it is using.

        Without a target, it tries the sentences that ask nothing of one. With a target, the others.
        """
        for listener in ctx.in_play("usable"):
            if listener.compiled is None:
                aimed = any("target" in parts(node) for node in walk(listener.tests))
                listener.compiled = self.compiler.condition(listener.tests[0]), aimed
            holds, aimed = listener.compiled
            if aimed == (ctx.target is not None) and not holds(ctx):
                return listener.sentence.text
        return None


def credit(sentence: Sentence, owner: Fighter, affected: Fighter) -> tuple[str, str]:
    """A sentence's label in a sum, and whose secret that is. A hidden fighter leaves no name on others."""
    if owner.hidden and affected is not owner:
        return "effect", ""
    return sentence.label, owner.id if sentence.private and owner.side != "party" else ""
