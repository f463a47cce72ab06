"""Weapons, abilities, armor and statuses in a few words, for sheets and pages."""

from collections.abc import Mapping

from tracker.engine.core.words import signed, title
from tracker.engine.percent.content.entries import Ability, Infliction, Influence, Status, Weapon
from tracker.engine.percent.content.fields import NORMAL, STATS
from tracker.engine.percent.content.tables import PercentContent


def named(content: PercentContent, table: str, id: str) -> str:
    entry = content.table(table).get(id)
    return str(entry.name) if entry else title(id)


def listed(*phrases: str) -> str:
    return ", ".join(filter(None, phrases))


def weapon_text(content: PercentContent, weapon: Weapon) -> str:
    skills = [weapon.skill or content.unarmed, *weapon.advanced]
    return listed(
        f"{' + '.join(_percents(content, weapon.percent, False))} of {weapon.stat.upper()}",
        " + ".join(named(content, "skills", skill) for skill in skills),
        _added(weapon.to_hit, "to hit"),
        *_inflicts(content, weapon.inflicts),
    )


def ability_text(content: PercentContent, ability: Ability) -> str:
    def statuses(verb: str, ids: list[str]) -> str:
        return f"{verb} {' and '.join(named(content, 'statuses', id) for id in ids)}" if ids else ""

    return listed(
        ability.stat.upper() if ability.stat and ability.keyed_aim != "ally" else "",
        "no damage" if ability.damage else "",
        *_percents(content, ability.percent, True),
        f"against {ability.defense.title()}" if ability.defense else "",
        f"with {named(content, 'skills', ability.skill)}" if ability.skill else "",
        _added(ability.to_hit, "to hit"),
        *_inflicts(content, ability.inflicts),
        f"heals {ability.heals}% of {(ability.stat or 'knw').upper()}" if ability.heals else "",
        statuses("cures", ability.cures),
        statuses("grants", ability.grants),
        f"{ability.targets} targets" if (ability.targets or 1) > 1 else "",
        f"{ability.hits} hits" if ability.hits > 1 else "",
        f"cooldown {ability.cooldown}" if ability.cooldown else "",
        ability.reminder,
    )


def influence_text(content: PercentContent, influence: Influence) -> str:
    return listed(
        *(f"{named(content, 'elements', id)} {signed(points)}%" for id, points in influence.defenses.items()),
        *(_added(getattr(influence.stats, stat), stat.upper()) for stat in STATS),
        *(_added(ranks, named(content, "skills", id)) for id, ranks in influence.skills.items()),
        _added(influence.to_hit, "to hit"),
        _added(influence.dodge, "to dodge"),
        *(f"{bonus} damage" for bonus in _percents(content, influence.bonus, True)),
    )


def status_text(content: PercentContent, status: Status) -> str:
    kind = f" {named(content, 'elements', status.type)}" if status.type else ""
    return listed(
        f"{status.damage}{kind} damage a turn" if status.damage else "",
        f"heals {status.heals} a turn" if status.heals else "",
        "loses its turns" if status.loses_turn else "",
        influence_text(content, status),
    )


def _percents(content: PercentContent, percents: Mapping[str, int], added: bool) -> list[str]:
    return [
        f"{signed(percent) if added else percent}%"
        + ("" if kind == NORMAL else f" {named(content, 'elements', kind)}")
        for kind, percent in percents.items()
    ]


def _inflicts(content: PercentContent, inflictions: list[Infliction]) -> list[str]:
    said = []
    for one in inflictions:
        status = content.statuses[one.status]
        dc = status.dc if one.dc is None else one.dc
        said.append(f"{status.name} DC {dc}" if status.resist else status.name)
    return said


def _added(number: int, what: str) -> str:
    return f"{signed(number)} {what}" if number else ""
