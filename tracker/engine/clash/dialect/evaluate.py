"""The closures of clash's amounts and conditions."""

import re
from functools import partial

from tracker.engine.clash import bars
from tracker.engine.clash.content.cards import Card
from tracker.engine.clash.dialect import tallies
from tracker.engine.clash.dialect.card_syntax import (
    CardKind,
    Copies,
    HeldOfASort,
    Holds,
    Involves,
    KindsPlayed,
    Never,
    Sort,
    TimesUsed,
    UsesKind,
)
from tracker.engine.clash.dialect.context import ClashContext
from tracker.engine.clash.dialect.flat import skipped_kinds
from tracker.engine.clash.dialect.moments import ITS_OPPONENT, SUBJECT
from tracker.engine.clash.dialect.syntax import (
    ATTACKS,
    DEFENSES,
    ORDINALS,
    PLACES,
    AtLeast,
    DieIs,
    EveryNth,
    HowMany,
    Marked,
    ModifyDice,
    Named,
    NotYetGiven,
    StatusIs,
)
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.resolve.pairs import Throw
from tracker.engine.clash.state import Fighter
from tracker.engine.core.words import fold
from tracker.engine.effects.compile import Compiler, Number, Test
from tracker.engine.effects.evaluate import SHARED
from tracker.engine.effects.index import Listener
from tracker.engine.effects.scripts.names import answers_to
from tracker.engine.effects.syntax import Kinds, One, walk


class ClashCompiler(Compiler):
    def standing(self, listener: Listener) -> Number:
        """A standing change counts only for the dice that it names."""
        change, size = listener.change, super().standing(listener)
        if not isinstance(change, ModifyDice):
            return size
        skipped = skipped_kinds(listener, change)
        kinds, taken = change.dice.kinds, change.stat.startswith("taken")
        powered = taken or change.stat.startswith("dealt")
        first = None if change.dice.first is None else self.amount(change.dice.first, least=0)
        by_position = first is not None or change.dice.which == "last"

        def counts(ctx: ClashContext) -> int:
            ctx.powered, ctx.struck = powered, powered and taken != ctx.mirrored
            if die := ctx.against if taken != ctx.mirrored else ctx.throw:
                if die.kind in skipped:
                    return 0
                if by_position:
                    places = positions(ctx.battle.cards[die.card], kinds)
                    if die.index not in (places[: first(ctx)] if first else places[-1:]):
                        return 0
            return size(ctx)

        return counts


EVALUATOR = ClashCompiler(SHARED)


def positions(card: Card, kinds: Kinds | list[str]) -> list[int]:
    """A card's dice of those kinds in the order of play, which has counter dice last."""
    return [index for index in (*card.lineup, *card.counters) if not kinds or card.dice[index].kind in kinds]


def _speed(ctx: ClashContext, fighter: Fighter) -> int:
    """For a boss, that of the die whose card is in play, or else its fastest."""
    places = [place for place in ctx.battle.fight.places if place.fighter == fighter.id]
    action = ctx.action_of(fighter)
    acting = [place for place in places if action and action.id in place.actions]
    return max((place.speed for place in acting or places), default=0)


def _rolled(ctx: ClashContext, fighter: Fighter) -> Throw | None:
    """To one who is being hit, "the roll" is the attacker's."""
    return ctx.against if ctx.struck or fighter is not ctx.me else ctx.throw


def _roll(ctx: ClashContext, fighter: Fighter) -> int:
    throw = _rolled(ctx, fighter)
    return 0 if throw is None else throw.total if ctx.powered else throw.natural


def _cost(ctx: ClashContext, fighter: Fighter) -> int:
    action = ctx.action_of(fighter)
    return ctx.battle.cards[action.card].cost if action else 0


def _dice_on_card(kinds: Kinds, ctx: ClashContext, fighter: Fighter) -> int:
    if (action := ctx.action_of(fighter)) is None:
        return 0
    card = ctx.battle.cards[action.card]
    return sum(card.dice[index].kind in kinds for index in card.lineup)


def _range(ctx: ClashContext, fighter: Fighter) -> str:
    action = ctx.action_of(fighter)
    return ctx.battle.cards[action.card].range if action else ""


def _weak(ctx: ClashContext, fighter: Fighter) -> bool:
    die = ctx.against if fighter is ctx.me else ctx.throw
    return die is not None and die.kind in ATTACKS and bars.resistances(ctx.battle, fighter, die.kind)[0] > 1


def _is_at(place: str, ctx: ClashContext, fighter: Fighter) -> bool:
    if (die := ctx.throw_of(fighter)) is None:
        return False
    card = ctx.battle.cards[die.card]
    places = [at for at in card.lineup if "attack" not in place or card.dice[at].attack]
    return die.index in places[ORDINALS[place.split()[0]] :][:1]


def _one_sided(ctx: ClashContext, _: Fighter) -> bool:
    attack, other = (ctx.opposing, ctx.action) if ctx.struck else (ctx.action, ctx.opposing)
    return attack is not None and (attack.against is None or bool(other and other.id != attack.against))


def _if_standing(who: One, ctx: ClashContext) -> list[Fighter]:
    return [one] if (one := ctx.one(who)) and not one.down else []


def _singleton(ctx: ClashContext, fighter: Fighter) -> bool:
    played = [one.card for one in actions.live(ctx.battle, fighter) if one.source == "hand"]
    cards = [*fighter.hand, *fighter.deck, *played]
    return len(set(cards)) == len(cards)


EVALUATOR.measures.update(
    {
        "stagger": lambda _, one: one.stagger,
        "max stagger": lambda _, one: one.max_stagger,
        "lost stagger": lambda _, one: one.max_stagger - one.stagger,
        "light": lambda _, one: one.light,
        "max light": lambda _, one: one.max_light,
        "lost light": lambda _, one: one.max_light - one.light,
        "hand": lambda _, one: len(one.hand),
        "deck": lambda _, one: len(one.deck),
        "coins": lambda _, one: one.positive + one.negative,
        "emotion": lambda ctx, one: ctx.battle.fight.sides[one.side].level,
        "speed": _speed,
        "roll": _roll,
        "natural roll": lambda ctx, one: throw.natural if (throw := _rolled(ctx, one)) else 0,
        "damage": lambda ctx, _: ctx.damage,
        "discarded": lambda ctx, _: ctx.discarded,
        "cost": _cost,
        "card dice": partial(_dice_on_card, ATTACKS | DEFENSES),
        "card attack dice": partial(_dice_on_card, ATTACKS),
        "card defensive dice": partial(_dice_on_card, DEFENSES),
        "lost hp percent": lambda _, one: 100 * (one.max_hp - one.hp) // one.max_hp,
        "ailments": lambda ctx, one: sum(ctx.battle.content.statuses[id].ailment for id in one.statuses),
        **tallies.MEASURES,
    }
)
EVALUATOR.groups.update({who: partial(_if_standing, who) for who in (SUBJECT, ITS_OPPONENT)})
EVALUATOR.facts.update(
    {
        "staggered": lambda _, one: one.staggered,
        "one-sided": _one_sided,
        "singleton": _singleton,
        "alive": lambda _, one: not one.down,
        "ally": lambda ctx, one: one.side == ctx.me.side,
        "librarian": lambda _, one: one.side == "party",
        "by a card": lambda ctx, _: ctx.by_a_card,
        "weak": _weak,
        **{place: partial(_is_at, place) for place in PLACES},
        "lowest hp": lambda ctx, one: all(one.hp <= other.hp for other in ctx.battle.standing(one.side)),
        "highest hp": lambda ctx, one: all(one.hp >= other.hp for other in ctx.battle.standing(one.side)),
        "counter": lambda ctx, one: (
            (die := ctx.throw_of(one)) is not None and ctx.battle.facts[die.card].dice[die.index].counter
        ),
        "ranged": lambda ctx, one: _range(ctx, one) == "ranged",
        "melee": lambda ctx, one: _range(ctx, one) == "melee",
        "mass": lambda ctx, one: _range(ctx, one).startswith("mass"),
        "max roll": lambda ctx, one: (throw := _rolled(ctx, one)) is not None and throw.natural == throw.high,
        "min roll": lambda ctx, one: (throw := _rolled(ctx, one)) is not None and throw.natural == throw.low,
    }
)


@EVALUATOR.builds(DieIs)
def _die_is(test: DieIs, _: Compiler) -> Test:
    attacks_only = test.kinds <= ATTACKS

    def holds(ctx: ClashContext) -> bool:
        # "When hit, if it is a Slash die" speaks of the attacker's.
        kind = _kind(ctx, "target" if ctx.struck and attacks_only else test.of)
        return ctx.set_off or (kind is not None and (not test.kinds or kind in test.kinds))

    return holds


def _kind(ctx: ClashContext, of: One) -> str | None:
    """Before any die is rolled, a sentence means the die that it is on, and the foe's first."""
    if throw := ctx.against if of == "target" else ctx.throw:
        return throw.kind
    if ctx.throw or ctx.against:
        return None
    action = ctx.opposing if of == "target" else ctx.action
    index = next(iter(action.dice), None) if action and of == "target" else ctx.listener.part
    return ctx.battle.cards[action.card].dice[index].kind if action and index is not None else None


@EVALUATOR.builds(Holds)
def _holds(test: Holds, _: Compiler) -> Test:
    return lambda ctx: (
        (one := ctx.one(test.of)) is not None and (test.card in one.hand or test.card in one.moves)
    )


@EVALUATOR.builds(StatusIs)
def _status_is(test: StatusIs, _: Compiler) -> Test:
    if test.status:
        return lambda ctx: ctx.about_status == test.status
    return lambda ctx: ctx.about_status is not None and ctx.battle.content.statuses[ctx.about_status].ailment


@EVALUATOR.builds(Marked)
def _marked(test: Marked, _: Compiler) -> Test:
    name = fold(test.name)
    return lambda ctx: (
        (one := ctx.one(test.of)) is not None and any(fold(tag.text) == name for tag in one.tags)
    )


@EVALUATOR.builds(Never)
def _never(*_: object) -> Test:
    return lambda _: False


@EVALUATOR.builds(AtLeast)
def _at_least(node: AtLeast, compiler: Compiler) -> Number:
    return compiler.amount(node.amount, node.least)


@EVALUATOR.builds(TimesUsed)
def _times_used(node: TimesUsed, _: Compiler) -> Number:
    return lambda ctx: len(one.used_in.get(node.card, ())) if (one := ctx.one(node.of)) else 0


@EVALUATOR.builds(Copies)
def _copies(node: Copies, _: Compiler) -> Number:
    return lambda ctx: one.hand.count(node.card) if (one := ctx.one(node.of)) else 0


@EVALUATOR.builds(EveryNth)
def _every_nth(test: EveryNth, _: Compiler) -> Test:
    def holds(ctx: ClashContext) -> bool:
        key, counts = f"count: {ctx.listener.tally}", ctx.me.fired_ever
        counts[key] = (counts.get(key, 0) + 1) % test.nth
        return not counts[key]

    return holds


@EVALUATOR.builds(UsesKind)
def _uses_kind(test: UsesKind, _: Compiler) -> Test:
    def holds(ctx: ClashContext) -> bool:
        """One of a group may have no card in this clash, and then any that it has declared will do."""
        if (one := ctx.one(test.of)) is None:
            return False
        played = actions.live(ctx.battle, one) if test.of == "each" else [ctx.action_of(one)]
        return any(_is_of_a_kind(ctx, action.card, test.name) for action in played if action)

    return holds


def _is_of_a_kind(ctx: ClashContext, card: str, name: str) -> bool:
    texts = ctx.battle.cards[card].effects
    return any(CardKind(name) in walk(ctx.battle.content.reading(text, "card").effects) for text in texts)


@EVALUATOR.builds(KindsPlayed)
def _kinds_played(node: KindsPlayed, _: Compiler) -> Number:
    def count(ctx: ClashContext) -> int:
        own = [one for one in ctx.battle.fight.actions.values() if one.fighter == ctx.me.id]
        played = [one.card for one in own if one.used or one.progress in actions.LIVE]
        return sum(_is_of_a_kind(ctx, card, node.name) for card in played)

    return count


@EVALUATOR.builds(HeldOfASort)
def _held_of_a_sort(node: HeldOfASort, _: Compiler) -> Number:
    return lambda ctx: (
        sum(is_of_a_sort(ctx, card, node.sort) for card in one.hand) if (one := ctx.one(node.of)) else 0
    )


def is_of_a_sort(ctx: ClashContext, id: str, sort: Sort | None) -> bool:
    card = ctx.battle.cards[id]
    return sort is None or (card.cost == sort if isinstance(sort, int) else card.range.startswith(sort))


@EVALUATOR.builds(Involves)
def _involves(test: Involves, _: Compiler) -> Test:
    def holds(ctx: ClashContext) -> bool:
        """By its words, so that a reminder counts too."""
        name = ctx.battle.content.statuses[test.status].name if test.status else "Light"
        texts = ctx.battle.cards[ctx.action.card].sentences() if ctx.action else ()
        return any(re.search(rf"(?i)\b{re.escape(name)}\b", text) for text, _ in texts)

    return holds


@EVALUATOR.builds(Named)
def _named(test: Named, _: Compiler) -> Test:
    return lambda ctx: (one := ctx.one(test.of)) is not None and answers_to(one, test.who)


@EVALUATOR.builds(NotYetGiven)
def _not_yet_given(test: NotYetGiven, _: Compiler) -> Test:
    def holds(ctx: ClashContext) -> bool:
        one, key = ctx.one(test.of), f"given: {ctx.listener.sentence.text}"
        if one is None or key in one.fired:
            return False
        one.fired[key] = 1
        return True

    return holds


@EVALUATOR.builds(HowMany)
def _how_many(node: HowMany, compiler: Compiler) -> Number:
    find = compiler.targets(node.group)

    def count(ctx: ClashContext) -> int:
        outer = ctx.each  # the filter borrows it
        found, ctx.each = len(find(ctx)), outer
        return found

    return count
