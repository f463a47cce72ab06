"""A reminder whose trigger is a script's is shown just when that would fire: "[Round 4] The lamps go out"."""

from contextlib import suppress

from tracker.engine.effects.grammar.conditions import guard
from tracker.engine.effects.grammar.cursor import Cursor, Unsound
from tracker.engine.effects.grammar.triggers import When, limit, tag, triggers
from tracker.engine.effects.lexicon import Lexicon
from tracker.engine.effects.scripts.fitting import SITES, finished, implied_by, is_about_rounds
from tracker.engine.effects.scripts.names import ENCOUNTER
from tracker.engine.effects.scripts.syntax import TRIGGERS, Remind
from tracker.engine.effects.syntax import Compare, Count, Effect, If, Site, only_if

AT_THE_START = Effect("round start", (If(Compare(Count("round"), "=", 1), (Remind(),)),))


def timed_reminders(text: str, lexicon: Lexicon, site: Site | None, owner: str) -> tuple[Effect, ...]:
    """Empty if it has no such trigger. An encounter's that has none at all is shown as the fight starts."""
    if site not in SITES or ("\n" in text and owner != ENCOUNTER):
        return ()
    with suppress(Unsound):
        c = Cursor(text.lstrip().lstrip("!"), lexicon, site, owner)
        most = limit(c)
        c.take(",")
        whens = tag(c) or triggers(c) or _implied(c)
        if whens and (owner == ENCOUNTER or all(map(_is_scripts, whens))):
            shown = (Remind(),)
            effects = (Effect(w.trigger, only_if(w.only, shown), most) for w in whens)
            return finished(tuple(effects), owner)
    return (AT_THE_START,) if owner == ENCOUNTER else ()


def _implied(c: Cursor) -> list[When]:
    """After "when HP is below half" and "from round 3", a passive may describe a standing change."""
    test = guard(c)
    when = implied_by(test, c.words[: c.at], surely=c.owner == ENCOUNTER) if test else None
    return [when] if when else []


def _is_scripts(when: When) -> bool:
    return when.trigger in TRIGGERS or is_about_rounds(when.only)
