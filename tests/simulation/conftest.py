"""Each league is played once, for all the tests that read it."""

import pytest

from tests.simulation.league import play_league


@pytest.fixture(scope="session")
def barrenia_league():
    return list(play_league("barrenia", seeds=range(1)))


@pytest.fixture(scope="session")
def kaiju_league():
    return list(play_league("kaiju", seeds=range(5)))


@pytest.fixture(params=["barrenia", "kaiju"])
def league(request):
    return request.getfixturevalue(f"{request.param}_league")
