"""A token is made with one tap, and its secret cannot be brought back."""

from journal.models import Token
from journal.models.tokens import digest_of


def test_a_token_is_shown_once(phone):
    page = phone.page
    phone.open("/account/")
    phone.tap("API tokens", "link")
    page.get_by_label("Which program is it for?").fill("Dashboard")
    phone.tap("Make a token")
    secret = page.get_by_label("The new token").input_value()
    assert Token.objects.get().digest == digest_of(secret)
    phone.tap("Done", "link")
    phone.sees("It can only read.")
    page.go_back()
    phone.sees("It can only read.")
    assert secret not in page.content()
    page.reload()
    phone.tap("Revoke")
    phone.sees("That token no longer works.")
    assert not Token.objects.exists()
