"""Reminders that may govern the lines after them, which then cannot run by themselves."""

import re
from collections.abc import Iterable, Iterator

from tracker.engine.core.words import shorten
from tracker.engine.effects.reading import Reading

_ACTS = r"(?:works?|activates?|applies|apply|triggers?|takes? effect|happens?|occurs?|(?:is |are )?active)"
_GOVERNS = re.compile(
    rf"\b{_ACTS} (?:only|if|when|while|once|after|at|until)\b|\bonly (?:{_ACTS}|if|when|while|once|after)\b"
    rf"|\b(?:not|n't|never) {_ACTS}\b|\bfollowing\b(?! (?:scene|round|turn))|\b(?:effects?|lines?) below\b"
    r"|\b(?:choose|pick) (?:one|1|either)\b|\b(?:these|this) (?:effects?|ability|passive)\b|[:,]\s*$"
    r"|^\W*(?:if|when|while|once|after|until|unless)\b[^,:;]*$",
    re.IGNORECASE,
)
# Whether a card can be played is settled before any of its lines comes up.
_ABOUT_PLAYING = re.compile(r"\b(?:usable|playable|be (?:used|played))\b", re.IGNORECASE)


def governed(readings: Iterable[Reading]) -> Iterator[Reading]:
    """The lines of one list, with those after such a reminder made reminders too."""
    governor = None
    for reading in readings:
        if governor and reading.automatic and reading.effects:
            why = f'It may depend on "{governor}". If it does not, put it first.'
            yield Reading(reading.text, reading.site, reading.lexicon, reading.owner, fault=why)
            continue
        if (
            not reading.automatic
            and _GOVERNS.search(reading.text)
            and not _ABOUT_PLAYING.search(reading.text)
        ):
            governor = governor or shorten(reading.text)
        yield reading
