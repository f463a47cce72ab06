"""All that there is to say of one fighter, or as much of it as Study has shown."""

from tracker.engine.core.words import signed
from tracker.engine.zones.view import ZonesFighterView
from tracker.ui.fight.wording import DOT, ability_rows, headed, packed, section_rows
from tracker.ui.kit.gauges import meter, pips
from tracker.ui.kit.text import Styled, Textlike, join, wrap
from tracker.ui.zones import phrases

_GAP = Styled("   ")


def sheet(fighter: ZonesFighterView, width: int) -> list[Textlike]:
    own, rows = fighter.sheet(), list[Textlike]()
    if fighter.hp and fighter.mp:
        digits, gauge = len(str(max(fighter.hp.max, fighter.mp.max))), min(width - 16, 40)
        crisis = Styled(f"  Crisis {fighter.hp.max // 2}", "dim")
        crisis = Styled("  in Crisis", "alert") if fighter.crisis else crisis
        rows += [
            *wrap(join(DOT, own.kind), width),
            [Styled("HP ", "dim"), meter(*fighter.hp, gauge, "hp", digits), crisis],
            [Styled("MP ", "dim"), meter(*fighter.mp, gauge, "mp", digits)],
            *packed(_points(fighter), width, _GAP),
            *packed(numbers(fighter), width, _GAP),
        ]
    sections = {
        "Statuses": [],
        "Affinities": packed(resistances(fighter), width),
        "Attacks and spells": ability_rows(own.hand, width),
    } | {section.title: section_rows(section, width) for section in own.sections}
    return rows + headed(sections, spaced=width >= 48)


def numbers(fighter: ZonesFighterView) -> list[Textlike]:
    """Its dice, with the base size of any that is lowered, and its defenses."""
    if (known := fighter.numbers()) is None:
        return []
    dice = []
    for die in known.dice:
        base = Styled(f" of d{die.base}", "dim") if die.size < die.base else None
        dice.append(_named(die.name, [phrases.die(die, f"d{die.size}"), base]))
    where = Styled(f" with {signed(known.footing)} in the {fighter.zone}", "dim") if known.footing else None
    return [*dice, _named("Def", [str(known.defense), where]), _named("M.Def", str(known.magic_defense))]


def resistances(fighter: ZonesFighterView) -> list[Styled]:
    immunities = known.immunities if (known := fighter.numbers()) else ()
    return [*phrases.affinities(fighter), *(Styled(f"never {one}", "status") for one in immunities)]


def _named(name: str, value: Textlike) -> Textlike:
    return [Styled(f"{name} ", "dim"), value]


def _points(fighter: ZonesFighterView) -> list[Textlike]:
    said = [_named("IP", f"{fighter.ip.now}/{fighter.ip.max}")] if fighter.ip and fighter.ip.max else []
    said += [_named("Ultima Points", str(fighter.up))] if fighter.up else []
    if fighter.stress:
        said += [_named("FP", str(fighter.fp)), _named("Stress", pips(*fighter.stress, "alert"))]
    if fighter.pc and (own := fighter.sheet().belongings):
        said += [_named("XP", f"{own.xp.now}/{own.xp.max}"), f"{own.money}z"]
    return said
