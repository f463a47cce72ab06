"""How hard a fight is, in a word."""

from tracker.analysis.tally import Tally

#: The least win rate that earns each word.
GRADES = {"Easy": 0.85, "Fair": 0.7, "Hard": 0.3, "Deadly": 0.05, "Hopeless": 0.0}
STALEMATE = "Stalemate"


def grade(tally: Tally) -> str:
    return STALEMATE if 2 * tally.endings["endless"] > tally.fights else _grade_of(tally.win_rate)


def settles_the_grade(tally: Tally) -> bool:
    """Whether the whole interval of its win rate has one word."""
    low, high = tally.win_interval
    return _grade_of(low) == _grade_of(high)


def _grade_of(win_rate: float) -> str:
    return next(word for word, least in GRADES.items() if round(win_rate, 2) >= least)
