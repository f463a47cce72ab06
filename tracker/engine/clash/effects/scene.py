"""What a sentence sees as it runs: its owner, the target, and their cards and dice."""

from typing import TYPE_CHECKING

from tracker.engine.clash.effects.book import Line
from tracker.engine.clash.effects.syntax import One, Target, Who
from tracker.engine.clash.resolve.pairs import Blow, Throw
from tracker.engine.clash.state import Action, Fighter

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle


class Scene:
    """One fighter's view of a moment. `throw` is its own die and `against` is its foe's."""

    #: The line that is running, and the name that the log gives as its cause.
    line = Line("", "", "passive")
    cause = ""
    #: Whoever an action is being applied to.
    each: Fighter | None = None
    #: X as it was when a status left an effect behind.
    stack: int | None = None
    #: What the line has spent and discarded so far.
    spent = 0
    discarded = 0
    that_much = 0
    #: The hit at hand, and whether it lands on this fighter.
    blow: Blow | None = None
    struck = False
    #: False until the dice have their Power.
    powered = True
    #: The moment is the whole card's, so each of its dice hears of it.
    whole_card = False
    #: Its own death, the one moment that the fallen have.
    dying = False
    #: The card that was discarded.
    card: str | None = None
    #: 1 between rounds, when "this round" is the one to come.
    ahead = 0

    def __init__(
        self,
        battle: "ClashBattle",
        me: Fighter,
        foe: Fighter | None = None,
        action: Action | None = None,
        throw: Throw | None = None,
        against: Throw | None = None,
    ) -> None:
        self.battle = battle
        self.me = me
        self.foe = foe
        self.action = action
        self.throw = throw
        self.against = against

    @property
    def round(self) -> int:
        return max(1, self.battle.fight.round + self.ahead)

    @property
    def opposing(self) -> Action | None:
        """The foe's card that meets this one."""
        return facing(self.battle, self.action, self.against)

    def one(self, who: One) -> Fighter | None:
        return self.me if who == "self" else self.foe if who == "target" else self.each

    def action_of(self, fighter: Fighter) -> Action | None:
        return self.action if fighter is self.me else self.opposing if fighter is self.foe else None

    def throw_of(self, fighter: Fighter | None) -> Throw | None:
        return self.throw if fighter is self.me else self.against if fighter is self.foe else None

    def status(self, id: str) -> str:
        return id or self.line.status

    def targets(self, target: Target) -> list[Fighter]:
        """Those who still stand. A random pick takes luck."""
        me = self.me
        if target.who == "self":
            return [me]
        if target.who in ("target", "both"):
            return [me, *self._foes()] if target.who == "both" else self._foes()
        pool = [one for one in self.battle.fighters if one.hp and includes(target.who, me, one)]
        if target.who == "other enemies":
            pool = [one for one in pool if one is not self.foe]
        if target.count is None:
            return pool
        if target.pick == "random":
            return self.battle.fight.chance.sample(pool, target.count)
        return sorted(pool, key=lambda one: one.hp, reverse=target.pick == "highest hp")[: target.count]

    def _foes(self) -> list[Fighter]:
        """A mass attack's target is every opponent, until its dice meet them one by one."""
        if self.foe:
            return [self.foe] if self.foe.hp else []
        mass = self.action and self.battle.cards[self.action.card].mass
        return self.targets(Target("enemies")) if mass else []


def includes(who: Who, owner: Fighter, fighter: Fighter) -> bool:
    """Whether a group, as `owner` would name it, has `fighter` in it."""
    if who in ("enemies", "other enemies"):
        return fighter.side != owner.side
    if who in ("other allies", "others") and fighter is owner:
        return False
    return who in ("everyone", "others") or fighter.side == owner.side


def facing(battle: "ClashBattle", action: Action | None, against: Throw | None) -> Action | None:
    """The card of the opposing die or, once that card has run out of dice, the one in the clash."""
    actions = battle.fight.actions
    if against:
        return actions.get(against.action)
    other = actions.get(action.against or 0) if action else None
    return other if other and other.progress in ("waiting", "under way") else None
