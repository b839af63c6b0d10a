"""A test client's trips to the provider and back."""

from urllib.parse import urlsplit

from journal.models import ProviderIdentity
from tests.helpers.tables import PASSWORD


def answer_to(provider, leaving, **form):
    """The path that the provider sends a browser back to, after the response `leaving`."""
    url = leaving.get("Location") or leaving["Refresh"].removeprefix("0; url=")
    answer = urlsplit(provider.answer(url, **form))
    return f"{answer.path}?{answer.query}"


def round_trip(provider, client, path, subject):
    return client.get(answer_to(provider, client.get(path), subject=subject))


def start_linking(client, password=PASSWORD):
    return client.post("/account/sso/", {"current": password})


def linked(provider, user, subject):
    return ProviderIdentity.objects.create(user=user, issuer=provider.issuer, subject=subject)


def signed_in_as(client):
    page = client.get("/account/")
    return page.context["user"].username if page.status_code == 200 else None
