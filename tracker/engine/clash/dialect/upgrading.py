"""Rewords the sentences of format 1, in which a flat bonus to "damage" dealt was to both bars."""

import re
from dataclasses import replace
from itertools import product
from typing import Any, cast

from tracker.engine.clash.content.dice import Die, one_to_a_line
from tracker.engine.clash.dialect.language import CLASH
from tracker.engine.clash.dialect.syntax import ModifyDice
from tracker.engine.core.words import title
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.reading import read
from tracker.engine.effects.syntax import Node, Site, substituted

_DAMAGE = re.compile(r"(?<!stagger )(?<!hp )\b(?:damage|dmg)\b(?!,? (?:and|&) stagger)", re.IGNORECASE)
_SITES = {
    "cards": "card",
    "statuses": "status",
    "passives": "passive",
    "egos": "passive",
    "abnormality_pages": "passive",
}


def spell_out_bonus_damage(fight: dict[str, Any], content: dict[str, Any]) -> None:
    """Rewords a stored fight in place: its content, and what its state keeps under a sentence's text."""
    verdicts = content.get("sentences", {})
    names = {
        table: [(id, entry.get("name") or title(id)) for id, entry in content.get(table, {}).items()]
        for table in ("statuses", "cards")
    }
    lexicon, renamed = Lexicon(CLASH, **names), dict[str, str]()

    def reworded(text: str, site: str) -> str:
        new = with_both_bars(text, lexicon, site) if verdicts.get(text, True) else text
        if new != text:
            renamed[text], verdicts[new] = new, True
        return new

    for table, site in _SITES.items():
        for entry in content.get(table, {}).values():
            for key in entry.keys() & {"effects", "allies", "enemies"}:
                texts = [entry[key]] if isinstance(entry[key], str) else entry[key]
                entry[key] = [reworded(text, site) for text in texts]
            if dice := entry.get("dice"):
                parsed = map(Die.parse, cast("list[str]", one_to_a_line(dice)))
                entry["dice"] = [str(replace(die, text=reworded(die.text, "die"))) for die in parsed]
    for fighter in fight.get("fighters", ()):
        for granted in fighter.get("granted", ()):
            granted["text"] = renamed.get(granted["text"], granted["text"])
        for tallies in (fighter.get("fired", {}), fighter.get("fired_ever", {})):
            for key, (old, new) in product(list(tallies), renamed.items()):
                if re.search(rf": {re.escape(old)}( #\d+)?( \(\d+\))?$", key):
                    tallies[key.replace(old, new)] = tallies.pop(key)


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
