import pytest


@pytest.fixture
def starter(copy):
    return copy("starter")
