"""The party's sheet: items, bonds, gear, rest, retirement, scenes and sessions."""

from collections.abc import Iterator
from dataclasses import replace

from tracker.engine.core.command import Commands
from tracker.engine.core.commands import SHARED
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.params import Choice, Number, Someone, Text
from tracker.engine.core.state import Option
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.commands.params import Label, in_party, member
from tracker.engine.zones.rules import actions, downtime, equipment, items, stress, turns
from tracker.engine.zones.state import ZonesFighter

commands = Commands()
ITEM = Label(name="ITEM", ask="Which item?")


@commands.add(
    "buy",
    f"Buy an item, for {items.COMMON_PRICE}z unless a price is given",
    member("Who buys?"),
    ITEM,
    Number(name="PRICE", ask=f"At what price, if not {items.COMMON_PRICE}z?", optional=True),
)
def buy(battle: ZonesBattle, fighter: ZonesFighter, item: str, price: int | None) -> None:
    items.buy(battle, fighter, item, items.COMMON_PRICE if price is None else price)


@commands.add(
    "produce",
    f"Pay IP for a missing item that was there all along: {items.USUAL_IP} IP unless a cost is given",
    member("Who produces it?"),
    ITEM,
    Number(name="IP", ask=f"For how many IP, if not {items.USUAL_IP}?", optional=True),
)
def produce(battle: ZonesBattle, fighter: ZonesFighter, item: str, ip: int | None) -> None:
    items.produce(battle, fighter, item, items.USUAL_IP if ip is None else ip)


@commands.add(
    "identity",
    "Have an item that suits a character's Identity: free, and in no slot",
    member("Whose Identity?"),
    replace(ITEM, greedy=True),
)
def identity(battle: ZonesBattle, fighter: ZonesFighter, item: str) -> None:
    items.have_by_identity(battle, fighter, item)


def _carried(_: ZonesBattle, fighter: ZonesFighter) -> Iterator[Option]:
    return (Option(item, item) for item in dict.fromkeys([*fighter.items, *fighter.identity_items]))


@commands.add(
    "drop",
    "Use up an item or leave it, or hand it `to` someone",
    member("Whose item?"),
    replace(ITEM, among=_carried),
    Someone(ask="To whom?", keyword="to", optional=True, among=in_party),
)
def drop(battle: ZonesBattle, fighter: ZonesFighter, word: str, taker: ZonesFighter | None) -> None:
    item = items.drop(battle, fighter, word)
    if taker:
        items.stow(battle, taker, item)


def _bonds(battle: ZonesBattle, fighter: ZonesFighter) -> Iterator[Option]:
    return (Option(bond.name, bond.name, f"strength {bond.strength}") for bond in fighter.bonds)


def _bondable(battle: ZonesBattle, fighter: ZonesFighter) -> Iterator[Option]:
    yield from _bonds(battle, fighter)
    for other in in_party(battle):
        if other is not fighter and not downtime.bond_with(fighter, other.name):
            yield Option(other.name, other.name, "new")


@commands.add(
    "bond",
    "Strengthen a bond or form one; unless the feeling is a negative one, 1 Stress goes",
    member("Whose bond?"),
    Label(name="NAME", ask="With whom or what?", among=_bondable),
    Choice(name="FEELING", ask="With what feeling?", among=(*downtime.WARM, *downtime.COLD), optional=True),
)
def bond(battle: ZonesBattle, fighter: ZonesFighter, name: str, feeling: str | None) -> None:
    downtime.strengthen(battle, fighter, name, feeling or "positive")


@commands.add("unbond", "End a bond", member("Whose bond?"), Choice(name="BOND", ask="Which?", among=_bonds))
def unbond(battle: ZonesBattle, fighter: ZonesFighter, name: str) -> None:
    fighter.bonds[:] = [bond for bond in fighter.bonds if bond.name != name]
    battle.emit(Did(fighter.id, f"has no bond with {name} any more"))


_SOME_OR_ALL = Someone(ask="Who, if not the whole party?", several=True, optional=True, among=in_party)


@commands.add("rest", "Restore HP and MP and clear statuses, though not IP", _SOME_OR_ALL)
def rest(battle: ZonesBattle, named: list[ZonesFighter] | None) -> None:
    downtime.begin(battle)
    if not (resting := named or in_party(battle)):
        raise Refusal("Nobody is in the party. Name who rests.")
    for fighter in resting:
        downtime.rest(battle, fighter)


@commands.add("retire", "A character leaves the party for good", member("Who retires?"))
def retire(battle: ZonesBattle, fighter: ZonesFighter) -> None:
    if fighter.side != "party" or fighter.retired:
        raise Refusal(f"{fighter.name} is not in the party.")
    if not (battle.under_way or battle.fight.question):
        downtime.begin(battle)
    stress.retire(battle, fighter)


@commands.add(
    "scene",
    f"Count a significant scene, for play by post: {downtime.SCENES_IN_A_SESSION} end a session",
    Text(ask="What happened?", greedy=True, optional=True),
)
def scene(battle: ZonesBattle, title: str | None) -> None:
    downtime.begin(battle)
    downtime.count_scene(battle, title)


@commands.add("session", "End a game session: its questions, XP and levels", _SOME_OR_ALL)
def session(battle: ZonesBattle, named: list[ZonesFighter] | None) -> None:
    downtime.begin(battle)
    present = [one.id for one in stress.characters(battle) if named is None or one in named]
    if not present:
        raise Refusal("No player character took part.")
    battle.then(downtime.EndSession(present))


@commands.add(
    "equip",
    "Change what a fighter wears or wields; in a fight it is the Equipment action, and takes the turn",
    *SHARED["equip"].params,
)
def equip(battle: ZonesBattle, fighter: ZonesFighter, slot: str, ids: list[str] | None) -> None:
    slots = fighter.slots
    if battle.fight.phase == "setup":
        SHARED["equip"].run(battle, fighter, slot, ids)
        for kept in ("zone", "lethal", "seals", "statuses", "own_statuses", "declared"):
            setattr(battle.by_id[fighter.id], kept, getattr(fighter, kept))
    else:
        several = battle.system.fighter.holds_several(slot)
        if ids and not several and len(ids) > 1:
            raise Refusal(f"Give one id for {slot}. A name with spaces goes in double quotes.")
        with turns.turn_of(battle, fighter):
            battle.check(equipment.against_changing(slot), actions.forbidden(battle, fighter, "equipment"))
            equipment.change(battle, fighter, slot, (ids or []) if several else "".join(ids or ()))
    fitted = battle.by_id[fighter.id]
    if fitted.slots < min(slots, len(fitted.items)):
        battle.forbid(f"{fighter.name} would have {len(fitted.items)} items in {fitted.slots} slots.")
