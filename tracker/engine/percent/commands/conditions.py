"""The state that a fighter is in: what it is doing, its statuses, and rest."""

from collections.abc import Iterator

from tracker.engine.core.command import Commands
from tracker.engine.core.commands.resting import rest_command
from tracker.engine.core.errors import Refusal
from tracker.engine.core.events import Did
from tracker.engine.core.params import FromTable, Number, Someone
from tracker.engine.core.state import Option
from tracker.engine.core.turns import up_first
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.commands.params import SomeSkill
from tracker.engine.percent.events import Afflicted
from tracker.engine.percent.rules import statuses
from tracker.engine.percent.state import PercentFighter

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


@commands.add(
    "status",
    "Give a status with no roll: N is its DC or, if nothing resists it, its turns; `for` sets the turns",
    Someone(ask="A status for whom?", several=True),
    FromTable(name="STATUS", ask="Which status?", table="statuses"),
    Number(ask="With which DC?", optional=True),
    Number(name="TURNS", ask="For how many turns?", keyword="for", least=1, optional=True),
)
def status(
    battle: PercentBattle, fighters: list[PercentFighter], id: str, dc: int | None, turns: int | None
) -> None:
    entry = battle.content.statuses[id]
    if dc is not None and not entry.resist:
        if turns or not dc:
            raise Refusal(f"No skill resists {entry.name}, so it has no DC. Give only its turns.")
        dc, turns = None, dc
    for fighter in fighters:
        affliction = statuses.fresh(id, entry, dc)
        if turns:
            affliction.dc, affliction.turns = dc, turns
        statuses.afflict(fighter, affliction)
        battle.emit(Afflicted(fighter.id, id, affliction.dc, affliction.turns))


def _afflicted_first(battle: PercentBattle) -> list[PercentFighter]:
    return sorted(battle.fighters, key=lambda fighter: not fighter.statuses)


def _borne(battle: PercentBattle, fighters: list[PercentFighter]) -> Iterator[Option]:
    ids = dict.fromkeys(one.status for fighter in fighters for one in fighter.statuses)
    return (Option(id, battle.content.statuses[id].name) for id in ids)


@commands.add(
    "cure",
    "End a status",
    Someone(ask="Cure whom?", several=True, among=_afflicted_first),
    FromTable(name="STATUS", ask="Of what?", table="statuses", among=_borne),
)
def cure(battle: PercentBattle, fighters: list[PercentFighter], id: str) -> None:
    if not any(fighter.affliction(id) for fighter in fighters):
        who = f"{fighters[0].name} is not" if len(fighters) == 1 else "None of them is"
        raise Refusal(f"{who} {battle.content.statuses[id].name}.")
    for fighter in fighters:
        statuses.cure(battle, fighter, id)


@rest_command(commands, "Restore HP and uses, and end every status")
def refresh(battle: PercentBattle, fighter: PercentFighter) -> None:
    fighter.used.clear()
    for affliction in list(fighter.statuses):
        statuses.cure(battle, fighter, affliction.status)
