"""What a fighter may do right now, if it wants to. An offer never holds up play.

One that would have changed the action just made is taken by playing that step again, with its dice.
Any other is taken by running its task, as a step of its own.
"""

from collections.abc import Callable, Iterator
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands, Retake
from tracker.engine.core.content.fields import Side
from tracker.engine.core.errors import Refusal
from tracker.engine.core.legal import LegalAction, word_for
from tracker.engine.core.limits import MAX_ITEMS
from tracker.engine.core.narrator import Event, Secret, Span, Who, Words
from tracker.engine.core.params import Choice, Someone, quote
from tracker.engine.core.state import Fighter, Offer, Option
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import slug


@tagged("offered")
class Offered(Event):
    fighter: str
    label: str
    text: str

    def tell(self) -> Words:
        does = Span(f": {self.text}", "dim")
        return Secret(self.fighter, [Who(self.fighter), " may use ", Span(self.label, "entry"), does])


def decided(battle: Battle[Any], fighter: Fighter, key: str, wise: Callable[[], bool]) -> bool | None:
    """Whether an offer is taken at once: it was promised, or the app decides. None leaves it on offer."""
    if key and key in battle.fight.promised:
        return True
    return wise() if fighter.side in battle.fight.app_decides else None


def make(battle: Battle[Any], offer: Offer) -> None:
    offers = battle.fight.offers
    again = offer.key and any(other.key == offer.key for other in offers)
    if not again and len(offers) < MAX_ITEMS:
        offers.append(offer)


def lapse(battle: Battle[Any]) -> None:
    """A new action begins."""
    battle.fight.offers.clear()


def step_ended(battle: Battle[Any]) -> None:
    """Tells of the step's offers, and drops those that can no longer be taken."""
    fight = battle.fight
    fight.promised, fight.app_decides = [], []
    if not fight.offers:
        return
    moved_on = any(not event.for_gm_only() for event in battle.events)

    def stands(offer: Offer) -> bool:
        if offer.retakes:
            return offer.fighter in battle.by_id and not (offer.told and moved_on)
        return bool(battle.able(offer.fighter)) and not fight.result

    fight.offers[:] = sorted(filter(stands, fight.offers), key=lambda offer: not offer.retakes)
    for offer in fight.offers:
        if not offer.told:
            offer.told = True
            # Some come with every attack. The log keeps to those that are worth playing it again for.
            if offer.wise or not offer.retakes:
                battle.emit(Offered(offer.fighter, offer.label, offer.text))


def take_wise_ones(battle: Battle[Any], side: Side) -> bool:
    """Queues those of a side's offers that the app would take, and says whether there were any."""
    offers = battle.fight.offers
    wise = [one for one in offers if one.wise and not one.retakes and battle.by_id[one.fighter].side == side]
    for offer in wise:
        offers.remove(offer)
        battle.then(offer.task)
    return bool(wise)


def offers_to(battle: Battle[Any], fighter: Fighter) -> dict[str, Offer]:
    """By the word that names each in `accept`."""
    named: dict[str, Offer] = {}
    for offer in battle.fight.offers:
        if offer.fighter == fighter.id:
            word = slug(offer.label) or "offer"
            named[f"{word}_{len(named) + 1}" if word in named else word] = offer
    return named


def legal(battle: Battle[Any], fighter: Fighter) -> Iterator[LegalAction]:
    for word, offer in offers_to(battle, fighter).items():
        words = ("accept", word_for(battle, fighter), quote(word))
        yield LegalAction("accept", offer.label, words, detail=offer.text)


def _offered(battle: Battle[Any]) -> list[Fighter]:
    return [battle.by_id[id] for id in dict.fromkeys(offer.fighter for offer in battle.fight.offers)]


def _options(battle: Battle[Any], fighter: Fighter) -> list[Option]:
    return [Option(word, offer.label, offer.text) for word, offer in offers_to(battle, fighter).items()]


def add_accept(commands: Commands, retake: Callable[[Any, Offer], Retake]) -> None:
    """`retake` plays the last step again with the same dice, and with an offer's key in `promised`."""

    @commands.add(
        "accept",
        "Take up what a fighter may do right now, such as a counterattack",
        Someone(ask="Who takes up an offer?", among=_offered),
        Choice(name="OFFER", ask="Which?", among=_options, optional=True),
    )
    def accept(battle: Battle[Any], fighter: Fighter, word: str | None) -> Retake | None:
        fight, named = battle.fight, offers_to(battle, fighter)
        if not named:
            raise Refusal(f"Nothing is on offer to {fighter.name}. An offer lasts until the next action.")
        offer = named[word] if word else next(iter(named.values()))
        if offer.retakes:
            return retake(battle, offer)
        battle.require_play()
        fight.offers[:] = [other for other in fight.offers if not other.retakes and other is not offer]
        battle.then(offer.task)
        return None
