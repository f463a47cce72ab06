"""E.G.O.: personal forms, a floor's pages and forms, and their recharge (C28 to C33)."""

from collections import Counter
from typing import TYPE_CHECKING

from tracker.engine.clash.declare import hand, piles
from tracker.engine.clash.events import EgoGained, FormChanged
from tracker.engine.clash.resolve import actions
from tracker.engine.clash.state import EgoPage, Fighter, Form
from tracker.engine.core.agenda import Task
from tracker.engine.core.content.fields import FighterId, Side
from tracker.engine.core.limits import MAX_NOTES_LENGTH
from tracker.engine.core.state import Option
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import counted, shorten

if TYPE_CHECKING:
    from tracker.engine.clash.battle import ClashBattle

FIRST_LEVEL = 3
FLOOR_FORM_ROUNDS = 3


@tagged("clash.offer_form")
class OfferForm(Task):
    fighter: FighterId

    def run(self, battle: "ClashBattle") -> None:
        fighter = battle.able(self.fighter)
        if not (fighter and fighter.ego and fighter.ego_stage == "dormant"):
            return
        if battle.fight.sides[fighter.side].level < FIRST_LEVEL:
            return
        if _met(battle, fighter, battle.content.egos[fighter.ego].requires, "ego_requires", "gain"):
            offer_form(battle, fighter)


@tagged("clash.check_form")
class CheckForm(Task):
    """A floor's form runs down, and a personal one must meet its requirement to stay."""

    fighter: FighterId

    def run(self, battle: "ClashBattle") -> None:
        fighter = battle.able(self.fighter)
        if not (fighter and (form := fighter.form)):
            return
        if form.rounds_left == 1:
            end_form(battle, fighter)
        elif form.rounds_left:
            form.rounds_left -= 1
        elif (ego := battle.content.egos.get(form.id)) and not _met(
            battle, fighter, ego.keeps, "ego_keeps", "keep"
        ):
            end_form(battle, fighter)


@tagged("clash.floor_ego")
class GiveFloorPage(Task):
    """To one fighter, or without one, to whichever of the side the GM names."""

    side: Side
    fighter: FighterId | None = None

    def run(self, battle: "ClashBattle") -> None:
        fighters = [one for one in _takers(battle, self.side) if self.fighter in (None, one.id)]
        if not fighters:
            return
        options = [Option(one.id, one.name) for one in fighters]
        fighter = battle.by_id[_pick(battle, "ego_bearer", "Who gets an E.G.O. page?", options, self.side)]
        options = [battle.remembered(_card_option, id) for id in _lacking(battle, fighter)]
        prompt = f"Which E.G.O. page does {fighter.name} get?"
        give_page(battle, fighter, _pick(battle, "ego_page", prompt, options, fighter))


def share_out(battle: "ClashBattle", side: Side) -> None:
    """Queues the floor's E.G.O. pages for a side that has just risen."""
    if battle.fight.sides[side].level < FIRST_LEVEL:
        return
    if battle.fight.rules.floor_ego == "one per side":
        battle.then(GiveFloorPage(side))
    else:
        for fighter in _takers(battle, side):
            battle.then(GiveFloorPage(side, fighter.id))


def offer_form(battle: "ClashBattle", fighter: Fighter) -> None:
    fighter.ego_stage = "offered"
    battle.emit(EgoGained(fighter.id, fighter.ego or "", "can transform with"))


def give_page(battle: "ClashBattle", fighter: Fighter, card: str, personal: bool = False) -> None:
    """A page that the fighter has already is recharged."""
    if had := next((page for page in fighter.ego_pages if page.card == card), None):
        had.used_at = None
    else:
        fighter.ego_pages.append(EgoPage(card, personal))
    battle.emit(EgoGained(fighter.id, card, "gets the E.G.O. page"))


def begin_form(battle: "ClashBattle", fighter: Fighter, id: str) -> None:
    """`id` is a personal E.G.O.'s, or that of a card with a `transform` deck."""
    end_form(battle, fighter)
    battle.emit(FormChanged(fighter.id, id, True))
    if ego := battle.content.egos.get(id):
        fighter.form, fighter.ego, fighter.ego_stage = Form(id), id, "used"
        battle.effects.forget()
        for card in dict.fromkeys(ego.pages):
            give_page(battle, fighter, card, personal=True)
        battle.announce("battle start", fighters=[fighter], source=("egos", id))
    else:
        _put_away(battle, fighter)
        fighter.form = Form(id, FLOOR_FORM_ROUNDS, fighter.hand, fighter.deck, fighter.moves)
        fighter.hand, fighter.deck, fighter.moves = [], list(battle.cards[id].transform), []
        piles.draw(battle, fighter, piles.OPENING_HAND)


def end_form(battle: "ClashBattle", fighter: Fighter) -> None:
    if (form := fighter.form) is None:
        return
    fighter.form = None
    battle.effects.forget()
    battle.emit(FormChanged(fighter.id, form.id, False))
    if form.id in battle.content.egos:
        fighter.ego_stage = "lost"
        fighter.ego_pages[:] = [page for page in fighter.ego_pages if not page.personal]
    else:
        _put_away(battle, fighter)
        fighter.hand, fighter.deck, fighter.moves = form.hand, form.deck, form.moves


def return_pages(battle: "ClashBattle", fighter: Fighter) -> None:
    """As ACT 0 begins, the pages that have their coins come back."""
    for page in fighter.ego_pages:
        charge = hand.recharge(battle, fighter, page)
        if not charge.ready and charge.coins >= charge.needed:
            page.used_at = None
            battle.emit(EgoGained(fighter.id, page.card, "has recharged"))


def _put_away(battle: "ClashBattle", fighter: Fighter) -> None:
    """Before decks are swapped: a card in play, as the GM can swap in mid-round, stays with its own deck."""
    fighter.gaps.clear()
    for action in actions.live(battle, fighter):
        if action.source == "hand":
            fighter.deck.append(action.card)
            action.source = "move"


def _met(battle: "ClashBattle", fighter: Fighter, condition: str, kind: str, verb: str) -> bool:
    met = battle.effects.holds(fighter, condition) if condition else True
    if met is None:
        prompt = f'Does {fighter.name} {verb} the E.G.O.? It takes: "{shorten(condition, 400)}"'
        return battle.choose(kind, prompt, [Option("yes", "Yes"), Option("no", "No")], fighter) == "yes"
    return met


def _lacking(battle: "ClashBattle", fighter: Fighter) -> list[str]:
    floor = battle.fight.sides[fighter.side].floor
    had = [page.card for page in fighter.ego_pages]
    return [id for id in dict.fromkeys(battle.content.floors[floor].ego) if id not in had] if floor else []


def _takers(battle: "ClashBattle", side: Side) -> list[Fighter]:
    return [one for one in battle.standing(side) if not one.ego and _lacking(battle, one)]


def _pick(battle: "ClashBattle", kind: str, prompt: str, options: list[Option], about: Fighter | Side) -> str:
    return options[0].id if len(options) == 1 else battle.choose(kind, prompt, options, about)


def _card_option(battle: "ClashBattle", id: str) -> Option:
    card = battle.cards[id]
    lines = [f"{card.cost} Light, recharge {counted(card.recharge, 'coin')}", card.summary]
    for brought, copies in Counter(card.transform).items():
        new = battle.cards[brought]
        dice = ", ".join(die.label for die in new.own_dice)
        lines.append(f"{copies} × {new.name} ({new.cost} Light) {dice}".rstrip())
    detail = "\n".join(filter(None, lines))[:MAX_NOTES_LENGTH]
    return Option(id, card.name, detail, {"cost": card.cost, "recharge": card.recharge})
