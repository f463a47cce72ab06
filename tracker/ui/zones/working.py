"""After the roll: the latest check that this audience saw, with its sums and what came of it."""

from collections.abc import Sequence
from itertools import dropwhile, islice
from typing import NamedTuple

from tracker.engine.core.events import Fell, RoundBegan
from tracker.engine.core.narrator import Event, Named, Secret, Span, Who
from tracker.engine.core.words import signed
from tracker.engine.zones.events import DEFENSE_NAMES, Afflicted, Aimed, Checked, Sealed, Struck
from tracker.engine.zones.rules.checks import attributes_of
from tracker.engine.zones.state import ABILITIES, DEFENSES
from tracker.ui.kit.blocks import Block, beside, pane
from tracker.ui.kit.text import Line, Styled, fit, join, line, width_of, wrap
from tracker.ui.zones.phrases import ZonesScene

# A roll that is further back than this is old news, and looking for it would slow every key.
_MAX_STEPS = 40
_DIE_WIDTH = 9


class Roll(NamedTuple):
    #: Its first check, and all that followed from it.
    events: list[Event]
    #: Whether nothing else has happened since.
    fresh: bool


def latest_roll(scene: ZonesScene) -> Roll | None:
    """A real d4 for a Seal comes a step after its check, so steps of one origin are read together."""
    later: list[tuple[int, Event]] = []
    for step in islice(scene.table.steps_back(), _MAX_STEPS):
        seen = [event for event in step.events if scene.narrator.line(event)]
        if events := list(dropwhile(lambda event: not isinstance(event, Checked), seen)):
            events += [event for origin, event in later if origin == step.origin]
            fresh = all(origin == step.origin for origin, _ in later)
            return Roll([event for event in events if not isinstance(event, RoundBegan)], fresh)
        later[:0] = [(step.origin, event) for event in seen]
    return None


def working_pane(scene: ZonesScene, events: Sequence[Event], width: int, height: int) -> Block:
    """In as much detail as fits."""
    checks = [event for event in events if isinstance(event, Checked)]
    first, room = checks[0], width - 4
    results = _results(scene, events, room)
    if len(checks) > 1:
        names = [scene.say(Who(one.check.fighter)) for one in checks]
        lead = min(max(map(width_of, names)), room // 3)
        rows = [
            line(fit(name, lead), "  ", _summed(scene, one, room - lead - 2))
            for name, one in zip(names, checks, strict=True)
        ]
        return pane("Checks", rows + results, width, height)
    roller = scene.narrator.everyone.get(first.check.fighter)
    drawn = height - 2 - len(results) >= 3 and room >= 52 and roller and scene.knows(roller, ABILITIES)
    rows = _dice(scene, first) if drawn else [_summed(scene, first, room)]
    means = scene.say(Named(first.table, first.ability)) if first.table and first.ability else first.what
    edge = "good" if first.check.critical else "alert" if first.check.fumble else "edge"
    rows += results
    more = scene.hint("log_back", "the rest") if len(rows) > height - 2 else None
    return pane(scene.say(Who(first.check.fighter)), rows, width, height, means, more or None, edge)


def _summed(scene: ZonesScene, checked: Checked, width: int) -> Line:
    """The total and the verdict stay, where the dice have no room."""
    whole = scene.say([checked.summed(), checked.verdict()])
    brief = scene.say([Span(str(checked.check.total), "strong"), checked.verdict()])
    return whole if width_of(whole) <= width else brief


def _dice(scene: ZonesScene, checked: Checked) -> Block:
    """The two dice as boxes, the High Roll's in colour."""
    check, boxes = checked.check, []
    high = check.faces.index(check.high_roll)
    for place, (name, size) in enumerate(zip(attributes_of(check.pair), checked.sizes, strict=True)):
        edge = "attack" if place == high and checked.table else "dim"
        box = [
            line(Styled(f"╭{f' {name.upper()} ':─^{_DIE_WIDTH - 2}}╮", edge)),
            line(
                Styled("│", edge),
                Styled(f"{check.faces[place]:^{_DIE_WIDTH - 2}}", "strong"),
                Styled("│", edge),
            ),
            line(Styled(f"╰{f' d{size} ':─^{_DIE_WIDTH - 2}}╯", edge)),
        ]
        boxes.append(box)
    extras = [(check.modifier, ""), (check.bond, " bond")]
    added = "".join(f" {signed(number)[0]} {abs(number)}{why}" for number, why in extras if number)
    total = line(f"{added} = ", Styled(str(check.total), "strong"), scene.say(checked.verdict()))
    return beside(boxes[0], [line("   "), line(" + "), line("   ")], boxes[1], [[], total, []])


def _results(scene: ZonesScene, events: Sequence[Event], width: int) -> list[Line]:
    """A row to a target, and then whatever else followed."""
    aims: dict[str, tuple[Aimed, Struck | None]] = {}
    marks: dict[str, list[Styled]] = {}
    rest: list[Line] = []
    for event in events:
        match event:
            case Struck(aimed=Aimed() as aimed):
                aims[event.fighter] = (aimed, event)
            case Aimed():
                aims[event.fighter] = (event, None)
            case Afflicted() | Sealed() | Fell() if event.fighter in aims:
                marks.setdefault(event.fighter, []).append(_mark(event))
            case _ if not isinstance(event, Checked):
                rest += wrap(scene.narrator.line(event), width, indent=2)
    lead = min(max((width_of(scene.say(Who(id))) for id in aims), default=0), width // 3)
    rows: list[Line] = []
    for detail in (3, 2, 1, 0):
        rows = [
            join(" ", [fit(scene.say(Who(id)), lead), _outcome(scene, *aim, detail), *marks.get(id, ())])
            for id, aim in aims.items()
        ]
        if all(width_of(row) <= width for row in rows):
            break
    return rows + rest


def _mark(event: Afflicted | Sealed | Fell) -> Styled:
    if isinstance(event, Afflicted):
        return Styled(event.status, "status strong")
    return Styled(f"⊘{event.part} {event.turns}" if isinstance(event, Sealed) else "FALLS", "alert")


def _outcome(scene: ZonesScene, aimed: Aimed, blow: Struck | None, detail: int) -> Line:
    """As the detail falls from 3 to 0, the defense goes, then the damage's sum, then the affinity."""
    defense = Span(f"{DEFENSE_NAMES[aimed.against]} {aimed.defense:<2} ", "dim")
    said = scene.say(Secret(aimed.fighter, defense, known=DEFENSES)) if detail > 2 else []
    said.append(Styled("HIT ", "attack strong") if aimed.hit else Styled("MISS", "defense strong"))
    if blow and blow.affinity == "absorbing":
        return line(said, Styled(f"absorbs {blow.base} {blow.type}", "good"))
    if blow:
        said += scene.say([blow.working() if detail > 1 else "", blow.damage(), blow.why() if detail else ""])
    return said
