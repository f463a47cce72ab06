"""Taking a party off its sheet or out of a fight as plain values, and putting it into another."""

from collections.abc import Collection, Mapping
from copy import copy, deepcopy
from typing import Any

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.carryover.edits import apply_edits, as_written, edits_of
from tracker.engine.core.carryover.rules import Values, bars_of
from tracker.engine.core.errors import Refusal
from tracker.engine.core.roster import refit
from tracker.engine.core.state import Carryover, Holdings


def members_of(battle: Battle[F]) -> dict[str, F]:
    return {fighter.member: fighter for fighter in battle.fighters if fighter.member}


def shared_values(battle: Battle[F]) -> Values:
    rewarded = {"rewarded": list(battle.fight.rewarded)} if battle.fight.rewarded else {}
    return battle.system.carryover.shared(battle) | rewarded


def restore_shared(battle: Battle[F], values: Mapping[str, Any]) -> None:
    battle.system.carryover.restore_shared(battle, values)
    battle.fight.rewarded = list(values.get("rewarded", ()))


def pack(battle: Battle[F]) -> Carryover:
    """All that the party has now. A member who is not here has what it last had."""
    carryover = deepcopy(battle.fight.brought) or Carryover()
    carryover.shared = shared_values(battle)
    for key, fighter in members_of(battle).items():
        carryover.members[key] = battle.system.carryover.values(battle, fighter)
        if fighter.former_names:  # a phase lasts for one fight, so its numbers and gear are not the sheet's
            carryover.loadouts.setdefault(key, {})
            carryover.edits.setdefault(key, {})
            continue
        edits = edits_of(battle, fighter)
        # However the sheet changed a deck or a weapon, it is gear, which `equip` can change again.
        gear = {slot: edits.pop(slot) for slot in battle.system.fighter.GEAR if slot in edits}
        carryover.loadouts[key] = fighter.loadout | gear
        carryover.edits[key] = edits
    return deepcopy(carryover)


def wear(battle: Battle[F], fighter: F, loadout: Mapping[str, Any], replacing: Collection[str] = ()) -> F:
    """The fighter in that gear; or as it was, with a line in the log, if some of the gear is gone."""
    if loadout == fighter.loadout and not replacing:
        return fighter
    try:
        return refit(battle, fighter, loadout, replacing)
    except Refusal as refusal:
        battle.note(f"{fighter.name} is not equipped as last edited. {refusal}")
        return fighter


def assign_keys(battle: Battle[F], carryover: Carryover) -> None:
    """Says which member each freshly created fighter is, by its name in the party's file."""
    known = sorted(carryover.members, key=lambda key: key not in carryover.aside)
    keys = {carryover.names.get(key, key): key for key in known}
    taken = {*known, *carryover.merged}
    for fighter in battle.fighters:
        fighter.member = keys.get(fighter.name) or unused_key(fighter.name, taken)
        taken.add(fighter.member)


def unused_key(name: str, taken: Collection[str]) -> str:
    key, number = name, 1
    while key in taken:
        number += 1
        key = f"{name[:100]} ({number})"
    return key


def bring(battle: Battle[F], carryover: Carryover) -> None:
    """Makes members of the fighters, gives them what they had, and leaves the retired behind."""
    rules, carryover = battle.system.carryover, deepcopy(carryover)
    assign_keys(battle, carryover)
    members = members_of(battle)
    battle.fight.brought = Carryover(names={key: one.name for key, one in members.items() if one.name != key})
    restore_shared(battle, carryover.shared)
    for key, fighter in members.items():
        if key in carryover.members:
            fighter = wear(battle, fighter, carryover.loadouts.get(key, {}))
            apply_edits(battle, fighter, carryover.edits.get(key, {}))
            rules.restore(battle, fighter, carryover.members[key])
    battle.fight.brought = pack(battle)
    if not battle.fight.camp:
        for fighter in [fighter for fighter in battle.fighters if rules.retired(fighter)]:
            battle.fighters.remove(fighter)
            del battle.by_id[fighter.id]


def part_with(battle: Battle[F], fighter: F) -> None:
    """A member is about to be taken out of the fight: what it has now is what it goes home with."""
    if fighter.member:
        battle.fight.parted[fighter.member] = _going_home(battle, fighter)
        battle.fight.parted_loadouts[fighter.member] = deepcopy(fighter.loadout)


def outcome(battle: Battle[F]) -> Holdings:
    """What this fight tells the sheet: gear and rewards at once, and the rest when all is settled.

    It shares values with the fight, so copy it to keep it.
    """
    fight, members = battle.fight, members_of(battle)
    brought = fight.brought or Carryover()
    worn = {key: fighter.loadout for key, fighter in members.items()}
    sent = Holdings(brought.shared, brought.members, brought.loadouts | fight.parted_loadouts | worn)
    if fight.rewarded != brought.shared.get("rewarded", []):
        sent.shared = sent.shared | {"rewarded": fight.rewarded}
    if is_settled(battle):
        sent.shared = shared_values(battle)
        sent.members = sent.members | fight.parted
        sent.members |= {key: _going_home(battle, fighter) for key, fighter in members.items()}
    return sent


def is_settled(battle: Battle[F]) -> bool:
    return bool(battle.fight.result and not battle.fight.question)


def _going_home(battle: Battle[F], fighter: F) -> Values:
    """A member's values, as if the fight had changed nothing that the rules do not carry."""
    rules, brought, key = battle.system.carryover, battle.fight.brought or Carryover(), fighter.member or ""
    had = brought.members.get(key, {})
    usual = as_written(battle, fighter)
    healed = rules.wounds(battle, usual)
    apply_edits(battle, usual, {k: v for k, v in brought.edits.get(key, {}).items() if k.startswith("max_")})
    rules.restore(battle, usual, rules.earned(fighter, rules.earnings(battle, fighter), had))
    # A maximum that the fight raised ends with it, and must not turn into a wound.
    body = copy(fighter)
    for bar in bars_of(fighter):
        maximum = min(getattr(fighter, f"max_{bar}"), getattr(usual, f"max_{bar}"))
        setattr(body, f"max_{bar}", maximum)
        setattr(body, bar, min(getattr(fighter, bar), maximum))
    wounds = healed if battle.fight.rules.wounds == "heal" else rules.wounds(battle, body)
    return deepcopy(rules.earned(fighter, rules.earnings(battle, body), had) | wounds)
