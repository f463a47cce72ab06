"""From a fighter as it is written to one on the battlefield, and the formulas for its maxima."""

from tracker.engine.core.carryover.edits import move_maximum
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.zones.content.abilities import Gear
from tracker.engine.zones.content.fighters import (
    ITEM_SLOTS,
    RETIRING_STRESS,
    STRONGEST_BOND,
    ZonesSpec,
    ZonesStartsWith,
)
from tracker.engine.zones.content.tables import ZonesContent
from tracker.engine.zones.content.terms import BACKLINE, ULTIMA_POINTS, turns_of
from tracker.engine.zones.dialect.profiles import raised_maximum
from tracker.engine.zones.state import Bond, ZonesFighter

STARTING_FP = 3
STARTING_IP = 6


def within(number: int, least: int = 0, most: int = MAX_NUMBER) -> int:
    return max(least, min(number, most))


def maxima(spec: ZonesSpec, content: ZonesContent, fighter: ZonesFighter) -> dict[str, int]:
    """HP, MP and IP for a fighter's present level and base dice. A stated maximum overrides."""
    worn: list[ZonesSpec | Gear] = [spec, *spec.gear(content)]
    hp = fighter.level * (1 if fighter.pc else 2) + 5 * fighter.mig + sum(one.hp_bonus for one in worn)
    if spec.rank == "companion" and spec.skill_level:
        hp = spec.skill_level * fighter.mig + fighter.owner_level // 2 + sum(one.hp_bonus for one in worn)
    mp = fighter.level + 5 * fighter.wlp + sum(one.mp_bonus for one in worn)
    hp, mp = (
        hp + _from_sentences(spec, content, fighter, "hp"),
        mp + _from_sentences(spec, content, fighter, "mp"),
    )
    ip = (STARTING_IP if fighter.pc else 0) + sum(one.ip_bonus for one in worn)
    return {
        "hp": spec.hp or within(hp * turns_of(spec.rank), 1),
        "mp": within(mp * (2 if spec.rank.startswith("champion") else 1)) if spec.mp is None else spec.mp,
        "ip": within(ip) if spec.ip is None else spec.ip,
    }


def _from_sentences(spec: ZonesSpec, content: ZonesContent, fighter: ZonesFighter, bar: str) -> int:
    if (
        not (fighter.passives or spec.armor or spec.shield or spec.accessories)
        or "maximum" not in content.index.heard
    ):
        return 0
    entries = [(content.passives[id], level) for id, level in fighter.passives.items()]
    return sum(
        raised_maximum(content.effects_of(entry), bar, fighter.level, level)
        for entry, level in [*entries, *((gear, 1) for gear in spec.gear(content))]
    )


def create_fighter(spec: ZonesSpec, content: ZonesContent) -> ZonesFighter:
    side = spec.side or "enemies"
    pc = side == "party" and spec.rank == "soldier"
    companion = spec.rank == "companion"
    gear = spec.gear(content)
    worn: list[ZonesSpec | Gear] = [spec, *gear]
    armor = content.armors[spec.armor].defense if spec.armor else None
    start = spec.starts_with or ZonesStartsWith.model_construct()
    fighter = ZonesFighter(
        hp=1,
        max_hp=1,
        pc=pc,
        level=spec.level,
        dex=spec.attributes.dex,
        ins=spec.attributes.ins,
        mig=spec.attributes.mig,
        wlp=spec.attributes.wlp,
        fp=(STARTING_FP if pc else 0) if spec.fp is None else spec.fp,
        up=ULTIMA_POINTS[spec.villain] if spec.villain else 0,
        zone=spec.zone or BACKLINE[side],
        statuses=dict.fromkeys(start.statuses, 0),
        seals=dict(start.seals),
        fixed_defense=armor if spec.defense is None else spec.defense,
        fixed_magic_defense=spec.magic_defense,
        defense_bonus=sum(one.defense_bonus for one in worn),
        magic_defense_bonus=sum(one.magic_defense_bonus for one in worn),
        accuracy_bonus=sum(one.accuracy_bonus for one in worn),
        magic_bonus=sum(one.magic_bonus for one in worn),
        initiative=sum(one.initiative for one in worn),
        immunities=list(dict.fromkeys(status for one in worn for status in one.immunities)),
        attacks=list(dict.fromkeys(spec.attacks)),
        spells=list(dict.fromkeys(spec.spells)),
        actions=list(dict.fromkeys(spec.actions)),
        passives=dict.fromkeys(spec.passives, 1) | spec.skills,
        flying=spec.flying,
        owner=spec.owner,
        owner_level=(spec.owner_level or spec.level) if companion else 0,
        awaited=spec.villain is not None,
        turns=0 if companion else turns_of(spec.rank),
        lethal=spec.lethal,
        stress=spec.stress,
        retired=spec.stress >= RETIRING_STRESS,
        xp=spec.xp,
        money=spec.money,
        bonds=[
            Bond(
                bond.name, bond.strength or within(len(bond.feelings), 1, STRONGEST_BOND), list(bond.feelings)
            )
            for bond in spec.bonds
        ],
        slots=max(0, ITEM_SLOTS + sum(one.slots for one in gear)),
        items=list(spec.items),
        identity_items=list(spec.identity_items),
    )
    for one in worn:
        for kind, affinity in one.affinities.items():
            if affinity != "neutral":
                fighter.affinities.setdefault(kind, []).append(affinity)
    for bar, maximum in maxima(spec, content, fighter).items():
        now = getattr(start, bar)
        setattr(fighter, f"max_{bar}", maximum)
        setattr(fighter, bar, maximum if now is None else min(now, maximum))
    return fighter


def resize(fighter: ZonesFighter, bar: str, maximum: int) -> None:
    move_maximum(fighter, bar, within(maximum, 1 if bar == "hp" else 0))


def grow(spec: ZonesSpec, content: ZonesContent, fighter: ZonesFighter, what: str, value: int) -> None:
    """Changes a fighter's level or a base die, and its maxima with it."""
    before = maxima(spec, content, fighter)
    setattr(fighter, what, value)
    for bar, maximum in maxima(spec, content, fighter).items():
        resize(fighter, bar, getattr(fighter, f"max_{bar}") + maximum - before[bar])
