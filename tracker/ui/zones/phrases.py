"""This system's numbers in a few words each, as every pane says them. Each keeps what Study has not shown."""

from typing import TypeAlias

from tracker.engine.core.words import signed
from tracker.engine.zones.battle import ZonesBattle
from tracker.engine.zones.content.abilities import Ability, Armor, Gear
from tracker.engine.zones.content.describe import ability_text, check_text
from tracker.engine.zones.content.terms import Affinity, Attribute
from tracker.engine.zones.rules.checks import sizes_of
from tracker.engine.zones.state import BARS, DEFENSES, ZonesFighter
from tracker.ui.fight.scene import Scene
from tracker.ui.kit.text import Line, Styled, join, line, width_of

ZonesScene: TypeAlias = Scene[ZonesBattle]
SECRET = Styled("?", "dim")
AFFINITY_ROLES: dict[Affinity, str] = {
    "vulnerable": "attack",
    "neutral": "dim",
    "resistant": "defense",
    "immune": "defense",
    "absorbing": "good",
}
_AFFINITY_SIGNS: dict[Affinity, str] = {
    "vulnerable": "×2",
    "resistant": "½",
    "immune": "×0",
    "absorbing": "heals",
}
_BONUSES = {
    "defense_bonus": "Def",
    "magic_defense_bonus": "M.Def",
    "initiative": "initiative",
    "accuracy_bonus": "accuracy",
    "magic_bonus": "magic",
    "hp_bonus": "HP",
    "mp_bonus": "MP",
    "ip_bonus": "IP",
    "slots": "slots",
}


def turn_pips(scene: ZonesScene, fighter: ZonesFighter, room: int) -> Line:
    """A full pip for each turn that it has yet to take. How many it has tells its rank."""
    if fighter.down or not scene.battle.under_way:
        return []
    left, turns = fighter.turns_left, fighter.turns
    if not scene.knows(fighter, BARS):
        left, turns = min(left, 1), 1
    if turns > room:
        return [Styled(str(left), "light") if left else Styled("○", "dim")]
    return [Styled("●" * left, "light"), Styled("○" * (turns - left), "dim")]


def die(fighter: ZonesFighter, attribute: Attribute, text: str) -> Styled:
    return Styled(text, "status strong" if fighter.die(attribute) < getattr(fighter, attribute) else "")


def rolled(fighter: ZonesFighter, pair: str, plus: int) -> str:
    """`d10 + d8 + 1`."""
    return "d{} + d{}".format(*sizes_of(fighter, pair)) + f" {signed(plus)[0]} {abs(plus)}" * bool(plus)


def defense(fighter: ZonesFighter, text: str) -> Styled:
    """Its colour says what the zone does to it."""
    return Styled(text, {1: "good", 0: "", -1: "attack"}[fighter.footing(fighter.zone)])


def affinities(scene: ZonesScene, fighter: ZonesFighter, brief: bool = False) -> list[Styled]:
    """Its own, without Guard's, and its weak points first."""
    held = {kind: fighter.own_affinity(kind) for kind in fighter.affinities}
    return [
        Styled(f"{kind} {_AFFINITY_SIGNS[affinity] if brief else affinity}", AFFINITY_ROLES[affinity])
        for kind, affinity in sorted(held.items(), key=lambda pair: pair[1] != "vulnerable")
        if affinity != "neutral" and scene.knows(fighter, DEFENSES)
    ]


def ailments(fighter: ZonesFighter, room: int) -> Line:
    """`slow  ⊘arms 3`, or as little as `sl ⊘A3` where room is short."""
    marks: Line = []
    for letters in (None, 3, 2):
        space = "" if letters else " "
        seals = [
            Styled(f"⊘{part[0].upper() if letters else part}{space}{turns}", "alert")
            for part, turns in fighter.seals.items()
        ]
        statuses = [
            Styled(status[:letters] + (f"{space}{turns}" if turns else ""), "status")
            for status, turns in fighter.statuses.items()
        ]
        marks = join(" " + space, seals + statuses)
        if width_of(marks) <= room:
            break
    return marks


def stance(scene: ZonesScene, fighter: ZonesFighter) -> Line:
    """Guarding, covering or protecting, for as long as it holds."""
    said: list[str] = []
    for verb, id in (("covers", fighter.covering), ("protects", fighter.protecting)):
        ally = scene.battle.by_id.get(id or "")
        if ally and scene.sees(ally) and ally.zone == fighter.zone and not ally.down:
            said.append(f"{verb} {ally.name}")
    return line(Styled(", ".join(["guards"] * fighter.guarding + said), "defense"))


def absence(fighter: ZonesFighter) -> str:
    """Why a fighter is out, if it is."""
    return "retired" if fighter.retired else fighter.left or ("down" if fighter.down else "")


def about_ability(ability: Ability) -> str:
    return ", ".join(filter(None, (check_text(ability), ability_text(ability))))


def about_gear(gear: Gear) -> str:
    fixed = gear.defense if isinstance(gear, Armor) else None
    said = [] if fixed is None else [f"Def {fixed}"]
    said += [f"{signed(bonus)} {name}" for key, name in _BONUSES.items() if (bonus := getattr(gear, key))]
    said += [f"{kind} {affinity}" for kind, affinity in gear.affinities.items()]
    return ", ".join([*said, *(f"never {status}" for status in gear.immunities), *gear.reminders])
