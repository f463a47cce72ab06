"""How the panes of more than one system put things: labelled rows, items and sections."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from tracker.engine.core.view import AbilityView, FighterView, Item, Section, Sentence
from tracker.ui.kit.gauges import effect_mark, pips
from tracker.ui.kit.text import Line, Styled, Textlike, fit, line, width_of, wrap

DOT = Styled(" · ", "dim")
#: The width of a row's label.
LABEL = 8
#: A screen that is narrower than this, or a board that is lower, gets the compact layouts.
WIDE, TALL = 110, 27
_MAX_NUMBERED = 10
_LAST_WORD = re.compile(r"^.*? (\D\S*(?: \d+)?)$")
_EPITHET = re.compile(r" (?:the|of) \D*[^\d ]")


def digit_for(number: int) -> str:
    """The key for the Nth ability: 1 to 9, then 0, then none."""
    return str(number % 10) if number <= _MAX_NUMBERED else ""


def labelled(label: str, words: Textlike, width: int) -> list[Line]:
    return wrap([fit(Styled(label, "dim"), LABEL), words], width, indent=LABEL)


def sentence_text(sentence: Sentence) -> Line:
    return line(
        effect_mark(sentence.automatic), " ", Styled(sentence.text, "" if sentence.automatic else "reminder")
    )


def sentence_rows(sentences: Iterable[Sentence], width: int) -> list[Line]:
    return [row for one in sentences for row in wrap(["  ", sentence_text(one)], width, indent=4)]


@lru_cache(maxsize=256)
def item_rows(item: Item, width: int) -> list[Line]:
    about = Styled(f"  {item.about}", "dim") if item.about else None
    return wrap([Styled(item.name, item.role), about], width, indent=2) + sentence_rows(item.sentences, width)


def ability_name(ability: AbilityView) -> Line:
    uses = [" ", pips(*ability.uses, "light", 3)] if ability.uses else None
    return line(Styled(ability.name, "struck" if ability.why_not else "entry"), uses)


def ability_rows(abilities: Iterable[AbilityView], width: int) -> list[Line]:
    return [row for one in abilities for row in _ability_rows(one, width)]


@lru_cache(maxsize=256)
def _ability_rows(ability: AbilityView, width: int) -> list[Line]:
    about = Styled(f"  {ability.about}", "dim")
    return wrap([ability_name(ability), about], width, indent=2) + sentence_rows(ability.sentences, width)


def section_rows(section: Section, width: int) -> list[Line]:
    if section.inline:
        return packed((Styled(f"{one.name} {one.about}".rstrip(), one.role) for one in section.items), width)
    return [row for item in section.items for row in item_rows(item, width)]


def packed(items: Iterable[Textlike], width: int, gap: Styled = DOT) -> list[Line]:
    """As many to a row as fit, and none broken in two."""
    rows: list[Line] = []
    used = 0
    for item in map(line, items):
        wide = width_of(item)
        if rows and used + len(gap.text) + wide <= width:
            rows[-1] += [gap, *item]
            used += len(gap.text) + wide
        else:
            rows.append(item)
            used = wide
    return rows


def headed(sections: Mapping[str, Sequence[Textlike]], spaced: bool) -> list[Textlike]:
    """Each section that has rows, under its heading."""
    rows: list[Textlike] = []
    for heading, section in sections.items():
        if section:
            rows += ["", Styled(heading, "heading")] if spaced else [Styled(heading, "heading")]
            rows += section
    return rows


@lru_cache(maxsize=512)
def _short_name(name: str) -> str:
    return _LAST_WORD.sub(r"\1", _EPITHET.sub("", name))


def short_names(fighters: Sequence[FighterView]) -> dict[str, str]:
    """By id, `Soldier 2` for Tin Soldier 2 and `Ines` for Ines the Red, unless two would share it."""
    short = {one.id: _short_name(one.name) for one in fighters}
    counts = Counter(short.values())
    return {one.id: short[one.id] if counts[short[one.id]] == 1 else one.name for one in fighters}
