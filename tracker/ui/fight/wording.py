"""How the panes of more than one system put things: chances, labelled rows, entries and sections."""

from collections.abc import Iterable, Mapping, Sequence

from tracker.ui.kit.text import Line, Styled, Textlike, fit, line, width_of, wrap

DOT = Styled(" · ", "dim")
#: The width of a row's label.
LABEL = 8
_MAX_NUMBERED = 10


def chance(probability: float) -> str:
    """Only a certainty reads 100%, and only an impossibility 0%."""
    percent = round(probability * 100)
    return f"{min(99, max(1, percent)) if 0 < probability < 1 else percent}%"


def digit_for(number: int) -> str:
    """The key for the Nth ability: 1 to 9, then 0, then none."""
    return str(number % 10) if number <= _MAX_NUMBERED else ""


def labelled(label: str, words: Textlike, width: int) -> list[Line]:
    return wrap([fit(Styled(label, "dim"), LABEL), words], width, indent=LABEL)


def entry(name: Textlike, about: str, width: int) -> list[Line]:
    return wrap([name, Styled(f"  {about}", "dim")], width, indent=2)


def packed(items: Iterable[Textlike], width: int, gap: Styled = DOT) -> list[Line]:
    """As many to a row as fit, and none broken in two."""
    rows: list[Line] = []
    for item in map(line, items):
        if rows and width_of(rows[-1]) + len(gap.text) + width_of(item) <= width:
            rows[-1] += [gap, *item]
        else:
            rows.append(item)
    return rows


def headed(sections: Mapping[str, Sequence[Textlike]], spaced: bool) -> list[Textlike]:
    """Each section that has rows, under its heading."""
    rows: list[Textlike] = []
    for heading, section in sections.items():
        rows += [*[""] * spaced, Styled(heading, "heading"), *section] if section else []
    return rows
