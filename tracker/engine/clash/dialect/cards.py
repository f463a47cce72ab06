"""The closures of the operations on cards in play: their costs, their dice and where they go."""

from collections import Counter
from dataclasses import replace

from tracker.engine.clash.content.dice import Die
from tracker.engine.clash.declare import costs, piles
from tracker.engine.clash.dialect.card_syntax import (
    Cancel,
    CopyCard,
    ExhaustHeld,
    FixedAim,
    FollowUp,
    Redirect,
    Reprice,
    Return,
)
from tracker.engine.clash.dialect.context import ClashContext
from tracker.engine.clash.dialect.evaluate import EVALUATOR, ClashCompiler
from tracker.engine.clash.dialect.syntax import AddCounter, AddDie, CopyDie, Reuse
from tracker.engine.clash.events import CardsMoved, Fate, Redirected, Repricing
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import Fighter, PlayedCard
from tracker.engine.core.limits import MAX_ITEMS
from tracker.engine.core.words import signed
from tracker.engine.effects.compile import Apply, Compiler
from tracker.engine.effects.events import Boosted
from tracker.engine.effects.syntax import walk

CARDS = ClashCompiler(EVALUATOR)
#: However a sentence is worded, a die is used again only so often.
MAX_REUSES = 20
_AGAIN = "used again"


@CARDS.builds(Reprice)
def _reprice(node: Reprice, compiler: Compiler) -> Apply:
    amount = None if node.amount is None else compiler.amount(node.amount)

    def reprice(ctx: ClashContext, fighter: Fighter) -> None:
        by = amount(ctx) if amount else None
        if by != 0 and (names := _change_costs(ctx, fighter, node, by)):
            what = "costs 0" if by is None else f"cost {signed(by)}"
            ctx.battle.emit(Repricing(fighter.id, names, what, ctx.cause))

    return reprice


def _change_costs(ctx: ClashContext, fighter: Fighter, node: Reprice, by: int | None) -> list[str]:
    battle, action, changed = ctx.battle, ctx.action, list[str]()
    own = action.card if action else ctx.card
    held = Counter([*fighter.hand, *fighter.moves, *(page.card for page in fighter.ego_pages)])
    card = node.card or own or ""
    if not card and node.which in ("this", "copies", "other copies"):
        return []  # a kill or a Stagger by no card
    if node.which == "hand":
        copies: list[tuple[str, costs.Pile, int]] = [(id, "hand", count) for id, count in held.items()]
    elif node.which in ("random", "highest"):
        copies = [(id, "hand", 1) for id in _one_from(ctx, fighter, list(held.elements()), node.which)]
    elif node.which == "this":
        copies = [(card, "hand" if action else "deck", int(not action or action.source != "hand"))]
    else:
        copies = [(card, "hand", held[card]), (card, "deck", fighter.deck.count(card))]
    if (
        action
        and action.source == "hand"
        and own == card
        and node.which in ("this", "copies")
        and fighter is ctx.me
    ):
        action.repriced = costs.shifted(battle, card, action.repriced, by)
        changed.append(card)
    for id, pile, count in copies:
        if count:
            costs.reprice(battle, fighter, id, pile, count, by)
            changed.append(id)
    return [id for id in dict.fromkeys(changed) if not battle.facts[id].fixed_cost]


def _one_from(ctx: ClashContext, fighter: Fighter, cards: list[str], pick: str) -> list[str]:
    if pick == "random":
        return ctx.battle.fight.chance.sample(cards, 1)
    return sorted(cards, key=lambda id: -costs.cost(ctx.battle, fighter, id))[:1]


@CARDS.builds(CopyCard)
def _copy_card(node: CopyCard, _: Compiler) -> Apply:
    def copy_card(ctx: ClashContext, fighter: Fighter) -> None:
        if node.which == "this":
            cards = [card] if (card := ctx.action.card if ctx.action else ctx.card) else []
        else:
            cards = _one_from(ctx, fighter, fighter.hand, node.which)
        for id in cards:
            if id in ctx.battle.content.cards:
                piles.add_card(ctx.battle, fighter, id, 1, node.pile, ctx.cause)

    return copy_card


@CARDS.builds(ExhaustHeld)
def _exhaust_held(node: ExhaustHeld, _: Compiler) -> Apply:
    def exhaust(ctx: ClashContext, fighter: Fighter) -> None:
        gone = [card for card in fighter.hand if node.card in (None, card)]
        if node.which == "random":
            gone = _one_from(ctx, fighter, gone, "random")
        elif node.which == "this":  # each copy in the hand has the sentence
            gone = [card for card in gone if ctx.battle.cards[card].name == ctx.listener.sentence.label][:1]
        for card in gone:
            costs.take(fighter, card)
            piles.take(fighter, fighter.hand.index(card))
        if node.which == "hand and deck":
            gone += [card for card in fighter.deck if node.card in (None, card)]
            fighter.deck[:] = [card for card in fighter.deck if card not in gone]
            fighter.repriced = [one for one in fighter.repriced if one.pile == "hand" or one.card not in gone]
        fighter.exhausted += gone
        ctx.that_much = len(gone)
        if gone:
            ctx.battle.emit(CardsMoved(fighter.id, "exhausts", gone, ctx.cause))
        for card in gone:
            ctx.battle.announce("exhaust", fighter, card=card)

    return exhaust


@CARDS.builds(Return)
def _return(node: Return, _: Compiler) -> Apply:
    def send_back(ctx: ClashContext, _: Fighter) -> None:
        if ctx.action:
            ctx.action.returns_after = node.rounds

    return send_back


@CARDS.builds(Reuse)
def _reuse(node: Reuse, _: Compiler) -> Apply:
    def reuse(ctx: ClashContext, _: Fighter) -> None:
        action, throw = ctx.action, ctx.throw
        if action is None or throw is None:
            return
        key, card = f"die {throw.index + 1} reused", ctx.battle.cards[action.card]
        counter = card.dice[throw.index].counter
        if throw.index in (*action.dice[:1], *action.aside[:1]) or not (
            counter or action.progress == "under way"
        ):
            return
        if action.tallies.get(key, 0) < (node.most or MAX_REUSES):
            action.tallies[key] = action.tallies.get(key, 0) + 1
            if counter:
                action.aside = (throw.index, *action.aside)
            else:
                action.dice.insert(0, throw.index)
            ctx.battle.emit(
                Fate(action.fighter, action.card, f"uses {card.dice[throw.index].label} again", ctx.cause)
            )

    return reuse


@CARDS.builds(CopyDie)
def _copy_die(node: CopyDie, _: Compiler) -> Apply:
    def copy_die(ctx: ClashContext, _: Fighter) -> None:
        """A sentence copies a die once, so that the copy makes no more."""
        action = ctx.action
        if action is None or action.progress not in ("waiting", "under way"):
            return
        card = ctx.battle.cards[action.card]
        places = {"this": [ctx.throw.index] if ctx.throw else [], "first": card.lineup[:1]}
        for index in places.get(node.which, card.lineup[-1:]):
            key = f"die {index + 1} copied by {ctx.listener.tally}"
            if index in card.lineup and key not in action.tallies:
                action.tallies[key] = 1
                action.dice.append(index)
                ctx.battle.emit(
                    Fate(action.fighter, action.card, f"gains another {card.dice[index].label}", ctx.cause)
                )

    return copy_die


@CARDS.builds(AddDie)
def _add_die(node: AddDie, _: Compiler) -> Apply:
    wanted = replace(Die.parse(node.die), spare=True)

    def add(ctx: ClashContext, _user: Fighter) -> None:
        """An added die adds no more, or a card might never end."""
        action = ctx.action
        if action is None or action.progress not in actions.LIVE:
            return
        dice = ctx.battle.cards[action.card].dice
        if wanted in dice and not (ctx.throw and dice[ctx.throw.index].spare):
            for _ in range(min(node.count, MAX_ITEMS - len(action.dice))):
                action.dice.append(dice.index(wanted))
                ctx.battle.emit(Fate(action.fighter, action.card, "gains", ctx.cause, wanted.label))

    return add


@CARDS.builds(AddCounter)
def _add_counter(node: AddCounter, _: Compiler) -> Apply:
    def add(ctx: ClashContext, fighter: Fighter) -> None:
        """The die is a card of its own, which is over but for that die."""
        fight = ctx.battle.fight
        for _ in range(min(node.count, MAX_ITEMS - len(fight.guards))):
            fight.declared = id = fight.declared + 1
            fight.actions[id] = PlayedCard(
                id, fighter.id, node.die, "move", 0, 0, [], progress="fizzled", aside=(0,)
            )
            fight.guards.append(id)
            ctx.battle.emit(Boosted(fighter.id, f"a {ctx.battle.cards[node.die].name} die", ctx.cause))

    return add


@CARDS.builds(FollowUp)
def _follow_up(node: FollowUp, _: Compiler) -> Apply:
    def follow_up(ctx: ClashContext, foe: Fighter) -> None:
        battle, action = ctx.battle, ctx.action
        if action is None or action.progress != "under way" or not (action.target and battle.fight.queue):
            return
        if foe.side == ctx.me.side or battle.modifiers("untargetable", foe):
            return
        if node.whole:
            _play_again(ctx, action, foe)
        elif action.dice and not battle.able(action.target):
            actions.unpair(battle, action)
            action.target = foe.id
            battle.emit(Redirected(ctx.me.id, foe.id, ctx.cause))

    return follow_up


def _play_again(ctx: ClashContext, action: PlayedCard, foe: Fighter) -> None:
    """It comes next, costs nothing and moves no card. It is played again only once."""
    fight = ctx.battle.fight
    if _AGAIN not in action.tallies:
        action.tallies[_AGAIN] = 1
        fight.declared = id = fight.declared + 1
        dice = list(ctx.battle.cards[action.card].lineup)
        fight.actions[id] = PlayedCard(
            id, action.fighter, action.card, "move", 0, 0, dice, foe.id, tallies={_AGAIN: 1}
        )
        fight.queue.insert(1, id)
        ctx.battle.emit(Fate(action.fighter, action.card, "will be used again", ctx.cause))


@CARDS.builds(Cancel)
def _cancel(node: Cancel, _: Compiler) -> Apply:
    def cancel(ctx: ClashContext, fighter: Fighter) -> None:
        waiting = [one for one in actions.in_turn(ctx.battle, fighter) if one.progress == "waiting"]
        for action in ctx.battle.fight.chance.sample(waiting, 1) if node.at_random else waiting[:1]:
            action.aside = ()
            actions.lose(ctx.battle, fighter, action, ctx.cause)

    return cancel


@CARDS.builds(Redirect)
def _redirect(*_: object) -> Apply:
    def redirect(ctx: ClashContext, fighter: Fighter) -> None:
        allies = {one.id for one in ctx.battle.standing(ctx.me.side) if one is not ctx.me}
        if fighter.side != ctx.me.side:
            for played in actions.in_turn(ctx.battle, fighter):
                free = played.progress == "waiting" and played.against is None
                if free and played.target in allies and _can_be_redirected(ctx, played.card):
                    played.target = ctx.me.id
                    ctx.battle.emit(Redirected(fighter.id, ctx.me.id, ctx.cause))
                    return

    return redirect


def _can_be_redirected(ctx: ClashContext, id: str) -> bool:
    card = ctx.battle.cards[id]
    effects = tuple(ctx.battle.content.reading(text, "card").effects for text in card.effects)
    return not card.range.startswith("mass") and FixedAim() not in walk(effects)
