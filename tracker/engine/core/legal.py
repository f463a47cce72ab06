"""What a fighter may do now, with its targets and, as data, why not.

Each system's legal.py lists its own actions, from the same checks by which its commands refuse.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2s
from typing import Any, NamedTuple

from tracker.engine.core.battle import Battle, F
from tracker.engine.core.content.linker import Linker
from tracker.engine.core.content.models import Content
from tracker.engine.core.errors import FileError, Reason
from tracker.engine.core.limits import MAX_ITEMS
from tracker.engine.core.narrator import Event, Narrator, Span, Who, Words
from tracker.engine.core.owning import owned_ids
from tracker.engine.core.params import quote
from tracker.engine.core.state import Fighter
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import fold

#: The word of a command that is left for whoever takes the action to fill in.
TARGET = "{target}"

#: It holds a player back. The GM's commands work out of turn.
NOT_YOUR_TURN = Reason("turn", "It is someone else's turn.", "not its turn")
NO_TARGET = Reason("target", "There is nobody to aim it at.", "no target")


class LegalAction(NamedTuple):
    #: Its sort, which is mostly its command's name: "play", "attack", "pick".
    kind: str
    #: What a button calls it: the card's or the ability's name.
    name: str
    #: Its command. With TARGET among them, it takes from 1 to `max_targets` of `targets`.
    words: tuple[str, ...]
    #: In the order of the roster, as a ranking would give away what it was based on.
    targets: Sequence[Fighter] = ()
    max_targets: int = 1
    blocked_by: Reason | None = None
    #: Such as "2 Light" or "10 MP".
    cost: str = ""
    detail: str = ""
    #: The table and id of the content that it uses.
    entry: tuple[str, str] | None = None
    #: For a real die, its lowest and highest face. The face may follow the command, or the app rolls.
    faces: tuple[int, int] | None = None
    #: For a change of gear: the slot, and how many of the entry are in it now.
    worn: tuple[str, int] | None = None

    @property
    def command(self) -> str:
        return " ".join(self.words)

    @property
    def key(self) -> str:
        """What a seat names it by. Its wording counts, as `pick 1` can come to mean something else."""
        return blake2s(f"{self.command}\n{self.name}\n{self.detail}".encode(), digest_size=8).hexdigest()

    def line(self, targets: Sequence[Fighter] = (), face: int | None = None) -> str:
        """The command that takes it."""
        letters = ",".join(target.letter for target in targets)
        words = [letters if word == TARGET else word for word in self.words]
        return " ".join(words if face is None else [*words, str(face)])

    def report(self, name_of: Callable[[Fighter], str]) -> dict[str, Any]:
        """As JSON, with the targets as its audience knows them."""
        return {
            "kind": self.kind,
            "name": self.name,
            "command": self.command,
            "targets": [name_of(target) for target in self.targets],
            "max_targets": self.max_targets if TARGET in self.words else 0,
            "why_not": self.blocked_by.text if self.blocked_by else None,
            "blocked_by": self.blocked_by.kind if self.blocked_by else None,
            "cost": self.cost,
            "detail": self.detail,
            "faces": list(self.faces) if self.faces else None,
        }


class GearRule(NamedTuple):
    """What a player may put in one of the slots that `equip` changes. The GM is not held to it."""

    #: Called with the content and an entry.
    describe: Callable[[Any, Any], str] = lambda content, entry: entry.description
    least: int = 0
    most: int = MAX_ITEMS
    copies: bool = False


@tagged("seat_moved")
class SeatMoved(Event):
    """Opens a step that a player took from their seat."""

    fighter: str
    #: The id that the seat gave the move.
    move: str
    action: str

    def tell(self) -> Words:
        return [Span("From ", "dim"), Who(self.fighter), Span(f"'s seat: {self.action}", "dim")]

    def for_gm_only(self) -> bool:
        return True


def legal_actions(battle: Battle[F], fighter: F, narrator: Narrator | None = None) -> list[LegalAction]:
    """The answers to its open question, and then all that it has.

    With the narrator of a seat, whoever is out of that seat's sight is left out.
    """
    narrator = narrator or battle.narrator()
    actions = list(_answers(battle, fighter, narrator))
    halt = _halt(battle)
    for action in battle.system.actions(battle, fighter):
        if action.kind == "accept":  # an offer's text can name a fighter
            if (detail := narrator.rename(action.detail)) is None:
                continue
            action = action._replace(detail=detail)
        targets = tuple(filter(narrator.sees, action.targets))
        unaimed = NO_TARGET if TARGET in action.words and not targets else None
        actions.append(action._replace(targets=targets, blocked_by=halt or action.blocked_by or unaimed))
    if battle.fight.phase == "setup" and not battle.fight.result and fighter.side == "party":
        actions += (
            one for slot in battle.system.fighter.GEAR for one in _gear_changes(battle, fighter, slot)
        )
    return actions


def word_for(battle: Battle[F], fighter: F) -> str:
    """A fighter as a word of a command: its name, unless that would be read as something else."""
    taken = {TARGET, *(other.letter for other in battle.fighters if other is not fighter)}
    return fighter.letter if fold(fighter.name) in taken else quote(fighter.name)


def _halt(battle: Battle[F]) -> Reason | None:
    """What keeps everyone from acting."""
    fight = battle.fight
    if fight.question:
        return Reason("question", "A question has to be answered first.", "a question is open")
    if fight.result:
        return Reason("over", "The fight is over.", "the fight is over")
    if fight.phase == "setup":
        return Reason("setup", "The fight has not started.", "not started")
    return None


def _answers(battle: Battle[F], fighter: F, narrator: Narrator) -> Iterator[LegalAction]:
    question = battle.fight.question
    if not question or question.fighter != fighter.id or question.kind in battle.system.rulings:
        return
    if question.faces:
        yield LegalAction("roll", "Roll", ("roll", word_for(battle, fighter)), faces=question.faces)
    for number, option in enumerate(question.options, 1):
        if name := narrator.rename(option.label):
            yield LegalAction(
                "pick", name, ("pick", str(number)), detail=narrator.rename(option.detail) or ""
            )


def _gear_changes(battle: Battle[F], fighter: F, slot: str) -> Iterator[LegalAction]:
    """To put on or take off one thing, of those that it has and those that the party owns."""
    spec, rule = battle.system.fighter, battle.system.gear_rules.get(slot, GearRule())
    table, several = spec.gear_table(slot), spec.holds_several(slot)
    roster = battle.content.roster
    # A clash fighter's own `deck` is the draw pile, which is whole until the fight starts.
    worn = _ids_in(fighter if hasattr(fighter, slot) else roster[fighter.origin], slot)
    written = _ids_in(roster[fighter.origin if fighter.first_origin is None else fighter.first_origin], slot)
    full = Reason("full", f"It holds {rule.most}. Take one out first.", "full")
    # What it started with comes first, so that no row moves as things go on and off.
    ids = sorted(dict.fromkeys([*owned_ids(battle, table), *worn]), key=lambda id: id not in written)
    content = _with_entries(battle, table, ids)
    equip = ("equip", word_for(battle, fighter), slot)
    for id in filter(content.table(table).__contains__, ids):
        entry = content.table(table)[id]
        change = LegalAction(
            "equip",
            entry.name,
            equip,
            detail=rule.describe(content, entry),
            entry=(table, id),
            worn=(slot, worn.count(id)),
        )
        if id in worn:
            rest = [*worn]
            rest.remove(id)
            needed = Reason("needed", "Choose another in its place.") if len(rest) < rule.least else None
            yield change._replace(kind="unequip", words=(*equip, *map(quote, rest)), blocked_by=needed)
        if id not in worn or rule.copies:
            more = [*worn, id] if several else [id]
            blocked_by = full if len(more) > rule.most else None
            yield change._replace(words=(*equip, *map(quote, more)), blocked_by=blocked_by)


def _ids_in(holder: object, slot: str) -> list[str]:
    value = getattr(holder, slot)
    return [value] if isinstance(value, str) else list(value or ())


def _with_entries(battle: Battle[F], table: str, ids: list[str]) -> Content:
    """The fight's content, and those of the ids that its library still has. The fight is not changed."""
    content = battle.content
    for id in ids:
        if id not in content.table(table):
            with suppress(ValueError, FileError):
                linker = Linker(battle.load_library(), content)
                linker.resolve(table, id)
                content = linker.finish()
    return content
