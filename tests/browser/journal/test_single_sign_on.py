import pytest

from journal.models import Link, ProviderIdentity
from tests.helpers.browser.phones import HOST
from tests.helpers.sso.provider import running_provider, turn_on
from tests.helpers.tables import PASSWORD


@pytest.fixture
def provider(site, settings):
    with running_provider(f"http://{HOST}:{site.port}") as provider:
        turn_on(settings, provider.issuer)
        yield provider


def sign_in_at_provider(phone, subject):
    phone.page.get_by_label("Subject").fill(subject)
    phone.tap("Allow")


def test_a_member_links_and_signs_in_and_a_newcomer_joins(table, provider, phone):
    phone.open("/account/")
    phone.tap("Single sign-on", "link")
    phone.page.get_by_label("Current password").fill(PASSWORD)
    phone.tap("Link your account")
    phone.page.get_by_label("Subject").wait_for()
    phone.page.go_back()  # The page in between must not send them forward again.
    phone.page.get_by_label("Current password").fill(PASSWORD)
    phone.tap("Link your account")
    sign_in_at_provider(phone, "dev-1")
    phone.sees("You can now sign in with Keyhole.")

    phone.tap("Sign out")
    phone.tap("Sign in with Keyhole", "link")  # The provider still knows them.
    phone.page.wait_for_url(f"{phone.origin}/")

    phone.page.context.clear_cookies()
    phone.open(Link.for_invite(table.group).path)
    phone.tap("Join with Keyhole", "link")
    phone.tap("Deny")
    phone.sees("cancelled or refused at Keyhole")
    phone.tap("Back to Tallynight", "link")
    phone.tap("Join with Keyhole", "link")
    sign_in_at_provider(phone, "mara-1")
    phone.page.get_by_label("Your name").fill("Mara")
    phone.tap("Join")
    phone.page.wait_for_url(f"{phone.origin}/")
    members = ProviderIdentity.objects.filter(user__memberships__group=table.group)
    assert dict(members.values_list("user__username", "subject")) == {
        "Dev": "dev-1",
        "Mara": "mara-1",
    }
