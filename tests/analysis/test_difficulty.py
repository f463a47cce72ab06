from collections import Counter

import pytest

from tests.analysis.support import duel
from tracker.analysis.assessment import RATE, Assessment
from tracker.analysis.difficulty import grade
from tracker.analysis.loading import fight_in
from tracker.analysis.runs import Runner
from tracker.analysis.simulator import Simulator
from tracker.analysis.tally import Tally
from tracker.analysis.verdict import headline
from tracker.engine.core.plan import PLAIN, PartyPlan


def quick_look(campaign, path):
    assessment = Assessment(Simulator(fight_in(path, campaign)[0], 0))
    list(assessment.play(Runner(), with_plan=False, quick=True))
    return assessment.plain


def won(times):
    return Tally(200, endings=Counter(party=times, enemies=200 - times), rounds=Counter({5: 50, 6: 150}))


@pytest.mark.parametrize(
    ("plan", "wins", "line"),
    [
        (None, 0, "Hard: the party wins 55% (48–62%), in about 6 rounds"),
        (PLAIN, 110, "Hard: the party wins 55%, with a plan or without"),
        (PartyPlan(("Rat", "Ox")), 182, "Hard to Easy: 55% played plainly, 91% with a plan: Rat first"),
        (PartyPlan(heals_below=0), 120, "Hard: 55% played plainly, 60% with a plan: do not heal"),
        (PartyPlan(("Rat",)), 50, "Hard: 55% played plainly, 25% with a plan"),
    ],
)
def test_it_is_said_in_a_line(plan, wins, line):
    assert headline(Assessment(None, "done", won(110), plan, plan and won(wins))) == line


@pytest.mark.parametrize(
    ("mine", "theirs", "word"),
    [("1-30", "1-2", "Easy"), ("1-6", "1-6", "Hard"), ("1-3", "1-9", "Deadly"), ("1", "2", "Hopeless")],
)
def test_the_word_follows_the_win_rate_and_a_quick_look_stops_once_it_is_sure(campaign, mine, theirs, word):
    tally = quick_look(campaign, duel(campaign, f"slash {mine}", f"slash {theirs}", {"hp": 1}, {"hp": 1}))
    assert grade(tally) == word and 20 <= tally.fights < RATE.most


def test_a_long_fight_is_played_fewer_times():
    def fights(effort):
        return RATE.fights_like(Tally(fights=1, effort=effort))

    assert [fights(1), fights(RATE.effort // 400), fights(RATE.effort)] == [1000, 400, 100]
