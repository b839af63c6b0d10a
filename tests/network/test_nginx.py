"""The public address, through a real nginx on loopback that runs deploy/nginx.conf."""

import http.client
import re
import socket
import ssl
import subprocess
import time
from contextlib import closing, contextmanager, suppress

import pytest
import trustme
from PIL import Image

from tests.helpers.markup import words
from tests.helpers.paths import ROOT
from tests.helpers.servers import PASSWORD, RemotePad, Server, Stream, Visitor, migrated
from tests.helpers.tables import picture

AUTHORITY = trustme.CA()
_FRAME = """daemon off; master_process off; pid {0}/pid; error_log {0}/log; events {{}}
http {{ access_log off; client_body_temp_path {0}/body; proxy_temp_path {0}/proxy;
fastcgi_temp_path {0}/f; uwsgi_temp_path {0}/u; scgi_temp_path {0}/s; {1} }}"""


class Outsider(Visitor):
    """It comes through the proxy, from an address of its own."""

    sender = "127.0.0.2"

    def connect(self):
        context = ssl.create_default_context()
        AUTHORITY.configure_trust(context)
        source = (self.sender, 0)
        return http.client.HTTPSConnection(
            "localhost", self.port, context=context, source_address=source
        )

    def post(self, path, /, headers=(), **fields):
        return super().post(
            path, {"Origin": f"https://localhost:{self.port}", **dict(headers)}, **fields
        )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, target, authority=AUTHORITY, change=("", "")):
    port = free_port()
    folder = folder / f"nginx-{port}"
    folder.mkdir()
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(folder / "pem")
    site = (ROOT / "deploy/nginx.conf").read_text().replace(*change)
    site = site[site.rindex("server {") :].replace("listen 443", f"listen 127.0.0.1:{port}")
    site = re.sub(r"/etc/ssl/\S+pem", f"{folder}/pem", site.replace(":8000", f":{target}"))
    (folder / "conf").write_text(_FRAME.format(folder, site))
    with subprocess.Popen(["nginx", "-e", folder / "log", "-c", folder / "conf"]) as process:
        try:
            while process.poll() is None and not _is_listening(port):
                time.sleep(0.02)
            yield port
        finally:
            process.terminate()


def _is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@pytest.fixture
def host(tmp_path, monkeypatch):
    AUTHORITY.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("no_proxy", "*")
    with Server(migrated(tmp_path / "data"), "serve") as server:
        host = Visitor.first_at(server)
        host.post("/server/", current=PASSWORD)
        yield host


def check(host, port):
    assert host.post("/server/outside/", public_url=f" LocalHost:{port}/ ").status == 302
    return host.read("/server/")


def test_the_check_tells_each_fault_from_an_address_that_works(host, tmp_path):
    assert "Nothing answers at" in check(host, free_port())
    for options, verdict in (
        ({"authority": trustme.CA()}, "a certificate that is not trusted"),
        ({"change": ("location / {", "location / { return 200 ok;")}, "does not lead to this"),
        ({"change": ("proxy_set_header Host", "#")}, "must pass on the Host header"),
        ({"change": ("proxy_set_header X-Forwarded-For", "#")}, "must pass on the Host header"),
    ):
        with nginx(tmp_path, host.port, **options) as port:
            page = check(host, port)
        assert verdict in page
        assert "Links keep the home address" in page
    with nginx(tmp_path, host.port) as port:
        page = check(host, port)
    assert f"https://localhost:{port} leads to this server." in page
    assert f"caddy reverse-proxy --from localhost:{port} --to 127.0.0.1:{host.port}" in page
    assert "Links keep the home address" not in page


def test_one_game_is_scored_from_outside_and_at_home_and_outlasts_the_proxy(host, tmp_path):
    with nginx(tmp_path, host.port) as port:
        check(host, port)
        away = Outsider(port).enter("/signin/", username="Dev", password=PASSWORD)
        pad = RemotePad.start(host, "Azul", ["Dev", "Mara"])
        with closing(Stream(away, pad.path)) as stream:
            stream.next()
            pad.write(f"{pad.sides[0]}:total", "41")
            assert "41" in str(stream.next()["cells"])
        photo = picture(Image.effect_noise((2000, 1500), 90))
        assert photo.size > 1_100_000  # It is more than nginx takes by default.
        assert away.post(f"{pad.play_path}photos/", photo=photo).status == 201
    pad.write(f"{pad.sides[1]}:total", "38")
    assert host.post(f"{pad.path}invite/").json()["url"].startswith("http://127.0.0.1")


def test_a_stranger_gets_nothing_with_a_caught_cookie_or_made_up_headers(host, tmp_path):
    pad = RemotePad.start(host, "Azul", ["Dev", "Mara"])
    with nginx(tmp_path, host.port) as port:
        check(host, port)
        lies = {"Host": f"127.0.0.1:{host.port}", "X-Forwarded-Proto": "http"}
        for headers in ({}, lies):
            for path in ("/", "/server/", f"{pad.path}state/"):
                answer = Outsider(port, host.cookies).get(path, headers)
                assert answer.headers["Location"].startswith("/signin/?next=")
        with closing(Stream(Outsider(port, host.cookies), pad.path)) as stream:
            assert stream.response.status == 204
        large = picture(Image.effect_noise((2000, 1500), 90))
        refused = Outsider(port, host.cookies).post(f"{pad.play_path}photos/", photo=large)
        assert refused.status == 302

        stranger = Outsider(port, host.cookies)
        for number in range(11):
            lie = {"X-Forwarded-For": f"10.0.0.{number}"}
            answer = stranger.post("/signin/", lie, username="Dev", password="wrong")
        assert "Too many tries" in words(answer)
        member = Outsider(port)
        member.sender = "127.0.0.3"
        member.enter("/signin/", username="Dev", password=PASSWORD)
    assert "What are we playing?" in host.read("/")
