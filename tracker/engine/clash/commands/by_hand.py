"""Doing by hand what an effect would: how a reminder is applied, and a mistake put right."""

from collections.abc import Iterator

from tracker.engine.clash import bars, statuses
from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.commands.params import HeldCard
from tracker.engine.clash.content.dice import DAMAGE_TYPES, TYPE_ALIASES, Kind
from tracker.engine.clash.content.key_pages import EPSILON
from tracker.engine.clash.declare import piles
from tracker.engine.clash.declare.hand import Slot
from tracker.engine.clash.emotion import coins
from tracker.engine.clash.events import CardsMoved
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.resolve.pairs import Bonus
from tracker.engine.clash.state import Fighter, PlayedCard
from tracker.engine.core.command import Commands
from tracker.engine.core.commands.resting import rest_command
from tracker.engine.core.commands.statuses import add_cure, status_command
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.limits import MAX_ITEMS, MAX_NUMBER
from tracker.engine.core.params import Choice, FromTable, Number, Someone
from tracker.engine.core.turns import up_first
from tracker.engine.core.words import signed

commands = Commands()
BY_THE_GM = "GM"


@commands.add(
    "stagger",
    "Deal Stagger damage; with a type, resistances apply; below 0, give Stagger back",
    Someone(ask="Stagger damage to whom?", several=True),
    Number(least=-MAX_NUMBER),
    Choice(name="TYPE", ask="Of what type?", among=DAMAGE_TYPES, aliases=TYPE_ALIASES, optional=True),
    Someone(ask="By whom?", keyword="by", optional=True),
)
def stagger(
    battle: ClashBattle, victims: list[Fighter], amount: int, kind: Kind | None, by: Fighter | None
) -> None:
    for victim in victims:
        times = bars.resistances(battle, victim, kind)[1] if kind else 1
        if amount < 0:
            changed = bars.recover_stagger(battle, victim, -amount)
        else:
            working = f"{amount} × {times:g}" if times != 1 else ""
            changed = bars.lose_stagger(battle, victim, int(amount * times + EPSILON), by, working)
        if not changed:
            battle.emit(Did(victim.id, f"stays at {victim.stagger} Stagger", private=True))


@commands.add(
    "coins",
    "Add emotion coins, Positive unless it says otherwise; below 0, take them away",
    Someone(ask="Coins for whom?", several=True),
    Number(ask="How many?", least=-MAX_NUMBER),
    Choice(
        name="COLOR",
        ask="Which color?",
        among=("positive", "negative"),
        aliases={"green": "positive", "red": "negative"},
        optional=True,
    ),
)
def give_coins(battle: ClashBattle, fighters: list[Fighter], amount: int, color: str | None) -> None:
    for fighter in fighters:
        if not coins.gain(battle, fighter, amount, color == "negative"):
            battle.emit(Did(fighter.id, "has the same coins as before", private=True))


@commands.add(
    "power",
    "Add to a fighter's next die; below 0, take from it",
    Someone(ask="Power for whom?", several=True, among=up_first),
    Number(least=-MAX_NUMBER),
)
def power(battle: ClashBattle, fighters: list[Fighter], amount: int) -> None:
    for fighter in fighters:
        total = amount + sum(bonus.amount for bonus in fighter.next_power if bonus.label == BY_THE_GM)
        others = [bonus for bonus in fighter.next_power if bonus.label != BY_THE_GM]
        fighter.next_power = [*others, Bonus(BY_THE_GM, total)] if total else others
        battle.emit(Did(fighter.id, f"has {signed(total)} Power on the next die"))


@commands.add(
    "destroy",
    "Remove a fighter's next die",
    Someone(ask="Whose die?", several=True, among=up_first),
    Number(ask="How many dice?", least=1, most=MAX_ITEMS, optional=True),
)
def destroy(battle: ClashBattle, fighters: list[Fighter], count: int | None) -> None:
    for fighter in fighters:
        doomed = list(_dice_to_come(battle, fighter))[: count or 1]
        if not doomed:
            raise Refusal(f"{fighter.name} has no die left to roll in this round.")
        for action, index in doomed:
            actions.destroy(battle, action, [index], BY_THE_GM)


def _dice_to_come(battle: ClashBattle, fighter: Fighter) -> Iterator[tuple[PlayedCard, int]]:
    """Those set aside come last, unless a one-sided attack on the fighter is under way."""
    fight, clash = battle.fight, battle.fight.clash
    guards = [guard for id in fight.guards if (guard := fight.actions.get(id))]
    aside = [(guard, index) for guard in guards if guard.fighter == fighter.id for index in guard.aside]
    if clash and not clash.over and clash.second is None and fight.actions[clash.first].target == fighter.id:
        yield from aside
        aside = []
    yield from ((action, index) for action in actions.in_turn(battle, fighter) for index in action.dice)
    yield from aside


@status_command(
    commands,
    "Add stacks of a status, now or `next` round; below 0, take them away",
    FromTable(name="NAME", ask="Which status?", table="statuses"),
    Number(ask="How many stacks?", least=-MAX_NUMBER, optional=True),
    Choice(
        name="WHEN",
        ask="Now or next round?",
        among=("now", "next"),
        aliases={"next round": "next", "round": "now", "this": "now"},
        optional=True,
        greedy=True,
    ),
)
def status(battle: ClashBattle, fighter: Fighter, id: str, amount: int | None, when: str | None) -> None:
    pending = "next" in (when or "")
    if not statuses.add_stacks(battle, fighter, id, 1 if amount is None else amount, pending):
        battle.emit(Did(fighter.id, f"has the same {battle.content.statuses[id].name} as before"))


def _borne(battle: ClashBattle, fighter: Fighter) -> dict[str, str]:
    return {id: battle.content.statuses[id].name for id in (*fighter.statuses, *fighter.next_statuses)}


def _end(battle: ClashBattle, fighter: Fighter, id: str) -> None:
    """With its stacks for next round."""
    statuses.add_stacks(battle, fighter, id, -fighter.statuses.get(id, 0), False)
    statuses.add_stacks(battle, fighter, id, -fighter.next_statuses.get(id, 0), True)


add_cure(commands, _borne, _end)


@rest_command(commands, "Fill every bar and end every status")
def refresh(battle: ClashBattle, fighter: Fighter) -> None:
    for id in _borne(battle, fighter):
        _end(battle, fighter, id)
    fighter.stagger, fighter.staggered_in, fighter.light = fighter.max_stagger, None, fighter.max_light


@commands.add(
    "draw",
    "Draw cards at random",
    Someone(ask="Who draws?", several=True, among=up_first),
    Number(ask="How many?", least=1, most=MAX_ITEMS, optional=True),
)
def draw(battle: ClashBattle, fighters: list[Fighter], count: int | None) -> None:
    for fighter in fighters:
        if not piles.draw(battle, fighter, count or 1):
            battle.emit(Did(fighter.id, "has no card left to draw", private=fighter.side != "party"))


@commands.add(
    "discard",
    "Put a card from the hand back into the deck: a random one, unless it is named",
    Someone(ask="Who discards?", among=up_first),
    HeldCard(optional=True),
)
def discard(battle: ClashBattle, fighter: Fighter, slot: Slot | None) -> None:
    if not fighter.hand or (slot and slot.source != "hand"):
        raise Refusal(
            f"{fighter.name} has no such card from its deck in hand. `exhaust` takes any card away."
        )
    piles.discard(battle, fighter, slot.position if slot else battle.fight.chance.below(len(fighter.hand)))


@commands.add(
    "exhaust",
    "Take a card away for the fight: from the hand, the moves, the E.G.O. pages or the deck",
    Someone(ask="Whose card?", among=up_first),
    HeldCard(),
)
def exhaust(battle: ClashBattle, fighter: Fighter, slot: Slot) -> None:
    card = slot.card or ""
    if not slot.number and card not in fighter.deck:
        raise Refusal(f"{fighter.name} has no {battle.cards[card].name}.")
    if not slot.number:
        fighter.deck.remove(card)
    elif slot.source == "hand":
        piles.take(fighter, slot.position)
    elif slot.source == "move":
        fighter.moves.remove(card)
    elif slot.source == "ego":
        fighter.ego_pages[:] = [page for page in fighter.ego_pages if page.card != card]
    if slot.source == "form":
        fighter.ego_stage = "lost"
    else:
        fighter.exhausted.append(card)
    battle.emit(CardsMoved(fighter.id, "exhausts", [card]))
    battle.announce("exhaust", fighter, card=card)
