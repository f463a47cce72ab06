"""Handing out what the rules would give in their own time: cards, E.G.O. and Abnormality Pages."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Literal

from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.declare import piles
from tracker.engine.clash.emotion import ego, levels
from tracker.engine.clash.events import PageTaken
from tracker.engine.clash.state import Fighter
from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.content.fields import Side
from tracker.engine.core.errors import Refusal
from tracker.engine.core.limits import MAX_ITEMS
from tracker.engine.core.params import Choice, FromTable, Number, Someone, side_param, unquote
from tracker.engine.core.state import Option

commands = Commands()


class AnyCard(FromTable):
    """A card, or a personal E.G.O. for its transformation card."""

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> str:
        try:
            return super().read(battle, word, earlier)
        except Refusal:
            with suppress(Refusal):
                return battle.fetch("egos", unquote(word))
            raise


@commands.add(
    "give",
    "Give a new card: to the hand, or to the deck, the moves or the E.G.O. pages",
    Someone(ask="Give to whom?", several=True),
    AnyCard(name="CARD", ask="Which card?", table="cards"),
    Choice(name="PILE", ask="Where to?", among=("hand", "deck", "moves", "ego"), optional=True),
)
def give(
    battle: ClashBattle, fighters: list[Fighter], card: str, pile: piles.Pile | Literal["ego"] | None
) -> None:
    content = battle.content
    of_a_floor = any(card in floor.ego for floor in content.floors.values())
    of_an_ego = any(card in one.pages for one in content.egos.values())
    for fighter in fighters:
        if card in content.egos:
            grant_ego(battle, fighter, card)
        elif pile == "ego" or (pile is None and (of_a_floor or of_an_ego)):
            ego.give_page(battle, fighter, card, personal=of_an_ego and not of_a_floor)
        elif pile == "moves" and card in fighter.moves:
            raise Refusal(f"{fighter.name} has that move already.")
        elif not piles.add_card(battle, fighter, card, pile=pile or "hand"):
            raise Refusal(f"{fighter.name} has the limit of {MAX_ITEMS} cards.")


@commands.add(
    "ego",
    "Give a fighter the transformation card of its personal E.G.O., or of another",
    Someone(ask="Whose E.G.O.?"),
    FromTable(name="EGO", ask="Which E.G.O.?", table="egos", optional=True),
)
def grant_ego(battle: ClashBattle, fighter: Fighter, id: str | None) -> None:
    if not (id := id or fighter.ego):
        raise Refusal(f"{fighter.name} has no personal E.G.O. Name one: ego {fighter.letter} NAME")
    if fighter.form and fighter.form.id in battle.content.egos:
        raise Refusal(f"{fighter.name} is transformed. `set {fighter.letter} form none` ends that.")
    fighter.ego = id
    ego.offer_form(battle, fighter)


@commands.add(
    "emotion",
    "Set a side's Emotion Level, with its maximum Light and Speed Die, but no refill or pick",
    side_param("Which side?", optional=False),
    Number(name="LEVEL", ask="To which level?", most=levels.TOP_LEVEL),
)
def set_emotion(battle: ClashBattle, side: Side, level: int) -> None:
    if level == battle.fight.sides[side].level:
        raise Refusal(f"That side is at Emotion Level {level} already.")
    levels.set_level(battle, side, level)
    battle.normalize()


@commands.add(
    "page",
    "Put an Abnormality Page in force for a side",
    side_param("For which side?", optional=False),
    FromTable(name="PAGE", ask="Which page?", table="abnormality_pages"),
)
def page(battle: ClashBattle, side: Side, id: str) -> None:
    if id in battle.fight.sides[side].pages:
        raise Refusal(f"{battle.content.abnormality_pages[id].name} is in force already.")
    levels.take_page(battle, side, id)


def _in_force(battle: ClashBattle, side: Side) -> Iterator[Option]:
    return (levels.page_option(battle, id) for id in battle.fight.sides[side].pages)


@commands.add(
    "unpage",
    "End one of a side's Abnormality Pages",
    side_param("For which side?", optional=False),
    Choice(name="PAGE", ask="Which page?", among=_in_force),
)
def unpage(battle: ClashBattle, side: Side, id: str) -> None:
    battle.fight.sides[side].pages.remove(id)
    battle.emit(PageTaken(side, id, taken=False))


@commands.add(
    "floor",
    "Change where a side's pages and E.G.O. come from; with no name, it has no floor",
    side_param("For which side?", optional=False),
    FromTable(name="FLOOR", ask="Which floor?", table="floors", optional=True),
)
def floor(battle: ClashBattle, side: Side, id: str | None) -> None:
    battle.fight.sides[side].floor = id
    battle.note(f"The floor of the {side}: {battle.content.floors[id].name if id else 'none'}")
