"""What `set` corrects in a clash fighter."""

from collections.abc import Callable
from typing import Literal

from tracker.engine.clash import bars
from tracker.engine.clash.battle import ClashBattle
from tracker.engine.clash.content.dice import DAMAGE_TYPES, Kind
from tracker.engine.clash.content.key_pages import MAX_SPEED_DICE, RESISTANCES, multiplier
from tracker.engine.clash.declare import hand, order
from tracker.engine.clash.emotion import coins, ego
from tracker.engine.clash.state import Fighter
from tracker.engine.core.dice import Dice
from tracker.engine.core.errors import Refusal
from tracker.engine.core.limits import MAX_ITEMS, MAX_NUMBER
from tracker.engine.core.params import Choice, Ids, Number, Text
from tracker.engine.core.settings import SETTINGS, Setting, bar, number
from tracker.engine.core.words import fold

NONE = "none"
_STAGGER = bar("stagger", least_maximum=1)


def _put_stagger(battle: ClashBattle, fighter: Fighter, stagger: int) -> None:
    had = fighter.stagger
    _STAGGER["stagger"].put(battle, fighter, stagger)
    if had and not stagger:
        bars.stagger(battle, fighter, None)


def _parsed(parse: Callable[[str], object], text: str) -> object:
    try:
        return parse(text)
    except ValueError as error:
        raise Refusal(str(error)) from None


def _resistance(table: Literal["resist", "stagger_resist"], kind: Kind) -> Setting:
    return Setting(
        Text(name="VALUE", ask="To what? (a name or a multiplier)", among=tuple(RESISTANCES)),
        lambda fighter: f"×{getattr(fighter, table).get(kind, 1):g}",
        lambda _, fighter, text: getattr(fighter, table).update({kind: _parsed(multiplier, text)}),
    )


def _coins(color: Literal["positive", "negative"]) -> Setting:
    def put(battle: ClashBattle, fighter: Fighter, count: int) -> None:
        coins.gain(battle, fighter, count - getattr(fighter, color), color == "negative")

    return Setting(number(color).value, lambda fighter: getattr(fighter, color), put)


def _list(field: str, table: str) -> Setting:
    def put(battle: ClashBattle, fighter: Fighter, words: list[str]) -> None:
        items = [item.strip() for word in words for item in word.split(",") if item.strip()]
        if len(items) > MAX_ITEMS:
            raise Refusal(f"That is more than the limit of {MAX_ITEMS} items.")
        ids = [battle.fetch(table, item) for item in items if fold(item) != NONE]
        setattr(fighter, field, ids if field in ("hand", "deck") else list(dict.fromkeys(ids)))
        if field == "hand":
            fighter.gaps.clear()

    value = Ids(name="VALUE", ask="To which? Give every id, or none.", greedy=True)
    return Setting(value, lambda fighter: " ".join(getattr(fighter, field)) or NONE, put)


def _put_ego(battle: ClashBattle, fighter: Fighter, word: str) -> None:
    if fighter.form and fighter.form.id in battle.content.egos:
        ego.end_form(battle, fighter)
    fighter.ego = None if fold(word) == NONE else battle.fetch("egos", word)
    fighter.ego_stage = "dormant"


def _put_form(battle: ClashBattle, fighter: Fighter, word: str) -> None:
    fighter.next_form = None
    if fold(word) == NONE:
        return ego.end_form(battle, fighter)
    try:
        id = battle.fetch("egos", word)
    except Refusal:
        id = battle.fetch("cards", word)
        if not battle.cards[id].transform:
            raise Refusal(f"{battle.cards[id].name} is no E.G.O., and has no `transform` deck.") from None
    return ego.begin_form(battle, fighter, id)


def _put_form_rounds(_: ClashBattle, fighter: Fighter, rounds: int) -> None:
    if not (fighter.form and fighter.form.rounds_left):
        raise Refusal(f"{fighter.name} is in no form that runs out.")
    fighter.form.rounds_left = rounds


def _put_recharge(battle: ClashBattle, fighter: Fighter, count: int) -> None:
    if not (used := [page for page in fighter.ego_pages if page.used_at is not None]):
        raise Refusal(f"{fighter.name} has no E.G.O. page that is recharging.")
    for page in used:
        page.used_at = hand.earned(battle, fighter, page) - count
    ego.return_pages(battle, fighter)


def _put_boss(_: ClashBattle, fighter: Fighter, answer: str) -> None:
    fighter.boss = answer == "yes"


CLASH_SETTINGS: dict[str, Setting] = {
    "hp": SETTINGS["hp"],
    "stagger": Setting(_STAGGER["stagger"].value, _STAGGER["stagger"].get, _put_stagger),
    "light": bar("light")["light"],
    "speed": Setting(
        Number(name="VALUE", ask="To what?", least=-MAX_NUMBER, greedy=True),
        lambda fighter: fighter.speed_roll,
        order.set_speed,
        shown=lambda battle, f: (
            " ".join(str(place.speed) for place in order.places_of(battle, f)) or "unrolled"
        ),
    ),
    "max_hp": SETTINGS["max_hp"],
    "max_stagger": _STAGGER["max_stagger"],
    "max_light": bar("light")["max_light"],
    "speed_dice": number("speed_dice", most=MAX_SPEED_DICE),
    **SETTINGS,
    "speed_roll": Setting(
        Text(name="VALUE", ask="To which roll? (1-6)", greedy=True),
        lambda fighter: fighter.speed_roll,
        lambda _, fighter, text: setattr(fighter, "speed_roll", _parsed(Dice.parse, text)),
    ),
    "positive": _coins("positive"),
    "negative": _coins("negative"),
    **{kind: _resistance("resist", kind) for kind in DAMAGE_TYPES},
    **{f"stagger_{kind}": _resistance("stagger_resist", kind) for kind in DAMAGE_TYPES},
    "hand": _list("hand", "cards"),
    "deck": _list("deck", "cards"),
    "moves": _list("moves", "cards"),
    "passives": _list("passives", "passives"),
    "ego": Setting(
        Text(name="VALUE", ask="To which E.G.O.?", greedy=True), lambda f: f.ego or NONE, _put_ego
    ),
    "form": Setting(
        Text(name="VALUE", ask="To which form?", among=(NONE,), greedy=True),
        lambda fighter: fighter.form.id if fighter.form else NONE,
        _put_form,
    ),
    "form_rounds": Setting(
        Number(name="VALUE", ask="To how many rounds?", least=1),
        lambda fighter: (fighter.form and fighter.form.rounds_left) or NONE,
        _put_form_rounds,
    ),
    "recharge": Setting(
        Number(name="VALUE", ask="To how many coins?"),
        lambda fighter: NONE,
        _put_recharge,
        shown=lambda battle, f: " ".join(str(one.coins) for one in hand.recharges(battle, f)) or NONE,
    ),
    "boss": Setting(
        Choice(
            name="ANSWER", ask="Is it a boss?", among=("no", "yes"), aliases={"true": "yes", "false": "no"}
        ),
        lambda fighter: "yes" if fighter.boss else "no",
        _put_boss,
    ),
}
