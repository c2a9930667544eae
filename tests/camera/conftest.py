import pytest

from tests.camera.matches import third_turn


@pytest.fixture
def match():
    return third_turn()
