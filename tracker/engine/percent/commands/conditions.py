"""The state that a fighter is in: what it is doing, its statuses, and rest."""

from tracker.engine.core.command import Commands
from tracker.engine.core.commands.resting import rest_command
from tracker.engine.core.commands.statuses import add_cure, status_command
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.params import FromTable, Number, Someone
from tracker.engine.core.turns import up_first
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.commands.params import SomeSkill
from tracker.engine.percent.rules import statuses
from tracker.engine.percent.state import PercentFighter
from tracker.engine.percent.status_events import Afflicted

commands = Commands()


@commands.add(
    "doing",
    "Say what a fighter is doing, which is the skill that it dodges with",
    Someone(ask="Who is doing something else?", several=True, among=up_first),
    SomeSkill(ask="Dodging with what?", dodging=True),
)
def doing(battle: PercentBattle, fighters: list[PercentFighter], skill: str) -> None:
    for fighter in fighters:
        fighter.doing = skill
        battle.emit(Did(fighter.id, f"now dodges with {battle.content.skills[skill].name}"))


@status_command(
    commands,
    "Give a status with no roll: N is its DC or, if nothing resists it, its turns; `for` sets the turns",
    FromTable(name="STATUS", ask="Which status?", table="statuses"),
    Number(ask="With which DC?", optional=True),
    Number(name="TURNS", ask="For how many turns?", keyword="for", least=1, optional=True),
)
def status(
    battle: PercentBattle, fighter: PercentFighter, id: str, dc: int | None, turns: int | None
) -> None:
    entry = battle.content.statuses[id]
    if dc is not None and not entry.resist:
        if turns or not dc:
            raise Refusal(f"No skill resists {entry.name}, so it has no DC. Give only its turns.")
        dc, turns = None, dc
    affliction = statuses.fresh(id, entry, dc)
    if turns:
        affliction.dc, affliction.turns = dc, turns
    statuses.afflict(fighter, affliction)
    battle.emit(Afflicted(fighter.id, id, affliction.dc, affliction.turns))


def _borne(battle: PercentBattle, fighter: PercentFighter) -> dict[str, str]:
    return {one.status: battle.content.statuses[one.status].name for one in fighter.statuses}


add_cure(commands, _borne, statuses.cure)


@rest_command(commands, "Restore HP, MP and uses, and end every status")
def refresh(battle: PercentBattle, fighter: PercentFighter) -> None:
    fighter.mp = fighter.max_mp
    fighter.used.clear()
    fighter.cooldowns.clear()
    for affliction in list(fighter.statuses):
        statuses.cure(battle, fighter, affliction.status)
