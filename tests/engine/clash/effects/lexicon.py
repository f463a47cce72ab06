"""The shipped statuses and a few cards, for tests of the grammar."""

import tomllib
from pathlib import Path

from tracker.engine.clash.dialect.language import CLASH
from tracker.engine.core.words import title
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.reading import read
from tracker.engine.effects.suggestions import hint

ROOT = Path(__file__).parents[4]
STATUSES = tomllib.loads((ROOT / "content/clash/statuses.toml").read_text(encoding="utf-8"))["statuses"]
LEXICON = Lexicon(
    CLASH,
    statuses=[*((id, title(id)) for id in STATUSES), ("oath", "The Oath That Binds")],
    fighters=[("rat", "Rat")],
    cards=[("jab", "Jab"), ("last_word", "The Last Word"), ("one_two", "One-Two")],
)


def effects(text, place="die"):
    reading = read(text, LEXICON, place)
    assert reading.automatic, f"{text!r} is a reminder. {hint(reading)}"
    return reading.effects


def actions(text, place="die"):
    (effect,) = effects(text, place)
    return effect.operations
