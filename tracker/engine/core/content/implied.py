"""Entries that need no table of their own: naming a skill is enough to have it."""

from collections.abc import Sequence

from tracker.engine.core.words import fold, nearest, shorten, slug


def misspelt(word: str, known: Sequence[str]) -> str | None:
    """The known word from which `word` is only a slip of the fingers away. A plural is no slip."""
    own = fold(word)
    alike = (
        other
        for other in known
        if fold(other)[:1] == own[:1]
        and abs(len(fold(other)) - len(own)) <= 1
        and fold(other).removesuffix("s") != own.removesuffix("s")
    )
    return nearest(word, alike, cutoff=0.75)


def doubt(what: str, table: str, word: str, guess: str | None) -> str:
    """Says that a word is not known, and how to settle it either way."""
    question = f' Did you mean "{guess}"?' if guess else ""
    heading = f"[{table}.{shorten(slug(word))}]"
    return f'There is no {what} "{shorten(word)}".{question} If it is a new one, add the line {heading}.'
