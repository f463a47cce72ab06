"""This system's numbers in a few words each, as every pane says them."""

from collections.abc import Mapping
from typing import TypeAlias

from tracker.engine.core.narrator import Named
from tracker.engine.core.words import counted, signed
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.content.entries import Ability, Infliction, Influence, Status, Weapon
from tracker.engine.percent.content.fields import NORMAL, NORMAL_DEFENSES, STATS
from tracker.engine.percent.rules import numbers
from tracker.engine.percent.rules.checks import dodge_check
from tracker.engine.percent.state import Affliction, PercentFighter
from tracker.ui.fight.scene import Scene
from tracker.ui.fight.wording import packed
from tracker.ui.kit.gauges import pips
from tracker.ui.kit.text import Line, Styled, cells, join, line

PercentScene: TypeAlias = Scene[PercentBattle]


def named(scene: PercentScene, table: str, id: str) -> str:
    return "".join(run.text for run in scene.say(Named(table, id)))


def taken(percent: int, text: str | None = None) -> Styled:
    return Styled(
        text or f"{percent}%", "dim" if percent == 100 else "defense" if percent < 100 else "attack"
    )


def elements(scene: PercentScene, fighter: PercentFighter) -> list[Styled]:
    """The elements of which a fighter takes more or less than all."""
    return [
        taken(percent, f"{named(scene, 'elements', id)} {percent}%")
        for id, percent in numbers.defenses(scene.battle.content, fighter).items()
        if id not in NORMAL_DEFENSES
    ]


def doing(scene: PercentScene, fighter: PercentFighter) -> Styled:
    evade = scene.battle.content.evade
    skill = fighter.doing or evade
    return Styled(named(scene, "skills", skill), "dim" if skill == evade else "")


def guard(scene: PercentScene, fighter: PercentFighter, width: int) -> list[Line]:
    """What a fighter dodges with, and what it takes."""
    percents = {name: numbers.defense(scene.battle.content, fighter, name) for name in NORMAL_DEFENSES}
    normal = [taken(percent, f"{name.title()} {percent}%") for name, percent in percents.items()]
    dodge = f"{doing(scene, fighter).text} {signed(dodge_check(scene.battle, fighter).plus)}"
    return packed([*normal, *elements(scene, fighter), [Styled("dodges by ", "dim"), dodge]], width)


def armed_with(scene: PercentScene, fighter: PercentFighter) -> str:
    if fighter.weapon:
        return named(scene, "weapons", fighter.weapon)
    return "Attack" if fighter.attack else "Unarmed"


def status_marks(scene: PercentScene, fighter: PercentFighter, room: int) -> Line:
    """`Burning ↻2` is checked in two of its bearer's turns; `Sheltered 2t` lasts two. Names shrink to fit."""
    names = [named(scene, "statuses", one.status) for one in fighter.statuses]
    counts = [
        (f" ↻{max(1, one.check_in)}" if one.dc is not None else "") + (f" {one.turns}t" if one.turns else "")
        for one in fighter.statuses
    ]
    gap = "  "
    if cells("".join(names + counts)) + 2 * len(names) - 2 > room:
        letters = max(3, (room + 1 - len("".join(counts))) // max(1, len(names)) - 1)
        names, gap = [name[:letters] for name in names], " "
    return join(
        gap,
        ([Styled(name, "status"), Styled(count, "dim")] for name, count in zip(names, counts, strict=True)),
    )


def uses(scene: PercentScene, fighter: PercentFighter, ability: str) -> Line:
    content = scene.battle.content
    left = numbers.uses_left(content, fighter, ability)
    return [] if left is None else line(" ", pips(left, content.abilities[ability].uses or 0, "light", 3))


def _percents(scene: PercentScene, percents: Mapping[str, int], added: bool) -> list[str]:
    return [
        f"{signed(percent) if added else percent}%"
        + ("" if kind == NORMAL else f" {named(scene, 'elements', kind)}")
        for kind, percent in percents.items()
    ]


def _inflicts(scene: PercentScene, inflictions: list[Infliction]) -> list[str]:
    said = []
    for one in inflictions:
        status = scene.battle.content.statuses[one.status]
        dc = status.dc if one.dc is None else one.dc
        said.append(f"{status.name} DC {dc}" if status.resist else status.name)
    return said


def _added(number: int, what: str) -> str:
    return f"{signed(number)} {what}" if number else ""


def _listed(*phrases: str) -> str:
    return ", ".join(filter(None, phrases))


def about_weapon(scene: PercentScene, weapon: Weapon) -> str:
    skills = [weapon.skill or scene.battle.content.unarmed, *weapon.advanced]
    return _listed(
        f"{' + '.join(_percents(scene, weapon.percent, False))} of {weapon.stat.upper()}",
        " + ".join(named(scene, "skills", skill) for skill in skills),
        _added(weapon.to_hit, "to hit"),
        *_inflicts(scene, weapon.inflicts),
    )


def about_ability(scene: PercentScene, ability: Ability) -> str:
    def statuses(verb: str, ids: list[str]) -> str:
        return f"{verb} {' and '.join(named(scene, 'statuses', id) for id in ids)}" if ids else ""

    return _listed(
        ability.stat.upper() if ability.stat and not ability.helps else "",
        *_percents(scene, ability.percent, True),
        f"against {ability.defense.title()}" if ability.defense else "",
        f"with {named(scene, 'skills', ability.skill)}" if ability.skill else "",
        _added(ability.to_hit, "to hit"),
        *_inflicts(scene, ability.inflicts),
        f"heals {ability.heals}% of {(ability.stat or 'knw').upper()}" if ability.heals else "",
        statuses("cures", ability.cures),
        statuses("grants", ability.grants),
        f"{ability.targets} targets" if (ability.targets or 1) > 1 else "",
        ability.reminder,
    )


def about_influence(scene: PercentScene, influence: Influence) -> str:
    return _listed(
        *(f"{named(scene, 'elements', id)} {signed(points)}%" for id, points in influence.defenses.items()),
        *(_added(getattr(influence.stats, stat), stat.upper()) for stat in STATS),
        *(_added(ranks, named(scene, "skills", id)) for id, ranks in influence.skills.items()),
        _added(influence.to_hit, "to hit"),
        _added(influence.dodge, "to dodge"),
        *(f"{bonus} damage" for bonus in _percents(scene, influence.bonus, True)),
    )


def about_status(scene: PercentScene, status: Status, affliction: Affliction) -> str:
    kind = f" {named(scene, 'elements', status.type)}" if status.type else ""
    check = ""
    if status.resist and affliction.dc is not None:
        when = "next turn" if affliction.check_in <= 1 else f"in {affliction.check_in} turns"
        check = f"{named(scene, 'skills', status.resist)} DC {affliction.dc} {when}"
    return _listed(
        f"{status.damage}{kind} damage a turn" if status.damage else "",
        f"heals {status.heals} a turn" if status.heals else "",
        "loses its turns" if status.loses_turn else "",
        about_influence(scene, status),
        check,
        f"{counted(affliction.turns, 'turn')} left" if affliction.turns else "",
        status.reminder,
    )
