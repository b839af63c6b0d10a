"""Crawls the pages of figures, where each count must be a link, and equal to the list behind it."""

import html
import re
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db.models import Count

from journal.corrections.merging import merge_players
from journal.models import Campaign, Copy, Game, Play, Player
from tests.helpers.journal.history import links_in, signed_in_with_some_kept_out
from tests.helpers.log_forms import logging

_COUNTED = re.compile(r'(?s)<a [^>]*?href="([^"]*)"[^>]*? data-count="(\d+)"[^>]*>(.*?)</a>')
_NAMES_NO_NUMBER = re.compile(r"[Oo]nce|[Oo]ne |\d+ (h|min)\b")
# The holders of a shared figure are links, and the figure itself stands once after their names.
_SHARED = re.compile(r'(?s)<a class="holder counted".*?</(?:dd|td|p)>')
_A_COUNT = re.compile(
    r"\d+ (?:\w+ )?(?:plays?|games?|nights?|players?|people|wins?|ties?|times|expansions?|owned"
    r"|wished|against|(?:best|current) streak|of \d+)\b"
)
_NO_LIST = re.compile(
    r"(?<![\d.,])0 (played \d+|of 0|(?!of)\w+)"  # There is nothing to list.
    r"|It takes \d+ plays to rank"  # It is a threshold.
    r"|\d+ (more plays?|plays? fewer) than"  # It is the difference of two lists.
    r"| for \d+ games|\d a play"  # These say what a sum of money bought.
    r"|\d typical win"  # It is a score.
    r"|\d–\d+ players"  # This is what a game's box says.
)


def words_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def counts_outside_links(markup):
    """Chips and the plays that a page lists are links or cards, and so are passed over."""
    markup = _SHARED.sub("|", markup[markup.index("<main") :])
    markup = re.sub(r"(?s)<(a|svg|article|dialog|select)\b.*?</\1>", "|", markup)
    markup = re.sub(r"</(p|li|td|th|dd|dt|h\d|div)>", "|", markup)
    return _A_COUNT.findall(_NO_LIST.sub("|", words_of(markup)))


def counts_on(client, page):
    """Each marked figure's address and count. Its words must give that count, if they give any."""
    response = client.get(page)
    assert response.status_code == 200, page
    counts = set()
    assert not counts_outside_links(response.text), page
    for link in _COUNTED.finditer(response.text):
        address, count, _ = link.groups()
        label = words_of((_SHARED.match(response.text, link.start()) or link)[0])
        assert count in re.findall(r"\d+", label) or _NAMES_NO_NUMBER.search(label), (page, label)
        counts.add((html.unescape(address), int(count)))
    return sorted(counts)


def length_of(client, address):
    """How many plays, nights, games or people a list has, over all of its pages."""
    path, length = urlsplit(address).path, 0
    while address:
        response = client.get(address)
        assert response.status_code == 200, address
        markup = response.text
        if path == "/plays/":
            rows = re.findall(r'<a class="cover" href="[^"]*">[^<]*?(?: ×(\d+))?</a>', markup)
            length += sum(int(times or 1) for times in rows)
        elif path.startswith("/campaigns/"):
            length += markup.count('class="card play-card"')
        elif path == "/games/":
            length += markup.count('<div id="game-')
        elif path == "/nights/":
            length += markup.count('class="card night-card"')
        else:
            length += markup.split('<ul class="rows played">')[1].split("</ul>")[0].count("<li>")
        more = re.search(r'class="button more" href="([^"]*)"|href="([^"]*)" rel="next"', markup)
        address = more and path + html.unescape(more[1] or more[2])
    return length


def kind_of(address):
    parts = urlsplit(address)
    return parts.path.split("/")[1], *sorted(parse_qs(parts.query))


def crawl(client, pages, most_of_a_kind=None):
    """Checks the pages' counts, or a few of each kind on each page. Returns the names in them."""
    random, checked = Random(26), set()
    for page in pages:
        kinds = {}
        for address, count in counts_on(client, page):
            kinds.setdefault(kind_of(address), []).append((address, count))
        assert kinds, page
        for counts in kinds.values():
            random.shuffle(counts)
            for address, count in set(counts[:most_of_a_kind]) - checked:
                assert length_of(client, address) == count, (page, address)
                checked.add((address, count))
    return {name for address, _ in checked for name in kind_of(address)}


def test_each_kind_of_count_in_the_demo_equals_its_list(sample_owner):
    client, group = signed_in_with_some_kept_out(sample_owner)
    player, other = group.players.annotate(n=Count("seats")).order_by("-n", "pk")[:2]
    year = group.plays.finished().order_by("night__date")[100].night.date.year
    games = group.games.filter(name__in=["Arboretum", "Pandemic", "Scythe"])
    pages = [
        f"/stats/?players=3&start={year}-01-01&end={year}-12-31",
        f"/stats/{year}/?player={other.uid}",
        f"{player.get_absolute_url()}?player={other.uid}&weekday=5",
        f"{group.places.first().get_absolute_url()}?mode=coop",
        "/places/?mode=competitive",
        player.get_absolute_url(),
        f"/nights/?player={other.uid}&weekday=5",
        *(record.get_absolute_url() for record in (*games, Campaign.objects.first())),
    ]
    assert crawl(client, pages, most_of_a_kind=1) >= {
        *("nights", "all", "top", "new_to", "timed", "month", "weekday", "place", "game"),
        *("contestant", "winner", "ahead", "level", "partners", "counted_as", "result"),
        *("role", "scenario", "players", "expansion", "without_expansion"),
        *("between", "turn", "role_of", "scored", "row", "cards"),
    }


@pytest.fixture
def odd_plays(table):
    """A tie, a blank, a guest, teams, a bot, a lone co-op, and plays that are in no figure."""
    day = {"on": "2025-03-01"}
    table.play("Go", {"Dev": 5, "Mara": 5, "?": 1}, **day)
    table.play("Go", {"Dev": "", "Mara": 5, "Kit": 1}, **day)
    table.play("Go", {"Dev+Mara": 5, "Kit": 6}, **day)
    table.play("Go", {"Dev": 5, "Bot": 1}, **day)
    table.play("Go", {"Dev": ""}, winners=["Dev"], coop=True, **day)
    table.play("Go", {"Dev+Mara": ""}, winners=[], coop=True, **day)
    abandoned = table.play("Go", {"Dev": 1, "Mara": 2}, **day)
    kept_out = table.play("Go", {"Dev": 1, "Mara": 2}, on="2025-03-02")
    Play.objects.filter(pk=abandoned.pk).update(decided_by=Play.Decision.ABANDONED)
    Play.objects.filter(pk=kept_out.pk).update(in_stats=False)
    table.group.revise()
    table.start("Go", ["Dev", "Mara"])
    return kept_out.game


@pytest.mark.parametrize("query", ["", "mode=solo", "player=Mara&only=yes&player=Dev"])
def test_every_count_of_odd_plays_equals_its_list(table, odd_plays, query):
    dev = Player.find(table.group, "Dev")
    paths = ["/stats/", "/stats/2025/", dev.get_absolute_url(), odd_plays.get_absolute_url()]
    assert "counted_as" in crawl(table.client, [f"{path}?{query}" for path in paths])


@pytest.mark.parametrize(
    "words", ["3 plays", "<b>1</b> game", "2 wins in a row", "won 1 of 2", "12 new games"]
)
def test_the_crawl_notices_a_count_outside_a_link(words):
    assert counts_outside_links(f"<main><p>{words}</p></main>")
    assert not counts_outside_links(f'<main><p><a href="/">{words}</a></p></main>')


@pytest.mark.parametrize(
    "query", ["player=Dev", "player=Mara", "counted_as=coop&counted_as=solo", "game=Go&result=won"]
)
def test_each_sentence_of_an_answer_equals_its_list(table, odd_plays, query):
    table.play("Go", {"Mara": ""}, winners=["Mara"], coop=True)
    table.group.memberships.update(player=Player.find(table.group, "Dev"))
    assert {"counted_as", "result"} <= crawl(table.client, [f"/nights/?{query}"])


def test_a_role_that_two_sides_had_leads_to_its_plays(table):
    play = logging(table, "Root").row("Dev", score=2, roles="Cat")
    play = play.row("Mara", score=1, roles="Cat").save()
    page = play.game.get_absolute_url()
    assert "role" in crawl(table.client, [page])
    assert "Cat 2 in 1 play" in table.read(page)


def test_no_filter_asks_for_two_expansions_at_once(table):
    play = table.play("Root", {"Dev": 1, "Mara": 2})
    moles, rats = (Game.objects.create(group=table.group, name=name) for name in ("Moles", "Rats"))
    play.expansions.set([moles, rats])
    table.play("Root", {"Dev": 1, "Mara": 2}).expansions.set([rats])
    table.group.revise()
    counts = counts_on(table.client, f"{play.game.get_absolute_url()}?expansion=Moles")
    assert counts
    assert not [address for address, _ in counts if f"&expansion={rats.uid}" in address]


def test_each_holder_of_a_shared_award_leads_to_their_own_plays(table):
    """Both streaks begin or end in the middle of a night, and one name is also markup."""
    for day, winners in (("01", ["Dev", "Dev", "<i>Bo"]), ("02", ["<i>Bo", "Kit", "Kit"])):
        for game, winner in zip(("Go", "Hive", "Azul"), winners, strict=True):
            scores = {"Dev": 1, "<i>Bo": 1, "Kit": 1} | {winner: 2}
            table.play(game, scores, on=f"2025-03-{day}")
    assert {"between", "winner", "game"} <= crawl(table.client, ["/stats/2025/"])
    page = table.client.get("/stats/2025/")
    assert page.text.count('class="holder counted"') == 3 + 3 + 3 + 2
    assert "Longest streak Dev , <i>Bo and Kit 2 wins in a row" in words_of(page.text)
    kit = Player.find(table.group, "Kit").get_absolute_url()
    assert "between" in crawl(table.client, [kit])
    assert "between=2025-03-02.2%2F2025-03-02.3" in links_in(table.client.get(kit))["2 best streak"]


def test_the_counts_of_a_shelf_equal_their_lists(table):
    table.play("Root", {"Dev": 1, "Mara": 2})
    dev, root = Player.find(table.group, "Dev"), Game.objects.get()
    games = [root, *(table.group.games.create(name=name, base=root) for name in ("Moles", "Rats"))]
    games += [table.group.games.create(name=name) for name in ("Go", "Hive")]
    for game, status in zip(games, ("owned", "owned", "wished", "owned", "had"), strict=True):
        facts = {"status": status, "price": 20, "currency": "EUR"}
        Copy.objects.create(group=table.group, player=dev, game=game, **facts)
    assert [count for _, count in counts_on(table.client, "/games/figures/")] == [1, 2, 1]
    assert {"show", "owner"} <= crawl(table.client, ["/games/figures/", dev.get_absolute_url()])


def test_the_counts_of_a_campaign_equal_their_lists(table):
    for score in (1, 3, 4):
        play = logging(table, "Root").row("Dev", score=score).row("Mara", score=2)
        campaign = play.facts(campaign="Wood").save().campaign
    assert {"all", "winner"} <= crawl(table.client, [campaign.get_absolute_url()])


def test_a_typed_role_is_offered_as_the_role_of_a_named_person(table):
    logging(table, "Root").row("Dev", roles="Cat").row("Mara", roles="Owl").save()
    logging(table, "Root").row("Dev", roles="Owl").row("Mara", roles="Cat").save()
    offers = links_in(table.client.get("/history/offers/?for=plays&player=Mara&q=cat"))
    assert length_of(table.client, offers["Mara as Cat role in Root 1 play"]) == 1


def test_links_to_games_players_and_places_keep_the_filter(table):
    logging(table, "Root").row("Dev", score=2).row("Mara", score=1).facts(place="Crown").save()
    links = links_in(table.client.get("/stats/?mode=competitive"))
    for name in ("Root", "Dev", "Crown", "All places"):
        assert links[name].endswith("/?mode=competitive"), name
    assert links_in(table.client.get(links["Root"]))["Dev"].endswith("/?mode=competitive")
    assert links_in(table.client.get(links["Dev"]))["Root"].endswith("/?mode=competitive")


def test_a_merged_players_page_leads_on_under_the_same_filter(table):
    table.play("Go", {"Dev": 1, "Kit": 2})
    table.play("Go", {"Dev": 1, "Kat": 2})
    kit, kat = (Player.find(table.group, name) for name in ("Kit", "Kat"))
    merge_players(kat, kit)
    moved = table.client.get(f"{kat.get_absolute_url()}?players=2")
    assert moved.url == f"{kit.get_absolute_url()}?players=2"
