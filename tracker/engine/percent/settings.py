"""What `set` corrects in a percent fighter. These are its own values, before armor and statuses."""

from collections.abc import Callable, Mapping

from tracker.engine.core.errors import Refusal, or_refuse
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.core.params import Choice, Ids, Number, Text
from tracker.engine.core.settings import SETTINGS, Setting, bar, number
from tracker.engine.core.state import Option
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.commands.params import SomeSkill, catalog, known
from tracker.engine.percent.content.fields import NORMAL, NORMAL_DEFENSES, quick, quick_line
from tracker.engine.percent.rules import order
from tracker.engine.percent.state import PercentFighter

Put = Callable[[PercentBattle, PercentFighter, str, int], None]
NONE = "none"


def _put_dex(battle: PercentBattle, fighter: PercentFighter, dex: int) -> None:
    fighter.dex = dex
    if not fighter.placed:
        order.seat(battle, fighter)


def _defense(name: str) -> Setting:
    return Setting(
        Number(name="VALUE", ask="To what percentage taken?"),
        lambda fighter: fighter.defenses.get(name, 100),
        lambda _, fighter, taken: fighter.defenses.update({name: taken}),
    )


def _gear(slot: str, table: str) -> Setting:
    def put(battle: PercentBattle, fighter: PercentFighter, word: str) -> None:
        id = known(battle, table, slot, word, [NONE])
        setattr(fighter, slot, None if id == NONE else id)

    def among(battle: PercentBattle, *_: object) -> list[Option]:
        return [Option(id, name) for id, name in (catalog(battle, table) | {NONE: "None"}).items()]

    value = Text(name="VALUE", ask=f"To which {slot}?", among=among, greedy=True)
    return Setting(value, lambda fighter: getattr(fighter, slot) or NONE, put)


def _list(slot: str, table: str, what: str) -> Setting:
    def put(battle: PercentBattle, fighter: PercentFighter, words: list[str]) -> None:
        ids = (known(battle, table, what, item, [NONE]) for word in words for item in word.split(",") if item)
        setattr(fighter, slot, [id for id in dict.fromkeys(ids) if id != NONE])

    value = Ids(name="VALUE", ask="To which? Give every id, or none.", greedy=True)
    return Setting(value, lambda fighter: " ".join(getattr(fighter, slot)) or NONE, put)


def _by_name(
    table: str, example: str, get: Callable[[PercentFighter], Mapping[str, object]], put: Put, least: int = 0
) -> Setting:
    """A number that a fighter has one of for each entry of a table: `set a skill swords 5`."""
    what = {"skills": "skill", "elements": "defense", "abilities": "ability", "statuses": "status"}[table]

    def put_pair(battle: PercentBattle, fighter: PercentFighter, text: str) -> None:
        word, _, digits = text.rpartition(" ")
        if not word:
            raise Refusal(f"Give the {what} and a number, such as `{example}`.")
        id = known(battle, table, what, word, NORMAL_DEFENSES if table == "elements" else ())
        amount = Number(name="The number", ask="", least=least).read(battle, digits.removesuffix("%"), ())
        put(battle, fighter, id, amount)

    value = Text(name="VALUE", ask=f"Which {what}, and to what? ({example})", greedy=True)
    return Setting(value, lambda f: ", ".join(f"{id} {n}" for id, n in get(f).items()) or NONE, put_pair)


def _of_status(key: str, example: str, least: int) -> Setting:
    def put(battle: PercentBattle, fighter: PercentFighter, id: str, amount: int) -> None:
        status, affliction = battle.content.statuses[id], fighter.affliction(id)
        if not affliction:
            raise Refusal(f"{fighter.name} is not {status.name}. `status` gives it.")
        if key != "turns" and not status.resist:
            raise Refusal(f"No skill resists {status.name}, so it is never checked.")
        setattr(affliction, key, amount)

    def get(fighter: PercentFighter) -> dict[str, object]:
        return {one.status: getattr(one, key) for one in fighter.statuses if getattr(one, key) is not None}

    return _by_name("statuses", example, get, put, least)


def _put_attack(battle: PercentBattle, fighter: PercentFighter, line: str) -> None:
    if line.casefold() == NONE:
        fighter.attack = None
        return
    damage, kind, to_hit = or_refuse(quick, line)
    kind = known(battle, "elements", "damage type", kind, (NORMAL, *NORMAL_DEFENSES))
    fighter.attack = quick_line(f"{damage} {kind} {to_hit:+d}", None)


def _put_cooldown(_: PercentBattle, fighter: PercentFighter, id: str, turns: int) -> None:
    fighter.cooldowns = {key: left for key, left in (fighter.cooldowns | {id: turns}).items() if left}


def _put_acted(battle: PercentBattle, fighter: PercentFighter, answer: str) -> None:
    # A turn that is given back has begun already, so its statuses do not act twice.
    fighter.turn = "done" if answer == "yes" else "begun" if fighter.turn == "done" else fighter.turn


_DEX = Setting(number("dex").value, lambda fighter: fighter.dex, _put_dex)

PERCENT_SETTINGS = SETTINGS | {
    **bar("mp"),
    "pow": number("pow"),
    "knw": number("knw"),
    "dex": _DEX,
    **{name: _defense(name) for name in NORMAL_DEFENSES},
    "defense": _by_name(
        "elements", "fire 50", lambda f: f.defenses, lambda _, f, id, n: f.defenses.update({id: n})
    ),
    "skill": _by_name(
        "skills", "swords 5", lambda f: f.skills, lambda _, f, id, n: f.skills.update({id: n}), -MAX_NUMBER
    ),
    "weapon": _gear("weapon", "weapons"),
    "armor": _gear("armor", "armors"),
    "spares": _list("spares", "weapons", "weapon"),
    "abilities": _list("abilities", "abilities", "ability"),
    "passives": _list("passives", "passives", "passive"),
    "cooldown": _by_name("abilities", "stitch 0", lambda f: f.cooldowns, _put_cooldown),
    "used": _by_name("abilities", "stitch 1", lambda f: f.used, lambda _, f, id, n: f.used.update({id: n})),
    "attack": Setting(
        Text(name="VALUE", ask="To what? (12 fire +3)", greedy=True), lambda f: f.attack or NONE, _put_attack
    ),
    "doing": Setting(
        SomeSkill(ask="Dodging with what?", dodging=True),
        lambda fighter: fighter.doing or "evade",
        lambda _, fighter, skill: setattr(fighter, "doing", skill),
    ),
    "dc": _of_status("dc", "burning 14", 0),
    "check": _of_status("check_in", "burning 2", 1),
    "turns": _of_status("turns", "warded 2", 1),
    "acted": Setting(
        Choice(
            name="ANSWER", ask="Has it acted?", among=("no", "yes"), aliases={"true": "yes", "false": "no"}
        ),
        lambda fighter: "yes" if fighter.turn == "done" else "no",
        _put_acted,
    ),
    "speed": _DEX,
}
