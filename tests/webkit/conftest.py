"""WebKitGTK, the engine of every iPhone, at the real server."""

import pytest
from django.conf import settings

from tests.helpers.browser.phones import HOST
from tests.helpers.browser.site import running_site, site, static_folder
from tests.webkit.homes import Home
from tests.webkit.phones import running_webkit

__all__ = ["running_site", "site", "static_folder"]  # Fixtures, which pytest finds here.


@pytest.fixture(autouse=True)
def _reach_the_driver_directly(monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")


@pytest.fixture
def webkit(site, table, tmp_path):
    """Signed in to `table`, on plain http."""
    with running_webkit(tmp_path / "profile", f"http://{HOST}:{site.port}") as webkit:
        webkit.open("/signin/")
        name = settings.SESSION_COOKIE_NAME
        webkit.driver.add_cookie({"name": name, "value": table.client.cookies[name].value})
        yield webkit


@pytest.fixture(params=["http", "https"])
def home(request, tmp_path):
    return Home(request.param, tmp_path)
