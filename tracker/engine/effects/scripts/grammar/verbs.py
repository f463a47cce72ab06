"""What a script does: summon, become, reveal, say, leave, and end the fight."""

from dataclasses import replace
from typing import Literal

from tracker.engine.core.content.fields import Side
from tracker.engine.effects.grammar import amounts
from tracker.engine.effects.grammar.cursor import END, Cursor, rule, rule_with
from tracker.engine.effects.grammar.lists import word_set
from tracker.engine.effects.grammar.operations import operation
from tracker.engine.effects.grammar.targets import owner, target
from tracker.engine.effects.grammar.triggers import duration
from tracker.engine.effects.grammar.verbs import Subject, timed
from tracker.engine.effects.scripts.grammar.fighters import ITS, one_by_name
from tracker.engine.effects.scripts.names import ENCOUNTER, all_named, is_named
from tracker.engine.effects.scripts.syntax import (
    Become,
    EndFight,
    Headcount,
    Leave,
    NextWave,
    Reveal,
    Say,
    SetHp,
    Summon,
)
from tracker.engine.effects.syntax import SELF, Amount, Compare, Count, If, Operations, Target

_FIGHT = "battle/fight/encounter/combat/reception/conflict/scene"
_SUMMONS = (
    "summon/summons/spawn/spawns/conjure/conjures/create/creates/deploy/deploys/release/releases/add/raise"
    "| call/calls in/up/forth/for/on? | bring/brings in/on/forth? | send/sends in/for/out | splits/split into"
)
_ARRIVES = (
    f"arrive/arrives/appear/appears/spawn/spawns/emerge/emerges | join/joins/enter/enters in? {_FIGHT}/fray?"
    "| is summoned/spawned/added | show/shows up | come/comes in"
)
_SIDES: dict[str, Side] = {
    ",? for/to/on party/players 's/'? side? | to help/aid party/players": "party",
    "party/players | as? allies of party": "party",
    ",? for/to/on enemy/enemies 's/'? side? | enemies | as enemies": "enemies",
}
# In clash, "turn" is spelt "round".
_BECOMES = (
    "become | transform/transforms/change/changes/morph/morphs/evolve/evolves/shift/shifts into/to"
    "| turn/turns/round into | is replaced by/with | is reborn as | rise/rises/return/returns again? as"
)
_FULL = (
    ",? at/with/on full/max hp | ( at? full/max hp ) | ,? and? is? fully healed/restored"
    f"| ,? and? heal/recover to full hp? | ,? and? recover/restore/regain all {ITS} hp"
)
_SURVIVES = (
    "survive/survives/stay/stays/remain/remains/stand/stands/revive/revives/rise/rises again? at/with/on"
    "| is left/revived at/with/on | get/come/comes back? up? again? at/with"
    "| drop/fall to | hang/hangs on at/with"
)
_SAYS = (
    "say/says/shout/shouts/cry/cries/whisper/whispers/roar/roars/scream/screams/yell/yells/announce/announces"
)
_NARRATES = "narrate/describe/read aloud/out? | tell players/party/everyone/table"
_CUES = "tell/remind/warn/cue gm/me | cue/note/reminder"
_LEAVES = (
    f"flee/flees/escape/escapes/retreat/retreats/withdraw/withdraws/leave/leaves from? {_FIGHT}/field?"
    f"| surrender/surrenders | run/runs away/off | is removed from {_FIGHT} | is dismissed"
)
_PARTY = "party/players/heroes/pcs"
_WINNERS: dict[str, Side | Literal["draw"]] = {
    f"{_PARTY} win {_FIGHT}? | {_PARTY} is victorious | {_FIGHT} is won": "party",
    f"enemy/enemies lose {_FIGHT}? | enemies surrender/surrenders | victory": "party",
    f"enemy/enemies win {_FIGHT}? | {_PARTY} lose {_FIGHT}? | {_PARTY} is defeated": "enemies",
    f"{_FIGHT} is lost": "enemies",
    f"{_FIGHT} is a draw": "draw",
}
#: What follows "the fight ends".
_ENDINGS: dict[str, Side | Literal["draw"]] = {
    f"in/with/as a? party? victory | in/with/as a? victory/win for {_PARTY}": "party",
    "in/with/as a? defeat | in/with/as a? victory/win for enemy/enemies": "enemies",
    "in/as a draw/tie/stalemate": "draw",
}
_ENDS_A_CLAUSE = word_set(". , ; ) and then if when unless at on in once") | {END, "\n"}


@rule
def verb_phrase(c: Cursor, subject: Subject) -> Operations | None:
    """What follows a subject, said or not; or a clause that has no fighter for its subject."""
    if subject.scope:
        return None
    found = _ending(c) or _arrivals(c) or _reveals(c) or _next_wave(c) or _done_by(c, subject.who)
    return timed(found, duration(c) or subject.lasts) if found else None


@rule
def _done_by(c: Cursor, subject: Target | None) -> Operations | None:
    # In "the Rat flees, and summon 2 Pups", the second verb is not the Rat's.
    a_command = c.as_written().lower() in ("summon", "say", "narrate", "tell")
    if a_command and c.words[c.at - 1] in ("and", ",", "then"):
        subject = None
    who = subject or SELF
    if found := _summons(c, who) or _becomes(c, who) or _survives(c, who) or _says(c, subject):
        return found
    if c.take("is revealed/unveiled | reveal/reveals/show/shows itself/himself/herself/themselves/yourself"):
        return (Reveal(who),)
    is_here = is_named(who.who) and not c.notes.get("indefinite")
    if is_here and c.take("appear/appears | come/comes out of hiding"):
        return (Reveal(who),)
    return (Leave(who),) if c.take(_LEAVES) and c.word in _ENDS_A_CLAUSE else None


@rule
def its_owner(c: Cursor, subject: Subject) -> Subject | None:
    """After "When it would die" or "When HP drops", "it" can be nobody but a passive's owner."""
    scripted = not {"drop", "fall", "would", "crisis"}.isdisjoint(c.words[: c.at])
    if c.mentioned not in (None, "self") or not c.take("it/he/she"):
        return None
    return subject._replace(who=SELF) if scripted or c.sees(_done_by_its_owner) else None


def _done_by_its_owner(c: Cursor) -> Operations | None:
    return _done_by(c, SELF)


@rule_with("deal inflict give")
def acts_on_others(c: Cursor) -> Operations | None:
    """As in "The Stationmaster deals 5 damage to all players", which he does only while he stands."""
    who = one_by_name(c) if c.owner == ENCOUNTER else None
    found = operation(c, Subject()) if who and c.reach("deal/inflict/give") else None
    if not (who and found) or any(one.to == SELF for one in found[0]):
        return None
    return (If(Compare(Headcount(all_named(who)), ">=", 1), found[0]),)


@rule
def _summons(c: Cursor, who: Target) -> Operations | None:
    listed = _listed(c) if c.take(_SUMMONS) else None
    return _placed(c, listed, who) if listed else None


@rule
def _arrivals(c: Cursor) -> Operations | None:
    """As in "2 Paper Dolls arrive". One that only "appears" has been there all along."""
    if not c.lexicon.tables["bestiary"].names:
        return None
    counted = c.word == "a" or c.word.isdigit() or c.word in ("another", "(")
    listed = _listed(c)
    if listed is None or (c.reach("appear/appears") and not counted) or not c.take(_ARRIVES):
        return None
    return _placed(c, listed, SELF)


@rule
def _listed(c: Cursor) -> list[Summon] | None:
    listed = [first] if (first := _some_of(c)) else []
    while listed and (more := _and_some_of(c)):
        listed.append(more)
    return listed or None


@rule
def _and_some_of(c: Cursor) -> Summon | None:
    """In "summon a Rat and the Pup flees", the Pup is the next verb's subject."""
    found = _some_of(c) if c.take(", and? | and | plus") else None
    goes_on = c.word in _ENDS_A_CLAUSE or c.reach(f"{_ARRIVES} | for/to/as/hidden/next")
    return found if goes_on else None


@rule
def _some_of(c: Cursor) -> Summon | None:
    amount: Amount | None = c.choose({"a/another": 1, "a pair/couple of": 2})
    said = amount is not None or (amount := amounts.quantity(c)) is not None
    c.take("more/new/extra/additional/fresh/x | *")
    hidden = c.take("hidden")
    c.take("copy of")
    start = c.at
    if (entry := c.entry("bestiary")) is None:
        return None
    if not said and c.take("x | *"):
        amount = c.number()
    elif not said:
        written = c.text[c.tokens[start].start : c.tokens[c.at - 1].end]
        if c.lexicon.tables["bestiary"].is_plural(written):
            raise c.either("Say how many.", start, start, " 2", " 3")
        amount = 1
    return None if amount is None else Summon(entry, amount, hidden=hidden)


def _placed(c: Cursor, listed: list[Summon], who: Target) -> Operations:
    c.take(f"to/into {_FIGHT}/field | as reinforcements/allies | to/on {ITS} side")
    side = c.choose(_SIDES)
    hidden = c.take(",? as? hidden | ( hidden )")
    per = amounts.per(c)
    return tuple(
        replace(
            one, to=who, side=side, hidden=one.hidden or hidden, amount=amounts.times(one.amount, per or 1)
        )
        for one in listed
    )


@rule
def _becomes(c: Cursor, who: Target) -> Operations | None:
    if not c.take(_BECOMES):
        return None
    if (entry := c.entry("bestiary") or (c.entry("bestiary") if c.take("a") else None)) is None:
        return None
    if c.take(_FULL):
        return (Become(entry, who, refill=True),)
    hp = _so_much_hp(c, ",? at/with/on")
    if hp is None:
        c.take(f",? keeping {ITS} current? hp")
    return (Become(entry, who),) if hp is None else (Become(entry, who), SetHp(hp, who))


@rule_with("hp")
def _survives(c: Cursor, who: Target) -> Operations | None:
    hp = _so_much_hp(c, _SURVIVES)
    c.take("left/remaining")
    return None if hp is None else (SetHp(hp, who),)


@rule
def _so_much_hp(c: Cursor, lead: str) -> Amount | None:
    if not c.take(lead):
        return None
    if c.take("full/max hp"):
        return Count("max hp", "each")
    if part := amounts.share(c):
        named = c.take(f"of? {ITS} max? hp")
        return amounts.scaled(Count("max hp", "each"), *part) if named else None
    amount = amounts.quantity(c)
    return amount if c.take("hp") else None


@rule
def _says(c: Cursor, speaker: Target | None) -> Operations | None:
    if speaker is None and c.take(_CUES):
        how: Literal["narrated", "spoken", "cue"] = "cue"
    elif c.take(_SAYS):
        how = "spoken" if speaker else "narrated"
    elif speaker is None and (c.take(_NARRATES) or (c.word == '"' and c.owner == ENCOUNTER)):
        how = "narrated"
    else:
        return None
    text = _quotation(c)
    return (Say(text, speaker or SELF, how),) if text else None


def _quotation(c: Cursor) -> str | None:
    """What stands in quotes or, after a colon, the rest of the line."""
    colon = c.take(":")
    c.take(",")
    start, mark = c.at, c.word
    line_end = next(at for at in range(start, len(c.words)) if c.words[at] in (END, "\n"))
    marks = [at for at in range(start + 1, line_end) if c.words[at] == mark] if mark in ("'", '"') else []
    if marks:
        end = marks[0] if mark == '"' else marks[-1]
        text, c.at = c.text[c.tokens[start].end : c.tokens[end].start], end + 1
    elif colon and line_end > start:
        text, c.at = c.text[c.tokens[start].article : c.tokens[line_end - 1].end], line_end
    else:
        return None
    return text.strip().replace('"', "'")


@rule
def _reveals(c: Cursor) -> Operations | None:
    if not c.take("reveal/unveil/unhide/unmask"):
        return None
    parts: dict[str, Literal["name", "numbers"]] = {
        "true/real? name/identity": "name",
        "numbers/stats": "numbers",
    }
    unmasks = c.words[c.at - 1] == "unmask"
    if part := c.choose(parts):
        whom = target(c) if c.take("of") else None
    elif whom := owner(c):
        if (part := c.choose(parts)) is None:
            return None
    else:
        whom = target(c)
    return (Reveal(whom, part or ("name" if unmasks else "")),) if whom else None


@rule_with("wave")
def _next_wave(c: Cursor) -> Operations | None:
    said = c.take(
        "next wave arrive/arrives/begin/start/come/comes | start/begin/summon/call/bring/send in? next wave"
    )
    return (NextWave(),) if said else None


@rule
def _ending(c: Cursor) -> Operations | None:
    ends = c.take(f"end {_FIGHT} :/,/and? | {_FIGHT} end :/,/and?")
    winner = (c.choose(_ENDINGS) if ends else None) or c.choose(_WINNERS)
    if winner is None or c.word not in _ENDS_A_CLAUSE:
        return None
    return (EndFight(None if winner == "draw" else winner),)
