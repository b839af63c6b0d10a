"""Walks every route as each kind of visitor. A route with no rule here fails."""

import re
from contextlib import contextmanager
from copy import deepcopy

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from journal.models import Label, Link, Night, User
from journal.models.fields import new_uid
from scorepad.system.jobs import Job
from tests.helpers.journal.stored_filters import keep
from tests.helpers.tables import Table

OWNER = {"owner"}
MEMBERS = OWNER | {"member"}
AT_THE_TABLE = MEMBERS | {"guest"}
SIGNED_IN = MEMBERS | {"outsider"}  # Each sees their own journal.
ANYONE = SIGNED_IN | {"guest", "reader", "stranger"}
WITH_ITS_TOKEN = ANYONE
AT_HOME = {"Host": "192.168.1.5:8000"}

RULES = [
    (
        ANYONE,
        "signin signout favicon health manifest service_worker",
    ),
    (ANYONE, "sheets sheet_guide sheet_print sheet_download"),
    (WITH_ITS_TOKEN, "signin_link invite_link guest_link recap_link recap_photo"),
    (set(), "setup_link setup_restore"),  # There is an account already.
    (set(), "sso sso_return sso_confirm account_sso invite_sso"),  # See tests/journal/sso/.
    (SIGNED_IN, "home new_play account group_add nights night_add games players player_add"),
    (SIGNED_IN, "plays offers select_plays change_plays"),
    (SIGNED_IN, "stats year deleted sheet_add sheet_upload transfer export export_later"),
    (AT_THE_TABLE, "night night_photos play play_photos photo_file cards how_it_scored use_cards"),
    (AT_THE_TABLE, "pad pad_state pad_edit pad_history pad_finish pad_reopen"),
    (AT_THE_TABLE, "break_tie pick_winners next_game night_state table_view"),
    (MEMBERS, "night_edit night_share night_delete night_restore pad_invite lineup rematch"),
    (MEMBERS, "play_edit play_shift play_give_seat play_delete play_restore change_undo"),
    (MEMBERS, "photo photo_delete photo_restore game game_edit game_merge game_photos"),
    (MEMBERS, "player player_edit player_merge player_claim player_distinguish"),
    (MEMBERS, "game_delete game_restore group group_switch group_leave"),
    (SIGNED_IN, "log_play places account_language"),
    (MEMBERS, "play_correct place place_edit place_merge role role_edit role_merge"),
    (MEMBERS, "scenario scenario_edit scenario_merge campaign campaign_edit campaign_merge"),
    (MEMBERS, "sheet_edit sheet_delete sheet_restore pad_add_rows"),
    (MEMBERS, "import import_progress import_cancel import_undo"),
    (MEMBERS, "import_claim import_keep_sheets"),
    (SIGNED_IN, "find find_to_play game_add choose shelf plan_add challenges challenge_add"),
    (SIGNED_IN, "season_add view_add tokens"),
    (set(), "api"),  # test_api_access.py walks the routes behind it.
    (MEMBERS, "view view_open view_edit view_replace view_share view_delete view_restore"),
    (WITH_ITS_TOKEN, "view_link view_plays view_photo"),
    (WITH_ITS_TOKEN, "invite_names plan_link plan_calendar"),
    (AT_THE_TABLE, "play_rate"),
    (MEMBERS, "game_start game_shelf copy_add copy_edit copy_delete copy_restore"),
    (MEMBERS, "night_plan night_plan_edit night_plan_share"),
    (MEMBERS, "challenge challenge_plays challenge_edit challenge_delete challenge_restore"),
    (MEMBERS, "season season_plays season_edit season_delete season_restore"),
    (ANYONE, "icon_start away away_pad away_cards away_proof"),
    (SIGNED_IN, "away_kit away_sheet"),
    (MEMBERS, "group_away_plays away_photos"),
    (AT_THE_TABLE, "play_picture play_picture_file night_picture night_picture_file"),
    (AT_THE_TABLE, "night_part_picture night_part_picture_file"),
    (MEMBERS, "night_part_share"),
    (MEMBERS, "campaign_picture campaign_picture_file"),
    (SIGNED_IN, "year_picture year_picture_file book memory photos welcome"),
    (SIGNED_IN, "devices move_out add_icon"),
    (ANYONE, "move_in sign_icon_in restore_outcome"),
    (OWNER, "server server_news server_autostart server_back_up server_download server_folder"),
    (OWNER, "server_outside server_restore"),
    (OWNER, "choose_address group_signin_link"),
    (WITH_ITS_TOKEN, "recap_picture"),
    (OWNER | {"outsider"}, "covers"),
    (OWNER, "group_edit group_invite group_member group_delete group_restore departure_undo"),
    (OWNER, "group_erase group_erase_deleted"),
    (SIGNED_IN, "account_erase"),
]
ALLOWED = {route: visitors for visitors, routes in RULES for route in routes.split()}


def every_route(resolver):
    for pattern in resolver.url_patterns:
        yield from every_route(pattern) if isinstance(pattern, URLResolver) else [pattern]


ROUTES = {route.name: route.pattern.regex.groupindex for route in every_route(get_resolver())}


@pytest.fixture
def play(table):
    play = table.play("Arboretum", {"Dev": 1, "Secret player": 1})
    table.add_photo(play)
    return play


@pytest.fixture
def visitors(table, play):
    clients = {name: Client() for name in ("member", "guest", "reader", "stranger")}
    clients["member"].force_login(table.group.admit(User.objects.create_user("Mara")).user)
    clients["guest"].post(Link.for_guests(play.night).path)
    clients["reader"].get(Link.for_recap(play.night).path)
    return {**clients, "outsider": Table("Outsider").client, "owner": table.client}


def address(table, play, route, **values):
    records = {
        "night": play.night,
        "game": play.game,
        "photo": play.photos.get(),
        "recap": play.photos.get(),
        "player": table.group.players.last(),
        "group": table.group,
        "sheet": table.group.ownsheets.create(name=new_uid(), data={"format": 1, "name": "Ours"}),
        "import": table.group.imports.create(finished_at=play.finished_at),
        "change": table.group.changes.create(),
        "departure": table.group.departures.create(user=User.objects.create(username=new_uid())),
    }
    period = {"name": "Secret", "starts_on": "2025-01-01", "ends_on": "2025-12-31"}
    records["challenge"] = table.group.challenges.create(**period)
    records["season"] = table.group.seasons.create(**period)
    view = keep(table.group, "player=Dev&start=2025-01-01")
    records["view"] = play.photos.get() if route == "view_photo" else view
    copy = play.game.copies.create(group=table.group, player=records["player"])
    records["copy"] = play.game if route == "copy_add" else copy
    if "plan" in route:
        Night.objects.filter(pk=play.night_id).update(is_planned=True)
    for kind in Label.__subclasses__():
        records[kind._meta.model_name] = kind.named("Secret", play.game)
    if "place" in ROUTES[route]:
        play.night.plays.update(place=records["place"])
    links = {
        "setup": Link.for_setup,
        "signin": lambda: Link.for_signin(table.owner),
        "invite": lambda: Link.for_invite(table.group),
        "guest": lambda: Link.for_guests(play.night),
        "plan": lambda: Link.for_plan(play.night),
        "recap": lambda: Link.for_recap(play.night),
        "view": lambda: table.group.links.create(kind="view", view=view, shows_photos=True),
    }
    noun = route.partition("_")[0]
    token = links[noun]().token if "token" in ROUTES[route] else ""
    known = {"uid": records.get(noun, play).uid, "token": token, "size": "large", "year": 2024}
    known |= {"key": "arboretum", "kind": "games", "action": "delete", **values}
    if route == "restore_outcome":
        known["key"] = Job(f"restore-{new_uid()}").prepare(print).key.removeprefix("restore-")
    known["place"] = records["place"].uid
    return reverse(route, kwargs={name: known[name] for name in ROUTES[route]})


def gets_in(client, url):
    outcomes = set()
    for response in (client.get(url, headers=AT_HOME), client.post(url, headers=AT_HOME)):
        assert "default-src 'self'" in response["Content-Security-Policy"]
        if response.status_code != 405:
            sent_away = response.get("Location", "").startswith("/signin/?next=")
            outcomes.add(not sent_away and response.status_code in (200, 302, 400))
    (outcome,) = outcomes
    return outcome


@contextmanager
def undone_afterwards(*clients):
    """Takes back what is done to the journal, and to the cookies of these clients."""
    jars = [deepcopy(client.cookies) for client in clients]
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    for client, jar in zip(clients, jars, strict=True):
        client.cookies = jar


def let_in(visitors, url):
    names = set()
    for name, client in visitors.items():
        with undone_afterwards(client):
            if gets_in(client, url):
                names.add(name)
    return names


def test_every_route_has_a_rule():
    assert ROUTES.keys() == ALLOWED.keys()


@pytest.mark.parametrize(("allowed", "routes"), RULES, ids=[routes for _, routes in RULES])
def test_a_route_lets_in_exactly_those_whom_its_rule_names(table, play, visitors, allowed, routes):
    for route in routes.split():
        with undone_afterwards():
            assert let_in(visitors, address(table, play, route)) == allowed, route


@pytest.mark.parametrize("route", [route for route in ROUTES if "token" in ROUTES[route]])
def test_a_link_is_no_good_with_a_token_of_another_kind_or_once_revoked(table, play, client, route):
    other = Link.for_invite(table.group) if "invite" not in route else Link.for_guests(play.night)
    assert not gets_in(client, address(table, play, route, token=other.token))
    url = address(table, play, route)
    Link.objects.revoke()
    assert not gets_in(client, url)


@pytest.mark.parametrize(
    "route", [r for r in ALLOWED if ALLOWED[r] == AT_THE_TABLE] + ["recap_photo"]
)
def test_a_nights_links_give_no_other_night_and_nothing_deleted(table, play, visitors, route):
    token = Link.for_recap(play.night).token
    other = table.play("Arboretum", {"Dev": 1}, on="2024-01-01")
    table.add_photo(other)
    assert not gets_in(visitors["guest"], address(table, other, route, token=token))
    table.post("night_delete", play.night)
    assert not gets_in(visitors["guest"], address(table, play, route, token=token))


def test_only_members_get_the_original_of_a_photo(table, play, visitors):
    url = address(table, play, "photo_file", size="original")
    assert {name for name in visitors if visitors[name].get(url).status_code == 200} == MEMBERS


def test_a_views_link_gives_no_photo_of_another_play_or_journal(table, play, client):
    outsider = Table("Outsider")
    for owner, on in ((table, "2024-01-01"), (outsider, None)):
        owner.add_photo(other := owner.play("Arboretum", {"Dev": 1}, on=on))
        url = address(table, play, "view_photo", uid=other.photos.get().uid)
        assert not gets_in(client, url)


@pytest.mark.parametrize("name", ["guest", "reader"])
def test_every_link_that_a_guest_or_reader_is_shown_works_for_them(play, visitors, name):
    pages = [play.night.get_absolute_url(), play.get_absolute_url()]
    for page in pages if name == "guest" else [Link.for_recap(play.night).path]:
        markup = re.sub(
            r"<a [^>]* hidden>|(?s:<template.*?</template>)", "", visitors[name].get(page).text
        )
        links = re.findall(r'(?:href|src|action|data-large)="(/(?!static)[^"]*)"', markup)
        assert links
        assert [link for link in links if not gets_in(visitors[name], link)] == []


@pytest.mark.parametrize(
    "path",
    [
        *("/plays/", "/history/offers/?q=e", "/plays/select/", "/plays/change/delete/"),
        *("/", "/nights/", "/games/", "/players/", "/deleted/", "/stats/", "/games/choose/"),
        *("/games/figures/", "/challenges/", "/find/games/", "/find/players/", "/export/games/"),
        "/book/",
    ],
)
def test_lists_show_nothing_of_another_group(table, path):
    game = table.play("Secret game", {"Secret player": 1}).game
    game.copies.create(group=table.group, player=table.group.players.last(), price=5)
    table.group.seasons.create(name="Secret", starts_on="2025-01-01", ends_on="2025-12-31")
    keep(table.group, "game=Secret game", "Secret view")
    table.post("play_delete", table.play("Secret game", {"Secret player": 2}))
    assert b"Secret" in table.client.get(path).getvalue()
    assert b"Secret" not in Table("Outsider").client.get(path).getvalue()
