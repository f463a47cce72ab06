"""What a sentence sees as it runs: its owner, its target, and whatever the moment was announced with."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from tracker.engine.core.state import FULLY_KNOWN, Fighter, Option
from tracker.engine.core.words import shorten
from tracker.engine.effects.index import EffectSource, Listener, Sentence
from tracker.engine.effects.scripts.names import answers_to, is_named
from tracker.engine.effects.scripts.syntax import FALL, WOULD_FALL
from tracker.engine.effects.syntax import Group, If, One, Spend

if TYPE_CHECKING:
    from tracker.engine.effects.run import Effects

UNNAMED = "an enemy's effect"
_YES_OR_NO = (Option("yes", "Yes"), Option("no", "No"))


class Context:
    """One fighter's view of a moment. A dialect subclasses it, and narrows `battle` and its fighters."""

    #: The listener that is running, and the name that the log gives as its cause.
    listener = Listener(Sentence("", "", "passive"))
    cause = ""
    #: Whoever an operation is being applied to.
    each: Any = None
    #: Who left it, for an effect that was granted.
    giver: Any = None
    #: X or the skill level, as it was when an effect was left behind.
    stack: int | None = None
    #: What the listener has spent so far, and what it last spent or discarded.
    spent = 0
    that_much = 0
    #: Its own death, the one moment that the fallen have.
    dying = False
    #: 1 between rounds, when "this round" is the one to come.
    ahead = 0

    #: How far the listener has got: its step, who is still due that step, what was counted for them,
    #: and whom its last pick fell on.
    step = 0
    #: For an offer that was taken: the step that it ends before, and that its owner has said yes.
    stop = 0
    agreed = False
    #: The `if` that is being decided.
    choice: If | None = None
    due: list[Any] | None = None
    counted: Sequence[int] = ()
    picked: Sequence[Any] = ()
    #: Whether it has done anything, and so counts toward its limit.
    reached = False
    #: How many other listeners led to this one.
    depth = 0

    def __init__(
        self,
        effects: "Effects",
        me: Any,
        target: Any = None,
        using: tuple[EffectSource, ...] = (),
        **details: Any,
    ) -> None:
        """`using` is the attack or ability in play. `details` must be plain data, as a save may hold them."""
        self.effects = effects
        self.battle = effects.battle
        self.me = me
        self.target = target
        self.using = using
        self.details = details

    def start(self, listener: Listener) -> None:
        """A moment's listeners take turns with one context."""
        self.listener, self.picked, self.due = listener, (), None
        self.step = self.spent = self.that_much = 0
        self.reached = False

    def __copy__(self) -> Self:
        """The usual way to copy takes ten times as long."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    @property
    def round(self) -> int:
        return max(1, self.battle.fight.round + self.ahead)

    @property
    def level(self) -> int:
        """The level of the skill that the sentence is on."""
        return (self.listener.sentence.level or 0) if self.stack is None else self.stack

    def one(self, who: One) -> Any:
        """That fighter, or None if there is none."""
        if who == "self":
            return self.me
        if who == "target":
            return self.target
        return next(iter(self.named(who)), None) if is_named(who) else self.each

    def named(self, who: Group) -> list[Any]:
        """Those standing who have that name. "The Rat" is just the one that the moment is about, if any."""
        if who.startswith("@"):
            effect = self.listener.effect
            about = self.target if effect and effect.trigger in (WOULD_FALL, FALL) else None
            for one in (about, self.me):
                if one and one.id and answers_to(one, who):
                    return [one]
        return [one for one in self.battle.fighters if not one.down and answers_to(one, who)]

    def aimed_at(self) -> list[Any]:
        """Whom "the target" means for an operation."""
        return [self.target] if self.target else []

    def named_beforehand(self) -> Any:
        """Whom "an ally" or "an enemy" means with no question, as that is whom it was aimed at."""
        return None

    def in_play(self, key: str) -> Sequence[Listener]:
        """The listeners of what its fighter is using."""
        return self.effects.index.listeners(self.using).get(key, ()) if self.using else ()

    def seen_by(self, owner: Any, target: Any) -> "Context":
        """The same moment, for another fighter's listeners."""
        return type(self)(self.effects, owner, target, **self.details)

    def opposite(self) -> "Context":
        """The same moment as the target sees it."""
        return self.seen_by(self.target, self.me)

    def is_secret(self) -> bool:
        """Whether the players may not read the running listener's label."""
        author = self.giver or self.me
        return bool(author.hidden or (author.side != "party" and self.listener.sentence.private))

    def is_veiled(self) -> bool:
        """Whether it runs for a member of the party, whose player may not know what left it there."""
        giver = self.giver
        if not giver or giver.id == self.me.id or self.me.side != "party":
            return False
        return self.is_secret() and bool(giver.hidden or giver.known < FULLY_KNOWN)

    @property
    def label(self) -> str:
        """What a question or an offer calls the running sentence. Its fighter's player reads those."""
        return UNNAMED.capitalize() if self.is_veiled() else self.listener.sentence.label

    @property
    def text(self) -> str:
        """The sentence, for the same reader: of a secret one, only the part that was left on its fighter."""
        effect = self.listener.effect
        if effect and self.is_veiled():
            return self.effects.says(self, effect)
        return shorten(self.listener.sentence.text, 400)

    def status(self, id: str) -> str:
        return id or self.listener.sentence.status

    def stacks(self, fighter: Any, status: str) -> int:
        """How much of a status a fighter has: 1 or 0, where statuses do not stack."""
        raise NotImplementedError

    def pay(self, fighter: Any, price: Spend, amount: int) -> None:
        """Takes a price that the fighter can afford."""
        raise NotImplementedError

    # An operation asks before it changes anything, as a task does.

    def roll(self, low: int, high: int) -> int:
        return self.battle.roll(self.me, low, high, self.label)

    def choose(self, kind: str, question: str, options: Sequence[Option]) -> str:
        return self.battle.choose(kind, f"{self.label}: {question}", options, self.me)

    def agrees(self) -> bool:
        question = f'does {self.me.name} use it? "{self.text}"'
        return self.choose("effect_option", question, _YES_OR_NO) == "yes"

    # An effect that waits for an answer is saved.

    def saved(self) -> dict[str, Any]:
        """The plain data from which `restored` makes this moment again."""
        return dict(self.details)

    @classmethod
    def restored(cls, effects: "Effects", me: Any, target: Any, saved: dict[str, Any]) -> "Context":
        return cls(effects, me, target, **saved)


def includes(who: Group, owner: Fighter, fighter: Fighter) -> bool:
    """Whether a group, as `owner` would name it, has `fighter` in it."""
    if is_named(who):
        only_itself = who.startswith("@") and owner.id and answers_to(owner, who)
        return fighter is owner if only_itself else answers_to(fighter, who)
    if who in ("party", "other party"):
        return fighter.side == "party" and (who == "party" or fighter is not owner)
    if who in ("enemies", "other enemies"):
        return fighter.side != owner.side
    if who in ("other allies", "others") and fighter is owner:
        return False
    return who in ("everyone", "others") or fighter.side == owner.side
