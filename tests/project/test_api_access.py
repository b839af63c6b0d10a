"""Walks every route of the API as each kind of sender. A route with no rule here fails."""

import pytest
from django.db import transaction
from django.test import Client

from journal.models import User
from tests.helpers.api import Program, fault, side
from tests.helpers.tables import Table, picture

NO_TOKEN = {"nobody": 401, "signed in": 401, "revoked": 401, "made up": 401}
READS = {"read-only": 200, "member": 200, "elsewhere": 200}  # Each reads their own journal.
RULES = {
    "get /api/plays/": READS,
    "get /api/nights/": READS,
    "get /api/games/": READS,
    "get /api/players/": READS,
    "get /api/figures/": READS,
    "post /api/arboretum/score/": READS,
    "get /api/plays/{id}/": {"read-only": 200, "member": 200, "elsewhere": 404},
    "post /api/plays/": {"read-only": 403, "member": 201, "elsewhere": 201},
    "patch /api/plays/{id}/": {"read-only": 403, "member": 200, "elsewhere": 404},
    "delete /api/plays/{id}/": {"read-only": 403, "member": 204, "elsewhere": 404},
    "post /api/plays/{id}/photos/": {"read-only": 403, "member": 201, "elsewhere": 404},
}
BODIES = {
    "post /api/plays/": {"game": "Go", "sides": [side("Dev")]},
    "patch /api/plays/{id}/": {"notes": "Close"},
    "post /api/arboretum/score/": {"players": [{"grid": "", "hand": ""}]},
}


@pytest.fixture
def senders(table):
    """The token from elsewhere is the owner's own, but for their other journal."""
    other = Table("Outsider")
    other.group.admit(table.owner)
    revoked = Program(table)
    revoked.token.delete()
    member = table.group.admit(User.objects.create_user("Mara")).user
    return {
        "nobody": Client(),
        "signed in": table.client,
        "revoked": revoked.client,
        "made up": Client(headers={"Authorization": "Bearer tn_é"}),
        "read-only": Program(table, can_write=False).client,
        "member": Program(table, user=member).client,
        "elsewhere": Program(other, user=table.owner).client,
    }


def send(client, route, play):
    method, path = route.format(id=play.uid).split()
    if path.endswith("/photos/"):
        return client.post(path, {"photo": picture()})
    if route in BODIES:
        return getattr(client, method)(path, BODIES[route], "application/json")
    return getattr(client, method)(path)


@pytest.mark.parametrize("route", RULES)
def test_a_route_answers_each_sender_as_its_rule_says(table, senders, route):
    play = table.play("Secret game", {"Secret player": 1})
    for name, status in (NO_TOKEN | RULES[route]).items():
        with transaction.atomic():
            response = send(senders[name], route, play)
            transaction.set_rollback(True)
        assert response.status_code == status, name
        assert "no-store" in response["Cache-Control"]
        assert not response.cookies
        if name not in ("read-only", "member"):
            assert "Secret" not in response.text
        if status == 401:
            assert fault(response) == (401, "Authorization")
            assert response["WWW-Authenticate"] == "Bearer"


def test_a_token_cannot_ask_for_its_members_other_journal(table, senders):
    for path in ("plays", "plays/any", "nights", "figures"):
        response = senders["elsewhere"].get(f"/api/{path}/?journal={table.group.uid}")
        assert fault(response) == (404, "journal")


def test_a_token_opens_no_page(senders):
    for path in ("/", "/plays/", "/account/tokens/", "/export/archive/"):
        assert senders["member"].get(path).url.startswith("/signin/")


def test_anyone_may_read_the_description_and_each_of_its_routes_has_a_rule(db, client):
    paths = client.get("/api/openapi.json").json()["paths"]
    assert {f"{method} {path}" for path in paths for method in paths[path]} == RULES.keys()
