"""For the view: the latest check that an audience saw, with its sums and what came of it."""

from collections.abc import Sequence
from itertools import dropwhile, islice
from typing import Any

from tracker.engine.core.events import Fell, RoundBegan
from tracker.engine.core.narrator import Event, Named, Secret, Span, Who, Words, text_of
from tracker.engine.core.view import MAX_STEPS_BACK, Told
from tracker.engine.core.viewer import Viewer
from tracker.engine.zones.check_events import DEFENSE_NAMES, FOR_A_SIDE, Aimed, Checked, Struck, additions
from tracker.engine.zones.events import Afflicted, Sealed
from tracker.engine.zones.rules.checks import attributes_of
from tracker.engine.zones.state import ABILITIES, DEFENSES
from tracker.engine.zones.view import CheckView, LastRoll, Outcome, RolledDie


def last_roll(viewer: Viewer[Any]) -> LastRoll | None:
    """A real d4 for a Seal comes a step after its check, so steps of one origin are read together."""
    later: list[tuple[int, Event]] = []
    for step in islice(viewer.history(), MAX_STEPS_BACK):
        seen = [event for event in step.events if viewer.narrator.line(event)]
        if events := list(dropwhile(lambda event: not isinstance(event, Checked), seen)):
            events += [event for origin, event in later if origin == step.origin]
            return _sorted_out(viewer, events, fresh=all(origin == step.origin for origin, _ in later))
        later[:0] = [(step.origin, event) for event in seen]
    return None


def _sorted_out(viewer: Viewer[Any], events: Sequence[Event], fresh: bool) -> LastRoll:
    checks: list[CheckView] = []
    outcomes: list[Outcome] = []
    #: Where each fighter's latest is. One that protects may have two.
    places: dict[str, int] = {}
    lines: list[Told] = []
    for event in events:
        match event:
            case Checked():
                checks.append(_check(viewer, event))
            case Struck(aimed=Aimed() as aimed):
                places[event.fighter] = len(outcomes)
                outcomes.append(_struck(viewer, _aimed(viewer, aimed), event))
            case Aimed():
                places[event.fighter] = len(outcomes)
                outcomes.append(_aimed(viewer, event))
            case Afflicted() | Sealed() | Fell() if event.fighter in places:
                outcome = outcomes[places[event.fighter]]
                outcomes[places[event.fighter]] = outcome._replace(marks=(*outcome.marks, _mark(event)))
            case _ if not isinstance(event, RoundBegan):
                lines.append(tuple(viewer.narrator.line(event)))
    return LastRoll(tuple(checks), tuple(outcomes), tuple(lines), fresh)


def _check(viewer: Viewer[Any], checked: Checked) -> CheckView:
    check, dice, added = checked.check, [], ""
    roller = viewer.narrator.everyone.get(check.fighter)
    who: Words = Who(check.fighter)
    what, summed = checked.what, checked.summed()
    if what in FOR_A_SIDE and not viewer.gm:
        who, what, summed = checked.as_its_sides(viewer.narrator)
    elif roller and viewer.knows(roller, ABILITIES):
        high = check.faces.index(check.high_roll) if checked.table else None
        each = zip(attributes_of(check.pair), checked.sizes, check.faces, strict=True)
        dice = [RolledDie(name.upper(), size, face, at == high) for at, (name, size, face) in enumerate(each)]
        added = text_of(viewer.say(additions(check)))
    named = checked.table and checked.ability and Named(checked.table, checked.ability)
    return CheckView(
        fighter=viewer.say(who),
        means=viewer.say(named or Span(what, "dim")),
        dice=tuple(dice),
        added=added,
        summed=viewer.say(summed),
        total=check.total,
        verdict=viewer.say(checked.verdict()),
        critical=check.critical,
        fumble=check.fumble,
    )


def _aimed(viewer: Viewer[Any], aimed: Aimed) -> Outcome:
    defense = Span(f"{DEFENSE_NAMES[aimed.against]} {aimed.defense:<2} ", "dim")
    known = viewer.say(Secret(aimed.fighter, defense, known=DEFENSES))
    return Outcome(viewer.say(Who(aimed.fighter)), known, aimed.hit)


def _struck(viewer: Viewer[Any], outcome: Outcome, blow: Struck) -> Outcome:
    if blow.affinity == "absorbing":
        return outcome._replace(damage=(Span(f"absorbs {blow.base} {blow.type}", "good"),))
    say = viewer.say
    return outcome._replace(working=say(blow.working()), damage=say(blow.damage()), affinity=say(blow.why()))


def _mark(event: Afflicted | Sealed | Fell) -> Span:
    if isinstance(event, Afflicted):
        return Span(f" {event.status}", "status strong")
    return Span(f" ⊘{event.part} {event.turns}" if isinstance(event, Sealed) else " FALLS", "alert")
