"""Runs a fight's effects: the rules announce moments to it, and ask it for modifiers."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any, ClassVar, cast

from tracker.engine.core.battle import Battle
from tracker.engine.core.encounters.events import Headline
from tracker.engine.core.flow import Ask
from tracker.engine.core.state import Fighter, Granted, Modifier
from tracker.engine.core.words import signed
from tracker.engine.effects import lasting
from tracker.engine.effects.compile import Compiler, Instruction, Test
from tracker.engine.effects.content import WordedContent
from tracker.engine.effects.context import Context
from tracker.engine.effects.events import ChainCut, Fired
from tracker.engine.effects.index import (
    Listener,
    Sentence,
)
from tracker.engine.effects.lasting import Duration
from tracker.engine.effects.lookup import EffectLookup
from tracker.engine.effects.resume import Resume, suspend
from tracker.engine.effects.scripts.running import RunningScripts
from tracker.engine.effects.syntax import Effect, Lasts, Limit, May

#: How far one effect may lead to another, and how many may follow from one, besides a share for each fighter.
MAX_CHAIN_DEPTH = 8
MAX_CHAIN_LENGTH = 200
_FOR_EACH_FIGHTER = 20


class Effects(EffectLookup):
    """A system subclasses this, and its battle makes one. Between tasks it holds nothing to be saved."""

    context: ClassVar[type[Context]] = Context
    #: Whether "you may" is an offer, which costs no key if nobody takes it, and not a question.
    offers_options: ClassVar[bool] = False

    def __init__(self, battle: Battle[Any]) -> None:
        self.battle = battle
        battle.announce, battle.modifiers = self.announce, self.modifiers
        battle.scripts = RunningScripts(self)
        #: The listener that is running, and those that it has set off.
        self.running: Context | None = None
        self._set_off: deque[Context] = deque()
        #: True in a Resume until it has changed something: so long, a question can simply put it back.
        self._untouched = False
        battle.content_watchers.append(self.take_content)
        self.take_content()

    def take_content(self) -> None:
        """Called again whenever the battle's content is replaced."""
        self.index = cast("WordedContent", self.battle.content).index
        for left in lasting.on_anyone(self.battle):
            self.index.hear(left)

    @property
    def waiting(self) -> bool:
        """Whether the present task has set off an effect that waits for an answer."""
        pending = self.battle.pending
        return any(isinstance(task, Resume) for task in pending) if pending else False

    # What a system says.

    def remind(self, fighter: Any, sentence: Sentence) -> None:
        """Shows the GM a sentence to apply by hand."""
        self.battle.remind(fighter, sentence.label, sentence.text)

    def duration(self, lasts: Lasts) -> Duration | None:
        """When a duration of its own ends."""
        return None

    def describe(self, stat: str, amount: int) -> str:
        """A change, for the log."""
        return f"{signed(amount)} {stat}"

    def says(self, ctx: Context, effect: Effect) -> str:
        """An effect in the app's own words, for the log and the screen."""
        content = cast(WordedContent, self.battle.content)
        return content.DIALECT.writer(content.lexicon).effects([effect]).removeprefix("[Always] ")

    def cause(self, listener: Listener) -> str:
        return listener.sentence.label

    # Moments.

    def announce(self, moment: str, fighter: Any = None, target: Any = None, **details: Any) -> None:
        """Runs a fighter's listeners for a moment or, with no fighter, everyone's."""
        if fighter is None:
            self.tell_all(moment, (self.context(self, one, **details) for one in self.everyone()))
        else:
            self.tell(moment, self.context(self, fighter, target, **details))

    def tell(self, moment: str, ctx: Context) -> None:
        ctx.dying = moment == "death"
        if heard := self.hearing(moment, ctx):
            self.fire(heard)

    def tell_all(
        self, moment: str, contexts: Iterable[Context], only: Callable[[Listener], bool] | None = None
    ) -> None:
        """A moment that several fighters have, until the fight is decided."""
        done: set[tuple[Listener, str]] = set()
        for ctx in contexts:
            side, heard = ctx.me.side, self.hearing(moment, ctx)
            if only or done:
                heard = [one for one in heard if (not only or only(one[0])) and (one[0], side) not in done]
            if heard and self.battle.unsettled and not self.running and self._decided():
                return
            for listener, own in heard:
                if listener.shared and not ctx.me.down:
                    done.add((listener, side))
                self.fire([(listener, own)])

    def fire(self, heard: list[tuple[Listener, Context]]) -> None:
        """Runs each listener, and then all that it sets off. Within a running one, it only queues them."""
        waits = False
        for listener, ctx in heard:
            ctx.start(listener)
            if self.running:
                ctx.depth = self.running.depth + 1
                self._set_off.append(copy(ctx))
            elif waits:
                self.battle.then(Resume([suspend(ctx)]))
            elif not (finished := self._run(ctx)) or self._set_off:
                waits = not self._run_chain(ctx, None, finished)

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """What is fired inside runs now, even in the middle of another effect."""
        outer = self.running, self._set_off
        self.running, self._set_off, self._untouched = None, deque(), False
        try:
            yield
        finally:
            self.running, self._set_off = outer

    def resume(self, chain: list[Context], room: int | None) -> None:
        if chain:
            self._set_off.extend(chain[1:])
            self._untouched = True
            try:
                self._run_chain(chain[0], room, self._run(chain[0]))
            finally:
                self._untouched = False
                self._set_off.clear()

    def expire(self, moment: str, fighter: Any = None) -> list[tuple[Fighter, Granted]]:
        return lasting.expire(self.battle, moment, fighter)

    def _decided(self) -> bool:
        return len({one.side for one in self.battle.fighters if not one.down}) < 2

    def _run_chain(self, ctx: Context, room: int | None, finished: bool) -> bool:
        """Goes on from an effect that has been run. Gives False if some of it waits on the agenda."""
        while finished:
            if not self._set_off:
                return True
            if room is None:
                room = MAX_CHAIN_LENGTH + _FOR_EACH_FIGHTER * len(self.battle.fighters)
            ctx, room = self._set_off.popleft(), room - 1
            if ctx.depth > MAX_CHAIN_DEPTH or room < 0:
                self.battle.emit(ChainCut(ctx.me.id, ctx.listener.sentence.label))
                self._set_off.clear()
                return True
            finished = self._run(ctx)
        self.battle.then(Resume([suspend(one) for one in (ctx, *self._set_off)], room))
        self._set_off.clear()
        return False

    def _run(self, ctx: Context) -> bool:
        """Gives False if it has stopped at a question."""
        listener = ctx.listener
        effect, counted_already = listener.effect, ctx.reached
        limit = effect and effect.limit
        if (limit or listener.sentence.status or ctx.me.down) and not (counted_already or self._may_run(ctx)):
            return True
        if effect is None:
            self._untouched = False
            self.remind(ctx.me, listener.sentence)
            return True
        if listener.compiled is None:
            listener.compiled = self.compiler.program(effect.operations), self.cause(listener)
        steps, ctx.cause = listener.compiled
        if self.battle.logged and ctx.is_secret():
            finished = self._take_secret_steps(ctx, steps)
        else:
            finished = self._take_steps(ctx, steps)
        if limit and ctx.reached and not counted_already:
            fired, key = _tally(ctx.me, listener, limit)
            fired[key] = fired.get(key, 0) + 1
        return finished

    def _take_secret_steps(self, ctx: Context, steps: list[Instruction]) -> bool:
        """Their events name no cause. One before them does, for those who may read it."""
        events, cause, ctx.cause = self.battle.events, ctx.cause, ""
        told, author = len(events), ctx.giver or ctx.me
        finished = self._take_steps(ctx, steps)
        if len(events) > told and not isinstance(events[told], Headline):
            events.insert(told, Fired(author.id, cause))
        return finished

    def _may_run(self, ctx: Context) -> bool:
        listener, me = ctx.listener, ctx.me
        if me.down and not ctx.dying:
            return False
        status = listener.sentence.status
        if status and ctx.stack is None and not ctx.step and not ctx.stacks(me, status):
            return False
        if listener.effect and (limit := listener.effect.limit):
            fired, key = _tally(me, listener, limit)
            return fired.get(key, 0) < limit.times
        return True

    def _take_steps(self, ctx: Context, steps: list[Instruction]) -> bool:
        battle, at, end = self.battle, ctx.step, len(steps)
        if 0 < ctx.stop < end:
            end = ctx.stop
        self.running = ctx
        try:
            while at < end:
                mark = battle.mark()
                following = steps[at](ctx)
                ctx.step = at = at + 1 if following is None else following
                self._untouched = False
        except Ask:
            if self._untouched:
                raise
            battle.rewind(mark)
            return False
        finally:
            self.running = None
        return True

    # "You may".

    def wants(self, ctx: Context) -> bool:
        if ctx.agreed:
            ctx.agreed = False
            return True
        return not self.offers_options and ctx.agrees()

    def offer(self, ctx: Context, option: May, stop: int) -> None:
        """With `offers_options`: leaves the steps from here up to `stop` for `accept`."""
        raise NotImplementedError

    # Stats.

    def modifiers(self, stat: str, fighter: Any, target: Any = None, **details: Any) -> list[Modifier]:
        """All that changes one of a fighter's stats. Asking changes nothing, as screens ask too."""
        return self.modifiers_in(stat, self.context(self, fighter, target, **details))

    def holds(self, fighter: Any, condition: str) -> bool | None:
        """Whether a bare condition is met. None puts it to the GM."""
        test = self.battle.remembered(_test_of, self.compiler, condition)
        return None if test is None else test(self.context(self, fighter))


def _test_of(battle: Battle[Any], compiler: Compiler, condition: str) -> Test | None:
    test = cast("WordedContent", battle.content).reading(condition, None).condition
    return None if test is None else compiler.condition(test)


def _tally(fighter: Fighter, listener: Listener, limit: Limit) -> tuple[dict[str, int], str]:
    """Where a listener's firings are counted, and under which key."""
    if limit.per == "fight":
        return fighter.fired_ever, listener.tally
    if limit.per == "own turn":  # it outlasts the round
        return fighter.fired_ever, f"own turn: {listener.tally}"
    return fighter.fired, listener.tally if limit.per == "round" else f"{limit.per}: {listener.tally}"
