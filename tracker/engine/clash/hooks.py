"""The seam between the rules and the effects: every moment that the engine announces, and every value
that it asks about.

The engine calls these only `if battle.has_effects`, and each returns after one `if` when nothing listens.
A moment acts at once, through piles.py, bars.py, coins.py and actions.py, and takes its luck from
`fight.chance`: it never asks for a real die or a choice. Those modules import this one, so each side
imports the other as a module. What one effect sets off is queued, and has run by the time that the
first hook returns. A value changes nothing in the fight, as screens ask for it too; only `damage`, which is
asked once a hit, may take luck.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tracker.engine.clash.effects import boosts, firing, moments, reckoning, standing
from tracker.engine.clash.effects.scene import Scene
from tracker.engine.clash.resolve.pairs import Blow, Bonus, Change, Throw
from tracker.engine.clash.state import Action, Fighter
from tracker.engine.core.content.fields import OPPOSITE, Side

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

# Moments of a round.


def battle_start(battle: "ClashBattle", fighters: list[Fighter]) -> None:
    """They have their opening hands, and have not rolled Speed. A reinforcement has this moment too."""
    moments.arrive(battle, fighters)


def page_taken(battle: "ClashBattle", side: Side, page: str) -> None:
    """A page has come into force, which is its Battle Start."""
    moments.arrive(battle, battle.standing(side), "own_pages", page)
    moments.arrive(battle, battle.standing(OPPOSITE[side]), "other_pages", page)


def transformed(battle: "ClashBattle", fighter: Fighter, ego: str) -> None:
    """A personal form has begun, which is its Battle Start."""
    moments.arrive(battle, [fighter], "forms", ego)


def round_start(battle: "ClashBattle") -> None:
    """ACT 0 is ready: Speed, Light, draws and recharged pages are done."""
    moments.round_start(battle)


def combat_start(battle: "ClashBattle") -> None:
    """ACT 1 begins. Pairs are fixed, and `fight.queue` has the actions in order."""
    if ears := battle.content.book.get("combat start"):
        moments.combat_start(battle, ears)


def round_end(battle: "ClashBattle") -> None:
    """Round End effects; statuses strike, then decay; next round's stacks become current."""
    moments.round_end(battle)


# Moments of a card.


def used(battle: "ClashBattle", fighter: Fighter, action: Action, foe: Fighter | None) -> None:
    """On Use: a card begins to resolve, or an instant is declared. Not for one that fizzles or is lost."""
    if ears := battle.content.book.get("use"):
        moments.tell(ears, firing.with_card(battle, fighter, action, foe))


def clash_start(battle: "ClashBattle", fighter: Fighter, action: Action, foe: Fighter) -> None:
    """Start of Clash: for each of two paired cards, once both have been used."""
    if ears := battle.content.book.get("clash start"):
        moments.tell(ears, firing.with_card(battle, fighter, action, foe))


def discarded(battle: "ClashBattle", fighter: Fighter, card: str) -> None:
    """A card has gone from the hand back into the deck, unplayed."""
    if ears := battle.content.book.get("discard"):
        scene = Scene(battle, fighter)
        scene.card = card
        moments.tell(ears, scene)


# Moments of a die. `against` is the opposing die, if there is one, and `foe` is whom it is rolled at.


def die_up(battle: "ClashBattle", fighter: Fighter, action: Action, index: int) -> None:
    """That die of the card is the next to be rolled: the last chance to remind the GM of it."""
    if ears := battle.content.book.get("die up"):
        moments.die_up(battle, ears, fighter, action, index)


def rolled(battle: "ClashBattle", throw: Throw, against: Throw | None, foe: Fighter) -> None:
    """Both dice have their natural rolls, and no Power yet. One whose roller falls here is lost."""
    if (fighter := battle.by_id[throw.fighter]).boosts:
        boosts.hand_over(battle, fighter, throw)
    if ears := battle.content.book.get("roll"):
        moments.tell(ears, moments.with_die(battle, throw, against, foe))


def clash_won(battle: "ClashBattle", throw: Throw, against: Throw, foe: Fighter) -> None:
    """On Clash Win: after the coins, before the damage."""
    if ears := battle.content.book.get("clash win"):
        moments.tell(ears, moments.with_die(battle, throw, against, foe))


def clash_lost(battle: "ClashBattle", throw: Throw, against: Throw, foe: Fighter) -> None:
    """On Clash Lose: after the winner's On Clash Win, before the damage."""
    if ears := battle.content.book.get("clash lose"):
        moments.tell(ears, moments.with_die(battle, throw, against, foe))


def hit(battle: "ClashBattle", throw: Throw, against: Throw | None, foe: Fighter, blow: Blow) -> None:
    """On Hit for the attacker, then "when hit" for `foe`: after the damage, even if that was 0."""
    if ears := battle.content.book.get("hit"):
        moments.tell(ears, moments.with_die(battle, throw, against, foe, blow))
    if ears := battle.content.book.get("when hit"):
        moments.tell(ears, moments.struck(battle, throw, against, foe, blow))


# Moments of a fighter. `by` is whoever did it, if anyone did.


def staggered(battle: "ClashBattle", fighter: Fighter, by: Fighter | None) -> None:
    """ "When Staggered" for the fighter, and "on stagger" for `by`."""
    if ears := battle.content.book.get("when staggered"):
        moments.tell(ears, Scene(battle, fighter, by))
    if by and by.side != fighter.side and (ears := battle.content.book.get("stagger")):
        moments.tell(ears, moments.doer(battle, by, fighter))


def died(battle: "ClashBattle", fighter: Fighter, by: Fighter | None) -> None:
    """After the coins: its own death, "on kill" for `by`, and an ally's death for the rest of its side."""
    moments.died(battle, fighter, by)


# Standing values.


def limits(battle: "ClashBattle", throw: Throw, against: Throw | None, foe: Fighter) -> tuple[int, int]:
    """What is added to a die's minimum and maximum, before it is rolled. The engine keeps them in order."""
    return standing.limits(battle, throw, against, foe) if "limits" in battle.content.book else (0, 0)


def power(battle: "ClashBattle", throw: Throw, against: Throw | None, foe: Fighter) -> Sequence[Bonus]:
    """The Power on a roll. The engine adds the fighter's `next_power`."""
    return standing.power(battle, throw, against, foe) if "power" in battle.content.book else ()


def damage(battle: "ClashBattle", throw: Throw, against: Throw | None, foe: Fighter) -> Sequence[Change]:
    """What changes the damage of an attack or a Block to `foe`, from either fighter."""
    return standing.damage(battle, throw, against, foe)


def speed(battle: "ClashBattle", fighter: Fighter) -> int:
    """What is added to its Speed rolls. Asked as ACT 0 begins, and when it takes a new place."""
    return standing.total(battle, "speed", fighter) if "speed" in battle.content.book else 0


def speed_dice(battle: "ClashBattle", fighter: Fighter) -> int:
    """What is added to its number of Speed Dice."""
    return standing.total(battle, "speed dice", fighter) if "speed dice" in battle.content.book else 0


def cannot_act(battle: "ClashBattle", fighter: Fighter) -> str | None:
    """The name of what keeps it from acting, such as Immobilized."""
    return standing.cannot_act(battle, fighter) if "cannot act" in battle.content.book else None


def unusable(battle: "ClashBattle", fighter: Fighter, card: str, target: Fighter | None = None) -> str | None:
    """The "usable only if" sentence that keeps it from declaring a card, or from aiming it at `target`."""
    return standing.unusable(battle, fighter, card, target) if "usable" in battle.content.book else None


def holds(battle: "ClashBattle", fighter: Fighter, condition: str) -> bool | None:
    """Whether an E.G.O.'s `requires` or `keeps` is met. None puts it to the GM."""
    test = battle.content.book.condition(condition)
    return None if test is None else reckoning.holds(Scene(battle, fighter), test)
