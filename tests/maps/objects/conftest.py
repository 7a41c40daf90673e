import pytest

from tests.maps.objects.game import Game


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)
