"""How a fight's result reaches its party's sheet exactly once.

The sheet keeps a receipt for each fight, and applies only the difference from what it has taken in
before. So an end that is undone is taken back, and what happened on the sheet meanwhile is kept.
"""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.carryover.merging import differing, shift, without
from tracker.engine.core.carryover.packing import members_of, pack, restore_shared, wear
from tracker.engine.core.carryover.rules import Values
from tracker.engine.core.owning import name_of
from tracker.engine.core.state import Carryover, Holdings, Receipt


@dataclass(slots=True)
class FightResult:
    """What a fight tells its party's sheet."""

    fight_id: str
    name: str
    #: False while it has no more to tell than changes of gear.
    over: bool
    brought: Carryover
    sent: Holdings
    #: The name of the save that tells it, and the step that it was at.
    save: str = ""
    step: int = 0
    #: False if it comes of an undo, a redo or a jump.
    by_new_step: bool = True


def last_result(sheet: Battle[F], fight_id: str, brought: Carryover) -> FightResult | None:
    """What the sheet last heard from that fight, or from any copy of it."""
    receipt = sheet.fight.receipts.get(fight_id)
    if receipt is None:
        return None
    sent = _over(brought, receipt.sent)
    # A receipt of format 1 does not say so, but only a fight that is over tells of its members.
    over = receipt.over or bool(receipt.sent.members)
    return FightResult(fight_id, receipt.name, over, brought, sent, receipt.save, receipt.step)


def same_outcome(one: Holdings, other: Holdings, brought: Carryover) -> bool:
    return _changes(brought, one) == _changes(brought, other)


def deliver(sheet: Battle[F], result: FightResult) -> list[str] | None:
    """Gives what the GM should hear, which it also logs; or None if the sheet has had this already."""
    brought, sent = result.brought, result.sent
    kept = sheet.fight.receipts.get(result.fight_id) or Receipt(Holdings(), Holdings())
    # Which copy spoke last is news too, or an older one would take itself for a result that got lost.
    if (kept.sent, kept.over, kept.save) == (_changes(brought, sent), result.over, result.save):
        return None
    what = (
        "The party is back from" if result.over and not kept.over else "The sheet is brought into step with"
    )
    sheet.note(f"{what} {result.name}.")
    absorbed, rules = _over(brought, kept.absorbed), sheet.system.carryover
    active = [key for key, fighter in members_of(sheet).items() if not rules.retired(fighter)]
    news = [*_keep_strangers_aside(sheet, result)]
    _change_gear(sheet, _over(brought, kept.sent), result)

    before = pack(sheet)
    keys = {key: before.merged.get(key, key) for key in sent.members}
    has = {key: before.members.get(keys[key], {}) for key in keys}
    due = deepcopy(sent.members)
    news += _drop_doubled_gifts(sheet, has, absorbed.members, due)
    restore_shared(sheet, shift(before.shared, absorbed.shared, sent.shared))
    for gear in without(sheet.fight.rewarded, before.shared.get("rewarded", [])):
        sheet.note(f"The party gets {name_of(sheet, gear)}.")
    taken_in = Holdings(shift(absorbed.shared, before.shared, pack(sheet).shared))
    for key, values in due.items():
        old, new = (
            rules.after_renames(one, before.renamed) for one in (absorbed.members.get(key, {}), values)
        )
        taken_in.members[key] = shift(old, *_shift_member(sheet, keys[key], old, new))

    sheet.fight.receipts[result.fight_id] = Receipt(
        _changes(brought, sent),
        _changes(brought, taken_in),
        result.name,
        result.over,
        result.save,
        result.step,
    )
    for key, fighter in members_of(sheet).items():
        if key in active and rules.retired(fighter) and not _retired_in(result, keys, key):
            news.append(f"{fighter.name} retires: {result.name} adds to what the sheet already had.")
    for line in news:
        sheet.note(line)
    return news


def _retired_in(result: FightResult, keys: dict[str, str], member: str) -> bool:
    """Whether the fight itself has said so."""
    return any(values.get("retired") for key, values in result.sent.members.items() if keys[key] == member)


def _shift_member(sheet: Battle[F], key: str, old: Values, new: Values) -> tuple[Values, Values]:
    """Gives a member's values before and after, as a gain or a loss may not fit whole."""
    rules, fighter = sheet.system.carryover, members_of(sheet).get(key)
    if fighter is None:
        records = _records(sheet).members
        before = records.get(key, {})
        if old != new:
            records[key] = shift(before, old, new)
        return before, records.get(key, {})
    before = rules.values(sheet, fighter)
    if old != new:
        rules.restore(sheet, fighter, shift(before, old, new))
    return before, rules.values(sheet, fighter)


def _keep_strangers_aside(sheet: Battle[F], result: FightResult) -> list[str]:
    """A member of whom the sheet has never heard gets a record, so that its result is not lost."""
    records, brought, news = _records(sheet), result.brought, []
    known = {*records.members, *records.merged, *members_of(sheet)}
    for key, values in result.sent.members.items():
        changed = values != brought.members.get(key)
        if key not in known and (changed or result.sent.loadouts.get(key) != brought.loadouts.get(key)):
            name = records.names[key] = brought.names.get(key, key)
            records.members[key] = deepcopy(brought.members.get(key, {}))
            news.append(f"{name} is not in the party's file. {kept_aside(name)}")
    return news


def kept_aside(name: str) -> str:
    word = name if name.isalnum() else f'"{name}"'
    return f"The record is kept aside: on the party's sheet, `assign {word} FIGHTER` says whose it is."


def _change_gear(sheet: Battle[F], before: Holdings, result: FightResult) -> None:
    """Slot by slot. A walk through a fight's history leaves a slot that has been changed since."""
    records, loadouts = _records(sheet), pack(sheet).loadouts
    for key, new in result.sent.loadouts.items():
        old, member = before.loadouts.get(key, {}), records.merged.get(key, key)
        worn = loadouts.get(member, {})
        slots = [slot for slot in old | new if old.get(slot) != new.get(slot)]
        slots = [slot for slot in slots if result.by_new_step or worn.get(slot) == old.get(slot)]
        if not slots:
            continue
        loadout = {slot: ids for slot, ids in worn.items() if slot not in slots}
        loadout |= {slot: new[slot] for slot in slots if slot in new}
        if fighter := members_of(sheet).get(member):
            wear(sheet, fighter, loadout, slots)
        else:
            records.loadouts[member] = loadout


def _drop_doubled_gifts(
    sheet: Battle[F], has: dict[str, Values], old: dict[str, Values], new: dict[str, Values]
) -> list[str]:
    """Takes out of `new` each thing that was handed over by a member who, by now, no longer has it."""
    lists, news = sheet.system.carryover.POSSESSIONS, []
    places = [(key, name) for key in new for name in lists if name in new[key]]

    def held(members: dict[str, Values], key: str, name: str) -> list[Any]:
        return list(members.get(key, {}).get(name, []))

    for giver in places:
        given = without(held(old, *giver), held(new, *giver))
        for item in without(given, held(has, *giver)):
            takers = (place for place in places if item in without(held(new, *place), held(old, *place)))
            if taker := next(takers, None):
                new[taker[0]][taker[1]] = without(held(new, *taker), [item])
                news.append(f"{item} was handed over or used elsewhere meanwhile, and stays where it is.")
    return news


def _records(sheet: Battle[F]) -> Carryover:
    """Where a sheet keeps its members' names, and the records of those who are not on it."""
    assert sheet.fight.brought is not None
    return sheet.fight.brought


def _changes(brought: Carryover, now: Holdings) -> Holdings:
    """Only what differs from `brought`, as a sheet keeps a receipt for every fight that there has been."""
    members = {key: differing(brought.members.get(key, {}), has) for key, has in now.members.items()}
    return Holdings(
        differing(brought.shared, now.shared),
        {key: changed for key, changed in members.items() if changed},
        differing(brought.loadouts, now.loadouts),
    )


def _over(brought: Carryover, changes: Holdings) -> Holdings:
    members = {
        key: brought.members.get(key, {}) | changes.members.get(key, {})
        for key in brought.members | changes.members
    }
    return Holdings(brought.shared | changes.shared, members, brought.loadouts | changes.loadouts)
