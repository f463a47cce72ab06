"""A fight as text for elsewhere: the whole of it as Markdown, or one round for a chat."""

import re
from collections.abc import Iterable
from typing import Any

from tracker.engine.core.narrator import text_of
from tracker.engine.core.view import FighterView, Told, View

#: Discord's limit, which is the lowest among the usual chats.
MAX_MESSAGE_LENGTH = 2000
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&!$]|(?<=\w)[:@](?=[/\w])|(?<=\bwww)\.")
_LIST_MARK = re.compile(r"^(\s*\d*)([-+=.)])")


def escape(text: str) -> str:
    """Text that Markdown shows as it is."""
    return _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text)).lstrip()


def markdown(view: View[Any]) -> str:
    blocks = [f"# {escape(view.name)}\n", *reversed(list(map(_markdown_line, view.log.lines_back())))]
    blocks += ["\n## Result\n", f"{view.result.text}\n"] if view.result else ["\n## As it stands\n"]
    blocks += ["| Fighter | Side | HP | Dealt | Took |", "| --- | --- | --: | --: | --: |"]
    for one in view.fighters:
        hp = f"{one.hp.now}/{one.hp.max}" if one.hp else "down" if one.down else "?"
        blocks.append(f"| {escape(one.name)} | {one.side} | {hp} | {one.dealt} | {one.taken} |")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(blocks)) + "\n"


def round_summary(view: View[Any]) -> list[str]:
    """What happened in the round, and then how everyone stands."""
    happened = map(text_of, view.log.last_round(view.round))
    standing = (f"{one.name}: {_standing(one)}" for one in view.fighters)
    return [view.name, *happened, "", *standing, *view.summary()]


def bars_text(fighter: FighterView) -> str:
    bars = [f"{bar.now}/{bar.max} {label}" for label, bar in fighter.bars.items()]
    return ", ".join([*bars, f"ward {fighter.ward}"] if fighter.ward else bars)


def chat_parts(lines: Iterable[str]) -> list[str]:
    """Messages that each fit a chat, broken between lines, and numbered if there are several."""
    lines = list(lines)
    if len(whole := "\n".join(lines)) <= MAX_MESSAGE_LENGTH:
        return [whole]
    room = MAX_MESSAGE_LENGTH - len("\n(9999/9999)")
    parts = [""]
    for piece in (line[at : at + room] for line in lines for at in range(0, len(line) or 1, room)):
        if len(parts[-1]) + len(piece) > room:
            parts.append("")
        parts[-1] += f"{piece}\n"
    return [f"{part.strip()}\n({number}/{len(parts)})" for number, part in enumerate(parts, 1)]


def _standing(fighter: FighterView) -> str:
    if fighter.down:
        return "down"
    badges = (f"{badge.name} {badge.detail}".rstrip() for badge in (*fighter.statuses, *fighter.tags))
    return ", ".join([bars_text(fighter) or f"standing, took {fighter.taken}", *badges])


def _markdown_line(line: Told) -> str:
    text = escape(text_of(line))
    return f"\n## {text}\n" if len(line) == 1 and line[0].role == "heading" else f"- {text}"
