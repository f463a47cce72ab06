import pytest

from tests.recorded.record import LOGS, log_of
from tests.support import shipped_encounters


@pytest.mark.parametrize("encounter", shipped_encounters(), ids=lambda path: path.stem)
def test_a_shipped_encounter_plays_as_it_was_recorded(encounter):
    assert log_of(encounter).splitlines() == (LOGS / f"{encounter.stem}.txt").read_text("utf-8").splitlines()
