"""Operations that reach for dice: boosts on them, and their destruction."""

from dataclasses import replace
from typing import TYPE_CHECKING

from tracker.engine.clash.content.dice import KINDS, Kind
from tracker.engine.clash.declare import order
from tracker.engine.clash.dialect.context import ClashContext
from tracker.engine.clash.dialect.evaluate import positions
from tracker.engine.clash.dialect.syntax import ATTACKS, DEFENSES, ModifyDice, WhichDice
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.resolve.pairs import Boost, Throw
from tracker.engine.clash.state import Fighter, PlayedCard
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.core.words import counted, signed
from tracker.engine.effects.events import Boosted
from tracker.engine.effects.lasting import lasting_words, span
from tracker.engine.effects.lookup import credit
from tracker.engine.effects.syntax import Lasts

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

_STATS = {
    "power": "{} Power",
    "min": "{} minimum",
    "max": "{} maximum",
    "dealt": "{} {}damage",
    "dealt percent": "{}% {}damage",
    "taken": "{} {}damage taken",
    "taken percent": "{}% {}damage taken",
    "speed": "{} Speed",
    "speed dice": "{} Speed Dice",
    "min at max": "always the maximum",
    "max at min": "always the minimum",
    "fixed roll": "a fixed roll",
    "cannot act": "cannot act",
    "ignores power": "no Power counts",
}
_BARS: dict[tuple[str, ...], str] = {("hp",): "HP ", ("stagger",): "Stagger "}


def modify(ctx: ClashContext, fighter: Fighter, change: ModifyDice, total: int, many: int | None) -> None:
    """`many` is how many dice it is for, if the sentence says."""
    dice, sentence = change.dice, ctx.listener.sentence
    if not total:
        return
    kinds = [kind for kind in KINDS if kind in dice.kinds]
    label, secret = credit(sentence, ctx.giver or ctx.me, fighter)
    boost = Boost(label, change.stat, total, kinds, list(change.bars), secret=secret or None)
    lasts, action = change.lasts, _card_of(ctx, fighter)
    own_card = sentence.site in ("die", "card") and fighter in (ctx.me, ctx.target)
    diceless = bool(ctx.action and not positions(ctx.battle.cards[ctx.action.card], []))
    if dice.which == "this" and (ctx.throw or ctx.against):
        where = _on_the_die(ctx, fighter, boost)
    elif dice.which == "next" and (lasts or diceless or not own_card or action is None):
        boost.uses = 1 if many is None else many
        where = _on_the_fighter(ctx, fighter, boost, lasts) if boost.uses > 0 else None
    elif dice.which == "all" or (diceless and own_card and dice.which == "card"):
        lasts = lasts or "round"
        boost.first = many
        where = _on_the_fighter(ctx, fighter, boost, lasts)
    else:
        where = _on_the_card(ctx, fighter, action, boost, dice, many) if action else None
    if where is not None:
        what = _STATS[change.stat].format(signed(total), _BARS.get(change.bars, ""))
        ctx.battle.emit(Boosted(fighter.id, f"{what}{where}{lasting_words(lasts)}", ctx.cause))
    if change.stat == "speed dice" and ctx.action and ctx.battle.fight.phase == "declare":
        ctx.battle.then(order.RollSpeed())  # an instant may give a boss another place


def _on_the_die(ctx: ClashContext, fighter: Fighter, boost: Boost) -> str | None:
    throw = ctx.throw_of(fighter)
    die = ctx.against if boost.stat.startswith("taken") else throw
    if throw is None or die is None or not covers(ctx.battle, boost, throw, die):
        return None
    throw.boosts += (boost,)
    return " on this die"


def _on_the_card(
    ctx: ClashContext, fighter: Fighter, action: PlayedCard, boost: Boost, dice: WhichDice, many: int | None
) -> str | None:
    card = ctx.battle.cards[action.card]
    if dice.which == "card" and dice.first is None:
        action.boosts = tuple(_with(list(action.boosts), boost))
        return f" on {_named(boost.kinds, 'dice')} of {card.name}" if boost.kinds else f" on {card.name}"
    chosen = _chosen(ctx, fighter, action, dice, many)
    for index in chosen:
        action.boosts = tuple(_with(list(action.boosts), replace(boost, die=index)))
    return f" on {', '.join(card.dice[index].label for index in chosen)}" if chosen else None


def _on_the_fighter(ctx: ClashContext, fighter: Fighter, boost: Boost, lasts: Lasts | None) -> str:
    boost.since, boost.until = span(ctx, lasts or "fight")
    _with(fighter.boosts, boost)
    if boost.uses:
        many = f"{boost.uses} " if boost.uses > 1 else ""
        return f" on the next {many}{_named(boost.kinds, 'dice' if many else 'die')}"
    some = f" on {_named(boost.kinds, 'dice')}" if boost.kinds else ""
    return some if boost.first is None else f"{some} (the first {counted(boost.first, 'roll')} of a card)"


def _named(kinds: list[Kind], noun: str) -> str:
    name = {ATTACKS: "attack", DEFENSES: "defensive"}.get(frozenset(kinds), "/".join(kinds).title())
    return f"{name} {noun}".lstrip()


def _with(boosts: list[Boost], new: Boost) -> list[Boost]:
    """Like boosts add up, so that a long fight does not pile them."""
    for number, old in enumerate(boosts):
        if replace(old, amount=new.amount, since=new.since if old.until is None else old.since) == new:
            total = max(-MAX_NUMBER, min(old.amount + new.amount, MAX_NUMBER))
            boosts[number] = replace(old, amount=total)
            return boosts
    boosts.append(new)
    return boosts


def _card_of(ctx: ClashContext, fighter: Fighter) -> PlayedCard | None:
    """Its card in this clash or, with none there, the next that it will play."""
    return ctx.action_of(fighter) or next(iter(actions.in_turn(ctx.battle, fighter)), None)


def _chosen(
    ctx: ClashContext, fighter: Fighter, action: PlayedCard, dice: WhichDice, many: int | None
) -> list[int]:
    """The positions of the dice meant, among those still to roll."""
    card = ctx.battle.cards[action.card]
    left = [at for at in (*action.dice, *action.aside) if not dice.kinds or card.dice[at].kind in dice.kinds]
    places = [*positions(card, dice.kinds), *(at for at in left if card.dice[at].spare)]
    if dice.which == "this" and fighter is ctx.me:
        meant = [ctx.listener.part]
    elif dice.which in ("this", "next"):
        now = ctx.throw_of(fighter)  # an Evade that stays is back in front, but is not "the next die"
        after = [index for index in left if not (now and (now.action, now.index) == (action.id, index))]
        meant = [*after[: 1 if many is None else many]]
    else:
        meant = [*(places[-1:] if dice.which == "last" else places[:many])]
    return [index for index in left if index in meant]


def destroy(ctx: ClashContext, fighter: Fighter, dice: WhichDice, many: int | None) -> None:
    if action := _card_of(ctx, fighter):
        actions.destroy(ctx.battle, action, _chosen(ctx, fighter, action, dice, many), ctx.cause)


def hand_over(battle: "ClashBattle", fighter: Fighter, throw: Throw) -> None:
    """Gives a die, as it is rolled, the boosts that waited for its roller's next one."""
    for boost in fighter.boosts[:]:
        if boost.uses is not None and covers(battle, boost, throw, throw):
            throw.boosts += (replace(boost, uses=None),)
            boost.uses -= 1
            if boost.uses <= 0:
                fighter.boosts.remove(boost)


def covers(battle: "ClashBattle", boost: Boost, throw: Throw | None, die: Throw | None) -> bool:
    """Whether a boost counts now. `throw` is its bearer's die, and `die` the one whose kind matters."""
    if boost.since > max(1, battle.fight.round):
        return False
    if boost.die is not None and (throw is None or throw.index != boost.die):
        return False
    if die and boost.kinds and die.kind not in boost.kinds:
        return False
    if die and boost.first is not None:
        return die.index in positions(battle.cards[die.card], list(boost.kinds))[: boost.first]
    return True
