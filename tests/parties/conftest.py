import pytest

from tests.parties.crew import Crew
from tracker.engine.systems import NAMES


@pytest.fixture
def crew_of(campaign):
    crews = []

    def make(system):
        crews.append(Crew(campaign, system))
        return crews[-1]

    yield make
    for crew in crews:
        crew.tables.close()


@pytest.fixture(params=NAMES)
def crew(request, crew_of):
    """In each system."""
    return crew_of(request.param)


@pytest.fixture
def zones(crew_of):
    return crew_of("zones")


@pytest.fixture
def clash(crew_of):
    return crew_of("clash")
