"""Effects in a system that takes turns: they last by turns, and "you may" is an offer."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from copy import copy
from typing import Any, ClassVar

from tracker.engine.core import offers
from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.errors import Refusal
from tracker.engine.core.narrator import Event, Narrator, Secret, Span, Who, Words
from tracker.engine.core.params import Choice, Someone
from tracker.engine.core.state import Fighter, Granted, Offer, Option
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import counted
from tracker.engine.effects import lasting
from tracker.engine.effects.compile import Compiler
from tracker.engine.effects.context import UNNAMED, Context
from tracker.engine.effects.evaluate import SHARED, affordable
from tracker.engine.effects.index import LIMITED
from tracker.engine.effects.lasting import Duration
from tracker.engine.effects.resume import Resume, suspend
from tracker.engine.effects.run import Effects
from tracker.engine.effects.syntax import Grant, If, Lasts, May

#: Besides these: "round", "fight", and "N turns" of its bearer's. Any other ends at the moment of its name.
_BY_TURNS = {
    "until your next turn": Duration("turn start", "giver"),
    "until its next turn": Duration("turn start"),
    "through your next turn": Duration("turn end", "giver"),
    "through its next turn": Duration("turn end"),
    "this turn": Duration("turn end", "giver"),
    "spell": Duration("spell", "giver"),
}
_TIME_LEFT = {"turn start": "to next turn", "spell": "scene", "action": "this action"}
#: What lasts no longer than one action, or one hit of it, is not told of.
_BRIEF = ("action", "blow")


@tagged("lasting.began")
class Began(Event):
    fighter: str
    label: str
    time_left: str = ""
    does: str = ""
    #: Whether the whole line is a secret, and not just the label; and whose, if not the bearer's.
    private: bool = False
    secret: str = ""

    def tell(self) -> Words:
        does = Secret(self.fighter, Span(f": {self.does}", "dim")) if self.does else ""
        line: Words = [Who(self.fighter), " has ", _label(self), f" ({self.time_left})", does]
        return Secret(self.secret or self.fighter, line) if self.private else line


@tagged("lasting.ended")
class Lapsed(Event):
    fighter: str
    label: str
    private: bool = False
    secret: str = ""

    def tell(self) -> Words:
        line: Words = [_label(self, UNNAMED.capitalize()), " ends for ", Who(self.fighter)]
        return Secret(self.secret or self.fighter, line) if self.private else line


def _label(event: Began | Lapsed, instead: str = UNNAMED) -> Words:
    label = Span(event.label, "status")
    return Secret(event.secret, label, Span(instead, "status")) if event.secret else label


def _secrecy(battle: Battle[Any], bearer: Fighter, one: Granted) -> tuple[bool, str]:
    """An event's `private` and `secret`. Players always know that something is on one of their own."""
    secret = lasting.secret_of(battle, bearer, one)
    return bool(secret) and bearer.side != "party", secret


def time_left(battle: Battle[Any], one: Granted) -> str:
    """In a word or three, to stand beside its name."""
    if one.ends == "turn end":
        return counted(one.left or 1, "turn")
    return _TIME_LEFT.get(one.ends, one.ends) if one.ends else lasting.time_left(battle, one)


def shown(battle: Battle[Any], bearer: Fighter, narrator: Narrator) -> Iterator[tuple[str, str, str]]:
    """The label, time left and doing of its lasting effects, as that audience may know them.

    The parts of one are put together.
    """
    parts: dict[tuple[str, str], list[Granted]] = {}
    for one in bearer.granted:
        private, secret = _secrecy(battle, bearer, one)
        known = not secret or narrator.knows(narrator.everyone[secret])
        if known or not private:
            label = one.label if known else UNNAMED.capitalize()
            parts.setdefault((label, time_left(battle, one)), []).append(one)
    for (label, left), some in parts.items():
        does = " ".join(dict.fromkeys(one.does for one in some if one.does))
        yield label, left, does if narrator.knows(bearer) else ""


class TurnEffects(Effects):
    """Its rules call `turn_began`, `turn_ended`, `round_ended` and, for their own moments, `expire`."""

    offers_options = True
    #: Triggers that come before an action is resolved. An offer made at one is taken by a retake.
    early: ClassVar[frozenset[str]] = frozenset()

    def take_content(self) -> None:
        super().take_content()
        #: The moments that a lasting effect has waited for, so that the others look at no fighter.
        self._awaited = {left.ends for left in lasting.on_anyone(self.battle)}

    # Time.

    def duration(self, lasts: Lasts) -> Duration | None:
        if lasts in ("round", "next round", "fight"):
            return None
        if lasts.endswith(" turns"):
            return Duration("turn end", "bearer", int(lasts.removesuffix(" turns")))
        return _BY_TURNS.get(lasts) or Duration(lasts)

    def turn_began(self, fighter: Fighter) -> None:
        self.battle.fight.acting = fighter.id
        if fighter.fired_ever:
            fighter.fired_ever = {k: n for k, n in fighter.fired_ever.items() if not k.startswith("own turn")}
        if "turn start" in self._awaited:
            self.expire("turn start", fighter)

    def turn_ended(self, fighter: Fighter) -> None:
        if "turn end" in self._awaited or LIMITED in self.index.heard:
            self.expire("turn end", fighter)
        self.battle.fight.acting = None

    def round_ended(self) -> None:
        """What waits for the turn of someone who is out ends here too."""
        self.expire("round end")
        self.end_all(lambda one: one.ends_with and not self.battle.able(one.ends_with))

    def expire(self, moment: str, fighter: Any = None) -> list[tuple[Fighter, Granted]]:
        if ended := super().expire(moment, fighter):
            self._tell_of(ended)
        return ended

    def end(self, bearer: Fighter, over: Callable[[Granted], object]) -> bool:
        """Ends those of a fighter's lasting effects that are `over`, and says whether there were any."""
        ended = [one for one in bearer.granted if over(one)]
        for one in ended:
            bearer.granted.remove(one)
        self._tell_of([(bearer, one) for one in ended])
        return bool(ended)

    def end_all(self, over: Callable[[Granted], object]) -> None:
        for bearer in self.battle.fighters:
            if bearer.granted:
                self.end(bearer, over)

    def _tell_of(self, ended: list[tuple[Fighter, Granted]]) -> None:
        told = {
            (bearer.id, one.label): _secrecy(self.battle, bearer, one)
            for bearer, one in ended
            if one.ends not in _BRIEF
        }
        self.battle.events += (Lapsed(*names, *secrecy) for names, secrecy in told.items())

    # Lasting effects.

    def give(self, bearer: Fighter, new: Granted) -> None:
        """The same part of the same sentence is replaced, and never doubled."""
        same = (new.label, new.text, new.part, new.stat, new.qualifiers)
        bearer.granted[:] = [
            old for old in bearer.granted if (old.label, old.text, old.part, old.stat, old.qualifiers) != same
        ]
        bearer.granted.append(new)
        self._awaited.add(new.ends)
        if new.ends not in _BRIEF:
            left = time_left(self.battle, new)
            self.battle.emit(Began(bearer.id, new.label, left, new.does, *_secrecy(self.battle, bearer, new)))

    def granted(self, ctx: Context, lasts: Lasts, bearer: Fighter) -> Granted:
        """What the running sentence would leave on a fighter, with its time."""
        sentence, acting = ctx.listener.sentence, self.battle.fight.acting
        new = Granted(sentence.label, sentence.text, 0, *lasting.span(ctx, lasts))
        new.site, new.owner, new.giver = sentence.site, sentence.owner or None, ctx.me.id or None
        new.stack = sentence.level if ctx.stack is None else ctx.stack
        if duration := self.duration(lasts):
            clock = bearer.id if duration.of == "bearer" or not ctx.me.id else ctx.me.id
            new.ends, new.left = duration.moment, duration.times
            new.ends_with = acting or clock if lasts == "this turn" else clock
            if duration.moment == "turn end" and lasts != "this turn" and clock == acting:
                new.left += 1  # the turn under way is not its next
        return new

    def leave(self, ctx: Context, bearer: Fighter, grant: Grant) -> None:
        new = self.granted(ctx, grant.lasts, bearer)
        new.part = self.index.grants_in(ctx.listener.sentence).index(grant)
        if self.battle.logged:
            new.does = self.says(ctx, grant.effect)
        self.give(bearer, new)

    # "You may".

    @abstractmethod
    def wise(self, ctx: Context, choice: If) -> bool:
        """Whether a sensible player would say yes."""

    @abstractmethod
    def possible(self, ctx: Context, choice: If) -> bool:
        """False if saying yes would come to nothing, so that it is not offered."""

    def offer_text(self, ctx: Context, choice: If) -> str:
        return ctx.text

    def offer_key(self, ctx: Context) -> str:
        """What tells this offer from the step's others."""
        target = ctx.target.id if ctx.target else ""
        return f"{ctx.me.id}/{ctx.listener.sentence.label}/{ctx.listener.number}/{ctx.step}/{target}"

    def wants(self, ctx: Context) -> bool:
        choice = ctx.choice
        if ctx.agreed or choice is None:
            return super().wants(ctx)
        if not self.possible(ctx, choice):
            return False
        answer = offers.decided(self.battle, ctx.me, self.offer_key(ctx), lambda: self.wise(ctx, choice))
        # With an "otherwise", one of the two happens now, so it has to be asked.
        return ctx.agrees() if answer is None and choice.otherwise else bool(answer)

    def offer(self, ctx: Context, option: May, stop: int) -> None:
        choice, effect = ctx.choice, ctx.listener.effect
        if ctx.stop == stop or not choice or not effect or ctx.me.side in self.battle.fight.app_decides:
            return
        too_dear = option.price and affordable(option.price, self.compiler)(ctx) is None
        if too_dear or not self.possible(ctx, choice):
            return
        later = copy(ctx)
        later.stop, later.agreed = stop, True
        offer = Offer(ctx.me.id, ctx.label, self.offer_text(ctx, choice), Resume([suspend(later)]))
        offer.retakes, offer.wise = effect.trigger in self.early, self.wise(ctx, choice)
        offer.key = self.offer_key(ctx)
        offers.make(self.battle, offer)


#: What the compiler of a system that takes turns starts from.
BY_TURNS = Compiler(SHARED)


@BY_TURNS.runs(Grant)
def _grant(grant: Grant, ctx: Any, bearer: Fighter) -> None:
    ctx.effects.leave(ctx, bearer, grant)


def add_dismiss(commands: Commands) -> None:
    def its(battle: Battle[Any], fighter: Fighter) -> dict[str, Granted]:
        """Those on it, and the spells that it keeps up on others."""
        cast = [one for bearer in battle.fighters for one in bearer.granted if one.ends == "spell"]
        return {
            one.label: one for one in (*fighter.granted, *(one for one in cast if one.giver == fighter.id))
        }

    def bearers_first(battle: Battle[Any]) -> list[Fighter]:
        return sorted(battle.fighters, key=lambda one: (not one.granted, not its(battle, one)))

    def options(battle: Battle[Any], fighter: Fighter) -> list[Option]:
        return [Option(label, label, time_left(battle, one)) for label, one in its(battle, fighter).items()]

    @commands.add(
        "dismiss",
        "End a lasting effect on a fighter, or a spell that it has cast; with no name, all that are on it",
        Someone(ask="Whose lasting effect?", among=bearers_first),
        Choice(name="EFFECT", ask="Which?", among=options, optional=True),
    )
    def dismiss(battle: Any, fighter: Fighter, label: str | None) -> None:
        if battle.effects.end(fighter, lambda one: label in (None, one.label)):
            return
        if label is None:
            raise Refusal(f"{fighter.name} has no lasting effect.")
        battle.effects.end_all(lambda one: (one.label, one.giver, one.ends) == (label, fighter.id, "spell"))
