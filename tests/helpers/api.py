"""A program that uses the API with a member's token."""

from django.test import Client

from journal.models import Token
from journal.models.fields import new_uid


class Program:
    def __init__(self, table, *, can_write=True, user=None, **options):
        membership = table.group.memberships.get(user=user or table.owner)
        self.token = Token(membership=membership, name=new_uid(), can_write=can_write, **options)
        self.secret = self.token.issue()
        headers = {"Authorization": f"Bearer {self.secret}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path):
        response = self.client.get(path)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, path, body, **options):
        return self.client.post(path, body, "application/json", **options)

    def log(self, sides, game="Azul", **fields):
        return self.post("/api/plays/", {"game": game, "sides": sides, **fields})

    def logged(self, sides, **fields):
        response = self.log(sides, **fields)
        assert response.status_code == 201, response.text
        return response.json()

    def correct(self, uid, **fields):
        return self.client.patch(f"/api/plays/{uid}/", fields, "application/json")

    def corrected(self, uid, **fields):
        response = self.correct(uid, **fields)
        assert response.status_code == 200, response.text
        return response.json()


def side(names, score=None, **fields):
    """Its names are "Dev", a team's "Dev+Kit", or a guest's "?Ash"."""
    seats = [{"guest": n[1:]} if n.startswith("?") else {"player": n} for n in names.split("+")]
    return {"seats": seats, "score": score, **fields}


def result(play):
    """Each side's score and whether it won, by its names."""
    return {
        "+".join(seat["name"] for seat in each["seats"]): (each["score"], each["won"])
        for each in play["sides"]
    }


def fault(response):
    """The status, and the field that the first error names."""
    assert response["Content-Type"].startswith("application/json")
    error = response.json()["errors"][0]
    assert error["message"]
    return response.status_code, error["field"]


TWO = [side("Dev", 10), side("Mara", 12)]
FACTS = {
    "date": "2025-03-01",
    "time": "19:30",
    "place": "The club",
    "minutes": 45,
    "rounds": 3,
    "scenarios": ["North; cold", "South"],
    "campaign": "Winter",
    "expansions": ["Tiles, more", "Glass"],
    "tags": ["Cup, 2025"],
    "notes": "Close.",
    "in_stats": False,
}


def names_in(value):
    if isinstance(value, list):
        return sorted(map(names_in, value))
    return value["name"] if isinstance(value, dict) else value
