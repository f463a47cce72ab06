"""The kinds of argument that commands take. Each can read a word, and offer what would fit.

The `:` line completes from them, and a hotkey's prompt asks for them one by one.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast, dataclass_transform

from tracker.engine.core.battle import Battle
from tracker.engine.core.content.fields import SIDE_ALIASES, SIDES, Side, spell
from tracker.engine.core.dice import Dice
from tracker.engine.core.errors import Refusal, or_refuse
from tracker.engine.core.limits import MAX_DICE, MAX_NOTES_LENGTH, MAX_NUMBER
from tracker.engine.core.roster import find
from tracker.engine.core.state import Fighter, Option
from tracker.engine.core.words import fold, match, plain, shorten

QUOTED = r'"(?:[^"]|"")*"'
_ITEM = re.compile(rf"(?:{QUOTED}|[^,\s])+")

#: Called with the battle and the values of the earlier arguments.
ListOptions = Callable[..., Iterable[Option]]


def unquote(word: str) -> str:
    return plain(_without_quotes(word))


def _without_quotes(word: str) -> str:
    return re.sub(QUOTED, lambda found: found[0][1:-1].replace('""', '"'), word)


def quote(text: str) -> str:
    """`text` as one word of a command."""
    return text if re.fullmatch(r'[^\s",#]+', text) else '"' + text.replace('"', '""') + '"'


@dataclass_transform(kw_only_default=True)
class _Declared:
    def __init_subclass__(cls) -> None:
        """Each kind of argument is a dataclass."""
        dataclass(kw_only=True, eq=False, repr=False)(cls)


class Param(_Declared):
    #: As the usage shows it.
    name: str
    #: What a prompt asks.
    ask: str
    #: An optional argument that is left out is None.
    optional: bool = False
    #: A word that must come before it, as in `by FIGHTER`. Such an argument may stand anywhere after
    #: the required ones.
    keyword: str | None = None
    #: Takes all the remaining words.
    greedy: bool = False

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Any:
        """The value of a word, still in its quotes. Raises Refusal."""
        raise NotImplementedError

    def gather(self, values: list[Any]) -> Any:
        """What a greedy argument makes of its words' values."""
        return values

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        """What would fit, best first. An option's id is what to type."""
        return []

    def given(self, battle: Battle[Any], earlier: Sequence[Any]) -> "Param":
        """This argument, or the one that it turns into after those earlier ones."""
        return self


def side_named(battle: Battle[Any], word: str) -> Side | None:
    """A fighter who is called Party, or has that letter, is meant before the side."""
    side = match(word, [*SIDES, *SIDE_ALIASES])
    if not side or any(fold(side) in (fold(one.name), one.letter) for one in battle.fighters):
        return None
    return cast("Side", SIDE_ALIASES.get(side, side))


class Someone(Param):
    """A fighter; with `several`, a list of them, as `a,b,c`."""

    name: str = "FIGHTER"
    ask: str = "Who?"
    several: bool = False
    #: With `several`, a side stands for all on it who are still in the fight.
    sides: bool = False
    #: Whom a prompt offers, best first, given the battle and earlier values. Anyone can be typed.
    among: Callable[..., Iterable[Fighter]] | None = None

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Any:
        if not self.several:
            return find(battle, unquote(word))
        named = [one for item in _ITEM.findall(word) or [word] for one in self._meant(battle, unquote(item))]
        return list({fighter.id: fighter for fighter in named}.values())

    def _meant(self, battle: Battle[Any], name: str) -> list[Fighter]:
        side = side_named(battle, name) if self.sides else None
        if side is None:
            return [find(battle, name)]
        if not battle.standing(side):
            raise Refusal(f'Nobody on the side "{side}" is standing. Name the fighters.')
        return battle.standing(side)

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        fighters = self.among(battle, *earlier) if self.among else battle.fighters
        return [Option(fighter.letter, fighter.name) for fighter in fighters]


class FighterOrSide(Someone):
    name: str = "FIGHTER|SIDE"

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Any:
        return side_named(battle, unquote(word)) or super().read(battle, word, earlier)


class Number(Param):
    name: str = "N"
    ask: str = "How much?"
    least: int = 0
    most: int = MAX_NUMBER

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> int:
        digits = unquote(word).replace("−", "-")
        if not re.fullmatch(r"[+-]?[0-9]+", digits):
            raise Refusal(f'"{shorten(digits)}" is not a whole number.')
        if len(digits) > 12 or not self.least <= int(digits) <= self.most:
            raise Refusal(
                f"{self.name} must be from {self.least:,} to {self.most:,}, not {shorten(digits, 20)}."
            )
        return int(digits)


def any_number(ask: str, keyword: str | None = None) -> Number:
    return Number(ask=ask, least=-MAX_NUMBER, keyword=keyword, optional=keyword is not None)


class Total(Number):
    """A number, a sum or dice, such as `12`, `5+3` or `2d6+1`. The value is Dice, still to be rolled."""

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Any:
        text = unquote(word).replace("−", "-")
        if re.fullmatch(r"[+-]?[0-9]+", text):
            return Dice.parse(super().read(battle, word, earlier))
        try:
            # With a sign in front, `10-3` is a subtraction and not a range.
            total = Dice.parse("+" + text.removeprefix("+"))
        except ValueError:
            limits = f"{MAX_DICE} dice and {MAX_NUMBER:,} in all"
            raise Refusal(f'"{shorten(text)}" is no amount. Write 8, 5+3 or 2d6+1, up to {limits}.') from None
        if total.high < 0:
            raise Refusal(f"{text} comes to less than 0. For a roll, write dice, such as 1d4+2.")
        return replace(total, text=text)


class Change(NamedTuple):
    by: int


class NumberOrChange(Number):
    """For a value that is never negative, so that a sign can mean "by so much"."""

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> Any:
        if unquote(word).startswith(("+", "-", "−")):
            signed = Number(name=self.name, least=-MAX_NUMBER)
            return Change(signed.read(battle, word, earlier))
        return super().read(battle, word, earlier)


class Text(Param):
    """Any words."""

    name: str = "TEXT"
    #: What is offered: fixed words, or a function of the battle and the earlier values.
    among: Sequence[str] | ListOptions = ()

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> str:
        return unquote(word)

    def gather(self, values: list[Any]) -> Any:
        return " ".join(values)

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        if callable(self.among):
            return list(self.among(battle, *earlier))
        return [Option(word, word) for word in self.among]


class Paragraphs(Text):
    """Any words, with the line breaks that are inside their quotes."""

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> str:
        if len(text := _without_quotes(word)) > MAX_NOTES_LENGTH:
            raise Refusal(f"That is longer than the limit of {MAX_NOTES_LENGTH:,} characters.")
        return "\n".join(map(plain, text.strip().splitlines()))


class Ids(Text):
    """Any words, kept apart in a list."""

    def gather(self, values: list[Any]) -> Any:
        return values


class Choice(Text):
    """One of the words on offer, by its id or its label. The value is the id."""

    aliases: Mapping[str, str] | None = None

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> str:
        options = self.offer(battle, earlier)
        aliases = {option.label: option.id for option in reversed(options)} | dict(self.aliases or {})
        return or_refuse(
            spell, self.name.lower(), unquote(word), tuple(option.id for option in options), aliases
        )


class FromTable(Param):
    """The id of a content entry, which is fetched from the library if the fight lacks it."""

    table: str
    #: What a prompt offers, if not the whole table. Any entry can be typed.
    among: ListOptions | None = None

    def read(self, battle: Battle[Any], word: str, earlier: Sequence[Any]) -> str:
        text = unquote(word)
        offered = self.among(battle, *earlier) if self.among else ()
        # Two entries can share a name; the one on offer is the one that is meant.
        meant = next((option.id for option in offered if text in (option.id, option.label)), text)
        return battle.fetch(self.table, meant)

    def offer(self, battle: Battle[Any], earlier: Sequence[Any]) -> list[Option]:
        if self.among:
            return list(self.among(battle, *earlier))
        names = battle.content.names(self.table)
        names |= {id: name for id, name in battle.load_library().names(self.table).items() if id not in names}
        return [Option(id, name) for id, name in names.items()]


class Depends(Param):
    """An argument whose kind follows from the earlier ones, as `set`'s value does."""

    on: Callable[..., Param]

    def given(self, battle: Battle[Any], earlier: Sequence[Any]) -> Param:
        return self.on(battle, *earlier)


def side_param(ask: str, optional: bool = True) -> Choice:
    return Choice(name="SIDE", ask=ask, among=SIDES, aliases=SIDE_ALIASES, optional=optional)
