"""What a clash sentence sees as it runs: besides its owner and its target, their cards and dice."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from tracker.engine.clash import bars, statuses
from tracker.engine.clash.dialect.moments import ITS_OPPONENT, SUBJECT
from tracker.engine.clash.resolve.pairs import Throw
from tracker.engine.clash.state import Fighter, PlayedCard
from tracker.engine.core.content.fields import OPPOSITE
from tracker.engine.core.tagged import adapter
from tracker.engine.effects.context import Context
from tracker.engine.effects.index import Listener
from tracker.engine.effects.syntax import One, Spend

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


_OF_A_WHOLE_CARD = ("use", "clash start", "combat start", "after use")
_SAVED_IF_SET = ("by_a_card", "subject", "its_opponent", "incoming")


class ClashContext(Context):
    """`throw` is its fighter's own die, and `against` is the target's."""

    # As in Flow, so that fewer than thirty are left outside of slots.
    __slots__ = (
        *("action", "against", "battle", "card", "damage", "die"),
        *("effects", "me", "struck", "target", "throw"),
    )

    battle: "ClashBattle"
    effects: Any
    me: Fighter
    target: Fighter | None
    #: How many cards the listener has discarded so far.
    discarded = 0
    #: At a moment that comes with a status: which, and whether a card's sentence brought it about.
    about_status: str | None = None
    by_a_card = False
    #: At someone else's moment: the ids of that fighter and of its opponent.
    subject: str | None = None
    its_opponent: str | None = None
    #: When attacked: the id of the attacker's action.
    incoming: int | None = None
    #: False until the dice have their Power.
    powered = True
    #: A status is being set off, whatever die it would wait for.
    set_off = False
    #: It is the target's view of a stat that the rules ask about the other fighter.
    mirrored = False

    def __init__(
        self,
        effects: Any,
        me: Fighter,
        target: Fighter | None = None,
        action: PlayedCard | None = None,
        throw: Throw | None = None,
        against: Throw | None = None,
        damage: int = 0,
        struck: bool = False,
        card: str | None = None,
        die: int | None = None,
    ) -> None:
        """`damage` is the HP damage of the hit at hand, or another moment's amount. `struck` is whether
        it lands on this fighter.

        `card` is one that is not in play, as on discarding, and `die` the position of one about to be rolled.
        """
        self.effects, self.battle = effects, effects.battle
        self.me, self.target = me, target
        if throw and not action:
            action = self.battle.fight.actions.get(throw.action)
        if against and not action:
            action = answer_to(self.battle, against)
        self.action, self.throw, self.against = action, throw, against
        self.damage, self.struck, self.card, self.die = damage, struck, card, die

    def __copy__(self) -> Self:
        twin = super().__copy__()
        for name in ClashContext.__slots__:
            setattr(twin, name, getattr(self, name))
        return twin

    def start(self, listener: Listener) -> None:
        Context.start(self, listener)
        self.discarded, self.that_much = 0, self.damage

    def one(self, who: One) -> Any:
        if who in (SUBJECT, ITS_OPPONENT):
            return self.battle.by_id.get((self.subject if who == SUBJECT else self.its_opponent) or "")
        return Context.one(self, who)

    @property
    def opposing(self) -> PlayedCard | None:
        """The target's card that meets this one."""
        if self.incoming:
            return self.battle.fight.actions.get(self.incoming)
        return facing(self.battle, self.action, self.against)

    def action_of(self, fighter: Fighter) -> PlayedCard | None:
        return self.action if fighter is self.me else self.opposing if fighter is self.target else None

    def throw_of(self, fighter: Fighter | None) -> Throw | None:
        return self.throw if fighter is self.me else self.against if fighter is self.target else None

    def aimed_at(self) -> list[Fighter]:
        """A mass attack's target is every opponent, until its dice meet them one by one."""
        if self.target:
            return [self.target]
        mass = self.action and self.battle.facts[self.action.card].mass
        return self.battle.standing(OPPOSITE[self.me.side]) if mass else []

    def named_beforehand(self) -> Fighter | None:
        return self.target if self.action and not self.battle.facts[self.action.card].lineup else None

    def in_play(self, key: str) -> Sequence[Listener]:
        """Its card's listeners, and those of the die at hand. A whole card's moment is each die's too."""
        card = self.action.card if self.action else self.card
        if card is None:
            return ()
        listeners: Sequence[Listener] = self.effects.on_cards[card].get(key, ())
        if not listeners or key in _OF_A_WHOLE_CARD:
            return listeners
        part = self.throw.index if self.throw else self.die
        return [listener for listener in listeners if listener.part is None or listener.part == part]

    def seen_by(self, owner: Fighter, target: Fighter | None) -> "ClashContext":
        return ClashContext(self.effects, owner, target, self.action, self.throw, self.against)

    def opposite(self) -> "ClashContext":
        assert self.target is not None
        mirrored = ClashContext(self.effects, self.target, self.me, None, self.against, self.throw)
        mirrored.action, mirrored.mirrored = self.opposing, True
        return mirrored

    def is_secret(self) -> bool:
        if self.card and self.listener.sentence.site == "card" and self.me.side != "party":
            return True  # it is still in an enemy's hand
        return super().is_secret()

    def stacks(self, fighter: Fighter, status: str) -> int:
        return fighter.statuses.get(status, 0)

    def pay(self, fighter: Fighter, price: Spend, amount: int) -> None:
        if price.status is None:
            bars.change_light(self.battle, fighter, -amount, self.cause)
        else:
            statuses.add_stacks(self.battle, fighter, self.status(price.status), -amount, cause=self.cause)
            if fighter is self.me and amount:
                self.battle.announce("spend", fighter, status=self.status(price.status), damage=amount)

    def roll(self, low: int, high: int) -> int:
        """The real dice that a player gives are for cards and Speed alone."""
        return self.battle.fight.chance.between(low, high)

    def saved(self) -> dict[str, Any]:
        throws = {"throw": self.throw, "against": self.against}
        return {
            **{
                name: adapter(Throw).dump_python(one, mode="json", exclude_none=True)
                for name, one in throws.items()
                if one
            },
            "action": self.action.id if self.action else None,
            "damage": self.damage,
            "struck": self.struck,
            "card": self.card,
            "discarded": self.discarded,
            "spending": self.about_status,
            **{name: getattr(self, name) for name in _SAVED_IF_SET if getattr(self, name)},
        }

    @classmethod
    def restored(cls, effects: Any, me: Any, target: Any, saved: dict[str, Any]) -> "ClashContext":
        action = effects.battle.fight.actions.get(saved.get("action"))
        throw, against = (
            adapter(Throw | None).validate_python(saved.get(name)) for name in ("throw", "against")
        )
        ctx = cls(
            effects, me, target, action, throw, against, saved.get("damage", 0), saved.get("struck", False)
        )
        ctx.card, ctx.discarded = saved.get("card"), saved.get("discarded", 0)
        ctx.about_status = saved.get("spending")
        for name in saved.keys() & _SAVED_IF_SET:
            setattr(ctx, name, saved[name])
        return ctx


def answer_to(battle: "ClashBattle", die: Throw) -> PlayedCard | None:
    """The card that the die's own card clashes with, though it may have no dice left."""
    actions = battle.fight.actions
    attack = actions.get(die.action)
    other = actions.get(attack.against) if attack and attack.against else None
    return other if other and other.progress in ("waiting", "under way") else None


def facing(battle: "ClashBattle", action: PlayedCard | None, against: Throw | None) -> PlayedCard | None:
    """The card of the opposing die or, once that card has run out of dice, the one in the clash."""
    actions = battle.fight.actions
    if against:
        return actions.get(against.action)
    other = actions.get(action.against or 0) if action else None
    return other if other and other.progress in ("waiting", "under way") else None
