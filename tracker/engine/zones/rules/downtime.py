"""Between fights: bonds, rest, scenes, and the end of a game session with its XP."""

from typing import TYPE_CHECKING

from tracker.engine.core.agenda import Task
from tracker.engine.core.events import Did, Note
from tracker.engine.core.limits import MAX_NOTES_LENGTH
from tracker.engine.core.state import Option
from tracker.engine.core.tagged import tagged
from tracker.engine.core.words import fold
from tracker.engine.zones.content.fighters import HIGHEST_LEVEL, STRONGEST_BOND
from tracker.engine.zones.creation import grow
from tracker.engine.zones.rules import companions, conditions, stress
from tracker.engine.zones.rules.counters import gain, pay
from tracker.engine.zones.state import Bond, ZonesFighter

if TYPE_CHECKING:
    from tracker.engine.zones.battle import ZonesBattle

SCENES_IN_A_SESSION = 3
XP_FOR_A_LEVEL = 10
WARM = ("positive", "admiration", "loyalty", "affection")
COLD = ("negative", "inferiority", "mistrust", "hatred")
_OPPOSITES = dict(zip(WARM[1:] + COLD[1:], COLD[1:] + WARM[1:], strict=True))


def begin(battle: "ZonesBattle") -> None:
    """Checks that there is time to spare. After this, nobody's getting up reopens a finished fight."""
    fight = battle.fight
    if fight.question:
        battle.require_play()
    if battle.under_way:
        battle.forbid("That is done between fights.")
    elif fight.result:
        fight.result.by_fall, fight.result.shelved = False, []


def bond_with(fighter: ZonesFighter, name: str) -> Bond | None:
    return next((bond for bond in fighter.bonds if fold(bond.name) == fold(name)), None)


def strengthen(battle: "ZonesBattle", fighter: ZonesFighter, name: str, feeling: str) -> None:
    """Adds 1 to a bond, or forms it. A warm feeling takes away a point of Stress."""
    if not (bond := bond_with(fighter, name)):
        fighter.bonds.append(bond := Bond(name, 0))
    opposite = _OPPOSITES.get(feeling)
    if opposite in bond.feelings:  # B21
        bond.feelings[bond.feelings.index(opposite)] = feeling
        battle.emit(Did(fighter.id, f"feels {feeling} for {bond.name}, in place of {opposite}"))
        return
    if bond.strength >= STRONGEST_BOND:
        battle.forbid(f"{fighter.name}'s bond with {bond.name} is at its strongest, {STRONGEST_BOND}.")
    bond.strength = min(STRONGEST_BOND, bond.strength + 1)
    if feeling not in (WARM[0], COLD[0], *bond.feelings):
        bond.feelings.append(feeling)
    battle.emit(Did(fighter.id, f"has a bond of strength {bond.strength} with {bond.name} ({feeling})"))
    if feeling in WARM and fighter.stress and not fighter.retired:
        stress.add_stress(battle, fighter, -1, "for the bond")


def rest(battle: "ZonesBattle", fighter: ZonesFighter) -> None:
    was_out = not fighter.hp
    fighter.hp, fighter.mp = fighter.max_hp, fighter.max_mp
    battle.emit(Did(fighter.id, "rests, and has full HP and MP"))
    conditions.cure(battle, fighter, ["all"])
    if was_out and battle.under_way:
        battle.rise(fighter)


def count_scene(battle: "ZonesBattle", title: str | None) -> None:
    fight = battle.fight
    fight.scenes += 1
    counted = f"Scene {fight.scenes} of {SCENES_IN_A_SESSION}"
    battle.emit(Note(f"{counted}: {title}" if title else counted, private=False, role="strong"))
    if fight.scenes >= SCENES_IN_A_SESSION:
        battle.then(EndSession([fighter.id for fighter in stress.characters(battle)]))


def questions(battle: "ZonesBattle") -> list[str]:
    party = battle.content.parties.get(battle.fight.party or "")
    return party.questions if party else []


@tagged("zones.end_session")
class EndSession(Task):
    #: The player characters who took part.
    fighters: list[str]

    def run(self, battle: "ZonesBattle") -> None:
        fight = battle.fight
        present = [battle.by_id[id] for id in self.fighters if id in battle.by_id]
        yeses = [self._says_yes(battle, fighter) for fighter in present]
        shares = {
            "taking part": fight.rules.session_xp,
            "UP spent": fight.up_spent,
            "FP spent": fight.fp_spent // max(1, len(present)),
        }
        fight.sessions += 1
        fight.scenes = fight.fp_spent = fight.up_spent = 0
        battle.emit(Note(f"Session {fight.sessions} ends", private=False, role="heading"))
        for fighter, yes in zip(present, yeses, strict=True):
            earned = shares | {"a yes": int(yes)}
            why = ", ".join(f"{xp} for {reason}" for reason, xp in earned.items() if xp)
            gain(battle, fighter, "xp", sum(earned.values()), f"({why})" if why else "")
            if fighter.xp >= XP_FOR_A_LEVEL and fighter.level < HIGHEST_LEVEL:
                grow(battle.spec_of(fighter), battle.content, fighter, "level", fighter.level + 1)
                pay(battle, fighter, "xp", XP_FOR_A_LEVEL, f"and reaches level {fighter.level}")
        companions.follow_owners(battle)
        for fighter in stress.characters(battle):
            if not fighter.fp:  # B22
                gain(battle, fighter, "fp", 1, "as the new session begins")

    def _says_yes(self, battle: "ZonesBattle", fighter: ZonesFighter) -> bool:
        asked = questions(battle)
        listed = "\n".join(["To any of these:", *asked])[:MAX_NOTES_LENGTH] if asked else ""
        options = [Option("yes", "Yes", listed), Option("no", "No", "To all of them." if asked else "")]
        prompt = f"Does {fighter.name} answer yes to any of the session's questions?"
        return battle.choose("session", prompt, options, fighter) == "yes"
