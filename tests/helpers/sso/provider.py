"""Runs npm's oidc-provider on loopback, and signs in at it as a browser would."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import playwright

# oidc-provider wants Node 22, and fails on Debian 12's. Playwright brings a newer one.
_NODE = Path(playwright.__file__).parent / "driver" / "node"
CLIENT_ID = "tallynight"
CLIENT_SECRET = "a secret+with/100% punctuation:"


class Provider:
    def __init__(self, issuer):
        self.issuer = issuer
        self._browser = httpx.Client(trust_env=False, verify=False)  # It has no TLS to set up.

    def answer(self, url, **form):
        """Fills in its page as a new visitor. Returns the address that it sends them back to."""
        self._browser.cookies.clear()
        page = self._follow(self._browser.get(url))
        assert page.status_code == 200, page.text
        return self._follow(self._browser.post(page.url, data=form)).headers["Location"]

    def spoil_next_token(self, **fault):
        self._browser.post(f"{self.issuer}/spoil", json=fault).raise_for_status()

    def _follow(self, response):
        while response.is_redirect and str(response.next_request.url).startswith(f"{self.issuer}/"):
            response = self._browser.send(response.next_request)
        return response


@contextmanager
def running_provider(*origins):
    """It lets its one client be at any of `origins`."""
    client = {
        "client_id": CLIENT_ID,
        "client_secret": CLIENT_SECRET,
        "redirect_uris": [f"{origin}/sso/callback/" for origin in origins],
    }
    command = [_NODE, Path(__file__).with_suffix(".mjs"), json.dumps(client)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:
        issuer = node.stdout.readline().strip()
        assert issuer.startswith("http://127.0.0.1:"), "scripts/test installs the provider."
        try:
            yield Provider(issuer)
        finally:
            node.terminate()


def turn_on(settings, issuer):
    settings.OIDC_ISSUER, settings.OIDC_NAME = issuer, "Keyhole"
    settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET = CLIENT_ID, CLIENT_SECRET
