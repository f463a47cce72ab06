"""What has happened so far: "if 8 or more damage was dealt with this card"."""

from tracker.engine.clash.dialect.card_syntax import TimesUsed
from tracker.engine.clash.dialect.grammar.dice import a_die
from tracker.engine.clash.dialect.grammar.triggers import by_a_die, qualified
from tracker.engine.clash.dialect.syntax import CARD_TALLIES, ROUND_TALLIES, WITH_A_DIE, DieIs, EveryNth
from tracker.engine.effects.grammar.amounts import minus
from tracker.engine.effects.grammar.comparisons import COMPARISONS
from tracker.engine.effects.grammar.cursor import END, Cursor, Unsound, rule, rule_with
from tracker.engine.effects.grammar.targets import one
from tracker.engine.effects.grammar.triggers import When, duration, event
from tracker.engine.effects.syntax import (
    Amount,
    Compare,
    Comparison,
    Condition,
    Count,
    Joined,
    One,
    Trigger,
    negation,
)

_PERIODS = {
    "with/by this combat? card | with card": "with the card",
    "in/during/for/within? this round | in/during/for/within a? round": "this round",
    "in/during/on? last/previous/preceding round": "last round",
}
#: What follows a subject, then an amount if there is one, then a noun.
_DEEDS = {
    "have? dealt | deal | dealing": {"total? damage": "damage dealt"},
    "took/suffered/received | have taken/suffered/received | suffer/receive | take/taking": {
        "total? damage": "damage taken",
        "hit": "hits taken",
        "attack/attacks": "attacks faced",
        "1 sided attack/attacks": "one-sided attacks faced",
    },
    "have? won | win/winning": {"clash": "wins"},
    "have? lost | lose/losing": {"clash": "losses"},
    "have? landed | land/landing": {"hit": "hits"},
    "have? used/played | use/using": {
        "combat? card": "cards used",
        **{f"{reach} combat? card": f"{reach} cards used" for reach in ("ranged", "melee")},
    },
    "have? killed/defeated | kill": {"enemy/enemies": "kills"},
}
_IN_THE_FIGHT = "in/during? this battle/fight/act | in/during battle/fight/act | so far"
_PRESENT = ("deal", "take", "suffer", "receive", "win", "lose", "land", "use", "kill", "get")
_FIRST_CARD = Compare(Count("cards used this round"), "=", 1)
_ORDINALS = {"other/second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "tenth": 10}
_COUNTED: dict[str, Trigger] = {
    "clash win/won/victories | won/successful clash": "clash win",
    "clash loss/losses/lost": "clash lose",
    "successful? hit | successful attack/attacks": "hit",
    "hit taken/received": "when hit",
    "kill | enemy/enemies killed/defeated": "kill",
    "card discarded": "discard",
    "combat? card used/played": "use",
}


def tally_words() -> dict[str, str]:
    """Each tally as a measure: "damage dealt with this card", "hits taken this round"."""
    nouns = {
        "hits": "hit landed?",
        "hits taken": "hit taken/received",
        "damage dealt": "total? damage dealt",
        "damage taken": "total? damage taken",
        "wins": "clash won",
        "losses": "clash lost",
        "cards used": "card used/played",
        "kills": "kill",
        **{f"{reach} cards used": f"{reach} combat? card used/played" for reach in ("ranged", "melee")},
        "dice rolled": "die/dice rolled",
        "attack dice rolled": "attack die/dice rolled",
        "attacks faced": "attack/attacks faced/suffered/received",
        "one-sided attacks faced": "1 sided attack/attacks faced/suffered/received",
    }
    words = {f"{nouns[name]} with/by this card": f"{name} with the card" for name in CARD_TALLIES}
    for name, noun in nouns.items():
        words[f"{noun} in/during? this round | {noun} during round"] = f"{name} this round"
        words[f"{noun} in/during/on? last/previous round"] = f"{name} last round"
    for period, said in (("this", "this"), ("last", "last/previous")):
        words[f"time you/user/librarian/fighter was hit in/during? {said} round"] = (
            f"hits taken {period} round"
        )
    return words | {
        "use of this card in this? battle/fight": "uses this fight",
        "use of this card in this? round": "uses this round",
        "round since this card was used": "rounds since use",
    }


def _tally(name: str | None, period: str | None, of: One) -> Count | None:
    what = f"{name} {period}"
    known = what in ROUND_TALLIES or (name in CARD_TALLIES and period == "with the card")
    return Count(what, of) if known else None


@rule
def _how_many(c: Cursor) -> tuple[Comparison, int] | None:
    op = c.choose(COMPARISONS)
    number = 0 if c.take("no") else 1 if c.take("a/any") else c.number()
    if number is None:
        return None
    after: dict[str, Comparison] = {"+ | or more/higher": ">=", "or less/fewer/lower": "<="}
    return op or c.choose(after) or (">=" if number else "="), number


@rule
def has_done(c: Cursor, who: One, period: str | None = None) -> Condition | None:
    """What follows a subject: "took 20 or more damage this round", "was not hit last round"."""
    as_it_happens = c.words[c.at - 1] in ("after", "once")
    negated = c.take("did not | didn't | have? not | hasn't/haven't")
    passive = not {"was", "is", "isn't"}.isdisjoint(c.words[max(0, c.at - 2) : c.at])
    passive |= c.as_written() == "hit" and c.words[c.at - 1] in ("if", "unless", "not")
    present = (
        c.word in _PRESENT
        or c.as_written() == "hits"
        or (c.word == "hit" and passive and "was" not in c.words[: c.at])
    )
    negated |= c.take("wasn't")
    passive |= c.take("been/being/got/get") or c.words[c.at - 1] == "wasn't"
    name = ("hits taken" if passive else "hits") if c.take("hit") else None
    name = name or (("attacks faced" if passive else "attack dice rolled") if c.take("attacked") else None)
    if passive and name is None:
        return None
    if name:
        c.take("by any? attack/attacks | a? target/enemy")
        how_many = _how_often(c)
        if how_many and name == "attack dice rolled":
            return None  # that many cards, or dice?
    else:
        nouns, how_many = c.choose(_DEEDS), _how_many(c)
        name = c.choose(nouns) if nouns else None
    tally = _tally(name, c.choose(_PERIODS) or period, who)
    if (
        tally
        and present
        and tally.what.endswith("this round")
        and c.site in ("card", "die")
        and "end" not in c.words
    ):
        raise Unsound('That could still be to come. Say "at the end of the round, if ...".')
    as_it_happens = as_it_happens and not _all_for_next_round(c)
    if tally and as_it_happens and tally.what.endswith("this round") and "end" not in c.words:
        raise Unsound('That could be at once, or as the round ends. Say "at the end of the round, if ...".')
    test = Compare(tally, *(how_many or (">=", 1))) if tally else None
    return negation(test) if test and negated else test


def _all_for_next_round(c: Cursor) -> bool:
    """Then it is the same whether it comes at once or as the round ends."""
    rest = [word for word in c.words[c.at :] if word not in (".", END)]
    verbs = sum(
        word in ("gain", "inflict", "give", "restore", "recover", "draw", "take", "deal", "lose")
        for word in rest
    )
    return c.site == "passive" and rest[-2:] == ["next", "round"] and verbs == 1


@rule
def _how_often(c: Cursor) -> tuple[Comparison, int] | None:
    if number := c.choose({"at least once | once": 1, "at least twice | twice": 2}):
        return ">=", number
    found = _how_many(c)
    return found if c.take("time") else None


@rule
def _so_many_dice_hit(c: Cursor) -> Condition | None:
    how_many = _how_many(c)
    said = c.take("of? die/dice/attack/attacks on/of this card hit")
    return Compare(Count("hits with the card"), *how_many) if how_many and said else None


@rule_with("card round hit")
def card_has_done(c: Cursor) -> Condition | None:
    """As in "this card dealt 8 or more damage", "8 or more damage was dealt with this card"."""
    if c.take("this card fail/fails/failed to deal any? damage"):
        return Compare(Count("damage dealt with the card"), "=", 0)
    if c.take(
        "this card fail/fails/failed to hit | none of dice on this card hit | no die/dice on this card hit"
    ):
        return Compare(Count("hits with the card"), "=", 0)
    if c.take("all of? dice on this card hit | each die on this card hit"):
        return Compare(Count("hits with the card"), ">=", Count("card dice"))
    if c.site == "card" and c.take("all attacks hit | all/each attack dice/die hit"):
        c.take("on/of this card")
        return Compare(Count("hits with the card"), ">=", Count("card attack dice"))
    if c.site == "card" and (
        every := c.choose({"all dice hit": "all", "no die/dice/attack/attacks hit": "no"})
    ):
        hits = Count("hits with the card")
        return Compare(hits, ">=", Count("card dice")) if every == "all" else Compare(hits, "=", 0)
    if some := _so_many_dice_hit(c):
        return some
    if c.take("this card"):
        return has_done(c, "self", "with the card")
    how_many = _how_many(c)
    name = c.choose(
        {
            "total? damage was/is dealt": "damage dealt",
            "total? damage was/is taken/received": "damage taken",
            "combat? card was/is used/played": "cards used",
            "clash was/is lost": "losses",
            "clash was/is won": "wins",
            "hit was? landed": "hits",
        }
    )
    tally = _tally(name, c.choose(_PERIODS), "self")
    return Compare(tally, *how_many) if tally and how_many else None


@rule_with("card")
def after_a_card(c: Cursor) -> When | None:
    """As in "After dealing 10 or more damage with a card"."""
    if c.reach("on hit with"):
        return None  # that is each hit
    test = has_done(c, "self", "with the card") if c.take("after/on") else None
    said = c.take("with a combat? card") or c.words[c.at - 1] == "card"
    return When("after use", test) if test and said else None


@rule_with("each")
def every_nth(c: Cursor) -> When | None:
    """As in "After every 3 clash wins", "every third attack die", "all dice on every third card used"."""
    on_a_card = c.take("all? dice on")
    c.take("after/on")
    if not c.take("each"):
        return None
    nth = c.choose(_ORDINALS) or c.number()
    c.take("nd/rd/th")
    if not nth or nth < 2:
        return None
    if on_a_card:
        return When("use", EveryNth(nth)) if c.take("combat? card used/played?") else None
    if found := _counted(c):
        return When(
            found.trigger, Joined("and", (found.only, EveryNth(nth))) if found.only else EveryNth(nth)
        )
    some = a_die(c)
    if some is None or not c.reach("gain/get/deal/lose"):
        return None
    return When("roll", Joined("and", (DieIs(some), EveryNth(nth))) if some else EveryNth(nth))


@rule
def _counted(c: Cursor) -> When | None:
    """What follows "every third": "hit", "successful Slash attack", "time you are hit"."""
    if c.take("time"):
        found = event(c, "when")
        return found if found and found.trigger in WITH_A_DIE | {"use", "discard", "damaged"} else None
    if trigger := c.choose(_COUNTED):
        return qualified(c, trigger, "on") or When(trigger)
    return by_a_die(c, False) if c.word == "successful" else None


@rule_with("first")
def first_card(c: Cursor) -> When | None:
    """As in "The first card used each round gains +1 Power"."""
    if not c.take("all? dice on/of first combat? card | first combat? card"):
        return None
    c.take("used/played | you/user/librarian/fighter use/play | this/selected fighter/librarian use/play")
    said = c.take("in/of? each round | in/of a round") and c.reach("gain/get/deal/lose")
    return When("use", _FIRST_CARD) if said else None


@rule_with("first")
def is_first_card(c: Cursor) -> Condition | None:
    """As in "this is the first card that you play this round"."""
    if c.site not in ("card", "die") or not c.take(
        "this card? is your/user? 's? first played/used? combat? card"
    ):
        return None
    c.take("used/played | that? you/user use/play/used/played")
    return _FIRST_CARD if c.take("in/of? this round | in/of round") else None


@rule_with("multiple")
def nth_time(c: Cursor) -> Condition | None:
    nth = c.number() if c.take("count of such time is a multiple of") else None
    return EveryNth(nth) if nth else None


def tally_picks() -> dict[str, str]:
    """As in "the ally who took the most damage this round"."""
    deeds = {"dealt": "damage dealt", "took/suffered/received/taken": "damage taken"}
    return {
        f"that/who have? {verb} {most} damage to? allies? in/during/on? {said} round": (
            f"{end} {name} {period} round"
        )
        for verb, name in deeds.items()
        for most, end in (("most", "highest"), ("least", "lowest"))
        for said, period in (("this", "this"), ("last/previous", "last"))
    }


@rule_with("time")
def times_used(c: Cursor) -> Amount | None:
    """As in "the number of times you have used 'Jab'", and what follows "for each"."""
    if not c.take("number of time" if c.word == "number" else "time"):
        return None
    if c.take("this card was/have been? used/played"):
        c.take(_IN_THE_FIGHT)
        return minus(Count("uses this fight"), 1)  # less the use at hand
    of = one(c)
    card = c.entry("cards") if c.take("have? used/played") else None
    c.take(_IN_THE_FIGHT)
    return TimesUsed(card, of) if card and of else None


@rule_with("used played")
def has_used(c: Cursor, of: One) -> Condition | None:
    """What follows a subject: "has used 'Jab' 3 or more times"."""
    card = c.entry("cards") if c.take("have? used/played") else None
    if card is None:
        return None
    op, times = _how_often(c) or (">=", 1)
    c.take(_IN_THE_FIGHT)
    return None if c.sees(duration) else Compare(TimesUsed(card, of), op, times)
