"""The arguments that several of this system's commands take."""

import re
from collections.abc import Sequence
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.errors import Refusal
from tracker.engine.core.params import Choice, Number, Param, unquote
from tracker.engine.core.state import Option
from tracker.engine.core.words import fold, shorten
from tracker.engine.percent.battle import PercentBattle
from tracker.engine.percent.content.fields import NORMAL
from tracker.engine.percent.state import PercentFighter


def catalog(battle: Battle[Any], table: str) -> dict[str, str]:
    """The names of all that the fight has or could fetch, by id."""
    held = battle.content.names(table)
    taken = set(map(fold, held))
    return held | {
        id: name for id, name in battle.load_library().names(table).items() if fold(id) not in taken
    }


def known(battle: Battle[Any], table: str, what: str, word: str, besides: Sequence[str] = ()) -> str:
    """The id that a word names. Unlike a file, a command makes up a skill or an element only if forced."""
    options = [Option(id, name) for id, name in ({id: id for id in besides} | catalog(battle, table)).items()]
    try:
        id = Choice(name=what, ask="", among=lambda _: options).read(battle, word, ())
    except Refusal as refusal:
        if not battle.content.tables()[table].IMPLIED:
            raise
        if not battle.forced:
            raise Refusal(f"{refusal} If it is a new one, put `force` before the command.") from None
        id = unquote(word)
    return id if id in besides else battle.fetch(table, id)


class SomeSkill(Param):
    name: str = "SKILL"
    #: Offers first the skills that one dodges with, and not the fighter's best.
    dodging: bool = False

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> str:
        return known(battle, "skills", "skill", word)

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        assert isinstance(battle, PercentBattle)
        fighter: PercentFighter = earlier[0][0] if isinstance(earlier[0], list) else earlier[0]
        names, ranks = catalog(battle, "skills"), fighter.skills
        ids = sorted(names, key=lambda id: -ranks.get(id, 0))
        if self.dodging:
            ways = {draft.id for draft in battle.load_library().drafts("skills") if draft.data.get("dodges")}
            ways |= {id for id, skill in battle.content.skills.items() if skill.dodges}
            now = fighter.doing or battle.content.evade
            ids.sort(key=lambda id: (id not in ways, id == now, id != battle.content.evade))
        return [Option(id, names[id], f"rank {ranks[id]}" if id in ranks else "") for id in ids]


class Totals(Number):
    """Numbers with commas between them."""

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Any:
        return [Number.read(self, battle, item.strip(), earlier) for item in unquote(word).split(",")]


class Bonus(Param):
    """Percentage points of a damage type: `20`, `+20%`, `20fire` or `20 fire`."""

    name: str = "PERCENT[TYPE]"

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> dict[str, int]:
        return bonus_of(battle, unquote(word))


def bonus_of(battle: Battle[Any], text: str) -> dict[str, int]:
    found = re.fullmatch(r"([+-]?[0-9]{1,5})%?[ :]*([^\W\d].*)?", text.replace("−", "-").strip())
    if not found:
        raise Refusal(f'"{shorten(text)}" is no bonus. Write one like 20, -10 or 20fire.')
    return {known(battle, "elements", "damage type", found[2] or NORMAL, [NORMAL]): int(found[1])}
