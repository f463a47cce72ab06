"""Fighters by name, and what can be true of them: "the Inspector", "all Paper Dolls have fallen"."""

from tracker.engine.effects.grammar.amounts import quantity, share, times
from tracker.engine.effects.grammar.comparisons import COMPARISONS, level
from tracker.engine.effects.grammar.cursor import Cursor, rule, rule_with
from tracker.engine.effects.scripts.names import (
    A_PARTY_MEMBER,
    AN_ENEMY,
    ENCOUNTER,
    all_named,
    is_named,
    one_named,
)
from tracker.engine.effects.scripts.syntax import AllFallen, Headcount
from tracker.engine.effects.syntax import Amount, Compare, Comparison, Condition, Count, Group, One, Target

#: Zones spells "its" as two words.
ITS = "its/his/her/their/your/it/he/those? 's?"
PLAYERS = "player/players/hero/heroes/pc/pcs | party member/members | player fighter/fighters"
FALLS = (
    "fall/falls/dies/die/perishes | goes down | is/get killed/slain/defeated/destroyed/beaten/downed/felled"
    "| is/get knocked/taken out/down | drop/fall/reach/reaches/hit to? 0 hp | is reduced/brought to 0 hp"
)
_IS_DOWN = "is dead/down/gone/out/defeated/killed/slain/destroyed/beaten | have died/fallen/perished"
_IS_UP = "is still? alive/standing/left/present/up | still? lives/live/stands/stand/remain/remains"
_DROPS = (
    "first? drop/fall/dips/sinks/goes/get/reach/reaches/hit down?"
    "| is? first? reduced/brought/knocked/taken down?"
)
_OR_LESS = "or less/lower/below/fewer/under"


@rule
def _name(c: Cursor) -> tuple[str, bool] | None:
    """A fighter's name, and whether it is in the plural. A word of the game outranks a name as long."""
    if not c.lexicon.tables["fighters"].names:
        return None
    start, words = c.at, c.vocabulary
    if (name := c.entry("fighters")) is None:
        return None
    end, c.at = c.at, start
    tables = (words.fighters, words.members, words.measures, words.nouns, words.kinds, words.verbs)
    if any(c.reach_any(table) >= end for table in tables) or c.status(end - 1):
        return None
    c.at = end
    written = c.text[c.tokens[start].start : c.tokens[end - 1].end].strip("'\"")
    return name, c.lexicon.tables["fighters"].is_plural(written)


@rule
def one_by_name(c: Cursor) -> One | None:
    """In an encounter's sentence, a side's name is one too, for whichever of them its trigger is about."""
    if is_named(c.mentioned) and not c.reach("it is round/first | it 's round") and c.take("it"):
        return c.mentioned
    if c.owner == ENCOUNTER and (side := _one_of_a_side(c)):
        return side
    c.notes["indefinite"] = c.word == "a"
    c.take("a/any/that")
    found = _name(c)
    return one_named(found[0]) if found and not found[1] else None


@rule
def _one_of_a_side(c: Cursor) -> One | None:
    if not c.take("a/any/that | 1 of"):
        return None
    return A_PARTY_MEMBER if c.take(PLAYERS) else AN_ENEMY if c.take("enemy/enemies") else None


@rule
def some_by_name(c: Cursor) -> Target | None:
    """As in "all Paper Dolls", "the Commuters", "a random Rat"."""
    its_members = c.reach("all? of? party member/members")
    if c.owner == ENCOUNTER and not its_members and c.take("all? of? whole/entire? party"):
        return Target("party")
    start = c.at
    if (count := 1 if c.take("a") else c.number()) is not None:
        at_random = c.take("random")
        found = _name(c)
        pick = "random" if at_random else c.choose(c.vocabulary.picks)
        return Target(all_named(found[0]), count, pick) if found and pick else None
    c.at = start
    group = _all_by_name(c)
    return Target(group) if group else None


@rule
def _all_by_name(c: Cursor) -> Group | None:
    every = c.take("all/both of? | each")
    found = _name(c)
    return all_named(found[0]) if found and (every or found[1]) else None


@rule
def headcount(c: Cursor) -> Amount | None:
    """As in "the number of living Paper Dolls"."""
    counted = c.take("number of living/surviving/standing? | living/surviving")
    found = _name(c) if counted or c.words[c.at - 1] in ("per", "each") else None
    c.take("alive/standing/left")
    return Headcount(all_named(found[0])) if found else None


@rule
def who_is_left(c: Cursor) -> Condition | None:
    """As in "any Paper Doll is alive", "the Commuters have fallen", "fewer than 3 Rats remain"."""
    start = c.at
    if count := headcount(c):
        op = c.choose(COMPARISONS) if c.take("is") else None
        right = quantity(c) if op else None
        return None if op is None or right is None else Compare(count, op, right)
    if c.take("last"):
        found = _name(c)
        return AllFallen(all_named(found[0])) if found and c.take(f"{FALLS} | {_IS_DOWN}") else None
    if (group := _all_by_name(c)) and c.take(f"{FALLS} | {_IS_DOWN}"):
        return AllFallen(group)
    c.at = start
    there_are = c.take("there is")
    op, number = _how_many(c)
    if (found := _name(c)) is None:
        return None
    who = all_named(found[0])
    if c.take(f"{_IS_UP} | alive/standing/left/remaining") or there_are:
        return Compare(Headcount(who), op, number)
    bare = c.words[start] not in ("a", "any") and (op, number) == (">=", 1)
    if bare and c.take("is no longer alive/standing | is not alive/standing/present"):
        return Compare(Headcount(who), "=", 0)
    return AllFallen(who) if bare and c.take(_IS_DOWN) else None


def _how_many(c: Cursor) -> tuple[Comparison, int]:
    op = c.choose(COMPARISONS)
    number = 0 if c.take("no more?") else None if c.take("a/any") else c.number()
    after: dict[str, Comparison] = {"+ | or more": ">=", _OR_LESS: "<="}
    return op or c.choose(after) or ("=" if number == 0 else ">="), 1 if number is None else number


@rule
def hp_drops(c: Cursor, who: One) -> Condition | None:
    """What follows a subject: "drops below half HP", "is reduced to 20 HP", "enters Crisis"."""
    if c.take(
        "first? enter/enters/entering/reaches crisis | goes/fall/drop into crisis"
        "| is/become in? crisis/bloodied"
    ):
        return _share_of_hp(who, "<=", (1, 2))
    if "half" in c.words and c.take(f"have? lost/lose half of? {ITS} max? hp"):
        return _share_of_hp(who, "<=", (1, 2))
    return hp_level(c, who) if c.take(_DROPS) else None


@rule
def hp_level(c: Cursor, who: One) -> Condition | None:
    """As in "below half", "to 20 HP or less". To drop to a level is to reach it or pass it."""
    c.take("to")
    op = "<=" if c.take("or below/under") else c.choose(COMPARISONS)
    part = share(c)
    number = None if part else c.number()
    c.take(_OR_LESS)
    named = c.take(f"of? {ITS} max/total? hp | of? {ITS} max? hit point")
    c.take(_OR_LESS)
    if op not in (None, "<", "<=") or (not named and not c.reach(",/:/]/-/./then") and c.word):
        return None
    if part:
        return _share_of_hp(who, op or "<=", part)
    return None if number is None else Compare(Count("hp", who), op or "<=", number)


@rule_with("hp")
def at_hp(c: Cursor) -> Condition | None:
    """As in "At half HP"."""
    found = hp_level(c, "self") if c.take("at") and c.sees(share) and not c.sees(_a_level) else None
    return found if c.words[c.at - 1] == "hp" else None


def _a_level(c: Cursor) -> Condition | None:
    return level(c, "self")


def _share_of_hp(who: One, op: Comparison, part: tuple[Amount, int]) -> Condition:
    return Compare(times(Count("hp", who), part[1]), op, times(Count("max hp", who), part[0]))
