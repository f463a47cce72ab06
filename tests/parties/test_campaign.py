"""A short run of the stress test that plays a campaign against a model of it."""

import pytest

from tests.stress import campaigns
from tracker.engine.systems import NAMES


@pytest.mark.parametrize("system", NAMES)
def test_nothing_confirmed_goes_missing_and_nothing_counts_twice(campaign, system):
    assert len(campaigns.play(campaign, system, seed=1, operations=40)) > 8
