"""Spending Fabula and Ultima Points."""

from collections.abc import Iterator
from dataclasses import replace

from tracker.engine.core.command import Commands, Retake
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.params import Choice, Depends, Param, Someone, Text
from tracker.engine.core.state import Option
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands.params import ZONE, Label, member
from tracker.engine.zones.content.terms import Zone
from tracker.engine.zones.rules import checks, conditions, turns
from tracker.engine.zones.rules.counters import gain
from tracker.engine.zones.rules.downtime import bond_with
from tracker.engine.zones.state import Check, Obstacle, ZonesFighter

commands = Commands()
RECOVERED_MP = 50
#: Which of a check's dice are kept.
_REROLLS = {"both": (False, False), "first": (False, True), "second": (True, False)}


def _last_check(battle: ZonesBattle, fighter: ZonesFighter) -> Check:
    if check := checks.last_check(battle, fighter):
        return check
    raise Refusal(f"A point is spent right after a check, and the last was not {fighter.name}'s.")


def _invocations(battle: ZonesBattle, fighter: ZonesFighter) -> Iterator[Option]:
    check = checks.last_check(battle, fighter)
    yield Option("both", "Reroll both")
    for place, id in enumerate(("first", "second")):
        die = f"{checks.attributes_of(check.pair)[place].upper()} {check.faces[place]}" if check else id
        yield Option(id, f"Reroll {die}")
    yield from (Option(bond.name, bond.name, f"bond +{bond.strength}") for bond in fighter.bonds)


def _invocation(battle: ZonesBattle, fighter: ZonesFighter) -> Param:
    """A die also goes by its attribute, and the strongest bond by `bond`."""
    aliases = {"reroll": "both"}
    if check := checks.last_check(battle, fighter):
        first, second = checks.attributes_of(check.pair)
        aliases |= {second: "second", first: "first"}
    if fighter.bonds:
        aliases["bond"] = max(fighter.bonds, key=lambda bond: bond.strength).name
    return Choice(name="DIE or BOND", ask="On what?", among=_invocations, aliases=aliases)


@commands.add(
    "invoke",
    "Spend a point on the check just made: reroll `both` dice, the `first` or the `second`, or add a bond",
    Someone(ask="Who spends a point?", among=checks.just_rolled),
    Depends(name="DIE|BOND", ask="On what?", on=_invocation),
)
def invoke(battle: ZonesBattle, fighter: ZonesFighter, what: str) -> Retake:
    check = _last_check(battle, fighter)
    if check.fumble:
        battle.forbid("A fumble stands: no point can change it.")
    if what not in _REROLLS and (bond := bond_with(fighter, what)):
        if check.bond:
            battle.forbid("A check takes one bond at most.")
        changed = replace(check, bond=check.bond + bond.strength)
        return checks.invoke(battle, fighter, changed, f"invokes the bond with {bond.name}")
    first, second = _REROLLS[what]
    changed = replace(check, faces=(check.faces[0] if first else 0, check.faces[1] if second else 0))
    return checks.invoke(battle, fighter, changed, f"rerolls {'one die' if first or second else 'both dice'}")


@commands.add(
    "declare",
    "Once a fight, spend a Fabula Point to put an item or obstacle on the battlefield",
    member("Who declares it?"),
    ZONE,
    Label(name="WHAT", ask="What is there?", greedy=True),
)
def declare(battle: ZonesBattle, fighter: ZonesFighter, zone: Zone, name: str) -> None:
    turns.require_fight(battle)
    if not fighter.pc:
        battle.forbid("Only a player character declares an item or obstacle.")
    if fighter.declared:
        battle.forbid(f"{fighter.name} has declared something in this fight already.")
    fighter.declared = True
    battle.fight.obstacles.append(Obstacle(name, zone))
    battle.emit(Did(fighter.id, f"declares {name} in the {zone}"))
    _spend(battle, fighter, "")


@commands.add(
    "fabula",
    "Spend a Fabula Point on the story; it counts toward XP",
    member("Who spends it?"),
    Text(ask="On what?", greedy=True, optional=True),
)
def fabula(battle: ZonesBattle, fighter: ZonesFighter, text: str | None) -> None:
    _spend(battle, fighter, f"on this: {text}" if text else "")


def _villains(battle: ZonesBattle) -> list[ZonesFighter]:
    return [fighter for fighter in battle.fighters if fighter.up and not fighter.down]


@commands.add(
    "ultima",
    f"Spend a villain's Ultima Point: `recover` clears its statuses and gives {RECOVERED_MP} MP; or `escape`",
    Someone(ask="Which villain?", among=_villains),
    Choice(name="USE", ask="To do what?", among=("recover", "escape")),
)
def ultima(battle: ZonesBattle, fighter: ZonesFighter, what: str) -> None:
    turns.require_fight(battle)
    if fighter.pc:
        raise Refusal(f"{fighter.name} is a player character, and has no Ultima Points.")
    battle.check(turns.out_of_the_fight(fighter))
    _spend(battle, fighter, f"to {what}")
    if what == "escape":
        fighter.left, battle.unsettled = "escaped", True
        battle.emit(Did(fighter.id, "escapes"))
    else:
        conditions.cure(battle, fighter, ["all"])
        gain(battle, fighter, "mp", RECOVERED_MP)


def _spend(battle: ZonesBattle, fighter: ZonesFighter, why: str) -> None:
    battle.check(checks.no_points(fighter))
    checks.spend_points(battle, fighter, 1, why)
