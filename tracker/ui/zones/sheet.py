"""All that there is to say of one fighter, or as much of it as Study has shown."""

from tracker.engine.core.words import counted, signed
from tracker.engine.zones.content.abilities import Gear
from tracker.engine.zones.content.tables import ACCESSORY_SLOTS, RETIRING_STRESS
from tracker.engine.zones.content.terms import ATTRIBUTES, FORBIDS, LOWERS
from tracker.engine.zones.rules import attacks
from tracker.engine.zones.rules.conditions import unable
from tracker.engine.zones.rules.downtime import XP_FOR_A_LEVEL
from tracker.engine.zones.state import ABILITIES, BARS, DEFENSES, ZonesFighter
from tracker.ui.fight.wording import DOT, entry, headed, packed
from tracker.ui.kit.gauges import meter, pips
from tracker.ui.kit.text import Line, Styled, Textlike, join, line, paragraphs, wrap
from tracker.ui.zones import phrases
from tracker.ui.zones.phrases import ZonesScene

_GAP = Styled("   ")


def sheet(scene: ZonesScene, fighter: ZonesFighter, width: int) -> list[Textlike]:
    if not scene.knows(fighter, BARS):
        return []
    spec, digits = scene.battle.spec_of(fighter), len(str(max(fighter.max_hp, fighter.max_mp)))
    crisis = (
        Styled("  in Crisis", "alert") if fighter.crisis else Styled(f"  Crisis {fighter.max_hp // 2}", "dim")
    )
    gauge = min(width - 16, 40)
    rows: list[Textlike] = [
        *wrap(kind(scene, fighter), width),
        [Styled("HP ", "dim"), meter(fighter.hp, fighter.max_hp, gauge, "hp", digits), crisis],
        [Styled("MP ", "dim"), meter(fighter.mp, fighter.max_mp, gauge, "mp", digits)],
        *packed(_points(fighter), width, _GAP),
        *packed(numbers(scene, fighter), width, _GAP),
    ]
    sections = {
        "Statuses": _ailments(fighter, width),
        "Affinities": packed(resistances(scene, fighter), width),
    }
    if scene.knows(fighter, ABILITIES):
        sections |= {
            "Attacks and spells": _abilities(scene, fighter, width),
            "Special": [row for text in spec.reminders for row in paragraphs(text, width, "reminder")],
            "Gear": gear(scene, fighter, width),
            "Bonds": bonds(fighter, width),
            f"Items, {len(fighter.items)} of {fighter.slots}": packed(items(fighter), width),
        }
    return rows + headed(sections, spaced=width >= 48)


def kind(scene: ZonesScene, fighter: ZonesFighter) -> Line:
    """`Level 10 champion 3 · minor villain · humanoid · courteous`."""
    spec = scene.battle.spec_of(fighter)
    said = [
        f"Level {fighter.level}" + ("" if fighter.pc else f" {spec.rank}"),
        f"{spec.villain} villain" if spec.villain else "",
        spec.species,
        Styled(spec.identity, "note"),
        Styled(spec.traits, "note") if scene.knows(fighter, DEFENSES) else "",
    ]
    return join(DOT, said)


def numbers(scene: ZonesScene, fighter: ZonesFighter) -> list[Textlike]:
    """Its dice, with the base size of any that is lowered, and its defenses."""
    if not scene.knows(fighter, DEFENSES):
        return []
    dice: list[Textlike] = [
        _named(
            name.upper(),
            [phrases.die(fighter, name, f"d{now}"), Styled(f" of d{base}" * (now < base), "dim")],
        )
        for name in ATTRIBUTES
        for now, base in [(fighter.die(name), getattr(fighter, name))]
    ]
    footing = 0 if scene.battle.fight.camp else fighter.footing(fighter.zone)
    where = Styled(f" with {signed(footing)} in the {fighter.zone}" * bool(footing), "dim")
    defense = fighter.defense_in("frontline") + footing
    return [*dice, _named("Def", [str(defense), where]), _named("M.Def", str(fighter.magic_defense))]


def resistances(scene: ZonesScene, fighter: ZonesFighter) -> list[Styled]:
    immunities = fighter.immunities if scene.knows(fighter, DEFENSES) else []
    return [*phrases.affinities(scene, fighter), *(Styled(f"never {one}", "status") for one in immunities)]


def gear(scene: ZonesScene, fighter: ZonesFighter, width: int) -> list[Line]:
    spec = scene.battle.spec_of(fighter)
    free = ACCESSORY_SLOTS - len(spec.accessories) if fighter.pc else 0
    rows = [row for worn in spec.gear(scene.battle.content) for row in described(worn, width)]
    return rows + ([line(Styled(f"{counted(free, 'accessory slot')} free", "dim"))] if free else [])


def described(worn: Gear, width: int) -> list[Line]:
    return entry(Styled(worn.name, "entry"), phrases.about_gear(worn), width)


def bonds(fighter: ZonesFighter, width: int) -> list[Line]:
    return [
        row
        for bond in fighter.bonds
        for row in entry([bond.name, Styled(f" +{bond.strength}", "light")], ", ".join(bond.feelings), width)
    ]


def items(fighter: ZonesFighter) -> list[Textlike]:
    return [*fighter.items, *([item, Styled(" (Identity)", "dim")] for item in fighter.identity_items)]


def stress(fighter: ZonesFighter) -> Line:
    return pips(fighter.stress, RETIRING_STRESS, "alert")


def hand(scene: ZonesScene, fighter: ZonesFighter) -> list[str]:
    """Its attacks and spells, as text for a chat."""
    abilities = (attacks.ability_at(scene.battle.content, key) for key in attacks.repertoire(fighter))
    return [f"{one.name}: {unable(fighter, one) or phrases.about_ability(one)}" for one in abilities]


def _named(name: str, value: Textlike) -> Textlike:
    return [Styled(f"{name} ", "dim"), value]


def _points(fighter: ZonesFighter) -> list[Textlike]:
    said = [_named("IP", f"{fighter.ip}/{fighter.max_ip}")] if fighter.max_ip else []
    said += [_named("Ultima Points", str(fighter.up))] if fighter.up else []
    if fighter.pc:
        said += [_named("FP", str(fighter.fp)), _named("Stress", stress(fighter))]
        said += [_named("XP", f"{fighter.xp}/{XP_FOR_A_LEVEL}"), f"{fighter.money}z"]
    return said


def _ailments(fighter: ZonesFighter, width: int) -> list[Line]:
    rows: list[Line] = []
    for part, turns in fighter.seals.items():
        rows += entry(
            Styled(f"Sealed: {part}", "alert"), f"{FORBIDS[part]}, {counted(turns, 'turn')} left", width
        )
    for status, turns in fighter.statuses.items():
        lasts = f", {counted(turns, 'turn')} left" if turns else ""
        lowers = " and ".join(name.upper() for name in LOWERS[status])
        rows += entry(Styled(status, "status"), f"lowers {lowers}{lasts}", width)
    return rows


def _abilities(scene: ZonesScene, fighter: ZonesFighter, width: int) -> list[Line]:
    rows: list[Line] = []
    for key in attacks.repertoire(fighter):
        ability = attacks.ability_at(scene.battle.content, key)
        about = "; ".join([phrases.about_ability(ability), *ability.reminders])
        rows += entry(Styled(ability.name, "entry"), about, width)
    return rows
