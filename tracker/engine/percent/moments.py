"""What the rules announce and ask about. Sentences listen for these; the rules know nothing of sentences."""

from typing import Annotated, Any, NamedTuple, TypedDict

from pydantic import GetPydanticSchema

#: To whoever acts, in this order. "reach" comes for each target that is hit or helped.
ACTING = ("use", "attack", "hitting", "hit", "reach", "miss", "kill", "used")
#: To the target of an attack, in this order.
DEFENDING = ("targeted", "being hit", "when hit", "dodge", "attacked")
#: To anyone, at any time. A plain loss of HP is not "damaged".
OTHERS = (
    *("battle start", "round start", "round end", "turn start", "turn end"),
    *("damaged", "healed", "resist", "afflicted", "ally hit", "death", "ally death"),
)

#: Each may be for one damage type, skill or status alone. Those in "times" multiply: -50 halves.
STATS = {
    "pow": "POW",
    "knw": "KNW",
    "dex": "DEX",
    "max hp": "added to its maximum as it enters the fight",
    "max mp": "likewise",
    "rank": "ranks in a skill",
    "rolls": "added to every roll",
    "to hit": "added to rolls to hit",
    "dodge roll": "added to dodges",
    "resist roll": "added to rolls against statuses",
    "dc": "added to the DCs of what it inflicts",
    "sure hit": "its attacks cannot be dodged",
    "cannot dodge": "every attack hits it",
    "base": "in place of the weapon's damage: a flat amount, or a percentage of a stat",
    "bonus": "percentage points of damage (P8)",
    "boost": "the same, for an attack that has that type already",
    "dealt": "flat damage, before defenses",
    "dealt times": "multiplies its damage",
    "type": "all its damage is of one type",
    "meets": "the defense that its normal damage meets",
    "ignores": "defenses under 100 count as 100",
    "ignores armor": "the target's armor does not count",
    "harmless": "it deals no damage",
    "defense": "points added to the percentage taken (P10)",
    "defense set": "in place of its own defense; 1 more than that, so that 0 is a change too",
    "taken": "flat damage, after defenses",
    "taken times": "multiplies the damage that it takes",
    "healing": "added to the HP that it recovers",
    "healing times": "multiplies them",
    "heals": "added to the HP that it restores",
    "heals times": "multiplies them",
    "immune": "a status cannot afflict it",
    "cannot act": "it loses its turns",
    "no abilities": "it cannot use abilities",
    "must target": "its attacks have to include whoever gave it this",
    "hits": "how often it hits",
    "more hits": "added to that",
    "targets": "the most that it reaches",
    "mp price": "an ability's cost",
    "hp price": "an ability's cost in HP",
    "cost": "added to the MP that abilities cost",
    "cost times": "multiplies them",
    "cooldown": "its user's turns for which an ability is out of use",
    "uses": "how often an ability can be used in a fight",
}
#: Those of which more is worse for whoever has it.
BAD_STATS = (
    *("defense", "defense set", "taken", "taken times", "cannot dodge", "cannot act", "no abilities"),
    *("must target", "harmless", "cost", "cost times"),
)


class ActionDetails(TypedDict, total=False):
    """What is being done, as the `action` of a moment or a question. It is plain data, for a save."""

    by: str
    targets: list[str]
    ability: str
    #: True for an ability that is not an attack.
    helps: bool
    #: True for a counterattack or the like, which leads to no other.
    free: bool
    #: The name of what gives it that, and the percentage of its usual damage that it deals.
    given_by: str
    share: int
    #: For an attack: its weapon unless it counts as unarmed, its skill, its stat and its damage types.
    weapon: str
    skill: str
    stat: str
    types: list[str]


#: In a task it is saved as the plain table that it is.
StoredAction = Annotated[ActionDetails, GetPydanticSchema(lambda _, schema_of: schema_of(dict[str, Any]))]


class Foreseen(NamedTuple):
    """Something that a sentence would do to a fighter, were its moment to come now."""

    label: str
    chance: float
    fighter: str
    #: "damage", "hp", "mp", "ward", "status", "cure", "attack", "effect", or one of STATS.
    what: str
    amount: int = 0
    #: Its damage type, its status or the like, as a Modifier's.
    qualifiers: tuple[str, ...] = ()
    lasts: str = ""
