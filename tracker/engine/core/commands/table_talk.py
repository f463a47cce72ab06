"""Notes, tags and loose dice: what a GM would otherwise scribble on paper."""

from collections.abc import Iterator
from typing import Any

from tracker.engine.core.battle import Battle
from tracker.engine.core.command import Commands
from tracker.engine.core.dice import Dice
from tracker.engine.core.errors import Refusal, or_refuse
from tracker.engine.core.events import Did, Note, Rolled
from tracker.engine.core.limits import MAX_NUMBER
from tracker.engine.core.params import Ids, Someone, Text
from tracker.engine.core.state import Fighter, Option, Tag
from tracker.engine.core.words import counted, fold, unknown

commands = Commands()


_TAGGED = Someone(ask="Tag whom?", several=True)
_TAG = Ids(name="TEXT [TURNS]", ask="With what words, and for how many turns?", greedy=True)


@commands.add(
    "tag", "Put words beside a fighter; a number at the end counts down over its turns", _TAGGED, _TAG
)
def tag(battle: Battle[Any], fighters: list[Fighter], words: list[str], secret: bool = False) -> None:
    timed = len(words) > 1 and words[-1].isdecimal() and len(words[-1]) < 10
    text, turns = (" ".join(words[:-1]), int(words[-1])) if timed else (" ".join(words), None)
    if not text.strip() or (turns is not None and not 1 <= turns <= MAX_NUMBER):
        raise Refusal(f"A tag needs words, and lasts from 1 to {MAX_NUMBER:,} turns.")
    lasts = f" for {counted(turns, 'turn')}" if turns else ""
    for fighter in fighters:
        fighter.tags[:] = [
            old for old in fighter.tags if (fold(old.text), old.secret) != (fold(text), secret)
        ]
        fighter.tags.append(Tag(text.strip(), turns, secret))
        battle.emit(
            Did(fighter.id, f"is {'secretly ' if secret else ''}tagged {text}{lasts}", private=secret)
        )


@commands.add(
    "secret", "Put words beside a fighter that only the GM sees; `untag` takes them off", _TAGGED, _TAG
)
def secret_tag(battle: Battle[Any], fighters: list[Fighter], words: list[str]) -> None:
    tag(battle, fighters, words, secret=True)


def _tags(_: Battle[Any], fighters: list[Fighter]) -> Iterator[Option]:
    return (Option(tag.text, tag.text) for fighter in fighters for tag in fighter.tags)


@commands.add(
    "untag",
    "Take a tag off a fighter, or all of them",
    Someone(ask="Untag whom?", several=True),
    Text(ask="Which tag?", among=_tags, greedy=True, optional=True),
)
def untag(battle: Battle[Any], fighters: list[Fighter], text: str | None) -> None:
    worn = [(fighter, tag) for fighter in fighters for tag in fighter.tags]
    meant = [(fighter, tag) for fighter, tag in worn if text is None or fold(tag.text) == fold(text)]
    if not meant:
        raise Refusal(
            unknown("tag", text, (tag.text for _, tag in worn)) if text else "There is no tag there."
        )
    for fighter, tag in meant:
        fighter.tags.remove(tag)
        battle.emit(Did(fighter.id, f"is no longer tagged {tag.text}", private=tag.secret))


@commands.add(
    "dice", "Roll 2d6+1 or the like into the log", Text(name="EXPRESSION", ask="Roll what?", greedy=True)
)
def dice(battle: Battle[Any], expression: str) -> None:
    roll = or_refuse(Dice.parse, expression)
    roll_into_log(battle, roll)


def roll_into_log(battle: Battle[Any], roll: Dice) -> int:
    faces = [sign * battle.fight.chance.between(low, high) for low, high, sign in roll.faces]
    battle.emit(Rolled(roll.text, faces, sum(faces) + roll.plus))
    return sum(faces) + roll.plus


@commands.add("note", "Write in the log, for the GM alone", Text(ask="Note what?", greedy=True))
def note(battle: Battle[Any], text: str) -> None:
    battle.note(text)


@commands.add("say", "Write in the log, for the players too", Text(ask="Say what?", greedy=True))
def say(battle: Battle[Any], text: str) -> None:
    battle.emit(Note(text, private=False))
