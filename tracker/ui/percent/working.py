"""After the roll: the latest action that this audience saw, with its sums."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from tracker.engine.core.events import RoundBegan
from tracker.engine.core.narrator import Event, Secret, Who, Words
from tracker.engine.percent.events import (
    Afflicted,
    Attacked,
    Dodged,
    Helped,
    Reminded,
    Resisted,
    Spent,
    Struck,
    TurnCame,
    summed,
)
from tracker.engine.percent.rules.damage import working
from tracker.ui.fight.wording import LABEL, labelled
from tracker.ui.kit.blocks import Block, pane
from tracker.ui.kit.text import Line, Styled, Textlike, fit, line, width_of, wrap
from tracker.ui.percent import phrases
from tracker.ui.percent.phrases import PercentScene

# An action that is further back than this is old news, and looking for it would slow every key.
_MAX_STEPS = 40


def latest_action(scene: PercentScene) -> list[Event]:
    """The event that opens it, and those that belong to it. Real dice spread them over several steps."""
    later: list[Event] = []
    for step in islice(scene.table.steps_back(), _MAX_STEPS):
        for place, event in reversed(list(enumerate(step.events))):
            if not isinstance(event, Attacked | Helped | Spent):
                later.append(event)
                continue
            if scene.narrator.line(event):
                if isinstance(event, Attacked):
                    rest = [one for one in reversed(later) if _follows_a_roll(one)]
                else:
                    rest = list(takewhile(_in_the_same_turn, step.events[place + 1 :][: len(later)]))
                return [event, *filter(scene.narrator.line, rest)]
            later.clear()
    return []


def _follows_a_roll(event: Event) -> bool:
    if isinstance(event, Resisted | Afflicted):
        return event.by is not None
    return isinstance(event, Dodged | Struck) or (isinstance(event, Reminded) and event.table == "abilities")


def _in_the_same_turn(event: Event) -> bool:
    return not isinstance(event, TurnCame | RoundBegan)


def working_pane(scene: PercentScene, events: Sequence[Event], width: int, height: int) -> Block:
    """In as much detail as fits."""
    attack, room = events[0], width - 4
    if not isinstance(attack, Attacked):
        told = scene.narrator.lines(events)
        return pane("Last action", [row for one in told for row in wrap(one, room, 2)], width, height)
    several = sum(isinstance(event, Dodged) for event in events) > 1
    rows = list(_in_full(scene, events, room, several, by_type=True))
    if len(rows) > height - 2 or room < 56:
        rows = list(_in_full(scene, events, room, several, by_type=False))
    if len(rows) > height - 2 and several:
        rows = _in_brief(scene, attack, events, room, with_sums=True)
        if len(rows) > height - 2:
            rows = _in_brief(scene, attack, events, room, with_sums=False)
    title: Words = [Who(attack.fighter), "" if several else [" → ", Who(attack.targets[0])]]
    return pane(scene.say(title), rows, width, height, scene.say(attack.means))


def _verdict(dodge: Dodged) -> Styled:
    return Styled("HIT", "attack strong") if dodge.hit else Styled("DODGED", "defense strong")


def _in_full(
    scene: PercentScene, events: Sequence[Event], width: int, several: bool, by_type: bool
) -> Iterator[Line]:
    for event in events:
        match event:
            case Attacked():
                yield from labelled("To hit", scene.say(summed(event.fighter, event.check)), width)
            case Dodged():
                if several:
                    yield scene.say(Who(event.fighter))
                roll = scene.say(summed(event.fighter, event.check))
                yield from labelled("Dodge", [roll, "  ", _verdict(event)], width)
            case Struck():
                yield from labelled("Damage", [_sums(scene, event), _left(scene, event)], width)
                if by_type:
                    yield from filter(None, _by_type(scene, event))
            case Resisted():
                roll = scene.say([summed(event.fighter, event.check), f" v DC {event.dc}"])
                yield from labelled("Resist", [roll, "  ", _status(scene, event)], width)
            case Afflicted():
                yield from labelled("Status", _status(scene, event), width)
            case Reminded():
                yield from labelled("Also", Styled(event.text, "reminder"), width)


def _in_brief(
    scene: PercentScene, attack: Attacked, events: Sequence[Event], width: int, with_sums: bool
) -> list[Line]:
    """A row to a target, and one more for sums that do not fit on it."""
    targets: list[Line] = []
    for event in events:
        match event:
            case Dodged():
                name = fit(scene.say(Who(event.fighter)), min(16, width // 3))
                targets.append(line(name, f" {event.check.total:>2} ", _verdict(event)))
            case Struck() if targets:
                said = line(" ", _sums(scene, event) if with_sums else _damage(event))
                if width_of(targets[-1] + said) > width:
                    targets.append(line(" " * (LABEL - 1)))
                targets[-1] += said
            case Resisted(passed=False) | Afflicted() if targets:
                targets[-1] += line("  ", _status(scene, event))
    return labelled("To hit", scene.say(summed(attack.fighter, attack.check)), width) + targets


def _damage(blow: Struck) -> Styled:
    return Styled(str(blow.amount), "hp strong")


def _sums(scene: PercentScene, blow: Struck) -> Textlike:
    return [scene.say(Secret(blow.by, Secret(blow.fighter, f"{working(blow.parts)} = "))), _damage(blow)]


def _left(scene: PercentScene, blow: Struck) -> Textlike:
    return None if blow.left else Styled("  FALLS", "alert")


def _by_type(scene: PercentScene, blow: Struck) -> Iterator[Line]:
    for part in blow.parts:
        kind = phrases.named(scene, "elements", part.defense)
        words = f"{kind:<9} {part.percent}% of {part.base} is {part.potential}, and {part.taken}% is taken"
        if said := scene.say(Secret(blow.by, Secret(blow.fighter, words))):
            yield line(" " * LABEL, Styled(said[0].text, "dim"))


def _status(scene: PercentScene, event: Resisted | Afflicted) -> Styled:
    name = phrases.named(scene, "statuses", event.status)
    return (
        Styled(f"not {name}", "dim")
        if isinstance(event, Resisted) and event.passed
        else Styled(name, "status strong")
    )
