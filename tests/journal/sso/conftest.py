import pytest

from tests.helpers.sso.provider import running_provider, turn_on


@pytest.fixture(scope="session")
def shared_provider():
    with running_provider("http://testserver", "https://games.example") as provider:
        yield provider


@pytest.fixture
def provider(shared_provider, settings):
    turn_on(settings, shared_provider.issuer)
    return shared_provider
