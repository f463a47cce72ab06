"""What things are worth to the app as it chooses, in HP."""

from tracker.engine.core.plan import PartyPlan
from tracker.engine.core.state import Fighter

FALL = 20.0
ATTACK = 9.0
STATUS = 4.0
SEAL = 7.0
#: An effect that lasts the scene, on one fighter.
LASTING = 6.0
#: For each point.
MP = 0.15
IP = 2.0
#: More than anything is worth: a Fabula or Ultima Point is for its player to spend.
POINT = 10_000.0
#: Healing is worth this much of its HP to someone who has lost half.
HEALING = 0.7
#: What the party's plan puts before all else.
CALLED_FOR = 100.0


def healing(plan: PartyPlan, amount: int, ally: Fighter) -> float:
    """The deeper the wound, the more each HP is worth."""
    missing = ally.max_hp - ally.hp
    worth = min(amount, missing) * HEALING * 2 * missing / ally.max_hp
    if ally.side != "party" or plan.heals_below is None:
        return worth
    return worth + 3 * CALLED_FOR if amount and plan.wants_healed(ally.hp, ally.max_hp) else 0
