import pytest

from tests.support.tournaments import Night


@pytest.fixture
def night(world):
    """Opens an event with rounds, which this many guests join."""
    return lambda players, **settings: Night(world, players, **settings)
