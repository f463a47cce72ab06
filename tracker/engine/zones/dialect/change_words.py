"""The read-back of a change to a stat."""

from tracker.engine.effects.grammar.amounts import times
from tracker.engine.effects.readback import Writer
from tracker.engine.effects.syntax import (
    is_negative,
)
from tracker.engine.zones.dialect.syntax import (
    AFFINITY_STATS,
    ALL_ACTIONS,
    ALL_HEALING,
    ANY_NUMBER,
    CHOSEN,
    LOST_AFFINITY_STATS,
    Change,
)

_AFFINITIES = {
    "vulnerable": "Vulnerability",
    "resistant": "Resistance",
    "immune": "Immunity",
    "absorbing": "Absorption",
}


_FIXED = {
    "critical pairs": "scores a critical on any pair but a fumble",
    "no high roll": "adds no HR",
    "untargetable": "cannot be targeted",
    "flying": "is Flying",
    "grounded": "cannot fly",
    "reaches flying": "can target flying creatures",
    "misses flying": "cannot target flying creatures",
    "must target": "must include the giver among its targets",
}


def change_in_words(writer: Writer, node: Change) -> str:
    """What follows its subject."""
    return _FIXED.get(node.stat) or _of_a_word(writer, node) or _of_a_number(writer, node)


def _of_a_word(writer: Writer, node: Change) -> str:
    kind = {"all": "all damage", CHOSEN: "the chosen type"}.get(node.word, f"{node.word} damage")
    match node.stat:
        case "neutral":
            return "loses all Affinities" if node.word == "all" else f"loses any Affinity to {kind}"
        case stat if stat in AFFINITY_STATS:
            return f"gains {_AFFINITIES[stat]} to {kind}"
        case stat if stat in LOST_AFFINITY_STATS:
            return f"loses {_AFFINITIES[stat.removeprefix('not ')]} to {kind}"
        case "status immunity":
            return f"cannot suffer {writer.status(node.status or '')}"
        case "no recovery":
            return f"cannot recover from {writer.status(node.status or '')}"
        case "ignores":
            return f"ignores {_AFFINITIES[node.word]}"
        case "type":
            return f"converts its damage into {kind if node.word == CHOSEN else node.word}"
        case "against":
            return f"rolls against {node.word.title()}"
        case "unusable":
            return "cannot do it to that target" if node.word else "cannot do it"
    return ""


def _of_a_number(writer: Writer, node: Change) -> str:
    down = is_negative(node.amount)
    size, defense = times(-1, node.amount) if down else node.amount, node.word.title()
    match node.stat:
        case "dealt" | "taken":
            verb = "deals" if node.stat == "dealt" else "takes"
            return f"{verb} {writer.number(size)} {'less' if down else 'extra'} damage"
        case "dealt percent" | "taken percent":
            whole = 100 + node.amount if isinstance(node.amount, int) else 100
            share = {0: "no", 50: "half", 200: "double"}.get(whole, f"{whole}%")
            return f"{'deals' if node.stat == 'dealt percent' else 'takes'} {share} damage"
        case "defense at least" | "defense fixed":
            least = "at least " if node.stat == "defense at least" else ""
            return f"treats {defense} as {least}{writer.number(size)}"
        case "die size":
            which = "the chosen Attribute" if node.word == CHOSEN else node.word.upper()
            return f"treats {which} as if it were {size} die size {'lower' if down else 'higher'}"
        case "multi":
            return f"can aim at {'any number of' if size == ANY_NUMBER else f'up to {size}'} targets"
        case "more targets":
            return "can aim at 1 more target, up to 3"
        case "actions" if down and size == ALL_ACTIONS:
            return "cannot act"
        case "actions":
            return f"performs {size} {'fewer' if down else 'extra'} action each turn"
        case "healing" if size == ALL_HEALING:
            return "cannot recover HP"
        case "healing":
            return f"recovers {writer.number(size)} {'less' if down else 'extra'} HP when healed"
    what = {
        "check": "all checks",
        "check against": "checks against it",
        "cost": "the MP cost",
        "maximum": f"maximum {node.word.upper()}",
    }.get(node.stat, defense)
    return f"gains {'-' if down else '+'}{writer.number(size)} to {what}"
