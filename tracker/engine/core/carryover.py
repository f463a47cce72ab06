"""What a party takes into a fight and out of it, and how a result reaches its sheet exactly once."""

from copy import deepcopy
from typing import Any

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.errors import Refusal
from tracker.engine.core.roster import refit
from tracker.engine.core.state import Carryover, Receipt


def pack(battle: Battle[F], healed: bool = False) -> Carryover:
    """What the party has now. A member who is not here has what it last had."""
    carryover = deepcopy(battle.fight.brought) or Carryover()
    carryover.shared = battle.party_lasting_values()
    carryover.members |= battle.fight.parted
    for fighter in battle.fighters:
        if fighter.member:
            body = battle.create_fighter(battle.content.roster[fighter.origin]) if healed else fighter
            carryover.members[fighter.member] = battle.lasting_values(fighter) | battle.wounds(body)
            carryover.loadouts[fighter.member] = fighter.loadout
    return deepcopy(carryover)


def part_with(battle: Battle[F], fighter: F) -> None:
    """A member is about to be taken out of the fight: what it has now is what it goes home with."""
    if fighter.member:
        packed = pack(battle, healed=battle.fight.rules.wounds == "heal")
        battle.fight.parted[fighter.member] = packed.members[fighter.member]


def unpack(battle: Battle[F], carryover: Carryover) -> None:
    battle.inherit_party(deepcopy(carryover.shared))
    for fighter in list(battle.fighters):
        if fighter.member not in carryover.members:
            continue
        loadout = carryover.loadouts.get(fighter.member, {})
        if loadout != fighter.loadout:
            try:
                fighter = refit(battle, fighter, loadout)
            except Refusal as refusal:
                battle.note(f"{fighter.name} is equipped as written, not as last edited. {refusal}")
        battle.inherit(fighter, deepcopy(carryover.members[fighter.member or ""]))


def bring(battle: Battle[F], carryover: Carryover) -> None:
    """Gives freshly created members what they had, and leaves the retired behind."""
    unpack(battle, carryover)
    battle.fight.brought = carryover
    battle.fight.brought = pack(battle)
    if not battle.fight.camp:
        for fighter in [fighter for fighter in battle.fighters if battle.retired(fighter)]:
            battle.fighters.remove(fighter)
            del battle.by_id[fighter.id]


def outcome(battle: Battle[F]) -> Carryover:
    """What this fight has to tell the sheet: new gear at once, and the rest when all is settled."""
    fight = battle.fight
    if fight.result and not fight.question:
        return pack(battle, healed=fight.rules.wounds == "heal")
    opening = fight.brought or Carryover()
    worn = {fighter.member: deepcopy(fighter.loadout) for fighter in battle.fighters if fighter.member}
    return Carryover(opening.shared, opening.members, opening.loadouts | worn)


def deliver(sheet: Battle[F], fight_id: str, brought: Carryover, sent: Carryover) -> bool:
    """Applies the difference from what this fight sent before, and says whether there was any.

    So an end that is undone is taken back, and what happened on the sheet meanwhile is kept.
    """
    kept = sheet.fight.receipts.get(fight_id) or Receipt(Carryover(), Carryover())
    receipt = Receipt(_over(brought, kept.sent), _over(brought, kept.absorbed))
    if receipt.sent == sent:
        return False
    before, absorbed = pack(sheet), receipt.absorbed
    regeared = {name: gear for name, gear in sent.loadouts.items() if gear != receipt.sent.loadouts.get(name)}
    shared = shift(before.shared, absorbed.shared, sent.shared)
    unpack(
        sheet,
        Carryover(shared, shift(before.members, absorbed.members, sent.members), before.loadouts | regeared),
    )
    after = pack(sheet)
    taken_in = Carryover(
        shift(absorbed.shared, before.shared, after.shared),
        shift(absorbed.members, before.members, after.members),
    )
    sheet.fight.receipts[fight_id] = Receipt(_changes(brought, sent), _changes(brought, taken_in))
    return True


def _changes(brought: Carryover, now: Carryover) -> Carryover:
    """Only what differs from `brought`, as a sheet keeps a receipt for every fight that there has been."""

    def differing(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in new.items() if value != old.get(key)}

    members = {name: differing(brought.members.get(name, {}), has) for name, has in now.members.items()}
    return Carryover(
        differing(brought.shared, now.shared),
        {name: changed for name, changed in members.items() if changed},
        differing(brought.loadouts, now.loadouts),
    )


def _over(brought: Carryover, changes: Carryover) -> Carryover:
    members = {
        name: brought.members.get(name, {}) | changes.members.get(name, {})
        for name in brought.members | changes.members
    }
    return Carryover(brought.shared | changes.shared, members, brought.loadouts | changes.loadouts)


def shift(value: Any, old: Any, new: Any) -> Any:
    """`value`, changed in the way that `old` changed into `new`. None stands for a missing key."""
    if old == new:
        return value
    if value == old:
        return new
    kinds = {type(part) for part in (value, old, new) if part is not None}
    if kinds == {int}:
        return (value or 0) + (new or 0) - (old or 0)
    if kinds == {dict}:
        value, old, new = value or {}, old or {}, new or {}
        shifted = {key: shift(value.get(key), old.get(key), new.get(key)) for key in value | new}
        return {key: part for key, part in shifted.items() if part is not None}
    if kinds == {list}:
        return _without(value or [], _without(old or [], new or [])) + _without(new or [], old or [])
    return new


def _without(items: list[Any], gone: list[Any]) -> list[Any]:
    left = list(items)
    for item in gone:
        if item in left:
            left.remove(item)
    return left
