"""A player character's skills: those that the campaign has, by name, and the rest from their own text."""

import re

from tracker.engine.core.words import slug
from tracker.importers.batch import TomlTable
from tracker.importers.fultimator import abilities
from tracker.importers.fultimator.fields import Fields
from tracker.importers.fultimator.kit import Kit

#: A description that is only the key of a translation, such as "Bladestorm_desc".
_ONLY_A_KEY = re.compile(r"[\w' -]*_desc\w*", re.IGNORECASE)
#: A PC's stored maxima hold whatever raises them.
_COUNTED = ("hp", "mp")
_RAISED = {"dexUp": "DEX", "insUp": "INS", "migUp": "MIG", "wlpUp": "WLP"}


def skills_of(pc: Fields, classes: list[Fields], kit: Kit) -> dict[str, int]:
    """The ids of its passives, with their levels."""
    levels: dict[str, int] = {}
    unknown: dict[Fields, int] = {}
    learnt = [(one, one.number("currentLvl", "currentSL")) for job in classes for one in job.each("skills")]
    extras = [*(job.part("heroic") for job in classes), pc.part("quirk")]
    for skill, level in [*learnt, *((one, 1) for one in extras if one.name)]:
        if level < 1:
            continue
        ids = (slug(skill.text(key)) for key in ("specialSkill", "skillName", "name"))
        if id := next((id for id in ids if id and kit.batch.campaign_has("passives", id)), None):
            levels[id] = levels.get(id, 0) + level
        else:
            unknown[_with_real_text(skill)] = level
    unknown |= dict.fromkeys(_raised_dice(pc), 1)

    def read(skill: Fields) -> TomlTable:
        most = max(skill.number("maxLvl"), unknown[skill])
        return {"max_level": most if most > 1 else None, **abilities.rule(skill, kit.name, _COUNTED)}

    return levels | {id: unknown[skill] for skill, id in kit.enter("passives", unknown, read).items()}


def _with_real_text(skill: Fields) -> Fields:
    if skill.text("description", "effect") and not _ONLY_A_KEY.fullmatch(skill.text("description")):
        return skill
    skill.location.note(
        "missing", f'The skill "{skill.name}" is not known and has no text, so it is a reminder.'
    )
    return Fields(skill.data | {"description": ""}, skill.location)


def _raised_dice(pc: Fields) -> list[Fields]:
    statuses = pc.part("statuses")
    raised = [die for key, die in _RAISED.items() if statuses.flag(key)]
    for die in raised:
        statuses.location.note("check", f'Its {die} is raised, as exported, by the passive "{die} Up".')
    texts = ({"name": f"{die} Up", "effect": f"Your {die} die is increased by one size."} for die in raised)
    return [Fields(text, statuses.location) for text in texts]
