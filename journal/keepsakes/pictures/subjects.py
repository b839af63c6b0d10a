"""The content of the picture of a result, a night, a campaign or a year.

Highlights come from the rest of the journal, so guests and a recap's readers get none.
"""

import datetime
from collections.abc import Iterable, Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from journal.filters.chips import in_brief
from journal.filters.filter import Filter
from journal.filters.nights import FoundNights
from journal.keepsakes import albums
from journal.keepsakes.pictures.content import MOST_PRINTS, MOST_ROWS, Content, Row
from journal.keepsakes.repeats import Repeats, repeats_in
from journal.keepsakes.reviews import review_of
from journal.language.isolation import isolated
from journal.language.locales import written
from journal.language.wording import join_names, points
from journal.models import Campaign, Game, Night, Play, Side
from journal.nights.parts import Part
from journal.plays.outcomes import headline, remark
from journal.stats.games.highlights import best_highlight, highlight
from journal.stats.history.results import PlayResult, by_game
from journal.stats.history.selection import Span
from journal.stats.tallies.standings import StandingsTally
from journal.stats.tallies.totals import MOST_LEADERS, leaders, results_of

_GAMES_OF_A_YEAR = 6
_PLAYS_OF_A_CAMPAIGN = 8


def of_play(play: Play, *, for_member: bool) -> Content:
    details = [*play.scenarios.all(), play.place]
    rows = [_side_row(side, play) for side in play.standings()]
    if play.is_coop and play.is_unscored:
        rows = [Row(str(seat), join_names([*map(str, seat.roles.all())])) for seat in play.seats()]
    return Content(
        eyebrow=_eyebrow(play.night.date, details),
        title=str(play.game),
        rows=_first_rows(rows),
        photos=albums.best_of(play.photos.kept(), MOST_PRINTS),
        names=_names_in([play]),
        lines=[capfirst(remark(play)), highlight(play) if for_member else ""],
        verdict=headline(play),
    )


def of_night(subject: Night | Part, *, for_member: bool) -> Content:
    night = subject.night if isinstance(subject, Part) else subject
    photos = albums.photos_of(night.group, Span(night.date, night.date))
    plays = list(night.plays.all())
    places: Sequence[object] = night.places() or [night.place]
    if isinstance(subject, Part):
        plays, places = subject.plays(), [subject.place]
        photos = photos.filter(play__in=plays)
    content = Content(
        eyebrow=_eyebrow(night.date, places),
        title=str(subject),
        rows=_first_rows([_repeats_row(repeats) for repeats in repeats_in(plays)]),
        # Another night may have begun on a deleted one's date.
        photos=[] if night.deleted_at else albums.best_of(photos, MOST_PRINTS),
        names=_names_in(plays),
        lines=[_best_line(plays)] if for_member else [],
    )
    results = [*filter(None, results_of(plays))]
    if sum(result.is_competitive and result.winner_count > 0 for result in results) > 1:
        content.set_verdict(_("The night belongs to %(names)s"), leaders(results))
    return content


def of_campaign(campaign: Campaign) -> Content:
    plays = list(campaign.plays.finished().with_facts().order_by("night__date", "position"))
    rows = [
        _play_row(f"{number} · {_scenarios_of(play) or written(play.night.date)}", play)
        for number, play in list(enumerate(plays, 1))[-_PLAYS_OF_A_CAMPAIGN:]
    ]
    photos = albums.photos_of(campaign.group).filter(play__campaign=campaign)
    count = ngettext("%(count)s play", "%(count)s plays", len(plays)) % {"count": len(plays)}
    content = Content(
        eyebrow=f"{campaign.game} · {count}",
        title=str(campaign),
        rows=rows,
        photos=albums.best_of(photos, MOST_PRINTS),
        names=_names_in(plays),
        lines=[highlight(play) for play in plays[-1:]],
    )
    results = [*filter(None, results_of(plays))]
    content.set_verdict(_("The campaign is led by %(names)s"), leaders(results))
    content.verdict = content.verdict or _coop_and_solo_wins(results)
    return content


def of_year(chosen: Filter, year: int) -> Content:
    """`chosen` has the year as its period."""
    review, games = review_of(chosen), by_game(play for play in chosen.plays if play.in_stats)
    photos = FoundNights(chosen).photos_among(albums.photos_of(chosen.group, chosen.span))
    summary = review.summary
    figures = [
        ngettext("%(count)s play", "%(count)s plays", summary.plays) % {"count": summary.plays},
        ngettext("%(count)s night", "%(count)s nights", summary.nights) % {"count": summary.nights},
        ngettext("%(count)s game", "%(count)s games", len(games)) % {"count": len(games)},
    ]
    is_online = chosen.has_online_plays
    title = _("Our %(year)s in games") if is_online else _("Our %(year)s at the table")
    content = Content(
        eyebrow=" · ".join(figures),
        title=title % {"year": year},
        subtitle=in_brief(chosen),
        rows=[
            _game_row(game, games[game.id])
            for game, _plays in summary.most_played[:_GAMES_OF_A_YEAR]
        ],
        photos=albums.best_of(photos, MOST_PRINTS),
        names={standing.player.name for standing in review.standings},
    )
    if review.streak and len(review.streak_holders) <= MOST_LEADERS:
        count = review.streak.longest_streak
        words = ngettext(
            "The longest streak was %(count)s win, by %(names)s.",
            "The longest streak was %(count)s wins in a row, by %(names)s.",
            count,
        )
        names = join_names([each.player.name for each in review.streak_holders])
        content.lines = [words % {"count": count, "names": names}]
    if len(review.champions) <= MOST_LEADERS:
        champions = [each.player.name for each in review.champions]
        content.set_verdict(_("The year belongs to %(names)s"), champions)
    return content


def _scenarios_of(play: Play) -> str:
    return " · ".join(map(str, play.scenarios.all()))


def _eyebrow(date: datetime.date, details: Iterable[object]) -> str:
    return " · ".join([written(date, "full"), *(isolated(str(each)) for each in details if each)])


def _best_line(plays: Sequence[Play]) -> str:
    """The best highlight of the plays, with its game's name if that would not be clear."""
    if not (found := best_highlight(plays)):
        return ""
    play, line = found
    return line if len(plays) == 1 or str(play.game) in line else f"{play.game}: {line}"


def _names_in(plays: Iterable[Play]) -> set[str]:
    return {seat.name for play in plays for seat in play.seats()}


def _first_rows(rows: list[Row]) -> list[Row]:
    """As many rows as fit. If there are more, the last says how many."""
    if len(rows) <= MOST_ROWS:
        return rows
    others = len(rows) - MOST_ROWS + 1
    rest = ngettext("%(count)s more", "%(count)s more", others) % {"count": others}
    return [*rows[: MOST_ROWS - 1], Row(rest)]


def _side_row(side: Side, play: Play) -> Row:
    score = side.score_text if side.score is None else points(side.score)
    if not score and side.won:
        score = _("Won")
    return Row(str(side), score or ("" if play.is_unscored else points(None)), bool(side.won))


def _repeats_row(repeats: Repeats) -> Row:
    if len(repeats.plays) == 1:
        return _play_row(repeats.title, repeats.plays[0])
    return Row(repeats.title, repeats.headline, repeats.has_a_winner)


def _play_row(label: str, play: Play) -> Row:
    winners = play.winners() if play.finished_at else []
    if not (winners and play.has_opponents):
        return Row(label, headline(play), bool(winners))
    names = join_names([str(side) for side in winners])
    scores = {side.score for side in winners}
    has_one_score = len(scores) == 1 and None not in scores
    figure = points(scores.pop()) if has_one_score else ""
    return Row(label, names, has_trophy=True, figure=figure)


def _coop_and_solo_wins(results: Sequence[PlayResult]) -> str:
    """How the co-op and solo plays went, if any has a result."""
    won = [each.winner_count > 0 for each in results if each.is_decided and not each.is_competitive]
    return _("Won %(wins)s of %(plays)s") % {"wins": sum(won), "plays": len(won)} if won else ""


def _game_row(game: Game, results: Sequence[PlayResult]) -> Row:
    tally = StandingsTally()
    tally.add(results)
    table = tally.summary()
    if names := [each.player.name for each in table if each.wins == table[0].wins > 0]:
        contests = sum(result.is_competitive for result in results)
        share = _("%(wins)s of %(plays)s") % {"wins": table[0].wins, "plays": contests}
        return Row(str(game), join_names(names), has_trophy=True, figure=share)
    if any(result.winner_count and not result.is_competitive for result in results):
        return Row(str(game), _coop_and_solo_wins(results), has_trophy=True)
    count = len(results)
    return Row(str(game), ngettext("%(count)s play", "%(count)s plays", count) % {"count": count})
