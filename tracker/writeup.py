"""A fight as text for elsewhere: the whole of it as Markdown, or one round for a chat."""

import re
from collections.abc import Iterator
from itertools import takewhile

from tracker.engine.core.events import RoundBegan, verdict
from tracker.engine.core.narrator import Narrator, Span, text_of
from tracker.engine.core.secrecy import GM, TABLE, narrator_for
from tracker.table import Table

_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&!$]|(?<=\w)[:@](?=[/\w])|(?<=\bwww)\.")
_LIST_MARK = re.compile(r"^(\s*\d*)([-+=.)])")


def escape(text: str) -> str:
    """Text that Markdown shows as it is."""
    return _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text)).lstrip()


def markdown(table: Table, players: bool = False) -> str:
    fight, narrator = table.battle.fight, narrator_for(table.battle, TABLE if players else GM)
    blocks = [f"# {escape(fight.name)}\n"]
    for step in reversed(list(table.steps_back())):
        blocks += map(_markdown_line, narrator.lines(step.events))
    blocks.append("\n## Result\n" if fight.result else "\n## As it stands\n")
    if fight.result:
        blocks.append(f"{verdict(fight.result.outcome, fight.result.winner)}\n")
    blocks += ["| Fighter | Side | HP | Dealt | Took |", "| --- | --- | --: | --: | --: |"]
    for fighter in filter(narrator.sees, table.battle.fighters):
        hp = f"{fighter.hp}/{fighter.max_hp}" if narrator.knows(fighter) else "down" if fighter.down else "?"
        taken = fighter.taken if narrator.knows(fighter) else "?"
        blocks.append(f"| {escape(fighter.name)} | {fighter.side} | {hp} | {fighter.dealt} | {taken} |")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(blocks)) + "\n"


def round_summary(table: Table) -> list[str]:
    """What the players may know of this round; or of the one before, if this one has only just begun."""
    fight, narrator = table.battle.fight, narrator_for(table.battle, TABLE)
    steps = list(takewhile(lambda step: step.round >= fight.round - 1, table.steps_back()))
    events = [event for step in reversed(steps) for event in step.events]
    starts = [at for at, event in enumerate(events) if isinstance(event, RoundBegan)] or [0]
    just_begun = not fight.result and any(step.round < fight.round for step in steps[:2])
    lines = narrator.lines(events[starts[0 if just_begun else -1] :])
    return [fight.name, *map(text_of, lines), "", *_standing(table, narrator)]


def _standing(table: Table, narrator: Narrator) -> Iterator[str]:
    for fighter in filter(narrator.sees, table.battle.fighters):
        known = f"{fighter.hp}/{fighter.max_hp} HP" if narrator.knows(fighter) else "standing"
        yield f"{fighter.name}: {'down' if fighter.down else known}"


def _is_heading(line: list[Span]) -> bool:
    return len(line) == 1 and line[0].role == "heading"


def _markdown_line(line: list[Span]) -> str:
    text = escape(text_of(line))
    return f"\n## {text}\n" if _is_heading(line) else f"- {text}"
