import pytest
from hypothesis import settings

from tests.tables import Table

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def table(db):
    return Table("Dev")
