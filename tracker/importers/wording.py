"""Effect texts and dice as a content file words them, for spreadsheets and XML alike."""

import re
from collections.abc import Iterable

from tracker.engine.clash.content.dice import Die, one_to_a_line
from tracker.engine.core.limits import MAX_LINE_LENGTH
from tracker.engine.core.words import shorten
from tracker.importers.report import Location
from tracker.importers.scripts import Holder, sentence_for
from tracker.importers.text import fitted, one_line, unstyled

# Room for a die's kind and roll before it.
_MAX_LENGTH = MAX_LINE_LENGTH - 100


def sentences(text: str, location: Location) -> list[str]:
    """One to a line, though a line that was only wrapped runs on."""
    found: list[list[str]] = []
    runs_on = False
    for raw in unstyled(text).replace("\\n", "\n").splitlines():
        if not (line := re.sub(r"^[•*-] ", "", one_line(raw))):
            runs_on = False
            continue
        if found and not line.startswith("[") and (runs_on or (line[0].islower() and " " in line)):
            found[-1].append(line)
        else:
            found.append([line])
        unfinished = (
            raw.endswith(" ") and not line.endswith((".", "!", ")")) and re.search(r"\bif\b", line, re.I)
        )
        runs_on = line.endswith((",", ":", "]")) or bool(unfinished)
    return [fitted(" ".join(lines), _MAX_LENGTH, location) for lines in found]


def from_script(script: str, holder: Holder, location: Location) -> str:
    """The sentence for a script id that has no text; failing that, a reminder that names it."""
    script = shorten(one_line(script), 120)
    if sentence := sentence_for(script, holder):
        location.note("guess", f'The script "{script}" is read by its pattern as "{sentence}".')
        return sentence
    location.note("missing", f'The script "{script}" has no text and follows no pattern. It is a reminder.')
    return f"Script {script}"


def die_line(label: str, texts: Iterable[str], location: Location, card_effects: list[str]) -> str:
    """`slash 3-6 [On Hit] ...`. A text that could be taken for more dice goes to `card_effects` instead."""
    label = Die.parse(label).label.lower()
    texts = list(texts)
    ended = [text if text.endswith((".", "!", ";")) else f"{text}." for text in texts[:-1]]
    if not (text := fitted(" ".join([*ended, *texts[-1:]]), _MAX_LENGTH, location)):
        return label
    for line in (f"{label} {text}", f"{label}: {text}"):
        if _reads_back(line, text):
            return line
    location.note("guess", f'"{shorten(text)}" cannot follow a die, so it is a reminder on the card.')
    card_effects.append(f"For its {label} die: {text}")
    return label


def _reads_back(line: str, text: str) -> bool:
    try:
        return one_to_a_line(line) == [line] and Die.parse(line).text == text
    except ValueError:
        return False
