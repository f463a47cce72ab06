"""Rewords the sentences of format 1, in which a flat bonus to "damage" dealt was to both bars."""

import re
from dataclasses import replace

from tracker.engine.clash.dialect.syntax import ModifyDice
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.reading import read
from tracker.engine.effects.syntax import Node, Site, substituted

_DAMAGE = re.compile(r"(?<!stagger )(?<!hp )\b(?:damage|dmg)\b(?!,? (?:and|&) stagger)", re.IGNORECASE)


def with_both_bars(text: str, lexicon: Lexicon, site: Site) -> str:
    """The text, saying "damage and Stagger damage" wherever that is what it used to mean."""
    for found in reversed(list(_DAMAGE.finditer(text))):
        wider = f"{text[: found.end()]} and Stagger damage{text[found.end() :]}"
        before, after = read(text, lexicon, site).effects, read(wider, lexicon, site).effects
        if before != after and substituted(before, _widened) == substituted(after, _widened):
            text = wider
    return text


def _widened(node: Node) -> Node | None:
    return (
        replace(node, bars=("hp", "stagger"))
        if isinstance(node, ModifyDice) and node.stat == "dealt"
        else None
    )
