import pytest

from tests.helpers.api import Program


@pytest.fixture
def program(table):
    return Program(table)
